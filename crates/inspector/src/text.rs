//! Names and counts, as the panels write them.

use pleach_graph::{NodeRef, OneLine};

/// What a node is called: its name, or else its mesh's, or else its kind.
pub(crate) fn title(node: NodeRef<'_>) -> String {
    short_name(full_title(node))
}

/// The [`title`], whole and unescaped.
pub(crate) fn full_title(node: NodeRef<'_>) -> &str {
    let of_mesh = || node.content().parts().first()?.mesh.name();
    node.name().or_else(of_mesh).unwrap_or(if node.is_root() { "root" } else { node.kind() })
}

/// As much of a name as a row could show, on one line.
pub(crate) fn short_name(name: &str) -> String {
    OneLine(&name[..name.floor_char_boundary(200)]).to_string()
}

/// "1 path", or "12 paths".
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// A name from one of the renderer's tables, as a label.
pub(crate) fn capitalized(name: &str) -> String {
    let mut letters = name.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// A measurement, to five significant figures.
pub(crate) fn figures(value: f64) -> String {
    // Adding zero turns -0 into 0.
    let rounded = format!("{value:.4e}").parse().unwrap_or(value) + 0.0;
    let is_plain = rounded == 0.0 || (1e-3..1e7).contains(&f64::abs(rounded));
    if is_plain { rounded.to_string() } else { format!("{rounded:e}") }
}
