//! Simplifying strips of lines, by leaving out the vertices at which they bend least.

use pleach_math::Vec3;

use crate::Mesh;

/// A pass takes no two neighbours, and so only about a third of the vertices.
const PASSES: usize = 2;

/// A pass spares this share of the vertices, so that a few corners do not set the error of all.
const SPARED: f32 = 0.25;

/// A change of colour or normal by 1 counts as a move by this many times the length that it affects.
const SHADING_WEIGHT: f32 = 4.0;

/// Whether what a mesh's vertices carry can be judged. Only positions, colours and normals can.
pub(super) fn is_possible(mesh: &Mesh) -> bool {
    mesh.uvs().is_empty() && mesh.joints().is_empty() && mesh.morph_targets().is_empty()
}

/// About half as many lines, with the same ends to their strips, and how far they may have moved.
pub(super) fn halve(mesh: &Mesh, indices: &[u32]) -> (Vec<u32>, f32) {
    let mut lines = indices.as_chunks().0.to_vec();
    let error = (0..PASSES).map(|_| join_straightest(mesh, &mut lines)).sum();
    (lines.into_flattened(), error)
}

/// Joins pairs of lines into one, and gives the greatest error.
fn join_straightest(mesh: &Mesh, lines: &mut Vec<[u32; 2]>) -> f32 {
    let pairs = lines.array_windows().enumerate();
    let mut joins = Vec::from_iter(pairs.filter_map(|(at, &pair)| Some((error(mesh, pair)?, at))));
    joins.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
    joins.truncate(joins.len() - (SPARED * joins.len() as f32) as usize);
    let mut is_joined = vec![false; lines.len()];
    let mut is_kept = vec![true; lines.len()];
    let mut greatest = 0.0;
    for (error, first) in joins {
        if !is_joined[first] && !is_joined[first + 1] {
            is_joined[first..first + 2].fill(true);
            lines[first][1] = lines[first + 1][1];
            is_kept[first + 1] = false;
            greatest = error;
        }
    }
    let mut is_kept = is_kept.into_iter();
    lines.retain(|_| is_kept.next() == Some(true));
    greatest
}

/// The error of joining two lines, unless they do not meet or would leave nothing.
fn error(mesh: &Mesh, [[from, end], [start, to]]: [[u32; 2]; 2]) -> Option<f32> {
    let vertices = [from, end, start, to].map(|vertex| vertex as usize);
    let [from, end, start, to] = vertices.map(|vertex| mesh.positions()[vertex]);
    if end != start || from == to {
        return None;
    }
    let along = to - from;
    let share = ((end - from).dot(along) / along.length_squared()).clamp(0.0, 1.0);
    let shading = vertices.map(|vertex| {
        let color = mesh.colors().get(vertex).map_or(Vec3::ZERO, |color| color.rgb());
        [color, mesh.normals().get(vertex).copied().unwrap_or_default()]
    });
    let change = |channel: usize| {
        let [from, end, start, to] = shading.map(|own| own[channel]);
        let between = from.lerp(to, share);
        (end - between).abs().max((start - between).abs()).max_element()
    };
    let of_shading = (SHADING_WEIGHT * (change(0) + change(1))).min(1.0) * along.length();
    Some(end.distance(from + along * share) + of_shading).filter(|error| error.is_finite())
}
