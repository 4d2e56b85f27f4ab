//! `pleach render`: pictures with no display.

use std::path::PathBuf;
use std::sync::mpsc;
use std::{panic, thread};

use clap::Args;
use pleach::Result;
use pleach::graph::{Content, PathRef};
use pleach::io::Warning;
use pleach::math::UVec2;
use pleach::prelude::*;
use pleach::viewer::{CameraControls, LightingOptions, Options};

use crate::moment::{Moment, choose};
use crate::reading::Reading;
use crate::terminal::{blame, report};

/// How many of a clip's poses the camera makes room for.
const FRAMED_POSES: u32 = 17;

/// Draws a model to a PNG, with no display
#[derive(Args)]
pub(crate) struct Render {
    #[arg(help = Reading::file_help())]
    file: PathBuf,
    /// The picture's file
    #[arg(short, long, value_name = "OUT.png")]
    out: PathBuf,
    /// The picture's size in pixels [default: 1280x720]
    #[arg(long, value_name = "WxH", value_parser = Options::parse_size)]
    size: Option<UVec2>,
    /// One of the file's cameras [default: a three-quarter view of the whole model]
    #[arg(long, value_name = "INDEX|NAME")]
    camera: Option<String>,
    #[command(flatten)]
    moment: Moment,
    /// The colour behind the model
    #[arg(long, value_name = "#rrggbb|transparent", value_parser = parse_background)]
    background: Option<Color>,
    /// Write this many pictures, numbered OUT-0000.png and on
    #[arg(long, value_name = "N")]
    frames: Option<u32>,
    /// Pictures for each second of the sequence [default: 30]
    #[arg(long, value_name = "F", requires = "frames")]
    fps: Option<f64>,
    /// How far a surface may move, to draw a large model faster [default: 0, which is exact]
    #[arg(long, value_name = "PIXELS")]
    tolerance: Option<f32>,
    /// The GL device: its position, or part of its name. A wrong one lists them [default: the first]
    #[arg(long, value_name = "N|NAME")]
    device: Option<String>,
    #[command(flatten)]
    lighting: LightingOptions,
    #[command(flatten)]
    reading: Reading,
}

impl Render {
    pub(crate) fn run(self) -> Result<()> {
        let file = self.file.clone();
        report(&file, self.draw().map_err(|failure| blame(&file, failure))?);
        Ok(())
    }

    /// Writes the pictures, and returns the load's report.
    fn draw(self) -> Result<Vec<Warning>> {
        let Self { size, frames, fps, tolerance, lighting, .. } = self;
        let out = Some(self.out.clone());
        let time = self.moment.time;
        let device = self.device.clone();
        let options = Options {
            out,
            size,
            time,
            frames,
            fps,
            tolerance,
            device,
            lighting,
            ..Options::default()
        };
        let mut viewer = Viewer::new(Scene::new()).options(options);
        if let Some(background) = self.background {
            viewer = viewer.background(background);
        }
        // The file is read while GL starts, and takes the empty scene's place before any picture.
        let (file, reading) = (self.file.clone(), self.reading.clone());
        let reader = thread::spawn(move || reading.open(&file));
        let (sender, warnings) = mpsc::channel();
        viewer.remote().edit(move |scene, frame| {
            let opened = reader.join().unwrap_or_else(|bug| panic::resume_unwind(bug))?;
            *scene = opened.scene;
            sender.send(opened.report)?;
            self.set_up(scene, frame.camera_mut())
        })?;
        viewer.show()?;
        Ok(warnings.recv()?)
    }

    /// Starts the clip and places the camera. The whole clip is framed, so that nothing leaves the
    /// picture and the view is the same at any time.
    fn set_up(&self, scene: &mut Scene, controls: &mut CameraControls) -> Result<()> {
        let duration = self.moment.play(scene, self.frames.is_some())?;
        if let Some(wanted) = &self.camera {
            let cameras = cameras(scene)?;
            let names = Vec::from_iter(cameras.iter().map(|camera| camera.node().name()));
            controls.look_through(scene, cameras[choose("camera", &names, wanted)?].id())?;
            return Ok(());
        }
        let poses = if duration.is_some() { FRAMED_POSES } else { 1 };
        let step = duration.unwrap_or(0.0) / f64::from(FRAMED_POSES - 1);
        let mut motion = Motion::new();
        controls.frame_poses(scene, 0..poses, |scene, pose| {
            motion.advance_to(scene, step * f64::from(pose))
        })?;
        Ok(())
    }
}

/// The scene's cameras, in the order that `--camera` counts them.
pub(crate) fn cameras(scene: &Scene) -> Result<Vec<PathRef<'_>>> {
    let paths = scene.path(scene.root())?.subtree();
    Ok(paths.filter(|path| matches!(path.node().content(), Content::Camera(_))).collect())
}

fn parse_background(text: &str) -> Result<Color, &'static str> {
    if text.eq_ignore_ascii_case("transparent") {
        return Ok(Color::BLACK.with_alpha(0.0));
    }
    let digits = text.strip_prefix('#').unwrap_or(text);
    let is_hex = digits.len() == 6 && digits.bytes().all(|digit| digit.is_ascii_hexdigit());
    let hex = u32::from_str_radix(digits, 16).ok().filter(|_| is_hex);
    hex.map(Color::srgb_hex).ok_or("expected '#rrggbb' or transparent")
}
