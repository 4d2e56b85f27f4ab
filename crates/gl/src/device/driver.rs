//! Every way in which the renderer's work depends on the driver, and why.
//!
//! There are two reasons. Mesa's software rasteriser, llvmpipe, has costs unlike any GPU's. And
//! desktop GL before 4.4, which is all that macOS has, does not promise to filter or resolve sRGB
//! in linear light.

/// What to do differently on one driver. The default is what a modern GPU gets.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Driver {
    /// Flush after about this many triangles' worth of work. llvmpipe starts to rasterise only at a
    /// flush, and its threads can then fill one piece of the picture while it shades the vertices of
    /// the next.
    pub flush_after: Option<usize>,
    /// Triangles and points that cannot change a sample are left out on the CPU, as a GPU does in
    /// hardware. See `draw/filter`.
    pub filters_primitives: bool,
    /// Opaque surfaces' shaders encode their colour as sRGB, with GL's encoding off. llvmpipe's takes
    /// most of a plain fragment's time, as it also decodes the colour underneath. GLES cannot turn
    /// it off.
    pub encodes_in_shaders: bool,
    /// A shader resolves multisampling, in place of a blit. llvmpipe keeps our shaders between
    /// processes, but compiles its own for a blit in each. GLES 3.0 cannot read samples.
    pub resolves_in_shader: bool,
    /// Which mipmaps are made on the CPU.
    pub cpu_mipmaps: CpuMipmaps,
    /// An opaque picture is presented by a blit, in place of a shader. Drivers disagree on what a
    /// blit does to sRGB, and a GPU runs the shader in no time. In software it is slow, and Mesa's
    /// desktop GL is known to copy the bytes.
    pub presents_by_blit: bool,
}

/// The images whose mipmaps are not left to `glGenerateMipmap`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum CpuMipmaps {
    #[default]
    None,
    /// macOS averages sRGB bytes as they are, which darkens fine detail.
    Srgb,
    /// llvmpipe compiles a shader for it in every process, which takes far longer than the work.
    All,
}

impl Driver {
    /// For a context with this `GL_RENDERER`.
    pub(super) fn new(renderer: &str, is_es: bool, version: (u32, u32)) -> Self {
        if renderer.starts_with("llvmpipe") {
            Self {
                flush_after: Some(70_000),
                filters_primitives: true,
                encodes_in_shaders: !is_es,
                resolves_in_shader: !is_es,
                cpu_mipmaps: CpuMipmaps::All,
                presents_by_blit: !is_es,
            }
        } else if !is_es && version < (4, 4) {
            Self { resolves_in_shader: true, cpu_mipmaps: CpuMipmaps::Srgb, ..Self::default() }
        } else {
            Self::default()
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_modern_gpu_gets_nothing_that_is_meant_for_another_driver() {
        assert_eq!(Driver::new("NVIDIA GeForce RTX 4090", false, (4, 6)), Driver::default());
        assert_eq!(Driver::new("Mali-G52", true, (3, 0)), Driver::default());
        assert_eq!(Driver::new("zink (llvmpipe (LLVM 15))", false, (4, 5)), Driver::default());
    }
}
