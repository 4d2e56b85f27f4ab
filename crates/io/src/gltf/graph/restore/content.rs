//! Meshes, lights, cameras, particles and skins.

use bytemuck::Pod;
use pleach_graph::{
    Content, Instance, Instances, Light, LightKind, Node, NodeMut, NodeRef, Part, Particle, Scene,
    Skin,
};
use pleach_math::{Color, Lens, Vec2, Vec3, Vec4, rad};
use pleach_mesh::{CustomAttribute, IntoMesh, Mesh, MeshBuilder, MorphTarget};

use super::appearance::color;
use super::{Restore, Texts, each, format, matrix, numbers, pick};
use crate::Cause;
use crate::error::malformed;
use crate::gltf::accessor::Elements;
use crate::gltf::data::Data;
use crate::gltf::mesh::spend_idle_targets;

/// About what a path costs the scene.
const PATH_BYTES: usize = 128;
/// The most that a vertex takes, or its share of a morph target.
const VERTEX_BYTES: usize = 96;

impl Restore<'_> {
    pub(super) fn content(
        &self,
        node: &mut NodeMut<'_>,
        source: &format::Content,
    ) -> Result<(), Cause> {
        match *source {
            format::Content::Parts(ref parts) => {
                let part = |part: &format::Part| -> Result<Part, Cause> {
                    let mesh = pick("mesh", &self.meshes, part.mesh)?.clone();
                    Ok(Part { mesh, material: self.materials.material(part.material)? })
                };
                node.set_content(Content::Mesh(parts.iter().map(part).collect::<Result<_, _>>()?))
            }
            format::Content::Instances(ref source) => node.set_instances(self.instances(source)?),
            format::Content::Light(ref source) => node.set_content(light(source)),
            format::Content::Perspective { fov, near, far } => {
                node.set_content(Lens::Perspective {
                    fov: rad(fov),
                    near,
                    far: far.unwrap_or(f64::INFINITY),
                })
            }
            format::Content::OffAxis { fov, shift, pixel_aspect, near, far } => {
                let far = far.unwrap_or(f64::INFINITY);
                let shift = shift.into();
                node.set_content(Lens::OffAxis { fov: rad(fov), shift, pixel_aspect, near, far })
            }
            format::Content::Orthographic { height, near, far } => {
                node.set_content(Lens::Orthographic { height, near, far })
            }
            format::Content::Particles(view) => {
                let particle = |numbers: [f64; 8]| {
                    let [x, y, z, size, r, g, b, a] = numbers.map(|number| number as f32);
                    Particle { position: Vec3::new(x, y, z), size, color: Color { r, g, b, a } }
                };
                node.set_particles(&Vec::from_iter(
                    numbers(self.data, view)?.into_iter().map(particle),
                ))
            }
        }?;
        Ok(())
    }

    fn instances(&self, source: &format::Instances) -> Result<Instances, Cause> {
        let mesh = pick("mesh", &self.meshes, source.mesh)?;
        let mut instances = Instances::new(mesh, floats::<Vec3>(self.data, source.positions)?)?;
        instances.directions = floats(self.data, source.directions)?;
        instances.scales_by_length = source.scales_by_length;
        instances.sizes = floats(self.data, source.sizes)?;
        instances.colors = floats(self.data, source.colors)?;
        instances.scalars = each("scalar", &source.scalars, |(name, view)| {
            Ok((name.clone(), floats(self.data, *view)?))
        })?;
        Ok(instances)
    }

    /// Each path that draws some instances takes memory for them all, in every frame.
    pub(super) fn spend_on_instances(&self, node: NodeRef<'_>, index: usize) -> Result<(), Cause> {
        let count = node.content().instances().map_or(0, |own| own.positions.len());
        self.data.spend(count.saturating_mul(self.plan.paths_to[index]), size_of::<Instance>())
    }

    pub(super) fn skin(&self, scene: &mut Scene, source: &format::Skin) -> Result<Skin, Cause> {
        let root = *pick("node", self.nodes, source.root)?;
        let inverse_binds = numbers(self.data, source.inverse_binds)?;
        let matrices = inverse_binds.len();
        let joints = source.joints.len();
        if matrices != joints {
            return Err(malformed!("it has {matrices} matrices for {joints} joints"));
        }
        // A joint that had been removed is made, and removed again.
        let mut lost = None;
        if source.joints.contains(&None) {
            self.data.spend(self.plan.paths_to[source.root], PATH_BYTES)?;
            let joint = scene.insert(Node::new())?;
            lost = Some(scene.link(root, &joint)?);
        }
        let routes = each("joint", &source.joints, |route| match route {
            Some(route) => {
                route.iter().map(|&edge| pick("edge", self.edges, edge).copied()).collect()
            }
            None => Ok(Vec::from_iter(lost)),
        })?;
        let skin = Skin::from_routes(
            scene,
            root,
            routes.into_iter().zip(inverse_binds.iter().map(matrix)),
        )?;
        lost.map(|edge| scene.remove(edge)).transpose()?;
        Ok(skin)
    }
}

fn light(source: &format::Light) -> Light {
    let kind = match source.kind {
        format::LightKind::Ambient => LightKind::Ambient,
        format::LightKind::Directional => LightKind::Directional,
        format::LightKind::Point => LightKind::Point,
        format::LightKind::Spot { inner, outer } => {
            LightKind::Spot { inner: rad(inner), outer: rad(outer) }
        }
    };
    let &format::Light { intensity, inverse_square, range, shadows, .. } = source;
    Light { kind, color: color(source.color), intensity, inverse_square, range, shadows }
}

pub(super) fn mesh(source: &format::Mesh, texts: &Texts, data: &Data) -> Result<Mesh, Cause> {
    let positions = column::<Vec3, 3>(data, source.positions)?;
    let mut mesh = match source.topology {
        format::Topology::Triangles => MeshBuilder::triangles(positions),
        format::Topology::Lines => MeshBuilder::lines(positions),
        format::Topology::Points => MeshBuilder::points(positions),
    };
    if let Some(name) = &source.name {
        mesh = mesh.name(name);
    }
    if let Some(text) = texts.get(source.metadata)? {
        data.spend(1, text.len())?;
        mesh = mesh.metadata(text);
    }
    let custom = each("attribute", &source.attributes, |attribute| {
        let elements = Elements::new(data, attribute.values)?;
        let values = elements.flat_floats(None)?;
        Ok(CustomAttribute { name: attribute.name.clone(), width: elements.width, values })
    })?;
    let targets = each("morph target", &source.morph_targets, |target| {
        Ok(MorphTarget {
            positions: column(data, target.positions)?,
            normals: column(data, target.normals)?,
            tangents: column(data, target.tangents)?,
        })
    })?;
    let joints = integers(data, source.joints)?.into_iter();
    let indices = integers::<1>(data, source.indices)?.into_flattened();
    if source.normals.is_none() && source.topology == format::Topology::Triangles {
        // Flat normals may give each corner a vertex of its own.
        data.spend(indices.len(), VERTEX_BYTES * (1 + targets.len() + custom.len()))?;
    }
    let mesh = (mesh.two_sided(source.two_sided).morph_targets(targets))
        .indices(indices)
        .custom_attributes(custom)
        .normals(column::<Vec3, 3>(data, source.normals)?)
        .uvs(column::<Vec2, 2>(data, source.uvs)?)
        .second_uvs(column::<Vec2, 2>(data, source.second_uvs)?)
        .colors(column::<Vec4, 4>(data, source.colors)?)
        .tangents(column::<Vec4, 4>(data, source.tangents)?)
        .joints(joints.map(|four| four.map(|joint| joint.try_into().unwrap_or(u16::MAX))))
        .weights(column::<Vec4, 4>(data, source.weights)?);
    let mesh = mesh.into_mesh()?;
    spend_idle_targets(data, &mesh, source.morph_targets.len()).map(|()| mesh)
}

fn column<T: From<[f32; N]>, const N: usize>(
    data: &Data,
    accessor: Option<format::Accessor>,
) -> Result<Vec<T>, Cause> {
    let Some(index) = accessor else { return Ok(Vec::new()) };
    Ok(Elements::new(data, index)?.floats(None)?.into_iter().map(T::from).collect())
}

/// The values in a buffer view, which are made of `f32`s.
fn floats<T: Pod>(data: &Data, view: Option<format::Floats>) -> Result<Vec<T>, Cause> {
    let Some(view) = view else { return Ok(Vec::new()) };
    let bytes = data.view(view)?;
    if !bytes.len().is_multiple_of(size_of::<T>()) {
        return Err(malformed!("{view} ends in the middle of a value"));
    }
    data.spend(bytes.len(), 1)?;
    Ok(bytes.chunks(size_of::<T>()).map(bytemuck::pod_read_unaligned).collect())
}

fn integers<const N: usize>(
    data: &Data,
    accessor: Option<format::Accessor>,
) -> Result<Vec<[u32; N]>, Cause> {
    accessor.map_or(Ok(Vec::new()), |index| Elements::new(data, index)?.integers(None))
}
