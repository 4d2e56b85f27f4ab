//! Showing other people's text on a terminal.

use std::fmt::{self, Display, Write};

/// Displays a value with an escape for each character that would end the line, steer a terminal or
/// change the direction of what follows.
///
/// ```
/// assert_eq!(pleach_io::OneLine("é\n\x1b[2J\u{202e}").to_string(), r"é\n\u{1b}[2J\u{202e}");
/// ```
#[derive(Clone, Copy, Debug)]
pub struct OneLine<T>(pub T);

impl<T: Display> Display for OneLine<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.to_string().chars().try_for_each(|c| {
            let is_layout = matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
            if c.is_control() || is_layout { c.escape_debug().fmt(f) } else { f.write_char(c) }
        })
    }
}
