//! Content as a scene keeps it: with its resources interned and its bounds worked out.

use std::sync::Arc;

use pleach_math::glam::Vec3A;
use pleach_math::{Aabb, DVec3};
use pleach_mesh::Mesh;
use smallvec::SmallVec;

use super::{Content, Envelope, Resources};

#[derive(Debug, Default)]
pub(crate) struct StoredContent {
    pub(crate) extent: Extent,
    /// How far the content goes from the origin along each axis.
    pub(crate) reach: Vec3A,
    pub(crate) content: Content,
    pub(crate) bounds: Aabb,
    pub(crate) has_bounds: bool,
    /// One for each of the content's parts.
    pub(crate) parts: SmallVec<[StoredPart; 1]>,
    /// Present if a part has joints or morph targets.
    pub(crate) envelope: Option<Box<Envelope>>,
}

#[derive(Debug)]
pub(crate) struct StoredPart {
    pub(crate) mesh: Arc<Mesh>,
    pub(crate) extent: Extent,
    pub(crate) has_translucent_vertices: bool,
}

/// A box in the form that culling wants.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Extent {
    pub(crate) center: Vec3A,
    pub(crate) half_size: Vec3A,
}

impl From<Aabb> for Extent {
    fn from(bounds: Aabb) -> Self {
        let center = bounds.center().as_vec3a();
        let rounding = (bounds.center() - center.as_dvec3()).abs();
        let half_size: DVec3 = (bounds.size() / 2.0 + rounding) * (1.0 + f64::from(f32::EPSILON));
        Self { center, half_size: half_size.as_vec3a() }
    }
}

impl StoredContent {
    pub(crate) fn new(content: &Content, resources: &mut Resources) -> Self {
        let mut content = content.clone();
        let mut parts = SmallVec::new();
        let mut bounds = Aabb::EMPTY;
        for part in content.parts_mut() {
            let mesh = resources.meshes.share(&part.mesh);
            part.mesh = Mesh::clone(&mesh);
            part.material = part.material.as_ref().map(|own| resources.materials.share(own));
            bounds = bounds.union(mesh.bounds());
            let has_translucent_vertices = mesh.colors().iter().any(|color| color.a < 1.0);
            parts.push(StoredPart { extent: mesh.bounds().into(), has_translucent_vertices, mesh });
        }
        let extent = Extent::from(bounds);
        Self {
            extent,
            envelope: Envelope::new(content.parts()),
            reach: extent.center.abs() + extent.half_size,
            has_bounds: !bounds.is_empty(),
            content,
            bounds,
            parts,
        }
    }
}
