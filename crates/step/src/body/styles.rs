//! The colours and the invisibility that a file gives its items.

use foldhash::{HashMap, HashSet};
use pleach_math::Color;

use crate::exchange::{Entity, File, Value};

const NAMED_COLORS: [(&str, Color); 8] = [
    ("black", Color::BLACK),
    ("white", Color::WHITE),
    ("red", Color::RED),
    ("green", Color::GREEN),
    ("blue", Color::BLUE),
    ("yellow", Color::YELLOW),
    ("cyan", Color::CYAN),
    ("magenta", Color::MAGENTA),
];

#[derive(Default)]
pub(crate) struct Styles {
    colors: HashMap<u64, Color>,
    hidden: HashSet<u64>,
    /// Those that hold for a product only in one of its uses: the entity that stands for the use,
    /// the item, and its colour.
    pub in_context: Vec<(u64, u64, Color)>,
    /// The styled items whose context is a path through several uses.
    pub in_deep_context: Vec<u64>,
}

impl Styles {
    pub(crate) fn new(file: &File) -> Self {
        let mut styles = Self::default();
        for kind in
            ["STYLED_ITEM", "OVER_RIDING_STYLED_ITEM", "CONTEXT_DEPENDENT_OVER_RIDING_STYLED_ITEM"]
        {
            file.all(kind).into_iter().for_each(|styled| _ = styles.add(styled));
        }
        let lists =
            file.all("INVISIBILITY").into_iter().flat_map(|it| it.attributes::<1>()[0].entities());
        for invisible in lists {
            let [_, _, items] = invisible.attributes();
            let items = items.entity().into_iter().chain(items.entities());
            styles.hidden.extend(items.map(|item| item.id));
        }
        styles
    }

    fn add(&mut self, styled: Entity) -> Option<()> {
        let [_, assignments, item, _, contexts] =
            styled.inherited(&["REPRESENTATION_ITEM", "STYLED_ITEM"]);
        let item = item.entity().ok()?.id;
        for assignment in assignments.entities() {
            let [list, context] = assignment.attributes();
            let color = list
                .entities()
                .find_map(surface_color)
                .or_else(|| list.entities().find_map(curve_color));
            let Some(color) = color else { continue };
            let contexts = Vec::from_iter(context.entity().into_iter().chain(contexts.entities()));
            match contexts[..] {
                [] => _ = self.colors.insert(item, color),
                [context] => self.in_context.push((context.id, item, color)),
                _ => self.in_deep_context.push(styled.id),
            }
            break;
        }
        Some(())
    }

    pub(crate) fn color(&self, item: Entity) -> Option<Color> {
        self.colors.get(&item.id).copied()
    }

    pub(super) fn is_hidden(&self, item: Entity) -> bool {
        self.hidden.contains(&item.id)
    }
}

fn surface_color(usage: Entity) -> Option<Color> {
    let [_, side] = usage.attributes();
    let [_, elements] =
        side.entity().ok().filter(|_| usage.kind() == "SURFACE_STYLE_USAGE")?.attributes();
    let of_kind =
        |start: &str| elements.entities().find(|element| element.kind().starts_with(start));
    let rendering = of_kind("SURFACE_STYLE_RENDERING").map(Entity::attributes::<3>);
    let fill = of_kind("SURFACE_STYLE_FILL_AREA").and_then(|area| {
        let [_, fills] = area.attributes::<1>()[0].entity().ok()?.attributes();
        fills.entities().find_map(|fill| color(fill.attributes::<2>()[1]))
    });
    let mut properties = rendering.into_iter().flat_map(|[.., properties]| properties.entities());
    let transparent = properties.find(|property| property.kind() == "SURFACE_STYLE_TRANSPARENT");
    let transparency =
        transparent.and_then(|it| it.attributes::<1>()[0].real().ok()).unwrap_or(0.0);
    Some(
        fill.or_else(|| color(rendering?[1]))?
            .with_alpha(1.0 - transparency.clamp(0.0, 1.0) as f32),
    )
}

fn curve_color(style: Entity) -> Option<Color> {
    color(style.record("CURVE_STYLE").items().last()?)
}

fn color(reference: Value) -> Option<Color> {
    let [name, channels @ ..] = reference.entity().ok()?.attributes::<4>();
    match channels.map(|channel| channel.real().map(|value| value.clamp(0.0, 1.0) as f32)) {
        [Ok(r), Ok(g), Ok(b)] => Some(Color::srgb(r, g, b)),
        _ => NAMED_COLORS
            .into_iter()
            .find(|(known, _)| name.string().eq_ignore_ascii_case(known))
            .map(|it| it.1),
    }
}
