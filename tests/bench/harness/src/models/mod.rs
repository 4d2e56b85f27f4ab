//! The benchmarks of real models: frames of robots, scans and point clouds, exact and simplified.

mod cases;
mod layout;
mod machines;
mod measure;
mod peer_file;
mod pictures;
mod subject;
mod table;
mod terrain;
mod urdf;

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
pub(crate) use subject::{save_fleet, serve};

use self::cases::{CASES, Case, Kind, Source};
use self::table::Row;
use crate::program::Program;
use crate::roster::{Entrant, Role, entrant};

const EXACT: &str = "pleach";
/// Pleach at half a pixel.
const SIMPLIFIED: &str = "pleach-half";
/// OpenSceneGraph does not simplify, but can draw Pleach's levels.
const LOD: &str = "osg-lod";
/// VTK with no normals and so fewer vertices, as it reads an STL itself.
const FLAT: &str = "vtk-flat";
const PEELING: &str = "vtk-peeling";

pub(crate) static ROSTER: [Entrant; 7] = [
    entrant(EXACT, Role::Pleach, Program::Pleach, None),
    entrant(SIMPLIFIED, Role::Pleach, Program::Pleach, None),
    entrant("vtk", Role::Peer, Program::Vtk, None),
    entrant(FLAT, Role::Peer, Program::Vtk, Some("flat")),
    entrant(PEELING, Role::Peer, Program::Vtk, Some("peeling")),
    entrant("osg", Role::Peer, Program::Osg, None),
    entrant(LOD, Role::Comparison, Program::Osg, Some("lod")),
];

/// The names that `--scene` knows these by.
pub(crate) fn names() -> impl Iterator<Item = &'static str> {
    CASES.iter().map(|case| case.name)
}

fn suits(entrant: &Entrant, kind: Kind) -> bool {
    match entrant.name {
        SIMPLIFIED => true,
        LOD => kind != Kind::Points,
        FLAT => matches!(kind, Kind::Opaque | Kind::Transparent),
        PEELING => kind == Kind::Transparent,
        _ => kind != Kind::Huge,
    }
}

/// Some of the cases, each with the entrants that are to draw it.
pub(crate) struct Suite {
    cases: Vec<(&'static Case, Vec<&'static Entrant>)>,
    engineering: PathBuf,
}

impl Suite {
    /// Cases whose files are not there are left out, with a note.
    pub(crate) fn new(
        is_chosen: impl Fn(&str) -> bool,
        wants: impl Fn(&Entrant) -> bool,
        engineering: PathBuf,
    ) -> Self {
        let mut cases = Vec::new();
        for case in CASES.iter().filter(|case| is_chosen(case.name)) {
            let entrants = ROSTER.iter().filter(|it| wants(it) && suits(it, case.kind));
            if matches!(case.source, Source::Files(_)) && !engineering.is_dir() {
                eprintln!("{} is left out: give its folder with --engineering", case.name);
            } else {
                cases.push((case, Vec::from_iter(entrants)));
            }
        }
        cases.retain(|(_, entrants)| !entrants.is_empty());
        Self { cases, engineering }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.cases.is_empty()
    }

    pub(crate) fn programs(&self) -> impl Iterator<Item = Program> {
        self.cases.iter().flat_map(|(_, entrants)| entrants).map(|entrant| entrant.program)
    }

    pub(crate) fn run(&self, json: bool) -> Result<()> {
        let mut rows = Vec::new();
        let mut failures = 0;
        for (case, entrants) in &self.cases {
            eprintln!("timing {}", case.name);
            let first = rows.len();
            let outcomes = measure::run(case, entrants, &self.engineering);
            for (entrant, outcome) in entrants.iter().zip(outcomes.context(case.name)?) {
                rows.extend(outcome.unwrap_or_else(|error| {
                    failures += 1;
                    eprintln!("{} on {}: {error:#}", entrant.name, case.name);
                    Vec::new()
                }));
            }
            rows[first..].sort_by_key(Row::view_number);
            if json {
                rows[first..].iter().for_each(|row| println!("{}", row.json_line()));
            }
        }
        if !json && !rows.is_empty() {
            println!("{}", table::text(&rows));
        }
        ensure!(failures == 0, "{failures} runs on real models failed or drew wrong pictures");
        Ok(())
    }
}
