//! A box of axes, with ticks and numbers.

use pleach_graph::{Child, Material, Node};
use pleach_math::{Aabb, Axis, Color, DQuat, DVec3};
use pleach_mesh::{MeshBuilder, MeshError};

use crate::Label;
use crate::ticks::{Tick, ticks};

/// How far out the ticks end, and their numbers and the titles are, as shares of the longest side.
const TICK: f64 = 0.02;
const NUMBER: f64 = 0.07;
const TITLE: f64 = 0.17;

const MOST_STEPS: u32 = 100;

/// A box round some data, with a grid on its floor, and ticks, numbers and a title along three edges.
///
/// Those are the edges that a viewer's first view has in the open. It becomes one node, "axes box".
///
/// ```
/// use pleach_graph::{Node, Scene};
/// use pleach_mesh::Torus;
/// use pleach_text::AxesBox;
///
/// let mut scene = Scene::new();
/// let data = scene.add(scene.root(), Node::mesh(Torus::default()))?;
/// let axes = AxesBox::new(scene.update().bounds(data)?, scene.up()).titles(["x, m", "y, m", "z, m"]);
/// scene.add(scene.root(), axes)?;
/// # Ok::<(), pleach_graph::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct AxesBox {
    bounds: Aabb,
    up: Axis,
    titles: [String; 3],
    steps: u32,
    color: Color,
}

/// An edge that has numbers.
struct Ruler {
    axis: usize,
    /// Its lower end, from the box's lowest corner.
    start: DVec3,
    /// The way that its ticks point.
    outward: DVec3,
}

impl AxesBox {
    /// Axes round a box, in a scene that has this axis up.
    pub fn new(bounds: Aabb, up: Axis) -> Self {
        let titles = ["x", "y", "z"].map(String::from);
        Self { bounds, up, titles, steps: 6, color: Color::srgb_hex(0xd8dce4) }
    }

    /// Sets what X, Y and Z are called.
    pub fn titles(self, titles: [impl Into<String>; 3]) -> Self {
        Self { titles: titles.map(Into::into), ..self }
    }

    /// Sets about how many steps the longest side is cut into, from 1 to 100. The default is 6.
    pub fn steps(self, steps: u32) -> Self {
        Self { steps, ..self }
    }

    /// Sets the colour of the lines and the text, which is light grey by default.
    pub fn color(self, color: Color) -> Self {
        Self { color, ..self }
    }

    fn check(&self) -> Result<(), MeshError> {
        let refuse = |name, value, expected: &str| {
            Err(MeshError::Parameter { shape: "axes box", name, value, expected: expected.into() })
        };
        let side = self.bounds.size().max_element() as f32;
        if !(side > 0.0 && side.is_finite()) {
            return refuse("longest side", side, "finite and above 0");
        } else if !(1..=MOST_STEPS).contains(&self.steps) {
            return refuse("steps", self.steps as f32, "from 1 to 100");
        }
        Ok(())
    }

    /// Along the floor at the front and on the right, and up the front on the left.
    fn rulers(&self) -> [Ruler; 3] {
        let upright = DQuat::from_rotation_arc(DVec3::Y, self.up.into());
        let [right, up, front] = DVec3::AXES.map(|axis| (upright * axis).round());
        let ruler = |along: DVec3, sides: DVec3, outward| Ruler {
            axis: along.abs().max_position(),
            start: sides.max(DVec3::ZERO) * self.bounds.size(),
            outward,
        };
        [
            ruler(right, front - up, front),
            ruler(front, right - up, right),
            ruler(up, front - right, -right),
        ]
    }

    /// A short side has fewer.
    fn ticks(&self, axis: usize) -> Vec<Tick> {
        let share = self.bounds.size()[axis] / self.bounds.size().max_element();
        let steps = (f64::from(self.steps) * share.sqrt()).round() as u32;
        ticks(self.bounds.min[axis], self.bounds.max[axis], steps.max(self.steps.min(2)))
    }

    /// The twelve edges.
    fn frame(&self) -> impl Iterator<Item = DVec3> {
        let corners = Aabb { min: DVec3::ZERO, max: self.bounds.size() }.corners();
        let edges = (0..8).flat_map(|corner| [1, 2, 4].map(|bit| [corner, corner | bit]));
        edges.filter(|[from, to]| from != to).flatten().map(move |corner| corners[corner])
    }
}

impl From<AxesBox> for Node {
    fn from(axes: AxesBox) -> Self {
        if let Err(fault) = axes.check() {
            return Node::mesh(Err(fault));
        }
        let size = axes.bounds.size();
        let mut marks = Vec::new();
        let mut grid = Vec::from_iter(axes.frame());
        let mut labels = Vec::new();
        let mut label = |text: &str, pixels, at: DVec3| {
            let label = Label::new(text).size(pixels).color(axes.color);
            labels.push(Node::from(label).translate(at));
        };
        // Flat data has no use for a third axis.
        for Ruler { axis, start, outward } in
            axes.rulers().into_iter().filter(|it| size[it.axis] > 0.0)
        {
            let along = DVec3::AXES[axis];
            let out = outward * size.max_element();
            marks.extend([start, start + along * size]);
            for (value, text) in axes.ticks(axis) {
                let at = start + along * (value - axes.bounds.min[axis]);
                marks.extend([at, at + out * TICK]);
                if axis != axes.up as usize {
                    grid.extend([at, at - outward * size]);
                }
                label(&text, 12.0, at + out * NUMBER);
            }
            label(&axes.titles[axis], 14.0, start + along * size / 2.0 + out * TITLE);
        }
        let lines = |name: &str, ends: Vec<DVec3>, color, width| {
            let mesh = MeshBuilder::lines(ends.into_iter().map(|end| end.as_vec3())).name(name);
            Node::mesh(mesh).name(name).material(Material::unlit(color).line_width(width))
        };
        // A faint colour that is opaque spares the picture its blending.
        let faint = axes.color.lerp(Color::GREY * 0.5, 0.92);
        Node::translation(axes.bounds.min)
            .name("axes box")
            .sections(&[])
            .child(lines("grid", grid, faint, 1.0))
            .child(lines("ticks", marks, axes.color, 1.5))
            .children(labels)
    }
}

impl From<AxesBox> for Child {
    fn from(axes: AxesBox) -> Self {
        Node::from(axes).into()
    }
}
