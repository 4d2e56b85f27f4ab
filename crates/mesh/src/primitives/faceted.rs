//! The primitives made of rectangles: cube and plane.

use pleach_math::{Axis, DVec2, DVec3, Vec3};

use super::check::Check;
use super::surface::{Surface, orient};
use crate::{IntoMesh, Mesh, MeshError};

primitive! {
    /// A box with any three sides. Each face shows a whole image.
    Cube {
        /// The side along X.
        width: f32 = 2.0,
        /// The side along Y.
        height: f32 = 2.0,
        /// The side along Z.
        depth: f32 = 2.0,
        /// The divisions of each edge, at least 1.
        divisions: u32 = 1,
        /// Which way is up for the images on the walls. It does not move the sides.
        axis: Axis = Axis::Y,
    }
}

impl Cube {
    /// A cube with this side.
    pub fn new(side: f32) -> Self {
        Self::sized([side; 3])
    }

    /// A box with these sides along X, Y and Z.
    pub fn sized(sides: impl Into<Vec3>) -> Self {
        let Vec3 { x, y, z } = sides.into();
        Self::default().width(x).height(y).depth(z)
    }
}

impl IntoMesh for Cube {
    fn into_mesh(self) -> Result<Mesh, MeshError> {
        let check = Check("cube");
        let sides = DVec3::new(
            check.size("width", self.width)?,
            check.size("height", self.height)?,
            check.size("depth", self.depth)?,
        );
        let cells = [check.count("divisions", self.divisions, 1)?; 2];
        let mut surface = Surface::for_grids([cells; 6])?;
        let walls = [DVec3::X, DVec3::Y, DVec3::NEG_X, DVec3::NEG_Y].map(|wall| [wall, DVec3::Z]);
        for face in walls.into_iter().chain([[DVec3::Z, DVec3::Y], [DVec3::NEG_Z, DVec3::Y]]) {
            let [normal, up] = face.map(|direction| orient(self.axis, direction));
            let right = up.cross(normal);
            let place = |at: DVec2| (normal + right * at.x + up * at.y) * sides / 2.0;
            add_rectangle(&mut surface, cells, normal, place);
        }
        surface.finish(check.0).into_mesh()
    }
}

primitive! {
    /// A flat rectangle that shows a whole image.
    Plane {
        /// The side from the image's left to its right.
        width: f32 = 1.0,
        /// The side from the image's bottom to its top.
        height: f32 = 1.0,
        /// The divisions of the width, at least 1.
        columns: u32 = 1,
        /// The divisions of the height, at least 1.
        rows: u32 = 1,
        /// Whether the back is drawn too.
        two_sided: bool = true,
        /// The axis that it faces. The image's top is towards +Y, or towards -Z if it faces +Y.
        axis: Axis = Axis::Z,
    }
}

impl Plane {
    /// A rectangle of this size.
    pub fn new(width: f32, height: f32) -> Self {
        Self::default().width(width).height(height)
    }
}

impl IntoMesh for Plane {
    fn into_mesh(self) -> Result<Mesh, MeshError> {
        let check = Check("plane");
        let sides =
            DVec2::new(check.size("width", self.width)?, check.size("height", self.height)?);
        let cells = [check.count("columns", self.columns, 1)?, check.count("rows", self.rows, 1)?];
        let mut surface = Surface::for_grids([cells])?;
        let place = |at: DVec2| orient(self.axis, (at * sides / 2.0).extend(0.0));
        add_rectangle(&mut surface, cells, self.axis.into(), place);
        surface.finish(check.0).two_sided(self.two_sided).into_mesh()
    }
}

/// Adds a grid of cells. `place` is given points from -1 to 1, rightwards and upwards.
fn add_rectangle(
    surface: &mut Surface,
    [columns, rows]: [u32; 2],
    normal: DVec3,
    place: impl Fn(DVec2) -> DVec3,
) {
    let cells = DVec2::new(columns.into(), rows.into());
    for row in 0..=rows {
        for column in 0..=columns {
            let vertex = surface.next_vertex();
            let step = DVec2::new(column.into(), row.into());
            // Dividing last gives the same point from either end, so neighbouring faces meet.
            let at = (2.0 * step - cells) / cells * DVec2::new(1.0, -1.0);
            surface.vertex(place(at), normal, step / cells);
            if row < rows && column < columns {
                surface.cell(vertex, vertex + columns + 1);
            }
        }
    }
}
