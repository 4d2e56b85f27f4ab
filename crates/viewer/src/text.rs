//! Users' names, made safe to show.

use std::borrow::Cow;

/// The text with a space for each control character, so that it cannot break a line, end a C string
/// or steer a terminal.
pub(crate) fn one_line(text: &str) -> Cow<'_, str> {
    let breaks = |c: char| c.is_control() || matches!(c, '\u{2028}' | '\u{2029}');
    if text.contains(breaks) { text.replace(breaks, " ").into() } else { text.into() }
}
