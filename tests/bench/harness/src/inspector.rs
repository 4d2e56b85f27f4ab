//! The inspector's own time for a frame, which must not grow with the scene. It needs no GL.
//!
//! Each frame moves the scene, the pointer and the wheel. What is timed is the panels, the overlay
//! and their tessellation, in a 1280x720 window. The scenes are built by the puppet app's own modules
//! and by the main benchmark's.

#[path = "../../../../apps/puppet/src/body.rs"]
mod body;
#[path = "../../../../apps/puppet/src/rig.rs"]
mod rig;
#[path = "pleach.rs"]
mod subject;

use std::time::Instant;

use anyhow::{Context, Result, anyhow};
use pleach::prelude::*;
use pleach::viewer::{Inspector, egui};
use pleach_workload::{Subject, Workload};

const WARM_UP: usize = 20;
const FRAMES: usize = 200;
const ROUNDS: usize = 5;
/// The most times the puppet's figure that another scene's should be.
const TARGET: f64 = 2.0;

struct Case {
    name: &'static str,
    scene: Scene,
    frame: Frame,
    inspector: Inspector,
    context: egui::Context,
    /// The time of each frame, in seconds.
    times: Vec<f64>,
}

fn main() -> Result<()> {
    let mut puppet = Scene::new();
    let body = body::puppet(&mut puppet).map_err(|failure| anyhow!("{failure}"))?;
    puppet.add(puppet.root(), body)?;
    let mut cases = [Case::new("puppet", puppet)?, workload("flat")?, workload("rigs1M")?];
    // The scenes take turns, so that they meet the same machine.
    for _ in 0..ROUNDS {
        cases.iter_mut().try_for_each(Case::run)?;
    }
    let base = cases[0].median();
    println!("The inspector's time for a frame (target: under {TARGET}x the puppet's)");
    for case in &mut cases {
        let time = case.median();
        let paths = case.scene.counts().paths;
        let verdict = if time < TARGET * base { "met" } else { "MISSED" };
        let name = case.name;
        let milliseconds = time * 1e3;
        let ratio = time / base;
        println!("{name:<8}{paths:>9} paths{milliseconds:>9.3} ms{ratio:>7.2}x  {verdict}");
    }
    Ok(())
}

fn workload(name: &'static str) -> Result<Case> {
    let workload = Workload::named(name).context("unknown scene")?;
    let mut subject = subject::Pleach::new(&workload)?;
    subject.build(&workload)?;
    Case::new(name, subject.scene)
}

impl Case {
    /// Selects the last mesh, which opens the branches above it and scrolls past all the rest.
    fn new(name: &'static str, scene: Scene) -> Result<Self> {
        let mut frame = Frame::default();
        let meshes = scene.path(scene.root())?.subtree().filter(|at| at.node().kind() == "mesh");
        frame.select(meshes.last().map(|path| path.id()));
        let (inspector, context, times) = Default::default();
        Ok(Self { name, scene, frame, inspector, context, times })
    }

    fn run(&mut self) -> Result<()> {
        let Self { scene, frame, inspector, context, .. } = self;
        let moved = scene.path(frame.selection().context("nothing is selected")?)?.node().id();
        for index in 0..WARM_UP + FRAMES {
            scene.edit(moved)?.rotate_by(deg(1.0), Vec3::Y)?;
            scene.update();
            let start = Instant::now();
            let mut output =
                context.run_ui(input(index), |ui| _ = inspector.show(ui, scene, frame));
            std::hint::black_box(context.tessellate(output.shapes, output.pixels_per_point));
            self.times.extend((index >= WARM_UP).then(|| start.elapsed().as_secs_f64()));
            output.textures_delta.clear();
        }
        Ok(())
    }

    fn median(&mut self) -> f64 {
        self.times.sort_by(f64::total_cmp);
        self.times[self.times.len() / 2]
    }
}

/// The pointer goes over the tree, which it scrolls up and down.
fn input(index: usize) -> egui::RawInput {
    let wheel = egui::Event::MouseWheel {
        unit: egui::MouseWheelUnit::Point,
        delta: egui::vec2(0.0, if index % 110 < 55 { 7.0 } else { -7.0 }),
        phase: egui::TouchPhase::Move,
        source: egui::MouseWheelSource::Trackpad,
        modifiers: egui::Modifiers::NONE,
    };
    egui::RawInput {
        screen_rect: Some(egui::Rect::from_min_max(egui::Pos2::ZERO, egui::pos2(1280.0, 720.0))),
        events: vec![egui::Event::PointerMoved(egui::pos2(100.0, 100.0 + index as f32)), wheel],
        ..Default::default()
    }
}
