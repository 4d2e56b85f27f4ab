//! Whole programs, run as their users run them.

mod desktop;
mod headless;
mod inspector;
mod window;

use std::process::{Command, Stdio};

/// The probe program, with no display.
fn probe() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_probe"));
    command
        .env_remove("DISPLAY")
        .env_remove("WAYLAND_DISPLAY")
        .env_remove("WAYLAND_SOCKET")
        .stdin(Stdio::null());
    command
}
