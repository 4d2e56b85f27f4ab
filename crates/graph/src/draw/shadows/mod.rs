//! Shadow passes: for each light that casts, maps that cover what the camera sees, and the casters
//! that can shade it, wherever they are.

mod clip;
mod extents;
mod ground;
mod space;
mod window;

use extents::{Coverage, Receiver, Slice, bodies};
use ground::Ground;
use pleach_math::{Aabb, DVec3};
use space::LightSpace;
use window::Window;

use super::batcher::Batcher;
use super::cull::Culler;
use super::sight::Sight;
use super::state::Viewpoint;
use crate::store::next_revision;
use crate::{
    AlphaMode, Batch, DrawList, MAX_SHADOW_LIGHTS, MAX_SHADOW_PASSES, PathId, Shading, ShadowPass,
    View,
};

/// A directional light has up to so many maps, each for a view at least this many times shallower than
/// the one before.
const CASCADES: usize = 8;
const CASCADE_RATIO: f64 = 4.0;

/// If a map for each face of each light would take more texels than this, the maps are half as wide.
const MOST_TEXELS: usize = 1 << 25;

/// How far `f32` may misplace a caster's surface, as a share of the distance to its corners.
const ROUNDING: f64 = 2e-7;

/// Working space.
#[derive(Default)]
pub(super) struct Shadows {
    receivers: Vec<Receiver>,
    visible: Vec<PathId>,
    windows: Vec<Window>,
    /// Passes that are not in use, kept for their memory.
    spare: Vec<ShadowPass>,
}

/// What finds a window's casters.
struct Finder<'a> {
    view: View<'a>,
    viewpoint: &'a Viewpoint,
    sight: Sight,
    culler: &'a mut Culler,
    batcher: &'a mut Batcher,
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
        let lights = std::mem::take(&mut list.lights);
        let casting = lights.iter().enumerate().filter(|(_, placed)| placed.light.casts_shadows());
        let casting = casting.take(MAX_SHADOW_LIGHTS);
        let spaces = |placed| LightSpace::all(placed, viewpoint.camera.position);
        let count = casting.clone().count();
        let faces = casting.clone().flat_map(|(_, placed)| spaces(placed)).count();
        let side = (list.size.max_element() / 4 * 3).clamp(512, 2048).next_power_of_two();
        let is_too_much = faces * side.pow(2) as usize > MOST_TEXELS;
        list.shadow_map_size = if is_too_much { side / 2 } else { side };

        let mut finder = Finder { view, viewpoint, sight: Sight::new(viewpoint), culler, batcher };
        self.receivers.clear();
        if count > 0 {
            let receiver = |body| Receiver::new(body, viewpoint, &finder.sight);
            self.receivers.extend(bodies(view, list).map(receiver));
        }
        for (light, placed) in casting {
            for space in spaces(placed) {
                let find_ground = || Ground::find(view, list, &self.receivers, placed.direction);
                let ground = space.cone.is_none().then(find_ground).flatten();
                let most = CASCADES.min(MAX_SHADOW_PASSES / count);
                self.fit(&mut finder, &space, ground.as_ref(), list, most);
                let spared = ground.filter(|ground| !ground.casts).map(|ground| ground.path);
                while let Some(window) = self.windows.pop() {
                    let pass = self.pass(&mut finder, &space, &window, spared);
                    list.shadows.push(ShadowPass { light, ..pass });
                }
            }
        }
        list.lights = lights;
        // A spare pass must not keep meshes and images alive.
        for ShadowPass { casters, .. } in &mut self.spare {
            casters.batches.clear();
            casters.meshes.clear();
        }
    }

    /// Finds the windows in one space, widest first.
    fn fit(
        &mut self,
        finder: &mut Finder,
        space: &LightSpace,
        ground: Option<&Ground>,
        list: &DrawList,
        most: usize,
    ) {
        let near = list.depth_range.start;
        let reach = finder.viewpoint.lighting.shadow_reach(list.shadow_map_size).into();
        let window = |covered| Window::new(covered, space, list.shadow_map_size, reach);
        let cover = |receivers: &[Receiver], finder: &Finder, far, shaded: Option<&Aabb>| {
            let slice = Slice::new(finder.viewpoint, &finder.sight, near..far);
            Coverage::new(receivers, &slice, space, shaded)
        };
        let mut all = cover(&self.receivers, finder, list.depth_range.end, None);
        let mut shaded = None;
        if let (Some(ground), Some(widest)) = (ground, window(all.bounds)) {
            let pass = self.pass(finder, space, &widest, Some(ground.path));
            let casters = bodies(finder.view, &pass.casters);
            let boxes = casters.map(|body| space.measure(&body.bounds, body.place));
            let bounds = boxes.fold(Aabb::EMPTY, Aabb::union);
            self.spare.push(pass);
            if bounds.is_empty() {
                return;
            }
            let blur = 1.5 * reach / f64::from(list.shadow_map_size);
            let bounds = bounds.grown(blur * bounds.size().truncate().max_element());
            all = cover(&self.receivers, finder, list.depth_range.end, Some(shaded.insert(bounds)));
        }
        self.windows.extend(window(all.bounds));
        if space.cone.is_some() || !finder.sight.has_perspective {
            return;
        }
        let nearest = all.depths.start.max(near);
        let mut far = all.depths.end.min(list.depth_range.end);
        let ratio = CASCADE_RATIO.max((far / nearest).powf(1.0 / most as f64));
        for _ in 1..most {
            far /= ratio;
            let covered = || cover(&self.receivers, finder, far, shaded.as_ref()).bounds;
            let Some(finer) = (far > nearest).then(covered).and_then(window) else { return };
            if self.windows.last().is_none_or(|wider| finer.texel < wider.texel / 1.5) {
                self.windows.push(finer);
            }
        }
    }

    /// The pass of a window, in which the `spared` path casts nothing.
    fn pass(
        &mut self,
        Finder { view, viewpoint, culler, batcher, .. }: &mut Finder,
        space: &LightSpace,
        window: &Window,
        spared: Option<PathId>,
    ) -> ShadowPass {
        let mut pass = self.spare.pop().unwrap_or_default();
        culler.cull_aside(*view, viewpoint, &window.frustum(space), &mut self.visible);
        self.visible.retain(|&path| Some(path) != spared);
        batcher.fill(*view, viewpoint, None, &self.visible, &mut pass.casters);
        pass.casters.batches.retain(takes_part_in_shadows);
        pass.casters.revision = next_revision();
        pass.casters.size = [window.texels; 2].into();
        let boxes =
            bodies(*view, &pass.casters).map(|body| space.measure(&body.bounds, body.place));
        let all = boxes.fold(Aabb::EMPTY, Aabb::union);
        let furthest = if all.is_empty() { DVec3::ZERO } else { all.max.max(-all.min) };
        pass.matrix = window.matrix(space, all.min.z);
        pass.texel = window.texel as f32;
        pass.rounding = (ROUNDING * furthest.max_element()) as f32;
        pass
    }
}

/// Whether a batch is lit faces. What is unlit is a lamp, a sky or a label, and must not block light.
fn takes_part_in_shadows(batch: &Batch) -> bool {
    batch.mesh.triangle_count() > 0
        && batch.state.fill.has_faces()
        && batch.material.shading != Shading::Unlit
        && batch.material.alpha != AlphaMode::Add
}
