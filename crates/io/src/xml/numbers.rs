//! Numbers in attributes and text, which blanks of any kind separate.

use crate::Cause;
use crate::error::malformed;
use crate::text::quote;

/// A finite number. Blanks separate numbers, so a comma within one can only be a decimal one.
#[inline]
pub(crate) fn number(word: &[u8]) -> Result<f64, Cause> {
    let number = fast_float2::parse(word).ok().or_else(|| respelled(word));
    number.filter(|&number| (number as f32).is_finite()).ok_or_else(|| not_a_number(word))
}

/// Exactly `N` finite numbers. People who type them also put commas before the blanks.
pub(crate) fn numbers<const N: usize>(text: &str) -> Result<[f64; N], Cause> {
    let words = text.split_ascii_whitespace().take(N + 1);
    let words = words.map(|word| word.strip_suffix(',').unwrap_or(word));
    let numbers = words.map(|word| number(word.as_bytes())).collect::<Result<Vec<_>, _>>()?;
    let wanted = if N == 1 { "a number".into() } else { format!("{N} numbers") };
    numbers.try_into().map_err(|_| malformed!("{} is not {wanted}", quote(text.trim().as_bytes())))
}

/// A colour's four numbers, of which the alpha may be left out.
pub(crate) fn rgba(text: &str) -> Result<[f64; 4], Cause> {
    numbers(text).or_else(|cause| numbers(text).map(|[r, g, b]| [r, g, b, 1.0]).map_err(|_| cause))
}

/// Any count of numbers, which need not be finite.
pub(crate) fn floats(text: &str) -> Result<Vec<f64>, Cause> {
    let mut numbers = Vec::new();
    let mut rest = text.as_bytes().trim_ascii_start();
    while !rest.is_empty() {
        // Nearly every number is plain, and is read without first finding its end.
        let (number, length) = match fast_float2::parse_partial(rest) {
            Ok((number, length)) if rest.get(length).is_none_or(u8::is_ascii_whitespace) => {
                (number, length)
            }
            _ => {
                let word = first_word(rest);
                // Microsoft's C library writes NaN as `-1.#IND`.
                let nan = word.contains(&b'#').then_some(f64::NAN);
                (nan.or_else(|| respelled(word)).ok_or_else(|| not_a_number(word))?, word.len())
            }
        };
        numbers.push(number);
        rest = rest[length..].trim_ascii_start();
    }
    Ok(numbers)
}

/// One whole number, which is not negative.
#[inline]
pub(crate) fn index(word: &[u8]) -> Result<u32, Cause> {
    let digits = word.trim_ascii();
    let add =
        |index: u32, &byte: &u8| index.checked_mul(10)?.checked_add(char::from(byte).to_digit(10)?);
    let index = digits.iter().try_fold(0, add).filter(|_| !digits.is_empty());
    index.ok_or_else(|| malformed!("{} is not an index", quote(word)))
}

/// Appends any count of whole numbers. One that is negative or huge becomes `u32::MAX`.
pub(crate) fn indices(text: &str, indices: &mut Vec<u32>) -> Result<(), Cause> {
    let mut rest = text.as_bytes().trim_ascii_start();
    while !rest.is_empty() {
        let mut index = 0_u32;
        let mut length = 0;
        while let Some(digit @ b'0'..=b'9') = rest.get(length) {
            index = index.saturating_mul(10).saturating_add(u32::from(digit - b'0'));
            length += 1;
        }
        if rest.get(length).is_some_and(|byte| !byte.is_ascii_whitespace()) {
            let word = first_word(rest);
            let signed = str::from_utf8(word).ok().and_then(|word| word.parse::<i64>().ok());
            let signed = signed.ok_or_else(|| malformed!("{} is not an index", quote(word)))?;
            index = signed.try_into().unwrap_or(u32::MAX);
            length = word.len();
        }
        indices.push(index);
        rest = rest[length..].trim_ascii_start();
    }
    Ok(())
}

fn first_word(text: &[u8]) -> &[u8] {
    text.split(u8::is_ascii_whitespace).next().unwrap_or(text)
}

#[cold]
fn respelled(word: &[u8]) -> Option<f64> {
    let word = word.trim_ascii();
    let plain = word.iter().map(|&byte| if byte == b',' { b'.' } else { byte });
    // In `1, 2, 3` the commas are no part of the numbers.
    fast_float2::parse(Vec::from_iter(plain)).ok().filter(|_| !word.ends_with(b","))
}

#[cold]
fn not_a_number(word: &[u8]) -> Cause {
    malformed!("{} is not a finite number", quote(word))
}
