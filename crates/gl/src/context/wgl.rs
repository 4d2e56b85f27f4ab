//! A context on Windows, in a window that is never shown.

use std::num::{NonZeroIsize, NonZeroU32};
use std::sync::{Mutex, PoisonError};
use std::{io, mem, ptr};

use glutin::config::ConfigTemplateBuilder;
use glutin::display::{Display, DisplayApiPreference};
use glutin::prelude::*;
use glutin::surface::{SurfaceAttributesBuilder, WindowSurface};
use raw_window_handle::{RawWindowHandle, Win32WindowHandle, WindowsDisplayHandle};
use windows_sys::Win32::System::LibraryLoader::GetModuleHandleW;
use windows_sys::Win32::UI::WindowsAndMessaging::{
    CS_OWNDC, CreateWindowExW, DefWindowProcW, DestroyWindow, RegisterClassW, WNDCLASSW,
    WS_CLIPCHILDREN, WS_CLIPSIBLINGS, WS_POPUP,
};

use super::common::{self, WithSurface};
use super::{Api, Context, Outcome};

/// This file and glutin each register a window class. Under wine, a thread can be told that one
/// exists before the thread that is registering it has made it usable.
static OPENING: Mutex<()> = Mutex::new(());

pub(super) fn open(api: Api) -> Outcome<Box<dyn Context>> {
    let _turn = OPENING.lock().unwrap_or_else(PoisonError::into_inner);
    let window = HiddenWindow::new()?;
    let handle = RawWindowHandle::Win32(window.0);
    let template = ConfigTemplateBuilder::new().compatible_with_native_window(handle);
    let side = NonZeroU32::MIN;
    let pixel = SurfaceAttributesBuilder::<WindowSurface>::new().build(handle, side, side);
    // SAFETY: the window outlives them all.
    let (context, surface) = unsafe {
        let preference = DisplayApiPreference::Wgl(Some(handle));
        let display = Display::new(WindowsDisplayHandle::new().into(), preference)?;
        let (context, config) = common::create(&display, api, template, Some(handle))?;
        (context.treat_as_possibly_current(), display.create_window_surface(&config, &pixel)?)
    };
    Ok(Box::new(WithSurface { context, surface, _window: window }))
}

struct HiddenWindow(Win32WindowHandle);

impl HiddenWindow {
    fn new() -> io::Result<Self> {
        let name = windows_sys::w!("Pleach");
        let style = WS_POPUP | WS_CLIPCHILDREN | WS_CLIPSIBLINGS;
        // SAFETY: the name is static and ends in zero, and zero is the default for all of a class.
        unsafe {
            let module = GetModuleHandleW(ptr::null());
            // This fails from the second time on, and the first class is used.
            RegisterClassW(&WNDCLASSW {
                style: CS_OWNDC,
                lpfnWndProc: Some(DefWindowProcW),
                hInstance: module,
                lpszClassName: name,
                ..mem::zeroed()
            });
            let window =
                CreateWindowExW(0, name, name, style, 0, 0, 1, 1, 0, 0, module, ptr::null());
            let window = NonZeroIsize::new(window).ok_or_else(io::Error::last_os_error)?;
            let mut handle = Win32WindowHandle::new(window);
            handle.hinstance = NonZeroIsize::new(module);
            Ok(Self(handle))
        }
    }
}

impl Drop for HiddenWindow {
    fn drop(&mut self) {
        // SAFETY: this thread made the window, as a context cannot be sent to another.
        unsafe { DestroyWindow(self.0.hwnd.get()) };
    }
}
