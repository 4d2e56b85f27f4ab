//! MP4, by piping pictures to ffmpeg.

use std::fs::File;
use std::io::{self, ErrorKind, Seek, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use pleach_gl::Picture;
use pleach_graph::Failure;
use pleach_math::UVec2;

use super::Encoder;

/// What browsers and players all take. The colour space is named, or each would guess its own.
const OUTPUT: &str = "-vf scale=out_color_matrix=bt709 -pix_fmt yuv420p -colorspace bt709 \
    -color_primaries bt709 -color_trc iec61966-2-1 -movflags +faststart -f mp4 -y";

pub(super) struct Mp4 {
    ffmpeg: Child,
    /// Its complaints. A pipe could fill up, and then each would wait for the other.
    log: File,
}

impl Mp4 {
    pub(super) fn new(file: &Path, size: UVec2, fps: f64) -> Result<Self, Failure> {
        if size % 2 != UVec2::ZERO {
            return Err(Failure::new("an MP4 needs an even width and height"));
        }
        let log = tempfile::tempfile()?;
        let input = format!(
            "-v error -f rawvideo -pix_fmt rgba -s {}x{} -framerate {fps} -i pipe:0",
            size.x, size.y
        );
        let mut command = Command::new("ffmpeg");
        command.args(input.split_whitespace()).args(OUTPUT.split_whitespace()).arg(file);
        command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(log.try_clone()?);
        match command.spawn() {
            Ok(ffmpeg) => Ok(Self { ffmpeg, log }),
            Err(error) if error.kind() == ErrorKind::NotFound => Err(Failure::new(
                "an MP4 needs ffmpeg, which is not on the PATH: install it, or write a .gif or an .apng",
            )),
            Err(error) => Err(Failure::new(format!("ffmpeg cannot be run: {error}"))),
        }
    }

    /// Ends its input, and waits for it.
    fn wait(&mut self) -> Result<(), Failure> {
        let status = self.ffmpeg.wait()?;
        if status.success() {
            return Ok(());
        }
        self.log.rewind()?;
        let log = io::read_to_string(&self.log).unwrap_or_default();
        Err(Failure::new(format!("ffmpeg failed ({status}): {}", log.lines().next().unwrap_or(""))))
    }
}

impl Encoder for Mp4 {
    fn add(&mut self, picture: &Picture) -> Result<(), Failure> {
        if picture.pixels().iter().any(|pixel| pixel[3] < u8::MAX) {
            return Err(Failure::new("an MP4 cannot be transparent"));
        }
        let pipe = self.ffmpeg.stdin.as_mut().ok_or(ErrorKind::BrokenPipe.into());
        let sent = pipe.and_then(|pipe| pipe.write_all(picture.rgba()));
        // Its own reason for stopping says more than the broken pipe.
        sent.or_else(|broken| self.wait().and(Err(broken.into())))
    }

    fn finish(mut self: Box<Self>) -> Result<(), Failure> {
        self.wait()
    }
}

impl Drop for Mp4 {
    fn drop(&mut self) {
        // It has ended already, unless the film was abandoned.
        _ = self.ffmpeg.kill();
        _ = self.ffmpeg.wait();
    }
}
