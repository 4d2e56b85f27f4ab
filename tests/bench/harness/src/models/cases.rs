//! The real-model scenes, their views, and what Pleach aims for in each.

use std::path::Path;

use anyhow::Result;

use super::layout::{Layout, Viewpoint};
use super::{machines, terrain};

pub(super) struct Case {
    pub name: &'static str,
    pub source: Source,
    pub kind: Kind,
    pub views: &'static [CaseView],
    /// The least PSNR at which a picture at half a pixel meets its target.
    pub least_psnr: f64,
}

#[derive(Clone, Copy)]
pub(super) enum Source {
    Generated(fn() -> Result<Layout>),
    /// It is made of files from the engineering folder.
    Files(fn(&Path) -> Result<Layout>),
}

/// What decides who can draw a scene.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Opaque,
    Transparent,
    Points,
    /// A peer would take a minute for a frame.
    Huge,
}

pub(super) struct CaseView {
    pub name: &'static str,
    pub viewpoint: Viewpoint,
    pub exact: Option<Target>,
    pub simplified: Target,
}

#[derive(Clone, Copy)]
pub(super) enum Target {
    /// At least this many times as fast as the best peer.
    Ahead(f64),
    /// At least this many times as fast as one subject.
    AheadOf(f64, &'static str),
    /// At most this many times its own frame of another scene, in the view of the same name.
    Within(f64, &'static str),
}

const FLEET_WHOLE: Viewpoint = Viewpoint::new([0.0, -4.6, 3.4], [0.0, -0.4, 0.0]);
const AISLE: Viewpoint = Viewpoint::new([0.1, -2.9, 0.35], [0.3, 0.0, 0.0]);
const PLANT_WHOLE: Viewpoint = Viewpoint::new([0.0, -24.84, 18.36], [0.0, -2.16, 0.0]);
const TERRAIN_WHOLE: Viewpoint = Viewpoint::new([0.0, -3.9, 3.6], [0.0, -0.4, 0.0]);
/// It sees about a hundredth of the terrain.
const CLOSE_UP: Viewpoint = Viewpoint::new([0.5, -0.12, 0.44], [0.5, 0.0, 0.10]);

/// A view whose targets are ratios to the best peer.
const fn view(name: &'static str, viewpoint: Viewpoint, exact: f64, simplified: f64) -> CaseView {
    let exact = Some(Target::Ahead(exact));
    CaseView { name, viewpoint, exact, simplified: Target::Ahead(simplified) }
}

const fn plant_view(name: &'static str, viewpoint: Viewpoint) -> CaseView {
    CaseView { name, viewpoint, exact: None, simplified: Target::Within(3.0, "fleet") }
}

pub(super) static CASES: [Case; 8] = [
    Case {
        name: "fleet",
        source: Source::Files(machines::fleet),
        kind: Kind::Opaque,
        views: &[view("whole", FLEET_WHOLE, 1.25, 20.0), view("aisle", AISLE, 1.25, 15.0)],
        least_psnr: 36.0,
    },
    Case {
        name: "plant",
        source: Source::Files(machines::plant),
        kind: Kind::Huge,
        views: &[plant_view("whole", PLANT_WHOLE), plant_view("aisle", AISLE)],
        least_psnr: 36.0,
    },
    Case {
        name: "cabinets",
        source: Source::Files(machines::cabinets),
        kind: Kind::Opaque,
        views: &[view("whole", FLEET_WHOLE, 6.0, 40.0)],
        least_psnr: 36.0,
    },
    Case {
        name: "ghost",
        source: Source::Files(machines::ghost),
        kind: Kind::Transparent,
        views: &[CaseView {
            name: "whole",
            viewpoint: FLEET_WHOLE,
            exact: Some(Target::AheadOf(3.0, "vtk-peeling")),
            simplified: Target::AheadOf(8.0, "vtk-flat"),
        }],
        least_psnr: 32.0,
    },
    Case {
        name: "scan",
        source: Source::Generated(terrain::scan),
        kind: Kind::Opaque,
        views: &[view("whole", TERRAIN_WHOLE, 1.25, 20.0), view("close-up", CLOSE_UP, 10.0, 20.0)],
        least_psnr: 36.0,
    },
    Case {
        name: "cloud",
        source: Source::Generated(terrain::cloud),
        kind: Kind::Points,
        views: &[view("whole", TERRAIN_WHOLE, 1.0, 10.0), view("close-up", CLOSE_UP, 10.0, 10.0)],
        least_psnr: 28.0,
    },
    Case {
        name: "pandas",
        source: Source::Files(machines::pandas),
        kind: Kind::Opaque,
        views: &[view("hall", Viewpoint::new([-12.0, -26.0, 4.0], [-4.0, -12.0, 0.0]), 1.0, 1.0)],
        least_psnr: 36.0,
    },
    Case {
        name: "heap",
        source: Source::Files(machines::heap),
        kind: Kind::Opaque,
        views: &[view("whole", Viewpoint::new([3.0, -7.0, 4.5], [0.0, 0.0, 0.4]), 1.0, 1.0)],
        least_psnr: 36.0,
    },
];

impl Case {
    pub(super) fn layout(&self, engineering: &Path) -> Result<Layout> {
        match self.source {
            Source::Generated(generate) => generate(),
            Source::Files(read) => read(engineering),
        }
    }
}
