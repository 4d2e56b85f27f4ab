//! Loading from somewhere other than the file system.

use std::io::ErrorKind;

use image::ImageFormat;
use pleach_graph::Scene;
use pleach_io::Loader;
use serde_json::json;

use crate::images::flag;
use crate::obj::TRIANGLE;
use crate::{Folder, Loaded};

/// A loader of files in memory, which notes all that it is asked for.
fn loader<'a>(files: &'a [(&str, Vec<u8>)], asked: &'a mut Vec<String>) -> Loader<'a> {
    Loader::new().resolver(|path| {
        asked.push(path.into());
        Ok(files.iter().find(|(name, _)| *name == path).ok_or(ErrorKind::NotFound)?.1.clone())
    })
}

#[test]
fn a_model_and_all_that_it_names_come_from_the_resolver_once() {
    let model = format!("mtllib lib\\a.mtl ./lib/a.mtl\nusemtl m\n{TRIANGLE}");
    let files = [
        ("kit/a.obj", model.into_bytes()),
        ("kit/lib/a.mtl", "newmtl m\nmap_Kd ../é 1.png\nmap_Ke é 1.png\nmap_Ks lost.png".into()),
        ("kit/é 1.png", flag(ImageFormat::Png)),
    ];
    let mut asked = Vec::new();
    let loaded = Loaded::with(|scene| loader(&files, &mut asked).load(scene, "./kit/a.obj"));
    assert_eq!(loaded.parts()[0].material.as_ref().unwrap().textures().count(), 2);
    assert_eq!(loaded.report(), ["the texture \"lost.png\" is left out: entity not found"]);
    let guesses = ["kit/lib/lost.png", "kit/lost.png", "kit/lib/é 1.png"];
    assert_eq!(asked, [files.map(|(name, _)| name), guesses].concat());
}

#[test]
fn a_resolver_is_asked_only_for_what_is_in_reach() {
    let folder = Folder::new();
    let on_disk = folder.write("a.bin", [0; 4]);
    let files = [("kit/a b.bin", vec![0; 4]), ("common/a.bin", vec![0; 4])];
    for (uri, root, expected) in [
        ("a%20b.bin", None, Some("kit/a b.bin")),
        ("../common/a.bin", None, None),
        ("../common/a.bin", Some("common"), Some("common/a.bin")),
        ("../common/a.bin", Some(""), Some("common/a.bin")),
        ("../../common/a.bin", Some(""), None),
        (on_disk.to_str().unwrap(), Some(""), None),
        ("scheme://kit/a.bin", Some(""), None),
        ("../scheme:a.bin", Some(""), None),
    ] {
        let file = json!({
            "asset": { "version": "2.0" },
            "buffers": [{ "uri": uri, "byteLength": 4 }],
            "bufferViews": [{ "buffer": 0, "byteLength": 4 }],
        });
        let mut asked = Vec::new();
        let mut loader = root.into_iter().fold(loader(&files, &mut asked), Loader::root);
        let result =
            loader.load_bytes(&mut Scene::new(), "kit/a.gltf", file.to_string().as_bytes());
        drop(loader);
        assert_eq!(asked, expected.as_slice(), "{uri}");
        let is_out_of_reach = result.is_err_and(|error| error.to_string().contains("is outside"));
        assert_eq!(is_out_of_reach, expected.is_none(), "{uri}");
    }
}
