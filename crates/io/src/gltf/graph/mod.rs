//! `PLEACH_graph`, the extension that holds a scene as it was built. `docs/format.md` defines it.

mod capture;
mod digest;
mod format;
mod restore;

pub(super) use capture::capture;
use digest::digest;
use format::Graph;
use pleach_graph::Scene;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::data::Data;
use super::schema::Document;
use crate::error::{Locate, malformed};
use crate::extras::Json;
use crate::job::Job;
use crate::{Cause, Model, Warning};

pub(super) const NAME: &str = "PLEACH_graph";

/// The extension's object. `G` is the graph, which is not parsed until its version is known.
#[derive(Deserialize, Serialize)]
struct Extension<G> {
    version: u64,
    digest: u32,
    graph: G,
}

/// Adds the extension to a document that is otherwise whole.
pub(super) fn embed(
    graph: &Graph,
    document: &mut Document,
    buffer: &[u8],
) -> serde_json::Result<()> {
    // The digest counts the object that the extension is in, so that must be there already.
    document.extensions.graph = Some(Json::of(&())?);
    let digest = digest(&serde_json::to_vec(document)?, buffer)?;
    let extension = Extension { version: graph.lowest_version(), digest, graph };
    document.extensions.graph = Some(Json::of(&extension)?);
    Ok(())
}

/// Builds the graph of a file that has the extension, unless that is too new or the rest of the file
/// has been changed since. `json` is the whole document, and `buffer` its first buffer.
pub(super) fn read(
    scene: &mut Scene,
    extension: &Json,
    json: &str,
    buffer: &[u8],
    data: &Data,
    job: &mut Job,
) -> Result<Option<Model>, Cause> {
    #[derive(Deserialize)]
    struct Header {
        version: u64,
    }

    let Header { version } = parse(extension.as_str())?;
    if version > format::VERSION {
        job.warn(Warning::Newer { version, known: format::VERSION });
        return Ok(None);
    } else if version == 0 {
        return Err(malformed!("{NAME} has no version 0"));
    }
    let extension: Extension<&RawValue> = parse(extension.as_str())?;
    if digest(json.as_bytes(), buffer).ok() != Some(extension.digest) {
        job.warn(Warning::Edited);
        return Ok(None);
    }
    restore::restore(scene, &parse(extension.graph.get())?, data, job).at(NAME).map(Some)
}

fn parse<'a, T: Deserialize<'a>>(json: &'a str) -> Result<T, Cause> {
    serde_json::from_str(json).map_err(|error| malformed!("{NAME}: {error}"))
}
