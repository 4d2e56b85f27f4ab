//! A frame of axes.

use pleach_math::{Axis, Color};
use pleach_mesh::{Arrow, IntoMesh, MeshError};

use super::{Child, Node};
use crate::{Material, Part};

/// Red, green and blue arrows along X, Y and Z. It becomes one node, named "axes", with three parts.
///
/// ```
/// use pleach_graph::{Axes, Node, Scene};
///
/// let mut scene = Scene::new();
/// scene.add(scene.root(), Node::translation([0.0, 1.0, 0.0]).child(Axes::new(0.1)))?;
/// # Ok::<(), pleach_graph::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Axes {
    length: f32,
    thickness: f32,
}

impl Default for Axes {
    /// Of length 1.
    fn default() -> Self {
        Self::new(1.0)
    }
}

impl Axes {
    /// Axes of this length.
    pub const fn new(length: f32) -> Self {
        Self { length, thickness: 1.0 }
    }

    /// Makes the arrows this many times as wide as usual.
    pub const fn thickness(self, thickness: f32) -> Self {
        Self { thickness, ..self }
    }

    /// The arrows along X, Y and Z, each with its material.
    pub fn parts(self) -> Result<[Part; 3], MeshError> {
        let part = |axis, color| {
            let mesh = Arrow::new(self.length).widened(self.thickness).axis(axis).into_mesh()?;
            Ok::<_, MeshError>(Part::new(mesh, Material::blinn_phong(Color::srgb_hex(color))))
        };
        Ok([part(Axis::X, 0xf0484a)?, part(Axis::Y, 0x5cc84b)?, part(Axis::Z, 0x4084f4)?])
    }
}

impl From<Axes> for Node {
    fn from(axes: Axes) -> Self {
        axes.parts().map_or_else(|fault| Node::mesh(Err(fault)), Node::parts).name("axes")
    }
}

impl From<Axes> for Child {
    fn from(axes: Axes) -> Self {
        Node::from(axes).into()
    }
}
