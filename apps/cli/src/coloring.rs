//! Colouring a model by one of its scalars.

use std::ops::RangeInclusive;

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use pleach::Result;
use pleach::prelude::*;

#[derive(Args, Clone)]
#[command(next_help_heading = "Colouring")]
pub(crate) struct Coloring {
    /// Colour the model by one of the scalars that `info` lists, with a legend
    #[arg(long, value_name = "SCALAR")]
    color_by: Option<String>,
    /// The values of the first and the last colour [default: the least and the greatest]
    #[arg(long, value_name = "LOW,HIGH", requires = "color_by", allow_hyphen_values = true, value_parser = parse_range)]
    range: Option<RangeInclusive<f32>>,
    /// The colours [default: viridis]
    #[arg(long, requires = "color_by", value_parser = palette_parser())]
    palette: Option<Palette>,
}

/// The legend that a scene has been given, and the map that it shows.
#[derive(Default)]
pub(crate) struct Shown {
    root: Option<NodeId>,
    legend: Option<(NodeId, ColorMap)>,
}

impl Coloring {
    /// Gives a scene that is new its colour map, and keeps the legend in step with the user's edits.
    pub(crate) fn apply(&self, scene: &mut Scene, shown: &mut Shown) -> Result<()> {
        let Some(scalar) = &self.color_by else { return Ok(()) };
        let root = scene.root();
        if shown.root.replace(root) != Some(root) {
            let whole = scene.node(root)?.scalar_range(scalar)?;
            let map = ColorMap::new(&**scalar, self.range.clone().unwrap_or(whole));
            scene
                .edit(root)?
                .set_color_map(map.palette(self.palette.clone().unwrap_or_default()))?;
            shown.legend = None;
        }
        let map = scene.node(root)?.appearance().color_map.clone();
        if let Some((stale, _)) = shown.legend.take_if(|(_, own)| Some(&*own) != map.as_deref()) {
            // The user may have deleted it.
            _ = scene.remove(stale);
        }
        if let Some(map) = map.filter(|_| shown.legend.is_none()) {
            let legend = Legend::new(ScreenAnchor::TopRight).heading(&*map.scalar).color_map(&map);
            shown.legend = Some((scene.add(root, legend)?, ColorMap::clone(&map)));
        }
        Ok(())
    }
}

fn palette_parser() -> impl TypedValueParser<Value = Palette> {
    let names = PossibleValuesParser::new(Palette::NAMED.map(|(_, name)| name));
    names.map(|name| Palette::named(&name).unwrap_or_default())
}

fn parse_range(text: &str) -> Result<RangeInclusive<f32>, &'static str> {
    let ends = crate::reading::parse_numbers(text).map(|ends| ends.map(|end| end as f32));
    let range = ends.map(|[low, high]| low..=high).filter(|range| !range.is_empty());
    range.ok_or("expected two numbers with the lower first, such as -5,20")
}
