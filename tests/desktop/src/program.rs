//! Starting a program, and following what it prints.

use std::ffi::OsStr;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::{Duration, Instant};

use crate::PATIENCE;

/// A program that has printed nothing for this long has gone to sleep.
const SILENCE: Duration = Duration::from_millis(600);

/// A command that has no display but the one that a test gives it.
///
/// If the folder that `PLEACH_WINDOWS_PROGRAMS` names has a Windows program of the same name, it runs
/// that under wine.
pub fn program(path: impl AsRef<OsStr>) -> Command {
    let mut command = under_wine(Path::new(&path)).unwrap_or_else(|| Command::new(path));
    // Windows always has a display, and under wine that is X's.
    if cfg!(unix) {
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET");
    }
    command.stdin(Stdio::null());
    command
}

fn under_wine(path: &Path) -> Option<Command> {
    let folder = std::env::var_os("PLEACH_WINDOWS_PROGRAMS")?;
    let windows = Path::new(&folder).join(path.file_name()?).with_extension("exe");
    windows.exists().then(|| {
        // A server that is left from the last test is still tied to that test's display.
        let mut shell = Command::new("sh");
        shell.args(["-c", r#"wineserver --wait; exec wine "$0" "$@""#]).arg(windows);
        shell
    })
}

/// Makes libraries such as `libEGL` fail to load, with empty files of their names in `folder`.
pub fn hide_libraries(command: &mut Command, folder: &Path, libraries: &[&str]) {
    for library in libraries {
        for ending in ["so", "so.0", "so.1"] {
            std::fs::write(folder.join(library).with_extension(ending), "").unwrap();
        }
    }
    command.env("LD_LIBRARY_PATH", folder);
}

/// A process, and the lines that it prints.
pub struct Running {
    child: Child,
    lines: Receiver<String>,
}

impl Running {
    /// Starts a command.
    pub fn start(command: &mut Command) -> Self {
        let child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut child = child.unwrap_or_else(|error| panic!("cannot start {command:?}: {error}"));
        let (output, (sender, lines)) = (BufReader::new(child.stdout.take().unwrap()), channel());
        std::thread::spawn(move || {
            output.lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
        });
        Self { child, lines }
    }

    /// Writes an empty line to its input.
    pub fn send_line(&mut self) {
        writeln!(self.child.stdin.as_mut().unwrap()).unwrap();
    }

    /// The next line that has `text` in it.
    #[track_caller]
    pub fn wait_for(&self, text: &str) -> String {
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

    /// Waits until it stops printing.
    #[track_caller]
    pub fn wait_for_sleep(&self) {
        self.skip_lines_until(RecvTimeoutError::Timeout, "the program never sleeps");
    }

    /// Waits until it ends, and says whether it succeeded.
    #[track_caller]
    pub fn ends_well(&mut self) -> bool {
        self.skip_lines_until(RecvTimeoutError::Disconnected, "the program never ends");
        self.child.wait().unwrap().success()
    }

    #[track_caller]
    fn skip_lines_until(&self, end: RecvTimeoutError, complaint: &str) {
        let deadline = Instant::now() + PATIENCE;
        while self.lines.recv_timeout(SILENCE) != Err(end) {
            assert!(Instant::now() < deadline, "{complaint}");
        }
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}
