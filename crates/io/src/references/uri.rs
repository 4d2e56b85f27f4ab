//! The references in a robot's files: paths, `file://`, `package://` and `$(find)`.

use std::io;
use std::path::{Component, Path, PathBuf};

use pleach_graph::Quoted;

use super::packages::{self, Packages};
use super::{References, file_system};
use crate::Cause;

/// Where ROS's layout keeps a package's robots, and the folders beside those that they use.
const ROBOT_FOLDERS: [&str; 4] = ["urdf", "urdfs", "xacro", "robots"];
const ASSET_FOLDERS: [&str; 3] = ["meshes", "materials", "textures"];

impl References {
    /// Brings a robot's own package within reach. If it was copied without its `package.xml`, only
    /// the package's usual folders are.
    pub(crate) fn enter_package(&mut self) {
        if self.packages.is_some() || self.allowed.is_empty() {
            return;
        }
        let folder = self.model_folder.clone();
        let packages = self
            .file_system
            .as_ref()
            .map(|_| Packages::new(folder.as_deref(), self.root.as_deref()));
        if let Some(own) = packages.as_ref().and_then(Packages::own) {
            self.admit_package(own);
        } else if self.file_system.is_some()
            && let Some(robots) =
                folder.iter().flat_map(|it| it.ancestors().take(2)).find(holds_robots)
        {
            self.allowed.push(robots.to_owned());
            self.allowed.extend(ASSET_FOLDERS.map(|name| robots.with_file_name(name)));
        }
        self.packages = packages;
    }

    /// Like [`find`](Self::find), for a reference in one of a robot's files.
    pub(crate) fn find_uri(&mut self, folder: &Path, uri: &str) -> Result<PathBuf, Cause> {
        let uri = after(uri, "file://").unwrap_or(uri);
        let Some((package, rest)) = in_package(uri) else {
            return self.find_escaped(folder, uri);
        };
        let rest = rest.trim_start_matches(['/', '\\']);
        let is_name = matches!(Path::new(package).components().next(), Some(Component::Normal(_)));
        if is_name && let Some(top) = self.packages.as_mut().and_then(|known| known.find(package)) {
            self.admit_package(&top);
            return self.find_escaped(&std::path::absolute(top)?, rest);
        }
        let mut guesses = self.guesses(package).into_iter();
        guesses.find_map(|top| self.find_escaped(&top, rest).ok()).ok_or_else(|| {
            let advice = "name a root that holds it, or set ROS_PACKAGE_PATH";
            let problem =
                format!("it is in no package {} that was found: {advice}", Quoted(package));
            io::Error::new(io::ErrorKind::NotFound, problem).into()
        })
    }

    /// Where a package that has no `package.xml` may be. These bring nothing within reach.
    fn guesses(&self, package: &str) -> Vec<PathBuf> {
        let above = || self.model_folder.iter().flat_map(|folder| folder.ancestors());
        let namesakes = above().filter(|folder| folder.ends_with(package)).map(Path::to_owned);
        let below = self.root.as_deref().into_iter().chain(above().take(2));
        let mut guesses = Vec::from_iter(namesakes.chain(below.map(|top| top.join(package))));
        // A folder of any name is the package, if the robot is in no other.
        if self.packages.as_ref().and_then(Packages::own).is_none() {
            guesses.extend(above().take(3).chain(self.root.as_deref()).map(Path::to_owned));
        }
        guesses
    }

    /// A name may have URL escapes, or a `%` of its own.
    fn find_escaped(&mut self, folder: &Path, name: &str) -> Result<PathBuf, Cause> {
        self.find(folder, name.as_bytes()).or_else(|cause| {
            let unescaped = Vec::from_iter(percent_encoding::percent_decode_str(name));
            self.find(folder, &unescaped).map_err(|_| cause)
        })
    }

    fn admit_package(&mut self, top: &Path) {
        let Ok(spellings) = file_system::spellings(top) else { return };
        if !spellings.iter().all(|folder| self.allowed.contains(folder)) {
            self.allowed.extend(spellings.into_iter().chain(packages::source_of(top)));
        }
    }
}

fn holds_robots(folder: &&Path) -> bool {
    let name = folder.file_name().unwrap_or_default();
    ROBOT_FOLDERS.iter().any(|usual| name.eq_ignore_ascii_case(usual))
}

/// The package that a reference names, and the path within it.
fn in_package(uri: &str) -> Option<(&str, &str)> {
    if let Some(rest) = after(uri, "package://").or_else(|| after(uri, "model://")) {
        return Some(rest.split_once(['/', '\\']).unwrap_or((rest, "")));
    }
    let (package, rest) = uri.strip_prefix("$(find ")?.split_once(')')?;
    Some((package.trim(), rest)).filter(|_| !package.contains(['/', '\\']))
}

fn after<'a>(uri: &'a str, scheme: &str) -> Option<&'a str> {
    let (start, rest) = uri.split_at_checked(scheme.len())?;
    start.eq_ignore_ascii_case(scheme).then_some(rest)
}
