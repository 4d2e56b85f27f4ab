//! Finding the elements that a document's URLs name.

use foldhash::HashMap;
use percent_encoding::percent_decode_str;
use pleach_math::Color;

use crate::xml::Element;

/// What tells elements apart, on any thread.
pub(super) type Address = usize;

pub(super) fn address(element: &Element) -> Address {
    std::ptr::from_ref(element).addr()
}

pub(super) struct Library<'a> {
    pub document: &'a Element<'a>,
    /// Blender writes its own linear colours. Those of other programs are sRGB.
    is_linear: bool,
    /// Exporters give one id to things of different kinds, and even to each mesh's positions. So
    /// these are by kind, and also by the address of the parent, or 0 for the first anywhere.
    by_id: HashMap<(Address, String, &'a str), &'a Element<'a>>,
}

impl<'a> Library<'a> {
    pub(super) fn new(document: &'a Element<'a>) -> Self {
        let mut by_id = HashMap::default();
        for parent in document.descendants() {
            for child in &parent.children {
                if let Some(id) = child.get("id") {
                    by_id.entry((0, child.kind(), id)).or_insert(child);
                }
                if let Some(id) = child.get("id").or(child.get("sid")) {
                    by_id.entry((address(parent), child.kind(), id)).or_insert(child);
                }
            }
        }
        let mut asset = document.all("asset").flat_map(Element::descendants);
        let is_linear = asset.any(|it| it.is("authoring_tool") && it.text.contains("Blender"));
        Self { document, is_linear, by_id }
    }

    /// One of an effect's colours, without its alpha.
    pub(super) fn color(&self, [r, g, b, _]: [f32; 4]) -> Color {
        if self.is_linear { Color::linear(r, g, b) } else { Color::srgb(r, g, b) }
    }

    /// The elements of one kind in all of the document's libraries.
    pub(super) fn all(&self, kind: &str) -> impl Iterator<Item = &'a Element<'a>> {
        self.document.children.iter().flat_map(move |library| library.all(kind))
    }

    /// The element of one kind that a URL names.
    pub(super) fn find(&self, kind: &str, url: &str) -> Option<&'a Element<'a>> {
        self.find_at(0, kind, url)
    }

    /// The same, preferring a child of `parent`, which may be named by its `sid`.
    pub(super) fn find_in(
        &self,
        parent: &Element,
        kind: &str,
        url: &str,
    ) -> Option<&'a Element<'a>> {
        self.find_at(address(parent), kind, url).or_else(|| self.find(kind, url))
    }

    fn find_at(&self, parent: Address, kind: &str, url: &str) -> Option<&'a Element<'a>> {
        let id = url.trim().strip_prefix('#').unwrap_or(url.trim());
        let by_id: &HashMap<(Address, String, &str), &'a Element<'a>> = &self.by_id;
        let get = |id: &str| by_id.get(&(parent, kind.to_owned(), id)).copied();
        get(id).or_else(|| get(&percent_decode_str(id).decode_utf8_lossy()))
    }
}
