//! The system packages that the tasks need, by their Debian names.

use std::env;
use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::process::Command;

use anyhow::Result;

use crate::process::Run;

/// For drawing with no window.
pub(crate) const HEADLESS: &[&str] = &["libegl1", "libegl-mesa0", "libgl1-mesa-dri"];
/// For opening a window as well.
pub(crate) const WINDOW: &[&str] =
    &["libgl1", "libglx-mesa0", "libx11-xcb1", "libxcursor1", "libxi6", "libxkbcommon-x11-0"];
/// For the tests that drive a window.
pub(crate) const WINDOW_TESTS: &[&str] = &["xvfb", "xauth", "xdotool", "weston"];
/// For the tests of labels whose characters the built-in font lacks.
pub(crate) const FONTS: &[&str] = &["fonts-dejavu-core", "fonts-wqy-microhei"];
/// For the tests that write MP4.
pub(crate) const FILMS: &[&str] = &["ffmpeg"];
/// For the tests that draw through Vulkan, in software.
pub(crate) const ZINK: &[&str] = &["libvulkan1", "mesa-vulkan-drivers"];
/// For building Windows programs, and running them.
pub(crate) const WINE: &[&str] = &["gcc-mingw-w64-x86-64-win32", "wine", "wine64"];

/// macOS and Windows come with a display and with GL.
const IS_SELF_CONTAINED: bool = cfg!(any(target_os = "macos", windows));

/// For building and running the benchmark's peers.
pub(crate) fn peers() -> impl Iterator<Item = &'static str> {
    ["g++", "libopenscenegraph-dev", "libegl-dev", "libassimp-dev", "f3d", "xvfb", "python3-venv"]
        .into_iter()
        .chain(["libocct-data-exchange-dev"])
        .chain(node())
}

/// Node often comes from a version manager, and Debian's would only be a second copy.
pub(crate) fn node() -> impl Iterator<Item = &'static str> {
    let node = [("node", "nodejs"), ("npm", "npm")].into_iter();
    node.filter(|(program, _)| !is_on_path(program)).map(|(_, package)| package)
}

pub(crate) fn has_display() -> bool {
    let is_set = |name| env::var_os(name).is_some_and(|value| !value.is_empty());
    IS_SELF_CONTAINED || is_set("DISPLAY") || is_set("WAYLAND_DISPLAY")
}

/// Installs those of the packages that are missing: at once as root, and otherwise after asking.
/// Where that cannot be done it names them and carries on, as the machine may have equivalents.
pub(crate) fn ensure(packages: &[&str]) -> Result<()> {
    if IS_SELF_CONTAINED {
        return Ok(());
    }
    if !is_on_path("apt-get") || !is_on_path("dpkg-query") {
        eprintln!(
            "This needs your system's versions of the Debian packages {}.",
            packages.join(" ")
        );
        return Ok(());
    }
    let format = "--showformat=${Package} ${db:Status-Status}\n";
    let known = Command::new("dpkg-query").args(["--show", format]).read()?;
    let installed: Vec<_> =
        known.lines().filter_map(|line| line.strip_suffix(" installed")).collect();
    let missing: Vec<_> =
        packages.iter().copied().filter(|name| !installed.contains(name)).collect();
    if missing.is_empty() {
        return Ok(());
    }

    eprintln!("These system packages are missing: {}", missing.join(" "));
    let is_root = Command::new("id").arg("-u").read()?.trim() == "0";
    if !is_root && !confirm("Install them with sudo apt-get?")? {
        eprintln!("Carrying on. To install them: sudo apt-get install {}", missing.join(" "));
        return Ok(());
    }
    let apt_get = || {
        let mut command = Command::new(if is_root { "env" } else { "sudo" });
        command.args(["DEBIAN_FRONTEND=noninteractive", "apt-get", "--quiet", "--yes"]);
        command
    };
    apt_get().arg("update").run()?;
    apt_get().args(["install", "--no-install-recommends"]).args(missing).run()
}

/// Asks a question. The answer is no if there is nobody to ask.
fn confirm(question: &str) -> Result<bool> {
    let mut answer = String::new();
    if io::stdin().is_terminal() {
        eprint!("{question} [y/N] ");
        io::stdin().read_line(&mut answer)?;
    }
    Ok(matches!(answer.trim().to_lowercase().as_str(), "y" | "yes"))
}

pub(crate) fn is_on_path(program: &str) -> bool {
    find_on_path(program).is_some()
}

pub(crate) fn find_on_path(program: &str) -> Option<PathBuf> {
    let path = env::var_os("PATH").unwrap_or_default();
    let file = [program, env::consts::EXE_SUFFIX].concat();
    env::split_paths(&path).map(|folder| folder.join(&file)).find(|file| file.is_file())
}
