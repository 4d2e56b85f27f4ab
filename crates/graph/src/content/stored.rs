//! Content as a scene keeps it: with its resources interned and its bounds worked out.

use std::sync::{Arc, OnceLock};

use pleach_math::glam::Vec3A;
use pleach_math::{Aabb, Color, DVec3, Vec3};
use pleach_mesh::{Mesh, composite_parts};
use smallvec::SmallVec;

use super::{Content, Envelope, Resources, SmallMesh};

#[derive(Clone, Debug, Default)]
pub(crate) struct StoredContent {
    pub(crate) extent: Extent,
    pub(crate) content: Content,
    /// Meshes' corners are `f32`s, so nothing is lost.
    corners: [Vec3; 2],
    pub(crate) has_bounds: bool,
    /// Present if the content is one small mesh.
    pub(crate) small: Option<SmallMesh>,
    /// One for each of the content's parts, or the one mesh of its instances.
    pub(crate) parts: SmallVec<[StoredPart; 1]>,
    /// Present if a part has joints or morph targets.
    pub(crate) envelope: Option<Box<Envelope>>,
}

#[derive(Clone, Debug)]
pub(crate) struct StoredPart {
    pub(crate) mesh: Arc<Mesh>,
    pub(crate) has_translucent_vertices: bool,
    is_composite: OnceLock<bool>,
}

impl StoredPart {
    fn new(mesh: Arc<Mesh>) -> Self {
        let has_translucent_vertices = is_translucent(mesh.colors());
        Self { mesh, has_translucent_vertices, is_composite: OnceLock::new() }
    }
}

fn is_translucent(colors: &[Color]) -> bool {
    colors.iter().any(|color| color.a < 1.0)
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
    #[inline]
    pub(crate) fn bounds(&self) -> Aabb {
        let [min, max] = self.corners.map(|corner| corner.as_dvec3());
        if self.has_bounds { Aabb { min, max } } else { Aabb::EMPTY }
    }

    /// How far the content goes from the origin along each axis.
    #[inline]
    pub(crate) fn reach(&self) -> Vec3A {
        self.extent.center.abs() + self.extent.half_size
    }

    /// Whether a part encloses a solid only with others. It is worked out once, for all the parts.
    pub(crate) fn is_composite(&self, part: usize) -> bool {
        if self.parts.len() > 1 && self.parts[part].is_composite.get().is_none() {
            let meshes = Vec::from_iter(self.parts.iter().map(|part| &*part.mesh));
            for (part, found) in self.parts.iter().zip(composite_parts(&meshes)) {
                part.is_composite.get_or_init(|| found);
            }
        }
        self.parts[part].is_composite.get() == Some(&true)
    }

    pub(crate) fn new(content: &Content, resources: &mut Resources) -> Self {
        let mut content = content.clone();
        let mut parts = SmallVec::<[_; 1]>::new();
        let mut bounds = Aabb::EMPTY;
        for part in content.parts_mut() {
            let mesh = resources.meshes.share(&part.mesh);
            part.mesh = Mesh::clone(&mesh);
            part.material = part.material.as_ref().map(|own| resources.materials.share(own));
            bounds = bounds.union(mesh.bounds());
            parts.push(StoredPart::new(mesh));
        }
        let small = SmallMesh::of(&parts);
        if let Some(instances) = content.instances() {
            let mut part = StoredPart::new(resources.meshes.share(&instances.mesh));
            part.has_translucent_vertices |= is_translucent(&instances.colors);
            parts.push(part);
            bounds = instances.bounds();
        }
        Self {
            extent: bounds.into(),
            envelope: Envelope::new(content.parts()),
            has_bounds: !bounds.is_empty(),
            small,
            content,
            corners: [bounds.min.as_vec3(), bounds.max.as_vec3()],
            parts,
        }
    }
}
