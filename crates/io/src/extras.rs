//! An application's own data on a node, which glTF calls its extras.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use pleach_graph::Attachment;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;
use serde_json::value::RawValue;

use crate::error::malformed;
use crate::{Cause, Error, Result, limits};

/// JSON on a node, such as its part number. It is read from a glTF node's `extras`, and saved there.
/// As with any [`Attachment`], it is copied with its node, and undo covers it.
///
/// ```
/// use pleach_graph::{Node, Scene};
/// use pleach_io::Extras;
///
/// let mut scene = Scene::new();
/// let extras: Extras = r#"{"partNo": "M6-20"}"#.parse()?;
/// let bolt = scene.add(scene.root(), Node::new().attach(extras))?;
///
/// let extras = scene.node(bolt)?.attachment::<Extras>().cloned().unwrap_or_default();
/// assert_eq!(extras.get("partNo").unwrap(), "M6-20");
/// scene.edit(bolt)?.attach(extras.with("torque", 9.5)?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Extras(pub(crate) Json);

impl Attachment for Extras {}

impl Extras {
    /// Any value as JSON. An object is what other programs expect.
    pub fn new(value: &impl Serialize) -> Result<Self> {
        serde_json::to_string(value).map_err(refuse)?.parse()
    }

    /// The JSON's text, as it was given.
    pub fn as_str(&self) -> &str {
        self.0.as_str()
    }

    /// The JSON, parsed.
    pub fn to_value(&self) -> Value {
        self.read().unwrap_or_default()
    }

    /// The JSON as a type of your own.
    pub fn read<T: DeserializeOwned>(&self) -> Result<T> {
        serde_json::from_str(self.as_str()).map_err(refuse)
    }

    /// A member of the object.
    pub fn get(&self, name: &str) -> Option<Value> {
        self.to_value().get_mut(name).map(Value::take)
    }

    /// The object with one member set. The others keep their order and their text.
    pub fn with(&self, name: &str, value: impl Serialize) -> Result<Self> {
        let mut members: indexmap::IndexMap<String, Json> = self.read()?;
        members.insert(name.into(), Self::new(&value)?.0);
        Self::new(&members)
    }

    pub(crate) fn checked(json: Json) -> Result<Self, Cause> {
        json.check().map(|()| Self(json))
    }
}

/// An object with no members.
impl Default for Extras {
    fn default() -> Self {
        Self(Json::of(&serde_json::Map::new()).expect("an empty object is JSON"))
    }
}

impl FromStr for Extras {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let json = serde_json::from_str(text).map_err(refuse)?;
        Self::checked(json).map_err(|cause| cause.in_file(None))
    }
}

impl fmt::Display for Extras {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}

fn refuse(error: serde_json::Error) -> Error {
    malformed!("the extras: {error}").in_file(None)
}

/// JSON that is kept as text, so that the order of its members and all its digits survive.
#[derive(Clone, Debug)]
pub(crate) struct Json(Arc<RawValue>);

impl Json {
    pub(crate) fn of(value: &impl Serialize) -> serde_json::Result<Self> {
        serde_json::value::to_raw_value(value).map(|raw| Self(raw.into()))
    }

    pub(crate) fn as_str(&self) -> &str {
        self.0.get()
    }

    /// Many exporters write `{}` on everything.
    pub(crate) fn is_blank(&self) -> bool {
        let members = self.as_str().strip_prefix('{').and_then(|rest| rest.strip_suffix('}'));
        self.as_str() == "null" || members.is_some_and(|members| members.trim().is_empty())
    }

    /// Refuses what a parser would choke on, once it is inside a saved file.
    pub(crate) fn check(&self) -> Result<(), Cause> {
        let value = serde_json::from_str(self.as_str()).map_err(|error| malformed!("{error}"))?;
        limits::at_most("levels of nesting in extras", depth(&value), limits::MAX_EXTRAS_DEPTH)
    }
}

/// The parser limits how deep this goes.
fn depth(value: &Value) -> u64 {
    match value {
        Value::Array(items) => 1 + items.iter().map(depth).max().unwrap_or(0),
        Value::Object(members) => 1 + members.values().map(depth).max().unwrap_or(0),
        _ => 0,
    }
}

impl PartialEq for Json {
    fn eq(&self, other: &Self) -> bool {
        self.as_str() == other.as_str()
    }
}

impl Serialize for Json {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Json {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Box::<RawValue>::deserialize(deserializer).map(|raw| Self(raw.into()))
    }
}
