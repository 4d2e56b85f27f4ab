//! What a node can hold besides children: a mesh, instances of one, a light, a camera or particles.

mod envelope;
mod instances;
mod particles;
mod resources;
mod small;
mod stored;

use std::hash::{Hash, Hasher};
use std::sync::Arc;

pub(crate) use envelope::Envelope;
pub use instances::Instances;
pub use particles::Particle;
pub(crate) use particles::Particles;
use pleach_math::Lens;
use pleach_mesh::Mesh;
pub(crate) use resources::Resources;
pub(crate) use small::SmallMesh;
use smallvec::SmallVec;
pub(crate) use stored::{Extent, StoredContent};

use crate::appearance::Validate;
use crate::store::hash_floats;
use crate::{Invalid, Light, LightKind, Material};

/// What a node holds. Any node may have children too.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Content {
    /// Nothing: the node is a group.
    #[default]
    Empty,
    /// One or more meshes.
    Mesh(Parts),
    /// One mesh at many places.
    Instances(Arc<Instances>),
    /// A light.
    Light(Light),
    /// A camera, looking down the node's -Z.
    Camera(Lens),
    /// The node's [particles](crate::NodeMut::set_particles).
    Particles,
}

/// A mesh, with a material of its own if it has one.
#[derive(Clone, Debug, PartialEq)]
pub struct Part {
    /// The mesh.
    pub mesh: Mesh,
    /// It beats what ancestors say, but not what the part's own node says.
    pub material: Option<Arc<Material>>,
}

impl Part {
    /// A mesh with a material of its own.
    pub fn new(mesh: Mesh, material: impl Into<Material>) -> Self {
        Self { mesh, material: Some(Arc::new(material.into())) }
    }
}

impl From<Mesh> for Part {
    #[inline]
    fn from(mesh: Mesh) -> Self {
        Self { mesh, material: None }
    }
}

/// The parts of a node's mesh content. Collect them from an iterator.
#[derive(Clone, Debug, PartialEq)]
pub struct Parts(SmallVec<[Part; 1]>);

impl<P: Into<Part>> FromIterator<P> for Parts {
    fn from_iter<I: IntoIterator<Item = P>>(parts: I) -> Self {
        Self(parts.into_iter().map(Into::into).collect())
    }
}

impl From<Mesh> for Content {
    #[inline]
    fn from(mesh: Mesh) -> Self {
        Self::Mesh(Parts(SmallVec::from_buf([mesh.into()])))
    }
}

impl From<Instances> for Content {
    fn from(instances: Instances) -> Self {
        Self::Instances(instances.into())
    }
}

impl From<Light> for Content {
    fn from(light: Light) -> Self {
        Self::Light(light)
    }
}

impl From<Lens> for Content {
    fn from(lens: Lens) -> Self {
        Self::Camera(lens)
    }
}

impl Content {
    /// A word for its kind, unless it is empty.
    pub fn kind(&self) -> Option<&'static str> {
        match self {
            Self::Empty => None,
            Self::Mesh(_) => Some("mesh"),
            Self::Instances(_) => Some("instances"),
            Self::Light(_) => Some("light"),
            Self::Camera(_) => Some("camera"),
            Self::Particles => Some("particles"),
        }
    }

    /// The mesh parts: none, unless this is a mesh.
    #[inline]
    pub fn parts(&self) -> &[Part] {
        match self {
            Self::Mesh(parts) => &parts.0,
            _ => &[],
        }
    }

    /// The instances, if that is what it is.
    #[inline]
    pub fn instances(&self) -> Option<&Instances> {
        match self {
            Self::Instances(instances) => Some(instances),
            _ => None,
        }
    }

    /// The mesh parts, to change.
    pub fn parts_mut(&mut self) -> &mut [Part] {
        match self {
            Self::Mesh(parts) => &mut parts.0,
            _ => &mut [],
        }
    }

    /// The mesh, if that is all that there is.
    #[inline(always)]
    pub(crate) fn bare_mesh(&self) -> Option<&Mesh> {
        match self.parts() {
            [Part { mesh, material: None }] => Some(mesh),
            _ => None,
        }
    }

    #[inline]
    pub(crate) fn validate(&self) -> Result<(), Invalid> {
        match self {
            Self::Empty | Self::Particles => Ok(()),
            Self::Mesh(parts) => {
                parts.0.iter().flat_map(|part| &part.material).try_for_each(|own| own.validate())
            }
            Self::Instances(instances) => instances.validate(),
            Self::Light(light) => light.validate(),
            Self::Camera(lens) => Invalid::unless(lens.is_valid(), "the lens encloses no volume"),
        }
    }
}

/// A bare mesh hashes as the mesh does, so that it can be looked up by one.
impl Hash for Content {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        match self {
            Self::Empty | Self::Particles => {}
            Self::Mesh(parts) => parts.0.iter().for_each(|Part { mesh, material }| {
                mesh.hash(state);
                material.iter().for_each(|material| material.hash(state));
            }),
            Self::Instances(instances) => instances.hash(state),
            Self::Light(Light { kind, color, intensity, range, .. }) => {
                if let LightKind::Spot { inner, outer } = kind {
                    hash_floats(&[inner, outer].map(|angle| angle.radians() as f32), state);
                }
                let range = range.unwrap_or(0.0) as f32;
                hash_floats(&[color.r, color.g, color.b, *intensity, range], state);
            }
            Self::Camera(lens) => {
                let (near, far) = lens.range();
                hash_floats(&[lens.height_at(1.0), near, far].map(|own| own as f32), state);
            }
        }
    }
}
