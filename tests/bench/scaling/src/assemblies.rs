//! The cases of looking into an assembly, in `pleach-graph` and `pleach-query`.

use anyhow::Result;
use pleach_graph::{Node, PathId, Scene, ViewState};
use pleach_math::{Camera, DVec3, deg};
use pleach_mesh::{Sphere, Torus};
use pleach_query::{Coverage, Pick, Queries};
use pleach_viewer::Frame;

use crate::harness::Growth::{self, Constant, Linear, NLogN};
use crate::harness::Suite;

const USUAL: usize = 10_000;
const CORNERS: [[f64; 2]; 2] = [[300.0, 300.0], [700.0, 700.0]];

struct Assembly {
    scene: Scene,
    /// Every other part.
    half: Vec<PathId>,
    /// It shows them all.
    state: ViewState,
    queries: Queries,
}

/// A square of about so many occurrences of one ring.
fn rings(count: usize) -> Result<Assembly> {
    let side = count.isqrt();
    let mut scene = Scene::new();
    let ring = scene.insert(Node::mesh(Torus::default().slices(12).stacks(6)))?;
    let place = |nth: usize| [nth % side, nth / side, 0].map(|step| 1.5 * step as f64);
    let holder = |nth| Node::new().translate(place(nth)).rotate(deg(nth as f64), DVec3::ONE);
    scene.add_all(scene.root(), (0..count).map(|nth| holder(nth).child(&ring)))?;
    let half = scene.node(&ring)?.paths().step_by(2).map(|path| path.id()).collect();
    let root = scene.root();
    let middle = scene.update().bounds(root)?.center();
    let camera = Camera::looking_at(middle + DVec3::Z * 2.5 * side as f64, middle, DVec3::Y);
    Ok(Assembly {
        scene,
        half,
        state: ViewState::new(camera, [1000, 1000]),
        queries: Queries::new(),
    })
}

/// Times some work and the update after it.
fn case<T>(suite: &mut Suite, name: &str, growth: Growth, work: fn(&mut Assembly) -> Result<T>) {
    suite.case(&format!("assemblies/{name}"), USUAL, growth, |count| {
        let mut assembly = rings(count)?;
        Ok(move || work(&mut assembly).inspect(|_| _ = assembly.scene.update()))
    });
}

pub(crate) fn cases(suite: &mut Suite) {
    case(suite, "isolate", Linear, |it| Ok(it.scene.isolate(it.half.iter().copied())?));
    case(suite, "ghost", Linear, |it| Ok(it.scene.ghost_others(it.half.iter().copied(), 0.2)?));
    case(suite, "hide and show all", Linear, |Assembly { scene, half, .. }| {
        scene.record("Hide", |scene| scene.hide(half.iter().copied()))?;
        Ok(scene.record("Show all", Scene::show_all)?)
    });
    case(suite, "explode", Linear, |it| Ok(it.scene.explode(it.scene.root(), 1.0)?));
    case(suite, "snapshot", Linear, |it| Ok(it.scene.snapshot()));
    case(suite, "select and frame many", Linear, |Assembly { scene, half, .. }| {
        let mut frame = Frame::default();
        frame.select_many(half.iter().copied());
        Ok(frame.camera_mut().frame_many(scene.update(), half.iter().copied()).map(drop)?)
    });
    case(suite, "a link's paths", Linear, |it| {
        Ok(it.scene.path(it.scene.root())?.link_paths().count())
    });
    case(suite, "rectangles", NLogN, |Assembly { scene, state, queries, .. }| {
        let pick = |coverage| queries.pick_rectangle(scene.update(), state, CORNERS, coverage);
        Ok([Coverage::Partial, Coverage::Whole].map(pick))
    });
    case(suite, "first snap among paths", NLogN, |Assembly { scene, state, queries, .. }| {
        Ok(queries.snap(scene.update(), Pick::pixel(state, [500.0, 500.0]), 10.0))
    });
    case(suite, "dimensions", Linear, |Assembly { scene, half, queries, .. }| {
        Ok(queries.dimensions(scene.update(), half.iter().copied())?)
    });

    suite.case("assemblies/snap on a fine mesh", 100_000, Constant, |triangles| {
        let slices = triangles.isqrt() as u32;
        let mut scene = Scene::new();
        scene.add(scene.root(), Node::mesh(Sphere::default().slices(slices).stacks(slices / 2)))?;
        // As many triangles are within reach at each size.
        let camera = Camera::looking_at(DVec3::X * 2.0, DVec3::ZERO, DVec3::Z);
        let state = ViewState::new(camera, [3 * slices; 2]);
        let middle = [1.5 * f64::from(slices); 2];
        let mut queries = Queries::new();
        let mut snap = move || Ok(queries.snap(scene.update(), Pick::pixel(&state, middle), 10.0));
        snap()?;
        Ok(snap)
    });
}
