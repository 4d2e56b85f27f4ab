//! The memory and draws of scenes that could cost far more than their job.

use std::{env, process::Command, time::Instant};

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;
use pleach_gl::Headless;
use pleach_graph::{Node, Scene, ViewState};
use pleach_math::{Camera, DVec3, HalfSpace, Vec3};
use pleach_mesh::{IntoMesh, MeshBuilder, Pipe};
use pleach_text::Label;

/// The side of the square that each scene covers.
const SIDE: f32 = 100.0;

#[derive(Clone, Copy, Debug, ValueEnum)]
pub(crate) enum Cost {
    /// A million meshes of one triangle, no two alike.
    Triangles,
    /// One strip of a million lines.
    Polyline,
    /// 10,000 labels, no two alike.
    Labels,
    /// 10,000 instances of a pipe, all cut by one plane.
    Sections,
}

/// Measures each in a process of its own, where nothing has been freed that it could use again.
pub(crate) fn run(json: bool) -> Result<()> {
    for cost in Cost::value_variants() {
        let mut command = Command::new(env::current_exe()?);
        command.args(["--serve-cost", &cost.name()]).args(json.then_some("--json"));
        ensure!(command.status()?.success(), "{} failed", cost.name());
    }
    Ok(())
}

impl Cost {
    pub(crate) fn measure(self, json: bool) -> Result<()> {
        let mut gl = Headless::new()?;
        let camera = Camera::looking_at([0.0, 0.0, 1.5 * SIDE], Vec3::ZERO, Vec3::Y);
        let mut state = ViewState::new(camera, [1280, 720]);
        let mut draw = |scene: &mut Scene| -> Result<_> {
            let start = Instant::now();
            let draws = gl.draw(scene.update().draw_list(&mut state)?)?.draws;
            gl.finish()?;
            Ok((draws, start.elapsed().as_secs_f64() * 1e3))
        };
        // The targets and shaders are there before the count starts.
        draw(&mut self.scene(100)?)?;
        let before = resident_megabytes()?;
        let mut scene = self.scene(self.count())?;
        draw(&mut scene)?;
        draw(&mut scene)?;
        let (draws, ms) = draw(&mut scene)?;
        let megabytes = resident_megabytes()? - before;
        let name = self.name();
        if json {
            let line = serde_json::json!({
                "subject": "pleach", "scene": name, "op": "cost",
                "megabytes": megabytes, "draws": draws, "frame_ms": ms,
            });
            println!("{line}");
        } else {
            println!("{name:<16} {megabytes:>6.0} MB {draws:>5} draws {ms:>8.1} ms a frame");
        }
        Ok(())
    }

    fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }

    fn count(self) -> usize {
        match self {
            Self::Triangles | Self::Polyline => 1_000_000,
            Self::Labels | Self::Sections => 10_000,
        }
    }

    fn scene(self, count: usize) -> Result<Scene> {
        let columns = count.isqrt();
        let step = SIDE / columns as f32;
        let place = |index: usize| {
            let cell = Vec3::new((index % columns) as f32, (index / columns) as f32, 0.0);
            cell * step - Vec3::new(SIDE, SIDE, 0.0) / 2.0
        };
        let mut scene = Scene::new();
        let root = scene.root();
        match self {
            Self::Triangles => {
                for index in 0..count {
                    let corners = [Vec3::ZERO, Vec3::X, Vec3::Y].map(|it| place(index) + it * step);
                    scene.add(root, Node::mesh(MeshBuilder::triangles(corners)))?;
                }
            }
            Self::Polyline => {
                let spiral = (0..=count).map(|index| {
                    let along = index as f32 / count as f32;
                    let (sin, cos) = (300.0 * along).sin_cos();
                    Vec3::new(cos, sin, 0.0) * along * SIDE / 2.0
                });
                scene.add(root, Node::mesh(MeshBuilder::line_strip(spiral)))?;
            }
            Self::Labels => {
                for index in 0..count {
                    let label = Label::new(format!("Part {index}"));
                    scene.add(root, Node::translation(place(index)).child(label))?;
                }
            }
            Self::Sections => {
                let pipe = Pipe::default().into_mesh()?;
                let at = |index| Node::mesh(&pipe).translate(place(index)).scale(step / 2.0);
                let back_half = HalfSpace::new(DVec3::ZERO, Vec3::NEG_Z);
                scene.add(root, Node::new().sections(&[back_half]).children((0..count).map(at)))?;
            }
        }
        Ok(scene)
    }
}

fn resident_megabytes() -> Result<f64> {
    let stats = memory_stats::memory_stats().context("this system does not tell its memory")?;
    Ok(stats.physical_mem as f64 / 1e6)
}
