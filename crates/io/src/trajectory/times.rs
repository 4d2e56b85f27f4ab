//! Times as loggers write them: seconds, a count since 1970, a clock's reading, or a date.

use super::table::Row;
use crate::error::malformed;
use crate::{Cause, Warning, text};

/// A count since 1970 is in the first of these units that makes it less than this many seconds.
const EPOCH_UNITS: [f64; 4] = [1.0, 1e-3, 1e-6, 1e-9];
const FAR_FUTURE: f64 = 1e10;

/// A row's time, in its column's unit.
pub(super) fn parse(row: &Row, column: usize) -> Result<f64, Cause> {
    let cell = row.cell(column);
    let time = row.number(column).ok().flatten().or_else(|| clock_seconds(cell));
    time.ok_or_else(|| malformed!("{} is not a time", text::quote(cell.as_bytes())))
}

/// Times in seconds. They are kept as they are, unless the clip would mostly be a wait for the first.
pub(super) fn to_seconds(
    mut stamps: Vec<f64>,
    unit: Option<f64>,
    report: &mut Vec<Warning>,
) -> Vec<f64> {
    let (Some(&first), Some(&last)) = (stamps.first(), stamps.last()) else { return stamps };
    let since_1970 = EPOCH_UNITS.into_iter().find(|unit| first * unit < FAR_FUTURE);
    let unit = unit.or(since_1970).unwrap_or(1.0);
    let start = if first < 0.0 || first > last - first { first } else { 0.0 };
    if start != 0.0 {
        report.push(Warning::Repaired("its times are counted from its first row".into()));
    }
    stamps.iter_mut().for_each(|stamp| *stamp = (*stamp - start) * unit);
    stamps
}

/// The seconds in `12:30.5`, `09:12:30.5` or `2024-03-01T09:12:30.5Z`. A time zone is passed over.
fn clock_seconds(cell: &str) -> Option<f64> {
    let (day, clock) = match cell.split_once(['T', ' ']) {
        Some((date, clock)) => (day_number(date)?, clock.split(['Z', '+', '-', ' ']).next()?),
        None => (0.0, cell),
    };
    let add =
        |total: f64, part: &str| Some(60.0 * total + part.replace(',', ".").parse::<f64>().ok()?);
    let seconds = 86_400.0 * day + clock.split(':').try_fold(0.0, add)?;
    seconds.is_finite().then_some(seconds)
}

/// The days from 1970 to a date that starts with its year.
fn day_number(date: &str) -> Option<f64> {
    let parts = date.split(['-', '/']).map(|part| part.parse::<u16>().ok().map(i64::from));
    let [year @ 1000..=9999, month @ 1..=12, day] = parts.collect::<Option<Vec<_>>>()?[..] else {
        return None;
    };
    // With years that start in March, the leap day comes last.
    let year = year - i64::from(month < 3);
    let day_of_year = (153 * ((month + 9) % 12) + 2) / 5 + day - 1;
    Some((365 * year + year / 4 - year / 100 + year / 400 + day_of_year - 719_468) as f64)
}
