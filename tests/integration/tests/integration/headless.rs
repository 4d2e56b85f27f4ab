//! The options that every viewer takes.

use std::fs;
use std::path::Path;

use crate::probe;

/// Whether the probe succeeds, and what it tells the user.
fn run(folder: &Path, options: &str) -> (bool, String) {
    let output = probe().args(options.split_whitespace()).current_dir(folder).output().unwrap();
    (output.status.success(), String::from_utf8(output.stderr).unwrap())
}

#[test]
fn the_same_time_gives_the_same_picture_alone_or_in_a_sequence() {
    let folder = tempfile::tempdir().unwrap();
    let (succeeded, said) = run(folder.path(), "--headless --size 64x48 --time 1.5");
    assert!(succeeded && said.ends_with("Wrote picture.png\n"), "{said}");
    assert!(run(folder.path(), "--out film.png --size 64x48 --time 1 --frames 3 --fps 4").0);

    let open = |name| image::open(folder.path().join(name)).unwrap().into_rgba8();
    assert_eq!(open("picture.png").dimensions(), (64, 48));
    assert!(open("picture.png") == open("film-0002.png"));
    assert!(open("picture.png") != open("film-0001.png"));
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 4);
}

#[test]
fn a_mistake_gets_one_line_and_writes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    for (options, cause) in [
        ("", "run with --headless"),
        ("--headless --size 0x10", "--size must be"),
        ("--headless --time NaN", "--time must be"),
        ("--frames 0", "--frames must be"),
        ("--frames 2 --fps 0", "--fps must be"),
        ("--out notes.txt", "--out must be"),
        ("--out missing/picture.png", "cannot write missing/picture.png"),
        ("--headless --size 30000x30000", "--size must be"),
        ("--size 30000x30000", "--size must be"),
    ] {
        let (succeeded, said) = run(folder.path(), options);
        assert!(
            !succeeded && said.contains(cause) && said.lines().count() == 1,
            "{options}: {said}"
        );
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
}
