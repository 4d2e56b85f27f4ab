//! Finding ROS packages on disk, with no ROS installed.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::{env, fs};

use foldhash::HashMap;

use crate::xml::{self, Element};

/// The most folders that a search below one folder looks in, nearest first.
const MOST_SEARCHED: usize = 20_000;
/// Either of these in a folder keeps ROS's tools out of it.
const IGNORE_MARKS: [&str; 2] = ["CATKIN_IGNORE", "COLCON_IGNORE"];

/// The packages that a robot may name.
pub(super) struct Packages {
    /// Those that hold the robot's file, nearest first.
    enclosing: Vec<(String, PathBuf)>,
    /// Folders that are still to be searched, in order: the user's root, then `ROS_PACKAGE_PATH`.
    unsearched: VecDeque<PathBuf>,
    found: HashMap<String, PathBuf>,
}

impl Packages {
    /// `folder` is the real one that the robot's file is in.
    pub(super) fn new(folder: Option<&Path>, root: Option<&Path>) -> Self {
        let above = folder.into_iter().flat_map(Path::ancestors);
        let enclosing = above.filter_map(|folder| Some((name_of(folder)?, folder.to_owned())));
        let searched = root.map(Path::to_owned).into_iter().chain(listed_in("ROS_PACKAGE_PATH"));
        Self {
            enclosing: enclosing.collect(),
            unsearched: searched.collect(),
            found: HashMap::default(),
        }
    }

    /// The package that the robot's file is in.
    pub(super) fn own(&self) -> Option<&Path> {
        self.enclosing.first().map(|(_, folder)| folder.as_path())
    }

    pub(super) fn find(&mut self, name: &str) -> Option<PathBuf> {
        if let Some((_, folder)) = self.enclosing.iter().find(|(own, _)| own == name) {
            return Some(folder.clone());
        }
        while !self.found.contains_key(name)
            && let Some(top) = self.unsearched.pop_front()
        {
            self.search(top);
        }
        self.found.get(name).cloned().or_else(|| {
            let listed = listed_in("ROS_PACKAGE_PATH").into_iter();
            let shares = listed_in("AMENT_PREFIX_PATH").into_iter().map(|top| top.join("share"));
            listed.chain(shares).map(|top| top.join(name)).find(|folder| folder.is_dir())
        })
    }

    /// Notes the packages at and below a folder. As in ROS, none is looked for inside another.
    fn search(&mut self, top: PathBuf) {
        let mut waiting = VecDeque::from([top]);
        for _ in 0..MOST_SEARCHED {
            let Some(folder) = waiting.pop_front() else { return };
            if let Some(name) = name_of(&folder) {
                self.found.entry(name).or_insert(folder);
            } else if !IGNORE_MARKS.iter().any(|mark| folder.join(mark).exists()) {
                let entries = folder.read_dir().into_iter().flatten().flatten();
                let shown =
                    entries.filter(|it| !it.file_name().as_encoded_bytes().starts_with(b"."));
                let mut below = Vec::from_iter(shown.map(|it| it.path()).filter(|it| it.is_dir()));
                below.sort_unstable();
                waiting.extend(below);
            }
        }
    }
}

/// The folder that an installed package's files really are in, if they are links to its source.
pub(super) fn source_of(package: &Path) -> Option<PathBuf> {
    let manifest = package.join("package.xml").canonicalize().ok()?;
    let source = manifest.parent()?;
    (name_of(source)? == name_of(package)?).then(|| source.to_owned())
}

/// The name of the package whose top is `folder`, if it is one.
fn name_of(folder: &Path) -> Option<String> {
    let manifest = Some(folder.join("package.xml")).filter(|manifest| manifest.is_file())?;
    let bytes = fs::read(manifest).ok()?;
    Some(Element::parse(&xml::decode(&bytes)).ok()?.child("name")?.text.trim().to_owned())
}

fn listed_in(variable: &str) -> Vec<PathBuf> {
    let list = env::var_os(variable).unwrap_or_default();
    env::split_paths(&list).filter(|folder| !folder.as_os_str().is_empty()).collect()
}
