//! What can go wrong in drawing.

use std::path::PathBuf;
use std::{fmt, io};

use pleach_draw::MAX_SHADOW_PASSES;

use crate::{DeviceInfo, MAX_PICTURE_PIXELS};

/// Why a picture could not be drawn or saved.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum GlError {
    /// No context could be made, or made current.
    #[error(
        "no headless GL context ({0}). It takes a driver for OpenGL 3.3 or OpenGL ES 3.0, such as \
         Mesa's (on Debian and Ubuntu: libegl1 libegl-mesa0 libgl1-mesa-dri)"
    )]
    NoContext(String),
    /// The device that was chosen is not on offer.
    #[error("no GL device is {choice:?}. The devices are {}", numbered(devices))]
    NoDevice {
        /// The position, or the part of a name, that was asked for.
        choice: String,
        /// What there is to choose among.
        devices: Vec<DeviceInfo>,
    },
    /// The context's version, given here, is too old.
    #[error("Pleach needs OpenGL 3.3 or OpenGL ES 3.0, and this context is {0}")]
    OldContext(String),
    /// A picture is empty or too large.
    #[error(
        "a picture of {width}x{height} cannot be drawn: each side must be 1 to {max_side} pixels, \
         and the whole at most {MAX_PICTURE_PIXELS}"
    )]
    PictureSize {
        /// The width that was asked for.
        width: u32,
        /// The height that was asked for.
        height: u32,
        /// The longest side that this GL can draw.
        max_side: u32,
    },
    /// A mesh, or a list's instances, take this many bytes, which is too many for one GL buffer.
    #[error("a mesh or draw list needs a GL buffer of {0} bytes, and the most is 2 GiB")]
    BufferSize(usize),
    /// A mesh's lines or morph targets, or a list's poses, do not fit in a texture.
    #[error(
        "lines, morph targets or poses need a texture of {bytes} bytes, and this GL's most is {most}"
    )]
    PoseSize {
        /// What they need.
        bytes: usize,
        /// What a texture can hold.
        most: usize,
    },
    /// The batch at this index reaches outside its list's instances, section planes, poses or levels.
    #[error("batch {0} has a range that lies outside its draw list")]
    BatchRange(usize),
    /// A batch has the levels of detail of another mesh.
    #[error("a batch has levels that are not its mesh's")]
    ForeignLevels,
    /// A list has this many shadow passes, which is too many.
    #[error("a draw list has {0} shadow passes, and the most is {MAX_SHADOW_PASSES}")]
    ShadowCount(usize),
    /// A target's [depth](crate::Target::depth) cannot be shared, for this reason.
    #[error("the host's depth buffer cannot be used: {0}")]
    HostDepth(&'static str),
    /// A shader does not compile or link.
    #[error(transparent)]
    Shader(#[from] ShaderError),
    /// The driver refused an object, an upload or a draw, usually for want of memory.
    #[error("the GL driver refused: {0}")]
    Driver(String),
    /// A file could not be written.
    #[error("cannot write {}: {cause}", path.to_string_lossy().replace(char::is_control, "\u{fffd}"))]
    Save {
        /// The file.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
}

fn numbered(devices: &[DeviceInfo]) -> String {
    let names =
        devices.iter().enumerate().map(|(position, own)| format!("{position}: {}", own.name));
    names.collect::<Vec<_>>().join("; ")
}

/// The driver's complaint about a shader.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub struct ShaderError {
    /// Where it failed.
    pub stage: ShaderStage,
    /// The first line at fault, counted from 1 in the user's own text.
    pub line: Option<u32>,
    /// All that the driver said. Its line numbers count in the user's text too.
    pub log: String,
}

/// A step in making a GL program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ShaderStage {
    /// Compiling the text that defines `displace`.
    Vertex,
    /// Compiling the text that defines `shade`.
    Fragment,
    /// Joining the two.
    Link,
}

impl fmt::Display for ShaderError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self.stage {
            ShaderStage::Vertex => "the vertex shader does not compile",
            ShaderStage::Fragment => "the fragment shader does not compile",
            ShaderStage::Link => "the shader does not link",
        })?;
        if let Some(line) = self.line {
            write!(f, " at line {line}")?;
        }
        write!(f, ": {}", self.log)
    }
}
