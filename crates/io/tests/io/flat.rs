//! Writing STL, OBJ and PLY.

use pleach_graph::{Light, Node, Scene, Texture};
use pleach_io::{Cause, FromImageFile, Load, Save};
use pleach_math::{Color, DVec3};
use pleach_mesh::{Cube, MeshBuilder};

use crate::samples::{las, ply};
use crate::{Folder, Loaded, images};

fn save(scene: &mut Scene, folder: &Folder, name: &str) -> Vec<String> {
    scene.save(folder.path(name)).unwrap().iter().map(ToString::to_string).collect()
}

/// A shared cube, once as it is and once mirrored.
fn cubes(name: &str) -> Scene {
    let mut scene = Scene::new();
    let cube = scene.insert(Node::mesh(Cube::default()).name(name)).unwrap();
    let mirror =
        Node::translation([5.0, 0.0, 0.0]).child(Node::scaling([-1.0, 2.0, 1.0]).child(&cube));
    scene.add(scene.root(), Node::new().color(Color::RED).child(&cube).child(mirror)).unwrap();
    scene
}

#[test]
fn each_path_is_written_where_it_is_and_wound_outward() {
    let folder = Folder::new();
    for name in ["a.stl", "a b.obj", "a.PLY"] {
        save(&mut cubes("cube\nv 99 0 0 # \\"), &folder, name);
        let mut loaded = Loaded::file(folder.path(name));
        assert_eq!(
            (loaded.exact_bounds().max, loaded.report()),
            (DVec3::new(6.0, 2.0, 1.0), vec![])
        );
        let parts = loaded.parts();
        assert_eq!(parts.iter().map(|part| part.mesh.signed_volume()).sum::<f64>(), 24.0);
        let color = parts[0].mesh.colors().first().copied();
        let color = color.or(parts[0].material.as_ref().map(|material| material.diffuse));
        assert_eq!(color, (name != "a.stl").then_some(Color::RED));
    }
}

#[test]
fn what_a_format_cannot_hold_is_reported() {
    let folder = Folder::new();
    let mut scene = cubes("cube");
    let texture = Texture::decode(&images::flag(image::ImageFormat::Png)).unwrap();
    let more = Node::light(Light::point())
        .child(Node::mesh(MeshBuilder::points([[0.0; 3]])))
        .child(Node::mesh(Cube::default()).texture(texture));
    scene.add(scene.root(), more).unwrap();
    for (name, expected) in [
        ("a.stl", &["colour", "place in the tree", "light", "point cloud", "texture"][..]),
        ("a.obj", &["place in the tree", "light"]),
        ("a.ply", &["place in the tree", "light", "point cloud", "texture"]),
    ] {
        let report = save(&mut scene, &folder, name);
        assert_eq!(
            Vec::from_iter(report.iter().map(|line| &line[4..line.find(" of ").unwrap()])),
            expected
        );
    }
    let parts = Loaded::file(folder.path("a.obj")).parts();
    assert!(parts.last().unwrap().material.as_ref().unwrap().texture.is_some());
}

#[test]
fn a_survey_keeps_its_millimetres_and_scalars_as_ply() {
    let folder = Folder::new();
    let mut survey = Loaded::bytes("a.las", las::Survey::new(7).bytes());
    assert_eq!(save(&mut survey.scene, &folder, "a.ply"), [""; 0]);
    let mut copy = Loaded::file(folder.path("a.ply"));
    assert!(copy.exact_bounds().max.abs_diff_eq(survey.exact_bounds().max, 1e-5));
    assert_eq!(
        copy.parts()[0].mesh.custom_attributes(),
        survey.parts()[0].mesh.custom_attributes()
    );
}

#[test]
fn a_file_that_was_partly_loaded_is_not_saved_over() {
    let folder = Folder::new();
    let path = folder.write("a.ply", [ply::square("ascii"), b"more".into()].concat());
    let error = Scene::open(&path).unwrap().scene.save(&path).unwrap_err();
    assert!(matches!(error.cause, Cause::WouldLose(_)));
}
