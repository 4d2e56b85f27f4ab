//! Cutting the text formats into lines, words and numbers.

use std::fmt::Display;

use crate::Cause;
use crate::error::malformed;
use crate::text::quote;

/// A place in a text whose lines end in any of the usual ways, continue after a backslash, and have
/// comments after `#`.
#[derive(Clone, Copy)]
pub(crate) struct Words<'a> {
    text: &'a [u8],
    at: usize,
    line: usize,
    commas: Commas<'a>,
}

/// What the commas in the numbers so far say about the file.
#[derive(Clone, Copy)]
enum Commas<'a> {
    None,
    /// Each might separate thousands. This is the first such number.
    Doubtful {
        word: &'a [u8],
        line: usize,
    },
    /// One of them can only be a decimal comma.
    Decimal,
}

impl<'a> Words<'a> {
    pub(crate) fn new(text: &'a [u8]) -> Self {
        Self { text, at: 0, line: 1, commas: Commas::None }
    }

    /// How much has been read, from 0 to 1.
    pub(crate) fn fraction(&self) -> f32 {
        self.at as f32 / self.text.len() as f32
    }

    /// The next word of this line.
    #[inline]
    pub(crate) fn word(&mut self) -> Option<&'a [u8]> {
        self.skip_blanks();
        let rest = self.rest();
        if rest.first() == Some(&b'#') {
            return None;
        }
        let mut length = rest.iter().position(|&byte| byte <= b' ').unwrap_or(rest.len());
        if rest[..length].ends_with(b"\\") && continuation(&rest[length - 1..]).is_some() {
            length -= 1;
        }
        self.at += length;
        (length > 0).then(|| &rest[..length])
    }

    /// The next word, on this line or a later one.
    #[inline]
    pub(crate) fn any_word(&mut self) -> Option<&'a [u8]> {
        self.skip_to_word();
        self.word()
    }

    /// Goes past blanks, comments and the ends of lines.
    #[inline]
    pub(crate) fn skip_to_word(&mut self) {
        loop {
            self.skip_blanks();
            match self.peek() {
                Some(b'#') => self.skip_line(),
                Some(b'\n') => self.next_line(1),
                Some(b'\r') => self.next_line(if self.rest().starts_with(b"\r\n") { 2 } else { 1 }),
                _ => break,
            }
        }
    }

    /// Goes past the next word of this line if it is `keyword`, in any letter case.
    #[inline]
    pub(crate) fn accept(&mut self, keyword: &str) -> bool {
        let mut ahead = *self;
        let is_there = ahead.word().is_some_and(|word| is(word, keyword));
        if is_there {
            *self = ahead;
        }
        is_there
    }

    /// Goes to the end of this line.
    #[inline]
    pub(crate) fn skip_line(&mut self) {
        while self.peek().is_some_and(|byte| !is_line_end(byte)) {
            self.at += 1;
        }
    }

    /// The rest of this line as a name, which may hold spaces and be like `Material #2`.
    pub(crate) fn name(&mut self) -> &'a [u8] {
        self.skip_blanks();
        let start = *self;
        self.skip_line();
        let line = self.since(&start);
        let comment = line.windows(3).position(|bytes| bytes == b" # ");
        let name = &line[..comment.unwrap_or(line.len())];
        // Programs with fields of a fixed width pad them with NUL.
        &name[..name.iter().rposition(|&byte| byte > b' ').map_or(0, |last| last + 1)]
    }

    /// What has been read since an `earlier` place.
    pub(crate) fn since(&self, earlier: &Self) -> &'a [u8] {
        &self.text[earlier.at..self.at]
    }

    /// The next word of this line, if there is one, as a number that a mesh can hold. If it is not
    /// one, it is the error.
    #[inline]
    pub(crate) fn try_number(&mut self) -> Option<Result<f64, &'a [u8]>> {
        self.skip_blanks();
        let rest = self.rest();
        if rest.first().is_none_or(|&byte| is_line_end(byte)) {
            return None;
        }
        // Nearly every number is plain, and is read without first finding its end.
        if let Ok((number, length)) = fast_float2::parse_partial::<f64, _>(rest)
            && rest.get(length).is_none_or(|&byte| byte <= b' ')
            && (number as f32).is_finite()
        {
            self.at += length;
            return Some(Ok(number));
        }
        let word = self.word()?;
        Some(self.respelled(word).ok_or(word))
    }

    /// The next word of this line, if it is just a few digits, which are much quicker to read.
    #[inline]
    pub(crate) fn try_digits(&mut self) -> Option<u32> {
        self.skip_blanks();
        let mut number = 0;
        for (length, &byte) in self.rest().iter().enumerate().take(9) {
            if !byte.is_ascii_digit() {
                let is_word = length > 0 && byte <= b' ';
                self.at += if is_word { length } else { 0 };
                return is_word.then_some(number);
            }
            number = 10 * number + u32::from(byte - b'0');
        }
        None
    }

    /// The next word of this line as a number, if there is a word.
    #[inline]
    pub(crate) fn optional_number(&mut self) -> Result<Option<f64>, Cause> {
        self.try_number().transpose().map_err(|word| self.not_a_number(word))
    }

    /// The next word of this line as a number.
    #[inline]
    pub(crate) fn number(&mut self) -> Result<f64, Cause> {
        self.optional_number()?.ok_or_else(|| self.error("a number is missing"))
    }

    /// The next word of this line as a whole number, from 0 up.
    pub(crate) fn count(&mut self) -> Result<usize, Cause> {
        let word = self.word().unwrap_or_default();
        let count = str::from_utf8(word).ok().and_then(|word| word.parse().ok());
        count.ok_or_else(|| self.error(format_args!("{} is not a count", quote(word))))
    }

    /// Refuses a line that goes on after a record, as every later one would be misread.
    #[inline]
    pub(crate) fn end_record(&mut self) -> Result<(), Cause> {
        match self.word() {
            Some(_) => Err(self.error("it has more numbers than the header declares")),
            None => Ok(()),
        }
    }

    /// The binary data that follows this line, which ends as the first one does.
    pub(crate) fn after_line(mut self) -> &'a [u8] {
        self.skip_line();
        let first_end = self.text.iter().position(|&byte| is_line_end(byte)).unwrap_or_default();
        let is_lone_return = matches!(self.text[first_end..], [b'\r', next, ..] if next != b'\n');
        match self.rest() {
            [b'\r', b'\n', data @ ..] if !is_lone_return => data,
            rest => rest.get(1..).unwrap_or_default(),
        }
    }

    /// The next three numbers of this line.
    #[inline]
    pub(crate) fn triple(&mut self) -> Result<[f64; 3], Cause> {
        Ok([self.number()?, self.number()?, self.number()?])
    }

    /// The next word of this line, if there is one, as a number or else NaN.
    #[inline]
    pub(crate) fn lenient_number(&mut self) -> Option<f64> {
        Some(self.try_number()?.unwrap_or(f64::NAN))
    }

    /// A number with a decimal comma, or with Fortran's `D` before its exponent.
    #[cold]
    fn respelled(&mut self, word: &'a [u8]) -> Option<f64> {
        let plain = word.iter().map(|&byte| match byte {
            b',' => b'.',
            b'd' | b'D' => b'e',
            other => other,
        });
        let number: f64 = fast_float2::parse(Vec::from_iter(plain)).ok()?;
        if word.contains(&b',') {
            self.commas = match self.commas {
                _ if !might_be_thousands(word) => Commas::Decimal,
                Commas::None => Commas::Doubtful { word, line: self.line },
                known => known,
            };
        }
        (number as f32).is_finite().then_some(number)
    }

    /// Refuses a text whose commas have been read as decimal, if they may as well not be.
    pub(crate) fn check_commas(&self) -> Result<(), Cause> {
        let Commas::Doubtful { word, line } = self.commas else { return Ok(()) };
        let mut words = Self::new(self.text);
        let has_point =
            |word: &[u8]| word.contains(&b'.') && fast_float2::parse::<f64, _>(word).is_ok();
        if !std::iter::from_fn(|| words.any_word()).any(has_point) {
            return Ok(());
        }
        Err(malformed!(
            "line {line}: the comma in {} may be decimal or separate thousands, as other numbers have a decimal point: write them all with points alone",
            quote(word)
        ))
    }

    #[cold]
    pub(crate) fn not_a_number(&self, word: &[u8]) -> Cause {
        self.error(format_args!("{} is not a finite number", quote(word)))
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

    /// All that is still to be read.
    #[inline]
    pub(crate) fn rest(&self) -> &'a [u8] {
        &self.text[self.at..]
    }

    #[inline]
    fn peek(&self) -> Option<u8> {
        self.text.get(self.at).copied()
    }

    #[inline]
    fn skip_blanks(&mut self) {
        while let Some(byte) = self.peek() {
            if byte <= b' ' && !is_line_end(byte) {
                self.at += 1;
            } else if byte == b'\\'
                && let Some(length) = continuation(self.rest())
            {
                self.next_line(length);
            } else {
                break;
            }
        }
    }
}

/// Whether a word is a keyword, in any letter case.
#[inline]
pub(crate) fn is(word: &[u8], keyword: &str) -> bool {
    word == keyword.as_bytes() || word.eq_ignore_ascii_case(keyword.as_bytes())
}

/// The distance to the next line from the backslash that starts `text`, if only blanks are between.
#[cold]
fn continuation(text: &[u8]) -> Option<usize> {
    let end = 1 + text[1..].iter().position(|byte| !matches!(byte, b' ' | b'\t'))?;
    is_line_end(text[end]).then(|| end + if text[end..].starts_with(b"\r\n") { 2 } else { 1 })
}

fn is_line_end(byte: u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

/// Whether a number is like `12,345`.
fn might_be_thousands(number: &[u8]) -> bool {
    match number.strip_prefix(b"-").unwrap_or(number) {
        [b'1'..=b'9', high @ .., b',', a, b, c] => {
            high.len() < 3 && [a, b, c].into_iter().all(u8::is_ascii_digit)
        }
        _ => false,
    }
}
