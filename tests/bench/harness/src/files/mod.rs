//! The benchmarks that start from a file: drawing it as a whole process, loading it, and animating
//! many copies of it.

mod crowd;
mod generate;
mod generate_xml;
mod load;
mod render;
mod scans;
mod step;
mod table;

use std::path::PathBuf;

use anyhow::{Context, Result};
pub(crate) use load::serve;

use self::generate::Generated;
use self::table::{Cell, Row};
use crate::repository;

#[derive(Clone, Copy)]
enum Work {
    /// From one of the public models to a PNG.
    Render(&'static str),
    Load(Generated),
    /// Frames of many copies of one of the public models.
    Crowd(&'static str),
    /// Meshing separate copies of one of the public STEP files.
    Step(&'static str, u64),
}

const FOX: &str = "Fox/glTF-Binary/Fox.glb";
const ARM_PART: &str = "../engineering/SO-ARM100/STEP/SO101/Wrist_Roll_Pitch_SO101.step";
const ASSEMBLY: &str = "../engineering/occt-import-js/test/testfiles/cax-if/as1-oc-214.stp";

/// Each load comes at a tenth of its size too, to show how its time and memory grow.
const CASES: &[(&str, Work)] = &[
    ("fox", Work::Render(FOX)),
    ("toy-car", Work::Render("ToyCar/glTF/ToyCar.gltf")),
    ("teapot", Work::Render("stl-UtahTeapot/utah_teapot.stl")),
    ("gltf-10k", Work::Load(Generated::Gltf { nodes: 10_000 })),
    ("gltf-100k", Work::Load(Generated::Gltf { nodes: 100_000 })),
    ("obj-200k", Work::Load(Generated::Obj { rows: 100 })),
    ("obj-2M", Work::Load(Generated::Obj { rows: 1000 })),
    ("stl-200k", Work::Load(Generated::Stl { rows: 100 })),
    ("stl-2M", Work::Load(Generated::Stl { rows: 1000 })),
    ("dae-200k", Work::Load(Generated::Collada { rows: 100 })),
    ("dae-2M", Work::Load(Generated::Collada { rows: 1000 })),
    ("3mf-200k", Work::Load(Generated::ThreeMf { rows: 100 })),
    ("3mf-2M", Work::Load(Generated::ThreeMf { rows: 1000 })),
    ("urdf-100", Work::Load(Generated::Urdf { links: 100 })),
    ("urdf-1k", Work::Load(Generated::Urdf { links: 1000 })),
    ("xacro-100", Work::Load(Generated::Xacro { links: 100 })),
    ("xacro-1k", Work::Load(Generated::Xacro { links: 1000 })),
    ("ply-200k", Work::Load(Generated::Ply { rows: 100, is_text: false })),
    ("ply-2M", Work::Load(Generated::Ply { rows: 1000, is_text: false })),
    ("ply-text-200k", Work::Load(Generated::Ply { rows: 100, is_text: true })),
    ("ply-text-2M", Work::Load(Generated::Ply { rows: 1000, is_text: true })),
    ("pcd-1M", Work::Load(Generated::Pcd { rows: 1000 })),
    ("pcd-10M", Work::Load(Generated::Pcd { rows: 10_000 })),
    ("las-1M", Work::Load(Generated::Las { rows: 1000 })),
    ("las-10M", Work::Load(Generated::Las { rows: 10_000 })),
    ("step-part", Work::Step(ARM_PART, 1)),
    ("step-part-x10", Work::Step(ARM_PART, 10)),
    ("step-as1", Work::Step(ASSEMBLY, 1)),
    ("step-as1-x10", Work::Step(ASSEMBLY, 10)),
    ("foxes", Work::Crowd(FOX)),
];

/// The names that `--scene` knows these by.
pub(crate) fn names() -> impl Iterator<Item = &'static str> {
    CASES.iter().copied().map(|(name, _)| name)
}

/// Some of the cases, with or without the peers.
pub(crate) struct Suite {
    cases: Vec<(&'static str, Work)>,
    peers: bool,
}

impl Suite {
    /// Cases whose models are not there are left out, with a note.
    pub(crate) fn new(is_chosen: impl Fn(&str) -> bool, peers: bool) -> Self {
        let mut cases = Vec::from_iter(CASES.iter().copied().filter(|(name, _)| is_chosen(name)));
        cases.retain(|&(name, work)| match work {
            Work::Render(file) | Work::Crowd(file) | Work::Step(file, _)
                if !public_model(file).is_file() =>
            {
                eprintln!("{name} is left out: there is no ../shared/models/{file}");
                false
            }
            _ => true,
        });
        Self { cases, peers }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.cases.is_empty()
    }

    /// Builds the programs and writes the files that the cases need.
    pub(crate) fn install(&self) -> Result<()> {
        if self.cases.iter().any(|(_, work)| matches!(work, Work::Render(_) | Work::Step(..))) {
            render::install()?;
        }
        self.cases.iter().try_for_each(|&(name, work)| match work {
            Work::Load(generated) => load::install(name, generated, self.peers),
            Work::Step(file, copies) => {
                step::install(name, &public_model(file), copies, self.peers)
            }
            _ => Ok(()),
        })
    }

    pub(crate) fn run(&self, json: bool) -> Result<()> {
        if self.is_empty() {
            return Ok(());
        }
        let mut rows = Vec::new();
        for &(scene, work) in &self.cases {
            eprintln!("timing {scene}");
            let row = |op| move |cells: Vec<Cell>| vec![Row { scene, op, cells }];
            let found = match work {
                Work::Render(file) => {
                    render::run(scene, &public_model(file), self.peers).map(row("render"))
                }
                Work::Load(generated) => load::run(scene, generated, self.peers).map(row("load")),
                Work::Step(..) => step::run(scene, self.peers).map(row("mesh")),
                Work::Crowd(file) => crowd::run(scene, &public_model(file)),
            };
            rows.extend(found.context(scene)?);
        }
        print!("{}", if json { table::json_lines(&rows) } else { table::text(&rows) });
        Ok(())
    }
}

fn public_model(file: &str) -> PathBuf {
    repository().join("../shared/models").join(file)
}
