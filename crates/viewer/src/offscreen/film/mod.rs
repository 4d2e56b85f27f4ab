//! Films: GIF, animated PNG, and MP4 through ffmpeg.

mod apng;
mod gif;
mod mp4;
mod palette;

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use pleach_file::Destination;
use pleach_gl::Picture;
use pleach_graph::Failure;
use pleach_math::UVec2;
use tempfile::TempPath;

use crate::ViewerError;
use crate::options::{OUT_EXTENSIONS, has_extension};

/// A film that is being written, a picture at a time. Its file appears when it is
/// [finished](Self::finish), and until then an old one is left as it was.
///
/// | Extension | |
/// |---|---|
/// | `.gif` | 255 new colours in each picture, and up to 50 pictures a second. It loops |
/// | `.png`, `.apng` | Exact. It loops |
/// | `.mp4` | By the `ffmpeg` on the `PATH`. It must be opaque, with an even width and height |
///
/// ```no_run
/// # use pleach_graph::{Scene, ViewState};
/// # let mut scene = Scene::new();
/// let mut gl = pleach_gl::Headless::new()?;
/// let mut state = ViewState::new(Default::default(), [640, 360]);
/// let mut film = pleach_viewer::Film::new("run.gif", state.size(), 25.0)?;
/// for _ in 0..100 {
///     film.add(&gl.render(scene.update().draw_list(&mut state)?)?)?;
/// }
/// film.finish()?;
/// # Ok::<(), pleach_graph::Failure>(())
/// ```
pub struct Film {
    encoder: Box<dyn Encoder>,
    /// What the encoder writes, as some formats have to go back to their start.
    draft: TempPath,
    path: PathBuf,
    destination: Destination,
    size: UVec2,
    is_empty: bool,
}

trait Encoder: Send {
    fn add(&mut self, picture: &Picture) -> Result<(), Failure>;
    fn finish(self: Box<Self>) -> Result<(), Failure>;
}

impl Film {
    /// Starts a film of pictures of one size, with so many to a second. Its extension says its format.
    pub fn new(
        path: impl AsRef<Path>,
        size: impl Into<UVec2>,
        fps: f64,
    ) -> Result<Self, ViewerError> {
        let path = path.as_ref();
        Self::start(path, size.into(), fps).map_err(|cause| ViewerError::write(path, cause))
    }

    fn start(path: &Path, size: UVec2, fps: f64) -> Result<Self, Failure> {
        if !has_extension(path, &OUT_EXTENSIONS) {
            return Err(Failure::new("a film's name must end in .gif, .png, .apng or .mp4"));
        } else if !(0.01..=1000.0).contains(&fps) {
            return Err(Failure::new("a film has from 0.01 to 1000 pictures a second"));
        }
        let destination = Destination::new(path)?;
        let (file, draft) = tempfile::NamedTempFile::new()?.into_parts();
        let encoder: Box<dyn Encoder> = if has_extension(path, &["gif"]) {
            Box::new(gif::Gif::new(file, size, fps)?)
        } else if has_extension(path, &["mp4"]) {
            Box::new(mp4::Mp4::new(&draft, size, fps)?)
        } else {
            Box::new(apng::Apng::new(file, size, fps)?)
        };
        Ok(Self { encoder, draft, path: path.to_owned(), destination, size, is_empty: true })
    }

    /// Adds the next picture.
    pub fn add(&mut self, picture: &Picture) -> Result<(), ViewerError> {
        if picture.size() != self.size {
            let [own, wanted] = [picture.size(), self.size].map(|it| format!("{}x{}", it.x, it.y));
            let fault = format!("a picture of {own} does not fit a film of {wanted}");
            return Err(ViewerError::write(&self.path, fault));
        }
        self.encoder.add(picture).map_err(|cause| ViewerError::write(&self.path, cause))?;
        self.is_empty = false;
        Ok(())
    }

    /// Writes the file.
    pub fn finish(self) -> Result<(), ViewerError> {
        let Self { encoder, draft, path, destination, is_empty, .. } = self;
        let finish = || {
            if is_empty {
                return Err(Failure::new("the film has no pictures"));
            }
            encoder.finish()?;
            destination.replace(|to| Ok(io::copy(&mut File::open(&draft)?, to).map(drop)?))
        };
        finish().map_err(|cause| ViewerError::write(&path, cause))
    }
}

impl std::fmt::Debug for Film {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Film").field(&self.path).finish()
    }
}
