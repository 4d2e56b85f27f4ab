//! Building a program as WebAssembly.
//!
//! What is built is a copy of its package, as a library that runs `main` inside `web::run`. That is how
//! a failure or a panic gets into the page with the source unchanged, and how the inspector is left out.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use serde_json::{Value, json};

use crate::process::Run;
use crate::toolchain::Toolchain;
use crate::workspace::{Package, Workspace};

pub(crate) const TARGET: &str = "wasm32-unknown-unknown";

const ENTRY: &str = "
#[unsafe(no_mangle)]
extern \"C\" fn pleach_main() {
    pleach::viewer::web::run(main);
}
";

pub(super) struct Program {
    name: String,
    /// It has `src/main.rs`.
    folder: PathBuf,
    /// As `cargo metadata` gives them.
    dependencies: Vec<Value>,
}

impl Program {
    pub(super) fn of_package(package: &Package, has_inspector: bool) -> Self {
        let mut dependencies = package.dependencies.clone();
        dependencies.retain(|dependency| dependency["kind"].is_null());
        let mut name = package.name.clone();
        if !has_inspector {
            name += "-plain";
            for pleach in dependencies.iter_mut().filter(|it| it["name"] == "pleach") {
                pleach["uses_default_features"] = false.into();
                pleach["features"] = json!(["io", "viewer"]);
            }
        }
        Self { name, folder: package.manifest.with_file_name(""), dependencies }
    }

    pub(super) fn model_viewer(Workspace { root, .. }: &Workspace) -> Self {
        let pleach = json!({"name": "pleach", "req": "*", "path": root.join("crates/pleach")});
        let folder = root.join("xtask/template/model-viewer");
        Self { name: "model-viewer".into(), folder, dependencies: vec![pleach] }
    }

    /// Returns the module's file.
    pub(super) fn build(&self, workspace: &Workspace) -> Result<PathBuf> {
        let copy = workspace.target_folder.join("web/sources").join(&self.name);
        copy_folder(&self.folder.join("src"), &copy.join("src"))?;
        let main = fs::read_to_string(self.folder.join("src/main.rs"))?;
        write_if_changed(&copy.join("src/page_root.rs"), (main + ENTRY).as_bytes())?;
        write_if_changed(&copy.join("Cargo.toml"), self.manifest().as_bytes())?;
        // wasm-bindgen has to be the version that packs the page.
        fs::copy(workspace.root.join("Cargo.lock"), copy.join("Cargo.lock"))?;
        compile(workspace, &copy, &self.name)
    }

    /// JSON's strings and lists are TOML's too.
    fn manifest(&self) -> String {
        let mut text = include_str!("../../template/Page.toml.in").replace("APP_NAME", &self.name);
        for dependency in &self.dependencies {
            let key = Some(&dependency["rename"])
                .filter(|it| !it.is_null())
                .unwrap_or(&dependency["name"]);
            text += &match &dependency["target"] {
                Value::Null => format!("\n[dependencies.{key}]\n"),
                target => format!("\n[target.{target}.dependencies.{key}]\n"),
            };
            for (ours, theirs) in [
                ("package", "name"),
                ("version", "req"),
                ("path", "path"),
                ("default-features", "uses_default_features"),
                ("features", "features"),
            ] {
                if !dependency[theirs].is_null() {
                    text += &format!("{ours} = {}\n", dependency[theirs]);
                }
            }
        }
        text
    }
}

/// Returns the module's file.
pub(super) fn build_unpacker(workspace: &Workspace) -> Result<PathBuf> {
    compile(workspace, &workspace.root.join("xtask/unpack"), "pleach-unpack")
}

fn compile(workspace: &Workspace, package: &Path, name: &str) -> Result<PathBuf> {
    let web = workspace.target_folder.join("web");
    let mut cargo = toolchain(&web.join("toolchain"))?.cargo();
    cargo.args(["build", "--release", "--target", TARGET, "--target-dir"]).arg(&web);
    cargo.arg("--manifest-path").arg(package.join("Cargo.toml"));
    // The page is for others to see, and would name the folders that it was built in.
    let mut flags = vec!["-Ctarget-feature=+simd128".to_owned()];
    let folders = [std::env::home_dir(), Some(workspace.root.clone())].into_iter().flatten();
    flags.extend(folders.map(|folder| format!("--remap-path-prefix={}=", folder.display())));
    cargo.env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f")).run()?;
    Ok(web.join(TARGET).join("release").join(name.replace('-', "_") + ".wasm"))
}

pub(super) fn toolchain(folder: &Path) -> Result<Toolchain<'_>> {
    Toolchain::install(&[TARGET], folder, &[format!("rust-std-{TARGET}")])
}

fn copy_folder(from: &Path, to: &Path) -> Result<()> {
    fs::create_dir_all(to)?;
    for entry in fs::read_dir(from)? {
        let entry = entry?;
        let copy = to.join(entry.file_name());
        if entry.path().is_dir() {
            copy_folder(&entry.path(), &copy)?;
        } else {
            write_if_changed(&copy, &fs::read(entry.path())?)?;
        }
    }
    Ok(())
}

/// Cargo goes by the times of files.
fn write_if_changed(file: &Path, bytes: &[u8]) -> Result<()> {
    if fs::read(file).ok().as_deref() != Some(bytes) {
        fs::write(file, bytes)?;
    }
    Ok(())
}
