//! Shows the figures, and how Pleach's stand against their targets.

use std::{collections::BTreeMap, fmt};

use clap::ValueEnum;
use serde::Serialize;

use crate::{
    op::{Op, Target},
    roster::{Entrant, Role},
};

/// What was measured in one cell.
#[derive(Clone, Copy, Debug, Serialize)]
#[serde(untagged)]
pub(crate) enum Figure {
    Time { median_ms: f64, mean_ms: f64, max_ms: f64 },
    Memory { bytes_per_node: f64 },
}

impl Figure {
    pub(crate) fn from_times(mut ms: Vec<f64>) -> Option<Self> {
        ms.sort_by(f64::total_cmp);
        let max_ms = *ms.last()?;
        let mean_ms = ms.iter().sum::<f64>() / ms.len() as f64;
        Some(Self::Time { median_ms: ms[ms.len() / 2], mean_ms, max_ms })
    }

    pub(crate) fn median_ms(self) -> Option<f64> {
        match self {
            Self::Time { median_ms, .. } => Some(median_ms),
            Self::Memory { .. } => None,
        }
    }

    pub(crate) fn json_line(self, subject: &str, scene: &str, op: &str) -> String {
        #[derive(Serialize)]
        struct Line<'a> {
            subject: &'a str,
            scene: &'a str,
            op: &'a str,
            #[serde(flatten)]
            figure: Figure,
        }
        let line = Line { subject, scene, op, figure: self };
        serde_json::to_string(&line).expect("names and numbers always serialise")
    }
}

/// One subject's figures for one scene.
pub(crate) struct Column {
    pub(crate) entrant: &'static Entrant,
    pub(crate) figures: BTreeMap<Op, Figure>,
}

impl Column {
    /// The number that a cell is judged by. For churn it is the mean, so that compaction counts.
    fn score(&self, op: Op) -> Option<f64> {
        Some(match *self.figures.get(&op)? {
            Figure::Time { mean_ms, .. } if op == Op::Churn => mean_ms,
            Figure::Time { median_ms, .. } => median_ms,
            Figure::Memory { bytes_per_node } => bytes_per_node,
        })
    }
}

/// Every subject's figures for one scene.
pub(crate) struct Table {
    pub(crate) scene: &'static str,
    pub(crate) columns: Vec<Column>,
}

/// How one of Pleach's figures stands against its target.
struct Verdict {
    target: String,
    is_met: bool,
}

impl Table {
    pub(crate) fn json_lines(&self) -> String {
        let mut lines = String::new();
        for Column { entrant, figures } in &self.columns {
            for (op, &figure) in figures {
                lines += &figure.json_line(entrant.name, self.scene, &op.to_string());
                lines.push('\n');
            }
        }
        lines
    }

    /// The name and score of the best entrant with a role.
    fn best(&self, role: Role, op: Op) -> Option<(&'static str, f64)> {
        let columns = self.columns.iter().filter(|column| column.entrant.role == role);
        let scores = columns.filter_map(|column| Some((column.entrant.name, column.score(op)?)));
        scores.min_by(|a, b| a.1.total_cmp(&b.1))
    }

    fn pleach(&self, op: Op) -> Option<f64> {
        Some(self.best(Role::Pleach, op)?.1)
    }

    /// How many times better Pleach is than the best peer.
    fn ratio(&self, op: Op) -> Option<f64> {
        Some(self.best(Role::Peer, op)?.1 / self.pleach(op)?)
    }

    fn verdict(&self, op: Op) -> Option<Verdict> {
        let score = self.pleach(op)?;
        let (target, is_met) = match op.target(self.scene) {
            Target::Ahead(times) => (format!("{times}x"), self.ratio(op)? >= times),
            Target::Bytes(most) => (format!("{most} bytes"), score <= most),
            Target::Within(times, other) => {
                let most = times * self.pleach(other)?;
                (format!("{} ms ({times} x {other})", rounded(most)), score <= most)
            }
        };
        Some(Verdict { target, is_met })
    }

    fn row(&self, op: Op) -> Vec<String> {
        let unit = if op == Op::Memory { ", bytes" } else { "" };
        let mut row = vec![format!("{op}{unit}")];
        row.extend(
            self.columns.iter().map(|column| column.score(op).map(rounded).unwrap_or_default()),
        );
        let verdict = self.verdict(op);
        let remarks = [
            self.best(Role::Peer, op).map(|(name, _)| name.to_owned()),
            self.ratio(op).map(|ratio| rounded(ratio) + "x"),
            verdict.as_ref().map(|verdict| verdict.target.clone()),
            verdict.map(|verdict| if verdict.is_met { "met" } else { "MISSED" }.to_owned()),
        ];
        row.extend(remarks.map(Option::unwrap_or_default));
        row
    }

    fn ops(&self) -> impl Iterator<Item = Op> {
        let is_measured =
            |op: &Op| self.columns.iter().any(|column| column.figures.contains_key(op));
        Op::value_variants().iter().copied().filter(is_measured)
    }
}

impl fmt::Display for Table {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names = self.columns.iter().map(|column| column.entrant.name);
        let mut heading = vec![format!("{}, ms", self.scene)];
        heading.extend(names.chain(["best peer", "ratio", "target", "verdict"]).map(String::from));
        let body: Vec<_> = self.ops().map(|op| self.row(op)).collect();
        formatter.write_str(&aligned(&heading, &body))
    }
}

/// Sets rows out in columns, leaving out those with nothing in them.
pub(crate) fn aligned(heading: &[String], body: &[Vec<String>]) -> String {
    let widths = (0..heading.len()).map(|at| {
        let width = body.iter().map(|row| row[at].len()).max().unwrap_or(0);
        (at == 0 || width > 0).then(|| width.max(heading[at].len()))
    });
    let widths: Vec<_> = widths.collect();
    let mut text = String::new();
    for row in [heading].into_iter().chain(body.iter().map(Vec::as_slice)) {
        let cells =
            row.iter().zip(&widths).enumerate().filter_map(|(at, (cell, width))| {
                width.map(|width| {
                    if at == 0 { format!("{cell:width$}") } else { format!("  {cell:>width$}") }
                })
            });
        text += cells.collect::<String>().trim_end();
        text.push('\n');
    }
    text
}

/// How many targets are met, and which are missed.
pub(crate) fn summary(tables: &[Table]) -> String {
    let mut targets = 0;
    let mut missed = Vec::new();
    for table in tables {
        for (op, verdict) in table.ops().filter_map(|op| Some((op, table.verdict(op)?))) {
            targets += 1;
            missed.extend((!verdict.is_met).then(|| format!("missed: {op} on {}\n", table.scene)));
        }
    }
    match targets {
        0 => String::new(),
        _ => format!("{} of {targets} targets met\n{}", targets - missed.len(), missed.concat()),
    }
}

/// A number with at least three significant figures, and no more decimals than those need.
pub(crate) fn rounded(number: f64) -> String {
    let decimals = (2.0 - number.abs().log10().floor()).clamp(0.0, 9.0) as usize;
    format!("{number:.decimals$}")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::roster::ROSTER;

    fn column(name: &str, times: &[(Op, &[f64])]) -> Column {
        let figure = |&(op, ms): &(Op, &[f64])| (op, Figure::from_times(ms.to_vec()).unwrap());
        let entrant = ROSTER.iter().find(|entrant| entrant.name == name).unwrap();
        Column { entrant, figures: times.iter().map(figure).collect() }
    }

    #[test]
    fn pleach_is_judged_by_the_best_peer_and_never_by_the_floor() {
        let pleach: [(Op, &[f64]); 4] = [
            (Op::AnimateAll, &[0.4, 9.0, 0.5]),
            (Op::Churn, &[0.1, 0.1, 2.8]),
            (Op::FrameAll, &[70.0]),
            (Op::ChurnWorst, &[2.8]),
        ];
        let columns = vec![
            column("pleach", &pleach),
            column("bevy-serial", &[(Op::AnimateAll, &[3.0]), (Op::Churn, &[2.0])]),
            column("osg", &[(Op::AnimateAll, &[2.0]), (Op::FrameAll, &[182.0])]),
            column("floor-vertex", &[(Op::FrameAll, &[60.0])]),
        ];
        let table = Table { scene: "rigs", columns };
        let expected = "\
rigs, ms     pleach  bevy-serial   osg  floor-vertex    best peer  ratio                     target  verdict
animate-all   0.500         3.00  2.00                        osg  4.00x                         4x      met
churn          1.00         2.00                      bevy-serial  2.00x                         4x   MISSED
frame-all      70.0                182          60.0          osg  2.60x                       2.5x      met
churn-worst    2.80                                                       2.50 ms (5 x animate-all)   MISSED
";
        assert_eq!(table.to_string(), expected);
        assert_eq!(
            summary(&[table]),
            "2 of 4 targets met\nmissed: churn on rigs\nmissed: churn-worst on rigs\n"
        );
    }

    #[test]
    fn json_has_one_object_for_each_cell() {
        let mut column = column("pleach", &[(Op::AnimateSome, &[1.0, 2.0, 6.0])]);
        column.figures.insert(Op::Memory, Figure::Memory { bytes_per_node: 150.5 });
        let expected = r#"{"subject":"pleach","scene":"flat","op":"animate-1%","median_ms":2.0,"mean_ms":3.0,"max_ms":6.0}
{"subject":"pleach","scene":"flat","op":"memory","bytes_per_node":150.5}
"#;
        assert_eq!(Table { scene: "flat", columns: vec![column] }.json_lines(), expected);
    }
}
