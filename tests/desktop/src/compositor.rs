//! Weston, the reference Wayland compositor.

use std::process::Command;

use tempfile::TempDir;

use crate::{Running, XServer, program};

const SOCKET: &str = "wayland";

/// A Wayland compositor.
pub struct Compositor {
    _process: Running,
    /// Where its socket is.
    folder: TempDir,
}

impl Compositor {
    /// Starts a desktop with no devices, whose screen has this logical size and scale factor.
    /// It takes pictures in and draws nothing: Weston 10 can crash in drawing a scaled screen.
    pub fn headless(size: [u32; 2], scale: u32) -> Self {
        let options = ["--backend=headless-backend.so", &format!("--scale={scale}")];
        Self::start(program("weston").args(options), "desktop", size)
    }

    /// Starts one in a window named Weston, with the keyboard and pointer of `server`. A program's
    /// window fills it.
    pub fn within(server: &XServer, size: [u32; 2]) -> Self {
        let options = ["--backend=x11-backend.so", "--use-pixman"];
        Self::start(server.serve(program("weston").args(options)), "kiosk", size)
    }

    fn start(weston: &mut Command, shell: &str, [width, height]: [u32; 2]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        weston.args(["--no-config", "--idle-time=0", &format!("--shell={shell}-shell.so")]);
        weston.args([format!("--width={width}"), format!("--height={height}")]);
        weston.args([format!("--socket={SOCKET}"), "--log=/dev/stdout".into()]);
        let process = Running::start(weston.env("XDG_RUNTIME_DIR", folder.path()));
        // It listens before it loads its shell.
        process.wait_for("-shell.so'");
        Self { _process: process, folder }
    }

    /// Gives `command` this display.
    pub fn serve<'a>(&self, command: &'a mut Command) -> &'a mut Command {
        command.env("XDG_RUNTIME_DIR", self.folder.path()).env("WAYLAND_DISPLAY", SOCKET)
    }
}
