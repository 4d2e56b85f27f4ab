use pleach_io::Loader;
use pleach_math::{Color, Vec3, deg};
use pleach_mesh::{Cylinder, IntoMesh};

use crate::{Loaded, refusal};

/// A closed prism of 16 sides.
fn prism() -> Vec<[Vec3; 3]> {
    Cylinder::default().slices(16).into_mesh().unwrap().triangles().collect()
}

pub(crate) fn binary(header: &str) -> Vec<u8> {
    binary_of(header.as_bytes(), |_, triangle| (Vec3::NAN, triangle, 0))
}

/// The prism, with a normal, corners and an attribute for each of its triangles.
fn binary_of(header: &[u8], facet: impl Fn(usize, [Vec3; 3]) -> (Vec3, [Vec3; 3], u16)) -> Vec<u8> {
    let mut bytes = header.to_vec();
    bytes.resize(80, b' ');
    bytes.extend((prism().len() as u32).to_le_bytes());
    for (number, triangle) in prism().into_iter().enumerate() {
        let (normal, corners, attribute) = facet(number, triangle);
        let numbers = [normal].into_iter().chain(corners).flat_map(|vector| vector.to_array());
        bytes.extend(numbers.flat_map(f32::to_le_bytes).chain(attribute.to_le_bytes()));
    }
    bytes
}

pub(crate) fn text(name: &str) -> String {
    let facet = |triangle: [Vec3; 3]| {
        let vertices = triangle.map(|at| format!("  vertex {:e} {:e} {:e}\n", at.x, at.y, at.z));
        format!("facet normal nan 0 0\n outer loop\n{} endloop\nendfacet\n", vertices.concat())
    };
    format!("solid {name}\n{}endsolid {name}\n", prism().into_iter().map(facet).collect::<String>())
}

#[test]
fn a_solid_is_welded_creased_and_left_to_inherit_its_colour() {
    let part = Loaded::bytes("a.stl", binary("")).parts().remove(0);
    assert!(part.material.is_none() && part.mesh.is_closed());
    let on_the_barrel =
        |mesh: &pleach_mesh::Mesh| mesh.normals().iter().filter(|n| n.z.abs() < 0.5).count();
    assert_eq!(on_the_barrel(&part.mesh), 2 * 16);
    let sharp = Loaded::with(|scene| {
        Loader::new().crease(deg(10.0)).load_bytes(scene, "a.stl", &binary(""))
    });
    assert_eq!(on_the_barrel(&sharp.parts()[0].mesh), 4 * 16);
}

#[test]
fn every_spelling_of_a_solid_is_the_same_mesh() {
    let plain = Loaded::bytes("a.stl", binary("")).parts();
    let mut uncounted = binary("");
    uncounted[80..84].fill(0);
    for bytes in [
        binary("solid made by a CAD program"),
        [binary("solid with padding"), vec![0; 7]].concat(),
        uncounted,
        text("").into_bytes(),
        text("").to_uppercase().replace('\n', "\r\n").replace(' ', "\t").into_bytes(),
        format!("\u{feff}\n{}", text("")).into_bytes(),
        text("").replace('.', ",").into_bytes(),
        text("").replace("e-", "D-").into_bytes(),
        text("a").replace('\n', " ").into_bytes(),
        text("").replace(' ', "\n").into_bytes(),
        text("").replace("end", "end ").replace("outer loop", "outerloop").into_bytes(),
        text("").replace("normal nan 0 0", "").replace("endloop", "").into_bytes(),
        text("").replace("nan 0 0", "-1.#IND *****").into_bytes(),
        text("").replacen("solid", "", 1).into_bytes(),
        (text("") + "\x1a\0\0").into_bytes(),
    ] {
        let loaded = Loaded::bytes("a.STL", bytes);
        assert_eq!((loaded.parts(), loaded.report()), (plain.clone(), vec![]));
    }
}

#[test]
fn each_solid_is_a_node() {
    let solids = text("left facet") + &text("écrou");
    for solids in [solids.replace('\n', " "), solids] {
        let loaded = Loaded::bytes("a.stl", solids);
        let children = loaded.scene.path(&loaded.model.hook).unwrap().children();
        let names: Vec<_> = children.flat_map(|path| path.node().name()).collect();
        assert_eq!(names, ["left facet", "écrou"]);
    }
}

#[test]
fn what_a_text_solid_lacks_is_reported() {
    let facet = |corners: &[&str]| {
        let vertices: String = corners.iter().map(|at| format!("vertex {at} 0\n")).collect();
        format!("facet normal 0 0 1\nouter loop\n{vertices}endloop\nendfacet\n")
    };
    let facets = facet(&["0 0", "1 0"]) + &facet(&["0 0", "1 0", "1 1", "0 1"]);
    let loaded =
        Loaded::bytes("a.stl", [b"Made by hand\nsolid \xe9crou\n", facets.as_bytes()].concat());
    assert_eq!(loaded.parts()[0].mesh.triangle_count(), 2);
    assert!(loaded.scene.find(&loaded.model.hook, r"\xe9crou").is_ok());
    let expected = [
        "text outside any solid is ignored",
        "ended 1 solid with no \"endsolid\": the file may be cut short",
        "left out 1 facet with too few corners",
        "spelled out the bytes that are not UTF-8 in 1 name",
    ];
    assert_eq!(loaded.report(), expected);
}

#[test]
fn a_text_file_that_is_cut_short_anywhere_in_a_facet_is_refused() {
    let text = text("");
    let start = text.find("endfacet\n").unwrap() + "endfacet\n".len();
    let length = text[start..].find("endfacet").unwrap() + "endfacet".len();
    for end in start + 1..start + length {
        assert!(refusal("a.stl", &text[..end]).starts_with("a.stl: line "));
    }
}

#[test]
fn facets_are_reversed_only_where_their_normals_can_be_trusted() {
    let plain = Loaded::bytes("a.stl", binary("")).parts();
    let outward = |[a, b, c]: [Vec3; 3]| (b - a).cross(c - a).normalize();
    let reverse = |[a, b, c]: [Vec3; 3]| [c, b, a];
    for step in [1, 3] {
        let facet = |at, own| (outward(own), if at % step == 0 { reverse(own) } else { own }, 0);
        let loaded = Loaded::bytes("a.stl", binary_of(b"", facet));
        let count = prism().len().div_ceil(step);
        assert_eq!(loaded.parts(), plain);
        assert_eq!(
            loaded.report(),
            [format!("reversed {count} facets wound against the file's normals")]
        );
    }
    let inward = binary_of(b"", |_, own| (-outward(own), own, 0));
    for bytes in [inward, binary_of(b"", |_, own| (Vec3::Z, own, 0))] {
        let loaded = Loaded::bytes("a.stl", bytes);
        assert_eq!((loaded.parts(), loaded.report()), (plain.clone(), vec![]));
    }
}

#[test]
fn facets_have_their_colours_in_each_layout() {
    const GREEN: &[u8] = b"by a printer COLOR=\0\xff\0\xff";
    let (low, high, flag) = (31, 31 << 10, 1 << 15);
    for (header, attributes, colors) in [
        (GREEN, [low, high, flag], [Color::RED, Color::BLUE, Color::GREEN]),
        (GREEN, [low | flag, high | flag, flag], [Color::RED, Color::BLUE, Color::BLACK]),
        (b"", [low | flag, high | flag, low], [Color::BLUE, Color::RED, Color::LIGHT_GREY]),
    ] {
        let bytes = binary_of(header, |at, own| (Vec3::ZERO, own, attributes[at % 3]));
        let part = Loaded::bytes("a.stl", bytes).parts().remove(0);
        assert!(part.mesh.is_closed() && part.mesh.triangles().eq(prism()));
        assert_eq!(part.material.unwrap().diffuse, Color::WHITE);
        for (corner, &vertex) in part.mesh.indices().iter().enumerate() {
            assert_eq!(part.mesh.colors()[vertex as usize], colors[corner / 3 % 3]);
        }
    }
}

#[test]
fn one_colour_all_over_is_a_material_unless_it_is_a_default_grey() {
    for (header, attribute, color) in [
        (&b"COLOR=\0\xff\0\xff"[..], 0, Some(Color::GREEN)),
        (b"", 0xfc00, Some(Color::RED)),
        (b"COLOR=\xa0\xa0\xa0\xff", 0x5294, None),
        (b"COLOR=\xa0\xa0\xa0\xff", 0, None),
        (b"", 0xffff, None),
        (b"", u16::from_le_bytes(*b"  "), None),
    ] {
        let bytes = binary_of(header, |_, own| (Vec3::ZERO, own, attribute));
        let part = Loaded::bytes("a.stl", bytes).parts().remove(0);
        assert_eq!((part.material.map(|it| it.diffuse), part.mesh.colors()), (color, &[][..]));
    }
}

#[test]
fn faults_are_refused() {
    let (mut boastful, mut broken, count) = (binary(""), binary(""), prism().len());
    boastful[80..84].fill(0xff);
    broken[96..100].copy_from_slice(&f32::NAN.to_le_bytes());
    for (bytes, message) in [
        (&binary("solid")[..200], format!("counts {count} triangles, but the file holds 2")),
        (&boastful, "counts 4294967295 triangles".into()),
        (&broken, "triangle 0 has a corner at [NaN".into()),
        (
            text("").split("endloop").next().unwrap().as_bytes(),
            "line 7: expected \"endfacet\", found the end".into(),
        ),
        (b"solid a\n", "found the end of the file".into()),
        (b"", "the file is empty".into()),
    ] {
        let error = refusal("a.stl", bytes);
        assert!(error.contains(&message), "{error}");
    }
}
