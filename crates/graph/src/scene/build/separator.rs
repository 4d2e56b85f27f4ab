//! Separators: ordered state, as `glPushMatrix` and Open Inventor have it, turned into nodes.

use std::sync::Arc;

use pleach_math::{Angle, Color, IntoVector};

use super::{Child, Node};
use crate::{IntoScale, Material, Texture};

/// An ordered list of state steps and objects, in which a step affects all that follows it and
/// nothing leaks out. Each step becomes a node that holds the rest of the list.
///
/// ```
/// use pleach_graph::{Node, Scene, Separator};
/// use pleach_math::{Color, DVec3, Vec3, deg};
/// use pleach_mesh::Cube;
///
/// let pair = Separator::new()
///     .color(Color::RED)
///     .rotate(deg(0.0), Vec3::Z).named("spin")
///     .object(Node::mesh(Cube::new(0.5)))
///     .translate([1.0, 0.0, 0.0])
///     .object(Node::mesh(Cube::new(0.5)).name("outer"));
///
/// let mut scene = Scene::new();
/// let pair = scene.add(scene.root(), pair)?;
/// scene.edit(scene.find(pair, "spin")?)?.set_angle(deg(90.0))?;
/// let outer = scene.world(scene.find(pair, "outer")?)?;
/// assert!(outer.translation.abs_diff_eq(DVec3::Y, 1e-6));
/// # Ok::<(), pleach_graph::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use = "a separator does nothing until it is added to a scene"]
pub struct Separator {
    /// The separator's own node and then the steps so far, but for the last.
    outer: Vec<Node>,
    /// What the next object or step goes under.
    last: Node,
}

impl Separator {
    /// An empty list.
    pub fn new() -> Self {
        Self { outer: Vec::new(), last: Node::new() }
    }

    /// Names the last step, so that it can be found and animated. Before any step, it names the
    /// separator itself.
    pub fn named(self, name: impl Into<Arc<str>>) -> Self {
        Self { last: self.last.name(name), ..self }
    }

    /// Adds an object or another separator, under the steps so far.
    pub fn object(self, object: impl Into<Child>) -> Self {
        Self { last: self.last.child(object), ..self }
    }

    /// Adds any node as a step: its transform and appearance apply to all that follows.
    pub fn step(mut self, step: Node) -> Self {
        self.outer.push(std::mem::replace(&mut self.last, step));
        self
    }

    /// Adds a translation step.
    pub fn translate<Via>(self, offset: impl IntoVector<Via>) -> Self {
        self.step(Node::translation(offset))
    }

    /// Adds a rotation step.
    pub fn rotate<Via>(self, angle: Angle, axis: impl IntoVector<Via>) -> Self {
        self.step(Node::rotation(angle, axis))
    }

    /// Adds a scale step.
    pub fn scale(self, scale: impl IntoScale) -> Self {
        self.step(Node::scaling(scale))
    }

    /// Adds a colour step.
    pub fn color(self, color: Color) -> Self {
        self.step(Node::new().color(color))
    }

    /// Adds a material step.
    pub fn material(self, material: impl Into<Material>) -> Self {
        self.step(Node::new().material(material))
    }

    /// Adds a texture step.
    pub fn texture(self, texture: impl Into<Texture>) -> Self {
        self.step(Node::new().texture(texture))
    }
}

impl Default for Separator {
    fn default() -> Self {
        Self::new()
    }
}

impl From<Separator> for Node {
    fn from(separator: Separator) -> Self {
        separator.outer.into_iter().rfold(separator.last, |inner, outer| outer.child(inner))
    }
}
