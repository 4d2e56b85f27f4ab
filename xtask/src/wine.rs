//! Building for Windows, and running the headless and window tests under wine.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::Result;

use crate::process::{Run, cargo};
use crate::system;
use crate::toolchain::Toolchain;
use crate::workspace::Workspace;

const TARGET: &str = "x86_64-pc-windows-gnu";

/// Rust's standard library takes its random numbers from a DLL that wine 8 lacks. An older function
/// does the same.
const RANDOM_NUMBERS: &str = "EXPORTS\nProcessPrng = advapi32.SystemFunction036\n";

pub(crate) fn test() -> Result<()> {
    let packages = [system::HEADLESS, system::WINDOW, system::WINDOW_TESTS, system::WINE];
    system::ensure(&packages.concat())?;
    let folder = Workspace::find()?.target_folder.join("wine");
    let prefix = folder.join("prefix");
    let environment = [("WINEPREFIX", prefix.as_os_str()), ("WINEDEBUG", "-all".as_ref())];
    let toolchain_folder = folder.join("toolchain");
    let toolchain = Toolchain::install(&[TARGET], &toolchain_folder, &["rust-src".into()])?;
    fs::create_dir_all(&folder)?;
    Command::new("xvfb-run").args(["-a", "wineboot", "--init"]).envs(environment).run()?;
    add_random_numbers(&folder, &prefix)?;

    // These are Windows programs throughout. WGL needs a display even for a hidden window.
    let mut headless = toolchain.cargo();
    headless.args(["test", "--package=pleach-gl", "--package=pleach-tests"]);
    headless.args(["--test=gl", "--test=integration", "--no-fail-fast", "--target", TARGET]);
    headless.arg("--target-dir").arg(&folder).envs(environment);
    if let Toolchain::Conda(_) = toolchain {
        // conda-forge has no standard library for this target, only its source.
        headless.arg("-Zbuild-std=std,panic_unwind").env("RUSTC_BOOTSTRAP", "1");
    }
    headless.env("CARGO_TARGET_X86_64_PC_WINDOWS_GNU_RUNNER", "xvfb-run -a wine");
    headless.args(["--", "--skip", "dependencies::"]).run()?;

    // These drive the Windows programs from Linux, through X. Wine serves one display at a time.
    let mut window = cargo(["test", "--workspace", "--test=integration", "--"]);
    window.args(["--test-threads=1", "window::", "--skip", "scale_factor"]).envs(environment);
    window.env("PLEACH_WINDOWS_PROGRAMS", folder.join(TARGET).join("debug")).run()
}

fn add_random_numbers(folder: &Path, prefix: &Path) -> Result<()> {
    let library = prefix.join("drive_c/windows/system32/bcryptprimitives.dll");
    if library.exists() {
        return Ok(());
    }
    let exports = folder.join("bcryptprimitives.def");
    fs::write(&exports, RANDOM_NUMBERS)?;
    Command::new("x86_64-w64-mingw32-gcc").args(["-shared", "-o"]).args([library, exports]).run()
}
