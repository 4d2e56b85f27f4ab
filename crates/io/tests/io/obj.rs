use pleach_graph::Part;
use pleach_math::{Color, DVec3, Vec2, Vec3};
use pleach_mesh::Topology;

use crate::{Folder, Loaded, refusal};

pub(crate) const TRIANGLE: &str = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";
/// Two faces that meet at a right angle along the Y axis.
pub(crate) const CORNER: &str = "v 0 0 0\nv 0 1 0\nv 1 0 0\nv 0 0 -1\n";

/// The outward normals of a [`cube`]'s faces.
const NORMALS: [Vec3; 6] = [Vec3::NEG_Z, Vec3::Z, Vec3::NEG_Y, Vec3::Y, Vec3::NEG_X, Vec3::X];

/// A unit cube, each of whose faces is spelled from its vertices' numbers.
fn cube(spell: impl FnMut([i32; 4]) -> String) -> String {
    let vertices = (0..8).map(|at| format!("v {} {} {}", at & 1, at >> 1 & 1, at >> 2));
    let faces =
        [[1, 3, 4, 2], [5, 6, 8, 7], [1, 2, 6, 5], [3, 7, 8, 4], [1, 5, 7, 3], [2, 4, 8, 6]];
    vertices.chain(faces.map(spell)).map(|line| line + "\n").collect()
}

fn join(face: [i32; 4], suffix: &str) -> String {
    face.map(|vertex| format!("{vertex}{suffix}")).join(" ")
}

#[test]
fn every_spelling_of_a_triangle_is_the_same_mesh() {
    let plain = Loaded::bytes("a.obj", TRIANGLE).parts();
    assert_eq!(plain[0].mesh.normals(), [Vec3::Z; 3]);
    let utf16 = "\u{feff}".encode_utf16().chain(TRIANGLE.encode_utf16()).flat_map(u16::to_le_bytes);
    assert_eq!(Loaded::bytes("a.OBJ", utf16.collect::<Vec<_>>()).parts(), plain);
    for text in [
        &TRIANGLE.replace('\n', "\r\n"),
        &TRIANGLE.replace('\n', "\r"),
        &TRIANGLE.replace(' ', " \t"),
        &format!("\u{feff}# C:\\models\\\n{TRIANGLE}"),
        "v 0 0 0 1\n\n  v +1. 0 0 # east\nv 0 \\\r\n 1E0\\\n0\nf -3 -2 -1",
        "V 0,0 0 0,\nv 0,1D1 0 0\nv 0 1,000 0\nF +1 2 3",
        "f 1// 2// 3//\nv 0 0 0\nv 1 0 0\nv 0 1 0\n",
    ] {
        let loaded = Loaded::bytes("a.obj", text);
        assert_eq!((loaded.parts(), loaded.report()), (plain.clone(), vec![]), "{text:?}");
    }
}

#[test]
fn a_concave_face_covers_its_own_area() {
    let dart = "v 0 2 0\nv 1 1 0\nv 0 0 0\nv 3 1 0\nf 1 2 3 4";
    let parts = Loaded::bytes("a.obj", dart).parts();
    let areas = parts[0].mesh.triangles().map(|[a, b, c]| (b - a).cross(c - a).z / 2.0);
    assert_eq!(areas.collect::<Vec<_>>(), [1.0, 1.0]);
}

#[test]
fn corners_share_a_vertex_only_when_all_their_indices_agree() {
    let text =
        format!("{CORNER}vt 0 0.25\nvt 1 1\nvn 0 0 2\nf 1/1/1 3/1/1 2/1/1\nf 1/1/1 2/2/1 4/1/1");
    let mesh = Loaded::bytes("a.obj", text).parts().remove(0).mesh;
    assert_eq!(mesh.indices(), [0, 1, 2, 0, 3, 4]);
    assert_eq!([mesh.uvs()[2], mesh.uvs()[3]], [Vec2::new(0.0, 0.75), Vec2::X]);
    assert_eq!(mesh.normals(), [Vec3::Z; 5]);
}

#[test]
fn smoothing_groups_decide_missing_normals_across_materials() {
    let normal_on_the_edge = |first: &str, second: &str| {
        let text = format!("{CORNER}{first}\nf 1 3 2\nusemtl other\n{second}\nf 1 2 4");
        Loaded::bytes("a.obj", text).parts()[0].mesh.normals()[0]
    };
    assert!(normal_on_the_edge("s 1", "").abs_diff_eq(Vec3::new(-1.0, 0.0, 1.0).normalize(), 1e-6));
    for (first, second) in [("", ""), ("s off", ""), ("s 1", "s 2")] {
        assert_eq!(normal_on_the_edge(first, second), Vec3::Z);
    }
}

#[test]
fn objects_and_groups_become_nodes() {
    let text =
        format!("{CORNER}o Café table\0\0\ng top\nf 1 2 3\ng legs\nl 1 2 3\np 4\ng top\nf 1 2 4");
    let loaded = Loaded::bytes("a.obj", text);
    let summary = |name| {
        let node = loaded.scene.find(&loaded.model.hook, name).unwrap();
        let parts = loaded.scene.node(node).unwrap().content().parts().iter();
        parts.map(|part| (part.mesh.topology(), part.mesh.indices().len())).collect::<Vec<_>>()
    };
    assert_eq!(summary("Café table/top"), [(Topology::Triangles, 6)]);
    assert_eq!(summary("Café table/legs"), [(Topology::Lines, 4), (Topology::Points, 1)]);
}

#[test]
fn vertices_alone_are_a_coloured_point_cloud() {
    for text in ["v 0 0 0 1 0 0\nv 1 0 0", "v 0 0 0 255 0 0\nv 1 0 0"] {
        let part = Loaded::bytes("a.obj", text).parts().remove(0);
        assert_eq!(part.mesh.topology(), Topology::Points);
        assert_eq!(part.mesh.colors(), [Color::RED, Color::WHITE]);
        assert_eq!(part.material.unwrap().diffuse, Color::WHITE);
    }
}

#[test]
fn a_survey_keeps_its_millimetres() {
    let text =
        "v 500000.001 4000000.002 0\nv 500001.001 4000000.002 0\nv 500000.001 4000001 0\nf 1 2 3";
    let bounds = Loaded::bytes("a.obj", text).bounds();
    assert!(
        bounds.min.abs_diff_eq(DVec3::new(500_000.001, 4_000_000.002, 0.0), 1e-5),
        "{bounds:?}"
    );
}

#[test]
fn a_comma_is_decimal_unless_it_may_separate_thousands() {
    let corner = |text: &str| Loaded::bytes("a.obj", text).bounds().max.to_array();
    assert_eq!(corner("v 1,5 2,25 -0,75"), [1.5, 2.25, -0.75]);
    assert_eq!(corner("# Exporter 1.2\nv 1,500 2,250 3"), [1.5, 2.25, 3.0]);
    let error = refusal("a.obj", "v 0.5 0 0\nv 1,500 2,250 3");
    assert!(error.contains("line 2: the comma in \"1,500\" may be decimal or"), "{error}");
}

#[test]
fn names_in_a_code_page_stay_apart() {
    let folder = Folder::new();
    folder.write("a.mtl", b"newmtl Gr\xfcn\nKd 1 0 0\nnewmtl Gr\xe4n\nKd 0 0 1");
    let objects = b"o T\xfcr\nusemtl Gr\xfcn\nf 1 2 3\no T\xe4r\nusemtl Gr\xe4n\nf 1 2 3\n";
    let text = [b"mtllib a.mtl\n", CORNER.as_bytes(), objects, "o Tür\np 1".as_bytes()].concat();
    let loaded = Loaded::file(folder.write("a.obj", text));
    let color = |name| {
        let node = loaded.scene.node(loaded.scene.find(&loaded.model.hook, name).unwrap());
        node.unwrap().content().parts()[0].material.as_ref().unwrap().diffuse
    };
    assert_eq!([r"T\xfcr", r"T\xe4r", "Tür"].map(color), [Color::RED, Color::BLUE, Color::BLUE]);
    assert_eq!(loaded.report(), ["spelled out the bytes that are not UTF-8 in 4 names"]);
}

#[test]
fn bad_or_absent_normals_and_uvs_are_repaired_and_counted() {
    let plain = Loaded::bytes("a.obj", cube(|face| format!("f {}", join(face, "")))).parts();
    let normals = "replaced the bad or absent normals of 24 corners";
    let uvs = "left out the bad or absent texture coordinates of 24 corners";
    for (list, indices, report) in [
        ("vn nan nan nan", "//1", normals),
        ("vn -1.#IND00 -1.#IND00 -1.#IND00", "//1", normals),
        ("vn 1e99 0 0", "//1", normals),
        ("vn 0 0 0", "//-1", normals),
        ("vn 0 1", "//1", normals),
        ("vn 0 0 1", "//2", normals),
        ("", "//0", normals),
        ("", "/1", uvs),
        ("", "/-1/", uvs),
        ("vt 0 NaN", "/1", uvs),
    ] {
        let faces = cube(|face| format!("f {}", join(face, indices)));
        let loaded = Loaded::bytes("a.obj", format!("{list}\n{faces}"));
        assert_eq!(
            (loaded.parts(), loaded.report()),
            (plain.clone(), vec![report.into()]),
            "{list}"
        );
    }
}

#[test]
fn a_bad_colour_and_a_short_element_are_repaired_and_counted() {
    let text = "v 0 0 0 1 0 0\nv 1 0 0 nan 0 0\nv 0 1 0 1 0 0\nf 1 2\nf 1 2 3\nl 1\nf";
    let loaded = Loaded::bytes("a.obj", text);
    let [part] = &loaded.parts()[..] else { panic!() };
    assert_eq!(part.mesh.colors(), [Color::RED, Color::WHITE, Color::RED]);
    let expected = ["left out 3 elements with too few corners", "made 1 bad vertex colour white"];
    assert_eq!(loaded.report(), expected);
}

#[test]
fn a_twisted_face_opens_no_hole() {
    let base = "v 0 0 0\nv 4 0 0\nv 1 2 0.5\nv 2 2 0\nv 2 1 -5\nf 1 2 3 4\n";
    let pyramid = format!("{base}f 2 1 5\nf 3 2 5\nf 4 3 5\nf 1 4 5");
    let mesh = Loaded::bytes("a.obj", pyramid).parts().remove(0).mesh;
    assert_eq!((mesh.triangle_count(), mesh.is_closed()), (6, true));
}

/// A cube with a normal for each face. The masks choose faces to wind inward, and normals to turn so.
fn cube_with_normals(reversed: u8, negated: u8) -> Loaded {
    let mut number = 0;
    let text = cube(|mut face| {
        let [is_reversed, is_negated] = [reversed, negated].map(|mask| mask >> number & 1 == 1);
        let normal = NORMALS[number] * if is_negated { -1.0 } else { 1.0 };
        if is_reversed {
            face.reverse();
        }
        number += 1;
        format!("vn {} {} {}\nf {}", normal.x, normal.y, normal.z, join(face, "//-1"))
    });
    Loaded::bytes("a.obj", text)
}

#[test]
fn faces_that_are_wound_against_their_normals_are_reversed() {
    let good = cube_with_normals(0, 0);
    assert_eq!(good.report(), [""; 0]);
    for (mask, count) in [(0b1010, 2), (0b111_110, 5), (0b111_111, 6)] {
        let loaded = cube_with_normals(mask, 0);
        assert_eq!(loaded.parts(), good.parts());
        assert_eq!(
            loaded.report(),
            [format!("reversed {count} faces wound against the file's normals")]
        );
    }
}

#[test]
fn a_face_that_is_wound_like_its_neighbours_has_its_normals_turned_instead() {
    let loaded = cube_with_normals(0, 0b100);
    assert_eq!(loaded.parts(), cube_with_normals(0, 0).parts());
    assert_eq!(loaded.report(), ["turned the inward normals of 1 face"]);
}

#[test]
fn faces_that_lie_back_to_back_each_show_only_their_front() {
    let outside = format!("usemtl outside\n{}", cube(|face| format!("f {}", join(face, ""))));
    // These have vertices of their own, and start from another corner.
    let twin = |[a, b, c, d]: [i32; 4]| format!("f {}", join([a, d, c, b].map(|at| at - 9), ""));
    let inside = format!("usemtl inside\n{}", cube(twin));
    for (text, volumes) in
        [(outside.clone() + &inside, [1.0, -1.0]), (inside + &outside, [-1.0, 1.0])]
    {
        let parts = Loaded::bytes("a.obj", format!("s 1\n{text}")).parts();
        assert_eq!(Vec::from_iter(parts.iter().map(|part| part.mesh.signed_volume())), volumes);
        for (Part { mesh, .. }, volume) in parts.iter().zip(volumes) {
            let outward = |at: Vec3| (at - 0.5).normalize() * volume as f32;
            let mut vertices = mesh.positions().iter().zip(mesh.normals());
            assert!(vertices.all(|(&at, normal)| normal.abs_diff_eq(outward(at), 1e-5)));
            assert!(!mesh.is_two_sided());
        }
    }
}

#[test]
fn twins_with_the_same_normals_stay_back_to_back() {
    let faces = "f 1//1 3//1 2//1\nusemtl back\nf 2//1 3//1 1//1\nf 1 2 4\nf 1 4 2";
    let parts = Loaded::bytes("a.obj", format!("{CORNER}vn 0 0 1\n{faces}")).parts();
    let fronts = parts.iter().map(|part| (part.mesh.normals()[0], part.mesh.is_two_sided()));
    assert_eq!(Vec::from_iter(fronts), [(Vec3::Z, false), (Vec3::NEG_Z, false)]);
}

#[test]
fn a_face_with_no_twin_keeps_its_back_and_a_solid_stays_whole() {
    let sides = |text: String| {
        let parts = Loaded::bytes("a.obj", text).parts().into_iter();
        Vec::from_iter(parts.map(|part| (part.mesh.indices().len(), part.mesh.is_two_sided())))
    };
    let open = format!("{CORNER}f 1 3 2\nl 1 2\nf 1 2 4\nusemtl back\nf 2 3 1");
    assert_eq!(sides(open), [(3, true), (3, false), (2, false), (3, false)]);
    assert_eq!(sides(format!("{CORNER}o a\nf 1 3 2\no b\nf 2 3 1")), [(3, true); 2]);
    let touched = cube(|face| format!("f {}", join(face, ""))) + "usemtl other\nf 2 4 3 1";
    assert_eq!(sides(touched), [(36, true), (6, false)]);
}

#[test]
fn faults_are_refused_with_their_line() {
    for (last, message) in [
        ("f 1 2 9", "there is no vertex 9, only 3"),
        ("f 0 1 2", "there is no vertex \"0\""),
        ("f 1 2 -4", "there is no vertex \"-4\""),
        ("f 1 9", "there is no vertex 9, only 3"),
        ("f 1 2 4294967297", "there is no vertex \"4294967297\""),
        ("f 1 2 /3", "there is no vertex \"\""),
        ("v 1 2 3 v 4 5 6", "\"v\" is not a finite number"),
        ("v 1 nan 0", "\"nan\" is not a finite number"),
        ("v 1 1e60 0", "\"1e60\" is not a finite number"),
        ("v 1,234.5 0 0", "\"1,234.5\" is not a finite number"),
        ("v 1 2", "a number is missing"),
    ] {
        assert_eq!(
            refusal("a.obj", format!("{TRIANGLE}{last}")),
            format!("a.obj: line 5: {message}")
        );
    }
    assert_eq!(refusal("a.obj", "<html>Not found</html>"), "a.obj: it has no vertices");
}

#[test]
fn a_face_may_have_corners_up_to_a_limit() {
    let face = |corners: usize| format!("{CORNER}f 1 2{}", " 3".repeat(corners - 2));
    assert_eq!(Loaded::bytes("a.obj", face(1 << 17)).parts()[0].mesh.triangle_count(), 1);
    assert!(refusal("a.obj", face(1 << 20)).ends_with("in one face, and the limit is 131072"));
}
