//! glTF files taken apart into their JSON and their buffer, so that each can be changed.

use std::path::Path;
use std::sync::LazyLock;

use base64::prelude::{BASE64_STANDARD, Engine};
use fastrand::Rng;
use serde_json::Value;

use crate::json::Stock;
use crate::{mutate_bytes, seeds};

const GRAPH: &str = "/extensions/PLEACH_graph/graph";

static STOCK: LazyLock<Stock> = LazyLock::new(|| {
    let mut stock = Stock::default();
    let files = seeds::plain_gltf().into_iter().filter_map(|file| Parts::of(&file, None));
    files.for_each(|parts| stock.learn("", &parts.json));
    stock
});

static GRAPH_STOCK: LazyLock<Stock> = LazyLock::new(|| {
    let mut stock = Stock::default();
    let files = seeds::saved().into_iter().filter_map(|file| Parts::of(&file, None));
    files.for_each(|parts| stock.learn("", parts.json.pointer(GRAPH).unwrap()));
    stock
});

pub(crate) struct Parts {
    pub json: Value,
    buffer: Vec<u8>,
}

impl Parts {
    /// The first buffer is taken out of its URI, or out of its file if that is in `folder`.
    pub(crate) fn of(file: &[u8], folder: Option<&Path>) -> Option<Self> {
        if file.starts_with(b"glTF") {
            let length = u32::from_le_bytes(*file.get(12..)?.first_chunk()?) as usize;
            let (json, rest) = file.get(20..)?.split_at_checked(length)?;
            let buffer = rest.get(8..).unwrap_or_default().into();
            return Some(Self { json: serde_json::from_slice(json).ok()?, buffer });
        }
        let mut json: Value = serde_json::from_slice(file).ok()?;
        let uri = json.pointer_mut("/buffers/0").and_then(|it| it.as_object_mut()?.remove("uri"));
        let read = |uri: Value| match uri.as_str()?.split_once(";base64,") {
            Some((_, data)) => BASE64_STANDARD.decode(data).ok(),
            None => std::fs::read(folder?.join(uri.as_str()?)).ok(),
        };
        Some(Self { json, buffer: uri.and_then(read).unwrap_or_default() })
    }

    pub(crate) fn glb(&self) -> Vec<u8> {
        let json = self.json.to_string().into_bytes();
        let buffer = &self.buffer;
        let [all, first, second] = [28 + json.len() + buffer.len(), json.len(), buffer.len()]
            .map(|length| (length as u32).to_le_bytes());
        [&b"glTF\x02\0\0\0"[..], &all, &first, b"JSON", &json, &second, b"BIN\0", buffer].concat()
    }

    fn text(mut self) -> Vec<u8> {
        if let Some(Value::Object(buffer)) = self.json.pointer_mut("/buffers/0") {
            let uri = format!("data:;base64,{}", BASE64_STANDARD.encode(&self.buffer));
            buffer.insert("uri".into(), uri.into());
        }
        self.json.to_string().into()
    }

    /// Keeps the length, so that the views still fit.
    fn mutate_buffer(&mut self, rng: &mut Rng) {
        let length = self.buffer.len();
        mutate_bytes(&mut self.buffer, rng);
        self.buffer.resize(length, 0);
    }
}

/// Changes a value of the JSON, the buffer or the container.
pub fn mutate(file: &mut Vec<u8>, rng: &mut Rng) {
    let Some(mut parts) = Parts::of(file, None).filter(|_| rng.u8(..16) > 0) else {
        return mutate_bytes(file, rng);
    };
    match rng.u8(..4) {
        0 => parts.mutate_buffer(rng),
        _ => STOCK.mutate("", &mut parts.json, rng),
    }
    *file = if rng.u8(..16) == 0 { parts.text() } else { parts.glb() };
}

/// Changes a saved scene and mends its digest, so that the graph is still read.
pub fn mutate_saved(file: &mut Vec<u8>, rng: &mut Rng) {
    let Some(mut parts) = Parts::of(file, None) else { return };
    match (rng.u8(..8), parts.json.pointer_mut(GRAPH)) {
        (0, _) => parts.mutate_buffer(rng),
        (1, _) | (_, None) => STOCK.mutate("", &mut parts.json, rng),
        (_, Some(graph)) => GRAPH_STOCK.mutate("", graph, rng),
    }
    let whole = crc(&digest(&parts.json).to_le_bytes(), &parts.buffer);
    if let Some(stated) = parts.json.pointer_mut("/extensions/PLEACH_graph/digest") {
        *stated = whole.into();
    }
    *file = parts.glb();
}

/// As `docs/format.md` defines it.
fn digest(value: &Value) -> u32 {
    match value {
        Value::Null => crc(b"z", &[]),
        Value::Bool(flag) => crc(b"b", &[u8::from(*flag)]),
        Value::Number(number) => crc(b"n", &(number.as_f64().unwrap() + 0.0).to_le_bytes()),
        Value::String(text) => crc(b"s", text.as_bytes()),
        Value::Array(items) => {
            crc(b"a", &Vec::from_iter(items.iter().flat_map(|item| digest(item).to_le_bytes())))
        }
        Value::Object(members) => {
            let counted = members.iter().filter(|it| it.0 != "buffers" && it.0 != "PLEACH_graph");
            let each = counted.map(|(name, it)| crc(name.as_bytes(), &digest(it).to_le_bytes()));
            crc(b"o", &each.fold(0, u32::wrapping_add).to_le_bytes())
        }
    }
}

fn crc(first: &[u8], second: &[u8]) -> u32 {
    crc32fast::hash(&[first, second].concat())
}
