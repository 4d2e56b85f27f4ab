//! Xvfb, with xdotool for its keyboard and pointer.

use std::process::Command;

use image::RgbImage;
use tempfile::TempDir;

use crate::{PATIENCE, Running, program};

const WIDTH: usize = 1600;
const HEIGHT: usize = 1200;

/// An X server with no window manager, so that windows open at the top left.
pub struct XServer {
    _process: Running,
    /// Where the server keeps its screen as a file.
    folder: TempDir,
    display: String,
}

impl XServer {
    /// Starts a server with 24-bit colour.
    pub fn start() -> Self {
        Self::with_depth(24)
    }

    /// Starts a server with so many bits for each pixel.
    pub fn with_depth(bits: u32) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let mut xvfb = program("Xvfb");
        xvfb.args(["-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0"]);
        xvfb.arg(format!("{WIDTH}x{HEIGHT}x{bits}")).arg("-fbdir").arg(folder.path());
        let process = Running::start(&mut xvfb);
        let display = format!(":{}", process.wait_for(""));
        Self { _process: process, folder, display }
    }

    /// Gives `command` this display.
    pub fn serve<'a>(&self, command: &'a mut Command) -> &'a mut Command {
        command.env("DISPLAY", &self.display)
    }

    /// Runs xdotool, and returns what it printed.
    #[track_caller]
    pub fn xdotool(&self, words: &str) -> String {
        // `--sync` would wait for ever.
        let mut xdotool = program("timeout");
        xdotool.arg(PATIENCE.as_secs().to_string()).arg("xdotool").args(words.split(' '));
        let output = self.serve(&mut xdotool).output().unwrap();
        assert!(output.status.success(), "xdotool {words}: {output:?}");
        String::from_utf8_lossy(&output.stdout).trim().to_owned()
    }

    /// Waits for the window with this title or class, gives it the focus and returns its id.
    pub fn focus(&self, title: &str) -> String {
        let window = self.xdotool(&format!("search --sync --onlyvisible --name --class {title}"));
        self.xdotool(&format!("windowfocus --sync {window}"));
        window
    }

    /// The top left of a 24-bit screen.
    pub fn picture(&self, [width, height]: [u32; 2]) -> RgbImage {
        // An XWD file ends with its rows, here of blue, green, red and a spare byte.
        let file = std::fs::read(self.folder.path().join("Xvfb_screen0")).unwrap();
        let (pixels, _) = file[file.len() - WIDTH * HEIGHT * 4..].as_chunks::<4>();
        RgbImage::from_fn(width, height, |x, y| {
            let [blue, green, red, _] = pixels[y as usize * WIDTH + x as usize];
            [red, green, blue].into()
        })
    }
}
