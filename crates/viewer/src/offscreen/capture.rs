//! What a camera with a depth sensor would record, and what each pixel of that is.

use std::collections::BTreeMap;
use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};

use exr::prelude::{Encoding, Image, SpecificChannels, Vec2, WritableImage};
use pleach_file::Destination;
use pleach_gl::{Headless, Survey};
use pleach_graph::{Failure, PathId, PathRef, Scene, View, ViewState};
use png::{BitDepth, ColorType};

use crate::ViewerError;
use crate::options::has_extension;

/// The files that one view's colour, depth and segmentation are written to. Each appears whole or
/// not at all.
///
/// ```no_run
/// use pleach_gl::Headless;
/// use pleach_graph::{Scene, ViewState};
/// use pleach_math::{Camera, Lens};
/// use pleach_viewer::Capture;
///
/// # let mut scene = Scene::new();
/// let lens = Lens::from_intrinsics([615.0, 615.0, 320.0, 240.0], [640, 480]);
/// let mut state = ViewState::new(Camera::default().with_lens(lens), [640, 480]);
/// let files = Capture::new().color("rgb.png").depth("depth.exr").segmentation("ids.png");
/// files.write(&mut Headless::new()?, scene.update(), &mut state)?;
/// # Ok::<(), pleach_graph::Failure>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct Capture {
    pub(crate) color: Option<PathBuf>,
    pub(crate) depth: Option<PathBuf>,
    pub(crate) segmentation: Option<PathBuf>,
}

/// What a [`Capture`] could not hold.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Captured {
    /// The pixels of a PNG of depths that have 0, although they show something. It is not within
    /// 1 to 65,535 millimetres.
    pub out_of_range: usize,
}

impl Capture {
    /// No files yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds the picture, as a `.png`.
    pub fn color(self, file: impl Into<PathBuf>) -> Self {
        Self { color: Some(file.into()), ..self }
    }

    /// Adds each pixel's distance in front of the camera's plane.
    ///
    /// A `.png` has 16-bit millimetres, taking a unit to be a metre, and 0 where there is nothing. An
    /// `.exr` has 32-bit floats in its channel `Z`, and infinity there.
    pub fn depth(self, file: impl Into<PathBuf>) -> Self {
        Self { depth: Some(file.into()), ..self }
    }

    /// Adds each pixel's id, as a `.png` in which that is red + 256 green + 65,536 blue, or 0 where
    /// there is nothing. A path's id is its [index](PathId::index) plus 1, so it is the same in every view.
    ///
    /// A `.json` file beside it gives each id that is seen the names along its path.
    pub fn segmentation(self, file: impl Into<PathBuf>) -> Self {
        Self { segmentation: Some(file.into()), ..self }
    }

    /// Draws a view, and writes the files.
    pub fn write(
        &self,
        gl: &mut Headless,
        view: View<'_>,
        state: &mut ViewState,
    ) -> Result<Captured, Failure> {
        self.check()?;
        let list = view.draw_list(state)?;
        if let Some(file) = &self.color {
            gl.render(list)?.save_png(file)?;
        }
        if !self.needs_survey() {
            return Ok(Captured::default());
        }
        Ok(self.write_survey(&gl.survey(list)?, &view)?)
    }

    /// Refuses a wrong name or place before any file is written.
    pub(crate) fn check(&self) -> Result<(), ViewerError> {
        let kinds: [(_, &[&str]); 3] = [
            (&self.color, &["png"]),
            (&self.depth, &["png", "exr"]),
            (&self.segmentation, &["png"]),
        ];
        let mut taken = Vec::new();
        for (file, extensions) in kinds {
            let Some(file) = file else { continue };
            if !has_extension(file, extensions) {
                let fault = format!("its name must end in .{}", extensions.join(" or ."));
                return Err(ViewerError::write(file, fault));
            }
            let place = Destination::new(file).map_err(|cause| ViewerError::write(file, cause))?;
            if taken.iter().any(|other: &Destination| other.path() == place.path()) {
                return Err(ViewerError::write(file, "it is given for two pictures"));
            }
            taken.push(place);
        }
        Ok(())
    }

    pub(crate) fn needs_survey(&self) -> bool {
        self.depth.is_some() || self.segmentation.is_some()
    }

    /// Writes all but the colour.
    pub(crate) fn write_survey(
        &self,
        survey: &Survey,
        scene: &Scene,
    ) -> Result<Captured, ViewerError> {
        let mut captured = Captured::default();
        match &self.depth {
            Some(file) if has_extension(file, &["exr"]) => save(file, |to| write_exr(survey, to))?,
            Some(file) => {
                let is_lost = |&&depth: &&f32| depth.is_finite() && millimetres(depth) == 0;
                captured.out_of_range = survey.depths().iter().filter(is_lost).count();
                let bytes = survey.depths().iter().flat_map(|&it| millimetres(it).to_be_bytes());
                let format = (ColorType::Grayscale, BitDepth::Sixteen);
                save(file, |to| write_png(survey, format, &Vec::from_iter(bytes), to))?;
            }
            None => {}
        }
        if let Some(file) = &self.segmentation {
            let (bytes, table) =
                ids(survey, scene).map_err(|cause| ViewerError::write(file, cause))?;
            save(file, |to| write_png(survey, (ColorType::Rgb, BitDepth::Eight), &bytes, to))?;
            save(&file.with_extension("json"), |to| Ok(serde_json::to_writer_pretty(to, &table)?))?;
        }
        Ok(captured)
    }
}

/// Zero for what 16 bits cannot hold, as a sensor gives.
fn millimetres(depth: f32) -> u16 {
    u16::try_from((depth * 1e3).round() as u32).unwrap_or(0)
}

/// Three bytes for each pixel, and the names of the ids.
fn ids(survey: &Survey, scene: &Scene) -> Result<(Vec<u8>, BTreeMap<u32, String>), Failure> {
    let mut bytes = Vec::with_capacity(3 * survey.paths().len());
    let mut table = BTreeMap::new();
    for run in survey.paths().chunk_by(|a, b| a == b) {
        let id = run[0].map_or(0, |path: PathId| path.index() as u32 + 1);
        let [red, green, blue, 0] = id.to_le_bytes() else {
            return Err(Failure::new(format!("the id {id} does not fit in 24 bits")));
        };
        bytes.extend(run.iter().flat_map(|_| [red, green, blue]));
        if let Some(path) = run[0].filter(|_| !table.contains_key(&id)) {
            table.insert(id, names(scene.path(path)?));
        }
    }
    Ok((bytes, table))
}

/// From the top down. Nodes that have no name are left out.
fn names(path: PathRef<'_>) -> String {
    let mut names = Vec::from_iter(path.ancestry().filter_map(|above| above.node().name()));
    names.reverse();
    names.join("/")
}

fn save(
    file: &Path,
    fill: impl FnOnce(&mut dyn Write) -> Result<(), Failure>,
) -> Result<(), ViewerError> {
    let outcome = Destination::new(file).map_err(Failure::from).and_then(|it| it.replace(fill));
    outcome.map_err(|cause| ViewerError::write(file, cause))
}

fn write_png(
    survey: &Survey,
    (color, depth): (ColorType, BitDepth),
    bytes: &[u8],
    to: &mut dyn Write,
) -> Result<(), Failure> {
    let mut encoder = png::Encoder::new(to, survey.size().x, survey.size().y);
    encoder.set_color(color);
    encoder.set_depth(depth);
    encoder.set_compression(png::Compression::Fast);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(bytes)?;
    Ok(writer.finish()?)
}

fn write_exr(survey: &Survey, to: &mut dyn Write) -> Result<(), Failure> {
    let depth = |Vec2(x, y): Vec2<usize>| (survey.depth(x as u32, y as u32),);
    let channels = SpecificChannels::build().with_channel::<f32>("Z").with_pixel_fn(depth);
    let size = (survey.size().x as usize, survey.size().y as usize);
    // The encoder has to seek.
    let mut file = Cursor::new(Vec::new());
    let image = Image::from_encoded_channels(size, Encoding::SMALL_LOSSLESS, channels);
    image.write().to_buffered(&mut file)?;
    Ok(to.write_all(file.get_ref())?)
}
