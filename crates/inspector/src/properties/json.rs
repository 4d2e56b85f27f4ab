//! Finds and edits the members of JSON text in place, so that the rest keeps its order and its digits.
//!
//! The text has been validated already. An edit returns the whole of the new text.

use std::ops::Range;

use serde_json::value::RawValue;
use serde_json::{Deserializer, Value};

/// A member of an object or an item of an array, as places in the whole text.
#[derive(Clone)]
pub(super) struct Member {
    /// An item has none.
    pub(super) key: Option<Range<usize>>,
    pub(super) value: Range<usize>,
}

pub(super) fn is_container(value: &str) -> bool {
    value.starts_with(['{', '['])
}

/// The members of the object or array that starts at `start`. Each is scanned as it is asked for.
pub(super) fn members(text: &str, start: usize) -> impl Iterator<Item = Member> {
    let has_keys = text[start..].starts_with('{');
    let mut end = start + 1;
    let mut next_token = move || {
        let rest =
            text[end..].trim_start_matches(|c: char| c.is_whitespace() || c == ',' || c == ':');
        // The closing bracket is no value, so it ends the members.
        let token = Deserializer::from_str(rest).into_iter::<&RawValue>().next()?.ok()?.get();
        let start = text.len() - rest.len();
        end = start + token.len();
        Some(start..end)
    };
    std::iter::from_fn(move || {
        let key = if has_keys { Some(next_token()?) } else { None };
        Some(Member { key, value: next_token()? })
    })
}

/// The text that a JSON string holds.
pub(super) fn unquoted(value: &str) -> Option<String> {
    serde_json::from_str(value).ok()
}

pub(super) fn quoted(text: &str) -> String {
    Value::from(text).to_string()
}

/// What a user means by some text: JSON if it is that, and otherwise a string.
pub(super) fn guessed(text: &str) -> String {
    serde_json::from_str::<&RawValue>(text).map_or_else(|_| quoted(text), RawValue::to_string)
}

pub(super) fn replaced(text: &str, place: Range<usize>, new: &str) -> String {
    [&text[..place.start], new, &text[place.end..]].concat()
}

/// The text without a member, or the comma that joins it to a neighbour.
pub(super) fn without(text: &str, member: &Member) -> String {
    let before = text[..member.key.as_ref().unwrap_or(&member.value).start].trim_end();
    let after = text[member.value.end..].trim_start();
    match after.strip_prefix(',') {
        Some(after) => [before, after].concat(),
        None => [before.strip_suffix(',').unwrap_or(before), after].concat(),
    }
}

/// The text with `value` last in a container, or in place of an object's member of the same name.
pub(super) fn with(text: &str, container: Range<usize>, name: &str, value: &str) -> String {
    let has_name = |key: &Range<usize>| unquoted(&text[key.clone()]).is_some_and(|own| own == name);
    if let Some(old) =
        members(text, container.start).find(|it| it.key.as_ref().is_some_and(has_name))
    {
        return replaced(text, old.value, value);
    }
    let comma = if members(text, container.start).next().is_some() { "," } else { "" };
    let key =
        if text[container.start..].starts_with('{') { quoted(name) + ":" } else { String::new() };
    let bracket = container.end - 1;
    replaced(text, bracket..bracket, &[comma, &key, value].concat())
}
