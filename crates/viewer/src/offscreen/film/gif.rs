//! GIF. A frame has only the pixels that have changed, which keeps the rest from flickering.

use std::fs::File;
use std::io::{BufWriter, Write};

use gif::{DisposalMethod, Frame, Repeat};
use pleach_gl::Picture;
use pleach_graph::Failure;
use pleach_math::UVec2;

use super::Encoder;
use super::palette::{CLEAR, quantize};

/// Browsers take a delay of under two hundredths of a second to be ten.
const MOST_FPS: f64 = 50.0;

pub(super) struct Gif {
    encoder: gif::Encoder<BufWriter<File>>,
    fps: f64,
    frames: u32,
    /// The last frame and its pixels. It waits, since the next says whether it must be wiped.
    last: Option<(Frame<'static>, Vec<[u8; 4]>)>,
}

impl Gif {
    pub(super) fn new(file: File, size: UVec2, fps: f64) -> Result<Self, Failure> {
        if fps > MOST_FPS {
            return Err(Failure::new("a GIF has at most 50 pictures a second"));
        }
        let [width, height] = [size.x, size.y].map(u16::try_from);
        let mut encoder = gif::Encoder::new(BufWriter::new(file), width?, height?, &[])?;
        encoder.set_repeat(Repeat::Infinite)?;
        Ok(Self { encoder, fps, frames: 0, last: None })
    }

    /// In hundredths of a second. Rounding each frame's end, and not its length, keeps the pace.
    fn next_delay(&mut self) -> u16 {
        let [start, end] =
            [0, 1].map(|next| (f64::from(self.frames + next) * 100.0 / self.fps).round());
        self.frames += 1;
        (end - start) as u16
    }
}

fn is_clear(pixel: &[u8; 4]) -> bool {
    pixel[3] < 128
}

impl Encoder for Gif {
    fn add(&mut self, picture: &Picture) -> Result<(), Failure> {
        let pixels = picture.pixels();
        let is_cut_out = pixels.iter().any(is_clear);
        let dispose = if is_cut_out { DisposalMethod::Background } else { DisposalMethod::Keep };
        let mut shown = Vec::new();
        if let Some((frame, before)) = self.last.take() {
            self.encoder.write_frame(&Frame { dispose, ..frame })?;
            shown = if is_cut_out { Vec::new() } else { before };
        }
        let is_drawn = |at: usize| !is_clear(&pixels[at]) && shown.get(at) != Some(&pixels[at]);
        let (palette, indices) = quantize(pixels, is_drawn);
        let frame = Frame {
            delay: self.next_delay(),
            dispose,
            transparent: Some(CLEAR),
            width: picture.size().x as u16,
            height: picture.size().y as u16,
            palette: Some(palette),
            buffer: indices.into(),
            ..Frame::default()
        };
        self.last = Some((frame, pixels.to_vec()));
        Ok(())
    }

    fn finish(mut self: Box<Self>) -> Result<(), Failure> {
        if let Some((frame, _)) = &self.last {
            self.encoder.write_frame(frame)?;
        }
        Ok(self.encoder.into_inner()?.flush()?)
    }
}
