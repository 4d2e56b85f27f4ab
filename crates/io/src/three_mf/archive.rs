//! The zip file, whose members are unpacked within a limit.

use std::io::{Cursor, Read};
use std::sync::atomic::Ordering;

use foldhash::HashMap;
use percent_encoding::percent_decode_str;
use pleach_graph::Quoted;
use zip::ZipArchive;

use crate::Cause;
use crate::error::{Locate, malformed};
use crate::job::Job;
use crate::limits::UNPACKED_BYTES;
use crate::xml::{self, Element};

const RELATIONSHIPS: &str = "_rels/.rels";
const USUAL_START: &str = "3d/3dmodel.model";

pub(super) struct Archive<'a> {
    zip: ZipArchive<Cursor<&'a [u8]>>,
    /// The index of each member, by its [`part_name`].
    members: HashMap<String, usize>,
}

impl<'a> Archive<'a> {
    pub(super) fn new(bytes: &'a [u8]) -> Result<Self, Cause> {
        let zip = ZipArchive::new(Cursor::new(bytes));
        let zip = zip.map_err(|error| malformed!("it is not a whole zip file: {error}"))?;
        let member = |index| Some((part_name(zip.name_for_index(index)?), index));
        let members = (0..zip.len()).filter_map(member).collect();
        Ok(Self { zip, members })
    }

    /// The name of the model that says what to build.
    pub(super) fn start_part(&mut self, job: &mut Job) -> Result<String, Cause> {
        if !self.members.contains_key(RELATIONSHIPS) {
            return Ok(USUAL_START.into());
        }
        let bytes = self.unpack(RELATIONSHIPS, job)?;
        let text = xml::decode(&bytes);
        let relationships = Element::parse(&text).at(RELATIONSHIPS)?;
        let is_model =
            |it: &&Element| it.get("Type").is_some_and(|kind| kind.ends_with("/3dmodel"));
        let target =
            relationships.all("Relationship").find(is_model).and_then(|it| it.get("Target"));
        Ok(part_name(target.unwrap_or(USUAL_START)))
    }

    /// The bytes of the member that has a [`part_name`].
    pub(super) fn unpack(&mut self, name: &str, job: &mut Job) -> Result<Vec<u8>, Cause> {
        let damaged =
            |error: &dyn std::error::Error| malformed!("its part {}: {error}", Quoted(name));
        let &index =
            self.members.get(name).ok_or_else(|| malformed!("it has no part {}", Quoted(name)))?;
        let member = self.zip.by_index(index).map_err(|error| damaged(&error))?;
        let size = member.size();
        UNPACKED_BYTES.check(size, job.bytes_read())?;
        let before = job.bytes_decoded().fetch_add(size, Ordering::Relaxed);
        UNPACKED_BYTES.check(before + size, job.bytes_read())?;

        // One byte more reaches the checksum, or shows that the size was false.
        let mut bytes = Vec::with_capacity(size as usize + 1);
        member.take(size + 1).read_to_end(&mut bytes).map_err(|error| damaged(&error))?;
        if bytes.len() as u64 != size {
            return Err(malformed!("its part {} is not of the size that it claims", Quoted(name)));
        }
        Ok(bytes)
    }
}

/// One spelling for the names of a part, which are URLs and have no letter case.
pub(super) fn part_name(url: &str) -> String {
    let name = percent_decode_str(url).decode_utf8_lossy().replace('\\', "/");
    name.trim_start_matches('/').to_lowercase()
}
