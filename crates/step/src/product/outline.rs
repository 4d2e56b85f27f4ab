//! Each product's name, components and items, before anything is meshed.

use foldhash::{HashMap, HashSet};
use pleach_math::glam::DAffine3;
use pleach_math::{Color, DMat4, Transform};

use super::links::{Links, RELATIONSHIP};
use super::placer::Placer;
use crate::body::{Kind, Source, Styles};
use crate::error::{Result, malformed};
use crate::exchange::{Entity, Value};
use crate::{Component, Omission, Product};

/// The ends of the names of items that have nothing to draw.
const DATUMS: [&str; 6] =
    ["PLACEMENT_3D", "PLACEMENT", "POINT", "DIRECTION", "REPRESENTATION_ITEM", "OPERATOR_3D"];

#[derive(Default)]
pub(super) struct Outlines<'a> {
    /// Each with the indices of its `sources`.
    pub products: Vec<(Product, Vec<usize>)>,
    pub sources: Vec<Source<'a>>,
    pub omissions: Vec<Omission>,
}

struct Builder<'a, 'b> {
    links: &'b Links<'a>,
    styles: &'b Styles,
    placer: Placer,
    outlines: Outlines<'a>,
    /// What each product comes from: a definition, or a representation that is mapped into others.
    entities: Vec<Entity<'a>>,
    /// The index of each product and source, by its entity.
    indices: HashMap<(u64, bool), usize>,
    /// The representations that some product has.
    taken: HashSet<u64>,
    /// By the entity that stands for a use, the colours that have not yet found theirs.
    context_colors: HashMap<u64, Color>,
}

impl<'a> Outlines<'a> {
    pub(super) fn new(links: &Links<'a>, styles: &Styles) -> Result<Self> {
        let mut builder = Builder {
            links,
            styles,
            placer: Placer::default(),
            outlines: Self::default(),
            entities: Vec::new(),
            indices: HashMap::default(),
            taken: HashSet::default(),
            context_colors: styles
                .in_context
                .iter()
                .map(|&(context, _, color)| (context, color))
                .collect(),
        };
        links.products.iter().for_each(|&product| _ = builder.product(product));
        while let Some(&entity) = builder.entities.get(builder.outlines.products.len()) {
            let outline = builder.outline(entity)?;
            builder.outlines.products.push(outline);
        }
        let Builder { mut outlines, context_colors, .. } = builder;
        let mut omit = |what: &str, cause| outlines.omissions.push(Omission::new(what, "", cause));
        if !context_colors.is_empty() || !styles.in_deep_context.is_empty() {
            omit("a colour for one occurrence", "only a product's direct use can have its own");
        }
        if outlines.sources.iter().any(|source| source.units.is_assumed) {
            omit("the unit of length", "the file gives none, so millimetres are assumed");
        }
        if outlines.sources.is_empty()
            && outlines.products.iter().all(|(product, _)| product.file.is_none())
        {
            outlines.omissions.push(Omission::new(
                "the shape",
                "",
                "the file gives none that can be read",
            ));
        }
        outlines.omissions.dedup();
        Ok(outlines)
    }
}

impl<'a> Builder<'a, '_> {
    fn product(&mut self, entity: Entity<'a>) -> usize {
        let entity = self.links.owners.get(&entity.id).copied().unwrap_or(entity);
        *self.indices.entry((entity.id, true)).or_insert_with(|| {
            self.entities.push(entity);
            self.entities.len() - 1
        })
    }

    fn outline(&mut self, entity: Entity<'a>) -> Result<(Product, Vec<usize>)> {
        let links = self.links;
        let is_definition = entity.kind().starts_with("PRODUCT_DEFINITION");
        let name =
            if is_definition { product_name(entity).unwrap_or_default() } else { entity.name() };
        let representations = self.representations(if is_definition {
            links.shapes.of(entity).into()
        } else {
            vec![entity]
        });
        let mut items = items_of(&representations);
        let usages = links.usages.of(entity);
        if usages.is_empty() && items.iter().all(|&(item, _)| is_datum(item)) {
            items = items_of(links.aspects.of(entity));
            items.retain(|&(item, _)| Kind::of(item) == Some(Kind::Exact));
        }

        let mut components = self.components(usages, &items)?;
        for &relationship in representations.iter().flat_map(|&own| links.nested.of(own)) {
            let child = relationship.inherited::<3>(&RELATIONSHIP)[2].entity()?;
            let placement = self.placer.related(relationship)?;
            components.push(self.component(child, String::new(), placement, [relationship]));
        }
        // A product may map one of its own representations, whose items it has already.
        let own = self.outlines.products.len();
        components
            .retain(|component| component.product != own || !is_definition || !usages.is_empty());
        let sources = self.sources(&items, &name);
        let file = links
            .files
            .get(&entity.id)
            .filter(|_| sources.is_empty() && components.is_empty())
            .cloned();
        Ok((Product { name, bodies: Vec::new(), components, file }, sources))
    }

    /// Adds to a product's own representations those that are related to them, and are no other's.
    fn representations(&mut self, mut found: Vec<Entity<'a>>) -> Vec<Entity<'a>> {
        let is_bare = self.links.owners.is_empty();
        let mut seen = HashSet::from_iter(found.iter().map(|own| own.id));
        let mut next = 0;
        while let Some(&representation) = found.get(next).filter(|_| !is_bare) {
            let is_own = next == 0 || self.links.owners.contains_key(&representation.id);
            // Products may share a representation, but not all that it leads to.
            if self.taken.insert(representation.id) || is_own {
                let related = self.links.related.of(representation).iter();
                found
                    .extend(related.filter(|it| {
                        !self.links.owners.contains_key(&it.id) && seen.insert(it.id)
                    }));
            }
            next += 1;
        }
        found
    }

    /// A use may be placed by a relationship, by a mapped item, or by both.
    fn components(
        &mut self,
        usages: &[Entity<'a>],
        items: &[(Entity<'a>, Entity<'a>)],
    ) -> Result<Vec<Component>> {
        let mut components = Vec::new();
        let mut unplaced = Vec::new();
        for &usage in usages {
            let [id, name, _, _, child] = usage.inherited(&["PRODUCT_DEFINITION_RELATIONSHIP"]);
            let child = child.entity()?;
            let name =
                Some(name.string()).filter(|name| !name.is_empty()).unwrap_or_else(|| id.string());
            let contexts = self.links.shapes.of(usage).iter().copied().chain([usage]);
            match self.links.placements.of(usage).first() {
                Some(&relationship) => {
                    let placement = self.placer.usage(self.links, relationship, usage)?;
                    components.push(self.component(
                        child,
                        name,
                        placement,
                        contexts.chain([relationship]),
                    ));
                }
                None => unplaced.push(self.component(child, name, DAffine3::IDENTITY, contexts)),
            }
        }
        let placed = HashSet::from_iter(components.iter().map(|component| component.product));
        let mut mapped = HashSet::default();
        for &(item, representation) in items.iter().filter(|(item, _)| item.kind() == "MAPPED_ITEM")
        {
            let [name, map, target] = item.attributes();
            let [origin, child] = map.entity()?.attributes();
            let child = child.entity()?;
            let placement = self.placer.in_metres(target, representation)?
                * self.placer.in_metres(origin, child)?.inverse();
            let mut component = self.component(child, name.string(), placement, [item]);
            component.color = component.color.or(self.styles.color(item));
            mapped.insert(component.product);
            components
                .extend(Some(component).filter(|component| !placed.contains(&component.product)));
        }
        components
            .extend(unplaced.into_iter().filter(|component| !mapped.contains(&component.product)));
        match components.iter().all(|component| component.placement.is_finite()) {
            true => Ok(components),
            false => Err(malformed!("a product has a degenerate placement")),
        }
    }

    fn component(
        &mut self,
        child: Entity<'a>,
        name: String,
        placement: DAffine3,
        contexts: impl IntoIterator<Item = Entity<'a>>,
    ) -> Component {
        let color =
            contexts.into_iter().find_map(|context| self.context_colors.remove(&context.id));
        Component {
            name,
            product: self.product(child),
            placement: Transform::from_matrix(DMat4::from(placement)),
            color,
        }
    }

    fn sources(&mut self, items: &[(Entity<'a>, Entity<'a>)], product: &str) -> Vec<usize> {
        // A file may have a shape both exactly and as triangles.
        let is_exact = items.iter().any(|&(item, _)| Kind::of(item) == Some(Kind::Exact));
        let mut sources = Vec::new();
        for &(item, representation) in items {
            match Kind::of(item) {
                Some(Kind::Tessellated) if is_exact => {}
                Some(kind) => {
                    sources.push(*self.indices.entry((item.id, false)).or_insert_with(|| {
                        let color = self.styles.color(representation);
                        self.outlines.sources.push(Source {
                            item,
                            kind,
                            units: self.placer.units(representation),
                            color,
                        });
                        self.outlines.sources.len() - 1
                    }))
                }
                None if is_datum(item) || item.kind() == "MAPPED_ITEM" => {}
                None if is_annotation(item) => {
                    let omission = Omission::new("the annotation", product, "only shapes are read");
                    self.outlines.omissions.push(Omission { is_annotation: true, ..omission });
                }
                None => {
                    let omission = Omission::new(
                        &format!("item #{}", item.id),
                        product,
                        item.unsupported("a shape"),
                    );
                    self.outlines.omissions.push(omission);
                }
            }
        }
        sources
    }
}

/// Each item once, with its representation.
fn items_of<'a>(representations: &[Entity<'a>]) -> Vec<(Entity<'a>, Entity<'a>)> {
    let mut seen = HashSet::default();
    let own = |&representation: &Entity<'a>| {
        let [_, items] = representation.inherited(&["REPRESENTATION"]);
        items.entities().map(move |item| (item, representation))
    };
    representations.iter().flat_map(own).filter(|(item, _)| seen.insert(item.id)).collect()
}

fn is_datum(item: Entity) -> bool {
    DATUMS.iter().any(|end| item.kind().ends_with(end))
}

fn is_annotation(item: Entity) -> bool {
    item.types()
        .any(|name| ["ANNOTATION", "DRAUGHTING", "TEXT"].iter().any(|word| name.contains(word)))
}

fn product_name(definition: Entity) -> Option<String> {
    let [_, _, formation] = definition.attributes();
    let [_, _, product] = formation.entity().ok()?.attributes();
    let [id, name] = product.entity().ok()?.attributes();
    [name, id].map(Value::string).into_iter().find(|name| !name.is_empty())
}
