//! Plotting: height fields, tubes, clouds that change, instances, colour maps and trails.

use anyhow::Result;
use pleach_graph::{ColorMap, Instances, Node, NodeId, Scene, ViewState};
use pleach_math::{Camera, DVec3, Ray, Vec3};
use pleach_mesh::{Arrow, HeightField, IntoMesh, MeshBuilder, Tube};
use pleach_motion::{Motion, NodeMotion, Orbit, STEP_SECONDS, Trail};
use pleach_query::Queries;

use crate::harness::Growth::{Constant, Linear};
use crate::harness::Suite;

const USUAL: usize = 100_000;

fn helix(count: usize) -> Vec<Vec3> {
    (0..count).map(|nth| nth as f32).map(|t| Vec3::new(t.cos(), t.sin(), -t / 10.0)).collect()
}

fn arrows(count: usize) -> Result<Instances> {
    let places = helix(count);
    let heights = Vec::from_iter(places.iter().map(|at| at.z));
    Ok(Instances::new(Arrow::default(), places.clone())?.directions(places).scalar("z", heights))
}

fn ripples(points: usize) -> HeightField {
    HeightField::from_fn([points.isqrt(); 2], -1.0..=1.0, -1.0..=1.0, |x, y| (9.0 * x * y).sin())
}

/// One node under a colour map, and a view of it.
struct Plot {
    scene: Scene,
    node: NodeId,
    state: ViewState,
}

impl Plot {
    fn of(node: Node) -> Result<Self> {
        let mut scene = Scene::new();
        let node = scene.add(scene.root(), node.color_map(ColorMap::new("z", -9.0..=0.0)))?;
        let camera = Camera::looking_at(DVec3::Z * 9.0, DVec3::ZERO, DVec3::Y);
        let mut plot = Self { scene, node, state: ViewState::new(camera, [1280, 720]) };
        plot.list()?;
        Ok(plot)
    }

    fn list(&mut self) -> Result<usize> {
        Ok(self.scene.update().draw_list(&mut self.state)?.instances.len())
    }
}

pub(crate) fn cases(suite: &mut Suite) {
    suite.case("data/tube", USUAL / 10, Linear, |n| {
        let points = helix(n);
        Ok(move || Ok(Tube::new(points.clone(), 0.1).into_mesh()?))
    });
    suite.case("data/set and list a height field", USUAL, Linear, |n| {
        let mut plot = Plot::of(Node::new())?;
        Ok(move || {
            plot.scene.edit(plot.node)?.set_mesh(ripples(n).dynamic())?;
            plot.list()
        })
    });
    suite.case("data/set and list a cloud that is half NaN", USUAL, Linear, |n| {
        let mut plot = Plot::of(Node::new())?;
        let points = Vec::from_iter(helix(n / 2).into_iter().flat_map(|at| [at, Vec3::NAN]));
        Ok(move || {
            plot.scene.edit(plot.node)?.set_mesh(MeshBuilder::points(points.clone()).dynamic())?;
            plot.list()
        })
    });
    suite.case("data/set and list instances", USUAL, Linear, |n| {
        let mut plot = Plot::of(Node::new())?;
        let arrows = arrows(n)?;
        Ok(move || {
            plot.scene.edit(plot.node)?.set_instances(arrows.clone())?;
            plot.list()
        })
    });
    suite.case("data/pick an instance", USUAL, Linear, |n| {
        let mut plot = Plot::of(Node::instances(arrows(n)?))?;
        let mut queries = Queries::new();
        let ray = Ray::new([1.2, 0.0, 1.0], DVec3::NEG_Z).expect("it has a direction");
        Ok(move || Ok(queries.pick(plot.scene.update(), ray)))
    });
    suite.case("data/change a colour map's range", USUAL, Constant, |n| {
        let mut plot = Plot::of(Node::mesh(ripples(n).dynamic()))?;
        Ok(move || {
            (1..100_u8).try_fold(0, |_, high| {
                let map = ColorMap::new(HeightField::HEIGHT, 0.0..=high.into());
                plot.scene.edit(plot.node)?.set_color_map(map)?;
                plot.list()
            })
        })
    });
    suite.case("data/scalar_ranges", USUAL, Linear, |n| {
        let plot = Plot::of(Node::mesh(ripples(n)))?;
        Ok(move || Ok(plot.scene.node(plot.node)?.scalar_ranges().len()))
    });
    suite.case("data/seek a trail of so many steps", USUAL / 10, Linear, |n| {
        let seconds = n as f64 * STEP_SECONDS;
        let mut scene = Scene::new();
        let moon = scene.add(scene.root(), Node::new().behave(Orbit::new(1.0, 4.0)))?;
        scene.add(scene.root(), Node::trail(Trail::behind(moon, seconds)))?;
        Ok(move || Ok(Motion::new().advance_to(&mut scene, 1e6)?))
    });
}
