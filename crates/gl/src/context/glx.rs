//! A context on an X server, with an off-screen pixel for its surface.

use std::ffi::c_int;
use std::ptr::{self, NonNull};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicPtr, Ordering};

use glutin::display::{Display, DisplayApiPreference};
use raw_window_handle::XlibDisplayHandle;
use x11_dl::xlib::{self, XErrorEvent, Xlib};

use super::{Api, Context, Outcome, common};

type ErrorHandler = unsafe extern "C" fn(*mut xlib::Display, *mut XErrorEvent) -> c_int;

/// All the contexts share one connection to the server, which is never closed.
static CONNECTION: AtomicPtr<xlib::Display> = AtomicPtr::new(ptr::null_mut());
/// What handled Xlib's errors before [`on_error`] did.
static EARLIER_HANDLER: OnceLock<Option<ErrorHandler>> = OnceLock::new();

pub(super) fn open(api: Api) -> Outcome<Box<dyn Context>> {
    let server = connect()?;
    // SAFETY: the connection outlives the display. glutin's error hook would only add detail: each
    // failure also shows as a context that is missing, or that is not current.
    let display =
        unsafe { Display::new(server.into(), DisplayApiPreference::Glx(Box::new(drop))) }?;
    common::open_with_pbuffer(&display, api)
}

fn connect() -> Outcome<XlibDisplayHandle> {
    let xlib = Xlib::open().map_err(|_| "libX11 cannot be loaded")?;
    // SAFETY: Xlib is made safe for threads before its first use here. The connection is open, and
    // is closed only if no other thread can have seen it.
    unsafe {
        if CONNECTION.load(Ordering::Acquire).is_null() {
            (xlib.XInitThreads)();
            let new =
                NonNull::new((xlib.XOpenDisplay)(ptr::null())).ok_or("no X display")?.as_ptr();
            let none = ptr::null_mut();
            if CONNECTION.compare_exchange(none, new, Ordering::AcqRel, Ordering::Acquire).is_err()
            {
                (xlib.XCloseDisplay)(new);
            }
        }
        EARLIER_HANDLER.get_or_init(|| (xlib.XSetErrorHandler)(Some(on_error)));
        let connection = CONNECTION.load(Ordering::Acquire);
        let screen = (xlib.XDefaultScreen)(connection);
        Ok(XlibDisplayHandle::new(NonNull::new(connection.cast()), screen))
    }
}

/// Xlib's own handler ends the process, even when a driver merely lacks the version asked for.
unsafe extern "C" fn on_error(connection: *mut xlib::Display, event: *mut XErrorEvent) -> c_int {
    match EARLIER_HANDLER.get() {
        // SAFETY: the error is on another's connection, and Xlib would have made this very call.
        Some(Some(earlier)) if connection != CONNECTION.load(Ordering::Acquire) => unsafe {
            earlier(connection, event)
        },
        _ => 0,
    }
}
