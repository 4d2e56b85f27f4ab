//! The methods of text, lists and dictionaries.

use super::evaluate::Arguments;
use super::functions::misused;
use super::{Value, operators};
use crate::xacro::Xacro;
use crate::xacro::fault::{Fault, at_most, fault};

const MOST_PIECES: usize = 1 << 16;

impl Xacro<'_, '_> {
    #[inline(never)]
    pub(super) fn method(
        &mut self,
        owner: &Value,
        name: &str,
        arguments: &Arguments,
    ) -> Result<Value, Fault> {
        let Arguments { plain, keywords } = arguments;
        let given = plain.iter().map(Value::size).sum();
        self.spend(match name {
            "replace" | "join" => owner.size().saturating_mul(given),
            "get" => 0,
            _ => owner.size(),
        })?;
        let value = match (owner, name, &plain[..]) {
            _ if !keywords.is_empty() => return Err(misused(name)),
            (Value::Text(text), ..) => on_text(text, name, plain)?,
            (Value::Dict(_), "get", [key, default @ ..]) => {
                let default = default.first().cloned().unwrap_or(Value::None);
                return Ok(operators::index(owner, key).unwrap_or(default));
            }
            (Value::Dict(_), "keys", []) => Value::list(owner.items()?)?,
            (Value::Dict(_), "values", []) => {
                Value::list(owner.pairs()?.into_iter().map(|it| it.1).collect())?
            }
            (Value::Dict(_), "items", []) => {
                let pairs =
                    owner.pairs()?.into_iter().map(|(key, value)| Value::list(vec![key, value]));
                Value::list(pairs.collect::<Result<_, _>>()?)?
            }
            (Value::List(list), "pop", [] | [_]) => {
                let index = plain.first().map_or(Ok(-1), Value::int)?;
                let mut items = list.items.borrow_mut();
                let at = operators::place(index, items.len());
                items.remove(at.ok_or_else(|| fault!("there is no item {index} to pop"))?)
            }
            (Value::List(_), "index", [wanted]) => {
                let at = owner.items()?.iter().position(|item| operators::equal(item, wanted));
                Value::Int(at.ok_or_else(|| wanted.is_not("in the list"))? as i64)
            }
            _ => return Err(misused(name)),
        };
        self.spend(value.size())?;
        Ok(value)
    }
}

fn on_text(text: &str, name: &str, arguments: &[Value]) -> Result<Value, Fault> {
    let letters = match arguments {
        [Value::Text(letters)] if letters.len() < 256 => Some(letters),
        _ => None,
    };
    let is_stripped =
        |letter: char| letters.map_or(letter.is_whitespace(), |all| all.contains(letter));
    Ok(match (name, arguments) {
        ("lower", []) => text.to_lowercase().into(),
        ("upper", []) => text.to_uppercase().into(),
        ("capitalize", []) => {
            let (first, rest) = text.split_at(text.ceil_char_boundary(1.min(text.len())));
            (first.to_uppercase() + &rest.to_lowercase()).into()
        }
        ("strip", [] | [_]) => text.trim_matches(is_stripped).into(),
        ("lstrip", [] | [_]) => text.trim_start_matches(is_stripped).into(),
        ("rstrip", [] | [_]) => text.trim_end_matches(is_stripped).into(),
        ("isdigit", []) => {
            Value::Bool(!text.is_empty() && text.bytes().all(|it| it.is_ascii_digit()))
        }
        ("startswith", [start]) => Value::Bool(text.starts_with(start.text()?)),
        ("endswith", [end]) => Value::Bool(text.ends_with(end.text()?)),
        ("find", [part]) => {
            Value::Int(text.find(part.text()?).map_or(-1, |at| text[..at].chars().count() as i64))
        }
        ("count", [part]) => Value::Int(text.matches(part.text()?).count() as i64),
        ("replace", [old, new]) => text.replace(old.text()?, new.text()?).into(),
        ("split", []) => pieces(text.split_whitespace())?,
        ("split", [mark]) => pieces(text.split(mark.text()?))?,
        ("split", [mark, most]) => {
            pieces(text.splitn((most.int()? as usize).saturating_add(1), mark.text()?))?
        }
        ("join", [list]) => {
            let items = list.items()?;
            items.iter().map(Value::text).collect::<Result<Vec<_>, _>>()?.join(text).into()
        }
        _ => return Err(misused(name)),
    })
}

pub(super) fn pieces<'a>(pieces: impl Iterator<Item = &'a str>) -> Result<Value, Fault> {
    let pieces = Vec::from_iter(pieces.take(MOST_PIECES + 1).map(Value::from));
    at_most("pieces of one text", pieces.len() as u64, MOST_PIECES as u64)?;
    Value::list(pieces)
}
