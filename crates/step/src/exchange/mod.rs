//! The exchange file (ISO 10303-21): numbered entities, whose attributes are parsed when asked for.

mod normalize;
mod string;
mod value;

use foldhash::HashMap;
pub(crate) use normalize::normalize;
pub(crate) use value::Value;

use crate::Error;
use crate::error::{Result, malformed};

/// The index of a [normalized](normalize) text.
pub(crate) struct File<'a> {
    by_id: HashMap<u64, &'a str>,
    by_type: HashMap<&'a str, Vec<u64>>,
}

/// Either simple, like `CIRCLE(..)`, or complex, with a record for each of its types: `(A(..)B(..))`.
#[derive(Clone, Copy)]
pub(crate) struct Entity<'a> {
    pub id: u64,
    text: &'a str,
    file: &'a File<'a>,
}

impl<'a> File<'a> {
    pub(crate) fn new(text: &'a str) -> Result<Self> {
        let mut statements = text.lines();
        if statements.next() != Some("ISO-10303-21") {
            return Err(malformed!("it does not start with \"ISO-10303-21;\""));
        }
        let by_id = HashMap::with_capacity_and_hasher(text.len() / 80, Default::default());
        let mut file = Self { by_id, by_type: HashMap::default() };
        let mut is_in_data = false;
        let mut has_data = false;
        for statement in statements.take_while(|&statement| statement != "END-ISO-10303-21") {
            match statement {
                "ENDSEC" => has_data |= std::mem::take(&mut is_in_data),
                "" => {}
                _ if is_in_data => file.add(statement)?,
                _ => is_in_data = statement == "DATA" || statement.starts_with("DATA("),
            }
        }
        if has_data && !is_in_data { Ok(file) } else { Err(malformed!("the file is cut short")) }
    }

    fn add(&mut self, statement: &'a str) -> Result<()> {
        let numbered = statement.strip_prefix('#').and_then(|rest| rest.split_once('='));
        let numbered = numbered.and_then(|(id, text)| Some((id.parse().ok()?, text)));
        let Some((id, text)) = numbered.filter(|(_, text)| text.ends_with(')')) else {
            let start = &statement[..statement.floor_char_boundary(40)];
            return Err(malformed!("\"{start}\" is not an entity"));
        };
        if self.by_id.insert(id, text).is_some_and(|earlier| earlier != text) {
            return Err(malformed!("#{id} is defined twice"));
        }
        for name in value::record_names(text) {
            self.by_type.entry(name).or_default().push(id);
        }
        Ok(())
    }

    fn get(&'a self, id: u64) -> Result<Entity<'a>> {
        let text = self.by_id.get(&id).ok_or_else(|| malformed!("there is no #{id}"))?;
        Ok(Entity { id, text, file: self })
    }

    /// The entities that have a type whose name passes a test, by their numbers.
    pub(crate) fn all_where(&'a self, is_wanted: impl Fn(&str) -> bool) -> Vec<Entity<'a>> {
        let lists = self.by_type.iter().filter(|(name, _)| is_wanted(name));
        let mut ids = Vec::from_iter(lists.flat_map(|(_, ids)| ids).copied());
        ids.sort_unstable();
        ids.dedup();
        ids.into_iter().flat_map(|id| self.get(id)).collect()
    }

    pub(crate) fn all(&'a self, name: &str) -> Vec<Entity<'a>> {
        self.all_where(|own| own == name)
    }
}

impl<'a> Entity<'a> {
    /// The type of a simple entity. That of a complex one is empty.
    pub(crate) fn kind(self) -> &'a str {
        value::name(self.text)
    }

    pub(crate) fn types(self) -> impl Iterator<Item = &'a str> {
        value::record_names(self.text)
    }

    pub(crate) fn is(self, name: &str) -> bool {
        self.types().any(|own| own == name)
    }

    /// The attributes of a simple entity. Those that it lacks are unset.
    pub(crate) fn attributes<const N: usize>(self) -> [Value<'a>; N] {
        array(self.whole().items(), self)
    }

    /// The attributes that the entity has, or would have if it were simple. A complex one has them
    /// in the records of its `types`.
    pub(crate) fn inherited<const N: usize>(self, types: &[&str]) -> [Value<'a>; N] {
        match self.kind() {
            "" => array(types.iter().flat_map(|name| self.record(name).items()), self),
            _ => self.attributes(),
        }
    }

    /// One type's own attributes in a complex entity, or all of a simple one's. It is unset if the
    /// entity is not of that type.
    pub(crate) fn record(self, name: &str) -> Value<'a> {
        let found = value::records(self.text).find(|record| value::name(record) == name);
        Value::new(found.unwrap_or("$"), self)
    }

    pub(crate) fn whole(self) -> Value<'a> {
        Value::new(self.text, self)
    }

    /// The name that most entities have first.
    pub(crate) fn name(self) -> String {
        let [name] = self.inherited(&["REPRESENTATION_ITEM", "REPRESENTATION"]);
        name.string()
    }

    /// The refusal of an entity that was wanted as a `role`, such as a surface.
    pub(crate) fn unsupported(self, role: &str) -> Error {
        let name = self.types().next().unwrap_or_default();
        malformed!(
            "#{} is a {}, which is not supported as {role}",
            self.id,
            &name[..name.floor_char_boundary(60)]
        )
    }

    pub(crate) fn fault(self, problem: &str) -> Error {
        malformed!("#{} {problem}", self.id)
    }
}

fn array<'a, const N: usize>(
    mut values: impl Iterator<Item = Value<'a>>,
    owner: Entity<'a>,
) -> [Value<'a>; N] {
    std::array::from_fn(|_| values.next().unwrap_or(Value::new("$", owner)))
}
