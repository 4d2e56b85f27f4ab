//! Cutting an expression into names, values and signs.

use super::Value;
use crate::text;
use crate::xacro::fault::{Fault, fault};

/// The longer come first.
const SIGNS: [&str; 21] = [
    "**", "//", "==", "!=", "<=", ">=", "+", "-", "*", "/", "%", "<", ">", "=", "(", ")", "[", "]",
    ",", ":", ".",
];

pub(super) enum Token<'a> {
    /// A name, a keyword or a sign.
    Word(&'a str),
    Value(Value),
}

pub(super) fn tokens(mut text: &str) -> Result<Vec<Token<'_>>, Fault> {
    let mut tokens = Vec::new();
    loop {
        text = text.trim_start_matches(|letter: char| letter.is_whitespace() || letter == '\\');
        let (token, length) = match text.as_bytes() {
            [] | [b'#', ..] => return Ok(tokens),
            [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => number(text)?,
            [quote @ (b'\'' | b'"'), ..] => string(text, char::from(*quote))?,
            _ => word(text)?,
        };
        tokens.push(token);
        text = &text[length..];
    }
}

pub(super) fn is_name_letter(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

fn word(text: &str) -> Result<(Token<'_>, usize), Fault> {
    let name = text.split(|letter| !is_name_letter(letter)).next().filter(|name| !name.is_empty());
    let word = name.or_else(|| SIGNS.into_iter().find(|sign| text.starts_with(sign)));
    word.map(|word| (Token::Word(word), word.len())).ok_or_else(|| unexpected(text))
}

fn number(text: &str) -> Result<(Token<'_>, usize), Fault> {
    let (float, length) = fast_float2::parse_partial(text).map_err(|_| unexpected(text))?;
    let value = text[..length].parse().map_or(Value::Float(float), Value::Int);
    Ok((Token::Value(value), length))
}

fn string(text: &str, quote: char) -> Result<(Token<'_>, usize), Fault> {
    let mut string = String::new();
    let mut letters = text.char_indices().skip(1);
    while let Some((at, letter)) = letters.next() {
        match letter {
            _ if letter == quote => return Ok((Token::Value(string.into()), at + 1)),
            '\\' => match letters.next() {
                Some((_, 'n')) => string.push('\n'),
                Some((_, 't')) => string.push('\t'),
                Some((_, kept @ ('\\' | '\'' | '"'))) => string.push(kept),
                other => string.extend(std::iter::once('\\').chain(other.map(|(_, it)| it))),
            },
            _ => string.push(letter),
        }
    }
    Err(fault!("a quote is not closed"))
}

pub(super) fn unexpected(text: &str) -> Fault {
    fault!("{} makes no sense there", text::quote(text.as_bytes()))
}
