//! The text of a file.

use crate::writer::{METRES, Writer};
use crate::{only_mesh, read, refusal, shapes};

fn named(name: &str) -> String {
    let mut file = Writer::default();
    let solid = shapes::cylinder(&mut file, true);
    let representation = file.representation(&[&solid], METRES);
    file.product(name, &representation);
    file.text()
}

#[test]
fn layout_and_letter_case_change_nothing() {
    let plain = named("a");
    let letters = Vec::from_iter(plain.chars());
    for text in [
        plain.replace('\n', "\r\n"),
        plain.replace('\n', "\r"),
        plain.replace('\n', ""),
        plain.replace(',', " ,\t/* it's; a (comment */ "),
        plain.to_lowercase(),
        format!("\u{feff}{plain}"),
        letters.chunks(7).map(|line| String::from_iter(line) + "\n").collect(),
    ] {
        assert_eq!(only_mesh(&text), only_mesh(&plain));
    }
}

#[test]
fn names_are_decoded() {
    for (written, meant) in [
        (r"Gr\X\FCn \S\D \X2\03A9D83DDE00\X0\ \X4\0001F600\X0\", "Grün Ä Ω😀 😀"),
        (r"it''s; (a) C:\dir\\b", r"it's; (a) C:\dir\b"),
        ("O'Brien, größer", "O'Brien, größer"),
    ] {
        assert_eq!(read(&named(written)).products[0].name, meant);
    }
}

#[test]
fn bad_files_are_refused() {
    let whole = named("a");
    for length in (14..whole.rfind("ENDSEC;").unwrap()).step_by(13) {
        assert_eq!(refusal(&whole[..length]), "the file is cut short");
    }
    assert_eq!(read(&Writer::default().text()).omissions[0].what, "the shape");
    assert_eq!(refusal("solid a"), "it does not start with \"ISO-10303-21;\"");
    assert_eq!(refusal(&whole.replace("#2 =", "#1 =")), "#1 is defined twice");
}
