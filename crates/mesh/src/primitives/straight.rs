//! The round primitives whose profiles are straight lines: cylinder, cone, pipe and disc.

use pleach_math::Axis;

use super::check::Check;
use super::revolve::{Band, revolve};
use crate::{IntoMesh, Mesh, MeshError};

primitive! {
    /// A cylinder. An image wraps its wall, and each cap shows the circle inside the image.
    Cylinder {
        /// The radius.
        radius: f32 = 0.5,
        /// The length along the axis.
        height: f32 = 1.0,
        /// Whether the ends are closed. An open cylinder is two-sided.
        capped: bool = true,
        /// The divisions round the axis, at least 3.
        slices: u32 = 48,
        /// The divisions along the axis, at least 1.
        stacks: u32 = 1,
        /// The axis that it lies along.
        axis: Axis = Axis::Z,
    }
}

impl Cylinder {
    /// A capped cylinder of this size.
    pub fn new(radius: f32, height: f32) -> Self {
        Self::default().radius(radius).height(height)
    }
}

impl IntoMesh for Cylinder {
    fn into_mesh(self) -> Result<Mesh, MeshError> {
        let check = Check("cylinder");
        let radius = check.size("radius", self.radius)?;
        let top = check.size("height", self.height)? / 2.0;
        let stacks = check.count("stacks", self.stacks, 1)?;
        let mut profile = vec![Band::wall([radius, top], [radius, -top], stacks)];
        if self.capped {
            profile.extend([Band::cap(0.0, radius, top), Band::cap(radius, 0.0, -top)]);
        }
        revolve(check, &profile, self.slices, self.axis)?.two_sided(!self.capped).into_mesh()
    }
}

primitive! {
    /// A cone that points along its axis, with the origin halfway up.
    Cone {
        /// The radius of the base.
        radius: f32 = 0.5,
        /// The distance from the base to the apex.
        height: f32 = 1.0,
        /// Whether the base is closed. An open cone is two-sided.
        capped: bool = true,
        /// The divisions round the axis, at least 3.
        slices: u32 = 48,
        /// The divisions along the axis, at least 1. The triangles that touch the apex cannot shade
        /// quite smoothly, and more stacks make them smaller.
        stacks: u32 = 6,
        /// The axis that it points along.
        axis: Axis = Axis::Z,
    }
}

impl Cone {
    /// A capped cone of this size.
    pub fn new(radius: f32, height: f32) -> Self {
        Self::default().radius(radius).height(height)
    }
}

impl IntoMesh for Cone {
    fn into_mesh(self) -> Result<Mesh, MeshError> {
        let check = Check("cone");
        let radius = check.size("radius", self.radius)?;
        let apex = check.size("height", self.height)? / 2.0;
        let stacks = check.count("stacks", self.stacks, 1)?;
        let mut profile = vec![Band::wall([0.0, apex], [radius, -apex], stacks)];
        profile.extend(self.capped.then(|| Band::cap(radius, 0.0, -apex)));
        revolve(check, &profile, self.slices, self.axis)?.two_sided(!self.capped).into_mesh()
    }
}

primitive! {
    /// A cylinder with a hole through it: two barrels, joined by a flat ring at each end.
    Pipe {
        /// The radius of the outer barrel.
        radius: f32 = 0.5,
        /// The radius of the inner barrel, above zero and below the outer radius.
        hole_radius: f32 = 0.25,
        /// The length along the axis.
        height: f32 = 1.0,
        /// The divisions round the axis, at least 3.
        slices: u32 = 48,
        /// The divisions along the axis, at least 1.
        stacks: u32 = 1,
        /// The axis through the hole.
        axis: Axis = Axis::Z,
    }
}

impl Pipe {
    /// A pipe of this size.
    pub fn new(radius: f32, hole_radius: f32, height: f32) -> Self {
        Self::default().radius(radius).hole_radius(hole_radius).height(height)
    }
}

impl IntoMesh for Pipe {
    fn into_mesh(self) -> Result<Mesh, MeshError> {
        let check = Check("pipe");
        let radius = check.size("radius", self.radius)?;
        let hole = check.hole(self.hole_radius, self.radius)?;
        let top = check.size("height", self.height)? / 2.0;
        let stacks = check.count("stacks", self.stacks, 1)?;
        let profile = [
            Band::cap(hole, radius, top),
            Band::wall([radius, top], [radius, -top], stacks),
            Band::cap(radius, hole, -top),
            Band::wall([hole, -top], [hole, top], stacks),
        ];
        revolve(check, &profile, self.slices, self.axis)?.into_mesh()
    }
}

primitive! {
    /// A flat circle or ring. It shows the circle inside an image.
    Disc {
        /// The radius.
        radius: f32 = 0.5,
        /// The radius of a hole in the middle, or zero for none.
        hole_radius: f32 = 0.0,
        /// The divisions round the axis, at least 3.
        slices: u32 = 64,
        /// Whether the back is drawn too.
        two_sided: bool = true,
        /// The axis that it faces.
        axis: Axis = Axis::Z,
    }
}

impl Disc {
    /// A disc of this radius, with no hole.
    pub fn new(radius: f32) -> Self {
        Self::default().radius(radius)
    }
}

impl IntoMesh for Disc {
    fn into_mesh(self) -> Result<Mesh, MeshError> {
        let check = Check("disc");
        let radius = check.size("radius", self.radius)?;
        let is_solid = self.hole_radius == 0.0;
        let hole = if is_solid { 0.0 } else { check.hole(self.hole_radius, self.radius)? };
        let face = Band::cap(hole, radius, 0.0);
        revolve(check, &[face], self.slices, self.axis)?.two_sided(self.two_sided).into_mesh()
    }
}
