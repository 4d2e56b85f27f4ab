//! Blurring a panorama by the GGX lobe of a surface that is seen head on.
//!
//! The lobe has a sharp peak and a tail that reaches the horizon. Sampling it would turn a sun into
//! blotches, and summing all of it at full size would take minutes. So it is cut into rings, and each
//! ring is summed in full, in the level of a pyramid where it is a few texels wide.

use std::f32::consts::TAU;

use pleach_math::Vec4;

use super::sphere::{Sphere, polar_angle};

/// How far a level's ring reaches, in its own texels.
const REACH: f32 = 6.0;

/// The first level of a pyramid, blurred. Each of the others is half as wide as the one before.
pub(super) fn ggx(pyramid: &[Sphere], roughness: f32) -> Sphere {
    let alpha_squared = roughness.powi(4);
    let lobe = |cosine: f32| {
        let n_dot_h_squared = (1.0 + cosine) / 2.0;
        cosine / (1.0 - n_dot_h_squared * (1.0 - alpha_squared)).powi(2)
    };
    let last = pyramid.len() - 1;
    let reach = |index: usize| REACH * TAU / pyramid[index].width as f32;
    // The share of the lobe at an angle that is left to this level and the finer ones.
    let within = |index: usize, angle: f32| match index == last {
        true => 1.0,
        false => fade(2.0 * angle / reach(index) - 1.0),
    };

    let mut sum = Sphere::zeroed(pyramid[last].width);
    for (index, level) in pyramid.iter().enumerate().rev() {
        let ring = |cosine: f32| {
            let angle = cosine.min(1.0).acos();
            let of_finer = index.checked_sub(1).map_or(0.0, |finer| within(finer, angle));
            lobe(cosine) * (within(index, angle) - of_finer) / (level.width as f32).powi(2)
        };
        let least_cosine = if index == last { 0.0 } else { reach(index).cos() };
        sum = sum.resized(level.width);
        add_convolution(&mut sum, level, least_cosine, ring);
    }
    sum
}

/// Falls smoothly from 1 at 0 to 0 at 1.
fn fade(at: f32) -> f32 {
    let at = at.clamp(0.0, 1.0);
    1.0 - at * at * (3.0 - 2.0 * at)
}

/// `kernel` takes the cosine of the angle between two texels. That is the same all along a pair of
/// rows, so it is worked out once for each shift between them.
fn add_convolution(
    sum: &mut Sphere,
    source: &Sphere,
    least_cosine: f32,
    kernel: impl Fn(f32) -> f32,
) {
    let width = source.width as usize;
    let rows = (0..source.width / 2).map(|row| polar_angle(row, source.width).sin_cos());
    let rows = Vec::from_iter(rows);
    let turns = Vec::from_iter((0..width).map(|shift| (TAU * shift as f32 / width as f32).cos()));
    for (sums, (sine, cosine)) in sum.texels.chunks_mut(width).zip(&rows) {
        for (other, (other_sine, other_cosine)) in (0..).zip(&rows) {
            let between = |turn: f32| cosine * other_cosine + sine * other_sine * turn;
            if between(1.0) <= least_cosine {
                continue;
            }
            let shifts = turns.iter().map(|&turn| between(turn)).enumerate();
            for (shift, between) in shifts.filter(|&(_, between)| between > least_cosine) {
                let weight = kernel(between);
                let (wrapped, ahead) = source.row(other).split_at(shift);
                let (first, rest) = sums.split_at_mut(ahead.len());
                add_scaled(first, ahead, weight);
                add_scaled(rest, wrapped, weight);
            }
        }
    }
}

fn add_scaled(sums: &mut [Vec4], texels: &[Vec4], weight: f32) {
    sums.iter_mut().zip(texels).for_each(|(sum, texel)| *sum += *texel * weight);
}

#[cfg(test)]
mod tests {
    use pleach_math::{UVec2, Vec3};

    use super::*;

    #[test]
    fn the_rings_add_up_to_the_whole_lobe_even_round_a_sun() {
        let sky = |at: UVec2| Vec3::splat(if at == UVec2::new(3, 20) { 3000.0 } else { 0.5 });
        let finest = || Sphere::from_radiance(128, 128, sky);
        let pyramid = [finest(), finest().resized(64), finest().resized(64).resized(32)];
        let [quick, whole] = [&pyramid[..], &pyramid[..1]].map(|levels| ggx(levels, 0.36));
        let errors = quick.radiances().zip(whole.radiances()).map(|(a, b)| (a.x / b.x - 1.0).abs());
        let errors = Vec::from_iter(errors);
        let mean = errors.iter().sum::<f32>() / errors.len() as f32;
        let worst = errors.into_iter().fold(0.0, f32::max);
        assert!(mean < 0.02 && worst < 0.25, "{mean} {worst}");
    }
}
