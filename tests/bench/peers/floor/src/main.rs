//! `peer-floor SCENE vertex|fragment`: the least that the benchmark's frames can cost.
//!
//! There is no scene graph here. Every view of the scene at rest is culled and uploaded before the
//! clock starts, so a frame is nothing but instanced draws, lit at each vertex or each fragment.

mod context;
mod renderer;

use anyhow::{Context, Result, bail};
use pleach_workload::{Evaluator, Subject, View, Workload, glam::Quat, serve};

use crate::renderer::{Batch, Renderer};

struct Floor<const PER_FRAGMENT: bool> {
    renderer: Renderer,
    views: Vec<(View, Vec<Batch>)>,
}

impl<const PER_FRAGMENT: bool> Subject for Floor<PER_FRAGMENT> {
    const SHARES: bool = true;

    fn new(workload: &Workload) -> Result<Self> {
        Ok(Self { renderer: Renderer::new(workload, PER_FRAGMENT)?, views: Vec::new() })
    }

    fn build(&mut self, workload: &Workload) -> Result<()> {
        let scene = Evaluator::new(workload).snapshot();
        for view in workload.part_views.into_iter().chain([workload.whole_view]) {
            self.views.push((view, self.renderer.upload(scene.visible(&view).copied().collect())?));
        }
        Ok(())
    }

    fn animate(&mut self, _: impl Iterator<Item = (usize, Quat)>) -> Result<()> {
        Ok(())
    }

    fn update(&mut self) {}

    fn draw(&mut self, view: &View) -> Result<()> {
        let (_, batches) =
            self.views.iter().find(|(known, _)| known == view).context("unknown view")?;
        self.renderer.draw(view, batches);
        Ok(())
    }

    fn pixels(&mut self) -> Result<Vec<u8>> {
        Ok(self.renderer.pixels())
    }
}

fn main() -> Result<()> {
    match &std::env::args().collect::<Vec<_>>()[..] {
        [_, scene, lighting] if lighting == "vertex" => serve::<Floor<false>>(scene),
        [_, scene, lighting] if lighting == "fragment" => serve::<Floor<true>>(scene),
        _ => bail!("usage: peer-floor SCENE vertex|fragment"),
    }
}
