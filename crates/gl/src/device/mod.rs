//! The GL context, and what it can do.

mod driver;
mod info;

use std::ffi::{CStr, c_void};
use std::ops::Deref;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, OnceLock};

pub(crate) use driver::{CpuMipmaps, Driver};
use glow::HasContext;
pub use info::DeviceInfo;
use pleach_math::UVec2;

use crate::{GlError, MAX_PICTURE_PIXELS, ObjectCounts};

const CONTEXT_LOST_WEBGL: u32 = 0x9242;

/// `glClipControl`, which glow does not load.
type ClipControl = unsafe extern "system" fn(origin: u32, depth: u32);

/// A context that is current whenever this is used or dropped, as [`Renderer::new`] demands.
///
/// That makes a GL call sound, unless it reads or writes memory through a pointer or an index. So
/// the safety comments in this crate speak only of those.
///
/// [`Renderer::new`]: crate::Renderer::new
pub(crate) struct Device {
    gl: Arc<glow::Context>,
    pub info: DeviceInfo,
    pub driver: Driver,
    pub is_es: bool,
    /// Whether the context has the compatibility profile, and so the old fixed-function switches.
    pub is_compatibility: bool,
    pub has_base_instance: bool,
    pub max_samples: u32,
    pub max_side: u32,
    /// The size of the largest storage buffer, in OpenGL 4.5. Before that, a shader may not read the
    /// depths of the framebuffer that it draws in, so fragment lists would be of no use.
    pub max_storage_bytes: Option<usize>,
    pub max_anisotropy: Option<f32>,
    pub clip_control: OnceLock<ClipControl>,
    pub counts: Mutex<ObjectCounts>,
    /// Whether the context has gone, and taken its objects with it.
    pub is_lost: AtomicBool,
    is_discarding: AtomicBool,
}

impl Device {
    /// # Safety
    /// `gl` is current now, and whenever the device is used.
    pub(crate) unsafe fn new(gl: Arc<glow::Context>) -> Result<Self, GlError> {
        let is_es = gl.version().is_embedded;
        let version = (gl.version().major, gl.version().minor);
        // WebGL's extensions have no prefix.
        let prefix = if cfg!(target_family = "wasm") { "" } else { "GL_" };
        let has = |name: &str| gl.supported_extensions().contains(&[prefix, name].concat());
        // SAFETY: the context is current.
        unsafe {
            let info = DeviceInfo::read(&gl);
            if version < if is_es { (3, 0) } else { (3, 3) } {
                return Err(GlError::OldContext(info.version));
            }
            let number = |name| gl.get_parameter_i32(name) as u32;
            let driver = Driver::new(&info.name, is_es, version);
            let mut max_samples = number(glow::MAX_SAMPLES);
            if driver.resolves_in_shader {
                max_samples = max_samples.min(number(glow::MAX_COLOR_TEXTURE_SAMPLES));
            }
            let has_storage = !is_es && version >= (4, 5);
            if has_storage {
                max_samples = max_samples.min(number(glow::MAX_DEPTH_TEXTURE_SAMPLES));
            }
            let storage_bytes =
                || gl.get_parameter_i64(glow::MAX_SHADER_STORAGE_BLOCK_SIZE) as usize;
            let profile = if is_es { 0 } else { number(glow::CONTEXT_PROFILE_MASK) };
            Ok(Self {
                info,
                driver,
                is_es,
                is_compatibility: profile & glow::CONTEXT_COMPATIBILITY_PROFILE_BIT != 0,
                has_base_instance: has("ARB_base_instance"),
                max_samples,
                max_side: number(glow::MAX_TEXTURE_SIZE).min(number(glow::MAX_RENDERBUFFER_SIZE)),
                max_storage_bytes: has_storage.then(storage_bytes),
                max_anisotropy: has("EXT_texture_filter_anisotropic")
                    .then(|| gl.get_parameter_f32(glow::MAX_TEXTURE_MAX_ANISOTROPY)),
                clip_control: OnceLock::new(),
                counts: Mutex::default(),
                is_lost: AtomicBool::new(false),
                is_discarding: AtomicBool::new(false),
                gl,
            })
        }
    }

    /// Whether draws, clears and blits do nothing, being outside the slice that is drawn.
    pub(crate) fn is_discarding(&self) -> bool {
        self.is_discarding.load(Ordering::Relaxed)
    }

    pub(crate) fn set_discarding(&self, is_on: bool) {
        if self.is_discarding() != is_on {
            self.is_discarding.store(is_on, Ordering::Relaxed);
            self.switch(glow::RASTERIZER_DISCARD, is_on);
        }
    }

    /// # Safety
    /// `address_of` gives the addresses of this context's functions.
    pub(crate) unsafe fn load_clip_control(&self, address_of: impl FnOnce(&CStr) -> *const c_void) {
        let (extension, function) = match self.is_es {
            true => ("GL_EXT_clip_control", c"glClipControlEXT"),
            false => ("GL_ARB_clip_control", c"glClipControl"),
        };
        // Some drivers give an address for any name, so only the extension list can be trusted.
        if self.supported_extensions().contains(extension) {
            // SAFETY: the address is null, or that of a function with this signature.
            let function: Option<ClipControl> =
                unsafe { std::mem::transmute(address_of(function)) };
            if let Some(function) = function {
                self.clip_control.get_or_init(|| function);
            }
        }
    }

    pub(crate) fn has_clip_control(&self) -> bool {
        self.clip_control.get().is_some()
    }

    /// Whether any of our shaders samples a multisampled texture.
    pub(crate) fn reads_samples(&self) -> bool {
        self.driver.resolves_in_shader || self.max_storage_bytes.is_some()
    }

    /// Refuses a picture that is empty, or past the limits.
    pub(crate) fn check_size(&self, size: UVec2) -> Result<(), GlError> {
        let pixels = size.as_u64vec2().element_product();
        if size.max_element() > self.max_side || !(1..=MAX_PICTURE_PIXELS).contains(&pixels) {
            let max_side = self.max_side;
            return Err(GlError::PictureSize { width: size.x, height: size.y, max_side });
        }
        Ok(())
    }

    /// Fails if GL has recorded an error since the last check. A call that fails does nothing and
    /// says nothing, so without this a picture would just lack what it was to draw.
    pub(crate) fn check_errors(&self, step: &str) -> Result<(), GlError> {
        let cause = match self.take_error() {
            None => return Ok(()),
            Some(glow::OUT_OF_MEMORY) => "out of memory".to_owned(),
            Some(glow::CONTEXT_LOST | CONTEXT_LOST_WEBGL) => "the context was lost".to_owned(),
            Some(code) => format!("error {code:#x}"),
        };
        Err(GlError::Driver(format!("{cause} in {step}")))
    }

    /// Clears GL's error flags, and gives the first.
    pub(crate) fn take_error(&self) -> Option<u32> {
        /// There is a flag for each kind of error. A lost context may report itself for ever.
        const FLAGS: usize = 8;
        // SAFETY: see `Device`.
        let codes = std::iter::repeat_with(|| unsafe { self.get_error() }).take(FLAGS);
        codes.take_while(|&code| code != glow::NO_ERROR).reduce(|first, _| first)
    }

    /// Waits until GL has drawn all that it has been given.
    pub(crate) fn wait(&self) {
        // SAFETY: GL writes the four bytes of one pixel.
        unsafe {
            if cfg!(target_family = "wasm") {
                // A browser's `finish` returns at once, but a read cannot.
                let pixel = glow::PixelPackData::Slice(Some(&mut [0; 4]));
                self.bind_framebuffer(glow::READ_FRAMEBUFFER, None);
                self.read_pixels(0, 0, 1, 1, glow::RGBA, glow::UNSIGNED_BYTE, pixel);
            } else {
                self.finish();
            }
        }
    }

    /// Enables or disables a capability.
    pub(crate) fn switch(&self, capability: u32, on: bool) {
        // SAFETY: see `Device`.
        unsafe { if on { self.enable(capability) } else { self.disable(capability) } }
    }
}

impl Deref for Device {
    type Target = glow::Context;

    fn deref(&self) -> &glow::Context {
        &self.gl
    }
}
