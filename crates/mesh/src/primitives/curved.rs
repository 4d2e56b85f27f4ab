//! The round primitives whose profiles are arcs: sphere, capsule and torus.

use std::f64::consts::{FRAC_PI_2, PI};

use pleach_math::Axis;

use super::check::Check;
use super::revolve::{Band, revolve};
use crate::{IntoMesh, Mesh, MeshError};

primitive! {
    /// A sphere. An image wraps it as a map does a globe, with north along the axis.
    Sphere {
        /// The radius.
        radius: f32 = 0.5,
        /// The divisions round the axis, at least 3.
        slices: u32 = 48,
        /// The divisions from pole to pole, at least 2.
        stacks: u32 = 24,
        /// The axis through the poles.
        axis: Axis = Axis::Z,
    }
}

impl Sphere {
    /// A sphere of this radius.
    pub fn new(radius: f32) -> Self {
        Self::default().radius(radius)
    }
}

impl IntoMesh for Sphere {
    fn into_mesh(self) -> Result<Mesh, MeshError> {
        let check = Check("sphere");
        let radius = check.size("radius", self.radius)?;
        let stacks = check.count("stacks", self.stacks, 2)?;
        let meridian = Band::arc([0.0, 0.0], radius, [0.0, 0.5], stacks);
        revolve(check, &[meridian], self.slices, self.axis)?.into_mesh()
    }
}

primitive! {
    /// A cylinder with a hemisphere on each end. One image wraps the whole of it.
    Capsule {
        /// The radius.
        radius: f32 = 0.5,
        /// The length of the straight part, which may be zero. The ends add a radius each.
        length: f32 = 1.0,
        /// The divisions round the axis, at least 3.
        slices: u32 = 48,
        /// The divisions of each hemisphere from rim to pole, at least 1.
        stacks: u32 = 12,
        /// The axis that it lies along.
        axis: Axis = Axis::Z,
    }
}

impl Capsule {
    /// A capsule whose hemispheres have their centres `length` apart.
    pub fn new(radius: f32, length: f32) -> Self {
        Self::default().radius(radius).length(length)
    }
}

impl IntoMesh for Capsule {
    fn into_mesh(self) -> Result<Mesh, MeshError> {
        let check = Check("capsule");
        let radius = check.size("radius", self.radius)?;
        let length = check.extent("length", self.length)?;
        let stacks = check.count("stacks", self.stacks, 1)?;
        let top = length / 2.0;
        let rim_v = FRAC_PI_2 * radius / (PI * radius + length);
        let mut profile = vec![
            Band::arc([0.0, top], radius, [0.0, 0.25], stacks).showing([0.0, rim_v]),
            Band::arc([0.0, -top], radius, [0.25, 0.5], stacks).showing([1.0 - rim_v, 1.0]),
        ];
        if length > 0.0 {
            profile
                .push(Band::wall([radius, top], [radius, -top], 1).showing([rim_v, 1.0 - rim_v]));
        }
        revolve(check, &profile, self.slices, self.axis)?.into_mesh()
    }
}

primitive! {
    /// A ring with a round tube. An image's top and bottom edges meet inside the hole.
    Torus {
        /// The outer radius, from the axis to the far side of the tube.
        radius: f32 = 0.5,
        /// The radius of the hole, above zero and below the outer radius.
        hole_radius: f32 = 1.0 / 6.0,
        /// The divisions round the axis, at least 3.
        slices: u32 = 48,
        /// The divisions round the tube, at least 3.
        stacks: u32 = 24,
        /// The axis through the hole.
        axis: Axis = Axis::Z,
    }
}

impl Torus {
    /// A torus with this outer radius and a hole of this radius.
    pub fn new(radius: f32, hole_radius: f32) -> Self {
        Self::default().radius(radius).hole_radius(hole_radius)
    }
}

impl IntoMesh for Torus {
    fn into_mesh(self) -> Result<Mesh, MeshError> {
        let check = Check("torus");
        let outer = check.size("radius", self.radius)?;
        let hole = check.hole(self.hole_radius, self.radius)?;
        let stacks = check.count("stacks", self.stacks, 3)?;
        let center = [outer.midpoint(hole), 0.0];
        let tube = Band::arc(center, (outer - hole) / 2.0, [-0.25, 0.75], stacks);
        revolve(check, &[tube], self.slices, self.axis)?.into_mesh()
    }
}
