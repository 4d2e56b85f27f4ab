//! Includes, properties, blocks, arguments and conditions.

use std::mem::replace;
use std::path::Path;
use std::rc::Rc;

use pleach_graph::Quoted;

use super::expand::{Outcome, attribute, required};
use super::fault::{Fault, fault, in_file};
use super::python::Value;
use super::scopes::{Block, Property, ScopeId, Scopes};
use super::{Element, Xacro};
use crate::job::File;
use crate::xml;

impl Xacro<'_, '_> {
    #[inline(never)]
    pub(super) fn include(
        &mut self,
        source: &Element,
        mut scope: ScopeId,
        out: &mut Element,
    ) -> Outcome {
        let name = self.text_of(source, "filename", scope)?;
        let file = match self.fetch(&name) {
            Err(_) if self.flag(source, "optional", scope)? == Some(true) => return Ok(()),
            other => other?,
        };
        let path = Rc::<Path>::from(&*file.path);
        let top = parse(&file)?;
        if attribute(source, "ns").is_some_and(|name| !name.is_empty()) {
            let name = self.text_of(source, "ns", scope)?;
            let namespace = self.scopes.open(scope, true);
            self.scopes[scope]
                .properties
                .insert(name, Property::Known(Value::Namespace(namespace)));
            scope = namespace;
        }
        let outer = (self.file.replace(path.clone()), self.written_in.replace(path));
        let outcome = self.content(&top, scope, out);
        (self.file, self.written_in) = outer;
        outcome
    }

    /// A file that is named from the one that is being read. Parsing it is paid for.
    pub(super) fn fetch(&mut self, name: &str) -> Result<File, Fault> {
        let file = self.job.fetch(name.as_bytes(), self.file.as_deref());
        let file = file.map_err(|cause| fault!("the file {}: {cause}", Quoted(name)))?;
        self.spend(16 * file.len() + 4096)?;
        Ok(file)
    }

    #[inline(never)]
    pub(super) fn define_property(
        &mut self,
        source: &Element,
        scope: ScopeId,
    ) -> Result<(), Fault> {
        let name = self.text_of(source, "name", scope)?;
        if self.flag(source, "remove", scope)? == Some(true) {
            for outer in Vec::from_iter(self.scopes.outwards(scope)) {
                self.scopes[outer].properties.remove(&name);
            }
            return Ok(());
        }
        let default = attribute(source, "default");
        if default.is_some() && self.scopes.holder(scope, &name).is_some() {
            return Ok(());
        }
        let outer = match attribute(source, "scope") {
            Some("global") => Some(Scopes::GLOBAL),
            Some("parent") => Some(self.scopes.parent_of(scope).unwrap_or(scope)),
            _ => None,
        };
        let holder = outer.unwrap_or(scope);
        let Some(text) = default.or(attribute(source, "value")) else {
            let block = Block { element: self.keep(source)?.into(), is_content: true };
            self.scopes[holder].blocks.insert(name, block);
            return Ok(());
        };
        self.spend(text.len() + size_of::<Property>())?;
        let is_lazy = outer.is_none() && self.flag(source, "lazy_eval", scope)? != Some(false);
        let value = if is_lazy { Value::from(text) } else { self.evaluate(text, scope)? };
        let property = match value.literal() {
            Value::Text(text) if is_lazy => Property::Lazy(text),
            value => Property::Known(value),
        };
        self.scopes[holder].properties.insert(name, property);
        Ok(())
    }

    /// The value of the innermost property that has a name, if any has.
    pub(super) fn property(&mut self, name: &str, scope: ScopeId) -> Result<Option<Value>, Fault> {
        self.spend(4 * self.scopes[scope].depth)?;
        let Some(holder) = self.scopes.holder(scope, name) else { return Ok(None) };
        let Some(property) = self.scopes[holder].properties.get_mut(name) else { return Ok(None) };
        let value = match replace(property, Property::Evaluating) {
            Property::Known(value) => value,
            Property::Lazy(text) => self.nested(|xacro| xacro.evaluate(&text, holder))?.literal(),
            Property::Evaluating => {
                return Err(fault!("the property {} is defined by itself", Quoted(name)));
            }
        };
        if let Some(property) = self.scopes[holder].properties.get_mut(name) {
            *property = Property::Known(value.clone());
        }
        Ok(Some(value))
    }

    #[inline(never)]
    pub(super) fn insert_block(
        &mut self,
        source: &Element,
        scope: ScopeId,
        out: &mut Element,
    ) -> Outcome {
        let name = self.text_of(source, "name", scope)?;
        let block = self.scopes.outwards(scope).find_map(|it| self.scopes[it].blocks.get(&name));
        let block = block.cloned().ok_or_else(|| fault!("there is no block {}", Quoted(&name)))?;
        match block.is_content {
            true => self.content(&block.element, scope, out),
            false => self.element(&block.element, scope, out),
        }
    }

    #[inline(never)]
    pub(super) fn declare_argument(
        &mut self,
        source: &Element,
        scope: ScopeId,
    ) -> Result<(), Fault> {
        let name = self.text_of(source, "name", scope)?;
        if self.argument(&name).is_none() && attribute(source, "default").is_some() {
            let default = self.text_of(source, "default", scope)?;
            self.arguments.insert(name, default);
        }
        Ok(())
    }

    /// The user's value for an argument, or else the default that it was declared with.
    pub(super) fn argument(&mut self, name: &str) -> Option<String> {
        self.job.argument(name).or_else(|| self.arguments.get(name).cloned())
    }

    #[inline(never)]
    pub(super) fn set_attribute(
        &mut self,
        source: &Element,
        scope: ScopeId,
        out: &mut Element,
    ) -> Result<(), Fault> {
        let name = self.text_of(source, "name", scope)?;
        let value = self.text_of(source, "value", scope)?;
        self.spend(out.attributes.len())?;
        out.attributes.retain(|(own, _)| *own != name);
        out.attributes.push((name, value));
        Ok(())
    }

    #[inline(never)]
    pub(super) fn condition(&mut self, source: &Element, scope: ScopeId) -> Result<bool, Fault> {
        self.evaluate(required(source, "value")?, scope)?.condition()
    }

    fn flag(
        &mut self,
        source: &Element,
        name: &str,
        scope: ScopeId,
    ) -> Result<Option<bool>, Fault> {
        attribute(source, name).map(|text| self.evaluate(text, scope)?.condition()).transpose()
    }
}

#[inline(never)]
fn parse(file: &File) -> Result<Element, Fault> {
    let text = xml::decode(file);
    Ok(xml::Element::parse(&text).map_err(|cause| in_file(cause, Some(&file.path)))?.into_owned())
}
