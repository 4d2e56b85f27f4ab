//! PCD.

use pleach_math::{Color, Vec3};

use crate::samples::pcd::{ENCODINGS, cloud};
use crate::{Loaded, refusal};

#[test]
fn every_encoding_and_spelling_gives_the_same_cloud() {
    let plain = String::from_utf8(cloud("ascii")).unwrap();
    let spellings = [plain.replace('\n', "\r\n"), format!("\u{feff}{}", plain.to_lowercase())];
    for file in ENCODINGS.map(cloud).into_iter().chain(spellings.map(String::into_bytes)) {
        let loaded = Loaded::bytes("a.pcd", file);
        let mesh = &loaded.parts()[0].mesh;
        assert_eq!(mesh.positions(), [Vec3::new(1.0, 2.0, 3.0), Vec3::new(4.0, 5.0, 6.0)]);
        assert_eq!(mesh.colors(), [Color::RED, Color::BLUE]);
        let second = &mesh.custom_attributes()[1];
        assert_eq!((&*second.name, &*second.values), ("pair_1", &[8.0, 10.0][..]));
        assert_eq!(loaded.report(), ["left out 1 point with no finite position"]);
    }
}

#[test]
fn a_colour_whose_bits_spell_nan_is_kept() {
    let header = b"FIELDS x y z _ rgb\nSIZE 4 4 4 1 4\nTYPE F F F U F\nCOUNT 1 1 1 4 1\nPOINTS 1\nDATA binary\n";
    let file = [&header[..], &[0; 16], &0xff80_0001_u32.to_le_bytes()].concat();
    let mesh = &Loaded::bytes("a.pcd", file).parts()[0].mesh;
    assert_eq!(
        (mesh.colors(), mesh.custom_attributes()),
        (&[Color::srgb8(128, 0, 1)][..], &[][..])
    );
}

#[test]
fn a_file_that_is_cut_short_is_refused() {
    for encoding in ENCODINGS {
        let file = cloud(encoding);
        assert!(refusal("a.pcd", &file[..file.len() - 5]).contains("the file is cut short"));
    }
}
