//! Saving to disk.

use std::fs;

use image::ImageFormat::{Jpeg, Png, WebP};
use pleach_graph::{Node, Pixels, Scene, Skin, Texture};
use pleach_io::{FromImageFile, Load, Save};
use pleach_math::glam::Affine2;
use pleach_math::{Mat3, Transform, Vec2};

use super::showcase::showcase;
use super::*;
use crate::Folder;
use crate::images::flag;

fn names(folder: &Folder) -> Vec<String> {
    let entries = fs::read_dir(folder.path("")).unwrap();
    let mut names =
        Vec::from_iter(entries.map(|it| it.unwrap().file_name().into_string().unwrap()));
    names.sort();
    names
}

#[test]
fn a_save_is_one_file_of_the_kind_that_its_name_says() {
    let folder = Folder::new();
    for (name, start) in [("a é.GLB", &b"glTF"[..]), ("b.gltf", b"{")] {
        let path = folder.write(name, "old");
        assert_eq!(showcase().save(&path).unwrap(), []);
        assert!(fs::read(&path).unwrap().starts_with(start));
        assert_same_graph(&mut Scene::open(&path).unwrap().scene, &mut showcase());
    }
    assert_eq!(names(&folder), ["a é.GLB", "b.gltf"]);
}

#[test]
fn a_failed_save_leaves_everything_as_it_was() {
    let folder = Folder::new();
    let (other, locked) = (folder.write("model.step", "old"), folder.write("locked.glb", "old"));
    let mut permissions = locked.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&locked, permissions).unwrap();
    folder.write("folder.glb/inside", "old");

    for name in ["model.step", "locked.glb", "folder.glb", "nowhere/new.glb"] {
        let error = showcase().save(folder.path(name)).unwrap_err();
        assert_eq!(error.file, Some(folder.path(name)));
    }
    assert_eq!([other, locked].map(|path| fs::read_to_string(path).unwrap()), ["old"; 2]);
    assert_eq!(names(&folder), ["folder.glb", "locked.glb", "model.step"]);
}

#[cfg(unix)]
#[test]
fn permissions_and_links_are_kept() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = Folder::new();
    let mode = |name| folder.path(name).metadata().unwrap().permissions().mode() & 0o777;
    let real = folder.write("real.glb", "old");
    Scene::new().save(folder.path("new.glb")).unwrap();
    assert_eq!(mode("new.glb"), mode("real.glb"));

    fs::set_permissions(&real, fs::Permissions::from_mode(0o640)).unwrap();
    symlink(&real, folder.path("link.glb")).unwrap();
    Scene::new().save(folder.path("link.glb")).unwrap();
    assert!(folder.path("link.glb").is_symlink() && fs::read(real).unwrap().starts_with(b"glTF"));
    assert_eq!(mode("real.glb"), 0o640);
}

#[test]
fn an_image_is_saved_as_the_file_that_it_came_from() {
    for (format, saved) in [(Png, Png), (Jpeg, Jpeg), (WebP, Png)] {
        let (original, mut scene) = (flag(format), Scene::new());
        let texture = Texture::decode(&original).unwrap();
        scene.add(scene.root(), Node::mesh(triangle()).texture(&texture)).unwrap();
        assert_eq!(json(&mut scene)["images"][0]["mimeType"], saved.to_mime_type());
        let holds_original = |file: Vec<u8>| file.windows(original.len()).any(|it| it == original);
        assert_eq!(holds_original(glb(&mut reopen(&mut scene))), format == saved);

        scene.replace_image(&texture.image, Pixels::new(1, 1, [9; 4]).unwrap());
        assert!(!holds_original(glb(&mut scene)));
    }
}

#[test]
fn numbers_whose_parts_overflow_still_make_a_file_that_opens() {
    let (huge, far) = (Vec3::MAX, DVec3::MAX);
    let texture = Texture::from(Pixels::new(1, 1, [9; 4]).unwrap());
    let stretch = Affine2::from_cols(Vec2::ONE, Vec2::new(f32::MAX, f32::MIN), Vec2::ZERO);
    let matrix = |linear| Node::new().matrix(Transform { linear, translation: far });
    let mut scene = Scene::new();
    let nodes = [
        matrix(Mat3::from_cols(huge, huge, huge)),
        matrix(Mat3::from_cols(huge, Vec3::Y, -huge)),
        Node::new().translate(far).pivot(far).scale(-4.0),
        Node::mesh(triangle()).texture(texture.uv_transform(stretch)),
    ];
    scene.add_all(scene.root(), nodes).unwrap();
    let point = MeshBuilder::points([Vec3::ZERO]).joints([[0; 4]]).weights([[1.0; 4]]);
    let body = scene.add(scene.root(), Node::mesh(point)).unwrap();
    let skin = Skin::new(&scene, body, [(body, Transform::from_translation(far))]).unwrap();
    scene.edit(body).unwrap().set_skin(skin).unwrap();
    assert_eq!(reopen(&mut scene).outline().to_string(), scene.outline().to_string());
    assert_eq!(stripped(&mut scene).counts().meshes, 2);
}
