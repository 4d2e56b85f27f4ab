//! LAS and LAZ.

use pleach_io::Loader;
use pleach_math::{Axis, Color, DVec3};

use crate::samples::las::{OFFSET, Survey};
use crate::{Loaded, refusal};

fn unturned(bytes: &[u8]) -> Loaded {
    Loaded::with(|scene| Loader::new().up(Axis::Y).load_bytes(scene, "a.laz", bytes))
}

#[test]
fn far_points_keep_their_millimetres_colours_and_fields() {
    for file in
        [3, 7].into_iter().flat_map(|it| [Survey::new(it).bytes(), Survey::new(it).compressed()])
    {
        let mut loaded = unturned(&file);
        assert!(
            loaded.exact_bounds().max.abs_diff_eq(OFFSET + DVec3::new(0.004, 0.008, 0.012), 1e-6)
        );
        let mesh = &loaded.parts()[0].mesh;
        assert_eq!(mesh.colors(), [Color::RED; 5]);
        let scalars = mesh.custom_attributes().iter().map(|it| (&*it.name, it.values[3]));
        assert_eq!(Vec::from_iter(scalars), [("classification", 2.0), ("gps_time", 0.75)]);
        assert!(refusal("a.laz", &file[..file.len() - 20]).contains("the file is cut short"));
    }
}

#[test]
fn a_survey_stands_upright_and_in_metres() {
    let wkt = br#"COMPD_CS["a",PROJCS["b",GEOGCS["c",UNIT["degree",0.01745]],UNIT["foot",0.3048]],
        VERT_CS["d",UNIT["metre",1,AUTHORITY["EPSG","9001"]]]]"#;
    let keys = [1_u16, 1, 0, 2, 3076, 0, 1, 9002, 4099, 0, 1, 9001].map(u16::to_le_bytes).concat();
    for (id, data) in [(2112, &wkt[..]), (34735, &keys)] {
        let file = Survey::new(3).with("LASF_Projection", id, data).bytes();
        let corner = Loaded::bytes("a.las", file).exact_bounds().min;
        assert!(
            corner.abs_diff_eq(DVec3::new(152_400.0, 100.0, -1_219_200.002_438), 1e-5),
            "{corner}"
        );
    }
}

#[test]
fn compressed_items_that_are_larger_than_any_point_are_refused() {
    let mut file = Survey::new(3).compressed();
    // Past the file's header, the record's, the compressor's settings and the item's type.
    let first_size = 375 + 54 + 34 + 2;
    assert_eq!(file[first_size], 20);
    file[first_size..][..2].fill(255);
    assert!(refusal("a.laz", &file).contains("it does not say how its points are compressed"));
}
