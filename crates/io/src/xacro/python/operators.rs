//! Arithmetic, comparisons, indices and slices.

use std::cmp::Ordering;

use super::{Value, format};
use crate::text;
use crate::xacro::fault::{Fault, fault};

pub(super) fn unary(sign: &str, operand: &Value) -> Result<Value, Fault> {
    match (sign, operand) {
        ("not", _) => Ok(Value::Bool(!operand.is_true())),
        ("-", Value::Float(number)) => Ok(Value::Float(-number)),
        _ => arithmetic(sign, &Value::Int(0), operand),
    }
}

/// The most that an operation can make.
pub(super) fn cost(sign: &str, left: &Value, right: &Value) -> usize {
    match (sign, repeated(left, right)) {
        ("*", Some((items, times))) => items.size().saturating_mul(times),
        ("%", _) if left.as_text().is_some() => format::cost(left, right.size()),
        _ => left.size() + right.size(),
    }
}

pub(super) fn binary(sign: &str, left: &Value, right: &Value) -> Result<Value, Fault> {
    match (sign, left, right, repeated(left, right)) {
        ("+", Value::Text(left), ..) => Ok([&**left, right.text()?].concat().into()),
        ("+", Value::List(_), Value::List(_), _) => {
            Value::list([left.items()?, right.items()?].concat())
        }
        ("%", Value::Text(template), Value::List(_), _) => {
            format::percent(template, &right.items()?)
        }
        ("%", Value::Text(template), ..) => format::percent(template, std::slice::from_ref(right)),
        ("*", .., Some((Value::Text(text), times))) => Ok(text.repeat(times).into()),
        ("*", .., Some((list, times))) => Value::list(vec![list.items()?; times].concat()),
        _ => arithmetic(sign, left, right),
    }
}

/// Text or a list, and how many times a product would repeat it.
fn repeated<'a>(left: &'a Value, right: &'a Value) -> Option<(&'a Value, usize)> {
    match (left, right) {
        (items @ (Value::Text(_) | Value::List(_)), times)
        | (times, items @ (Value::Text(_) | Value::List(_))) => {
            Some((items, times.as_int()?.max(0).try_into().unwrap_or(usize::MAX)))
        }
        _ => None,
    }
}

/// Whole numbers stay whole unless they overflow. Quotients round down.
fn arithmetic(sign: &str, left: &Value, right: &Value) -> Result<Value, Fault> {
    let (x, y) = (left.float()?, right.float()?);
    if y == 0.0 && matches!(sign, "/" | "//" | "%") {
        return Err(fault!("it divides by zero"));
    }
    let whole = left.as_int().zip(right.as_int()).and_then(|(a, b)| match sign {
        "+" => a.checked_add(b),
        "-" => a.checked_sub(b),
        "*" => a.checked_mul(b),
        "//" => Some((x / y).floor() as i64),
        "%" => a.checked_rem(b)?.checked_add(b)?.checked_rem(b),
        "**" => a.checked_pow(b.try_into().ok()?),
        _ => None,
    });
    Ok(whole.map(Value::Int).unwrap_or_else(|| {
        Value::Float(match sign {
            "+" => x + y,
            "-" => x - y,
            "*" => x * y,
            "/" => x / y,
            "//" => (x / y).floor(),
            "%" => x - y * (x / y).floor(),
            _ => x.powf(y),
        })
    }))
}

pub(super) fn compare(sign: &str, left: &Value, right: &Value) -> Result<bool, Fault> {
    Ok(match sign {
        "==" => equal(left, right),
        "!=" => !equal(left, right),
        "in" => contains(right, left)?,
        "not in" => !contains(right, left)?,
        "<" => order(left, right)?.is_lt(),
        "<=" => order(left, right)?.is_le(),
        ">" => order(left, right)?.is_gt(),
        _ => order(left, right)?.is_ge(),
    })
}

pub(super) fn equal(left: &Value, right: &Value) -> bool {
    match (left, right) {
        (Value::None, Value::None) => true,
        (Value::Text(a), Value::Text(b)) | (Value::Builtin(a), Value::Builtin(b)) => a == b,
        (Value::List(a), Value::List(b)) => {
            let (a, b) = (a.items.borrow(), b.items.borrow());
            a.len() == b.len() && a.iter().zip(&*b).all(|(a, b)| equal(a, b))
        }
        (Value::Dict(a), Value::Dict(b)) => {
            let mut pairs = a.items.iter().map(|(key, (_, own))| (own, b.items.get(key)));
            a.items.len() == b.items.len()
                && pairs.all(|(own, other)| other.is_some_and(|it| equal(own, &it.1)))
        }
        _ => left.as_float().is_some_and(|left| Some(left) == right.as_float()),
    }
}

pub(super) fn order(left: &Value, right: &Value) -> Result<Ordering, Fault> {
    match left {
        Value::Text(text) => Ok((**text).cmp(right.text()?)),
        // Adding zero makes -0 into 0.
        _ => Ok((left.float()? + 0.0).total_cmp(&(right.float()? + 0.0))),
    }
}

fn contains(whole: &Value, part: &Value) -> Result<bool, Fault> {
    Ok(match whole {
        Value::Text(text) => text.contains(part.text()?),
        Value::Dict(dict) => dict.items.contains_key(&part.repr()),
        _ => whole.items()?.iter().any(|item| equal(item, part)),
    })
}

pub(super) fn index(owner: &Value, key: &Value) -> Result<Value, Fault> {
    let found = match owner {
        Value::Dict(dict) => dict.items.get(&key.repr()).map(|(_, value)| value.clone()),
        Value::List(list) => {
            let items = list.items.borrow();
            place(key.int()?, items.len()).map(|at| items[at].clone())
        }
        _ => return index(&Value::list(owner.items()?)?, key),
    };
    found.ok_or_else(|| fault!("there is no item {}", text::quote(key.to_string().as_bytes())))
}

/// A negative index counts from the end.
pub(super) fn place(index: i64, length: usize) -> Option<usize> {
    let index = if index < 0 { index + length as i64 } else { index };
    usize::try_from(index).ok().filter(|&index| index < length)
}

pub(super) fn slice(
    owner: &Value,
    start: &Value,
    stop: &Value,
    step: &Value,
) -> Result<Value, Fault> {
    let optional =
        |bound: &Value| if let Value::None = bound { Ok(None) } else { bound.int().map(Some) };
    let items = owner.items()?;
    let length = items.len() as i64;
    let step = optional(step)?.unwrap_or(1);
    let (first, last) = if step > 0 { (0, length) } else { (-1, length - 1) };
    let within = |bound: i64| (if bound < 0 { bound + length } else { bound }).clamp(first, last);
    let start = optional(start)?.map_or(if step > 0 { first } else { last }, within);
    let stop = optional(stop)?.map_or(if step > 0 { last } else { first }, within);
    let taken = range(start, stop, step)?.map(|at| items[at as usize].clone());
    match owner {
        Value::Text(_) => Ok(String::from_iter(taken.map(|letter| letter.to_string())).into()),
        _ => Value::list(taken.collect()),
    }
}

pub(super) fn range(start: i64, stop: i64, step: i64) -> Result<impl Iterator<Item = i64>, Fault> {
    if step == 0 {
        return Err(fault!("a step is zero"));
    }
    let all = std::iter::successors(Some(start), move |at| at.checked_add(step));
    Ok(all.take_while(move |&at| if step > 0 { at < stop } else { at > stop }))
}
