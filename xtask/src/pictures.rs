//! Renders every picture that the docs show.

use std::fs;

use anyhow::Result;

use crate::process::{Run, cargo};
use crate::system;
use crate::workspace::Workspace;

const SIZE: &str = "960x540";

/// Each picture's name, what cargo runs for it, and the time at which it looks best.
const PICTURES: [(&str, &[&str], &str); 5] = [
    ("rings", &["--example", "rings"], "0.4"),
    ("tetrahedron", &["--bin", "tetrahedron"], "2.7"),
    ("puppet", &["--bin", "puppet"], "4.95"),
    ("solar-system", &["--bin", "solar-system"], "1"),
    ("gallery", &["--bin", "gallery"], "0"),
];

pub(crate) fn render() -> Result<()> {
    system::ensure(system::HEADLESS)?;
    let folder = Workspace::find()?.root.join("docs/pictures");
    fs::create_dir_all(&folder)?;
    PICTURES.into_iter().try_for_each(|(name, program, time)| {
        let mut command = cargo(["run"]);
        command.args(program).args(["--", "--size", SIZE, "--time", time, "--out"]);
        command.arg(folder.join(name).with_extension("png")).run()
    })
}
