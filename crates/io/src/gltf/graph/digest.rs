//! A checksum of what a file shows other programs, which tells whether one of them has changed it.
//!
//! It is of the JSON's values, so spacing, the order of members and the spelling of numbers do not
//! count. Files hold it, so it must never change.

use std::fmt;

use crc32fast::Hasher;
use serde::de::{Deserialize, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};

/// The digest of a document and of the bytes of its first buffer.
pub(super) fn digest(json: &[u8], buffer: &[u8]) -> serde_json::Result<u32> {
    let Digest(document) = serde_json::from_slice(json)?;
    Ok(crc(&document.to_le_bytes(), buffer).0)
}

struct Digest(u32);

fn crc(first: &[u8], second: &[u8]) -> Digest {
    let mut hasher = Hasher::new();
    hasher.update(first);
    hasher.update(second);
    Digest(hasher.finalize())
}

impl<'de> Deserialize<'de> for Digest {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(AnyValue)
    }
}

/// The parser limits how deep this goes.
struct AnyValue;

impl<'de> Visitor<'de> for AnyValue {
    type Value = Digest;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("JSON")
    }

    fn visit_unit<E>(self) -> Result<Digest, E> {
        Ok(crc(b"z", &[]))
    }

    fn visit_bool<E>(self, value: bool) -> Result<Digest, E> {
        Ok(crc(b"b", &[value.into()]))
    }

    fn visit_u64<E>(self, number: u64) -> Result<Digest, E> {
        Ok(of_number(number as f64))
    }

    fn visit_i64<E>(self, number: i64) -> Result<Digest, E> {
        Ok(of_number(number as f64))
    }

    fn visit_f64<E>(self, number: f64) -> Result<Digest, E> {
        Ok(of_number(number))
    }

    fn visit_str<E>(self, text: &str) -> Result<Digest, E> {
        Ok(crc(b"s", text.as_bytes()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Digest, A::Error> {
        let mut hasher = Hasher::new();
        hasher.update(b"a");
        while let Some(Digest(item)) = items.next_element()? {
            hasher.update(&item.to_le_bytes());
        }
        Ok(Digest(hasher.finalize()))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut members: A) -> Result<Digest, A::Error> {
        let mut sum = 0_u32;
        while let Some(name) = members.next_key::<String>()? {
            // Only `buffers` differs between the two containers.
            if name == super::NAME || name == "buffers" {
                members.next_value::<IgnoredAny>()?;
            } else {
                let Digest(value) = members.next_value()?;
                sum = sum.wrapping_add(crc(name.as_bytes(), &value.to_le_bytes()).0);
            }
        }
        Ok(crc(b"o", &sum.to_le_bytes()))
    }
}

fn of_number(number: f64) -> Digest {
    // Adding zero takes the sign off a negative zero, as JavaScript does when it writes one.
    crc(b"n", &(number + 0.0).to_le_bytes())
}
