//! What cargo knows of the workspace.

use std::path::PathBuf;

use anyhow::{Context, Result};
use serde_json::Value;

use crate::process::{Run, cargo};

/// The workspace around the current directory.
pub(crate) struct Workspace {
    /// The folder that holds the apps.
    pub apps_folder: PathBuf,
    /// Its members, by name.
    pub packages: Vec<Package>,
}

pub(crate) struct Package {
    pub name: String,
    pub description: String,
    pub manifest: PathBuf,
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
            })
            .collect();
        packages.sort_by(|a, b| a.name.cmp(&b.name));
        let apps_folder = PathBuf::from(text(&metadata["workspace_root"])).join("apps");
        Ok(Self { apps_folder, packages })
    }

    pub(crate) fn apps(&self) -> impl Iterator<Item = &Package> {
        self.packages.iter().filter(|package| package.manifest.starts_with(&self.apps_folder))
    }
}
