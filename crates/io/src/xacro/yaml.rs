//! The YAML files that robots keep their dimensions in.

use foldhash::HashMap;
use saphyr_parser::{Event, Parser, ScalarStyle, Tag};

use super::Xacro;
use super::fault::{Fault, fault, in_file};
use super::python::Value;
use super::scopes::Scopes;
use crate::text;

/// The tags that xacro adds, and what they multiply an expression by.
const UNITS: [(&str, f64); 6] = [
    ("radians", 1.0),
    ("degrees", std::f64::consts::PI / 180.0),
    ("meters", 1.0),
    ("millimeters", 0.001),
    ("foot", 0.3048),
    ("inches", 0.0254),
];

impl Xacro<'_, '_> {
    pub(super) fn load_yaml(&mut self, name: &str) -> Result<Value, Fault> {
        let file = self.fetch(name)?;
        self.parse_yaml(&text::decode(&file))
            .map_err(|fault| in_file(fault.into_cause(), Some(&file.path)).into())
    }

    /// An alias shares its anchor's value, so it costs nothing until it is used.
    fn parse_yaml(&mut self, text: &str) -> Result<Value, Fault> {
        let mut anchors = HashMap::<usize, Value>::default();
        // The anchor and the items of each list or map that is open.
        let mut open = Vec::<(usize, Vec<Value>)>::new();
        for event in Parser::new_from_str(text) {
            let (anchor, value) = match event.map_err(|error| fault!("{error}"))?.0 {
                Event::SequenceStart(anchor, _) | Event::MappingStart(anchor, _) => {
                    open.push((anchor, Vec::new()));
                    continue;
                }
                Event::SequenceEnd => {
                    let (anchor, items) = open.pop().unwrap_or_default();
                    (anchor, Value::list(items)?)
                }
                Event::MappingEnd => {
                    let (anchor, items) = open.pop().unwrap_or_default();
                    (anchor, self.mapping(&items)?)
                }
                Event::Scalar(text, style, anchor, tag) => {
                    (anchor, self.scalar(&text, style, tag.as_deref())?)
                }
                Event::Alias(anchor) => (0, anchors.get(&anchor).cloned().unwrap_or(Value::None)),
                _ => continue,
            };
            anchors.extend((anchor > 0).then(|| (anchor, value.clone())));
            match open.last_mut() {
                Some((_, items)) => items.push(value),
                None => return Ok(value),
            }
        }
        Ok(Value::None)
    }

    /// A map of alternate keys and values. What the key `<<` merges in gives way to the rest.
    fn mapping(&mut self, items: &[Value]) -> Result<Value, Fault> {
        let mut merged = Vec::new();
        let mut own = Vec::new();
        for [key, value] in items.as_chunks().0 {
            if key.as_text() != Some("<<") {
                own.push((key.clone(), value.clone()));
                continue;
            }
            self.spend(value.size())?;
            let maps =
                if let Value::List(_) = value { value.items()? } else { vec![value.clone()] };
            for map in maps.iter().rev() {
                merged.extend(map.pairs()?);
            }
        }
        Value::dict(merged.into_iter().chain(own))
    }

    fn scalar(
        &mut self,
        text: &str,
        style: ScalarStyle,
        tag: Option<&Tag>,
    ) -> Result<Value, Fault> {
        let suffix = tag.map(|tag| &*tag.suffix);
        if let Some((_, unit)) = UNITS.into_iter().find(|&(name, _)| suffix == Some(name)) {
            return Ok(Value::Float(self.expression(text, Scopes::GLOBAL)?.float()? * unit));
        }
        if style != ScalarStyle::Plain || suffix == Some("str") {
            return Ok(text.into());
        }
        Ok(match &*text.to_ascii_lowercase() {
            "" | "~" | "null" => Value::None,
            "true" | "yes" | "on" => Value::Bool(true),
            "false" | "no" | "off" => Value::Bool(false),
            ".inf" | "+.inf" => Value::Float(f64::INFINITY),
            "-.inf" => Value::Float(f64::NEG_INFINITY),
            _ => Value::from(text).literal(),
        })
    }
}
