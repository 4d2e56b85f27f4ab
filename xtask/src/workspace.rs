//! What cargo knows of the workspace.

use std::path::PathBuf;

use anyhow::{Context, Result};
use serde_json::Value;

use crate::process::{Run, cargo};

/// The workspace around the current directory.
pub(crate) struct Workspace {
    /// The folder that cargo builds in.
    pub target_folder: PathBuf,
    /// The folder that holds the apps.
    pub apps_folder: PathBuf,
    /// Its members, in order of folder.
    pub packages: Vec<Package>,
}

pub(crate) struct Package {
    pub name: String,
    pub description: String,
    pub manifest: PathBuf,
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
                settings: member["metadata"]["xtask"].clone(),
            })
            .collect();
        packages.sort_by(|a, b| a.folder().cmp(b.folder()));
        let apps_folder = PathBuf::from(text(&metadata["workspace_root"])).join("apps");
        Ok(Self {
            target_folder: text(&metadata["target_directory"]).into(),
            apps_folder,
            packages,
        })
    }

    pub(crate) fn apps(&self) -> impl Iterator<Item = App<'_>> {
        let is_app = |package: &&Package| package.manifest.starts_with(&self.apps_folder);
        self.packages.iter().filter(is_app).flat_map(Package::apps)
    }
}
