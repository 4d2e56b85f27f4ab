//! The command-line options that every viewer takes.

use std::path::{Path, PathBuf};

use clap::{Args, CommandFactory, FromArgMatches, Parser};
use pleach_gl::MAX_PICTURE_PIXELS;
use pleach_math::UVec2;

use crate::{Binding, LightingOptions, ViewerError};

/// The longest side that window systems allow.
const MAX_SIDE: u32 = (1 << 15) - 1;
/// How long a film is, unless its pictures are counted.
const FILM_SECONDS: f64 = 4.0;
/// Those of pictures and films.
pub(crate) const OUT_EXTENSIONS: [&str; 4] = ["png", "apng", "gif", "mp4"];
const SIZES: &str = "1 to 32767 each way, and no more pixels than 8192x8192";
const SCALES: &str = "above 0, and leave no side over 32767 and no more pixels than 8192x8192";

/// How to run. A program with arguments of its own can `#[command(flatten)]` these among them, and
/// give them to [`Viewer::options`](crate::Viewer::options).
#[derive(Args, Clone, Debug, Default, PartialEq)]
#[command(about = None, long_about = None)]
pub struct Options {
    /// Write a picture instead of opening a window
    #[arg(long)]
    pub headless: bool,
    /// The picture's file, by default picture.png, or a film's: .gif, .apng or .mp4. Implies --headless
    #[arg(long, value_name = "FILE")]
    pub out: Option<PathBuf>,
    /// The size of the picture, or of the window in logical pixels
    #[arg(long, value_name = "WxH", value_parser = Options::parse_size)]
    pub size: Option<UVec2>,
    /// The time that the clock starts at, by default 0
    #[arg(long, value_name = "SECONDS", allow_negative_numbers = true)]
    pub time: Option<f64>,
    /// Write this many pictures, as a film or numbered FILE-0000.png and on. Implies --headless
    #[arg(long, value_name = "N")]
    pub frames: Option<u32>,
    /// Pictures for each second of the film or sequence, by default 30
    #[arg(long, value_name = "F")]
    pub fps: Option<f64>,
    /// Start with the inspector hidden
    #[arg(long)]
    pub no_inspector: bool,
    /// How far a surface may move, to draw large models faster. By default pictures are exact, and a window chooses
    #[arg(long, value_name = "PIXELS")]
    pub tolerance: Option<f32>,
    /// The GL device to write pictures with: its position, or part of its name
    #[arg(long, value_name = "N|NAME")]
    pub device: Option<String>,
    /// Films, large pictures, depth and segmentation
    #[command(flatten)]
    pub output: OutputOptions,
    /// Exposure and shading
    #[command(flatten)]
    pub lighting: LightingOptions,
}

/// What is written besides a plain picture. Each of these implies `--headless`.
#[derive(Args, Clone, Debug, Default, PartialEq)]
#[command(about = None, long_about = None)]
pub struct OutputOptions {
    /// Make a film in which the camera goes once round the model
    #[arg(long)]
    pub turntable: bool,
    /// Make a .png one animated file
    #[arg(long)]
    pub animated: bool,
    /// Multiply the picture's size by this, with lines and labels in proportion
    #[arg(long, value_name = "FACTOR")]
    pub scale: Option<f64>,
    /// Write each pixel's depth too: in a 16-bit .png of millimetres, or an .exr
    #[arg(long, value_name = "FILE")]
    pub depth: Option<PathBuf>,
    /// Write each pixel's id too, and beside it a .json table from ids to paths
    #[arg(long, value_name = "FILE.png")]
    pub segmentation: Option<PathBuf>,
}

pub(crate) fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|own| extensions.iter().any(|it| own.eq_ignore_ascii_case(it)))
}

#[derive(Parser)]
struct CommandLine {
    #[command(flatten)]
    options: Options,
}

impl Options {
    /// Reads the program's arguments. On `--help` or a mistake, it says so and ends the process.
    pub(crate) fn from_arguments(title: &str, bindings: &[Binding]) -> Self {
        if cfg!(target_family = "wasm") {
            return Self::default();
        }
        let keys = format!("In the window:\n{}", Binding::listing(bindings));
        let matches = CommandLine::command().about(title.to_owned()).after_help(keys).get_matches();
        Self::from_arg_matches(&matches).unwrap_or_else(|error| error.exit())
    }

    /// Whether pictures are written instead of a window being opened.
    pub fn is_headless(&self) -> bool {
        self.headless
            || self.out.is_some()
            || self.frames.is_some()
            || self.output != OutputOptions::default()
    }

    /// Whether the pictures go in one file. A `.png` with `frames` is numbered unless it is `animated`.
    pub fn is_film(&self) -> bool {
        self.output.animated
            || self.out.as_ref().is_some_and(|out| !has_extension(out, &["png"]))
            || (self.output.turntable && self.frames.is_none())
    }

    /// The pictures for each second.
    pub fn frame_rate(&self) -> f64 {
        self.fps.unwrap_or(30.0)
    }

    /// How many pictures are written, unless it is a single one.
    pub(crate) fn frame_count(&self) -> Option<u32> {
        let of_film = (FILM_SECONDS * self.frame_rate()).round().max(1.0) as u32;
        self.frames.or(self.is_film().then_some(of_film))
    }

    /// The size in physical pixels of what is written, for one in logical pixels.
    pub(crate) fn scaled(&self, size: UVec2) -> UVec2 {
        (size.as_dvec2() * self.output.scale.unwrap_or(1.0)).round().as_uvec2()
    }

    /// Reads a size as `--size` takes it, for a parser of your own.
    pub fn parse_size(text: &str) -> Result<UVec2, &'static str> {
        let size = text
            .split_once(['x', 'X'])
            .and_then(|(x, y)| Some(UVec2::new(x.parse().ok()?, y.parse().ok()?)));
        size.ok_or("expected a width and a height, such as 1280x720")
    }

    /// `size` is the one that will be used, which may be the program's own.
    pub(crate) fn validate(&self, size: UVec2) -> Result<(), ViewerError> {
        let is_known = |out: &PathBuf| has_extension(out, &OUT_EXTENSIONS);
        let fits = |size: UVec2| {
            size.max_element() <= MAX_SIDE
                && (1..=MAX_PICTURE_PIXELS).contains(&size.as_u64vec2().element_product())
        };
        let rules = [
            (
                "out",
                "a file whose name ends in .png, .apng, .gif or .mp4",
                self.out.as_ref().is_none_or(is_known),
            ),
            ("size", SIZES, fits(size)),
            ("scale", SCALES, fits(self.scaled(size))),
            ("time", "finite", self.time.is_none_or(f64::is_finite)),
            (
                "tolerance",
                "finite, and 0 or more",
                self.tolerance.is_none_or(|it| it.is_finite() && it >= 0.0),
            ),
            ("frames", "1 or more", self.frames != Some(0)),
            ("fps", "finite and above 0", self.fps.is_none_or(|fps| fps.is_normal() && fps > 0.0)),
            (
                "fps",
                "given with --frames, or for a film",
                self.fps.is_none() || self.frame_count().is_some(),
            ),
        ];
        let broken = rules.into_iter().find(|&(.., holds)| !holds);
        broken.map_or(Ok(()), |(name, expected, _)| Err(ViewerError::Option { name, expected }))
    }
}
