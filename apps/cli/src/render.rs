//! `pleach render`: pictures with no display.

use std::path::PathBuf;
use std::sync::mpsc;
use std::{panic, thread};

use clap::Args;
use pleach::Result;
use pleach::graph::{Content, PathRef};
use pleach::io::{Opened, Warning};
use pleach::math::UVec2;
use pleach::prelude::*;
use pleach::viewer::{LightingOptions, Options, OutputOptions};

use crate::coloring::{Coloring, Shown};
use crate::environment::Environment;
use crate::moment::{Moment, choose};
use crate::reading::{Reading, parse_numbers};
use crate::terminal::{blame, report};

/// How many of a clip's poses the camera makes room for.
const FRAMED_POSES: u32 = 17;

/// Draws a model to a PNG or a film, with no display
#[derive(Args)]
pub(crate) struct Render {
    #[arg(help = Reading::file_help())]
    file: PathBuf,
    /// The picture's file, or a film's: .gif, .apng or .mp4
    #[arg(short, long, value_name = "OUT")]
    out: PathBuf,
    /// The picture's size in pixels [default: 1280x720]
    #[arg(long, value_name = "WxH", value_parser = Options::parse_size)]
    size: Option<UVec2>,
    /// One of the file's cameras [default: a three-quarter view of the whole model]
    #[arg(long, value_name = "INDEX|NAME", conflicts_with = "turntable")]
    camera: Option<String>,
    /// The lens, in pixels as OpenCV has it. --camera may then name any node, as an optical frame
    #[arg(long, value_name = "FX,FY,CX,CY", conflicts_with = "turntable", value_parser = parse_intrinsics)]
    intrinsics: Option<[f64; 4]>,
    #[command(flatten)]
    moment: Moment,
    /// The colour behind the model
    #[arg(long, value_name = "#rrggbb|transparent", value_parser = parse_background, conflicts_with = "show_environment")]
    background: Option<Color>,
    /// Write this many pictures, as a film or numbered OUT-0000.png and on [default for a film: its clip, or 4 s]
    #[arg(long, value_name = "N")]
    frames: Option<u32>,
    /// Pictures for each second of the film or sequence [default: 30]
    #[arg(long, value_name = "F")]
    fps: Option<f64>,
    /// How far a surface may move, to draw a large model faster [default: 0, which is exact]
    #[arg(long, value_name = "PIXELS")]
    tolerance: Option<f32>,
    /// The GL device: its position, or part of its name. A wrong one lists them [default: the first]
    #[arg(long, value_name = "N|NAME")]
    device: Option<String>,
    #[command(flatten)]
    output: OutputOptions,
    #[command(flatten)]
    lighting: LightingOptions,
    #[command(flatten)]
    coloring: Coloring,
    #[command(flatten)]
    environment: Environment,
    #[command(flatten)]
    reading: Reading,
}

impl Render {
    pub(crate) fn run(self) -> Result<()> {
        let file = self.file.clone();
        report(&file, self.draw().map_err(|failure| blame(&file, failure))?);
        Ok(())
    }

    fn options(&self) -> Options {
        Options {
            out: Some(self.out.clone()),
            size: self.size,
            time: self.moment.time,
            frames: self.frames,
            fps: self.fps,
            tolerance: self.tolerance,
            device: self.device.clone(),
            output: self.output.clone(),
            lighting: self.lighting,
            ..Options::default()
        }
    }

    /// Writes the pictures, and returns the load's report.
    fn draw(self) -> Result<Vec<Warning>> {
        let mut options = self.options();
        let is_sequence = options.frames.is_some() || options.is_film();
        // The file is read while GL starts, and takes the empty scene's place before any picture.
        let (file, reading) = (self.file.clone(), self.reading.clone());
        let reader = thread::spawn(move || reading.open(&file));
        let mut open: Box<dyn FnOnce() -> Result<Opened> + Send> =
            Box::new(|| reader.join().unwrap_or_else(|bug| panic::resume_unwind(bug)));
        if is_sequence && options.frames.is_none() {
            // The film is as long as its clip, so that has to be known first.
            let opened = open()?;
            let seconds = self.moment.seconds_left(&opened.scene)?;
            options.frames = seconds.map(|it| (it * options.frame_rate()).round().max(1.0) as u32);
            options.output.animated = true;
            open = Box::new(|| Ok(opened));
        }
        let mut viewer = Viewer::new(Scene::new()).options(options);
        if let Some(background) = self.background {
            viewer = viewer.background(background);
        }
        let viewer = viewer.panorama(self.environment.open()?);
        let (sender, warnings) = mpsc::channel();
        viewer.remote().edit(move |scene, frame| {
            let opened = open()?;
            *scene = opened.scene;
            sender.send(opened.report)?;
            self.coloring.apply(scene, &mut Shown::default())?;
            let duration = self.moment.play(scene, is_sequence)?;
            self.place_camera(scene, frame, duration)
        })?;
        viewer.show()?;
        Ok(warnings.recv()?)
    }

    /// The whole clip is framed, so that nothing leaves the picture and the view is the same at any time.
    fn place_camera(
        &self,
        scene: &mut Scene,
        frame: &mut Frame,
        duration: Option<f64>,
    ) -> Result<()> {
        let state = frame.view_state();
        let size = (state.size().as_vec2() / state.pixel_scale()).round().as_uvec2();
        let lens = self.intrinsics.map(|intrinsics| Lens::from_intrinsics(intrinsics, size));
        let controls = frame.camera_mut();
        if let Some(wanted) = &self.camera {
            let camera = choose_camera(scene, wanted, lens)?;
            controls.look_through(scene, camera)?;
            return Ok(());
        }
        if let Some(Lens::OffAxis { fov, .. }) = lens {
            controls.set_fov(fov);
        }
        let poses = if duration.is_some() { FRAMED_POSES } else { 1 };
        let step = duration.unwrap_or(0.0) / f64::from(FRAMED_POSES - 1);
        let mut motion = Motion::new();
        controls.frame_poses(scene, 0..poses, |scene, pose| {
            motion.advance_to(scene, step * f64::from(pose))
        })?;
        if let Some(lens) = lens {
            let Camera { position, rotation, lens: fitted } = controls.camera();
            let (near, far) = fitted.range();
            let place = Transform::from_translation(position) * Transform::from_rotation(rotation);
            let place = scene.world(scene.root())?.relative(&place).unwrap_or(place);
            let camera =
                scene.add(scene.root(), Node::camera(lens.with_range(near, far)).matrix(place))?;
            controls.look_through(scene, camera)?;
        }
        Ok(())
    }
}

/// One of the file's cameras. With a `lens` it may be any node, which is taken as an optical frame.
fn choose_camera(scene: &mut Scene, wanted: &str, lens: Option<Lens>) -> Result<PathId> {
    let cameras = cameras(scene)?;
    let names = Vec::from_iter(cameras.iter().map(|camera| camera.node().name()));
    let chosen = choose("camera", &names, wanted).map(|position| cameras[position].id());
    let Some(lens) = lens else { return chosen };
    if let Ok(path) = chosen {
        let node = scene.path(path)?.node().id();
        scene.edit(node)?.set_content(lens)?.clear_aspect();
        return Ok(path);
    }
    let mount = scene.find(scene.root(), wanted)?;
    let camera = scene.add(mount, Node::camera(lens).rotate(deg(180.0), Vec3::X))?;
    Ok(scene.path(camera)?.id())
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

fn parse_intrinsics(text: &str) -> Result<[f64; 4], &'static str> {
    let intrinsics = parse_numbers(text).filter(|&[fx, fy, _, _]| fx > 0.0 && fy > 0.0);
    intrinsics
        .ok_or("expected four numbers of pixels, the first two above 0, such as 615,615,320,240")
}
