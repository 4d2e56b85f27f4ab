//! A model's entry in `expected.json`, and comparing a scene with it.

use pleach::io::Measures;
use pleach::math::DMat4;
use pleach::prelude::*;
use pleach::{Error, Result};
use serde::Deserialize;

use crate::{During, ensure};

/// Lengths are compared to this much of the box's diagonal, and directions to this much of 1.
const TOLERANCE: f64 = 1e-3;

#[derive(Deserialize)]
pub(crate) struct Answers {
    triangles: u64,
    animations: usize,
    #[serde(flatten)]
    rest: Extent,
    #[serde(default)]
    poses: Vec<Pose>,
}

#[derive(Deserialize)]
struct Extent {
    bounds: Option<Bounds>,
    centroid: Option<[f64; 3]>,
}

#[derive(Deserialize)]
struct Bounds {
    min: [f64; 3],
    max: [f64; 3],
}

#[derive(Deserialize)]
struct Pose {
    animation: usize,
    time: f64,
    #[serde(flatten)]
    extent: Extent,
    node: Option<usize>,
    world_matrix: Option<[f64; 16]>,
}

impl Answers {
    /// Checks a scene at rest and in each pose. `nodes` are the original file's, by index: an export
    /// numbers its nodes in its own way.
    pub(crate) fn check(&self, scene: &mut Scene, nodes: Option<&[Option<NodeId>]>) -> Result<()> {
        let found = measure(scene)?;
        let counts = [
            ("triangles", found.triangles, self.triangles),
            ("animations", found.animations as u64, self.animations as u64),
        ];
        for (what, found, expected) in counts {
            ensure(found == expected, || format!("{found} {what}, not {expected}"))?;
        }
        self.rest.check(&found).during("at rest")?;
        self.poses.iter().try_for_each(|pose| {
            pose.check(scene, nodes).during(format!("clip {} at {} s", pose.animation, pose.time))
        })
    }
}

fn measure(scene: &mut Scene) -> Result<Measures> {
    let view = scene.update();
    Ok(Measures::of(view.occurrence(view.root())?))
}

impl Extent {
    fn tolerance(&self) -> f64 {
        let diagonal = |bounds: &Bounds| DVec3::from(bounds.max).distance(bounds.min.into());
        TOLERANCE * self.bounds.as_ref().map_or(0.0, diagonal)
    }

    fn check(&self, found: &Measures) -> Result<()> {
        let (bounds, expected) =
            (Some(found.bounds).filter(|b| !b.is_empty()), self.bounds.as_ref());
        let points = [
            ("the box's min", bounds.map(|b| b.min), expected.map(|b| b.min)),
            ("the box's max", bounds.map(|b| b.max), expected.map(|b| b.max)),
            ("the centroid", found.centroid, self.centroid),
        ];
        points.into_iter().try_for_each(|(what, found, expected)| {
            compare(what, found, expected.map(DVec3::from), self.tolerance())
        })
    }
}

impl Pose {
    fn check(&self, scene: &mut Scene, nodes: Option<&[Option<NodeId>]>) -> Result<()> {
        let rig = scene.rigs().first().map(|&(rig, _)| rig);
        scene.pose(rig.ok_or_else(|| Error::new("there is no rig"))?, self.animation, self.time)?;
        self.extent.check(&measure(scene)?)?;
        let (Some(nodes), Some(index), Some(matrix)) = (nodes, self.node, self.world_matrix) else {
            return Ok(());
        };
        let node = nodes.get(index).copied().flatten();
        let found =
            scene.world(node.ok_or_else(|| Error::new(format!("node {index} is gone")))?)?;
        let expected = Transform::from_matrix(DMat4::from_cols_array(&matrix));
        let [origin, right_origin] = [found, expected].map(|world| Some(world.translation));
        compare(&format!("node {index}'s origin"), origin, right_origin, self.extent.tolerance())?;
        (0..3).try_for_each(|axis| {
            let [found, expected] =
                [found, expected].map(|world| world.linear.col(axis).as_dvec3());
            let tolerance = TOLERANCE * expected.length();
            compare(&format!("node {index}'s axis {axis}"), Some(found), Some(expected), tolerance)
        })
    }
}

pub(crate) fn compare(
    what: &str,
    found: Option<DVec3>,
    expected: Option<DVec3>,
    tolerance: f64,
) -> Result<()> {
    let is_close = match (found, expected) {
        (Some(found), Some(expected)) => found.abs_diff_eq(expected, tolerance),
        _ => found == expected,
    };
    let show = |point: Option<DVec3>| point.map_or("missing".into(), |point| point.to_string());
    ensure(is_close, || format!("{what} is {}, not {}", show(found), show(expected)))
}
