//! A context on macOS, which needs no window.
//!
//! glutin's would wait for the main thread's event loop each time that it was made current.

use std::ffi::{CStr, c_void};
use std::ptr;

use cgl::{CGLContextObj, CGLError, CGLPixelFormatAttribute};

use super::{Api, Context, Outcome};

/// `kCGLOGLPVersion_GL3_Core`, which gives the newest forward-compatible core profile.
const CORE_PROFILE: CGLPixelFormatAttribute = 0x3200;

struct Windowless(CGLContextObj);

pub(super) fn open(api: Api) -> Outcome<Box<dyn Context>> {
    if api == Api::Es {
        return Err("macOS has no OpenGL ES".into());
    }
    // An offline renderer is a GPU with no monitor.
    let attributes =
        [cgl::kCGLPFAOpenGLProfile, CORE_PROFILE, cgl::kCGLPFAAllowOfflineRenderers, 0];
    let (mut format, mut screens, mut context) = (ptr::null_mut(), 0, ptr::null_mut());
    // SAFETY: the attributes end in zero, and the format is not null when it is used.
    unsafe {
        check(cgl::CGLChoosePixelFormat(attributes.as_ptr(), &mut format, &mut screens))?;
        if format.is_null() {
            return Err("no pixel format has the core profile".into());
        }
        let status = cgl::CGLCreateContext(format, ptr::null_mut(), &mut context);
        cgl::CGLReleasePixelFormat(format);
        check(status)?;
    }
    Ok(Box::new(Windowless(context)))
}

fn check(status: CGLError) -> Outcome<()> {
    if status == cgl::kCGLNoError { Ok(()) } else { Err(format!("error {status}").into()) }
}

impl Context for Windowless {
    fn make_current(&self) -> Outcome<()> {
        // SAFETY: the context is alive, and stays on one thread.
        check(unsafe { cgl::CGLSetCurrentContext(self.0) })
    }

    fn address_of(&self, name: &CStr) -> *const c_void {
        // SAFETY: the name ends in zero. The `cgl` crate links the framework that has the functions.
        unsafe { libc::dlsym(libc::RTLD_DEFAULT, name.as_ptr()) }
    }
}

impl Drop for Windowless {
    fn drop(&mut self) {
        // SAFETY: the context is alive until the last call.
        unsafe {
            if cgl::CGLGetCurrentContext() == self.0 {
                cgl::CGLSetCurrentContext(ptr::null_mut());
            }
            cgl::CGLDestroyContext(self.0);
        }
    }
}
