//! What the routes through glutin share.

use std::ffi::{CStr, c_void};

use glutin::config::{self, ConfigTemplateBuilder};
use glutin::context::{ContextApi, ContextAttributesBuilder, PossiblyCurrentContext, Version};
use glutin::display::GetGlDisplay;
use glutin::prelude::*;
use glutin::surface::{Surface, SurfaceTypeTrait};
use raw_window_handle::RawWindowHandle;

use super::{Api, Context, Outcome};

/// A context, and the config that it was made for.
///
/// # Safety
/// `window`, and any window that `template` names, outlive both.
pub(super) unsafe fn create<D: GlDisplay>(
    display: &D,
    api: Api,
    template: ConfigTemplateBuilder,
    window: Option<RawWindowHandle>,
) -> Outcome<(D::NotCurrentContext, D::Config)> {
    let (config_api, context_api) = match api {
        Api::Desktop => (config::Api::OPENGL, ContextApi::OpenGl(Some(Version::new(3, 3)))),
        Api::Es => (config::Api::GLES3, ContextApi::Gles(Some(Version::new(3, 0)))),
    };
    // Nothing is drawn in the context's own framebuffer, so the plainest will do.
    let template = template.with_api(config_api).with_depth_size(0).with_stencil_size(0);
    let attributes = ContextAttributesBuilder::new().with_context_api(context_api).build(window);
    // SAFETY: the caller answers for the only native handles.
    unsafe {
        let configs = display.find_configs(template.build())?;
        // Windows also lists those of its own software, which stops at OpenGL 1.1.
        let config = configs.min_by_key(|config| !config.hardware_accelerated());
        let config = config.ok_or("no config is suitable")?;
        Ok((display.create_context(&config, &attributes)?, config))
    }
}

/// A context with an off-screen pixel for its surface.
#[cfg(unix)]
pub(super) fn open_with_pbuffer(
    display: &glutin::display::Display,
    api: Api,
) -> Outcome<Box<dyn Context>> {
    use std::num::NonZeroU32;

    use glutin::surface::{PbufferSurface, SurfaceAttributesBuilder};

    let template =
        ConfigTemplateBuilder::new().with_surface_type(config::ConfigSurfaceTypes::PBUFFER);
    let side = NonZeroU32::MIN;
    let pixel = SurfaceAttributesBuilder::<PbufferSurface>::new().build(side, side);
    // SAFETY: no window is named.
    unsafe {
        let (context, config) = create(display, api, template, None)?;
        let context = context.treat_as_possibly_current();
        let surface = display.create_pbuffer_surface(&config, &pixel)?;
        Ok(Box::new(WithSurface { context, surface, _window: () }))
    }
}

/// A context that is current is not destroyed until it is let go of. It would also keep the
/// contexts of other routes off its thread.
pub(super) fn release(context: &impl PossiblyCurrentGlContext) {
    if context.is_current() {
        _ = context.make_not_current_in_place();
    }
}

/// A context that can be current only with a surface, which nobody sees.
pub(super) struct WithSurface<T: SurfaceTypeTrait, W> {
    // Dropped in this order: each needs those after it.
    pub context: PossiblyCurrentContext,
    pub surface: Surface<T>,
    pub _window: W,
}

impl<T: SurfaceTypeTrait, W> Context for WithSurface<T, W> {
    fn make_current(&self) -> Outcome<()> {
        if !self.context.is_current() {
            self.context.make_current(&self.surface)?;
        }
        // GLX tells only Xlib's error handler of a failure.
        Ok(self.context.is_current().then_some(()).ok_or("the context cannot be made current")?)
    }

    fn address_of(&self, name: &CStr) -> *const c_void {
        self.context.display().get_proc_address(name)
    }
}

impl<T: SurfaceTypeTrait, W> Drop for WithSurface<T, W> {
    fn drop(&mut self) {
        release(&self.context);
    }
}
