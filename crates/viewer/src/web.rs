//! What a program needs in a web page. A [`Viewer`](crate::Viewer) uses all of this by itself.

use std::sync::Once;

pub use pleach_file::page_files as files;
use pleach_gl::glow;
use pleach_graph::Failure;
use wasm_bindgen::JsCast;
use web_sys::HtmlCanvasElement;

use crate::ViewerError;

pub(crate) mod js {
    use wasm_bindgen::prelude::*;

    #[wasm_bindgen(module = "/src/web.js")]
    extern "C" {
        pub(crate) fn viewer_canvas() -> web_sys::HtmlCanvasElement;
        pub(crate) fn webgl2_of(canvas: &web_sys::HtmlCanvasElement) -> JsValue;
        pub(crate) fn is_context_lost() -> bool;
        pub(crate) fn on_context_change(callback: JsValue);
        pub(crate) fn set_title(title: &str);
        pub(crate) fn show_message(text: &str);
    }
}

/// A WebGL2 context that is right for a [`Renderer`](pleach_gl::Renderer): opaque, and with no depth
/// or samples of its own.
pub fn context(canvas: &HtmlCanvasElement) -> Result<glow::Context, ViewerError> {
    let context = js::webgl2_of(canvas).dyn_into().map_err(|_| ViewerError::NoWebGl)?;
    Ok(glow::Context::from_webgl2_context(context))
}

/// Runs a program's `main`, and says in the page if it fails or panics.
pub fn run<T: Outcome>(main: impl FnOnce() -> T) {
    show_panics();
    main().show();
}

/// What a `main` may return.
pub trait Outcome {
    /// Shows it in the page, if it is a failure.
    fn show(self);
}

impl Outcome for () {
    fn show(self) {}
}

impl<E: std::fmt::Display> Outcome for Result<(), E> {
    fn show(self) {
        _ = self.inspect_err(|cause| js::show_message(&format!("Error: {cause}")));
    }
}

pub(crate) fn show_failure(failure: &Failure) {
    Err::<(), _>(failure).show();
}

/// The program's own hook still runs.
pub(crate) fn show_panics() {
    static ONCE: Once = Once::new();
    ONCE.call_once(|| {
        let earlier = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            js::show_message(&format!("The program has {panic}"));
            earlier(panic);
        }));
    });
}
