//! Where a robot's `package://` references lead, and where they may not.

use std::path::Path;

use pleach_io::Loader;

use crate::{Folder, Loaded};

const MESH: &str = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3";

fn robot(mesh: &str) -> String {
    format!(
        "<robot><link name='a'><visual><geometry><mesh filename='{mesh}'/></geometry></visual></link></robot>"
    )
}

/// A workspace with the packages `arm`, in a folder of another name, and `hand`.
fn workspace() -> Folder {
    let folder = Folder::new();
    for (top, name) in [("src/arm-main", "arm"), ("src/tools/hand", "hand")] {
        folder.write(
            &format!("{top}/package.xml"),
            format!("<package><name> {name} </name></package>"),
        );
        folder.write(&format!("{top}/meshes/a b.obj"), MESH);
    }
    folder.write("src/private.obj", MESH);
    folder
}

/// The report of a robot that is in `place` and has one mesh.
fn report(folder: &Folder, place: &str, mesh: &str, root: Option<&Path>) -> String {
    let file = folder.write(&format!("{place}/r.urdf"), robot(mesh));
    let mut loader = root.into_iter().fold(Loader::new(), Loader::root);
    let loaded = Loaded::with(|scene| loader.load(scene, file));
    assert_eq!(loaded.parts().len(), usize::from(loaded.report().is_empty()));
    loaded.report().concat()
}

#[test]
fn its_own_package_is_in_reach_by_any_spelling() {
    let folder = workspace();
    let absolute = format!("file://{}", folder.path("src/arm-main/meshes/a b.obj").display());
    for mesh in [
        "package://arm/meshes/a b.obj",
        "PACKAGE://arm//meshes\\A%20B.obj",
        "$(find arm)/meshes/a b.obj",
        "file://$(find arm)/meshes/a b.obj",
        "../meshes/a b.obj",
        &absolute,
    ] {
        assert_eq!(report(&folder, "src/arm-main/urdf", mesh, None), "", "{mesh}");
    }
}

#[test]
fn the_folders_above_it_are_not() {
    let folder = workspace();
    for mesh in [
        "../../private.obj",
        "package://arm/../private.obj",
        "package://src/private.obj",
        "package://../private.obj",
    ] {
        assert_ne!(report(&folder, "src/arm-main/urdf", mesh, None), "", "{mesh}");
    }
}

#[test]
fn another_package_is_found_below_the_root() {
    let folder = workspace();
    let mesh = "package://hand/meshes/a b.obj";
    let missing = report(&folder, "src/arm-main/urdf", mesh, None);
    assert!(missing.ends_with("name a root that holds it, or set ROS_PACKAGE_PATH"), "{missing}");
    assert_eq!(report(&folder, "src/arm-main/urdf", mesh, Some(&folder.path(""))), "");
}

#[test]
fn with_no_manifest_only_the_usual_folders_are_in_reach() {
    let folder = Folder::new();
    folder.write("copy/meshes/a.obj", MESH);
    folder.write("copy/private.obj", MESH);
    for mesh in ["package://arm/meshes/a.obj", "package://copy/meshes/a.obj", "../meshes/a.obj"] {
        assert_eq!(report(&folder, "copy/urdf", mesh, None), "", "{mesh}");
    }
    for mesh in ["package://copy/private.obj", "../private.obj"] {
        assert_ne!(report(&folder, "copy/urdf", mesh, None), "", "{mesh}");
    }
}

#[test]
fn a_resolver_is_asked_for_a_package_by_its_folder() {
    let fetch = |path: &str| match path {
        "kit/arm/urdf/r.urdf" => Ok(robot("package://arm/meshes/a.obj").into_bytes()),
        "kit/arm/meshes/a.obj" => Ok(MESH.into()),
        _ => Err(std::io::ErrorKind::NotFound.into()),
    };
    let loaded = Loaded::with(|scene| {
        Loader::new().root("").resolver(fetch).load(scene, "kit/arm/urdf/r.urdf")
    });
    assert_eq!((loaded.parts().len(), loaded.report()), (1, Vec::new()));
}
