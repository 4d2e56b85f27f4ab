//! Replacing the pixels of an image, which other scenes may be showing too.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use super::Scene;
use crate::store::next_revision;
use crate::{Image, Pixels};

/// A revision that is later than every replacement in any scene.
static REPLACED_BY: AtomicU64 = AtomicU64::new(0);

impl Scene {
    /// Gives an image new pixels, of any size, wherever it is used. Another scene that shares it
    /// follows at its next update.
    pub fn replace_image(&mut self, image: &Image, pixels: impl Into<Arc<Pixels>>) {
        self.log_image(image);
        image.replace(pixels.into());
        REPLACED_BY.fetch_max(next_revision(), Ordering::Release);
        self.pending.touch();
    }

    /// Notes a change if an image that the scene uses has been replaced since it last looked.
    #[inline]
    pub(super) fn follow_images(&mut self) {
        let latest = REPLACED_BY.load(Ordering::Acquire);
        let seen = std::mem::replace(&mut self.images_seen, latest);
        if seen != latest && !self.pending.is_touched() && self.has_image_replaced_since(seen) {
            self.pending.touch();
        }
    }

    fn has_image_replaced_since(&self, seen: u64) -> bool {
        let is_newer = |image: &Image| {
            let (_, revision) = image.pixels();
            revision > seen && revision != image.id()
        };
        let resources = &self.graph.resources;
        resources.textures.values().any(|texture| is_newer(&texture.image))
            || (resources.materials.values())
                .any(|material| material.textures().any(|texture| is_newer(&texture.image)))
    }
}
