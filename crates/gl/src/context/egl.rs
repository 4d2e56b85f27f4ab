//! A context on one of EGL's devices, which needs no display at all.

use std::ffi::{CStr, c_void};

use glutin::api::egl::context::PossiblyCurrentContext;
use glutin::api::egl::device::Device;
use glutin::api::egl::display::Display;
use glutin::config::{ConfigSurfaceTypes, ConfigTemplateBuilder};
use glutin::display::{GetGlDisplay, GlDisplay};

use super::{Api, Context, Outcome, common};

struct Surfaceless(PossiblyCurrentContext);

/// A context on the first device that gives one, or the last device's reason not to.
pub(super) fn open(api: Api) -> Outcome<Box<dyn Context>> {
    let mut devices = Device::query_devices()?;
    let first = open_on(&devices.next().ok_or("it lists no device")?, api);
    devices.fold(first, |found, device| found.or_else(|_| open_on(&device, api)))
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
