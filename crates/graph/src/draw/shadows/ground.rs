//! The ground: a large plane or slab. It cannot shade itself, so however wide it is, a directional
//! light's maps need cover only the other things.

use pleach_math::{DVec3, Vec3};
use pleach_mesh::Mesh;

use super::extents::{Body, Receiver};
use crate::{DrawList, PathId, View};

/// Something may sink into the ground by this share of its own size, and still be standing on it.
const SINKING: f64 = 1e-3;

pub(super) struct Ground {
    pub(super) path: PathId,
    /// Whether anything in sight is on its far side from the light.
    pub(super) casts: bool,
}

impl Ground {
    /// That of a light that shines along `direction`.
    pub(super) fn find(
        view: View<'_>,
        list: &DrawList,
        receivers: &[Receiver],
        direction: Vec3,
    ) -> Option<Self> {
        let large = receivers.iter().filter(|own| own.is_large).map(|own| &own.body);
        let ground = large.max_by(|a, b| a.diagonal().total_cmp(&b.diagonal()))?;
        let batch = &list.batches[ground.batch];
        let to_mesh = ground.place.inverse()?;
        let mut meshes = view.occurrence(ground.path).ok()?.meshes();
        let mesh = meshes.next()?;
        let is_simple = batch.poses.is_empty()
            && !batch.is_displaced()
            && meshes.next().is_none()
            && (is_flat(mesh) || (batch.is_unbroken() && is_box(mesh)))
            && !ground.bounds.contains(to_mesh.point(DVec3::ZERO));
        let others = receivers.iter().map(|own| &own.body).filter(|own| own.path != ground.path);
        is_simple.then(|| Self { path: ground.path, casts: shades_any(ground, direction, others) })
    }
}

fn is_flat(mesh: &Mesh) -> bool {
    mesh.bounds().size().min_element() == 0.0
}

fn is_box(mesh: &Mesh) -> bool {
    let [min, max] = [mesh.bounds().min, mesh.bounds().max].map(|corner| corner.as_vec3());
    let is_corner = |at: &Vec3| (at.cmpeq(min) | at.cmpeq(max)).all();
    mesh.triangle_count() == 12 && mesh.positions().iter().all(is_corner) && mesh.is_closed()
}

fn shades_any<'a>(
    ground: &Body,
    direction: Vec3,
    mut others: impl Iterator<Item = &'a Body>,
) -> bool {
    let Body { bounds, place, .. } = ground;
    let sides = DVec3::AXES.map(|axis| place.vector(axis * bounds.size()).length());
    let across = place.normal(DVec3::AXES[DVec3::from(sides).min_position()]).normalize_or_zero();
    let up = across * -across.dot(direction.into()).signum();
    let heights = |body: &Body| body.bounds.corners().map(|at| body.place.point(at).dot(up));
    let top = heights(ground).into_iter().fold(f64::NEG_INFINITY, f64::max);
    others.any(|own| heights(own).iter().any(|&height| height < top - SINKING * own.diagonal()))
}
