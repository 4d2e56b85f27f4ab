//! The entry of a robot, a part or a scan in `expected.json`, and comparing a scene with it.

use std::collections::BTreeMap;

use pleach::Result;
use pleach::io::Measures;
use pleach::math::DQuat;
use pleach::prelude::*;
use serde::Deserialize;

use crate::answers::compare;
use crate::ensure;
use crate::surfaces::Surfaces;

/// In metres.
const LINK_TOLERANCE: f64 = 1e-5;
/// Of the box's diagonal.
const BOUNDS_TOLERANCE: f64 = 0.005;
/// Of an area or a volume.
const SIZE_TOLERANCE: f64 = 0.01;

/// Positions are along the file's own axes.
#[derive(Deserialize)]
pub(crate) struct Engineering {
    bounds: [[f64; 3]; 2],
    area: f64,
    volume: Option<f64>,
    solids: Option<usize>,
    triangles: Option<u64>,
    /// The pose that all the rest is true of.
    #[serde(default)]
    joints: BTreeMap<String, f64>,
    #[serde(default)]
    links: BTreeMap<String, [f64; 3]>,
}

impl Engineering {
    /// Moves the joints away from the pose and back, so that a scene that has lost one fails.
    pub(crate) fn pose(&self, scene: &mut Scene) -> Result<()> {
        let robot = Robot::new(scene, scene.root())?;
        robot.set(scene, self.joints.keys().map(|name| (name, 0.0)))?;
        Ok(robot.set(scene, self.joints.iter().map(|(name, &value)| (name, value)))?)
    }

    /// Checks a scene that was made from a file that has `file_up` up.
    pub(crate) fn check(&self, scene: &mut Scene, file_up: Axis) -> Result<()> {
        let turn = DQuat::from_rotation_arc(DVec3::from(scene.up()), DVec3::from(file_up));
        for (name, &expected) in &self.links {
            let found = turn * scene.world(scene.find(scene.root(), &[name])?)?.translation;
            compare(
                &format!("the link {name}"),
                Some(found),
                Some(expected.into()),
                LINK_TOLERANCE,
            )?;
        }

        let view = scene.update();
        let root = view.occurrence(view.root())?;
        let Measures { bounds, triangles, .. } = Measures::of(root);
        let bounds = bounds.transformed(&Transform::from_rotation(turn));
        let [min, max] = self.bounds.map(DVec3::from);
        let tolerance = BOUNDS_TOLERANCE * min.distance(max);
        compare("the box's min", Some(bounds.min), Some(min), tolerance)?;
        compare("the box's max", Some(bounds.max), Some(max), tolerance)?;

        let Surfaces { area, volume, solids } = Surfaces::of(root, self.volume.is_some());
        for (what, found, expected) in
            [("area", area, Some(self.area)), ("volume", volume, self.volume)]
        {
            let expected = expected.unwrap_or(found);
            let is_close = (found - expected).abs() <= SIZE_TOLERANCE * expected.abs();
            ensure(is_close, || format!("the {what} is {found}, not {expected}"))?;
        }
        let counts = [
            ("triangles", triangles, self.triangles),
            ("solids", solids as u64, self.solids.map(|solids| solids as u64)),
        ];
        counts.into_iter().try_for_each(|(what, found, expected)| {
            let expected = expected.unwrap_or(found);
            ensure(found == expected, || format!("{found} {what}, not {expected}"))
        })
    }
}
