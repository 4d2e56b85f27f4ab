//! The walk that copies elements, with their attributes evaluated and their directives obeyed.

use super::fault::{Fault, Place, fault, in_file};
use super::scopes::ScopeId;
use super::{Element, Xacro};

pub(super) const PREFIX: &str = "xacro:";

pub(super) type Outcome = Result<(), Fault>;

impl Xacro<'_, '_> {
    /// Adds to `out` what the children of `source` stand for.
    pub(super) fn content(
        &mut self,
        source: &Element,
        scope: ScopeId,
        out: &mut Element,
    ) -> Outcome {
        source.children.iter().try_for_each(|child| {
            let outcome = self.nested(|xacro| xacro.element(child, scope, out));
            outcome.map_err(|fault| self.place(fault, child))
        })
    }

    /// Adds to `out` what `source` stands for.
    pub(super) fn element(
        &mut self,
        source: &Element,
        scope: ScopeId,
        out: &mut Element,
    ) -> Outcome {
        let Some(directive) = source.name.strip_prefix(PREFIX) else {
            return self.copy(&source.name, source, scope, out);
        };
        self.spend(4 * self.scopes[scope].depth)?;
        match directive {
            "if" | "unless" if self.condition(source, scope)? == (directive == "if") => {
                self.content(source, scope, out)
            }
            "if" | "unless" => Ok(()),
            "include" => self.include(source, scope, out),
            "insert_block" => self.insert_block(source, scope, out),
            "property" => self.define_property(source, scope),
            "macro" => self.define_macro(source, scope),
            "arg" => self.declare_argument(source, scope),
            "attribute" => self.set_attribute(source, scope, out),
            "element" => {
                let name = self.text_of(source, "xacro:name", scope)?;
                self.copy(&name, source, scope, out)
            }
            "call" => {
                let name = self.text_of(source, "macro", scope)?;
                self.call(&name, source, scope, out)
            }
            name => self.call(name, source, scope, out),
        }
    }

    /// URDF has no use for text between elements, so that is left out.
    #[inline(never)]
    fn copy(&mut self, name: &str, source: &Element, scope: ScopeId, out: &mut Element) -> Outcome {
        self.spend(2 * size_of::<Element>() + name.len())?;
        let mut copy = Element { name: name.into(), line: source.line, ..Element::default() };
        for (name, value) in source.attributes.iter().filter(|(name, _)| !name.starts_with(PREFIX))
        {
            self.spend(name.len())?;
            copy.attributes.push((name.clone(), self.text(value, scope)?));
        }
        self.content(source, scope, &mut copy)?;
        out.children.push(copy);
        Ok(())
    }

    /// Pays for a copy of an element, and makes it.
    pub(super) fn keep(&mut self, source: &Element) -> Result<Element, Fault> {
        let attributes = |it: &Element| -> usize {
            it.attributes.iter().map(|(name, value)| 64 + name.len() + value.len()).sum()
        };
        let size =
            |it: &Element| size_of::<Element>() + it.name.len() + it.text.len() + attributes(it);
        self.spend(source.descendants().map(size).sum())?;
        Ok(source.clone())
    }

    fn place(&self, fault: Fault, source: &Element) -> Fault {
        fault.at(Place::Element, |cause| in_file(source.error(cause), self.written_in.as_deref()))
    }
}

/// An attribute as it is written. Directives are a language, so letter case counts.
pub(super) fn attribute<'a>(source: &'a Element, name: &str) -> Option<&'a str> {
    source.attributes.iter().find(|(own, _)| own == name).map(|(_, value)| &**value)
}

pub(super) fn required<'a>(source: &'a Element, name: &str) -> Result<&'a str, Fault> {
    attribute(source, name).ok_or_else(|| fault!("it has no \"{name}\""))
}
