//! Runs the `pleach` command on small files, as a user would.

mod convert;
mod failures;
mod films;
mod info;
mod materials;
mod render;
mod robots;
mod scalars;
mod sensors;
mod step;

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use serde_json::{Value, json};

/// A right triangle with sides of 1 and 2, facing +Z.
const OBJ: &str = "v 0 0 0\nv 1 0 0\nv 0 2 0\nf 1 2 3\n";

/// A folder with `flag.obj` and `flag.gltf` in it, to run the command in.
struct Folder(tempfile::TempDir);

impl Folder {
    fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        let corners = [0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 2.0, 0.0];
        let (times, places) = ([0.0, 2.0], [0.0, 0.0, 0.0, 8.0, 0.0, 0.0]);
        let numbers = [&corners[..], &times, &places].concat();
        folder.write("flag.bin", Vec::from_iter(numbers.into_iter().flat_map(f32::to_le_bytes)));
        folder.write("flag.gltf", gltf().to_string());
        folder.write("flag.obj", OBJ);
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    fn names(&self) -> Vec<String> {
        let entries = fs::read_dir(&self.0).unwrap();
        let mut names = Vec::from_iter(entries.map(|entry| entry.unwrap().file_name()));
        names.sort();
        names.into_iter().map(|name| name.into_string().unwrap()).collect()
    }

    fn program(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(&self.0).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        command
    }

    fn pleach(&self, arguments: &str) -> Command {
        let mut command = self.program(env!("CARGO_BIN_EXE_pleach"));
        command.args(arguments.split(' ').filter(|word| !word.is_empty()));
        command
    }

    /// What a run that must succeed writes to standard output and to standard error.
    #[track_caller]
    fn run(&self, arguments: &str) -> (String, String) {
        let output = self.pleach(arguments).output().unwrap();
        assert!(output.status.success(), "{arguments}: {output:?}");
        (String::from_utf8(output.stdout).unwrap(), String::from_utf8(output.stderr).unwrap())
    }

    #[track_caller]
    fn json(&self, arguments: &str) -> Value {
        serde_json::from_str(&self.run(&format!("info --json {arguments}")).0).unwrap()
    }

    /// What a run that must fail says.
    #[track_caller]
    fn refusal(&self, arguments: &str) -> String {
        let output = self.pleach(arguments).output().unwrap();
        assert_eq!(output.status.code(), Some(1), "{arguments}: {output:?}");
        String::from_utf8(output.stderr).unwrap()
    }

    /// Renders a small picture and reads it.
    #[track_caller]
    fn picture(&self, arguments: &str) -> image::RgbaImage {
        self.run(&format!("render -o out.png --size 96x64 {arguments}"));
        self.open("out.png")
    }

    fn open(&self, name: &str) -> image::RgbaImage {
        image::open(self.path(name)).unwrap().into_rgba8()
    }
}

/// The same triangle in unlit red, with two cameras and a clip that slides it 8 along X in 2 s.
fn gltf() -> Value {
    let floats = |offset: u32, count: u32, kind: &str| json!({ "bufferView": 0, "byteOffset": offset, "componentType": 5126, "count": count, "type": kind });
    json!({
        "asset": { "version": "2.0" },
        "extensionsUsed": ["KHR_materials_unlit"],
        "buffers": [{ "uri": "flag.bin", "byteLength": 68 }],
        "bufferViews": [{ "buffer": 0, "byteLength": 68 }],
        "accessors": [floats(0, 3, "VEC3"), floats(36, 2, "SCALAR"), floats(44, 2, "VEC3")],
        "materials": [{
            "pbrMetallicRoughness": { "baseColorFactor": [1, 0, 0, 1] },
            "extensions": { "KHR_materials_unlit": {} },
        }],
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 }, "material": 0 }] }],
        "cameras": [{ "type": "perspective", "perspective": { "yfov": 0.1, "znear": 0.1 } }],
        "nodes": [
            { "name": "cloth", "mesh": 0 },
            { "name": "close", "camera": 0, "translation": [0.3, 0.5, 1] },
            { "name": "away", "camera": 0, "translation": [50, 0, 1] },
        ],
        "scenes": [{ "nodes": [0, 1, 2] }],
        "animations": [{
            "name": "slide",
            "samplers": [{ "input": 1, "output": 2 }],
            "channels": [{ "sampler": 0, "target": { "node": 0, "path": "translation" } }],
        }],
    })
}

#[test]
fn help_names_the_commands() {
    for arguments in ["", "--help"] {
        let (help, _) = Folder::new().run(arguments);
        assert!(
            ["view", "render", "info", "convert"].iter().all(|name| help.contains(name)),
            "{help}"
        );
    }
}
