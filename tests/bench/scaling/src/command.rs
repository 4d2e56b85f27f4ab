//! The cases of the `pleach` command, each a whole process. It must be built beside this program.

use std::env::consts::EXE_SUFFIX;
use std::process::{Command, Output, Stdio};

use anyhow::{Context, ensure};

use crate::harness::{Growth, Suite};
use crate::io::models::{CLIPS, DEEP, LARGE_OBJ, LARGE_STL, WIDE};

pub(crate) fn cases(suite: &mut Suite) {
    for (verb, options) in [
        ("info", &["--time", "1"][..]),
        ("convert", &["out.glb"]),
        ("render", &["--out", "out.png", "--time", "1"]),
        ("view", &["--out", "out.png"]),
    ] {
        for (name, usual, make) in [LARGE_OBJ, LARGE_STL, WIDE, DEEP, CLIPS] {
            suite.case(&format!("command/{verb} {name}"), usual, Growth::Linear, |n| {
                let folder = tempfile::tempdir()?;
                std::fs::write(folder.path().join(name), make(n)?)?;
                let program =
                    std::env::current_exe()?.with_file_name(format!("pleach{EXE_SUFFIX}"));
                let mut command = Command::new(program);
                command.args([verb, name]).args(options).stdout(Stdio::null());
                Ok(move || {
                    let output = command.current_dir(&folder).output();
                    let Output { status, stderr, .. } = output.context("build pleach-cli first")?;
                    ensure!(status.success(), "{}", String::from_utf8_lossy(&stderr).trim());
                    Ok(())
                })
            });
        }
    }
}
