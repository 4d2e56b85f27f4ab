//! Choosing where to cut a curve, or a surface along one of its parameters.

use std::f64::consts::TAU;

use pleach_math::DVec3;

/// The most pieces for one curve, whatever the tolerance.
const MOST_PIECES: f64 = 65_536.0;
/// A circle has eight sides, however small it is.
const WIDEST_TURN: f64 = TAU / 8.0;

/// How closely a mesh follows the model.
#[derive(Clone, Copy)]
pub(crate) struct Tolerance {
    /// In the file's units.
    pub distance: f64,
    /// The most that one piece of a curve may turn.
    pub angle: f64,
    /// Whether the distance is a share of the body's size.
    is_relative: bool,
}

impl Tolerance {
    pub(crate) fn new(distance: Option<f64>) -> Self {
        match distance {
            Some(distance) => Self { distance, angle: TAU / 12.0, is_relative: false },
            None => Self { distance: 0.0, angle: TAU / 32.0, is_relative: true },
        }
    }

    /// For a body that is at least this large. An `f32` could not show a much finer one.
    pub(crate) fn for_size(self, size: f64) -> Self {
        let share = if self.is_relative { 5e-4 } else { 1e-6 };
        Self { distance: self.distance.max(share * size), ..self }
    }

    /// For pieces that are half as long.
    pub(crate) fn halved(self) -> Self {
        Self { distance: self.distance / 4.0, angle: self.angle / 2.0, ..self }
    }

    /// A surface may sag both ways at once, so each way has half.
    fn sag(self) -> f64 {
        self.distance / 2.0
    }

    /// How many pieces an arc needs, as a real number.
    fn pieces(self, length: f64, turn: f64) -> f64 {
        let for_distance = (turn * length / (8.0 * self.sag())).sqrt();
        let for_angle = (turn / self.angle).min(8.0 * length / self.distance);
        for_distance.max(for_angle).max(turn / WIDEST_TURN)
    }
}

/// Parameters from the first of the `probes` to the last, between which each of some `curves` is
/// straight enough. The bends are measured at the probes, and shared out equally.
pub(crate) fn subdivide(
    probes: &[f64],
    curves: usize,
    point: impl Fn(usize, f64) -> DVec3,
    tolerance: Tolerance,
) -> Vec<f64> {
    if probes.len() <= 2 {
        return vec![probes[0], probes[probes.len() - 1]];
    }
    let mut costs = vec![0.0_f64; probes.len() - 1];
    for curve in 0..curves {
        let points = Vec::from_iter(probes.iter().map(|&t| point(curve, t)));
        let chords = Vec::from_iter(points.array_windows().map(|&[a, b]| b - a));
        let turns = Vec::from_iter(chords.array_windows().map(|&[a, b]| turn(a, b, tolerance)));
        for (at, cost) in costs.iter_mut().enumerate() {
            let turn = (turns[at.saturating_sub(1)] + turns[at.min(turns.len() - 1)]) / 2.0;
            *cost = cost.max(tolerance.pieces(chords[at].length(), turn));
        }
    }
    let is_straight = |from: f64, to: f64| {
        (0..curves).all(|curve| {
            let [a, middle, b] = [from, from.midpoint(to), to].map(|t| point(curve, t));
            let sag = (middle - a).reject_from(b - a).length();
            sag.is_nan() || sag <= 1.25 * tolerance.sag()
        })
    };
    // A long straight that ends in a bend costs little, and may still be far from its chord.
    let mut pending = share_out(probes, &costs);
    let most = 8 * pending.len();
    pending.reverse();
    let mut cuts = Vec::from_iter(pending.pop());
    while let (Some(&from), Some(&to)) = (cuts.last(), pending.last()) {
        match cuts.len() + pending.len() >= most || is_straight(from, to) {
            true => cuts.extend(pending.pop()),
            false => pending.push(from.midpoint(to)),
        }
    }
    cuts
}

/// Chords that are next to nothing, as at a pole, have no direction.
fn turn(a: DVec3, b: DVec3, tolerance: Tolerance) -> f64 {
    let is_seen = a.length().min(b.length()) > 1e-4 * tolerance.distance;
    if is_seen { a.cross(b).length().atan2(a.dot(b)) } else { 0.0 }
}

fn share_out(probes: &[f64], costs: &[f64]) -> Vec<f64> {
    let total: f64 = costs.iter().sum();
    let pieces = (total - 1e-3).ceil().clamp(1.0, MOST_PIECES);
    let mut cuts = vec![probes[0]];
    let mut before = 0.0;
    for (&[from, to], &cost) in probes.array_windows().zip(costs) {
        while (cuts.len() as f64) < pieces {
            let share = (total * cuts.len() as f64 / pieces - before) / cost;
            if share.is_nan() || share > 1.0 {
                break;
            }
            cuts.push(from + share * (to - from));
        }
        before += cost;
    }
    cuts.push(probes[probes.len() - 1]);
    cuts
}
