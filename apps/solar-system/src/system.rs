//! The graph of orbits. North is +Y.
//!
//! Each body is the same chain of nodes:
//!
//! ```text
//! Earth         the plane of the orbit
//!  orbit        turns once a year
//!   radius      steps out to the body
//!    centre     turns back, so that nothing below feels the year
//!     axis      tilts
//!      spin     turns once a day
//!       globe
//! ```
//!
//! Moons hang from `centre` or `axis`, so their periods are against the stars too.

use pleach::prelude::*;

use crate::bodies::{Body, PLANETS};
use crate::looks;

/// The nodes that turn.
pub(crate) struct System(Vec<Wheel>);

struct Wheel {
    node: NodeId,
    start: Angle,
    /// Days for a full turn, or negative to turn backwards.
    period: f64,
}

impl System {
    pub(crate) fn build(scene: &mut Scene) -> pleach::Result<Self> {
        let mut system = Self(Vec::new());
        let sun = scene.add(scene.root(), looks::sun()?)?;
        for planet in &PLANETS {
            system.add(scene, sun, planet)?;
        }
        system.set_day(scene, 0.0)?;
        Ok(system)
    }

    pub(crate) fn set_day(&self, scene: &mut Scene, day: f64) -> pleach::Result<()> {
        for wheel in &self.0 {
            scene.edit(wheel.node)?.set_angle(wheel.start + Angle::TURN * (day / wheel.period))?;
        }
        Ok(())
    }

    fn add(&mut self, scene: &mut Scene, parent: NodeId, body: &Body) -> pleach::Result<()> {
        let wheel = |name: &str| Node::rotation(Angle::ZERO, Vec3::Y).name(name);
        let plane = Node::rotation(deg(body.inclination), Vec3::X).name(body.name);
        let plane = scene.add(parent, plane.child(looks::orbit_line(body)))?;
        let orbit = scene.add(plane, wheel("orbit"))?;
        let radius =
            scene.add(orbit, Node::translation([body.distance, 0.0, 0.0]).name("radius"))?;
        let centre = scene.add(radius, wheel("centre"))?;
        let axis =
            scene.add(centre, Node::rotation(deg(body.tilt), [0.3, 0.0, 1.0]).name("axis"))?;
        let spin = scene.add(axis, wheel("spin").child(looks::globe(body)?))?;

        let start = deg(body.start);
        self.0.extend([
            Wheel { node: orbit, start, period: body.year },
            Wheel { node: centre, start: -start, period: -body.year },
            Wheel { node: spin, start, period: body.day },
        ]);
        if body.has_rings {
            scene.add(axis, looks::rings(body)?)?;
        }
        for moon in body.moons {
            self.add(scene, if moon.over_equator { axis } else { centre }, moon)?;
        }
        Ok(())
    }
}
