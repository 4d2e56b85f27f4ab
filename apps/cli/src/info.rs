//! `pleach info`: a model's outline and totals.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::sync::Arc;

use clap::Args;
use pleach::Result;
use pleach::graph::{Outline, Quoted};
use pleach::io::{Measures, Opened};
use pleach::prelude::*;
use serde_json::json;

use crate::moment::{Moment, clips, title};
use crate::reading::Reading;
use crate::render::cameras;
use crate::terminal::{blame, print, report};

/// Prints a model's outline and totals
#[derive(Args)]
pub(crate) struct Info {
    #[arg(help = Reading::file_help())]
    file: PathBuf,
    /// Print the totals as one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    moment: Moment,
    #[command(flatten)]
    reading: Reading,
}

struct Summary<'a> {
    outline: Outline<'a>,
    measures: Measures,
    up: Axis,
    clips: Vec<&'a Clip>,
    cameras: Vec<Option<&'a str>>,
    scalars: BTreeMap<&'a str, RangeInclusive<f32>>,
    variants: Vec<Arc<str>>,
}

impl Info {
    pub(crate) fn run(self) -> Result<()> {
        self.describe().map_err(|failure| blame(&self.file, failure))
    }

    fn describe(&self) -> Result<()> {
        let Opened { mut scene, report: warnings, .. } = self.reading.open_unturned(&self.file)?;
        self.moment.play(&mut scene, false)?;
        Motion::new().advance_to(&mut scene, self.moment.time.unwrap_or(0.0))?;
        let view = scene.update();
        let summary = Summary {
            outline: view.scene().outline(),
            measures: Measures::of(view.occurrence(view.root())?),
            up: view.up(),
            clips: clips(view.scene())?.into_iter().map(|found| found.clip).collect(),
            cameras: cameras(view.scene())?.into_iter().map(|path| path.node().name()).collect(),
            scalars: view.scene().node(view.root())?.scalar_ranges(),
            variants: Variants::names(view.node(view.root())?),
        };
        if self.json {
            print(summary.json())?
        } else {
            print(summary)?
        }
        report(&self.file, warnings);
        Ok(())
    }
}

impl Summary<'_> {
    fn json(&self) -> String {
        let Measures { nodes, paths, triangles, animations, bounds, centroid, .. } = self.measures;
        let corners = json!({ "min": bounds.min.to_array(), "max": bounds.max.to_array() });
        let clip = |clip: &&Clip| json!({ "name": clip.name(), "duration": clip.duration() });
        let scalar = |(name, range): (_, &RangeInclusive<f32>)| json!({ "name": name, "min": range.start(), "max": range.end() });
        let object = json!({
            "nodes": nodes,
            "paths": paths,
            "triangles": triangles,
            "animations": animations,
            "bounds": (!bounds.is_empty()).then_some(corners),
            "centroid": centroid.map(|centroid| centroid.to_array()),
            "clips": Vec::from_iter(self.clips.iter().map(clip)),
            "cameras": self.cameras,
            "scalars": Vec::from_iter(self.scalars.iter().map(scalar)),
            "variants": Vec::from_iter(self.variants.iter().map(|name| &**name)),
        });
        // JSON allows the controls from U+007F up as they are, and terminals obey some of them.
        let escape = |unit: u16| match u8::try_from(unit) {
            Ok(ascii @ ..0x7f) => char::from(ascii).to_string(),
            _ => format!("\\u{unit:04x}"),
        };
        object.to_string().encode_utf16().map(escape).collect::<String>() + "\n"
    }
}

impl fmt::Display for Summary<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Measures { nodes, paths, triangles, animations, bounds, centroid, .. } = self.measures;
        writeln!(f, "{}", self.outline)?;
        writeln!(f, "nodes       {nodes}\npaths       {paths}\ntriangles   {triangles}")?;
        if self.up != Axis::Y {
            writeln!(f, "up          {:?}", self.up)?;
        }
        if !bounds.is_empty() {
            // Six figures of the model's size, however large or small that is.
            let decimals = (5.0 - bounds.size().length().log10().floor()).clamp(0.0, 15.0) as usize;
            let point = |point: DVec3| {
                let scale = 10_f64.powi(decimals as i32);
                let [x, y, z] = ((point * scale).round() / scale + 0.0).to_array();
                format!("({x}, {y}, {z})")
            };
            writeln!(f, "bounds      {} to {}", point(bounds.min), point(bounds.max))?;
            writeln!(f, "size        {}", point(bounds.size()))?;
            if let Some(centroid) = centroid {
                writeln!(f, "centroid    {}", point(centroid))?;
            }
        }
        if !self.scalars.is_empty() {
            writeln!(f, "scalars     {}", self.scalars.len())?;
        }
        for (name, range) in &self.scalars {
            writeln!(f, "  {}, {} to {}", Quoted(name), range.start(), range.end())?;
        }
        self.variants.iter().try_for_each(|name| writeln!(f, "variant     {}", Quoted(name)))?;
        writeln!(f, "animations  {animations}")?;
        for (index, clip) in self.clips.iter().enumerate() {
            writeln!(f, "  {}, {:.3} s", title((index, &Some(clip.name()))), clip.duration())?;
        }
        writeln!(f, "cameras     {}", self.cameras.len())?;
        self.cameras.iter().enumerate().try_for_each(|camera| writeln!(f, "  {}", title(camera)))
    }
}
