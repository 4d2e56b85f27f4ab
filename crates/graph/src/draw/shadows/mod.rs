//! Shadow passes: for each light that casts, maps that cover what the camera sees, and the casters
//! that can shade it, wherever they are.

mod extents;
mod window;

use extents::{Receiver, boxes};
use pleach_math::Aabb;
use window::{LightSpace, Window};

use super::batcher::Batcher;
use super::cull::Culler;
use super::sight::Sight;
use super::state::Viewpoint;
use crate::store::next_revision;
use crate::{
    AlphaMode, Batch, DrawList, MAX_SHADOW_LIGHTS, MAX_SHADOW_PASSES, PathId, PlacedLight, Shading,
    ShadowPass, View,
};

/// A directional light has up to so many maps, each for a view this many times shallower than the
/// one before.
const CASCADES: usize = 4;
const CASCADE_RATIO: f64 = 4.0;

/// Working space.
#[derive(Default)]
pub(super) struct Shadows {
    receivers: Vec<Receiver>,
    visible: Vec<PathId>,
    windows: Vec<Window>,
    /// Passes that are not in use, kept for their memory.
    spare: Vec<ShadowPass>,
}

impl Shadows {
    /// Makes the passes of a list that has its lights and batches.
    pub(super) fn fill(
        &mut self,
        view: View<'_>,
        viewpoint: &Viewpoint,
        culler: &mut Culler,
        batcher: &mut Batcher,
        list: &mut DrawList,
    ) {
        // Reversed, so that each pass is given the memory that it had in the last frame.
        self.spare.extend(list.shadows.drain(..).rev());
        list.shadow_map_size =
            (list.size.max_element() / 4 * 3).clamp(512, 2048).next_power_of_two();
        let count =
            list.lights.iter().filter(|placed| casts(placed)).count().min(MAX_SHADOW_LIGHTS);
        let sight = Sight::new(viewpoint);
        let mut next = 0;
        for _ in 0..count {
            let light = next + list.lights[next..].iter().position(casts).unwrap_or_default();
            next = light + 1;
            let space = LightSpace::new(&list.lights[light], viewpoint.camera.position);
            self.receivers.clear();
            let receiver = |(own, place)| Receiver::new(&own, place, &sight, &space);
            self.receivers.extend(boxes(view, list).map(receiver));
            self.fit(&sight, &space, list, CASCADES.min(MAX_SHADOW_PASSES / count));
            while let Some(window) = self.windows.pop() {
                let mut pass = self.spare.pop().unwrap_or_default();
                culler.cull_aside(view, viewpoint, &window.frustum(&space), &mut self.visible);
                batcher.fill(view, viewpoint, None, &self.visible, &mut pass.casters);
                pass.casters.batches.retain(takes_part_in_shadows);
                pass.casters.revision = next_revision();
                pass.casters.size = [list.shadow_map_size; 2].into();
                let casters =
                    boxes(view, &pass.casters).map(|(own, place)| space.measure(&own, place));
                let nearest = casters.map(|own| own.min.z).fold(f64::INFINITY, f64::min);
                pass.light = light;
                pass.matrix = window.matrix(&space, nearest);
                pass.texel = window.texel as f32;
                list.shadows.push(pass);
            }
        }
        // A spare pass must not keep meshes and images alive.
        for ShadowPass { casters, .. } in &mut self.spare {
            casters.batches.clear();
            casters.meshes.clear();
        }
    }

    /// Finds one light's windows, widest first.
    fn fit(&mut self, sight: &Sight, space: &LightSpace, list: &DrawList, most: usize) {
        let near = list.depth_range.start;
        let mut far = self.receivers.iter().map(|own| own.depths.end).fold(near, f64::max);
        far = far.min(list.depth_range.end);
        for _ in 0..if space.cone.is_none() && sight.has_perspective { most } else { 1 } {
            let slice: Aabb = sight.corners(near..far).map(|at| space.point(at)).collect();
            let reached = self.receivers.iter().filter(|own| own.depths.start <= far);
            let parts = reached.map(|own| own.bounds.intersection(slice));
            let covered = parts.fold(Aabb::EMPTY, Aabb::union);
            let Some(window) = Window::new(covered, space, list.shadow_map_size) else { return };
            if self.windows.last().is_none_or(|wider| window.texel < wider.texel / 1.5) {
                self.windows.push(window);
            }
            far /= CASCADE_RATIO;
            if far <= near {
                return;
            }
        }
    }
}

fn casts(placed: &PlacedLight) -> bool {
    placed.light.casts_shadows()
}

/// Whether a batch is lit faces. What is unlit is a lamp, a sky or a label, and must not block light.
fn takes_part_in_shadows(batch: &Batch) -> bool {
    batch.mesh.triangle_count() > 0
        && batch.state.fill.has_faces()
        && batch.material.shading != Shading::Unlit
        && batch.material.alpha != AlphaMode::Add
}
