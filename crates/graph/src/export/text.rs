//! Users' names, made safe to print.

/// A name as it would be between quotes, with no line break or control character left in it.
pub(crate) fn escaped(name: &str) -> String {
    let quoted = format!("{name:?}");
    quoted[1..quoted.len() - 1].to_owned()
}
