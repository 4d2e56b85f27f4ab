use std::sync::Arc;

use pleach::gl::{Renderer, Target};
use pleach::prelude::*;
use pleach::viewer::web;
use pleach::{Error, Result};
use pleach_workload::{Checksum, View, Workload};
use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;
use web_time::Instant;

const FRAMES: usize = 21;
/// A browser's clock is coarse, so updates are timed so many at a time.
const BATCH: usize = 10;

#[wasm_bindgen]
extern "C" {
    /// The driver's.
    fn report(name: &str, values: Vec<f64>);
}

pub(crate) fn main() -> Result<()> {
    rigs()?;
    fleet()
}

fn milliseconds(mut work: impl FnMut(usize) -> Result<()>) -> Result<Vec<f64>> {
    let time = |frame| {
        let start = Instant::now();
        work(frame).map(|()| start.elapsed().as_secs_f64() * 1e3)
    };
    (0..FRAMES).map(time).collect()
}

fn rigs() -> Result<()> {
    let workload = Workload::named("rigs").ok_or_else(|| Error::new("there are no rigs"))?;
    let cube = Cube::default().into_mesh()?;
    let mut scene = Scene::new();
    let mut ids = vec![scene.root(); workload.nodes.len()];
    for &number in &workload.order {
        let node = &workload.nodes[number];
        let new = if node.drawable.is_some() { Node::mesh(&cube) } else { Node::new() };
        ids[number] = scene.add(ids[node.parent], new.translate(node.translation))?;
    }
    let batches = milliseconds(|batch| {
        for frame in batch * BATCH..(batch + 1) * BATCH {
            for (node, rotation) in workload.every_pose(frame) {
                scene.edit(ids[node])?.set_quaternion(rotation)?;
            }
            scene.update();
        }
        Ok(())
    })?;
    report("rigs", batches.iter().map(|time| time / BATCH as f64).collect());

    let drawn = scene.paths().filter(|path| !path.node().content().parts().is_empty());
    let worlds = drawn.map(|path| pleach::glam::DAffine3::from_mat4(path.world().to_matrix()));
    let Checksum { positions, traces } = worlds.sum();
    report("checksum", vec![positions, traces]);
    Ok(())
}

fn fleet() -> Result<()> {
    let canvas = add_canvas().ok_or_else(|| Error::new("the page has no body"))?;
    #[expect(clippy::arc_with_non_send_sync, reason = "the renderer takes one on every system")]
    let gl = Arc::new(web::context(&canvas)?);
    // SAFETY: a WebGL context is always current.
    let mut renderer = unsafe { Renderer::new(gl)? }.without_saving_state();
    let mut scene = Scene::open("fleet.glb")?.scene;
    let mut view = ViewState::new(Camera::default(), [View::WIDTH, View::HEIGHT]);
    view.set_tolerance(0.5);
    view.set_waits_for_levels(true);
    let target = Target { background: Color::BLACK, samples: 1, ..Target::default() };
    let times = milliseconds(|frame| {
        let eye = [0.01 * frame as f64, -4.6, 3.4];
        let lens = Lens::perspective(deg(45.0)).with_range(0.05, 100.0);
        view.set_camera(Camera::looking_at(eye, [0.0, -0.4, 0.0], Vec3::Z).with_lens(lens));
        renderer.draw(scene.update().draw_list(&mut view)?, &target)?;
        renderer.finish();
        Ok(())
    })?;
    report("fleet", times);
    Ok(())
}

fn add_canvas() -> Option<HtmlCanvasElement> {
    let document = web_sys::window()?.document()?;
    let canvas: HtmlCanvasElement = document.create_element("canvas").ok()?.dyn_into().ok()?;
    canvas.set_width(View::WIDTH);
    canvas.set_height(View::HEIGHT);
    document.body()?.append_child(&canvas).ok()?;
    Some(canvas)
}
