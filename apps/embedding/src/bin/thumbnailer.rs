//! With no display, a model becomes a picture, and a depth and a path for each pixel.

use std::collections::BTreeMap;
use std::path::PathBuf;

use clap::Parser;
use image::{GrayImage, RgbImage};
use pleach::prelude::*;

const SIDE: u32 = 256;

/// Writes thumbnail.png, depths.png and paths.png, and lists the paths that can be seen.
#[derive(Parser)]
struct Arguments {
    /// A glTF, OBJ or STL file.
    model: PathBuf,
}

fn main() -> pleach::Result<()> {
    let mut scene = Scene::new();
    let model = scene.load(Arguments::parse().model)?;
    scene.add(scene.root(), &model.hook)?;

    let view = scene.update();
    let camera = CameraControls::default().set_aspect(1.0).frame_all(view).camera();
    let mut state = ViewState::new(camera, [SIDE, SIDE]);
    let list = view.draw_list(&mut state)?;
    let mut gl = Headless::new()?;
    gl.set_background(Color::TRANSPARENT).render(list)?.save_png("thumbnail.png")?;
    let survey = gl.survey(list)?;

    // The number of pixels that each path has, and the depth of the nearest.
    let mut seen = BTreeMap::<PathId, (u32, f32)>::new();
    for (path, &depth) in survey.paths().iter().zip(survey.depths()) {
        if let Some(path) = *path {
            let (pixels, nearest) = seen.entry(path).or_insert((0, depth));
            *pixels += 1;
            *nearest = nearest.min(depth);
        }
    }
    for (&path, (pixels, nearest)) in &seen {
        println!("{}: {pixels} pixels, from {nearest:.3} away", view.path(path)?);
    }

    // Nearer is brighter, and each path has a colour of its own.
    let nearest = survey.depths().iter().copied().fold(f32::INFINITY, f32::min);
    let grey = |x, y| [(255.0 * (nearest / survey.depth(x, y)).powi(2)) as u8].into();
    GrayImage::from_fn(SIDE, SIDE, grey).save("depths.png")?;
    let color = |path: PathId| [97, 59, 151].map(|step| (64 + path.index() * step % 191) as u8);
    let color = |x, y| survey.path(x, y).map_or([0; 3], color).into();
    Ok(RgbImage::from_fn(SIDE, SIDE, color).save("paths.png")?)
}
