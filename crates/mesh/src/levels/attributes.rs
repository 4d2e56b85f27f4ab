//! What a simplification must keep besides a surface's shape: its shading, and how it moves.

use bytemuck::Pod;
use foldhash::HashMap;
use pleach_math::{Quat, Vec2, Vec3, Vec4};

use super::simplify::Patch;

/// A change of 1 in an attribute, over a square, counts as a move of this share of its side. Shading
/// matters as much as distance does.
const NORMAL_WEIGHT: f32 = 0.2;
const COLOR_WEIGHT: f32 = 0.5;

/// One attribute of a patch's vertices.
struct Column {
    values: Vec<f32>,
    width: usize,
    weight: f32,
}

impl Column {
    fn new<T: Pod>(values: Vec<T>, weight: f32) -> Self {
        let width = size_of::<T>() / size_of::<f32>();
        Self { values: bytemuck::cast_slice(&values).to_vec(), width, weight }
    }
}

/// A turn of one radian for each number, about an axis that is far from those of its neighbours.
fn trial_turn(number: usize) -> Quat {
    let axis = (Vec3::new(2.399, 3.883, 1.483) * (number + 1) as f32).map(f32::sin);
    Quat::from_scaled_axis(axis.normalize_or(Vec3::X))
}

impl Patch<'_> {
    /// Each vertex's numbers that affect its shading or its motion, and the weight of each.
    pub(super) fn attributes(&self) -> (Vec<f32>, Vec<f32>) {
        let mesh = self.mesh;
        let uv_weight = |uvs: &[Vec2]| 0.5 * self.per_side(uvs, |uv| uv.extend(0.0));
        let motion_weight = self.per_side(mesh.positions(), |at| at);
        let columns = [
            Column::new(self.gather(mesh.normals()), NORMAL_WEIGHT),
            Column::new(self.gather(mesh.colors()), COLOR_WEIGHT),
            Column::new(self.gather(mesh.uvs()), uv_weight(mesh.uvs())),
            Column::new(self.gather(mesh.second_uvs()), uv_weight(mesh.second_uvs())),
            Column::new(self.skinning(), motion_weight),
            Column::new(self.morphing(), motion_weight),
        ];
        let columns = || columns.iter().filter(|column| !column.values.is_empty());
        let mut values = Vec::new();
        for vertex in 0..self.vertices.len() {
            for column in columns() {
                values.extend_from_slice(&column.values[vertex * column.width..][..column.width]);
            }
        }
        (values, columns().flat_map(|column| vec![column.weight; column.width]).collect())
    }

    /// How many of a typical triangle's sides make one unit of an attribute. With that weight, a
    /// texture that slides or a morph that is missed counts as a surface that moves as far.
    fn per_side<T: Copy>(&self, column: &[T], to_point: impl Fn(T) -> Vec3) -> f32 {
        let triangles = self.indices.as_chunks::<3>().0;
        let square = |triangle: &[u32; 3]| {
            let [a, b, c] = triangle.map(|own| column.get(self.vertices[own as usize] as usize));
            let [a, b, c] = [a?, b?, c?].map(|&value| to_point(value));
            Some((b - a).cross(c - a).length())
        };
        let side =
            (triangles.iter().map_while(square).sum::<f32>() / triangles.len() as f32).sqrt();
        Some(side.recip()).filter(|weight| weight.is_finite()).unwrap_or(0.0)
    }

    /// Each vertex's place in a trial pose, where every joint has turned about the middle of its
    /// vertices. A straight limb would otherwise lose the rings that it bends at.
    fn skinning(&self) -> Vec<Vec3> {
        let positions = self.gather(self.mesh.positions());
        let joints = self.gather(self.mesh.joints());
        let weights = self.gather(self.mesh.weights());
        let influences = |own: usize| joints[own].into_iter().zip(weights[own].to_array());
        let mut sums = HashMap::<u16, Vec4>::default();
        for (own, at) in positions.iter().enumerate().take(joints.len()) {
            for (joint, weight) in influences(own) {
                *sums.entry(joint).or_default() += at.extend(1.0) * weight;
            }
        }
        let posed = |own: usize| {
            let pull = |(joint, weight): (u16, f32)| {
                let middle = sums[&joint].truncate() / sums[&joint].w;
                weight * (middle + trial_turn(joint.into()) * (positions[own] - middle))
            };
            influences(own).filter(|&(_, weight)| weight > 0.0).map(pull).sum()
        };
        (0..joints.len()).map(posed).collect()
    }

    /// Each vertex's moves under all the morph targets, turned so that they seldom cancel.
    fn morphing(&self) -> Vec<Vec3> {
        let mut sums = Vec::new();
        for (nth, target) in self.mesh.morph_targets().iter().enumerate() {
            let turn = trial_turn(nth);
            let shifts = self.gather(&target.positions);
            sums.resize(sums.len().max(shifts.len()), Vec3::ZERO);
            sums.iter_mut().zip(shifts).for_each(|(sum, shift)| *sum += turn * shift);
        }
        sums
    }
}
