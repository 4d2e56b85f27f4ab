//! An X server with one program's window on it.

use std::process::Command;

use image::RgbImage;

use crate::{Running, XServer, wait_until};

/// A program whose window has the focus, on a server of its own.
pub struct Desktop {
    /// The program.
    pub program: Running,
    server: XServer,
    window: String,
}

impl Desktop {
    /// Starts a program that prints a line once it is ready, and finds its window by `title`.
    pub fn open(command: &mut Command, title: &str) -> Self {
        let desktop = Self::start(command);
        desktop.program.wait_for("");
        desktop.focus(title)
    }

    /// Starts a program. It has yet to be given the [`focus`](Self::focus).
    pub fn start(command: &mut Command) -> Self {
        let server = XServer::start();
        Self { program: Running::start(server.serve(command)), server, window: String::new() }
    }

    /// Waits for the window with this title, and gives it the focus.
    pub fn focus(mut self, title: &str) -> Self {
        self.window = self.server.focus(title);
        self
    }

    /// Runs xdotool, with the window's id in place of `WINDOW`.
    #[track_caller]
    pub fn xdotool(&self, words: &str) -> String {
        self.server.xdotool(&words.replace("WINDOW", &self.window))
    }

    /// The top left of the screen, where the window is, as soon as it `is_ready`.
    #[track_caller]
    pub fn wait_for_picture(
        &self,
        size: [u32; 2],
        is_ready: impl Fn(&RgbImage) -> bool,
    ) -> RgbImage {
        wait_until(|| self.server.picture(size), is_ready)
    }
}
