//! `PLEACH_graph`, the extension that holds a scene as it was built. `docs/format.md` defines it.

mod capture;
mod digest;
mod format;
mod restore;

pub(super) use capture::capture;
pub(super) use digest::digest;
pub(super) use format::Graph;
use pleach_graph::Scene;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::data::Data;
use crate::error::{Locate, malformed};
use crate::job::Job;
use crate::{Cause, Model, Warning};

pub(super) const NAME: &str = "PLEACH_graph";

/// The version that is written. Every earlier one must still be read.
const VERSION: u64 = 1;

/// The extension's object. `G` is the graph, which is not parsed until its version is known.
#[derive(Deserialize, Serialize)]
pub(super) struct Extension<G> {
    version: u64,
    digest: u32,
    graph: G,
}

impl<G> Extension<G> {
    pub(super) fn new(digest: u32, graph: G) -> Self {
        Self { version: VERSION, digest, graph }
    }
}

/// Builds the graph of a file that has the extension, unless the rest of the file has been changed
/// since. `json` is the whole document, and `buffer` its first buffer.
pub(super) fn read(
    scene: &mut Scene,
    extension: &RawValue,
    (json, buffer): (&str, &[u8]),
    data: &Data,
    job: &mut Job,
) -> Result<Option<Model>, Cause> {
    #[derive(Deserialize)]
    struct Header {
        version: u64,
    }

    let Header { version } = parse(extension.get())?;
    if version > VERSION {
        return Err(Cause::Newer { version, known: VERSION });
    } else if version == 0 {
        return Err(malformed!("{NAME} has no version 0"));
    }
    let extension: Extension<&RawValue> = parse(extension.get())?;
    if digest(json.as_bytes(), buffer).ok() != Some(extension.digest) {
        job.warn(Warning::Edited);
        return Ok(None);
    }
    restore::restore(scene, &parse(extension.graph.get())?, data, job).at(NAME).map(Some)
}

fn parse<'a, T: Deserialize<'a>>(json: &'a str) -> Result<T, Cause> {
    serde_json::from_str(json).map_err(|error| malformed!("{NAME}: {error}"))
}
