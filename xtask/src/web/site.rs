//! A gallery of the apps, as a static site.

use std::fs;
use std::path::Path;

use anyhow::Result;
use quick_xml::escape::escape;

use super::{Options, write_page};
use crate::process::Run;
use crate::system;
use crate::workspace::Workspace;

pub(crate) fn write(folder: &Path) -> Result<()> {
    system::ensure(system::HEADLESS)?;
    let workspace = Workspace::find()?;
    fs::create_dir_all(folder)?;
    let mut cards = String::new();
    for app in workspace.apps().filter(|app| app.runs_in_page) {
        let out = Some(folder.join(format!("{}.html", app.name)));
        write_page(&workspace, Options { subject: app.name.into(), out, ..Options::default() })?;
        let [name, description] = [app.name, app.description].map(escape);
        let mut picture = String::new();
        if app.has_viewer_options {
            let mut draw = workspace.program(&app.package.name)?;
            draw.args(["--size", "960x540", "--time", "2", "--out"]);
            draw.arg(folder.join(format!("{}.png", app.name))).run()?;
            picture = format!("<img src=\"{name}.png\" alt=\"\">");
        }
        cards +=
            &format!("<a href=\"{name}.html\">{picture}<h2>{name}</h2><p>{description}</p></a>\n");
    }
    let index = folder.join("index.html");
    fs::write(&index, include_str!("../../template/gallery.html").replace("CARDS\n", &cards))?;
    eprintln!("Wrote {}", index.display());
    Ok(())
}
