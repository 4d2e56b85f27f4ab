//! Renders every picture and film that the docs show.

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

/// The film is one period of the app's field.
const FILM: [&str; 6] = ["--size", "800x400", "--fps", "12.5", "--frames", "50"];

pub(crate) fn render() -> Result<()> {
    system::ensure(system::HEADLESS)?;
    let folder = Workspace::find()?.root.join("docs/pictures");
    fs::create_dir_all(&folder)?;
    let mut film = cargo(["run", "--bin", "fields", "--"]);
    film.args(FILM).arg("--out").arg(folder.join("fields.gif")).run()?;
    PICTURES.into_iter().try_for_each(|(name, program, time)| {
        let mut command = cargo(["run"]);
        command.args(program).args(["--", "--size", SIZE, "--time", time, "--out"]);
        command.arg(folder.join(name).with_extension("png")).run()
    })
}
