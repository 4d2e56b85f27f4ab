//! The depth and the path of each pixel, as read from an id buffer.

use std::fmt;

use pleach_draw::PathId;
use pleach_math::UVec2;

/// What the centre of each pixel of a picture shows, top row first.
///
/// It is drawn as the picture is, so it follows poses, billboards, cut-outs, section planes and
/// your own shaders. A cap has the path of the solid that it closes. A blended surface counts where
/// its alpha is at least a half, and an added one never does. What is on top counts, at its own
/// depth, and what is on the screen does not.
///
/// ```
/// use pleach_gl::Headless;
/// use pleach_graph::{Node, Scene, ViewState};
/// use pleach_math::{Camera, DVec3};
/// use pleach_mesh::Cube;
///
/// let mut scene = Scene::new();
/// let cube = scene.add(scene.root(), Node::mesh(Cube::new(2.0)))?;
/// let camera = Camera::looking_at([0.0, 0.0, 10.0], DVec3::ZERO, DVec3::Y);
/// let mut view = ViewState::new(camera, [64, 64]);
///
/// let survey = Headless::new()?.survey(scene.update().draw_list(&mut view)?)?;
/// assert_eq!(survey.path(32, 32), Some(scene.path(cube)?.id()));
/// assert!((survey.depth(32, 32) - 9.0).abs() < 1e-4);
/// assert_eq!((survey.path(0, 0), survey.depth(0, 0)), (None, f32::INFINITY));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, PartialEq)]
pub struct Survey {
    size: UVec2,
    depths: Vec<f32>,
    paths: Vec<Option<PathId>>,
}

impl Survey {
    /// The width and height.
    pub fn size(&self) -> UVec2 {
        self.size
    }

    /// Each pixel's distance in front of the camera's plane, in world units, or infinity where it
    /// shows nothing.
    pub fn depths(&self) -> &[f32] {
        &self.depths
    }

    /// The path whose content each pixel shows.
    pub fn paths(&self) -> &[Option<PathId>] {
        &self.paths
    }

    /// The depth `x` from the left and `y` from the top. Outside the picture, it is infinite.
    pub fn depth(&self, x: u32, y: u32) -> f32 {
        self.index(x, y).map_or(f32::INFINITY, |index| self.depths[index])
    }

    /// The path `x` from the left and `y` from the top. Outside the picture, there is none.
    pub fn path(&self, x: u32, y: u32) -> Option<PathId> {
        self.paths[self.index(x, y)?]
    }

    fn index(&self, x: u32, y: u32) -> Option<usize> {
        (x < self.size.x && y < self.size.y).then(|| (y * self.size.x + x) as usize)
    }

    /// Takes all that a survey of the same size shows, in place of what is under it.
    pub(crate) fn cover(&mut self, top: &Self) {
        let own = self.depths.iter_mut().zip(&mut self.paths);
        for ((depth, path), (&top_depth, &top_path)) in own.zip(top.depths.iter().zip(&top.paths)) {
            if top_depth.is_finite() {
                *depth = top_depth;
                *path = top_path;
            }
        }
    }

    /// Takes the depth and the path of each pixel.
    pub(crate) fn new(size: UVec2, pixels: impl Iterator<Item = (f32, Option<PathId>)>) -> Self {
        let (depths, paths) = pixels.unzip();
        Self { size, depths, paths }
    }
}

impl fmt::Debug for Survey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Survey({}x{})", self.size.x, self.size.y)
    }
}
