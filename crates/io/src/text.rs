//! Cutting the text formats into lines and words.

use std::borrow::Cow;
use std::fmt::Display;

use crate::Cause;
use crate::error::malformed;

/// The text of a file: UTF-8, unless a byte order mark says otherwise.
pub(crate) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

/// A place in a text whose lines end in any of the usual ways, continue after a backslash, and have
/// comments after `#`.
#[derive(Clone, Copy)]
pub(crate) struct Words<'a> {
    text: &'a str,
    at: usize,
    line: usize,
}

impl<'a> Words<'a> {
    pub(crate) fn new(text: &'a str) -> Self {
        Self { text, at: 0, line: 1 }
    }

    /// How much has been read, from 0 to 1.
    pub(crate) fn fraction(&self) -> f32 {
        self.at as f32 / self.text.len() as f32
    }

    /// The next word of this line.
    #[inline]
    pub(crate) fn word(&mut self) -> Option<&'a str> {
        self.skip_blanks();
        let start = self.at;
        if self.peek() == Some(b'#') {
            return None;
        }
        while self.peek().is_some_and(|byte| byte > b' ' && self.continuation(byte).is_none()) {
            self.at += 1;
        }
        (self.at > start).then(|| &self.text[start..self.at])
    }

    /// The next word, on this line or a later one.
    #[inline]
    pub(crate) fn any_word(&mut self) -> Option<&'a str> {
        loop {
            if let Some(word) = self.word() {
                return Some(word);
            }
            self.skip_line();
            self.peek()?;
            self.next_line(if self.text[self.at..].starts_with("\r\n") { 2 } else { 1 });
        }
    }

    /// Goes to the end of this line.
    #[inline]
    pub(crate) fn skip_line(&mut self) {
        while self.peek().is_some_and(|byte| !is_line_end(byte)) {
            self.at += 1;
        }
    }

    /// The rest of this line as a name, which may hold spaces and be like `Material #2`.
    pub(crate) fn name(&mut self) -> &'a str {
        self.skip_blanks();
        let start = self.at;
        self.skip_line();
        let line = &self.text[start..self.at];
        line.split_once(" # ").map_or(line, |(name, _comment)| name).trim()
    }

    /// The next word of this line as a number, if there is a word.
    #[inline]
    pub(crate) fn optional_number(&mut self) -> Result<Option<f64>, Cause> {
        self.word().map(|word| self.parse(word)).transpose()
    }

    /// The next word of this line as a number.
    #[inline]
    pub(crate) fn number(&mut self) -> Result<f64, Cause> {
        self.optional_number()?.ok_or_else(|| self.error("a number is missing"))
    }

    /// The next three numbers of this line.
    #[inline]
    pub(crate) fn triple(&mut self) -> Result<[f64; 3], Cause> {
        Ok([self.number()?, self.number()?, self.number()?])
    }

    /// Refuses what is not a number that a mesh can hold.
    #[inline]
    fn parse(&self, word: &str) -> Result<f64, Cause> {
        let number = word.parse().ok().filter(|&number: &f64| (number as f32).is_finite());
        number.ok_or_else(|| self.error(format_args!("{} is not a finite number", quote(word))))
    }

    /// A fault on this line.
    #[cold]
    pub(crate) fn error(&self, problem: impl Display) -> Cause {
        malformed!("line {}: {problem}", self.line)
    }

    #[inline]
    fn next_line(&mut self, distance: usize) {
        self.at += distance;
        self.line += 1;
    }

    #[inline]
    fn peek(&self) -> Option<u8> {
        self.text.as_bytes().get(self.at).copied()
    }

    #[inline]
    fn skip_blanks(&mut self) {
        while let Some(byte) = self.peek() {
            match self.continuation(byte) {
                Some(length) => self.next_line(length),
                None if byte <= b' ' && !is_line_end(byte) => self.at += 1,
                None => break,
            }
        }
    }

    /// The length of the backslash and line end that start here with `byte`, if they do.
    #[inline]
    fn continuation(&self, byte: u8) -> Option<usize> {
        if byte == b'\\' { self.length_to_next_line() } else { None }
    }

    #[cold]
    fn length_to_next_line(&self) -> Option<usize> {
        let rest = self.text[self.at + 1..].trim_start_matches([' ', '\t']);
        let next_line = rest.strip_prefix("\r\n").or_else(|| rest.strip_prefix(['\r', '\n']))?;
        Some(self.text.len() - next_line.len() - self.at)
    }
}

fn is_line_end(byte: u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

/// A word in quotes, cut to a length that suits a message.
pub(crate) fn quote(word: &str) -> String {
    format!("{:?}", &word[..word.floor_char_boundary(40)])
}
