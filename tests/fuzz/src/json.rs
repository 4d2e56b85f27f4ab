//! Mutations that leave JSON well formed, and mostly of the right shape.

use std::collections::BTreeMap;

use fastrand::Rng;
use serde_json::Value;

use crate::mutation::EDGES;

const NAMES: [&str; 5] = ["", "a/b", "\"\\\n\u{1b}[2J\u{9b}", "%", "data:;base64,AAAA"];

/// The values that the seeds have under each member's name, to graft into other documents.
#[derive(Default)]
pub(crate) struct Stock(BTreeMap<String, Vec<Value>>);

impl Stock {
    /// Adds a value and all in it. The items of a list go under its name with `[]` after it.
    pub(crate) fn learn(&mut self, name: &str, value: &Value) {
        let known = self.0.entry(name.into()).or_default();
        if known.len() < 200 && value.to_string().len() < 2_000 && !known.contains(value) {
            known.push(value.clone());
        }
        match value {
            Value::Array(items) => items.iter().for_each(|it| self.learn(&format!("{name}[]"), it)),
            Value::Object(members) => members.iter().for_each(|(name, it)| self.learn(name, it)),
            _ => {}
        }
    }

    /// Changes one value, somewhere in or below `value`.
    pub(crate) fn mutate(&self, name: &str, value: &mut Value, rng: &mut Rng) {
        let descends = rng.u8(..10) > 0;
        match value {
            Value::Array(items) if descends && !items.is_empty() => {
                self.mutate(&format!("{name}[]"), rng.choice(items).unwrap(), rng);
            }
            Value::Object(members) if descends && !members.is_empty() => {
                let (name, member) = rng.choice(members).unwrap();
                self.mutate(name, member, rng);
            }
            _ => self.change(name, value, rng),
        }
    }

    fn change(&self, name: &str, value: &mut Value, rng: &mut Rng) {
        let graft = self.0.get(name).and_then(|known| rng.choice(known)).cloned();
        match (value, graft, rng.u8(..4)) {
            (value, Some(graft), 0) => *value = graft,
            (Value::Object(members), Some(Value::Object(more)), 1 | 2) => {
                members.extend(rng.choice(more));
            }
            (Value::Object(members), ..) => members.retain(|_, _| rng.u8(..4) > 0),
            // It takes several large numbers to overflow.
            (Value::Array(items), _, 1 | 2) if items.iter().any(Value::is_f64) => {
                let edge = rng.choice(EDGES).unwrap();
                items.iter_mut().filter(|_| rng.u8(..4) > 0).for_each(|it| *it = edge.into());
            }
            (Value::Array(items), _, turn) if !items.is_empty() => {
                let [at, other] = [(); 2].map(|()| rng.usize(..items.len()));
                match turn {
                    1 => items.push(items[at].clone()),
                    2 => items.swap(at, other),
                    _ => items.truncate(at),
                }
            }
            (Value::Bool(flag), ..) => *flag ^= true,
            (Value::String(text), ..) => *text = rng.choice(NAMES).unwrap().into(),
            (value, _, 1) if value.is_i64() => {
                *value = value.as_i64().map(|whole| whole.saturating_add(rng.i64(-3..4))).into();
            }
            (value, _, 2) if value.is_i64() => *value = rng.u8(..12).into(),
            (value, ..) => *value = rng.choice(EDGES).into(),
        }
    }
}
