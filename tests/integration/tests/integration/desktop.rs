//! An X server of a test's own, with one program on it.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::{Duration, Instant};

use image::RgbImage;

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(60);
/// A program that has printed nothing for this long has gone to sleep.
const SILENCE: Duration = Duration::from_millis(600);

/// A process that ends with the test.
struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

pub(crate) struct Desktop {
    program: Process,
    _server: Process,
    /// Where the server keeps its screen as a file.
    folder: tempfile::TempDir,
    display: String,
    lines: Receiver<String>,
    pub(crate) window: String,
}

impl Desktop {
    /// Starts `program`, which prints a line on each update, and gives its window the focus.
    pub(crate) fn open(program: &mut Command, title: &str) -> Self {
        let desktop = Self::start(program);
        desktop.wait_for("");
        desktop.focus(title)
    }

    pub(crate) fn start(program: &mut Command) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let mut server = Command::new("Xvfb");
        server.args([
            "-displayfd",
            "1",
            "-screen",
            "0",
            "1600x1200x24",
            "-nolisten",
            "tcp",
            "-noreset",
            "-fbdir",
        ]);
        let mut server = Process(
            server.arg(folder.path()).stdout(Stdio::piped()).spawn().expect("Xvfb is installed"),
        );
        let number = BufReader::new(server.0.stdout.as_mut().unwrap()).lines().next();
        let display = format!(":{}", number.expect("Xvfb starts").unwrap());

        program.env("DISPLAY", &display).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut program = Process(program.spawn().unwrap());
        let (output, (sender, lines)) =
            (BufReader::new(program.0.stdout.take().unwrap()), channel());
        std::thread::spawn(move || {
            output.lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
        });

        Self { program, _server: server, folder, display, lines, window: String::new() }
    }

    pub(crate) fn focus(mut self, title: &str) -> Self {
        self.window = self.xdotool(&format!("search --sync --onlyvisible --name {title}"));
        self.xdotool("windowfocus --sync WINDOW");
        self
    }

    /// Runs xdotool, with the window's id in place of `WINDOW`.
    pub(crate) fn xdotool(&self, words: &str) -> String {
        let words = words.replace("WINDOW", &self.window);
        let output =
            Command::new("xdotool").args(words.split(' ')).env("DISPLAY", &self.display).output();
        let output = output.expect("xdotool is installed");
        assert!(output.status.success(), "xdotool {words}: {output:?}");
        String::from_utf8_lossy(&output.stdout).trim().to_owned()
    }

    pub(crate) fn send_line(&mut self) {
        writeln!(self.program.0.stdin.as_mut().unwrap()).unwrap();
    }

    /// The next line that has `text` in it.
    pub(crate) fn wait_for(&self, text: &str) -> String {
        let (deadline, mut last) = (Instant::now() + PATIENCE, String::new());
        while let (true, Ok(line)) = (Instant::now() < deadline, self.lines.recv_timeout(PATIENCE))
        {
            if line.contains(text) {
                return line;
            }
            last = line;
        }
        panic!("no line had {text:?}; the last was {last:?}");
    }

    /// Waits until the updates stop.
    pub(crate) fn wait_for_sleep(&self) {
        let deadline = Instant::now() + PATIENCE;
        while self.lines.recv_timeout(SILENCE) != Err(RecvTimeoutError::Timeout) {
            assert!(Instant::now() < deadline, "the program never sleeps");
        }
    }

    /// The top left of the screen, where the window is, as soon as it satisfies `is_ready`.
    pub(crate) fn wait_for_picture(
        &self,
        [width, height]: [u32; 2],
        is_ready: impl Fn(&RgbImage) -> bool,
    ) -> RgbImage {
        let deadline = Instant::now() + PATIENCE;
        loop {
            // An XWD file ends with its rows, here of blue, green, red and a spare byte.
            let file = std::fs::read(self.folder.path().join("Xvfb_screen0")).unwrap();
            let (pixels, _) = file[file.len() - 1600 * 1200 * 4..].as_chunks::<4>();
            let picture = RgbImage::from_fn(width, height, |x, y| {
                let [blue, green, red, _] = pixels[(y * 1600 + x) as usize];
                [red, green, blue].into()
            });
            if is_ready(&picture) {
                return picture;
            }
            assert!(Instant::now() < deadline, "the picture never came");
            std::thread::sleep(Duration::from_millis(50));
        }
    }

    pub(crate) fn ends_well(mut self) -> bool {
        let deadline = Instant::now() + PATIENCE;
        while self.lines.recv_timeout(SILENCE) != Err(RecvTimeoutError::Disconnected) {
            assert!(Instant::now() < deadline, "the program never ends");
        }
        self.program.0.wait().unwrap().success()
    }
}
