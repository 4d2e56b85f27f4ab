//! Users' text, made safe to print.

use std::fmt::{self, Display, Write};

/// Displays a value with an escape for each character that would end the line, steer a terminal or
/// change the direction of what follows. Combining marks and joiners are left as they are.
///
/// ```
/// assert_eq!(pleach_draw::OneLine("é\n\x1b[2J\u{202e}").to_string(), r"é\n\u{1b}[2J\u{202e}");
/// ```
#[derive(Clone, Copy, Debug)]
pub struct OneLine<T>(pub T);

impl<T: Display> Display for OneLine<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.to_string().chars().try_for_each(|c| {
            if c.is_control() || changes_layout(c) {
                write!(f, "{}", c.escape_debug())
            } else {
                f.write_char(c)
            }
        })
    }
}

/// Unicode's line and paragraph separators, and its controls of direction.
fn changes_layout(c: char) -> bool {
    matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Displays a name as [`OneLine`] does, but in quotes, with its own quotes and backslashes escaped.
///
/// ```
/// assert_eq!(pleach_draw::Quoted("6\" nail\n").to_string(), r#""6\" nail\n""#);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Quoted<T>(pub T);

impl<T: Display> Display for Quoted<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\"{}\"", self.inside())
    }
}

impl<T: Display> Quoted<T> {
    /// What goes between the quotes.
    pub fn inside(&self) -> String {
        OneLine(self.0.to_string().replace('\\', r"\\").replace('"', "\\\"")).to_string()
    }
}
