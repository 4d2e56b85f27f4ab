//! A renderer whose GL calls are watched, and can be made to fail.

use std::cell::RefCell;
use std::collections::HashMap;
use std::ffi::{CStr, c_char, c_void};
use std::sync::Arc;

use pleach_gl::glow;
use pleach_gl::{GlError, Headless, Picture, Renderer, Target};
use pleach_graph::DrawList;
use pleach_math::Color;

use crate::embedding::framebuffer;

/// What GL has been asked since the last draw began.
#[derive(Default)]
pub(crate) struct Log {
    /// The functions' names, and notes such as `sRGB on`.
    calls: Vec<&'static str>,
    pub shaders: Vec<String>,
    /// Whether colour was cleared with GL's sRGB encoding on.
    pub cleared_with_encoding: bool,
    /// How many more allocations succeed before one runs out of memory.
    allocations_left: Option<usize>,
    is_out_of_memory: bool,
}

impl Log {
    /// The number of calls to functions whose names start so.
    pub(crate) fn count(&self, start: &str) -> usize {
        self.calls.iter().filter(|name| name.starts_with(start)).count()
    }

    /// Whether an allocation is to go ahead.
    fn allocates(&mut self) -> bool {
        let fails = self.allocations_left == Some(0);
        self.allocations_left = self.allocations_left.and_then(|left| left.checked_sub(1));
        self.is_out_of_memory |= fails;
        !fails
    }
}

thread_local! {
    static LOG: RefCell<Log> = RefCell::default();
    static REAL: RefCell<HashMap<String, *const c_void>> = RefCell::default();
}

/// Defines a stand-in for each function, which logs the call. Then it makes it, unless the block
/// that follows, which is given the log, returns first.
macro_rules! stand_ins {
    ($($name:ident($($argument:ident: $kind:ty),*) $(-> $result:ty)? $(, |$log:ident| $before:block)?;)*) => {
        fn stand_in(name: &str) -> Option<*const c_void> {
            $(
                #[expect(non_snake_case, reason = "the names are GL's")]
                unsafe extern "system" fn $name($($argument: $kind),*) $(-> $result)? {
                    LOG.with_borrow_mut(|log| log.calls.push(stringify!($name)));
                    $(
                        let $log = &LOG;
                        $before
                    )?
                    let real = REAL.with_borrow(|real| real[stringify!($name)]);
                    // SAFETY: the real function has this signature, and gets the caller's arguments.
                    unsafe {
                        let real: unsafe extern "system" fn($($kind),*) $(-> $result)? =
                            std::mem::transmute(real);
                        real($($argument),*)
                    }
                }
                if name == stringify!($name) {
                    return Some($name as *const c_void);
                }
            )*
            None
        }
    };
}

const POINT_SPRITE: u32 = 0x8861;

type Data = *const c_void;

stand_ins! {
    glGetBooleanv(name: u32, values: Data);
    glGetFloatv(name: u32, values: Data);
    glGetIntegerv(name: u32, values: Data);
    glGetIntegeri_v(name: u32, index: u32, values: Data);
    glIsEnabled(capability: u32) -> u8;
    glLinkProgram(program: u32);
    glGenerateMipmap(target: u32);
    glBlitFramebuffer(a: i32, b: i32, c: i32, d: i32, e: i32, f: i32, g: i32, h: i32, mask: u32, filter: u32);
    glShaderSource(shader: u32, count: i32, texts: *const *const c_char, lengths: *const i32), |log| {
        // SAFETY: glow passes one text, with its length.
        let text = unsafe { std::slice::from_raw_parts((*texts).cast(), *lengths as usize) };
        log.with_borrow_mut(|log| log.shaders.push(String::from_utf8_lossy(text).into()));
    };
    glClear(mask: u32), |log| {
        let last_switch = |log: &Log| log.calls.iter().rfind(|name| name.starts_with("sRGB")).copied();
        if mask & glow::COLOR_BUFFER_BIT != 0 {
            log.with_borrow_mut(|log| log.cleared_with_encoding |= last_switch(log) == Some("sRGB on"));
        }
    };
    glEnable(capability: u32), |log| {
        if capability == glow::FRAMEBUFFER_SRGB {
            log.with_borrow_mut(|log| log.calls.push("sRGB on"));
        } else if capability == POINT_SPRITE {
            log.with_borrow_mut(|log| log.calls.push("point sprites on"));
        }
    };
    glDisable(capability: u32), |log| {
        if capability == glow::FRAMEBUFFER_SRGB {
            log.with_borrow_mut(|log| log.calls.push("sRGB off"));
        }
    };
    glGetError() -> u32, |log| {
        if log.with_borrow_mut(|log| std::mem::take(&mut log.is_out_of_memory)) {
            return glow::OUT_OF_MEMORY;
        }
    };
    glBufferData(target: u32, size: isize, data: Data, usage: u32), |log| {
        if !log.with_borrow_mut(Log::allocates) { return }
    };
    glRenderbufferStorageMultisample(target: u32, samples: i32, format: u32, width: i32, height: i32), |log| {
        if !log.with_borrow_mut(Log::allocates) { return }
    };
    glTexImage2D(target: u32, level: i32, format: i32, width: i32, height: i32, border: i32, layout: u32, kind: u32, data: Data), |log| {
        if !log.with_borrow_mut(Log::allocates) { return }
    };
    glTexImage3D(target: u32, level: i32, format: i32, width: i32, height: i32, depth: i32, border: i32, layout: u32, kind: u32, data: Data), |log| {
        if !log.with_borrow_mut(Log::allocates) { return }
    };
}

/// A renderer with no clip control, as a host would make it.
pub(crate) struct Spy {
    pub renderer: Renderer,
    pub target: Target,
    /// Which allocation of the next draw fails, from 0.
    pub failing_allocation: Option<usize>,
}

impl Spy {
    /// For pictures of up to 256 pixels a side.
    pub(crate) fn new(headless: &Headless) -> Self {
        let framebuffer = Some(framebuffer(headless.gl().unwrap(), glow::RGBA8, 256));
        let load = |name: &CStr| {
            let real = headless.address_of(name);
            let name = name.to_str().unwrap();
            REAL.with_borrow_mut(|all| all.insert(name.into(), real));
            stand_in(name).filter(|_| !real.is_null()).unwrap_or(real)
        };
        // SAFETY: `gl` has made the context current, and each test drops the renderer before it.
        let renderer = unsafe {
            let gl = glow::Context::from_loader_function_cstr(load);
            Renderer::new(Arc::new(gl)).unwrap()
        };
        let target = Target { framebuffer, background: Color::BLACK, ..Target::default() };
        Self { renderer, target, failing_allocation: None }
    }

    /// Draws, and gives the calls that it took.
    pub(crate) fn draw(&mut self, list: &DrawList) -> (Result<Picture, GlError>, Log) {
        LOG.set(Log { allocations_left: self.failing_allocation.take(), ..Log::default() });
        let drawn = self.renderer.draw(list, &self.target);
        let log = LOG.take();
        let read = |_| self.renderer.read_picture(self.target.framebuffer, [0, 0], list.size);
        (drawn.and_then(read), log)
    }
}
