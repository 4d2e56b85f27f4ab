//! Shows the real models' figures, and how Pleach's stand against their targets.

use serde::Serialize;

use super::cases::{Case, CaseView, Target};
use super::{EXACT, SIMPLIFIED};
use crate::report::{Figure, aligned, rounded};
use crate::roster::{Entrant, Role};

/// One subject's figures for one view, or with no view for making the levels.
#[derive(Clone, Copy, Serialize)]
pub(super) struct Row {
    #[serde(skip)]
    pub case: &'static Case,
    #[serde(skip)]
    pub view: Option<&'static CaseView>,
    #[serde(skip)]
    pub entrant: &'static Entrant,
    #[serde(flatten)]
    pub time: Option<Figure>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub triangles: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub psnr: Option<f64>,
    /// With four samples a pixel. Without them it is mostly a measure of aliasing.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub smooth_psnr: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub peak_bytes: Option<f64>,
}

impl Row {
    pub(super) fn new(
        case: &'static Case,
        view: Option<&'static CaseView>,
        entrant: &'static Entrant,
    ) -> Self {
        Self {
            case,
            view,
            entrant,
            time: None,
            triangles: None,
            psnr: None,
            smooth_psnr: None,
            peak_bytes: None,
        }
    }

    pub(super) fn json_line(&self) -> String {
        let mut line = serde_json::json!(self);
        line["subject"] = self.entrant.name.into();
        line["scene"] = self.case.name.into();
        line["op"] = self.view.map_or("levels".into(), |it| format!("frame-{}", it.name)).into();
        line.to_string()
    }

    /// What puts the rows of one view together, after those for levels.
    pub(super) fn view_number(&self) -> Option<usize> {
        self.case.views.iter().position(|view| view.name == self.work())
    }

    fn work(&self) -> &'static str {
        self.view.map_or("levels", |view| view.name)
    }

    fn ms(&self) -> Option<f64> {
        self.time?.median_ms()
    }

    fn target(&self) -> Option<Target> {
        match self.entrant.name {
            EXACT => self.view?.exact,
            SIMPLIFIED => Some(self.view?.simplified),
            _ => None,
        }
    }

    /// Its ratio, its target and a verdict, if the run had what the target is measured by.
    fn judge(&self, rows: &[Row]) -> Option<[String; 3]> {
        let best = |scene: &str, is_rival: &dyn Fn(&Entrant) -> bool| {
            let alike = rows.iter().filter(|it| it.case.name == scene && it.work() == self.work());
            alike.filter(|it| is_rival(it.entrant)).filter_map(Row::ms).reduce(f64::min)
        };
        let (ratio, mut target, is_fast) = match self.target()? {
            Target::Ahead(times) => {
                let ratio = best(self.case.name, &|it| it.role == Role::Peer)? / self.ms()?;
                (ratio, format!("{times}x"), ratio >= times)
            }
            Target::AheadOf(times, subject) => {
                let ratio = best(self.case.name, &|it| it.name == subject)? / self.ms()?;
                (ratio, format!("{times}x {subject}"), ratio >= times)
            }
            Target::Within(times, scene) => {
                let ratio = self.ms()? / best(scene, &|it| it.name == self.entrant.name)?;
                (ratio, format!("within {times}x {scene}"), ratio <= times)
            }
        };
        let least_psnr = self.case.least_psnr;
        let verdict = match self.smooth_psnr {
            _ if !is_fast => "MISSED",
            Some(psnr) if psnr < least_psnr => "MISSED",
            None if self.psnr.is_none() => "met, unchecked",
            _ => "met",
        };
        if self.entrant.name == SIMPLIFIED {
            target += &format!(", {least_psnr} dB");
        }
        Some([rounded(ratio) + "x", target, verdict.to_owned()])
    }

    fn cells(&self, rows: &[Row]) -> Vec<String> {
        let numbers = [
            self.ms(),
            self.triangles.map(|count| count as f64 / 1e6),
            self.psnr,
            self.smooth_psnr,
            self.peak_bytes.map(|bytes| bytes / 1e6),
        ];
        let mut cells = vec![format!("{} {}", self.case.name, self.work())];
        cells.push(self.entrant.name.to_owned());
        cells.extend(numbers.map(|number| number.map(rounded).unwrap_or_default()));
        cells.extend(self.judge(rows).unwrap_or_default());
        cells
    }
}

pub(super) fn text(rows: &[Row]) -> String {
    let heading = [
        "real models",
        "subject",
        "ms",
        "M triangles",
        "dB",
        "dB, 4 samples",
        "peak MB",
        "ratio",
        "target",
        "verdict",
    ];
    let body: Vec<_> = rows.iter().map(|row| row.cells(rows)).collect();
    aligned(&heading.map(String::from), &body)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::models::ROSTER;
    use crate::models::cases::CASES;

    fn row(scene: &str, subject: &str, ms: f64) -> Row {
        let case = CASES.iter().find(|case| case.name == scene).unwrap();
        let entrant = ROSTER.iter().find(|entrant| entrant.name == subject).unwrap();
        Row { time: Figure::from_times(vec![ms]), ..Row::new(case, case.views.first(), entrant) }
    }

    #[test]
    fn a_target_needs_both_the_speed_and_the_picture() {
        let rows = [
            Row { psnr: Some(99.0), ..row("fleet", EXACT, 1000.0) },
            Row { smooth_psnr: Some(37.0), ..row("fleet", SIMPLIFIED, 50.0) },
            row("fleet", "vtk", 1200.0),
            row("fleet", "osg", 2000.0),
            row("fleet", "osg-lod", 100.0),
            row("plant", SIMPLIFIED, 140.0),
            Row { psnr: Some(99.0), ..row("ghost", EXACT, 2000.0) },
            Row { smooth_psnr: Some(31.0), ..row("ghost", SIMPLIFIED, 100.0) },
            row("ghost", "vtk-flat", 1400.0),
            row("ghost", "vtk-peeling", 16000.0),
            row("scan", SIMPLIFIED, 10.0),
        ];
        let verdicts = rows.iter().filter_map(|row| Some(row.judge(&rows)?.join("; ")));
        let expected = [
            "1.20x; 1.25x; MISSED",
            "24.0x; 20x, 36 dB; met",
            "2.80x; within 3x fleet, 36 dB; met, unchecked",
            "8.00x; 3x vtk-peeling; met",
            "14.0x; 8x vtk-flat, 32 dB; MISSED",
        ];
        assert_eq!(Vec::from_iter(verdicts), expected);
    }

    #[test]
    fn json_has_what_was_measured() {
        let row = Row { triangles: Some(7), psnr: Some(40.0), ..row("fleet", SIMPLIFIED, 2.0) };
        let expected = serde_json::json!({
            "subject": SIMPLIFIED, "scene": "fleet", "op": "frame-whole",
            "median_ms": 2.0, "mean_ms": 2.0, "max_ms": 2.0, "triangles": 7, "psnr": 40.0,
        });
        assert_eq!(row.json_line().parse::<serde_json::Value>().unwrap(), expected);
    }
}
