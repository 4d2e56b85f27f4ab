//! Packs a WebAssembly program and its files into one HTML file. It is apart from xtask, which every
//! other task would otherwise wait for.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use base64::prelude::{BASE64_STANDARD, Engine};
use clap::Parser;
use flate2::Compression;
use flate2::write::GzEncoder;
use lzma_rust2::{LzmaOptions, LzmaWriter};
use pleach_file::Destination;
use quick_xml::escape::escape;
use wasm_bindgen_cli_support::Bindgen;

#[derive(Parser)]
struct Options {
    /// A module that exports `pleach_main`
    program: PathBuf,
    /// The files that it can open
    files: Vec<PathBuf>,
    /// The module of `pleach-unpack`
    #[arg(long)]
    unpacker: PathBuf,
    #[arg(long, allow_hyphen_values = true)]
    title: String,
    #[arg(long)]
    out: PathBuf,
}

/// A module, and the script that loads it.
struct Bound {
    wasm: Vec<u8>,
    glue_url: String,
}

fn main() -> Result<()> {
    let Options { program, files, unpacker, title, out } = Options::parse();
    let cannot_write = || format!("cannot write {}", out.display());
    let destination = Destination::new(&out).with_context(cannot_write)?;
    let program = bind(&program)?;
    let unpacker = bind(&unpacker)?;
    let mut blocks = block("id=\"unpacker\"", &gzip(&unpacker.wasm)?);
    blocks += &block("id=\"program\"", &lzma(&program.wasm)?);
    for file in files {
        let bytes = fs::read(&file).with_context(|| format!("cannot read {}", file.display()))?;
        blocks += &file_block(&file.file_name().unwrap_or_default().to_string_lossy(), &bytes)?;
    }
    let html = page(&title, &blocks, &unpacker.glue_url, &program.glue_url);
    destination.replace(|file| file.write_all(html.as_bytes())).with_context(cannot_write)?;
    eprintln!("Wrote {}, {:.2} MB", out.display(), html.len() as f64 / 1e6);
    Ok(())
}

fn bind(module: &Path) -> Result<Bound> {
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).remove_name_section(true).web(true)?;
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
    Ok(Bound { wasm: bound.wasm_mut().emit_wasm(), glue_url: script_url(&glue) })
}

fn page(title: &str, blocks: &str, unpacker_url: &str, program_url: &str) -> String {
    format!(
        include_str!("page.html"),
        title = escape(title),
        blocks = blocks,
        unpacker_url = unpacker_url,
        program_url = program_url,
        start = include_str!("start.js"),
    )
}

/// A file may be large, and gzip is much quicker than LZMA at both ends.
fn file_block(name: &str, bytes: &[u8]) -> Result<String> {
    Ok(block(&format!("data-file=\"{}\"", escape(name)), &gzip(bytes)?))
}

fn block(attribute: &str, bytes: &[u8]) -> String {
    let text = BASE64_STANDARD.encode(bytes);
    format!("<script type=\"application/octet-stream\" {attribute}>{text}</script>\n")
}

fn gzip(bytes: &[u8]) -> Result<Vec<u8>> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(bytes)?;
    Ok(encoder.finish()?)
}

fn lzma(wasm: &[u8]) -> Result<Vec<u8>> {
    // WebAssembly is not aligned, so a byte's position says nothing of it.
    let options = LzmaOptions { pb: 0, ..LzmaOptions::with_preset(7) };
    let mut encoder = LzmaWriter::new_use_header(Vec::new(), &options, Some(wasm.len() as u64))?;
    encoder.write_all(wasm)?;
    Ok(encoder.finish()?)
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
        let html = page(name, &file_block(name, name.as_bytes()).unwrap(), "", "");
        let escaped = "&lt;/title&gt;&lt;/script&gt;&lt;b x=&quot;{blocks}&quot;&gt;R&amp;D";
        assert_eq!(html.matches(escaped).count(), 3);
        assert!(!html.contains("<b "));
    }
}
