//! The lists that go over a picture: what is on top, outlines, and what is on the screen.

use pleach_math::{Camera, Lens};

use super::batcher::Batcher;
use super::cull::Culler;
use super::highlighted::Highlighted;
use super::lights::Lights;
use super::sight::Sight;
use super::state::{Settings, Viewpoint};
use crate::id::Row;
use crate::store::next_revision;
use crate::{DrawList, Highlight, Overlay, OverlayKind, PathId, View};

/// How many logical pixels in front of the screen, or behind it, content is still drawn.
pub(super) const SCREEN_DEPTH: f64 = 1000.0;

/// Working space.
#[derive(Default)]
pub(super) struct Overlays {
    paths: Vec<PathId>,
    outlined: Highlighted,
    lights: Lights,
    /// Lists that are not in use, kept for their memory.
    spare: Vec<DrawList>,
}

impl Overlays {
    /// Makes a list's overlays, and leaves the culler with the paths that are under them.
    pub(super) fn fill(
        &mut self,
        view: View<'_>,
        viewpoint: &mut Viewpoint,
        culler: &mut Culler,
        batcher: &mut Batcher,
        overlays: &mut Vec<Overlay>,
    ) {
        self.spare.extend(overlays.drain(..).rev().map(|overlay| overlay.list));
        let look = |path: &PathId| view.table.look(Row::of(*path));
        let is_alike = |a: &Highlight, b: &Highlight| (a.color, a.outline) == (b.color, b.outline);
        for alike in viewpoint.highlights.chunk_by(is_alike) {
            let Highlight { color, outline: Some(width), .. } = alike[0] else { continue };
            self.outlined.mark(view, alike, |_| true);
            let is_outlined = |path: &&PathId| self.outlined.of(Row::of(**path)).is_some();
            self.paths.extend(culler.visible.iter().filter(is_outlined));
            let list = self.take_list(view, viewpoint, culler, batcher).map(made_solid);
            overlays.extend(
                list.map(|list| Overlay { kind: OverlayKind::Outline { color, width }, list }),
            );
        }
        if view.table.has_layers() {
            let is_on_top =
                |path: &mut PathId| look(path).is_on_top() && !look(path).branch.on_screen;
            self.paths.extend(culler.visible.extract_if(.., is_on_top));
            if let Some(list) = self.take_list(view, viewpoint, culler, batcher) {
                overlays.insert(0, Overlay { kind: OverlayKind::OnTop, list });
            }

            self.paths.extend(culler.visible.extract_if(.., |path| look(path).branch.on_screen));
            let screen = screen_camera(viewpoint);
            let camera = std::mem::replace(&mut viewpoint.settings.camera, screen);
            let lighting = std::mem::take(&mut viewpoint.settings.lighting);
            let panorama = viewpoint.settings.panorama.take();
            // With no lights, it has the headlight.
            let list = self.take_list(view, viewpoint, &mut Culler::default(), batcher);
            viewpoint.settings.camera = camera;
            viewpoint.settings.lighting = lighting;
            viewpoint.settings.panorama = panorama;
            overlays.extend(list.map(|list| Overlay { kind: OverlayKind::OnScreen, list }));
        }
        // A spare list must not keep meshes and images alive.
        for list in &mut self.spare {
            list.batches.clear();
            list.meshes.clear();
            list.panorama = None;
        }
    }

    /// A list of the paths that have been gathered, if there are any.
    fn take_list(
        &mut self,
        view: View<'_>,
        viewpoint: &Viewpoint,
        culler: &mut Culler,
        batcher: &mut Batcher,
    ) -> Option<DrawList> {
        self.paths.first()?;
        let mut list = self.spare.pop().unwrap_or_default();
        list.revision = next_revision();
        list.camera = viewpoint.camera;
        list.size = viewpoint.size;
        list.pixel_scale = viewpoint.pixel_scale;
        self.lights.gather(view, viewpoint, culler, &mut list);
        list.light_limits.has_shadows = false;
        batcher.fill(view, viewpoint, Some(&Sight::new(viewpoint)), &self.paths, &mut list);
        self.paths.clear();
        Some(list)
    }
}

/// A ghosted part is outlined as a solid one is.
fn made_solid(mut list: DrawList) -> DrawList {
    for batch in list.batches.iter().filter(|batch| batch.state.blended) {
        list.instances[batch.instances.clone()].iter_mut().for_each(|own| own.color.a = 1.0);
    }
    list
}

/// Its unit is a logical pixel.
fn screen_camera(settings: &Settings) -> Camera {
    let height = f64::from(settings.size.y) / f64::from(settings.pixel_scale);
    Camera::default().with_lens(Lens::orthographic(height).with_range(-SCREEN_DEPTH, SCREEN_DEPTH))
}
