//! The graph of orbits. North is +Y.
//!
//! Each body is the same chain of nodes:
//!
//! ```text
//! Earth's orbit   leans to the plane of the orbit
//!  Earth          goes round once a year, and keeps its bearings
//!   axis          tilts
//!    wobble       sweeps the axis round a cone
//!     globe       turns once a day
//! ```
//!
//! Moons hang from the body or from its axis, so their periods are against the stars too.

use pleach::graph::Attachment;
use pleach::prelude::*;

use crate::bodies::{Body, PLANETS, SUN_RADIUS};
use crate::scale::Scale;
use crate::{looks, wanderers};

/// Marks something that the camera can follow.
#[derive(Clone)]
pub(crate) struct Sight {
    /// How far away to see it from.
    pub(crate) distance: f64,
}

impl Attachment for Sight {}

pub(crate) fn build(scale: Scale) -> pleach::Result<Scene> {
    let radius = scale.length(SUN_RADIUS);
    let mut sun = looks::sun(radius as f32)?.attach(Sight { distance: 25.0 * radius });
    for planet in &PLANETS {
        sun = sun.child(orbiting(planet, scale, true)?);
    }
    let mut scene = Scene::new();
    let sun = scene.add(scene.root(), sun.child(wanderers::comet(scale)))?;
    if scale == Scale::True {
        scene.add(scene.find(sun, "Neptune")?, wanderers::probe())?;
    }
    Ok(scene)
}

fn orbiting(body: &Body, scale: Scale, is_planet: bool) -> pleach::Result<Node> {
    let (radius, start) = (scale.length(body.radius), deg(body.start));
    let orbit = Orbit::new(scale.length(body.distance), scale.seconds(body.year)).phase(start);
    let spin = Spin::new(Vec3::Y, Angle::TURN / scale.seconds(body.day)).phase(start);

    let mut globe = looks::globe(body.surface, radius as f32, is_planet)?.behave(spin);
    if body.wobbles && scale == Scale::Squeezed {
        // A real wobble takes thousands of years, so this one is only for show.
        let wobble = Wobble::precessing(Vec3::Y, deg(8.0), scale.seconds(-4.0));
        globe = Node::new().name("wobble").behave(wobble).child(globe.child(looks::pole()));
    }
    let mut axis = Node::rotation(deg(body.tilt), [0.3, 0.0, 1.0]).name("axis").child(globe);
    if body.has_rings {
        axis = axis.child(looks::rings(radius as f32)?);
    }
    let mut centre =
        Node::new().name(body.name).behave(orbit).attach(Sight { distance: 9.0 * radius });
    for moon in body.moons {
        let parent = if moon.over_equator { &mut axis } else { &mut centre };
        *parent = std::mem::take(parent).child(orbiting(moon, scale, false)?);
    }
    if is_planet {
        centre = centre.child(looks::label(body.name, 1.2 * radius));
    }
    Ok(Node::rotation(deg(body.inclination), Vec3::X)
        .name(format!("{}'s orbit", body.name))
        .child(looks::orbit_line(&orbit, is_planet))
        .child(centre.child(axis)))
}
