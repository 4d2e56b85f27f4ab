//! Guides: meshes that one view shows among the scene's own.

use std::sync::Arc;

use pleach_math::Transform;
use pleach_mesh::Mesh;

use super::batcher::widen;
use super::sight::Sight;
use super::state::Settings;
use crate::{Batch, DrawList, DrawState, Instance, Material, PathId};

/// A mesh in one view, such as a grid, that is no part of the scene. What is in front hides it. It
/// is blended, has no shadows, and is neither culled nor hit.
#[derive(Clone, Debug, PartialEq)]
pub struct Guide {
    /// The mesh.
    pub mesh: Arc<Mesh>,
    /// How it looks.
    pub material: Arc<Material>,
    /// From its space to the world's.
    pub transform: Transform,
}

/// Puts the guides between a list's opaque batches and its blended ones, on the root's path.
pub(super) fn append(settings: &Settings, sight: &Sight, root: PathId, list: &mut DrawList) {
    let eye = settings.camera.position;
    let forward = settings.camera.forward();
    let (near, far) = settings.camera.lens.range();
    let first_blended = list.blended().start;
    for Guide { mesh, material, transform } in &settings.guides {
        let placed = Transform { translation: transform.translation - eye, ..*transform };
        let depths = mesh.bounds().corners().map(|corner| placed.point(corner).dot(forward) as f32);
        let [least, most] =
            [f32::min, f32::max].map(|pick| depths.into_iter().fold(depths[0], pick));
        let own = widen(least..most, near..far);
        let others = &list.depth_range;
        list.depth_range = own.start.min(others.start)..own.end.max(others.end);
        let seen_from = sight.depths(&mesh.bounds(), &placed).start;
        list.nearest_visible = list.nearest_visible.min(seen_from);

        let start = list.instances.len();
        list.instances
            .push(Instance { rows: super::poses::rows(&placed), color: material.diffuse });
        list.paths.push(root);
        let state =
            DrawState { mirrored: transform.is_mirrored(), blended: true, ..DrawState::default() };
        let batch = Batch {
            mesh: mesh.clone(),
            meshes: 0..0,
            material: material.clone(),
            texture: material.texture.clone(),
            color_map: None,
            state,
            sections: 0..0,
            instances: start..start + 1,
            poses: 0..0,
            detail: None,
        };
        list.batches.push(batch);
    }
    list.batches[first_blended..].rotate_right(settings.guides.len());
}
