//! A CSV file of times and joint values, as a clip.

mod columns;
mod table;
mod times;

use std::path::Path;

use columns::Columns;
use pleach_graph::Quoted;
use pleach_motion::{Clip, Robot};
use table::Table;

use crate::error::malformed;
use crate::{Cause, Result, Warning, text};

/// A robot's recorded motion: a table with a column of times, and a column for each joint that moves.
///
/// ```
/// use pleach_graph::{Node, Scene};
/// use pleach_io::Trajectory;
/// use pleach_math::Vec3;
/// use pleach_motion::{Robot, SceneClips};
///
/// let mut scene = Scene::new();
/// let top = scene.add(scene.root(), Node::new().child(Node::hinge(Vec3::Z).name("elbow")))?;
/// let robot = Robot::new(&scene, top)?;
///
/// let wave = Trajectory::from_bytes("wave.csv", b"time,elbow (deg)\n0,0\n2,90\n", &robot)?;
/// scene.add_clip(top, wave.clip)?;
/// scene.pose(top, "wave", 1.0)?;
/// assert_eq!(robot.value(&scene, "elbow")?, 45_f64.to_radians());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Trajectory {
    /// The clip, named after the file. Add it to the robot's top, or to a copy of that.
    pub clip: Clip,
    /// The columns that were left out, and the values that a joint cannot reach.
    pub report: Vec<Warning>,
}

impl Trajectory {
    /// Reads the file at `path`.
    pub fn open(path: impl AsRef<Path>, robot: &Robot) -> Result<Self> {
        let path = path.as_ref();
        let bytes =
            pleach_file::read(path).map_err(|error| Cause::from(error).in_file(Some(path)))?;
        Self::from_bytes(path, &bytes, robot)
    }

    /// Reads a file that is in memory. `name` is never opened.
    pub fn from_bytes(name: impl AsRef<Path>, bytes: &[u8], robot: &Robot) -> Result<Self> {
        let path = name.as_ref();
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        read(&name, &text::decode(bytes), robot).map_err(|cause| cause.in_file(Some(path)))
    }
}

fn read(name: &str, text: &str, robot: &Robot) -> Result<Trajectory, Cause> {
    let mut report = Vec::new();
    let (table, columns) = Table::find(text, |header, first| Columns::of(header, first, robot))
        // If it is the first row of values that is wrong, reading it will say how.
        .or_else(|| Table::find(text, |header, _| Columns::of(header, None, robot)))
        .ok_or_else(|| columns::no_header(robot))?;
    let Columns { time, joints, unused, has_units_row } = columns?;
    report
        .extend(unused.iter().map(|name| Warning::Ignored(format!("the column {}", Quoted(name)))));

    let mut stamps = Vec::new();
    let mut tracks = vec![Vec::new(); joints.len()];
    table.for_each_row(usize::from(has_units_row), |row| {
        let stamp = times::parse(row, time.index)?;
        if stamps.last().is_some_and(|&last| stamp < last) {
            return Err(malformed!("its time is before that of the row above"));
        }
        for (column, track) in joints.iter().zip(&mut tracks) {
            // Loggers leave a cell empty when they have nothing new.
            track
                .extend(row.number(column.index)?.map(|value| (stamps.len(), value * column.unit)));
        }
        stamps.push(stamp);
        Ok(())
    })?;
    let seconds = times::to_seconds(stamps, time.unit, &mut report);

    for (column, track) in joints.iter().zip(&tracks) {
        // A sensor's noise takes a joint a little past its stop.
        let is_beyond = |&(_, value): &(_, f64)| (column.joint.clamp(value) - value).abs() > 0.01;
        if track.iter().any(is_beyond) {
            let joint = Quoted(&column.joint.name);
            let advice = "values are radians or metres, unless the heading ends in (deg) or (mm)";
            report.push(Warning::Repaired(format!("{joint} stops at its limits: {advice}")));
        }
    }
    let filled = joints.iter().zip(&tracks).filter(|(_, track)| !track.is_empty());
    let keys = filled.map(|(column, track)| {
        (&column.joint.name, track.iter().map(|&(row, value)| (seconds[row], value)))
    });
    let clip = robot.clip(name, keys)?;
    if clip.channels().is_empty() {
        return Err(malformed!("it has no values below its headings"));
    }
    Ok(Trajectory { clip, report })
}
