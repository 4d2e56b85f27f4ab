//! An OpenGL context that needs no display. It owes nothing to Pleach's, which it is compared with.

use anyhow::Result;

/// Makes a context that stays current on this thread until the process ends.
#[cfg(not(target_os = "macos"))]
pub(crate) fn make_current() -> Result<glow::Context> {
    use anyhow::Context;
    use glutin::{
        api::egl::{device::Device, display::Display},
        config::{ConfigSurfaceTypes, ConfigTemplateBuilder},
        context::{ContextApi, ContextAttributesBuilder, Version},
        prelude::*,
    };

    let template = ConfigTemplateBuilder::new().with_surface_type(ConfigSurfaceTypes::empty());
    let api = ContextApi::OpenGl(Some(Version::new(3, 3)));
    let attributes = ContextAttributesBuilder::new().with_context_api(api).build(None);
    let device = Device::query_devices()?.next().context("EGL has no device")?;
    // SAFETY: no native handle is passed in, and the context is current when its functions load.
    unsafe {
        let display = Display::with_device(&device, None)?;
        let config = display.find_configs(template.build())?.next().context("EGL has no config")?;
        std::mem::forget(display.create_context(&config, &attributes)?.make_current_surfaceless()?);
        Ok(glow::Context::from_loader_function_cstr(|name| display.get_proc_address(name)))
    }
}

#[cfg(target_os = "macos")]
pub(crate) fn make_current() -> Result<glow::Context> {
    anyhow::bail!("this peer needs EGL, and macOS has none")
}
