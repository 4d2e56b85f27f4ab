//! Joining the meshes of faces into that of a body. It is one mesh, so that a solid stays closed.

use pleach_math::{Aabb, Color, DVec3, Vec3, deg};
use pleach_mesh::{CustomAttribute, IntoMesh, Mesh, MeshBuilder, MeshError};

use super::{Meshed, Outcome, Source};
use crate::Body;
use crate::error::malformed;
use crate::face::Patch;

/// Past this many times its size from the origin, `f32` would spoil a body.
const FAR: f64 = 128.0;

const SOLIDS: [&str; 4] =
    ["MANIFOLD_SOLID_BREP", "BREP_WITH_VOIDS", "FACETED_BREP", "TESSELLATED_SOLID"];

pub(super) fn join(source: &Source, faces: Vec<Meshed>) -> Outcome {
    let mut failures = Vec::new();
    let mut sound = Vec::new();
    for Meshed { id, color, patch } in faces {
        match patch {
            Ok(patch) if patch.triangles.is_empty() => {}
            Ok(patch) => sound.push((id, color, patch)),
            Err(error) => failures.push((format!("face #{id}"), error)),
        }
    }
    let Some(&(_, first_color, _)) = sound.first() else { return Outcome { body: None, failures } };
    let is_plain = sound.iter().all(|&(_, color, _)| color == first_color);
    let volume = enclosed_volume(sound.iter().map(|(.., patch)| patch));
    let volume =
        volume.filter(|_| failures.is_empty() && SOLIDS.iter().any(|name| source.item.is(name)));
    if volume.is_some_and(|volume| volume < 0.0) {
        sound.iter_mut().for_each(|(.., patch)| patch.flip());
    }
    let points = sound.iter().flat_map(|(.., patch)| &patch.positions).copied();
    let (origin, positions) = measure(points, source);

    let mut indices = Vec::new();
    let mut numbers = Vec::new();
    let mut colors = Vec::new();
    for (id, color, Patch { positions, triangles, .. }) in &sound {
        indices.extend(triangles.as_flattened().iter().map(|vertex| vertex + numbers.len() as u32));
        numbers.resize(numbers.len() + positions.len(), *id as f32);
        colors.resize(if is_plain { 0 } else { numbers.len() }, color.unwrap_or(Color::LIGHT_GREY));
    }
    let numbers = CustomAttribute { name: "_FACE".into(), width: 1, values: numbers };
    let mesh = MeshBuilder::triangles(positions)
        .indices(indices)
        .colors(colors)
        .custom_attributes([numbers]);
    let mesh = match sound.iter().any(|(.., patch)| patch.normals.is_empty()) {
        true => mesh.crease(deg(30.0)),
        false => mesh.normals(sound.iter().flat_map(|(.., patch)| &patch.normals).copied()),
    };
    let mesh = mesh.two_sided(volume.is_none()).into_mesh();
    finish(source, mesh, origin, first_color.filter(|_| is_plain), failures)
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

/// An origin, and the points in metres from it.
pub(super) fn measure(
    points: impl Iterator<Item = DVec3> + Clone,
    source: &Source,
) -> (DVec3, Vec<Vec3>) {
    let points = points.map(|point| point * source.units.metres);
    let bounds = Aabb::from_iter(points.clone());
    let is_far = bounds.center().length() > FAR * bounds.size().length();
    let origin = if is_far { bounds.center() } else { DVec3::ZERO };
    (origin, points.map(|point| (point - origin).as_vec3()).collect())
}

pub(super) fn finish(
    source: &Source,
    mesh: Result<Mesh, MeshError>,
    origin: DVec3,
    color: Option<Color>,
    mut failures: Vec<(String, crate::Error)>,
) -> Outcome {
    let refuse =
        |error| failures.push((format!("body #{}", source.item.id), malformed!("{error}")));
    let body = mesh.map_err(refuse).ok().map(|mesh| Body {
        name: source.item.name(),
        mesh,
        origin,
        color,
        is_hidden: false,
    });
    Outcome { body, failures }
}
