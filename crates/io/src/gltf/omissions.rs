//! Reporting what a file holds that no scene gets, and that a save would therefore lose.

use std::fmt;

use foldhash::HashSet;
use pleach_graph::NodeId;
use serde::de::{DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};

use super::index::{Index, Listed};
use super::schema::{Document, Node, Primitive};
use super::{EXTENSIONS, graph};
use crate::extras::Json;
use crate::job::Job;

/// The objects whose extras are kept. Those of accessors, say, describe bytes that a save repacks.
const KEEPS_EXTRAS: &[&str] = &[
    "",
    "/animations",
    "/asset",
    "/cameras",
    "/extensions/KHR_lights_punctual/lights",
    "/images",
    "/materials",
    "/meshes",
    "/meshes/primitives",
    "/nodes",
    "/samplers",
    "/scenes",
    "/skins",
    "/textures",
];

/// Counts what no scene leads to. `placed` is what each node became.
pub(super) fn report_unused(document: &Document, placed: &[Option<NodeId>], job: &mut Job) {
    let mut tally = Tally { document, unused: Vec::new() };
    let nodes =
        tally.visit((0..placed.len()).filter(|&at| placed[at].is_some()).map(Index::<Node>::from));
    let meshes = tally.visit(nodes.iter().filter_map(|node| node.mesh));
    let primitives = meshes.iter().flat_map(|mesh| &mesh.primitives);
    let materials = tally.visit(primitives.flat_map(Primitive::materials));
    let uses = materials.iter().flat_map(|material| material.textures().unwrap_or_default());
    let textures = tally.visit(uses.map(|(_, used)| used.index));
    tally.visit(textures.iter().flat_map(|texture| texture.images()));
    tally.visit(nodes.iter().filter_map(|node| node.camera));
    tally.visit(nodes.iter().filter_map(|node| Some(node.extensions.punctual.as_ref()?.light)));
    tally.visit(nodes.iter().filter_map(|node| node.skin.filter(|_| node.mesh.is_some())));
    let instancings = nodes.iter().filter_map(|node| node.extensions.instancing.as_ref());
    for name in instancings.flat_map(|instancing| instancing.attributes.keys()) {
        if !["TRANSLATION", "ROTATION", "SCALE"].contains(&name.as_str()) {
            job.ignore(format!("the attribute {name} of instances"));
        }
    }
    if !tally.unused.is_empty() {
        job.ignore(format!("what Pleach finds no use for ({})", tally.unused.join(", ")));
    }
}

struct Tally<'a> {
    document: &'a Document,
    /// For each list with items that are not used, such as "mesh 3 and 2 more".
    unused: Vec<String>,
}

impl<'a> Tally<'a> {
    /// Returns the items that are used, and notes the rest of their list.
    fn visit<T: Listed>(&mut self, used: impl Iterator<Item = Index<T>>) -> Vec<&'a T> {
        let used: HashSet<_> = used.collect();
        let (used, unused): (Vec<_>, Vec<_>) =
            Index::<T>::all(self.document).partition(|(index, _)| used.contains(index));
        match &unused[..] {
            [] => {}
            [(only, _)] => self.unused.push(only.to_string()),
            [(first, _), more @ ..] => self.unused.push(format!("{first} and {} more", more.len())),
        }
        used.into_iter().map(|(_, item)| item).collect()
    }
}

/// Finds the extras that are not kept, wherever in the document they are.
pub(super) fn report_extras(json: &str, job: &mut Job) {
    if !json.contains("\"extras\"") {
        return;
    }
    let mut search = Search { path: String::new(), job };
    if let Err(error) = search.deserialize(&mut serde_json::Deserializer::from_str(json)) {
        job.ignore(format!("JSON that cannot be read ({error})"));
    }
}

/// The parser limits how deep this goes.
struct Search<'a, 'job> {
    /// The names of the members that lead here.
    path: String,
    job: &'a mut Job<'job>,
}

impl Search<'_, '_> {
    fn found(&mut self, extras: &Json) {
        let what = || format!("what is in {}/extras", self.path);
        if !KEEPS_EXTRAS.contains(&&*self.path) && !extras.is_blank() {
            self.job.ignore(what());
        } else if let Err(cause) = extras.check() {
            self.job.miss(what(), cause);
        }
    }
}

impl<'de> DeserializeSeed<'de> for &mut Search<'_, '_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_any(self)
    }
}

macro_rules! pass_over {
    ($($visit:ident($($kind:ty)?)),*) => {$(
        fn $visit<E>(self $(, _: $kind)?) -> Result<(), E> {
            Ok(())
        }
    )*};
}

impl<'de> Visitor<'de> for &mut Search<'_, '_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("JSON")
    }

    pass_over!(
        visit_unit(),
        visit_bool(bool),
        visit_u64(u64),
        visit_i64(i64),
        visit_f64(f64),
        visit_str(&str)
    );

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        while items.next_element_seed(&mut *self)?.is_some() {}
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut members: A) -> Result<(), A::Error> {
        let length = self.path.len();
        while let Some(name) = members.next_key::<String>()? {
            if name == "extras" {
                self.found(&members.next_value()?);
            } else if self.path.ends_with("/extensions")
                && (name == graph::NAME || !EXTENSIONS.contains(&&*name))
            {
                // An extension that is not read is reported as a whole.
                members.next_value::<IgnoredAny>()?;
            } else {
                self.path.extend(["/", &name]);
                members.next_value_seed(&mut *self)?;
                self.path.truncate(length);
            }
        }
        Ok(())
    }
}
