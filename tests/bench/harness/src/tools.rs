//! The tools for assemblies, each with the update and the draw list after it. They work on a square of
//! machines that have as many parts and triangles as the `plant` does.

use anyhow::Result;
use pleach_graph::{Node, NodeId, PathId, Scene, ViewState};
use pleach_math::{Camera, DVec3, HalfSpace, Vec3, deg};
use pleach_mesh::Torus;
use pleach_query::{Coverage, Pick, Queries};

use crate::extras::{Timing, timed};

const SIDE: usize = 54;
const BOX: [[f64; 2]; 2] = [[400.0, 200.0], [900.0, 600.0]];

struct Plant {
    scene: Scene,
    state: ViewState,
    queries: Queries,
    machines: Vec<NodeId>,
    /// What the box touches.
    selected: Vec<PathId>,
}

/// It is given the number of the frame.
type Tool = fn(&mut Plant, usize) -> Result<()>;

const TOOLS: [(&str, Tool); 10] = [
    ("box", |Plant { scene, state, queries, .. }, _| {
        queries.pick_rectangle(scene.update(), state, BOX, Coverage::Whole);
        Ok(())
    }),
    ("isolate", |plant, _| Ok(plant.scene.isolate(plant.selected.iter().copied())?)),
    ("ghost", |plant, _| Ok(plant.scene.ghost_others(plant.selected.iter().copied(), 0.15)?)),
    ("hide-and-show", |Plant { scene, selected, .. }, _| {
        scene.record("Hide", |scene| scene.hide(selected.iter().copied()))?;
        Ok(scene.record("Show all", Scene::show_all)?)
    }),
    ("section", |Plant { scene, .. }, frame| {
        let plane = HalfSpace::new(DVec3::X * (1.0 + frame as f64), DVec3::X);
        scene.edit(scene.root())?.set_sections(&[plane])?;
        Ok(())
    }),
    ("explode", |Plant { scene, .. }, frame| {
        Ok(scene.explode(scene.root(), 0.01 * (1.0 + frame as f64))?)
    }),
    ("snap", |Plant { scene, state, queries, .. }, frame| {
        queries.snap(scene.update(), Pick::pixel(state, [600.0 + frame as f64, 360.0]), 10.0);
        Ok(())
    }),
    ("clearance", |Plant { scene, queries, machines, .. }, frame| {
        queries.separation(scene.update(), machines[frame], machines[frame + 1])?;
        Ok(())
    }),
    ("dimensions", |Plant { scene, queries, .. }, _| {
        let root = scene.root();
        queries.dimensions(scene.update(), [root])?;
        Ok(())
    }),
    ("start-to-save", |plant, _| {
        plant.scene.snapshot();
        Ok(())
    }),
];

pub(crate) fn run() -> Result<Vec<Timing>> {
    let time = |(name, tool): (_, Tool)| {
        let mut plant = Plant::new()?;
        Timing::of("assembly49572", name, |frame| {
            timed(|| {
                tool(&mut plant, frame)?;
                Ok(plant.scene.update().draw_list(&mut plant.state)?.instances.len())
            })
        })
    };
    TOOLS.into_iter().map(time).collect()
}

impl Plant {
    fn new() -> Result<Self> {
        let part = |nth: usize| {
            let ring = Torus::new(0.08, 0.02 + 0.002 * nth as f32).slices(160).stacks(74);
            let place = DVec3::new(0.0, 0.01, 0.03) * nth as f64;
            Node::mesh(ring).translate(place).rotate(deg(9.0), Vec3::X)
        };
        let mut scene = Scene::new();
        let machine = scene.insert(Node::new().children((0..17).map(part)))?;
        let place = |nth: usize| [nth % SIDE, nth / SIDE, 0].map(|step| 0.5 * step as f64);
        let machines = (0..SIDE * SIDE).map(|nth| Node::translation(place(nth)).child(&machine));
        let machines = scene.add_all(scene.root(), machines)?;
        let camera = Camera::looking_at([13.0, -20.0, 30.0], [13.0, 13.0, 0.0], Vec3::Z);
        let state = ViewState::new(camera, [1280, 720]);
        let mut queries = Queries::new();
        let selected = queries.pick_rectangle(scene.update(), &state, BOX, Coverage::Partial);
        Ok(Self { scene, state, queries, machines, selected })
    }
}
