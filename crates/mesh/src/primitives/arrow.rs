//! The arrow.

use pleach_math::Axis;

use super::check::Check;
use super::revolve::{Band, revolve};
use crate::{IntoMesh, Mesh, MeshError};

primitive! {
    /// An arrow that points along its axis. Its tail is at the origin.
    Arrow {
        /// The distance from the tail to the tip.
        length: f32 = 1.0,
        /// The radius of the shaft.
        radius: f32 = 0.03,
        /// The length of the head, below that of the whole.
        head_length: f32 = 0.25,
        /// The radius of the head, above that of the shaft.
        head_radius: f32 = 0.08,
        /// The divisions round the axis, at least 3. Each takes six triangles.
        slices: u32 = 16,
        /// The axis that it points along.
        axis: Axis = Axis::Z,
    }
}

impl Arrow {
    /// An arrow of this length, in the default proportions.
    pub fn new(length: f32) -> Self {
        let unit = Self::default();
        Self { length, head_length: unit.head_length * length, ..unit.widened(length) }
    }

    /// The same arrow, with its shaft and its head `factor` times as wide.
    pub fn widened(self, factor: f32) -> Self {
        Self { radius: self.radius * factor, head_radius: self.head_radius * factor, ..self }
    }
}

impl IntoMesh for Arrow {
    fn into_mesh(self) -> Result<Mesh, MeshError> {
        let check = Check("arrow");
        let tip = check.size("length", self.length)?;
        let shaft = check.size("radius", self.radius)?;
        let head_length = check.require(
            0.0 < self.head_length && self.head_length < self.length,
            "head_length",
            self.head_length,
            format_args!("above 0 and below the length, {}", self.length),
        )?;
        let head = check.require(
            self.head_radius > self.radius,
            "head_radius",
            self.head_radius,
            format_args!("finite and above the radius, {}", self.radius),
        )?;
        let neck = tip - head_length;
        let profile = [
            Band::wall([0.0, tip], [head, neck], 1),
            Band::cap(head, shaft, neck),
            Band::wall([shaft, neck], [shaft, 0.0], 1),
            Band::cap(shaft, 0.0, 0.0),
        ];
        revolve(check, &profile, self.slices, self.axis)?.into_mesh()
    }
}
