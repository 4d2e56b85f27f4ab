//! Packs a WebAssembly program and its files into one HTML file. It is apart from xtask, which every
//! other task would otherwise wait for.

use std::fs;
use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result};
use base64::prelude::{BASE64_STANDARD, Engine};
use clap::Parser;
use flate2::Compression;
use flate2::write::GzEncoder;
use pleach_file::Destination;
use quick_xml::escape::escape;
use wasm_bindgen_cli_support::Bindgen;

#[derive(Parser)]
struct Options {
    /// A module that exports `pleach_main`
    program: PathBuf,
    /// The files that it can open
    files: Vec<PathBuf>,
    #[arg(long, allow_hyphen_values = true)]
    title: String,
    #[arg(long)]
    out: PathBuf,
}

fn main() -> Result<()> {
    let Options { program, files, title, out } = Options::parse();
    let cannot_write = || format!("cannot write {}", out.display());
    let destination = Destination::new(&out).with_context(cannot_write)?;
    let mut bindgen = Bindgen::new();
    bindgen.input_path(program).remove_name_section(true).web(true)?;
    let mut bound = bindgen.generate_output()?;

    // A script that is a URL's data can import only by whole URLs.
    let mut glue = bound.js().to_owned();
    for (name, source) in bound.local_modules() {
        for quote in ['"', '\''] {
            let import = |url: &str| format!("from {quote}{url}{quote}");
            glue =
                glue.replace(&import(&format!("./snippets/{name}")), &import(&script_url(source)));
        }
    }
    let mut blocks = block("id=\"program\"", &bound.wasm_mut().emit_wasm())?;
    for file in files {
        let bytes = fs::read(&file).with_context(|| format!("cannot read {}", file.display()))?;
        blocks += &file_block(&file.file_name().unwrap_or_default().to_string_lossy(), &bytes)?;
    }
    let html = page(&title, &blocks, &script_url(&glue));
    destination.replace(|file| file.write_all(html.as_bytes())).with_context(cannot_write)?;
    eprintln!("Wrote {}, {:.2} MB", out.display(), html.len() as f64 / 1e6);
    Ok(())
}

fn page(title: &str, blocks: &str, glue_url: &str) -> String {
    format!(
        include_str!("page.html"),
        title = escape(title),
        blocks = blocks,
        glue_url = glue_url,
        start = include_str!("start.js"),
    )
}

fn file_block(name: &str, bytes: &[u8]) -> Result<String> {
    block(&format!("data-file=\"{}\"", escape(name)), bytes)
}

fn block(attribute: &str, bytes: &[u8]) -> Result<String> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::best());
    encoder.write_all(bytes)?;
    let text = BASE64_STANDARD.encode(encoder.finish()?);
    Ok(format!("<script type=\"application/gzip\" {attribute}>{text}</script>\n"))
}

fn script_url(source: &str) -> String {
    format!("data:text/javascript;base64,{}", BASE64_STANDARD.encode(source))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_title_and_a_files_name_stay_text() {
        let name = "</title></script><b x=\"{blocks}\">R&D";
        let html = page(name, &file_block(name, name.as_bytes()).unwrap(), "");
        let escaped = "&lt;/title&gt;&lt;/script&gt;&lt;b x=&quot;{blocks}&quot;&gt;R&amp;D";
        assert_eq!(html.matches(escaped).count(), 2);
        assert!(!html.contains("<b "));
    }
}
