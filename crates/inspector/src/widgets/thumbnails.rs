//! Small pictures of a scene's images.

use std::collections::HashMap;

use egui::{Color32, ColorImage, Response, TextureHandle, Ui, Vec2};
use pleach_graph::{Image, Pixels};

use crate::cache::Cached;

/// The side of a thumbnail, in texels.
const SIDE: usize = 48;

/// By each image's id, and then its version.
#[derive(Default)]
pub(crate) struct Thumbnails(HashMap<u64, Cached<u64, TextureHandle>>);

impl Thumbnails {
    /// Shows an image in a square of `side` points.
    pub(crate) fn show(&mut self, ui: &mut Ui, image: &Image, side: f32) -> Response {
        let (pixels, version) = image.pixels();
        let upload = || ui.ctx().load_texture("thumbnail", shrink(&pixels), Default::default());
        let thumbnail = self.0.entry(image.id()).or_default().get(version, upload);
        ui.image((thumbnail.id(), Vec2::splat(side)))
    }
}

pub(crate) fn size_text(image: &Image) -> String {
    let (pixels, _) = image.pixels();
    format!("{} × {}", pixels.size().x, pixels.size().y)
}

fn shrink(pixels: &Pixels) -> ColorImage {
    let [width, height] = pixels.size().to_array().map(|side| side as usize);
    let (texels, _) = pixels.rgba().as_chunks();
    let colors = (0..SIDE * SIDE).map(|index| {
        let x = index % SIDE * width / SIDE;
        let y = index / SIDE * height / SIDE;
        let [red, green, blue, alpha] = texels[y * width + x];
        Color32::from_rgba_unmultiplied(red, green, blue, alpha)
    });
    ColorImage::new([SIDE; 2], colors.collect())
}
