//! Reaching the window system, with an error wherever winit would panic.

use winit::error::EventLoopError;
use winit::event_loop::{EventLoop, EventLoopBuilder};

use crate::ViewerError;

pub(crate) fn open() -> Result<EventLoop<()>, ViewerError> {
    let mut builder = EventLoop::builder();
    prepare(&mut builder)?;
    builder.build().map_err(explain)
}

pub(crate) fn explain(error: EventLoopError) -> ViewerError {
    match error {
        EventLoopError::Os(error) => {
            // It starts with a place in winit's source.
            let text = error.to_string();
            let cause = text.split_once(": ").map_or(text.as_str(), |(_, cause)| cause);
            ViewerError::NoDisplay(cause.trim_end_matches('.').into())
        }
        EventLoopError::RecreationAttempt => {
            ViewerError::window("a process can open a window only once")
        }
        EventLoopError::ExitFailure(_) => ViewerError::window("the display has gone"),
        other => ViewerError::window(other),
    }
}

#[cfg(all(unix, not(target_os = "macos")))]
fn prepare(builder: &mut EventLoopBuilder<()>) -> Result<(), ViewerError> {
    // Wayland shares this setting.
    winit::platform::x11::EventLoopBuilderExtX11::with_any_thread(builder, true);
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    let missing = if is_set("WAYLAND_DISPLAY") || is_set("WAYLAND_SOCKET") {
        xkbcommon_dl::xkbcommon_option().is_none().then_some("libxkbcommon")
    } else {
        let is_missing = is_set("DISPLAY") && xkbcommon_dl::x11::xkbcommon_x11_option().is_none();
        is_missing.then_some("libxkbcommon-x11")
    };
    missing.map_or(Ok(()), |name| Err(ViewerError::NoDisplay(format!("{name} cannot be loaded"))))
}

#[cfg(windows)]
fn prepare(builder: &mut EventLoopBuilder<()>) -> Result<(), ViewerError> {
    winit::platform::windows::EventLoopBuilderExtWindows::with_any_thread(builder, true);
    Ok(())
}

#[cfg(target_os = "macos")]
fn prepare(builder: &mut EventLoopBuilder<()>) -> Result<(), ViewerError> {
    // That menu's Quit takes Command+Q and ends the process, with no chance to ask about edits.
    winit::platform::macos::EventLoopBuilderExtMacOS::with_default_menu(builder, false);
    // SAFETY: it only asks which thread this is.
    match unsafe { libc::pthread_main_np() } {
        1 => Ok(()),
        _ => Err(ViewerError::window("on macOS, only the main thread can open one")),
    }
}
