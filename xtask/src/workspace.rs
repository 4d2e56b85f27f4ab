//! What cargo knows of the workspace.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result};
use serde_json::Value;

use crate::process::{Run, cargo};

/// The workspace around the current directory.
pub(crate) struct Workspace {
    /// The folder that cargo builds in.
    pub target_folder: PathBuf,
    pub root: PathBuf,
    /// Its members, in order of folder.
    pub packages: Vec<Package>,
}

pub(crate) struct Package {
    pub name: String,
    pub description: String,
    pub manifest: PathBuf,
    pub features: Vec<String>,
    /// As `cargo metadata` gives them.
    pub dependencies: Vec<Value>,
    is_for_publishing: bool,
    /// Its `package.metadata.xtask`.
    settings: Value,
}

/// A package of the apps folder, or one of the binaries that its settings list under `apps`.
pub(crate) struct App<'a> {
    pub name: &'a str,
    pub description: &'a str,
    pub package: &'a Package,
    pub is_one_of_several: bool,
    /// Whether it takes `--headless` and `--out`, as it does unless its settings say otherwise.
    pub has_viewer_options: bool,
    /// Whether it can be built as a web page, as it can unless its package's settings say otherwise.
    pub runs_in_page: bool,
}

impl Package {
    /// The name of its folder, which is what an app is called.
    fn folder(&self) -> &str {
        self.manifest.parent().and_then(|folder| folder.file_name()?.to_str()).unwrap_or(&self.name)
    }

    fn apps<'a>(&'a self) -> Vec<App<'a>> {
        let several = self.settings["apps"].as_object();
        let app = |name: &'a str, settings: &'a Value| App {
            name,
            description: settings["description"].as_str().unwrap_or(&self.description),
            package: self,
            is_one_of_several: several.is_some(),
            has_viewer_options: settings["viewer-options"] != false,
            runs_in_page: self.settings["page"] != false,
        };
        match several {
            Some(apps) => apps.iter().map(|(name, settings)| app(name, settings)).collect(),
            None => vec![app(self.folder(), &self.settings)],
        }
    }
}

impl Workspace {
    pub(crate) fn find() -> Result<Self> {
        let metadata = cargo(["metadata", "--no-deps", "--format-version=1"]).read()?;
        let metadata: Value = serde_json::from_str(&metadata)?;
        let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
        let members = metadata["packages"].as_array().context("cargo listed no packages")?;
        let mut packages: Vec<_> = (members.iter())
            .map(|member| Package {
                name: text(&member["name"]),
                description: text(&member["description"]),
                manifest: text(&member["manifest_path"]).into(),
                features: (member["features"].as_object().into_iter())
                    .flat_map(|features| features.keys().cloned())
                    .collect(),
                dependencies: member["dependencies"].as_array().cloned().unwrap_or_default(),
                is_for_publishing: member["publish"].is_null(),
                settings: member["metadata"]["xtask"].clone(),
            })
            .collect();
        packages.sort_by(|a, b| a.folder().cmp(b.folder()));
        let [root, target_folder] =
            ["workspace_root", "target_directory"].map(|key| text(&metadata[key]).into());
        Ok(Self { target_folder, root, packages })
    }

    pub(crate) fn apps(&self) -> impl Iterator<Item = App<'_>> {
        let is_app = |package: &&Package| package.manifest.starts_with(self.root.join("apps"));
        self.packages.iter().filter(is_app).flat_map(Package::apps)
    }

    /// Builds one of the workspace's programs, and gives its command.
    pub(crate) fn program(&self, name: &str) -> Result<Command> {
        // With the whole workspace and a test chosen, cargo picks the features that `cargo xtask test`
        // does, and so builds nothing a second time.
        cargo(["build", "--quiet", "--workspace", "--bin", name, "--test", "conformance"]).run()?;
        Ok(Command::new(self.target_folder.join("debug").join(name)))
    }

    /// The packages that users depend on or install.
    pub(crate) fn products(&self) -> impl Iterator<Item = &Package> {
        let tests = self.root.join("tests");
        (self.packages.iter()).filter(move |package| {
            package.is_for_publishing && !package.manifest.starts_with(&tests)
        })
    }

    /// The program in the README.
    pub(crate) fn first_example(&self) -> Result<String> {
        let readme = fs::read_to_string(self.root.join("README.md"))?;
        let block = readme.split("```").find_map(|block| block.strip_prefix("rust"));
        Ok(block.context("the README has no Rust example")?.trim_start().into())
    }
}
