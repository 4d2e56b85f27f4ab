//! Python's values. Each knows its size, so that work on it can be paid for before it is done.

use std::cell::RefCell;
use std::fmt;
use std::rc::Rc;

use foldhash::fast::RandomState;
use indexmap::IndexMap;

use crate::text;
use crate::xacro::fault::{Fault, at_most, fault};
use crate::xacro::scopes::ScopeId;

/// How deeply lists and dictionaries may nest.
const MAX_DEPTH: u64 = 64;
const MAX_SIZE: u64 = 1 << 26;
/// What any value takes, or takes to print.
pub(super) const ITEM_BYTES: usize = 32;

#[derive(Clone)]
pub(in crate::xacro) enum Value {
    None,
    Bool(bool),
    Int(i64),
    Float(f64),
    Text(Rc<str>),
    /// Or a tuple. It can lose items, as recursive macros `pop` them, and never gains any.
    List(Rc<Measured<RefCell<Vec<Value>>>>),
    Dict(Rc<Measured<Entries>>),
    Namespace(ScopeId),
    /// One of Python's or xacro's own functions, or a module of them.
    Builtin(Rc<str>),
}

/// Each key and value, by the key's [`repr`](Value::repr).
type Entries = IndexMap<String, (Value, Value), RandomState>;

pub(in crate::xacro) struct Measured<T> {
    pub items: T,
    size: usize,
    depth: u64,
}

impl Value {
    pub(in crate::xacro) fn list(items: Vec<Self>) -> Result<Self, Fault> {
        let (size, depth) = measure(items.iter())?;
        Ok(Self::List(Measured { items: items.into(), size, depth }.into()))
    }

    pub(in crate::xacro) fn dict(
        pairs: impl IntoIterator<Item = (Self, Self)>,
    ) -> Result<Self, Fault> {
        let keyed = |(key, value): (Self, Self)| match key {
            Self::List(_) | Self::Dict(_) => Err(key.is_not("a key")),
            _ => Ok((key.repr(), (key, value))),
        };
        let items = pairs.into_iter().map(keyed).collect::<Result<IndexMap<_, _, _>, _>>()?;
        let (size, depth) = measure(items.values().flat_map(|(key, value)| [key, value]))?;
        Ok(Self::Dict(Measured { items, size, depth }.into()))
    }

    /// Roughly its bytes, with what it shares counted each time.
    pub(in crate::xacro) fn size(&self) -> usize {
        match self {
            Self::Text(text) | Self::Builtin(text) => ITEM_BYTES + text.len(),
            Self::List(list) => list.size,
            Self::Dict(dict) => dict.size,
            _ => ITEM_BYTES,
        }
    }

    /// What text means as a property: a number, a truth value, or itself without single quotes.
    pub(in crate::xacro) fn literal(self) -> Self {
        const LONGEST_NUMBER: usize = 400;
        let Self::Text(text) = &self else { return self };
        if let Some(quoted) = text.strip_prefix('\'').and_then(|rest| rest.strip_suffix('\'')) {
            return quoted.into();
        }
        match &**text {
            "true" | "True" => Self::Bool(true),
            "false" | "False" => Self::Bool(false),
            long if long.len() > LONGEST_NUMBER => self,
            word => {
                let float = |_| word.trim().parse().map(Self::Float);
                word.trim().parse().map(Self::Int).or_else(float).unwrap_or(self.clone())
            }
        }
    }

    /// As `xacro:if` takes it, for which most text is neither true nor false.
    pub(in crate::xacro) fn condition(self) -> Result<bool, Fault> {
        match self.literal() {
            text @ Self::Text(_) => Err(text.is_not("true or false")),
            other => Ok(other.is_true()),
        }
    }

    pub(super) fn is_true(&self) -> bool {
        match self {
            Self::None => false,
            Self::Text(text) => !text.is_empty(),
            Self::List(list) => !list.items.borrow().is_empty(),
            Self::Dict(dict) => !dict.items.is_empty(),
            other => other.as_float() != Some(0.0),
        }
    }

    pub(in crate::xacro) fn as_text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    pub(super) fn text(&self) -> Result<&str, Fault> {
        self.as_text().ok_or_else(|| self.is_not("text"))
    }

    pub(super) fn as_int(&self) -> Option<i64> {
        match *self {
            Self::Bool(truth) => Some(truth.into()),
            Self::Int(number) => Some(number),
            _ => None,
        }
    }

    pub(super) fn int(&self) -> Result<i64, Fault> {
        self.as_int().ok_or_else(|| self.is_not("a whole number"))
    }

    pub(super) fn as_float(&self) -> Option<f64> {
        if let Self::Float(number) = *self {
            Some(number)
        } else {
            self.as_int().map(|it| it as f64)
        }
    }

    pub(in crate::xacro) fn float(&self) -> Result<f64, Fault> {
        self.as_float().ok_or_else(|| self.is_not("a number"))
    }

    /// What a loop over it gives.
    pub(in crate::xacro) fn items(&self) -> Result<Vec<Self>, Fault> {
        match self {
            Self::Text(text) => {
                at_most("letters in a loop", text.len() as u64, 1 << 16)?;
                Ok(text.chars().map(|letter| letter.to_string().into()).collect())
            }
            Self::List(list) => Ok(list.items.borrow().clone()),
            Self::Dict(dict) => Ok(dict.items.values().map(|(key, _)| key.clone()).collect()),
            other => Err(other.is_not("a list")),
        }
    }

    pub(in crate::xacro) fn pairs(&self) -> Result<Vec<(Self, Self)>, Fault> {
        if let Self::Dict(dict) = self {
            return Ok(dict.items.values().cloned().collect());
        }
        let pair =
            |item: &Self| <[_; 2]>::try_from(item.items()?).map_err(|_| item.is_not("a pair"));
        self.items()?.iter().map(|item| pair(item).map(Into::into)).collect()
    }

    pub(super) fn repr(&self) -> String {
        self.as_text().map_or_else(|| self.to_string(), |text| format!("'{text}'"))
    }

    #[cold]
    pub(super) fn is_not(&self, wanted: &str) -> Fault {
        let shown = match self {
            Self::List(_) => "a list".into(),
            Self::Dict(_) => "a dictionary".into(),
            Self::Text(own) => text::quote(own.as_bytes()),
            other => other.to_string(),
        };
        fault!("{shown} is not {wanted}")
    }
}

fn measure<'a>(items: impl Iterator<Item = &'a Value> + Clone) -> Result<(usize, u64), Fault> {
    let depths = items.clone().map(|item| match item {
        Value::List(list) => list.depth,
        Value::Dict(dict) => dict.depth,
        _ => 0,
    });
    let depth = 1 + depths.max().unwrap_or(0);
    at_most("levels of nested lists", depth, MAX_DEPTH)?;
    let size = items.map(Value::size).fold(ITEM_BYTES, usize::saturating_add);
    at_most("bytes in one list", size as u64, MAX_SIZE)?;
    Ok((size, depth))
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl From<String> for Value {
    fn from(text: String) -> Self {
        Self::Text(text.into())
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::None => write!(f, "None"),
            Self::Bool(truth) => write!(f, "{}", if *truth { "True" } else { "False" }),
            Self::Int(number) => write!(f, "{number}"),
            Self::Float(number) => write!(f, "{number:?}"),
            Self::Text(text) | Self::Builtin(text) => write!(f, "{text}"),
            Self::List(list) => {
                write!(
                    f,
                    "[{}]",
                    Vec::from_iter(list.items.borrow().iter().map(Self::repr)).join(", ")
                )
            }
            Self::Dict(dict) => {
                let pairs =
                    dict.items.iter().map(|(key, (_, value))| format!("{key}: {}", value.repr()));
                write!(f, "{{{}}}", Vec::from_iter(pairs).join(", "))
            }
            Self::Namespace(_) => write!(f, "a namespace"),
        }
    }
}
