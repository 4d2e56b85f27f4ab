use pleach_io::Loader;
use pleach_math::{Vec3, deg};
use pleach_mesh::{Cylinder, IntoMesh};

use crate::{Loaded, refusal};

/// A closed prism of 16 sides.
fn prism() -> Vec<[Vec3; 3]> {
    Cylinder::default().slices(16).into_mesh().unwrap().triangles().collect()
}

pub(crate) fn binary(header: &str) -> Vec<u8> {
    let mut bytes = format!("{header:80}").into_bytes();
    bytes.extend((prism().len() as u32).to_le_bytes());
    for triangle in prism() {
        let numbers = [Vec3::NAN].into_iter().chain(triangle).flat_map(|vector| vector.to_array());
        bytes.extend(numbers.flat_map(f32::to_le_bytes).chain([0; 2]));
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
    ] {
        assert_eq!(Loaded::bytes("a.STL", bytes).parts(), plain);
    }
}

#[test]
fn each_solid_is_a_node() {
    let loaded = Loaded::bytes("a.stl", text("left wheel") + &text("écrou"));
    let children = loaded.scene.path(&loaded.model.hook).unwrap().children();
    let names: Vec<_> = children.flat_map(|path| path.node().name()).collect();
    assert_eq!(names, ["left wheel", "écrou"]);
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
            "line 7: expected \"endloop\", found the end".into(),
        ),
        (b"", "the file is empty".into()),
    ] {
        let error = refusal("a.stl", bytes);
        assert!(error.contains(&message), "{error}");
    }
}
