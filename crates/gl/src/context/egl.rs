//! A context through EGL, which needs no display at all.

use std::ffi::{CStr, c_void};

use glutin::api::egl::context::PossiblyCurrentContext;
use glutin::api::egl::device::Device;
use glutin::api::egl::display::Display;
use glutin::config::{ConfigSurfaceTypes, ConfigTemplateBuilder};
use glutin::display::{DisplayApiPreference, GetGlDisplay, GlDisplay};
use raw_window_handle::AndroidDisplayHandle;

use super::{Api, Attempts, Context, Outcome, common, only};

struct Surfaceless(PossiblyCurrentContext);

/// Listing devices is an extension, which many drivers for boards and phones lack.
pub(super) fn open_each(api: Api) -> Attempts {
    let devices: Vec<_> = Device::query_devices().into_iter().flatten().collect();
    if devices.is_empty() {
        return only(open_on_default_display(api));
    }
    Box::new(devices.into_iter().map(move |device| open_on(&device, api)))
}

fn open_on_default_display(api: Api) -> Outcome<Box<dyn Context>> {
    // On any system, this is the handle for which glutin asks for `EGL_DEFAULT_DISPLAY`.
    let default = AndroidDisplayHandle::new().into();
    // SAFETY: the handle is empty, so cannot dangle.
    let display = unsafe { glutin::display::Display::new(default, DisplayApiPreference::Egl) }?;
    common::open_with_pbuffer(&display, api)
}

fn open_on(device: &Device, api: Api) -> Outcome<Box<dyn Context>> {
    let template = ConfigTemplateBuilder::new().with_surface_type(ConfigSurfaceTypes::empty());
    // SAFETY: no native display or window handle is passed, so none can dangle.
    let (context, _) =
        unsafe { common::create(&Display::with_device(device, None)?, api, template, None) }?;
    Ok(Box::new(Surfaceless(context.make_current_surfaceless()?)))
}

impl Context for Surfaceless {
    fn make_current(&self) -> Outcome<()> {
        Ok(self.0.make_current_surfaceless()?)
    }

    fn address_of(&self, name: &CStr) -> *const c_void {
        self.0.display().get_proc_address(name)
    }
}

impl Drop for Surfaceless {
    fn drop(&mut self) {
        common::release(&self.0);
    }
}
