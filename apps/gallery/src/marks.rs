//! Marks that are no part of a model.

use pleach::prelude::*;

use crate::{BLUE, CORAL, CREAM, TEAL};

/// The View menu can leave this layer out.
const MARKS: Layers = Layers(1 << 1);

const AXES: [(Axis, u32, &str); 3] =
    [(Axis::X, CORAL, "X"), (Axis::Y, TEAL, "Y"), (Axis::Z, BLUE, "Z")];

/// A frame that shows through the part that it is buried in.
pub(crate) fn frame() -> Node {
    let arrows = AXES.map(|(axis, color, _)| {
        let along = |distance: f64| DVec3::from(axis) * distance;
        Node::new().color(Color::srgb_hex(color)).children([
            Node::mesh(Cylinder::new(0.045, 0.5).axis(axis)).translate(along(0.25)),
            Node::mesh(Cone::new(0.12, 0.26).axis(axis)).translate(along(0.6)),
        ])
    });
    Node::translation([0.0, 0.93, 0.0]).name("frame").on_top(true).layers(MARKS).children(arrows)
}

pub(crate) fn legend() -> Node {
    let legend = Legend::new(ScreenAnchor::TopRight).text_color(Color::srgb_hex(CREAM));
    let entry = |legend: Legend, (_, color, name)| legend.entry(Color::srgb_hex(color), name);
    AXES.into_iter().fold(legend.heading("Frame, on top"), entry).into()
}
