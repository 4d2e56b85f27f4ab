//! Animated PNG.

use std::fs::File;
use std::io::{BufWriter, Read, Seek, SeekFrom, Write};

use pleach_gl::Picture;
use pleach_graph::Failure;
use pleach_math::UVec2;

use super::Encoder;

/// The chunk that counts the frames is among so many of the first bytes.
const HEADER_BYTES: u64 = 256;

pub(super) struct Apng {
    writer: png::Writer<BufWriter<File>>,
    file: File,
    frames: u32,
}

impl Apng {
    pub(super) fn new(file: File, size: UVec2, fps: f64) -> Result<Self, Failure> {
        let mut encoder = png::Encoder::new(BufWriter::new(file.try_clone()?), size.x, size.y);
        encoder.set_color(png::ColorType::Rgba);
        // The number is not known until the end.
        encoder.set_animated(u32::MAX, 0)?;
        // A delay is a ratio of two 16-bit numbers.
        let scale = (f64::from(u16::MAX) / fps.max(1.0)).floor();
        encoder.set_frame_delay(scale as u16, (scale * fps).round() as u16)?;
        Ok(Self { writer: encoder.write_header()?, file, frames: 0 })
    }
}

impl Encoder for Apng {
    fn add(&mut self, picture: &Picture) -> Result<(), Failure> {
        self.writer.write_image_data(picture.rgba())?;
        self.frames += 1;
        Ok(())
    }

    fn finish(self: Box<Self>) -> Result<(), Failure> {
        let Self { writer, mut file, frames } = *self;
        writer.finish()?;
        let mut header = Vec::new();
        file.rewind()?;
        (&file).take(HEADER_BYTES).read_to_end(&mut header)?;
        let start = header.windows(4).position(|name| name == b"acTL");
        let start = start.ok_or_else(|| Failure::new("the PNG has no count of frames"))?;
        // Its name, its count, and its number of plays, where 0 is for ever.
        let chunk = [*b"acTL", frames.to_be_bytes(), [0; 4]].concat();
        file.seek(SeekFrom::Start(start as u64))?;
        file.write_all(&chunk)?;
        Ok(file.write_all(&crc32fast::hash(&chunk).to_be_bytes())?)
    }
}
