//! What a pick asks for, and what it answers.

use pleach_graph::{Layers, Occurrence, PathId, ViewState};
use pleach_math::{DVec2, DVec3, Ray, Vec2};

/// A ray or a pixel to pick with. A plain [`Ray`] converts into one.
#[derive(Clone, Copy)]
pub struct Pick<'a> {
    pub(super) aim: Aim<'a>,
    pub(super) tolerance: f64,
    pub(super) range: f64,
    pub(super) layers: Layers,
    pub(super) filter: Option<&'a dyn Fn(Occurrence<'_>) -> bool>,
}

#[derive(Clone, Copy)]
pub(super) enum Aim<'a> {
    Ray(Ray),
    Pixel(&'a ViewState, DVec2),
}

impl<'a> Pick<'a> {
    /// Along a ray. It hits both sides of a triangle, and the finest level of detail.
    pub fn ray(ray: Ray) -> Self {
        Self {
            aim: Aim::Ray(ray),
            tolerance: 0.0,
            range: f64::INFINITY,
            layers: Layers::ALL,
            filter: None,
        }
    }

    /// Through a point of a picture, in physical pixels from its top left corner. It hits what the
    /// view draws: between its near and far planes, at its levels of detail, with billboards turned,
    /// and the backs of two-sided surfaces only. What is on top comes before what is nearer.
    pub fn pixel(state: &'a ViewState, pixel: impl Into<DVec2>) -> Self {
        let aim = Aim::Pixel(state, pixel.into());
        Self { aim, tolerance: 3.0, range: f64::INFINITY, layers: Layers::ALL, filter: None }
    }

    /// Sets by how much a line or a point may be missed. For a pixel it is in logical pixels from
    /// the edge of what is drawn, and 3 by default. For a ray it is in world units, and 0 by default.
    #[must_use]
    pub fn tolerance(self, tolerance: f64) -> Self {
        Self { tolerance: tolerance.max(0.0), ..self }
    }

    /// Leaves out hits that are further than `distance`.
    #[must_use]
    pub fn within(self, distance: f64) -> Self {
        Self { range: distance, ..self }
    }

    /// Passes through what is in none of these layers. A pixel's view may leave out more.
    #[must_use]
    pub fn layers(self, layers: Layers) -> Self {
        Self { layers, ..self }
    }

    /// Passes through the content of the paths that `filter` refuses.
    #[must_use]
    pub fn filter(self, filter: &'a dyn Fn(Occurrence<'_>) -> bool) -> Self {
        Self { filter: Some(filter), ..self }
    }
}

impl From<Ray> for Pick<'_> {
    fn from(ray: Ray) -> Self {
        Self::ray(ray)
    }
}

/// Where a pick meets a path's content.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// The path to the node that holds the mesh.
    pub path: PathId,
    /// In world units from the ray's origin, or from the camera.
    pub distance: f64,
    /// The point of the mesh, in world space.
    pub point: DVec3,
    /// The unit vector out of the front of the triangle or cap, in world space. For a line or a
    /// point it runs back along the ray.
    pub normal: DVec3,
    /// Which of the node's mesh parts was hit.
    pub part: usize,
    /// Which of the node's [instances](pleach_graph::Instances) was hit, if it has those.
    pub instance: Option<usize>,
    /// What of that part was hit.
    pub element: Element,
    /// The mesh's texture coordinates there, if it has them. A cap has none.
    pub uv: Option<Vec2>,
}

/// A piece of a mesh, numbered in the order of its indices.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Element {
    /// A triangle.
    Triangle(usize),
    /// A line.
    Line(usize),
    /// A point.
    Point(usize),
    /// The face that a section plane leaves on a closed mesh.
    Cap,
}
