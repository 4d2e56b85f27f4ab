//! The functions and constants of Python, its `math` module and xacro, by any of their names.

use std::f64::consts;

use super::evaluate::Arguments;
use super::value::ITEM_BYTES;
use super::{Value, operators};
use crate::xacro::Xacro;
use crate::xacro::fault::{Fault, fault};

type Unary = fn(f64) -> f64;

const MATH: [(&str, Unary); 17] = [
    ("sin", f64::sin),
    ("cos", f64::cos),
    ("tan", f64::tan),
    ("asin", f64::asin),
    ("acos", f64::acos),
    ("atan", f64::atan),
    ("sinh", f64::sinh),
    ("cosh", f64::cosh),
    ("tanh", f64::tanh),
    ("sqrt", f64::sqrt),
    ("exp", f64::exp),
    ("log", f64::ln),
    ("log2", f64::log2),
    ("log10", f64::log10),
    ("fabs", f64::abs),
    ("radians", f64::to_radians),
    ("degrees", f64::to_degrees),
];
const OTHERS: &str = "math python xacro abs abs_filename all any arg atan2 bool ceil copysign dict \
    dotify enumerate error fatal float floor fmod hypot int isinstance len list load_yaml map max \
    message min pow print_location range reversed round sorted str sum tokenize trunc tuple type \
    warning zip";

pub(super) fn named(name: &str) -> Option<Value> {
    let is_function =
        || MATH.iter().map(|(own, _)| *own).chain(OTHERS.split(' ')).any(|own| own == name);
    Some(match name {
        "True" => Value::Bool(true),
        "False" => Value::Bool(false),
        "None" => Value::None,
        "pi" => Value::Float(consts::PI),
        "tau" => Value::Float(consts::TAU),
        "e" => Value::Float(consts::E),
        "inf" => Value::Float(f64::INFINITY),
        "nan" => Value::Float(f64::NAN),
        _ if is_function() => Value::Builtin(name.into()),
        _ => return None,
    })
}

impl Xacro<'_, '_> {
    #[inline(never)]
    pub(super) fn function(
        &mut self,
        function: &Value,
        arguments: &Arguments,
    ) -> Result<Value, Fault> {
        let Value::Builtin(name) = function else { return Err(function.is_not("a function")) };
        let words = || Vec::from_iter(arguments.plain.iter().map(Value::to_string)).join(" ");
        let value = match (&**name, &arguments.plain[..]) {
            ("load_yaml", [file]) => self.load_yaml(file.text()?)?,
            ("arg", [name]) => self.required_argument(name.text()?)?.into(),
            ("abs_filename", [file]) if file.text()?.contains("://") => file.clone(),
            ("abs_filename", [file]) => {
                std::path::Path::new(&self.folder()).join(file.text()?).display().to_string().into()
            }
            ("fatal", _) => return Err(fault!("{}", words())),
            ("warning" | "error", _) => {
                self.job.ignore(format!("its warning \"{}\"", words()));
                "".into()
            }
            ("message" | "print_location", _) => "".into(),
            ("dict", plain @ ([] | [_])) => {
                let given = plain.first().map(Value::pairs).transpose()?.unwrap_or_default();
                let keywords =
                    arguments.keywords.iter().map(|(key, value)| ((*key).into(), value.clone()));
                Value::dict(given.into_iter().chain(keywords))?
            }
            _ if !arguments.keywords.is_empty() => return Err(misused(name)),
            ("range", bounds) => self.range(bounds)?,
            ("map", [function, list]) => {
                let call = |item| {
                    self.function(function, &Arguments { plain: vec![item], keywords: Vec::new() })
                };
                Value::list(list.items()?.into_iter().map(call).collect::<Result<_, _>>()?)?
            }
            (name, plain) => match on_numbers(name, plain)? {
                Some(value) => value,
                None => on_others(name, plain)?,
            },
        };
        self.spend(value.size())?;
        Ok(value)
    }

    fn range(&mut self, bounds: &[Value]) -> Result<Value, Fault> {
        let (start, stop, step) =
            match bounds.iter().map(Value::int).collect::<Result<Vec<_>, _>>()?[..] {
                [stop] => (0, stop, 1),
                [start, stop] => (start, stop, 1),
                [start, stop, step] => (start, stop, step),
                _ => return Err(misused("range")),
            };
        let count = start.abs_diff(stop) / step.unsigned_abs().max(1);
        self.spend(usize::try_from(count).unwrap_or(usize::MAX).saturating_mul(ITEM_BYTES))?;
        Value::list(operators::range(start, stop, step)?.map(Value::Int).collect())
    }
}

fn on_numbers(name: &str, arguments: &[Value]) -> Result<Option<Value>, Fault> {
    let whole = |number: f64| Value::Int(number as i64);
    Ok(Some(match (name, arguments) {
        ("float" | "int", [text @ Value::Text(_)]) => match text.clone().literal() {
            Value::Text(_) | Value::Bool(_) => return Err(text.is_not("a number")),
            number => return on_numbers(name, &[number]),
        },
        ("float", [x]) => Value::Float(x.float()?),
        ("int" | "trunc", [x]) => whole(x.float()?),
        ("floor", [x]) => whole(x.float()?.floor()),
        ("ceil", [x]) => whole(x.float()?.ceil()),
        ("round", [x]) => whole(x.float()?.round_ties_even()),
        ("round", [x, digits]) => {
            let scale = 10_f64.powf(digits.float()?);
            Value::Float((x.float()? * scale).round_ties_even() / scale)
        }
        ("abs", [x]) if x.float()? < 0.0 => operators::unary("-", x)?,
        ("abs", [x]) => x.clone(),
        ("atan2", [y, x]) => Value::Float(y.float()?.atan2(x.float()?)),
        ("pow", [x, y]) => Value::Float(x.float()?.powf(y.float()?)),
        ("log", [x, base]) => Value::Float(x.float()?.log(base.float()?)),
        ("hypot", [x, y]) => Value::Float(x.float()?.hypot(y.float()?)),
        ("fmod", [x, y]) => Value::Float(x.float()? % y.float()?),
        ("copysign", [x, y]) => Value::Float(x.float()?.copysign(y.float()?)),
        (_, [x]) if let Some((_, function)) = MATH.iter().find(|(own, _)| *own == name) => {
            Value::Float(function(x.float()?))
        }
        _ => return Ok(None),
    }))
}

fn on_others(name: &str, arguments: &[Value]) -> Result<Value, Fault> {
    let pair = |(a, b)| Value::list(vec![a, b]);
    let pairs = |pairs: Vec<(Value, Value)>| {
        Value::list(pairs.into_iter().map(pair).collect::<Result<_, _>>()?)
    };
    match (name, arguments) {
        ("str", [value]) => Ok(value.to_string().into()),
        ("bool", [value]) => Ok(Value::Bool(value.is_true())),
        ("dotify", [value]) => Ok(value.clone()),
        ("type", [value]) => Ok(type_of(value)),
        ("isinstance", [value, kinds]) => {
            let kinds = kinds.items().unwrap_or_else(|_| vec![kinds.clone()]);
            Ok(Value::Bool(kinds.iter().any(|kind| operators::equal(kind, &type_of(value)))))
        }
        ("len", [list]) => Ok(Value::Int(list.items()?.len() as i64)),
        ("list" | "tuple", []) => Value::list(Vec::new()),
        ("list" | "tuple", [list]) => Value::list(list.items()?),
        ("reversed", [list]) => Value::list(list.items()?.into_iter().rev().collect()),
        ("sorted", [list]) => Value::list(sorted(list.items()?)?),
        ("min" | "max", [list]) => extreme(name, list.items()?),
        ("min" | "max", items) => extreme(name, items.to_vec()),
        ("sum", [list]) => {
            list.items()?.iter().try_fold(Value::Int(0), |sum, it| operators::binary("+", &sum, it))
        }
        ("any", [list]) => Ok(Value::Bool(list.items()?.iter().any(Value::is_true))),
        ("all", [list]) => Ok(Value::Bool(list.items()?.iter().all(Value::is_true))),
        ("zip", [a, b]) => pairs(a.items()?.into_iter().zip(b.items()?).collect()),
        ("enumerate", [list]) => pairs((0..).map(Value::Int).zip(list.items()?).collect()),
        ("tokenize", [text]) => super::methods::pieces(
            text.text()?.split([',', ';', ' ']).filter(|word| !word.is_empty()),
        ),
        _ => Err(misused(name)),
    }
}

fn type_of(value: &Value) -> Value {
    Value::Builtin(Into::into(match value {
        Value::Bool(_) => "bool",
        Value::Int(_) => "int",
        Value::Float(_) => "float",
        Value::Text(_) => "str",
        Value::List(_) => "list",
        Value::Dict(_) => "dict",
        Value::None | Value::Namespace(_) | Value::Builtin(_) => "type",
    }))
}

fn sorted(mut items: Vec<Value>) -> Result<Vec<Value>, Fault> {
    // Then all are text or all are numbers, and any two have an order.
    items.iter().try_for_each(|item| operators::order(&items[0], item).map(drop))?;
    items.sort_by(|a, b| operators::order(a, b).unwrap_or(std::cmp::Ordering::Equal));
    Ok(items)
}

fn extreme(name: &str, items: Vec<Value>) -> Result<Value, Fault> {
    let items = sorted(items)?;
    if name == "min" { items.first() } else { items.last() }.cloned().ok_or_else(|| misused(name))
}

#[cold]
pub(super) fn misused(name: &str) -> Fault {
    fault!("{name} cannot be called with those arguments")
}
