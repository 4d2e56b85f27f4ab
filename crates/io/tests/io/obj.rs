use image::ImageFormat;
use pleach_graph::Wrap;
use pleach_math::{Color, DVec3, Vec2, Vec3};
use pleach_mesh::Topology;

use crate::images::flag;
use crate::{Folder, Loaded, refusal};

pub(crate) const TRIANGLE: &str = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";
/// Two faces that meet at a right angle along the Y axis.
const CORNER: &str = "v 0 0 0\nv 0 1 0\nv 1 0 0\nv 0 0 -1\n";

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
        format!("{CORNER}o Café table\ng top\nf 1 2 3\ng legs\nl 1 2 3\np 4\ng top\nf 1 2 4");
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
fn materials_and_their_textures_are_read() {
    let folder = Folder::new();
    folder.write("maps/drapeau é.png", flag(ImageFormat::Png));
    folder.write("wood.jpg", flag(ImageFormat::Jpeg));
    let library = "newmtl Material #1\r\nKd 1 0 0\r\nKs 1\r\nNs 80\r\nTr 0.25\r\n\
        newmtl flag\nKd 0 0 0\nmap_Kd -s 2 4 1 -clamp on Maps\\drapeau é.PNG\n\
        newmtl wood\nmap_Kd C:\\Users\\Ana\\wood.jpg\nnewmtl unused\nmap_Kd absent.png\n";
    folder.write("my paints.mtl", library);
    let faces = "usemtl Material #1\nf 1 2 3\nusemtl flag\nf 1 2 3\nusemtl wood\nf 1 2 3";
    let loaded =
        Loaded::file(folder.write("a.obj", format!("mtllib my paints.mtl\n{CORNER}{faces}")));
    assert_eq!(loaded.report(), [""; 0]);
    let materials: Vec<_> = loaded.parts().into_iter().flat_map(|part| part.material).collect();
    let [red, flag, wood] = &materials[..] else { panic!("{materials:?}") };
    assert_eq!(red.diffuse, Color::RED.with_alpha(0.75));
    assert_eq!((red.specular, red.shininess), (Some(Color::WHITE), 80.0));
    let texture = flag.texture.as_ref().unwrap();
    assert_eq!((flag.diffuse, texture.sampler.wrap), (Color::WHITE, [Wrap::Clamp; 2]));
    assert_eq!(texture.uv_transform.transform_point2(Vec2::new(0.5, 0.75)), Vec2::X);
    assert!(wood.texture.is_some());
}

#[test]
fn what_is_missing_is_reported_and_the_rest_loads() {
    let folder = Folder::new();
    folder.write("a.mtl", "newmtl red\nKs -nan(ind)\nKd 1 0 0\nmap_Kd absent.png");
    let text = format!("mtllib a.mtl b.mtl\nusemtl red\n{TRIANGLE}curv 0 1 1 2\ncurv 0 1 2 3");
    let loaded = Loaded::file(folder.write("a.obj", text));
    assert_eq!(loaded.parts()[0].material.as_ref().unwrap().diffuse, Color::RED);
    let report = loaded.report();
    let subjects: Vec<_> = report.iter().map(|line| line.split(" is ").next().unwrap()).collect();
    let expected = [
        "the statement \"curv\"",
        "the material statement \"Ks\"",
        "the material library \"b.mtl\"",
        "the texture \"absent.png\"",
    ];
    assert_eq!(subjects, expected);
}

#[test]
fn faults_are_refused_with_their_line() {
    for (last, message) in [
        ("f 1 2 9", "there is no vertex 9, only 3"),
        ("f 0 1 2", "there is no vertex \"0\""),
        ("f 1 2 -4", "there is no vertex \"-4\""),
        ("f 1/1 2/1 3/1", "there is no texture coordinate 1, only 0"),
        ("f 1 2", "2 vertices, where 3 are needed"),
        ("v 1 nan 0", "\"nan\" is not a finite number"),
        ("v 1 1e60 0", "\"1e60\" is not a finite number"),
        ("v 1,5 0 0", "\"1,5\" is not a finite number"),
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
