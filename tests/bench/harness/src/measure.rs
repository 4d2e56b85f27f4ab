//! Takes the subjects through the ops on one scene, side by side.
//!
//! A shared machine's speed drifts by half within seconds. So the subjects all stay running, and take
//! short turns at each op: whatever slows one slows the others.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use indicatif::ProgressBar;
use pleach_workload::Unsupported;

use crate::{Job, answers::Answers, op::Op, report::Figure, trial::Trial};

/// The order of measuring: first what needs the scene untouched, and last what builds it again, so
/// that the rest meet a scene in fresh memory.
pub(crate) const ORDER: [Op; 15] = {
    use Op::*;
    [
        Memory,
        Cull,
        Pick,
        Idle,
        AnimateSome,
        AnimateAll,
        Prepare,
        FramePart,
        FrameAll,
        Churn,
        ChurnWorst,
        AnimateAllChurned,
        CullChurned,
        Build,
        Clips,
    ]
};

pub(crate) const TURNS: usize = 10;

pub(crate) type Figures = BTreeMap<Op, Figure>;

/// One subject, from its start until it fails or has done every op.
struct Runner<'a, 'w> {
    job: &'a Job,
    /// There is none if the subject cannot build the scene.
    trial: Result<Option<Trial<'a, 'w>>>,
    /// The op that it is in the middle of.
    op: Option<Op>,
    figures: Figures,
}

/// For each job, the figures for the ops that its subject supports, or an error if any answer is wrong.
pub(crate) fn run(jobs: &[Job], answers: &Answers, progress: &ProgressBar) -> Vec<Result<Figures>> {
    let start = |job| Runner {
        job,
        trial: supported(Trial::start(job, answers)),
        op: None,
        figures: Figures::new(),
    };
    let mut runners: Vec<_> = jobs.iter().map(start).collect();
    for op in ORDER {
        progress.set_message(format!("{} {op}", answers.workload.name));
        for runner in &mut runners {
            runner.op = runner.job.ops.contains(&op).then_some(op);
            runner.step(|trial| trial.begin(op));
        }
        for turn in 0..TURNS {
            for runner in &mut runners {
                runner.step(|trial| trial.take_turn(op, turn));
            }
        }
        for runner in &mut runners {
            let figure = runner.step(|trial| trial.finish(op));
            runner.figures.extend(figure.map(|figure| (op, figure)));
            progress.inc(runner.job.ops.contains(&op).into());
        }
    }
    runners.into_iter().map(|runner| runner.trial.map(|_| runner.figures)).collect()
}

impl<'a, 'w> Runner<'a, 'w> {
    /// Does a part of the current op, unless the subject has dropped out of it.
    fn step<T>(&mut self, part: impl FnOnce(&mut Trial<'a, 'w>) -> Result<T>) -> Option<T> {
        let op = self.op.take()?;
        let trial = self.trial.as_mut().ok()?.as_mut()?;
        match supported(part(trial)).context(op) {
            Ok(outcome) => outcome.inspect(|_| self.op = Some(op)),
            Err(error) => {
                self.trial = Err(error);
                None
            }
        }
    }
}

fn supported<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Err(error) if error.is::<Unsupported>() => Ok(None),
        result => result.map(Some),
    }
}
