//! Defining and calling macros.

use std::path::Path;
use std::rc::Rc;

use pleach_graph::Quoted;

use super::expand::{Outcome, PREFIX, attribute, required};
use super::fault::{Fault, fault};
use super::python::Value;
use super::scopes::{Block, Property, Scope, ScopeId};
use super::{Element, Xacro};

pub(super) struct Macro {
    body: Element,
    parameters: Vec<Parameter>,
    written_in: Option<Rc<Path>>,
}

/// Written `name`, `*block`, `**content`, `name:=default`, `name:=^` or `name:=^|default`.
struct Parameter {
    name: String,
    /// Whether it takes the caller's property of the same name, if there is one.
    is_forwarded: bool,
    default: Option<String>,
}

impl Xacro<'_, '_> {
    #[inline(never)]
    pub(super) fn define_macro(&mut self, source: &Element, scope: ScopeId) -> Result<(), Fault> {
        let name = required(source, "name")?.trim_start_matches(PREFIX);
        let parameters = parameters(attribute(source, "params").unwrap_or_default());
        self.spend(parameters.len() * size_of::<Parameter>())?;
        let definition =
            Macro { body: self.keep(source)?, parameters, written_in: self.written_in.clone() };
        self.scopes[scope].macros.insert(name.into(), definition.into());
        Ok(())
    }

    #[inline(never)]
    pub(super) fn call(
        &mut self,
        name: &str,
        source: &Element,
        scope: ScopeId,
        out: &mut Element,
    ) -> Outcome {
        let (definition, home) = self.find_macro(name, scope)?;
        let mut blocks = Element::default();
        self.content(source, scope, &mut blocks)?;
        let inner = self.bind(&definition, source, blocks.children, scope, home)?;
        let outer = std::mem::replace(&mut self.written_in, definition.written_in.clone());
        let outcome = self.content(&definition.body, inner, out);
        self.written_in = outer;
        outcome
    }

    /// A macro, and the scope that its body is within: the caller's, or its namespace.
    #[inline(never)]
    fn find_macro(
        &mut self,
        path: &str,
        mut scope: ScopeId,
    ) -> Result<(Rc<Macro>, ScopeId), Fault> {
        let unknown = || fault!("there is no macro {}", Quoted(path));
        let mut names = path.split('.');
        let name = names.next_back().unwrap_or(path);
        for namespace in names {
            let Some(Value::Namespace(inner)) = self.property(namespace, scope)? else {
                return Err(unknown());
            };
            scope = inner;
        }
        let found = self.scopes.outwards(scope).find_map(|it| self.scopes[it].macros.get(name));
        Ok((found.ok_or_else(unknown)?.clone(), scope))
    }

    /// Opens the scope of a call, with a value or a block for each parameter.
    #[inline(never)]
    fn bind(
        &mut self,
        definition: &Macro,
        source: &Element,
        blocks: Vec<Element>,
        caller: ScopeId,
        home: ScopeId,
    ) -> Result<ScopeId, Fault> {
        self.spend(
            2 * size_of::<Scope>()
                + 64 * definition.parameters.len() * (1 + source.attributes.len() / 16),
        )?;
        let is_known = |name: &str| {
            let is_syntax =
                name.starts_with("xmlns") || (name == "macro" && source.name == "xacro:call");
            is_syntax || definition.parameters.iter().any(|parameter| parameter.name == name)
        };
        if let Some((name, _)) = source.attributes.iter().find(|(name, _)| !is_known(name)) {
            return Err(fault!("the macro has no parameter {}", Quoted(name)));
        }

        let inner = self.scopes.open(home, false);
        let mut blocks = blocks.into_iter();
        for parameter @ Parameter { name, .. } in &definition.parameters {
            self.spend(name.len())?;
            let missing = || fault!("it gives nothing for the parameter {}", Quoted(name));
            if name.starts_with('*') {
                let element = blocks.next().ok_or_else(missing)?.into();
                let block = Block { element, is_content: name.starts_with("**") };
                self.scopes[inner].blocks.insert(name.trim_start_matches('*').into(), block);
            } else {
                let value = self.value_for(parameter, source, caller)?.ok_or_else(missing)?;
                self.scopes[inner]
                    .properties
                    .insert(name.clone(), Property::Known(value.literal()));
            }
        }
        match blocks.next() {
            Some(extra) => Err(fault!("the macro has no use for the block {}", Quoted(extra.name))),
            None => Ok(inner),
        }
    }

    fn value_for(
        &mut self,
        parameter: &Parameter,
        source: &Element,
        caller: ScopeId,
    ) -> Result<Option<Value>, Fault> {
        let given = attribute(source, &parameter.name);
        if given.is_none()
            && parameter.is_forwarded
            && let Some(value) = self.property(&parameter.name, caller)?
        {
            return Ok(Some(value));
        }
        given.or(parameter.default.as_deref()).map(|text| self.evaluate(text, caller)).transpose()
    }
}

fn parameters(mut text: &str) -> Vec<Parameter> {
    let mut parameters = Vec::new();
    loop {
        text = text.trim_start();
        if text.is_empty() {
            return parameters;
        }
        let end = text.find(|it: char| it.is_whitespace() || it == '=').unwrap_or(text.len());
        let name = text[..end].trim_end_matches(':').into();
        text = text[end..].trim_start();
        let mut parameter = Parameter { name, is_forwarded: false, default: None };
        if let Some(rest) = text.strip_prefix(":=").or(text.strip_prefix('=')) {
            let rest = rest.trim_start();
            parameter.is_forwarded = rest.starts_with('^');
            let rest = rest.strip_prefix("^|").or(rest.strip_prefix('^')).unwrap_or(rest);
            let default;
            (default, text) = rest.split_at(default_length(rest));
            parameter.default = Some(default.to_owned()).filter(|default| !default.is_empty());
        }
        parameters.push(parameter);
    }
}

/// A default ends at the first blank that is outside quotes, `${}` and `$()`.
fn default_length(text: &str) -> usize {
    let mut closer = None;
    let mut previous = ' ';
    for (at, letter) in text.char_indices() {
        closer = match (closer, previous, letter) {
            (Some(closer), ..) => Some(closer).filter(|&closer| closer != letter),
            (None, _, '\'' | '"') => Some(letter),
            (None, '$', '{') => Some('}'),
            (None, '$', '(') => Some(')'),
            _ if letter.is_whitespace() => return at,
            _ => None,
        };
        previous = letter;
    }
    text.len()
}
