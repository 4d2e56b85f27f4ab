//! Turning a file's relationships round, so that they can be followed from the things they relate.

use foldhash::{HashMap, HashSet};

use super::documents;
use crate::exchange::{Entity, File, Value};

const DEFINITIONS: [&str; 2] =
    ["PRODUCT_DEFINITION", "PRODUCT_DEFINITION_WITH_ASSOCIATED_DOCUMENTS"];
const USAGES: [&str; 2] = ["NEXT_ASSEMBLY_USAGE_OCCURRENCE", "QUANTIFIED_ASSEMBLY_COMPONENT_USAGE"];
pub(super) const RELATIONSHIP: [&str; 2] =
    ["REPRESENTATION_RELATIONSHIP", "REPRESENTATION_RELATIONSHIP_WITH_TRANSFORMATION"];

/// Some entities for each entity's number.
#[derive(Default)]
pub(super) struct Lists<'a>(HashMap<u64, Vec<Entity<'a>>>);

#[derive(Default)]
pub(super) struct Links<'a> {
    /// The product definitions or, in a file that has none, the shape representations.
    pub products: Vec<Entity<'a>>,
    /// The representations of each product definition or usage.
    pub shapes: Lists<'a>,
    /// Those of its features, where some programs put its only geometry.
    pub aspects: Lists<'a>,
    /// The product definition of each representation that has one.
    pub owners: HashMap<u64, Entity<'a>>,
    /// The representations that each shares its coordinates with.
    pub related: Lists<'a>,
    /// The usages in each product definition.
    pub usages: Lists<'a>,
    /// The relationship that places each usage.
    pub placements: Lists<'a>,
    /// The relationships that place others in each representation, with no usage.
    pub nested: Lists<'a>,
    pub files: HashMap<u64, String>,
}

impl<'a> Lists<'a> {
    pub(super) fn of(&self, entity: Entity) -> &[Entity<'a>] {
        self.0.get(&entity.id).map_or(&[], Vec::as_slice)
    }

    fn add(&mut self, entity: Entity, member: Entity<'a>) {
        self.0.entry(entity.id).or_default().push(member);
    }
}

impl<'a> Links<'a> {
    pub(super) fn new(file: &'a File<'a>) -> Self {
        let products = file.all_where(|name| DEFINITIONS.contains(&name));
        let mut links = Self { products, files: documents::files(file), ..Self::default() };
        for definition in file.all("SHAPE_DEFINITION_REPRESENTATION") {
            links.add_shape(definition);
        }
        for usage in file.all_where(|name| USAGES.contains(&name)) {
            let [_, _, _, parent] = usage.inherited(&["PRODUCT_DEFINITION_RELATIONSHIP"]);
            parent.entity().into_iter().for_each(|parent| links.usages.add(parent, usage));
        }
        let mut placing = HashSet::default();
        for dependent in file.all("CONTEXT_DEPENDENT_SHAPE_REPRESENTATION") {
            let [relationship, shape] = dependent.attributes();
            if let (Ok(relationship), Some(usage)) = (relationship.entity(), subject(shape)) {
                links.placements.add(usage, relationship);
                placing.insert(relationship.id);
            }
        }
        let relationships = file.all("SHAPE_REPRESENTATION_RELATIONSHIP").into_iter();
        for relationship in relationships.filter(|relationship| !placing.contains(&relationship.id))
        {
            links.add_relationship(relationship);
        }
        if links.owners.is_empty() && links.files.is_empty() {
            links.products = file.all_where(|name| name.ends_with("SHAPE_REPRESENTATION"));
        }
        links
    }

    fn add_shape(&mut self, definition: Entity<'a>) -> Option<()> {
        let [property, representation] = definition.attributes();
        let representation = representation.entity().ok()?;
        let of = subject(property)?;
        if of.kind() == "SHAPE_ASPECT" {
            self.aspects.add(subject(of.attributes::<3>()[2])?, representation);
            return Some(());
        }
        self.shapes.add(of, representation);
        if DEFINITIONS.contains(&of.kind()) {
            self.owners.entry(representation.id).or_insert(of);
        }
        Some(())
    }

    fn add_relationship(&mut self, relationship: Entity<'a>) -> Option<()> {
        let [_, _, first, second, transformation] = relationship.inherited(&RELATIONSHIP);
        let [first, second] = [first.entity().ok()?, second.entity().ok()?];
        if transformation.is_set() {
            self.nested.add(second, relationship);
        } else {
            self.related.add(first, second);
            self.related.add(second, first);
        }
        Some(())
    }
}

/// What a property definition, such as a shape, is about.
fn subject(property: Value<'_>) -> Option<Entity<'_>> {
    property.entity().ok()?.attributes::<3>()[2].entity().ok()
}
