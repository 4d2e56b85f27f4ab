//! Text with `${expressions}` and `$(commands)` in it.

use std::path::Path;

use pleach_graph::Quoted;

use super::expand::required;
use super::fault::{Fault, fault};
use super::python::Value;
use super::scopes::ScopeId;
use super::{Element, Xacro};
use crate::text;

impl Xacro<'_, '_> {
    /// The text of an attribute that a directive must have.
    pub(super) fn text_of(
        &mut self,
        source: &Element,
        name: &str,
        scope: ScopeId,
    ) -> Result<String, Fault> {
        self.text(required(source, name)?, scope)
    }

    pub(super) fn text(&mut self, text: &str, scope: ScopeId) -> Result<String, Fault> {
        let value = self.evaluate(text, scope)?;
        self.spend(value.size())?;
        Ok(value.to_string())
    }

    /// Text that is one expression and nothing else keeps that expression's type.
    pub(super) fn evaluate(&mut self, mut text: &str, scope: ScopeId) -> Result<Value, Fault> {
        self.spend(text.len())?;
        let mut pieces = Vec::new();
        while !text.is_empty() {
            let (piece, rest) = self.piece(text, scope)?;
            pieces.push(piece);
            text = rest;
        }
        if let [only] = &pieces[..] {
            return Ok(only.clone());
        }
        self.spend(pieces.iter().map(Value::size).sum())?;
        Ok(String::from_iter(pieces.iter().map(Value::to_string)).into())
    }

    /// The value of the start of some text, and the rest of it.
    fn piece<'t>(&mut self, text: &'t str, scope: ScopeId) -> Result<(Value, &'t str), Fault> {
        let dollars = text.len() - text.trim_start_matches('$').len();
        let closer = match text[dollars..].chars().next() {
            Some('{') if dollars > 0 => '}',
            Some('(') if dollars > 0 => ')',
            _ => {
                let end = text[dollars..].find('$').map_or(text.len(), |next| dollars + next);
                return Ok((text[..end].into(), &text[end..]));
            }
        };
        // A second dollar escapes the bracket.
        if dollars > 1 {
            return Ok((text[1..=dollars].into(), &text[dollars + 1..]));
        }
        let unclosed = || fault!("{} has no closing {closer}", text::quote(text.as_bytes()));
        let (inside, rest) = text[2..].split_once(closer).ok_or_else(unclosed)?;
        let inside = self.nested(|xacro| xacro.text(inside, scope))?;
        let value = if closer == '}' {
            self.expression(&inside, scope)?
        } else {
            self.command(&inside, scope)?
        };
        Ok((value, rest))
    }

    #[inline(never)]
    fn command(&mut self, command: &str, scope: ScopeId) -> Result<Value, Fault> {
        let value = match Vec::from_iter(command.split_whitespace())[..] {
            // The package is looked for only when a file in it is wanted.
            ["find" | "find-pkg-share", package] => format!("package://{package}"),
            ["arg", name] => self.required_argument(name)?,
            ["env", name] => self.variable(name).ok_or_else(|| no_value(name))?,
            ["optenv", name, ref default @ ..] => self.variable(name).unwrap_or(default.join(" ")),
            ["dirname" | "cwd"] => self.folder(),
            ["anon", name] => name.into(),
            ["eval", ref words @ ..] => self.expression(&words.join(" "), scope)?.to_string(),
            _ => {
                return Err(fault!(
                    "$({}) is not a command of xacro's",
                    text::quote(command.as_bytes())
                ));
            }
        };
        self.spend(value.len())?;
        Ok(value.into())
    }

    pub(super) fn required_argument(&mut self, name: &str) -> Result<String, Fault> {
        self.argument(name).ok_or_else(|| no_value(name))
    }

    /// The folder of the file that is being read.
    pub(super) fn folder(&self) -> String {
        let included = self.file.as_deref().and_then(Path::parent);
        included.or(self.job.folder()).unwrap_or(Path::new(".")).display().to_string()
    }

    /// The environment holds secrets, which a stranger's file could copy into its names. So a
    /// variable is one of the user's arguments.
    fn variable(&mut self, name: &str) -> Option<String> {
        let value = self.job.argument(name);
        if value.is_none() && std::env::vars_os().any(|(set, _)| set == name) {
            self.job.ignore(format!(
                "the variable {}, unless it is given as an argument,",
                Quoted(name)
            ));
        }
        value
    }
}

fn no_value(name: &str) -> Fault {
    fault!("{} has no default: give it as an argument", Quoted(name))
}
