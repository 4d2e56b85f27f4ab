//! Joining the meshes of faces into a body, which has a part for each colour.

use foldhash::HashMap;
use pleach_math::{Aabb, Color, DVec3, Vec3, Vec4, deg};
use pleach_mesh::{CustomAttribute, IntoMesh, Mesh, MeshBuilder};

use super::{Meshed, Outcome, Source};
use crate::error::malformed;
use crate::face::Patch;
use crate::{Body, Error, Part};

/// Past this many times its size from the origin, `f32` would spoil a body.
const FAR: f64 = 128.0;

const SOLIDS: [&str; 4] =
    ["MANIFOLD_SOLID_BREP", "BREP_WITH_VOIDS", "FACETED_BREP", "TESSELLATED_SOLID"];

/// A face's number, colour and mesh.
type Face = (u64, Option<Color>, Patch);

/// From the file's coordinates to a mesh's.
#[derive(Clone, Copy)]
pub(super) struct Scale {
    metres: f64,
    origin: DVec3,
}

pub(super) fn join(source: &Source, mut faces: Vec<Meshed>) -> Outcome {
    if source.item.is("BREP_WITH_VOIDS") {
        orient_shells(&mut faces);
    }
    let mut failures = Vec::new();
    let mut sound = Vec::new();
    for Meshed { id, color, patch, .. } in faces {
        match patch {
            Ok(patch) if patch.triangles.is_empty() => {}
            Ok(patch) => sound.push((id, color, patch)),
            Err(error) => failures.push((format!("face #{id}"), error)),
        }
    }
    let volume = enclosed_volume(sound.iter().map(|(.., patch)| patch));
    let volume =
        volume.filter(|_| failures.is_empty() && SOLIDS.iter().any(|name| source.item.is(name)));
    if volume.is_some_and(|volume| volume < 0.0) {
        sound.iter_mut().for_each(|(.., patch)| patch.flip());
    }
    let points = sound.iter().flat_map(|(.., patch)| &patch.positions).copied();
    let scale = Scale::new(points, source);

    let mut order = HashMap::default();
    let mut groups = Vec::<Vec<_>>::new();
    for face in &sound {
        let bits = face.1.map(|color| Vec4::from(color).to_array().map(f32::to_bits));
        let at = *order.entry(bits).or_insert(groups.len());
        groups.resize(groups.len().max(at + 1), Vec::new());
        groups[at].push(face);
    }
    let part = |faces: &Vec<&Face>| (mesh(faces, scale).two_sided(volume.is_none()), faces[0].1);
    finish(source, groups.iter().map(part), scale, failures)
}

/// Makes the largest shell face outwards and the voids inwards. Exporters differ on which way a
/// void faces before its shell is reversed.
fn orient_shells(faces: &mut [Meshed]) {
    let volume_of = |shell: &[Meshed]| enclosed_volume(shell.iter().flat_map(|face| &face.patch));
    let volumes = faces.chunk_by(|a, b| a.shell == b.shell).map(volume_of);
    let Some(volumes) = volumes.collect::<Option<Vec<f64>>>() else { return };
    let largest = volumes.iter().fold(0.0, |most, volume| volume.abs().max(most));
    for (shell, volume) in faces.chunk_by_mut(|a, b| a.shell == b.shell).zip(volumes) {
        if (volume > 0.0) != (volume.abs() == largest) {
            shell.iter_mut().flat_map(|face| &mut face.patch).for_each(Patch::flip);
        }
    }
}

fn mesh(faces: &[&Face], scale: Scale) -> MeshBuilder {
    let patches = faces.iter().map(|(.., patch)| patch);
    let mut indices = Vec::new();
    let mut numbers = Vec::new();
    for (id, _, Patch { positions, triangles, .. }) in faces {
        indices.extend(triangles.as_flattened().iter().map(|vertex| vertex + numbers.len() as u32));
        numbers.resize(numbers.len() + positions.len(), *id as f32);
    }
    let numbers = CustomAttribute { name: Mesh::FACE_ATTRIBUTE.into(), width: 1, values: numbers };
    let positions =
        patches.clone().flat_map(|patch| &patch.positions).map(|&point| scale.apply(point));
    let mesh = MeshBuilder::triangles(positions).indices(indices).custom_attributes([numbers]);
    match patches.clone().any(|patch| patch.normals.is_empty()) {
        true => mesh.crease(deg(30.0)),
        false => mesh.normals(patches.flat_map(|patch| &patch.normals).copied()),
    }
}

/// Six times the volume inside some faces, unless their areas show that they are not closed.
fn enclosed_volume<'a>(patches: impl Iterator<Item = &'a Patch>) -> Option<f64> {
    let mut origin = None;
    let mut volume = 0.0;
    let mut sum = DVec3::ZERO;
    let mut scale = 0.0;
    for Patch { positions, triangles, .. } in patches {
        for [a, b, c] in triangles.iter().map(|corners| corners.map(|at| positions[at as usize])) {
            let area = (b - a).cross(c - a);
            volume += area.dot(a - *origin.get_or_insert(a));
            sum += area;
            scale += area.abs().element_sum();
        }
    }
    (sum.length() < 1e-7 * scale).then_some(volume)
}

impl Scale {
    pub(super) fn new(points: impl Iterator<Item = DVec3>, source: &Source) -> Self {
        let metres = source.units.metres;
        let bounds = Aabb::from_iter(points.map(|point| point * metres));
        let is_far = bounds.center().length() > FAR * bounds.size().length();
        Self { metres, origin: if is_far { bounds.center() } else { DVec3::ZERO } }
    }

    pub(super) fn apply(self, point: DVec3) -> Vec3 {
        (point * self.metres - self.origin).as_vec3()
    }
}

pub(super) fn finish(
    source: &Source,
    parts: impl IntoIterator<Item = (MeshBuilder, Option<Color>)>,
    scale: Scale,
    mut failures: Vec<(String, Error)>,
) -> Outcome {
    let parts =
        parts.into_iter().map(|(mesh, color)| mesh.into_mesh().map(|mesh| Part { mesh, color }));
    let parts: Vec<_> = parts.collect::<Result<_, _>>().unwrap_or_else(|error| {
        failures.push((format!("body #{}", source.item.id), malformed!("{error}")));
        Vec::new()
    });
    let body = Body { name: source.item.name(), parts, origin: scale.origin, is_hidden: false };
    Outcome { body: Some(body).filter(|body| !body.parts.is_empty()), failures }
}
