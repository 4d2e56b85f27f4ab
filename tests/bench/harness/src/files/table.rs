//! Shows the file benchmarks' figures.

use std::fmt::Write;

use anyhow::{Context, Result};
use serde::Serialize;

use crate::report::{Figure, rounded};

/// How many times as fast as a peer that does the same work Pleach should be.
const TARGET: f64 = 2.0;

/// One subject's figures for one row.
#[derive(Serialize)]
pub(super) struct Cell {
    pub subject: &'static str,
    #[serde(flatten)]
    pub time: Figure,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub peak_bytes: Option<f64>,
}

/// Pleach's cell, then that of the peer that sets the target, and then any that are only for
/// comparison.
pub(super) struct Row {
    pub scene: &'static str,
    pub op: &'static str,
    pub cells: Vec<Cell>,
}

impl Cell {
    pub(super) fn new(subject: &'static str, ms: Vec<f64>) -> Result<Self> {
        let time = Figure::from_times(ms).context("nothing was timed")?;
        Ok(Self { subject, time, peak_bytes: None })
    }

    fn ms(&self) -> f64 {
        self.time.median_ms().unwrap_or(f64::NAN)
    }
}

pub(super) fn json_lines(rows: &[Row]) -> String {
    let mut lines = String::new();
    for Row { scene, op, cells } in rows {
        for cell in cells {
            let mut line = serde_json::json!(cell);
            (line["scene"], line["op"]) = ((*scene).into(), (*op).into());
            _ = writeln!(lines, "{line}");
        }
    }
    lines
}

pub(super) fn text(rows: &[Row]) -> String {
    let mut text = String::new();
    let mut line = |[case, subject, ms, peak, ratio, verdict]: [&str; 6]| {
        let line = format!("{case:20}{subject:12}{ms:>8}{peak:>9}{ratio:>8}  {verdict}");
        _ = writeln!(text, "{}", line.trim_end());
    };
    line(["files", "subject", "ms", "peak MB", "ratio", "target"]);
    for Row { scene, op, cells } in rows {
        for (place, cell) in cells.iter().enumerate() {
            let times = cell.ms() / cells[0].ms();
            let peak = cell.peak_bytes.map(|bytes| rounded(bytes / 1e6)).unwrap_or_default();
            let verdict = format!("{TARGET}x {}", if times >= TARGET { "met" } else { "MISSED" });
            let case = format!("{scene} {op}");
            let ratio = rounded(times) + "x";
            let [case, ratio, verdict] = match place {
                0 => [&*case, "", ""],
                1 => ["", &ratio, &verdict],
                _ => ["", &ratio, ""],
            };
            line([case, cell.subject, &rounded(cell.ms()), &peak, ratio, verdict]);
        }
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_first_peer_sets_the_target() {
        let cell =
            |(subject, ms)| Cell { peak_bytes: Some(5e6), ..Cell::new(subject, vec![ms]).unwrap() };
        let cells = [("pleach", 10.0), ("assimp", 19.0), ("assimp-raw", 30.0)].map(cell).into();
        let rows = [Row { scene: "stl-2M", op: "load", cells }];
        let expected = "\
files               subject           ms  peak MB   ratio  target
stl-2M load         pleach          10.0     5.00
                    assimp          19.0     5.00   1.90x  2x MISSED
                    assimp-raw      30.0     5.00   3.00x
";
        assert_eq!(text(&rows), expected);
        assert_eq!(json_lines(&rows).matches(r#""scene":"stl-2M""#).count(), 3);
    }
}
