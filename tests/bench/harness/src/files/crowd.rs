//! Frames of many skinned copies of one model, each at its own point in a clip.

use std::path::Path;
use std::time::Instant;

use anyhow::{Result, ensure};
use pleach_gl::Headless;
use pleach_graph::{Node, Scene, ViewState};
use pleach_io::{Load, Measures};
use pleach_math::{Camera, DVec3, Vec3};
use pleach_motion::{Motion, SceneClips};
use pleach_workload::View;

use super::table::{Cell, Row};
use crate::output_dir;

const COPIES: usize = 200;
const COLUMNS: usize = 20;
const FRAMES: u32 = 30;

/// `prepare` plays the clips, updates and makes the draw list. `frame` also draws, with the default
/// lighting and multisampling, and waits for GL.
pub(super) fn run(name: &'static str, model: &Path) -> Result<Vec<Row>> {
    let (mut scene, camera) = crowd(model)?;
    let mut state = ViewState::new(camera, [View::WIDTH, View::HEIGHT]);
    let mut gl = Headless::new()?;
    let mut motion = Motion::new();
    let picture = gl.render(scene.update().draw_list(&mut state)?)?;
    picture.save_png(output_dir().join(format!("{name}.png")))?;

    let mut prepare = Vec::new();
    let mut frame = Vec::new();
    for index in 1..=FRAMES {
        let start = Instant::now();
        motion.advance_to(&mut scene, f64::from(index) / 60.0)?;
        let list = scene.update().draw_list(&mut state)?;
        prepare.push(start.elapsed().as_secs_f64() * 1e3);
        gl.draw(list)?;
        gl.finish()?;
        frame.push(start.elapsed().as_secs_f64() * 1e3);
        ensure!(list.instances.len() == COPIES, "{} copies are in view", list.instances.len());
    }
    ensure!(gl.render(state.draw_list())? != picture, "the copies do not move");
    let row = |(op, ms)| Ok(Row { scene: name, op, cells: vec![Cell::new("pleach", ms)?] });
    [("prepare", prepare), ("frame", frame)].into_iter().map(row).collect()
}

/// The copies in a grid, and a camera that sees them all.
fn crowd(model: &Path) -> Result<(Scene, Camera)> {
    let mut scene = Scene::new();
    let model = scene.load(model)?;
    scene.add(scene.root(), &model.hook)?;
    let Measures { bounds, animations, .. } = Measures::of(scene.update().occurrence(&model.hook)?);
    ensure!(animations > 0, "the model has no clips");
    scene.remove(&model.hook)?;

    let spacing = bounds.size().max_element();
    let place = |index: usize| {
        spacing * DVec3::new(0.7 * (index % COLUMNS) as f64, 0.0, (index / COLUMNS) as f64)
    };
    for index in 0..COPIES {
        let copy = scene.duplicate(&model.hook)?.hook;
        scene.add(scene.root(), Node::translation(place(index)).child(&copy))?;
        scene.play(&copy, index % animations)?.seek(index as f64 / COPIES as f64)?;
    }
    let middle = place(COPIES - 1) / 2.0;
    Ok((scene, Camera::looking_at(middle + spacing * DVec3::new(0.0, 10.0, 13.0), middle, Vec3::Y)))
}
