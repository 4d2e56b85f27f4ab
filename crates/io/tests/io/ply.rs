//! PLY.

use pleach_math::{Color, DVec3, Vec2};
use pleach_mesh::Topology;

use crate::samples::ply::{ENCODINGS, square};
use crate::{Folder, Loaded, images, refusal};

const TRIANGLE: &str = "element vertex 3\nproperty float x\nproperty float y\nproperty float z\n";
const CORNERS: &str = "0 0 0\n1 0 0\n0 1 0\n";

fn text(declarations: &str, body: &str) -> String {
    format!("ply\nformat ascii 1.0\n{declarations}end_header\n{body}")
}

#[test]
fn every_encoding_and_spelling_gives_the_same_mesh() {
    let plain = String::from_utf8(square("ascii")).unwrap();
    let expected = Loaded::bytes("a.ply", &plain).parts();
    let mesh = &expected[0].mesh;
    assert_eq!((mesh.triangle_count(), mesh.bounds().max), (2, DVec3::new(2.0, 1.0, 5.0)));
    assert_eq!(mesh.colors(), [Color::RED; 4]);
    let heat = &mesh.custom_attributes()[0];
    assert_eq!((&*heat.name, &*heat.values), ("heat", &[0.0, 1.0, 2.0, 3.0][..]));

    let spellings = [
        plain.replace('\n', "\r\n"),
        plain.replace('\n', "\r"),
        plain.replace('\n', "\n\n").replace(' ', " \t"),
        plain.to_uppercase().replace("HEAT", "heat"),
        format!("\u{feff}{plain}"),
    ];
    for file in ENCODINGS.map(square).into_iter().chain(spellings.map(String::into_bytes)) {
        assert_eq!(Loaded::bytes("a.ply", file).parts(), expected);
    }
}

#[test]
fn vertices_alone_are_a_cloud_that_keeps_its_millimetres() {
    let file = text(TRIANGLE, "nan 0 0\n500000.001 4000000.002 7\n600000.003 4000000.004 7\n");
    let mut loaded = Loaded::bytes("a.ply", file);
    assert_eq!(loaded.report(), ["left out 1 point with no finite position"]);
    assert!(loaded.parts().iter().all(|part| part.mesh.topology() == Topology::Points));
    let bounds = loaded.exact_bounds();
    assert!(bounds.min.abs_diff_eq(DVec3::new(500_000.001, 4_000_000.002, 7.0), 2e-4));
    assert!(bounds.max.abs_diff_eq(DVec3::new(600_000.003, 4_000_000.004, 7.0), 2e-4));
}

#[test]
fn faces_may_have_their_own_colours_and_textures() {
    let folder = Folder::new();
    folder.write("a b.png", images::flag(image::ImageFormat::Png));
    let declarations = format!(
        "comment TextureFile a b.png\n{TRIANGLE}element face 2\nproperty list uchar int vertex_index\n\
        property list uchar float texcoord\nproperty float r\nproperty float g\nproperty float b\n"
    );
    let body = format!("{CORNERS}3 0 1 2 6 0 0 1 0 0 1 0 1 0\n3 2 1 0 0 0 0 1\n");
    let [part] = &Loaded::file(folder.write("a.ply", text(&declarations, &body))).parts()[..]
    else {
        panic!("there is one texture");
    };
    assert_eq!(part.mesh.colors(), [[Color::GREEN; 3], [Color::BLUE; 3]].as_flattened());
    assert_eq!(part.mesh.uvs()[..3], [Vec2::Y, Vec2::ONE, Vec2::ZERO]);
    assert!(part.material.as_ref().unwrap().texture.is_some());
}

#[test]
fn an_alpha_of_zero_was_never_set() {
    let channels = ["r", "g", "b", "a"].map(|name| format!("property uchar {name}\n")).concat();
    let body = "0 0 0 9 9 9 0\n1 0 0 9 9 9 51\n0 1 0 9 9 9 255\n";
    let parts = Loaded::bytes("a.ply", text(&format!("{TRIANGLE}{channels}"), body)).parts();
    assert_eq!(Vec::from_iter(parts[0].mesh.colors().iter().map(|it| it.a)), [1.0, 0.2, 1.0]);
}

#[test]
fn strips_and_edges_are_read_and_other_elements_reported() {
    let declarations = format!(
        "Made by hand\n{TRIANGLE}element tristrips 1\nproperty list int int vertex_indices\n\
        element edge 1\nproperty int vertex1\nproperty int vertex2\nelement camera 1\nproperty float f\n"
    );
    let loaded =
        Loaded::bytes("a.ply", text(&declarations, &format!("{CORNERS}4 0 1 2 -1\n0 2\n35\n")));
    let indices = Vec::from_iter(loaded.parts().iter().map(|part| part.mesh.indices().to_vec()));
    assert_eq!(indices, [vec![0, 1, 2], vec![0, 2]]);
    let report = ["passed over 1 stray line in the header", "the element \"camera\" is ignored"];
    assert_eq!(loaded.report(), report);
}

#[test]
fn bad_files_are_refused_with_the_place() {
    let faces = format!("{TRIANGLE}element face 1\nproperty list uchar int vertex_indices\n");
    for (file, expected) in [
        (text(&faces, &format!("{CORNERS}3 0 1 7")), "face 0: there is no vertex 7, only 3"),
        (text(&faces, "0 0 0\n1 0"), "vertex 1 of 3: line 11: the file is cut short"),
        (text(&faces, "nan 0 0\n1 0 0\n0 1 0\n3 0 1 2"), "face 0: vertex 0 has no finite position"),
        (
            text(TRIANGLE, "0 0 0 9\n"),
            "vertex 0 of 3: line 8: it has more numbers than the header declares",
        ),
        (text("element vertex 1\nproperty float x\n", "1"), "its points have no x, y and z"),
    ] {
        assert_eq!(refusal("a.ply", file), format!("a.ply: {expected}"));
    }
    let whole = square("binary_little_endian");
    (4..whole.len()).for_each(|length| _ = refusal("a.ply", &whole[..length]));
}
