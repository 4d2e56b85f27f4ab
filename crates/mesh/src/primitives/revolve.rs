//! Surfaces of revolution, which make all the round primitives.
//!
//! A profile lies in a half-plane where `x` is the distance from the axis and `y` the height along
//! it. It runs clockwise round the solid, so down the outside, which decides normals and winding.

use std::f64::consts::TAU;

use pleach_math::{Axis, DVec2};

use super::check::Check;
use super::surface::{Surface, orient};
use crate::{MeshBuilder, MeshError};

/// One smooth stretch of a profile. Normals are split where bands meet.
pub(super) struct Band {
    curve: Curve,
    steps: u32,
    mapping: Mapping,
}

enum Curve {
    Line {
        from: DVec2,
        to: DVec2,
    },
    /// The ends are in turns, clockwise from the top.
    Arc {
        center: DVec2,
        radius: f64,
        turns: [f64; 2],
    },
}

/// How an image lies on a band.
enum Mapping {
    /// Once round the axis, with these values of `v` at the start and the end.
    Wrapped([f64; 2]),
    /// Flat, with the circle of this radius touching the image's edges.
    Flat(f64),
}

impl Band {
    /// A straight wall. It faces outward if it runs down, and inward if it runs up.
    pub(super) fn wall(from: [f64; 2], to: [f64; 2], steps: u32) -> Self {
        let v = if from[1] > to[1] { [0.0, 1.0] } else { [1.0, 0.0] };
        let curve = Curve::Line { from: from.into(), to: to.into() };
        Self { curve, steps, mapping: Mapping::Wrapped(v) }
    }

    /// A flat ring between two radii. It faces up if it runs outward, and down if it runs inward.
    pub(super) fn cap(from: f64, to: f64, height: f64) -> Self {
        Self { mapping: Mapping::Flat(from.max(to)), ..Self::wall([from, height], [to, height], 1) }
    }

    /// Part of a circle, between two angles in turns clockwise from its top.
    pub(super) fn arc(center: [f64; 2], radius: f64, turns: [f64; 2], steps: u32) -> Self {
        let curve = Curve::Arc { center: center.into(), radius, turns };
        Self { curve, steps, mapping: Mapping::Wrapped([0.0, 1.0]) }
    }

    /// The same band, showing only the part of the image between two values of `v`.
    pub(super) fn showing(self, v: [f64; 2]) -> Self {
        Self { mapping: Mapping::Wrapped(v), ..self }
    }

    /// The point and the normal at `t`, which runs from 0 to 1.
    fn at(&self, t: f64) -> (DVec2, DVec2) {
        match self.curve {
            Curve::Line { from, to } => (from.lerp(to, t), (to - from).perp().normalize()),
            Curve::Arc { center, radius, turns } => {
                let normal = direction(0.25 - mix(turns, t));
                (center + normal * radius, normal)
            }
        }
    }

    /// Adds the circle of vertices at one step, and says whether it has shrunk to a pole.
    fn add_ring(&self, surface: &mut Surface, step: u32, slices: u32, axis: Axis) -> bool {
        let t = f64::from(step) / f64::from(self.steps);
        let (point, normal) = self.at(t);
        // A pole has a vertex in the middle of each slice, to give it that slice's normal and `u`.
        let is_pole = point.x == 0.0;
        let (count, offset) = if is_pole { (slices, 0.5) } else { (slices + 1, 0.0) };
        for slice in 0..count {
            let u = (f64::from(slice) + offset) / f64::from(slices);
            let outward = direction(u);
            let uv = match self.mapping {
                // Seen from the inside, the way round the axis is right to left.
                Mapping::Wrapped(v) if v[0] > v[1] => DVec2::new(1.0 - u, mix(v, t)),
                Mapping::Wrapped(v) => DVec2::new(u, mix(v, t)),
                Mapping::Flat(radius) => {
                    0.5 + outward * DVec2::new(normal.y, -1.0) * point.x / (2.0 * radius)
                }
            };
            let sweep = |profile: DVec2| orient(axis, (outward * profile.x).extend(profile.y));
            surface.vertex(sweep(point), sweep(normal), uv);
        }
        is_pole
    }
}

/// Sweeps a profile round `axis` in `slices` steps, and names the result after the shape.
pub(super) fn revolve(
    shape: Check,
    profile: &[Band],
    slices: u32,
    axis: Axis,
) -> Result<MeshBuilder, MeshError> {
    shape.count("slices", slices, 3)?;
    let mut surface = Surface::for_grids(profile.iter().map(|band| [slices, band.steps]))?;
    for band in profile {
        let mut previous = None;
        for step in 0..=band.steps {
            let lower = surface.next_vertex();
            let ends_at_pole = band.add_ring(&mut surface, step, slices, axis);
            let Some((upper, starts_at_pole)) = previous.replace((lower, ends_at_pole)) else {
                continue;
            };
            for (upper, lower) in (0..slices).map(|slice| (upper + slice, lower + slice)) {
                if starts_at_pole {
                    surface.triangle([upper, lower, lower + 1]);
                } else if ends_at_pole {
                    surface.triangle([upper, lower, upper + 1]);
                } else {
                    surface.cell(upper, lower);
                }
            }
        }
    }
    Ok(surface.finish(shape.0))
}

fn mix([from, to]: [f64; 2], t: f64) -> f64 {
    from * (1.0 - t) + to * t
}

/// The unit vector so many turns counter-clockwise from +X. It is exact at every quarter turn, so
/// seams and poles close without a gap.
fn direction(turns: f64) -> DVec2 {
    let quarters = (turns * 4.0).round();
    let rest = DVec2::from_angle((turns - quarters / 4.0) * TAU);
    [rest, rest.perp(), -rest, -rest.perp()][quarters.rem_euclid(4.0) as usize]
}
