//! What a table's headings mean: which is the time, which are joints, and in what units.

use pleach_graph::{JointKind, Quoted};
use pleach_motion::{Robot, RobotJoint};

use super::table::Row;
use crate::Cause;
use crate::error::malformed;

/// Best first: ROS stamps a message when it is measured, and its logger when it arrives.
const TIME_NAMES: [&str; 12] = [
    "field.header.stamp",
    "time",
    "t",
    "timestamp",
    "time stamp",
    "stamp",
    "seconds",
    "secs",
    "sec",
    "elapsed",
    "time from start",
    "datetime",
];
/// What loggers put after a joint's name to mean its position.
const POSITION_NAMES: [&str; 5] = ["position", "pos", "angle", "q", "value"];

const TIME_UNITS: [(&str, f64); 8] = [
    ("s", 1.0),
    ("sec", 1.0),
    ("seconds", 1.0),
    ("ms", 1e-3),
    ("us", 1e-6),
    ("µs", 1e-6),
    ("ns", 1e-9),
    ("min", 60.0),
];
const DEGREE: f64 = std::f64::consts::PI / 180.0;
const ANGLE_UNITS: [(&str, f64); 5] =
    [("rad", 1.0), ("radians", 1.0), ("deg", DEGREE), ("degrees", DEGREE), ("°", DEGREE)];
const LENGTH_UNITS: [(&str, f64); 4] = [("m", 1.0), ("cm", 0.01), ("mm", 0.001), ("in", 0.0254)];

pub(super) struct Columns<'a> {
    pub time: TimeColumn,
    pub joints: Vec<JointColumn<'a>>,
    /// The headings of the rest.
    pub unused: Vec<String>,
    /// Whether the units are in a row of their own, below the names.
    pub has_units_row: bool,
}

pub(super) struct TimeColumn {
    pub index: usize,
    /// In seconds, if the heading says.
    pub unit: Option<f64>,
}

pub(super) struct JointColumn<'a> {
    pub index: usize,
    pub joint: &'a RobotJoint,
    /// In radians or metres.
    pub unit: f64,
}

impl<'a> Columns<'a> {
    /// What a row means as headings, unless it names none of the robot's joints or stands alone.
    pub(super) fn of(
        row: &Row,
        next: Option<&Row>,
        robot: &'a Robot,
    ) -> Option<Result<Self, Cause>> {
        let units = next.filter(|next| next.cells().any(is_unit));
        let with_unit = |(index, cell)| match units.map(|units| bare(units.cell(index))) {
            Some(unit) if !unit.is_empty() => format!("{} ({unit})", heading(cell, row, next)),
            _ => heading(cell, row, next),
        };
        let headings = Vec::from_iter(row.cells().enumerate().map(with_unit));
        let next = next.filter(|_| units.is_none());
        let joint = |(index, heading): (usize, &String)| joint_column(index, heading, robot);
        let joints = Vec::from_iter(headings.iter().enumerate().filter_map(joint));
        // A title may name a joint too, but has no numbers below it.
        let has_value =
            |column: &JointColumn| next.is_none_or(|next| next.number(column.index).is_ok());
        (headings.len() > 1 && joints.iter().any(has_value))
            .then(|| Self::complete(&headings, joints, units.is_some()))
    }

    fn complete(
        headings: &[String],
        joints: Vec<JointColumn<'a>>,
        has_units_row: bool,
    ) -> Result<Self, Cause> {
        let mut nodes = foldhash::HashSet::default();
        if let Some(again) = joints.iter().find(|column| !nodes.insert(column.joint.node)) {
            return Err(malformed!("two columns are for the joint {}", Quoted(&again.joint.name)));
        }
        let is_joint = |index| joints.iter().any(|column| column.index == index);
        let named = TIME_NAMES.iter().find_map(|name| {
            (0..headings.len()).filter(|&index| !is_joint(index)).find_map(|index| {
                let is_named = |stem: &str| stem.replace('_', " ").trim() == *name;
                let unit = unit_of(&headings[index], &TIME_UNITS, is_named)?;
                Some(TimeColumn { index, unit })
            })
        });
        let time =
            named.ok_or_else(|| malformed!("it has no column of times: head one \"time\""))?;
        let is_unused = |&(index, name): &(usize, &String)| {
            !name.is_empty() && index != time.index && !is_joint(index)
        };
        let unused = headings.iter().enumerate().filter(is_unused).map(|(_, name)| name.clone());
        Ok(Self { unused: unused.collect(), time, joints, has_units_row })
    }
}

#[cold]
pub(super) fn no_header(robot: &Robot) -> Cause {
    const MOST_LISTED: usize = 12;
    let names = robot.joints().iter().take(MOST_LISTED).map(|joint| format!(",{}", joint.name));
    let example = Quoted(format!("time{}", String::from_iter(names)));
    malformed!("no row has headings that name the robot's joints, like {example}")
}

/// A cell in lower case, with no mark of a comment. `rostopic echo -p` numbers its columns, and has
/// the joints' names in each row.
fn heading(cell: &str, row: &Row, next: Option<&Row>) -> String {
    let named = cell.strip_prefix("field.position").and_then(|number| {
        let is_name = |cell: &str| cell.strip_prefix("field.name") == Some(number);
        Some(next?.cell(row.cells().take(4096).position(is_name)?))
    });
    named.unwrap_or(cell).trim_start_matches(['#', '%', ' ']).to_lowercase()
}

fn joint_column<'a>(index: usize, heading: &str, robot: &'a Robot) -> Option<JointColumn<'a>> {
    // The longest name wins, as `arm_q` may be a joint besides `arm`.
    let columns = robot.joints().iter().filter_map(|joint| {
        let name = joint.name.to_lowercase();
        let units: &[_] = match joint.kind {
            JointKind::Hinge => &ANGLE_UNITS,
            JointKind::Slider => &LENGTH_UNITS,
        };
        let unit = heading
            .contains(&name)
            .then(|| unit_of(heading, units, |stem| is_position(stem, &name)))??;
        Some(JointColumn { index, joint, unit: unit.unwrap_or(1.0) })
    });
    columns.max_by_key(|column| column.joint.name.len())
}

/// Whether a heading is like `elbow`, `elbow.pos` or `/joint_states/elbow/position`.
fn is_position(heading: &str, joint: &str) -> bool {
    let suffixed = POSITION_NAMES.iter().filter_map(|word| heading.strip_suffix(word));
    let mut stems = suffixed.filter_map(|stem| stem.strip_suffix(['.', '/', '_', ' ']));
    heading == joint
        || stems.any(|stem| {
            stem.strip_suffix(joint).is_some_and(|topic| topic.is_empty() || topic.ends_with('/'))
        })
}

/// If a heading is a name that `is_wanted`, the unit that follows, as in `t (ms)`, `t [ms]` or `t_ms`.
fn unit_of(
    heading: &str,
    units: &[(&str, f64)],
    is_wanted: impl Fn(&str) -> bool,
) -> Option<Option<f64>> {
    if is_wanted(heading) {
        return Some(None);
    }
    let (stem, unit) =
        heading.trim_end_matches([')', ']']).rsplit_once(['(', '[', '_', '/', ' '])?;
    let &(_, size) = units.iter().find(|(name, _)| *name == unit)?;
    is_wanted(stem.trim_end()).then_some(Some(size))
}

fn is_unit(cell: &str) -> bool {
    let cell = bare(cell);
    TIME_UNITS.iter().chain(&ANGLE_UNITS).chain(&LENGTH_UNITS).any(|(name, _)| *name == cell)
}

/// A unit in lower case, with no brackets.
fn bare(unit: &str) -> String {
    unit.trim_matches(['(', ')', '[', ']']).to_lowercase()
}
