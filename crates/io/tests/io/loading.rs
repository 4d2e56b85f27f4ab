use pleach_graph::{Node, Scene};
use pleach_io::{Format, Load, Loader};
use pleach_math::{Axis, DVec3};

use crate::obj::TRIANGLE;
use crate::{Folder, Loaded, refusal, stl};

#[test]
fn a_model_can_be_attached_many_times_and_is_freed_with_its_hook() {
    let (folder, mut scene) = (Folder::new(), Scene::new());
    let model = scene.load(folder.write("pièce 1.Obj", TRIANGLE)).unwrap();
    assert_eq!(scene.node(&model.hook).unwrap().name(), Some("pièce 1"));
    let pair = scene.add(scene.root(), Node::new().children([&model.hook; 2])).unwrap();
    assert_eq!((scene.counts().meshes, scene.node(&model.hook).unwrap().path_count()), (1, 2));
    scene.remove(pair).unwrap();
    drop(model);
    assert_eq!(scene.update().counts(), Scene::new().counts());
}

#[test]
fn the_unit_and_up_axis_are_converted_below_the_hook() {
    let mut loader = Loader::new().unit(0.5).up(Axis::Z);
    let mut loaded = Loaded::with(|scene| loader.load_bytes(scene, "a.obj", b"v 2 4 6"));
    assert!(loaded.bounds().center().abs_diff_eq(DVec3::new(1.0, 3.0, -2.0), 1e-6));
    assert_eq!(loaded.scene.node(&loaded.model.hook).unwrap().transform(), Default::default());
    let error = Loader::new().unit(0.0).load_bytes(&mut loaded.scene, "a.obj", b"v 0 0 0");
    assert_eq!(error.unwrap_err().to_string(), "a.obj: a unit of 0 is not supported");
}

#[test]
fn an_stl_does_not_repeat_its_name() {
    for bytes in [stl::binary(""), stl::text("").into_bytes(), stl::text("bracket").into_bytes()] {
        let mut scene = Scene::new();
        let root = scene.root();
        let model =
            Loader::new().unit(0.001).load_bytes(&mut scene, "bracket.stl", &bytes).unwrap();
        scene.add(root, Node::new().child(&model.hook)).unwrap();
        assert_eq!(scene.find(root, "bracket").unwrap(), model.hook.id());
    }
}

#[test]
fn the_formats_are_listed_for_messages_and_choosers() {
    assert!(Format::listed_names().starts_with("glTF, OBJ, STL, "));
    for format in Format::all() {
        let named = |ending: &&str| Format::of(format!("a.{}", ending.to_uppercase()));
        assert!(format.extensions().iter().all(|ending| named(ending) == Some(format)));
    }
}

#[test]
fn progress_rises_to_one() {
    let mut seen = Vec::new();
    let text = TRIANGLE.repeat(1000);
    let mut loader = Loader::new().progress(|done| seen.push(done));
    loader.load_bytes(&mut Scene::new(), "a.obj", text.as_bytes()).unwrap();
    drop(loader);
    assert!(seen.is_sorted() && (20..=101).contains(&seen.len()) && seen.last() == Some(&1.0));
}

#[test]
fn references_leave_the_folder_only_under_a_named_root() {
    let folder = Folder::new();
    let library = folder.write("shared/red.mtl", "newmtl red\nKd 1 0 0");
    let references = ["../shared/red.mtl", "..\\shared\\red.mtl", library.to_str().unwrap()];
    folder.write("model/a.obj", "");
    #[cfg(unix)]
    std::os::unix::fs::symlink(&library, folder.path("model/link.mtl")).unwrap();
    for reference in references.into_iter().chain(cfg!(unix).then_some("link.mtl")) {
        let path =
            folder.write("model/a.obj", format!("mtllib {reference}\nusemtl red\n{TRIANGLE}"));
        let confined = Loaded::file(path.clone());
        assert!(confined.parts()[0].material.is_none());
        assert!(confined.report()[0].contains("outside the model's folder"), "{reference}");
        let allowed = Loaded::with(|scene| Loader::new().root(folder.path("")).load(scene, path));
        assert!(allowed.parts()[0].material.is_some(), "{reference}");
    }
}

#[test]
fn bytes_refer_to_files_only_from_a_root() {
    let folder = Folder::new();
    folder.write("red.mtl", "newmtl red\nKd 1 0 0");
    let (name, text) = (folder.path("a.obj"), format!("mtllib red.mtl\nusemtl red\n{TRIANGLE}"));
    assert!(Loaded::bytes(name.to_str().unwrap(), &text).parts()[0].material.is_none());
    let mut loader = Loader::new().root(folder.path(""));
    let rooted = Loaded::with(|scene| loader.load_bytes(scene, "a.obj", text.as_bytes()));
    assert!(rooted.parts()[0].material.is_some());
}

#[test]
fn an_error_is_one_line_whatever_the_file_is_called() {
    let message =
        format!("a\\nb.fbx: a model that is not {} is not supported", Format::listed_extensions());
    assert_eq!(refusal("a\nb.fbx", "?"), message);
}
