//! A tube along a curve.

use std::f64::consts::TAU;

use pleach_math::{DQuat, DVec2, DVec3, Vec3};

use super::check::Check;
use super::surface::Surface;
use crate::builder::column;
use crate::vertices::check_finite;
use crate::{IntoMesh, Mesh, MeshError};

/// At a sharp bend, a ring is stretched by no more than this.
const MITRE_LIMIT: f64 = 3.0;

/// A solid tube through some points, which does not twist and keeps its width round bends.
///
/// ```
/// use pleach_mesh::{IntoMesh, Tube};
///
/// let helix = (0..100).map(|step| step as f32 / 5.0).map(|t| [t.cos(), t.sin(), t / 10.0]);
/// assert!(Tube::new(helix, 0.1).into_mesh()?.is_closed());
/// # Ok::<(), pleach_mesh::MeshError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Tube {
    points: Vec<Vec3>,
    radius: f32,
    slices: u32,
    is_loop: bool,
    scalars: Vec<(String, Vec<f32>)>,
}

/// The tube's section at one point.
#[derive(Clone, Copy)]
struct Ring {
    /// The point's number.
    point: usize,
    center: DVec3,
    tangent: DVec3,
    /// The direction of its first vertex.
    normal: DVec3,
    /// Towards the inside of the bend. Its square is the share by which the ring is stretched that way.
    mitre: DVec3,
}

impl Tube {
    /// A tube with flat ends. A point that repeats the one before it is passed over.
    pub fn new(points: impl IntoIterator<Item: Into<Vec3>>, radius: f32) -> Self {
        Self { points: column(points), radius, slices: 16, is_loop: false, scalars: Vec::new() }
    }

    /// Sets the divisions round it, at least 3. The default is 16.
    pub fn slices(self, slices: u32) -> Self {
        Self { slices, ..self }
    }

    /// Joins the last point to the first.
    pub fn looped(self) -> Self {
        Self { is_loop: true, ..self }
    }

    /// Adds a number for each point, which a colour map can show by this name.
    pub fn scalar(
        mut self,
        name: impl Into<String>,
        values: impl IntoIterator<Item = f32>,
    ) -> Self {
        self.scalars.push((name.into(), column(values)));
        self
    }

    /// The numbers of the points that differ from the one before.
    fn distinct(&self) -> Vec<usize> {
        let mut kept = Vec::from_iter(0..self.points.len());
        kept.dedup_by_key(|point| self.points[*point]);
        if self.is_loop && kept.len() > 1 && self.points.first() == self.points.last() {
            kept.pop();
        }
        kept
    }

    /// A loop ends with its first ring again.
    fn rings(&self, kept: &[usize]) -> Vec<Ring> {
        let count = kept.len();
        let at = |nth: usize| self.points[kept[nth % count]].as_dvec3();
        let last_segment = if self.is_loop { count - 1 } else { count - 2 };
        let heading = |segment: usize| (at(segment + 1) - at(segment)).normalize();
        let mut rings = Vec::<Ring>::with_capacity(count + 1);
        for (nth, &point) in kept.iter().enumerate() {
            let leaving = heading(nth.min(last_segment));
            let before = nth.checked_sub(1).unwrap_or(if self.is_loop { last_segment } else { 0 });
            let arriving = heading(before);
            let tangent = (arriving + leaving).try_normalize().unwrap_or(leaving);
            let stretch = tangent.dot(leaving).recip().clamp(1.0, MITRE_LIMIT);
            let mitre = (leaving - arriving).normalize_or_zero() * (stretch - 1.0).sqrt();
            let normal =
                rings.last().map_or(tangent.any_orthonormal_vector(), |it| it.carried_to(tangent));
            rings.push(Ring { point, center: at(nth), tangent, normal, mitre });
        }
        if self.is_loop {
            untwist(&mut rings);
            rings.push(rings[0]);
        }
        rings
    }
}

/// A normal that is carried round a loop comes back turned. Each ring takes a share of turning it back.
fn untwist(rings: &mut [Ring]) {
    let Ring { tangent, normal, .. } = rings[0];
    let arrived = rings[rings.len() - 1].carried_to(tangent);
    let turn = arrived.cross(normal).dot(tangent).atan2(arrived.dot(normal));
    let step = turn / rings.len() as f64;
    for (nth, ring) in rings.iter_mut().enumerate() {
        ring.normal = DQuat::from_axis_angle(ring.tangent, step * nth as f64) * ring.normal;
    }
}

impl Ring {
    /// Its normal after the least turn that gives it another tangent: parallel transport.
    fn carried_to(&self, tangent: DVec3) -> DVec3 {
        let turned = DQuat::from_rotation_arc(self.tangent, tangent) * self.normal;
        turned.reject_from_normalized(tangent).normalize()
    }

    /// The position and the normal at a share of a turn.
    fn at(&self, turns: f64, radius: f64) -> (DVec3, DVec3) {
        let (sine, cosine) = (turns.fract() * TAU).sin_cos();
        let outward = self.normal * cosine + self.tangent.cross(self.normal) * sine;
        (self.center + (outward + self.mitre * outward.dot(self.mitre)) * radius, outward)
    }
}

impl IntoMesh for Tube {
    fn into_mesh(self) -> Result<Mesh, MeshError> {
        let check = Check("tube");
        let radius = check.size("radius", self.radius)?;
        let slices = check.count("slices", self.slices, 3)?;
        check_finite("points", &self.points)?;
        let vertices = self.points.len();
        if let Some((name, own)) = self.scalars.iter().find(|(_, own)| own.len() != vertices) {
            let attribute = format!("values of {name:?}");
            return Err(MeshError::AttributeLength { attribute, count: own.len(), vertices });
        }
        let kept = self.distinct();
        let count = u32::try_from(kept.len()).unwrap_or(u32::MAX);
        check.count("number of distinct points", count, 2 + u32::from(self.is_loop))?;
        let mut surface = Surface::for_grids([[slices, count], [slices, 1]])?;

        let rings = self.rings(&kept);
        let turns = || (0..=slices).map(|slice| f64::from(slice) / f64::from(slices));
        // The point that each run of vertices belongs to.
        let mut owners = Vec::new();
        for (nth, ring) in rings.iter().enumerate() {
            let start = surface.next_vertex();
            for u in turns() {
                let (position, normal) = ring.at(u, radius);
                let v = 1.0 - nth as f64 / (rings.len() - 1) as f64;
                surface.vertex(position, normal, DVec2::new(u, v));
            }
            if let Some(before) = start.checked_sub(slices + 1) {
                (0..slices).for_each(|slice| surface.cell(start + slice, before + slice));
            }
            owners.push(ring.point);
        }
        let ends = [(rings[0], -1.0), (rings[rings.len() - 1], 1.0)];
        for (ring, side) in ends.into_iter().filter(|_| !self.is_loop) {
            let start = surface.next_vertex();
            for u in turns() {
                let uv = 0.5 + DVec2::from_angle(u * TAU) * DVec2::new(side, -1.0) / 2.0;
                surface.vertex(ring.at(u, radius).0, ring.tangent * side, uv);
            }
            for next in start + 1..start + slices - 1 {
                let [b, c] = if side > 0.0 { [next, next + 1] } else { [next + 1, next] };
                surface.triangle([start, b, c]);
            }
            owners.push(ring.point);
        }

        let mut mesh = surface.finish(check.0);
        for (name, values) in self.scalars {
            let of_ring = |&point: &usize| std::iter::repeat_n(values[point], slices as usize + 1);
            mesh = mesh.scalar(name, owners.iter().flat_map(of_ring));
        }
        mesh.into_mesh()
    }
}
