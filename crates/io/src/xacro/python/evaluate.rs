//! The value of an expression's tree.

use pleach_graph::Quoted;

use super::parse::{Expression, parse};
use super::{Value, functions, operators};
use crate::error::malformed;
use crate::text;
use crate::xacro::Xacro;
use crate::xacro::fault::{Fault, Place, fault};
use crate::xacro::scopes::{Property, ScopeId};

/// What a call is given.
pub(super) struct Arguments<'a> {
    pub plain: Vec<Value>,
    pub keywords: Vec<(&'a str, Value)>,
}

impl Xacro<'_, '_> {
    pub(in crate::xacro) fn expression(
        &mut self,
        source: &str,
        scope: ScopeId,
    ) -> Result<Value, Fault> {
        self.spend(source.len() * size_of::<Expression>() / 4)?;
        let value = parse(source).and_then(|tree| self.value(&tree, scope));
        let quoted = || text::quote(source.trim().as_bytes());
        value.map_err(|fault| {
            fault.at(Place::Expression, |cause| malformed!("in {}: {cause}", quoted()))
        })
    }

    fn value(&mut self, tree: &Expression, scope: ScopeId) -> Result<Value, Fault> {
        self.nested(|xacro| match tree {
            Expression::Value(value) => Ok(value.clone()),
            Expression::Name(name) => xacro.named(name, scope),
            Expression::List(items) => Value::list(xacro.values(items, scope)?),
            Expression::Unary(sign, operand) => {
                operators::unary(sign, &xacro.value(operand, scope)?)
            }
            Expression::Binary(sign, operands) => xacro.binary(sign, operands, scope),
            Expression::Comparison(first, chain) => xacro.compare(first, chain, scope),
            Expression::Choice(parts) => {
                let is_true = xacro.value(&parts[0], scope)?.is_true();
                xacro.value(&parts[if is_true { 1 } else { 2 }], scope)
            }
            Expression::Member(owner, name) => {
                let owner = xacro.value(owner, scope)?;
                xacro.member(&owner, name)
            }
            Expression::Index(parts) => xacro.subscript(&**parts, scope),
            Expression::Slice(parts) => xacro.subscript(&**parts, scope),
            Expression::Call(callee, arguments) => xacro.call_expression(callee, arguments, scope),
            Expression::Comprehension(names, parts) => xacro.comprehend(names, parts, scope),
        })
    }

    fn values(&mut self, trees: &[Expression], scope: ScopeId) -> Result<Vec<Value>, Fault> {
        trees.iter().map(|tree| self.value(tree, scope)).collect()
    }

    #[inline(never)]
    fn named(&mut self, name: &str, scope: ScopeId) -> Result<Value, Fault> {
        let value = self.property(name, scope)?.or_else(|| functions::named(name));
        value.ok_or_else(|| fault!("there is no property {}", Quoted(name)))
    }

    #[inline(never)]
    fn member(&mut self, owner: &Value, name: &str) -> Result<Value, Fault> {
        match owner {
            Value::Namespace(scope) => self.named(name, *scope),
            Value::Builtin(module) => functions::named(name)
                .ok_or_else(|| fault!("{module} has no {} here", Quoted(name))),
            _ => operators::index(owner, &name.into()),
        }
    }

    #[inline(never)]
    fn binary(
        &mut self,
        sign: &str,
        [left, right]: &[Expression; 2],
        scope: ScopeId,
    ) -> Result<Value, Fault> {
        let left = self.value(left, scope)?;
        if matches!(sign, "and" | "or") {
            return if left.is_true() == (sign == "or") {
                Ok(left)
            } else {
                self.value(right, scope)
            };
        }
        let right = self.value(right, scope)?;
        self.spend(operators::cost(sign, &left, &right))?;
        operators::binary(sign, &left, &right)
    }

    #[inline(never)]
    fn compare(
        &mut self,
        first: &Expression,
        chain: &[(&str, Expression)],
        scope: ScopeId,
    ) -> Result<Value, Fault> {
        let mut left = self.value(first, scope)?;
        for (sign, right) in chain {
            let right = self.value(right, scope)?;
            self.spend(left.size() + right.size())?;
            if !operators::compare(sign, &left, &right)? {
                return Ok(Value::Bool(false));
            }
            left = right;
        }
        Ok(Value::Bool(true))
    }

    #[inline(never)]
    fn subscript(&mut self, parts: &[Expression], scope: ScopeId) -> Result<Value, Fault> {
        let values = self.values(parts, scope)?;
        let (owner, places) = (&values[0], &values[1..]);
        let is_lookup = places.len() == 1 && owner.as_text().is_none();
        self.spend(if is_lookup { places[0].size() } else { owner.size() })?;
        match places {
            [start, stop, step] => operators::slice(owner, start, stop, step),
            _ => operators::index(owner, &places[0]),
        }
    }

    #[inline(never)]
    fn call_expression(
        &mut self,
        callee: &Expression,
        given: &[(Option<&str>, Expression)],
        scope: ScopeId,
    ) -> Result<Value, Fault> {
        let mut arguments = Arguments { plain: Vec::new(), keywords: Vec::new() };
        for (keyword, tree) in given {
            let value = self.value(tree, scope)?;
            self.spend(value.size())?;
            match keyword {
                Some(keyword) => arguments.keywords.push((keyword, value)),
                None => arguments.plain.push(value),
            }
        }
        let function = match callee {
            Expression::Member(owner, name) => match self.value(owner, scope)? {
                owner @ (Value::Builtin(_) | Value::Namespace(_)) => self.member(&owner, name)?,
                owner => return self.method(&owner, name, &arguments),
            },
            other => self.value(other, scope)?,
        };
        self.function(&function, &arguments)
    }

    #[inline(never)]
    fn comprehend(
        &mut self,
        names: &[&str],
        [item, list, condition]: &[Expression; 3],
        scope: ScopeId,
    ) -> Result<Value, Fault> {
        let list = self.value(list, scope)?;
        self.spend(2 * list.size() + 512)?;
        let inner = self.scopes.open(scope, false);
        let mut items = Vec::new();
        for next in list.items()? {
            let parts = if names.len() > 1 { next.items()? } else { vec![next] };
            for (&name, part) in names.iter().zip(parts) {
                self.spend(name.len())?;
                self.scopes[inner].properties.insert(name.into(), Property::Known(part));
            }
            if self.value(condition, inner)?.is_true() {
                items.push(self.value(item, inner)?);
            }
        }
        Value::list(items)
    }
}
