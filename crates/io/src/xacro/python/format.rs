//! Filling in a template by `%`.

use super::Value;
use crate::text;
use crate::xacro::fault::{Fault, fault};

/// The most digits, or the widest field, that a template may ask for.
const WIDEST: usize = 64;
/// What the largest number takes to print.
const FIELD_BYTES: usize = 400;

/// The most that a template can make of values of this size in all.
pub(super) fn cost(template: &Value, size: usize) -> usize {
    let fields = template.as_text().unwrap_or_default().matches('%').count();
    fields.saturating_mul(size + FIELD_BYTES).saturating_add(template.size())
}

/// `'%s_%02d' % values`.
pub(super) fn percent(template: &str, values: &[Value]) -> Result<Value, Fault> {
    let mut values = values.iter();
    let mut filled = String::new();
    let mut rest = template;
    while let Some((before, after)) = rest.split_once('%') {
        let end = after.find(|it: char| it.is_ascii_alphabetic() || it == '%');
        let style;
        (style, rest) = after.split_at(end.ok_or_else(|| unknown(after))? + 1);
        filled += before;
        filled += &if style == "%" { "%".into() } else { field(values.next(), style)? };
    }
    Ok((filled + rest).into())
}

/// A value in a style such as `s`, `03d` or `.2f`.
fn field(value: Option<&Value>, style: &str) -> Result<String, Fault> {
    let value = value.ok_or_else(|| fault!("a template has more fields than values"))?;
    let sizes = style.trim_end_matches(char::is_alphabetic);
    let (width, digits) = sizes.split_once('.').unwrap_or((sizes, "6"));
    let size = |text: &str| {
        let size = if text.is_empty() { Some(0) } else { text.parse().ok() };
        size.filter(|&size| size <= WIDEST).ok_or_else(|| unknown(style))
    };
    let is_zero_filled = width.starts_with('0');
    let (width, digits) = (size(width)?, size(digits)?);
    let (number, digits) = match &style[sizes.len()..] {
        "d" | "i" => (value.float()?.trunc(), 0),
        "f" => (value.float()?, digits),
        "s" | "g" | "e" => return Ok(format!("{:>width$}", value.to_string())),
        _ => return Err(unknown(style)),
    };
    Ok(if is_zero_filled {
        format!("{number:0width$.digits$}")
    } else {
        format!("{number:width$.digits$}")
    })
}

fn unknown(style: &str) -> Fault {
    fault!("the format {} is not one that is read", text::quote(style.as_bytes()))
}
