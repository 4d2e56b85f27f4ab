//! Meshes, lights, cameras, particles and skins.

use bytemuck::cast_slice;
use pleach_graph::{Content, EdgeId, Instances, Light, LightKind, NodeId, NodeRef, Part, Particle};
use pleach_math::Lens;
use pleach_mesh::Mesh;
use pleach_motion::Emitter;

use super::appearance::rgba;
use super::{Capture, format, matrix};
use crate::gltf::write::Role;

impl<'a> Capture<'a, '_> {
    pub(super) fn content(&mut self, node: NodeRef<'a>) -> Option<format::Content> {
        Some(match *node.content() {
            Content::Empty => return None,
            Content::Mesh(_) => {
                let part = |Part { mesh, material }: &'a Part| format::Part {
                    mesh: self.mesh(mesh),
                    material: material.as_ref().map(|material| self.material(material)),
                };
                format::Content::Parts(node.content().parts().iter().map(part).collect())
            }
            Content::Instances(ref own) => format::Content::Instances(self.instances(own).into()),
            Content::Light(own) => format::Content::Light(Box::new(light(own))),
            Content::Camera(Lens::Perspective { fov, near, far }) => {
                let far = far.is_finite().then_some(far);
                format::Content::Perspective { fov: fov.radians(), near, far }
            }
            Content::Camera(Lens::OffAxis { fov, shift, pixel_aspect, near, far }) => {
                let far = far.is_finite().then_some(far);
                let shift = shift.into();
                format::Content::OffAxis { fov: fov.radians(), shift, pixel_aspect, near, far }
            }
            Content::Camera(Lens::Orthographic { height, near, far }) => {
                format::Content::Orthographic { height, near, far }
            }
            // An emitter makes its particles again.
            Content::Particles if node.attachment::<Emitter>().is_some() => {
                format::Content::Particles(None)
            }
            Content::Particles => {
                let numbers =
                    node.particles().iter().flat_map(|&Particle { position, size, color }| {
                        position
                            .extend(size)
                            .to_array()
                            .into_iter()
                            .chain(rgba(color))
                            .map(f64::from)
                    });
                format::Content::Particles(self.numbers(&Vec::from_iter(numbers)))
            }
            _ => {
                self.leave_out(format!("the {}", node.kind()), node);
                return None;
            }
        })
    }

    fn instances(&mut self, own: &'a Instances) -> format::Instances {
        let mesh = self.mesh(&own.mesh);
        let mut list = |bytes: &[u8]| (!bytes.is_empty()).then(|| self.document.binary.view(bytes));
        format::Instances {
            mesh,
            positions: list(cast_slice(&own.positions)),
            directions: list(cast_slice(&own.directions)),
            scales_by_length: own.scales_by_length,
            sizes: list(cast_slice(&own.sizes)),
            colors: list(cast_slice(&own.colors)),
            scalars: Vec::from_iter(
                own.scalars.iter().map(|(name, values)| (name.clone(), list(cast_slice(values)))),
            ),
        }
    }

    /// Its columns are those of the glTF primitives, except where glTF's rules changed them.
    fn mesh(&mut self, mesh: &'a Mesh) -> usize {
        let metadata = self.text(mesh.metadata());
        *self.known.meshes.entry(mesh).or_insert_with(|| {
            let binary = &mut self.document.binary;
            let targets = mesh.morph_targets().iter().map(|target| format::MorphTarget {
                positions: binary.floats(Role::Positions, &target.positions),
                normals: binary.floats(Role::Attribute, &target.normals),
                tangents: binary.floats(Role::Attribute, &target.tangents),
            });
            self.graph.meshes.push(format::Mesh {
                morph_targets: targets.collect(),
                name: mesh.name().map(Into::into),
                topology: mesh.topology().into(),
                two_sided: mesh.is_two_sided(),
                indices: binary.indices(mesh.indices(), mesh.positions().len()),
                positions: binary.floats(Role::Positions, mesh.positions()),
                normals: binary.floats(Role::Attribute, mesh.normals()),
                uvs: binary.floats(Role::Attribute, mesh.uvs()),
                second_uvs: binary.floats(Role::Attribute, mesh.second_uvs()),
                colors: binary.floats(Role::Attribute, mesh.colors()),
                tangents: binary.floats(Role::Attribute, mesh.tangents()),
                joints: binary.joints(mesh.joints()),
                weights: binary.floats(Role::Attribute, mesh.weights()),
                attributes: Vec::from_iter(mesh.custom_attributes().iter().filter_map(|own| {
                    Some(format::Attribute { name: own.name.clone(), values: binary.custom(own)? })
                })),
                metadata,
            });
            self.graph.meshes.len() - 1
        })
    }

    /// A skin whose root is not in the scene moves nothing, and is not saved.
    pub(super) fn skin(&mut self, node: NodeRef<'a>) -> Option<usize> {
        let skin = node.skin()?;
        let root = *self.nodes.get(&skin.root())?;
        let key = (skin.root(), skin.inverse_binds().as_ptr());
        if let Some(&(_, index)) = self.known.skins.get(&key).filter(|(known, _)| *known == skin) {
            return Some(index);
        }
        let mut joints = Vec::new();
        let mut has_strayed = false;
        for route in skin.routes() {
            let is_there = route.last().is_none_or(|edge| self.edges.contains_key(edge));
            let route = is_there.then(|| self.mend(skin.root(), route)).flatten();
            has_strayed |= is_there && route.is_none();
            joints.push(route);
        }
        if has_strayed {
            self.leave_out("the pull of a joint that has left its skin's root", node);
        }
        let inverse_binds =
            self.numbers(&Vec::from_iter(skin.inverse_binds().iter().flat_map(matrix)));
        self.known.skins.insert(key, (skin, self.graph.skins.len()));
        self.graph.skins.push(format::Skin { root, joints, inverse_binds });
        Some(self.graph.skins.len() - 1)
    }

    /// The edges that lead to a joint now. They are its route's, unless something on it has moved.
    fn mend(&self, root: NodeId, mut route: Vec<EdgeId>) -> Option<Vec<usize>> {
        let mut climbed = Vec::new();
        let mut next = route.pop();
        while let Some(edge) = next {
            climbed.push(*self.edges.get(&edge)?);
            let above = self.view.edge(edge).ok()?.parent;
            if above.id() == root {
                break;
            }
            let joins =
                |&edge: &EdgeId| self.view.edge(edge).is_ok_and(|it| it.child.id() == above.id());
            let mut others =
                above.parents().map(|edge| edge.id).filter(|it| self.edges.contains_key(it));
            next = Some(route.pop().filter(joins).or_else(|| others.next())?);
        }
        climbed.reverse();
        Some(climbed)
    }
}

fn light(light: Light) -> format::Light {
    let Light { kind, color, intensity, inverse_square, range, shadows } = light;
    let kind = match kind {
        LightKind::Ambient => format::LightKind::Ambient,
        LightKind::Directional => format::LightKind::Directional,
        LightKind::Point => format::LightKind::Point,
        LightKind::Spot { inner, outer } => {
            format::LightKind::Spot { inner: inner.radians(), outer: outer.radians() }
        }
    };
    let range = range.filter(|range| range.is_finite());
    format::Light { kind, color: rgba(color), intensity, inverse_square, range, shadows }
}
