//! An app or a model as one HTML file.

pub(crate) mod browser;
mod program;
pub(crate) mod site;

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use clap::Args;

use self::program::Program;
use crate::apps;
use crate::process::Run;
use crate::workspace::Workspace;

#[derive(Args, Default)]
pub(crate) struct Options {
    /// One of the programs in apps/, or a model's file.
    #[arg(value_name = "APP|MODEL")]
    subject: PathBuf,
    /// The page. By default it is named after the app or the model.
    #[arg(long, value_name = "FILE.html")]
    out: Option<PathBuf>,
    /// Leaves the inspector out of an app, which makes a much smaller page.
    #[arg(long)]
    no_inspector: bool,
    /// Puts a file in the page, for the app to open by its name. Repeatable.
    #[arg(long = "file", value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Options for reading the model, as `pleach convert` takes them.
    #[arg(last = true)]
    reading: Vec<OsString>,
}

pub(crate) fn run(options: Options) -> Result<()> {
    write_page(&Workspace::find()?, options)
}

fn write_page(workspace: &Workspace, options: Options) -> Result<()> {
    let Options { subject, out, no_inspector, files, reading } = options;
    let name = subject.file_stem().unwrap_or_default();
    let out = out.unwrap_or_else(|| Path::new(name).with_added_extension("html"));
    ensure!(
        out.extension().is_some_and(|it| it == "html" || it == "htm"),
        "--out must end in .html"
    );
    let title = name.to_string_lossy();

    if let Some(app) = workspace.apps().find(|app| subject == Path::new(app.name)) {
        ensure!(reading.is_empty(), "an app in a page takes no options");
        ensure!(
            app.runs_in_page,
            "{title} makes its own window, threads or files, and a page has none"
        );
        if let Some(missing) = files.iter().find(|file| !file.is_file()) {
            bail!("there is no file {}", missing.display());
        }
        let program = Program::of_package(app.package, !no_inspector).build(workspace)?;
        return pack(workspace, &program, &files, &title, &out);
    }
    if !subject.is_file() {
        bail!(
            "there is no file or app {}. The apps are:\n{}",
            subject.display(),
            apps::listing(workspace)
        );
    }
    ensure!(!no_inspector && files.is_empty(), "--no-inspector and --file are for apps");
    // The page then needs none of the files that the model refers to, and has nothing to mesh.
    let folder = tempfile::tempdir()?;
    let model = folder.path().join(name).with_added_extension("glb");
    let mut convert = workspace.program("pleach")?;
    convert.arg("convert").args(reading).arg("--").arg(&subject).arg(&model).run()?;
    let program = Program::model_viewer(workspace).build(workspace)?;
    pack(workspace, &program, &[model], &title, &out)
}

fn pack(
    workspace: &Workspace,
    program: &Path,
    files: &[PathBuf],
    title: &str,
    out: &Path,
) -> Result<()> {
    let mut pack = workspace.program("pleach-page")?;
    pack.arg("--unpacker").arg(program::build_unpacker(workspace)?);
    pack.args(["--title", title, "--out"]).arg(out).arg("--").arg(program).args(files).run()
}
