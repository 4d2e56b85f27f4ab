//! How much a file may ask for.
//!
//! A few bytes can claim gigabytes. So what a load decodes is tied to what it has read, and a claim
//! is refused before anything is allocated for it.

use crate::Cause;

/// The most pixels in one image: 16,384 x 16,384.
pub const MAX_IMAGE_PIXELS: u64 = pleach_graph::Pixels::MAX_COUNT;

/// The most pixels in a panorama: 16,384 x 8,192.
pub const MAX_PANORAMA_PIXELS: u64 = 1 << 27;

/// The most corners of one face of a mesh file. One that crosses itself takes their square to cut up.
pub const MAX_FACE_CORNERS: u64 = 1 << 17;

/// The most bytes in one point of a PCD or LAS file.
pub const MAX_POINT_BYTES: u64 = 1 << 13;

/// The most model files that may be nested one inside another.
pub const MAX_NESTING: u64 = 32;

/// How deeply XML's elements may nest, and a COLLADA or 3MF file's instances.
pub const MAX_XML_DEPTH: u64 = 256;

/// How deeply xacro's elements, macros, includes and expressions may nest, in all.
pub const MAX_XACRO_DEPTH: u64 = 400;

/// The most particles that the emitters of a saved scene may have at a time, in all.
pub const MAX_PARTICLES: u64 = 1 << 26;

/// How deeply the arrays and objects of [`Extras`](crate::Extras) may nest.
pub const MAX_EXTRAS_DEPTH: u64 = 100;

/// The pixels of an image, or of all the images of a model. It allows for a blank image, which
/// shrinks to almost nothing.
pub const PIXELS: Limit = Limit { what: "pixels", base: 1 << 26, per_byte: 10_000 };

/// The pixels of all the images of a model, which are never all blank.
pub const MODEL_PIXELS: Limit = Limit { what: "pixels", base: MAX_IMAGE_PIXELS, per_byte: 256 };

/// The bytes that a glTF file's vertices, keys, nodes and instances take once they are decoded.
pub const DECODED_BYTES: Limit = Limit { what: "decoded bytes", base: 1 << 28, per_byte: 256 };

/// The bytes that the members of a 3MF file unpack to.
pub const UNPACKED_BYTES: Limit = Limit { what: "unpacked bytes", base: 1 << 26, per_byte: 100 };

/// The bytes of all that a xacro file's macros and expressions make on the way to its robot.
pub const EXPANDED_BYTES: Limit = Limit { what: "expanded bytes", base: 1 << 27, per_byte: 256 };

/// The paths of a robot, or of a COLLADA or 3MF model, whose instances multiply.
pub const PATHS: Limit = Limit { what: "paths", base: 1 << 20, per_byte: 1 };

/// An amount that grows with the size of the files that were read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limit {
    /// What is counted.
    pub what: &'static str,
    /// How many any file may have, however small it is.
    pub base: u64,
    /// How many more each byte that was read allows.
    pub per_byte: u64,
}

impl Limit {
    /// The limit for files of this size in all.
    pub const fn for_bytes(self, bytes_read: u64) -> u64 {
        self.per_byte.saturating_mul(bytes_read).saturating_add(self.base)
    }

    pub(crate) fn check(self, count: u64, bytes_read: u64) -> Result<(), Cause> {
        at_most(self.what, count, self.for_bytes(bytes_read))
    }
}

pub(crate) fn check_image([width, height]: [u32; 2]) -> Result<u64, Cause> {
    let pixels = u64::from(width) * u64::from(height);
    at_most("pixels in one image", pixels, MAX_IMAGE_PIXELS).map(|()| pixels)
}

/// A saved skin lists the whole route to each joint, which for a chain grows as its length squared.
pub(crate) fn check_routes(edges: usize, joints: usize) -> Result<(), Cause> {
    at_most("edges in the routes to joints", edges as u64, (1 << 24) + 64 * joints as u64)
}

pub(crate) fn check_particles(count: f64) -> Result<(), Cause> {
    at_most("particles", count as u64, MAX_PARTICLES)
}

pub(crate) fn at_most(what: &'static str, count: u64, limit: u64) -> Result<(), Cause> {
    if count > limit { Err(Cause::TooLarge { what, count, limit }) } else { Ok(()) }
}
