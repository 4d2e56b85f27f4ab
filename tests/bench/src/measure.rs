//! Takes one subject through the ops on one scene, checking and timing each.

use std::{
    collections::BTreeMap,
    fs,
    path::PathBuf,
    time::{Duration, Instant},
};

use anyhow::{Context, Result};
use image::RgbaImage;
use indicatif::ProgressBar;
use pleach_workload::{Unsupported, View};

use crate::{
    Job,
    answers::{Answers, CHECKED_FRAME, State},
    op::Op,
    output_dir,
    process::{Process, Reply},
    report::Figure,
};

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

const WARM_UP: Duration = Duration::from_millis(100);
const TIMED: Duration = Duration::from_millis(400);
/// Work that takes this long is run only once.
const SLOW: Duration = Duration::from_millis(1500);
const LEAST_FRAMES: usize = 3;
const MOST_FRAMES: usize = 16_384;

const CHURN_FRAMES: usize = 500;
/// A subject that churns for this long is stopped, and judged by the frames that it has done.
const CHURN_LIMIT: Duration = Duration::from_secs(6);

/// The figures for the ops that the subject supports, or an error if any answer is wrong.
pub(crate) fn run(
    job: &Job,
    answers: &Answers,
    progress: &ProgressBar,
) -> Result<BTreeMap<Op, Figure>> {
    let mut command = job.entrant.program.command(answers.workload)?;
    let mut process =
        Process::start(command.args(job.entrant.setting).env("PICTURE", raw_picture()))?;
    let before = process.resident_bytes();
    let mut figures = BTreeMap::new();
    if supported(process.once("build"))?.is_none() {
        return Ok(figures);
    }
    let growth = process.resident_bytes().zip(before).map(|(after, before)| after - before);

    let mut trial = Trial { job, answers, process, growth, churn_ms: Vec::new() };
    for &op in &job.ops {
        progress.set_message(format!("{} {} {op}", job.scene, job.entrant.name));
        let figure = supported(trial.measure(op)).context(op)?;
        figures.extend(figure.map(|figure| (op, figure)));
        progress.inc(1);
    }
    Ok(figures)
}

fn supported<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Err(error) if error.is::<Unsupported>() => Ok(None),
        result => result.map(Some),
    }
}

fn raw_picture() -> PathBuf {
    output_dir().join("picture.rgba")
}

struct Trial<'a, 'w> {
    job: &'a Job,
    answers: &'a Answers<'w>,
    process: Process,
    /// The bytes by which the first build grew the resident set.
    growth: Option<f64>,
    churn_ms: Vec<f64>,
}

impl Trial<'_, '_> {
    fn measure(&mut self, op: Op) -> Result<Figure> {
        let workload = self.answers.workload;
        let ms = match op {
            Op::Memory => {
                self.check(State::AtRest)?;
                let bytes_per_node =
                    self.growth.ok_or(Unsupported)? / workload.paths().len() as f64;
                return Ok(Figure::Memory { bytes_per_node });
            }
            Op::Build => {
                let ms = self.sample("build")?.ms;
                self.check(State::AtRest)?;
                ms
            }
            Op::AnimateAll => self.animate("animate-all", State::Animated)?,
            Op::AnimateSome => self.animate("animate-1%", State::Nudged)?,
            Op::Idle => self.idle()?,
            Op::Cull => self.cull(State::AtRest)?,
            Op::Prepare => {
                let counts = self.process.run("prepare", CHECKED_FRAME, 1)?.answers;
                self.answers.check_visible(State::Animated, CHECKED_FRAME, &counts)?;
                self.sample("prepare")?.ms
            }
            Op::Pick => {
                let Reply { ms, answers } = self.sample("pick")?;
                self.answers.check_hits(answers.get(..2).unwrap_or_default())?;
                ms
            }
            Op::FrameAll => self.frames("all", &workload.whole_view)?,
            Op::FramePart => self.frames("10%", workload.part_view(0))?,
            Op::Clips => {
                self.process.once("build")?;
                self.process.once("add-clips")?;
                self.animate("clips", State::Played)?
            }
            Op::Churn => self.churn()?,
            Op::ChurnWorst => vec![self.churn()?.into_iter().fold(0.0, f64::max)],
            Op::AnimateAllChurned => {
                self.finish_churning()?;
                self.sample("animate-all")?.ms
            }
            Op::CullChurned => {
                self.finish_churning()?;
                self.process.once("rest")?;
                self.cull(State::ChurnedAtRest(CHURN_FRAMES))?
            }
        };
        Figure::from_times(ms).context("the subject sent no times")
    }

    fn check(&mut self, state: State) -> Result<()> {
        self.answers.check_checksum(state, &self.process.once("checksum")?.answers)
    }

    /// Warms some work up, then runs as many frames of it as fit the time.
    fn sample(&mut self, verb: &str) -> Result<Reply> {
        let start = Instant::now();
        let first = self.process.once(verb)?;
        if start.elapsed() > SLOW {
            return Ok(first);
        }
        let mut done = 1;
        while start.elapsed() < WARM_UP && done < MOST_FRAMES {
            self.process.run(verb, done, done)?;
            done *= 2;
        }
        let fitting = (done as f64 * TIMED.div_duration_f64(start.elapsed())) as usize;
        self.process.run(verb, done, fitting.clamp(LEAST_FRAMES, MOST_FRAMES))
    }

    fn animate(&mut self, verb: &str, state: State) -> Result<Vec<f64>> {
        self.process.once("rest")?;
        self.process.run(verb, CHECKED_FRAME, 1)?;
        self.check(state)?;
        Ok(self.sample(verb)?.ms)
    }

    /// Each time is the mean of a batch, as one call may be quicker than reading the clock.
    fn idle(&mut self) -> Result<Vec<f64>> {
        const BATCHES: u32 = 10;
        let mut batch =
            |calls| -> Result<f64> { Ok(self.process.run("idle", 0, calls)?.ms.iter().sum()) };
        let batch_ms = (TIMED / BATCHES).as_secs_f64() * 1e3;
        let mut calls = 1;
        batch(calls)?;
        while batch(calls)? * (calls as f64) < batch_ms / 2.0 && calls < 1 << 24 {
            calls *= 2;
        }
        let ms = (0..BATCHES).map(|_| batch(calls)).collect::<Result<_>>()?;
        self.check(State::AtRest)?;
        Ok(ms)
    }

    fn cull(&mut self, state: State) -> Result<Vec<f64>> {
        let counts = self.process.run("cull", 0, self.answers.workload.part_views.len())?.answers;
        self.answers.check_visible(state, 0, &counts)?;
        Ok(self.sample("cull")?.ms)
    }

    /// Checks a picture at rest and keeps it to be looked at, then times frames.
    fn frames(&mut self, extent: &str, view: &View) -> Result<Vec<f64>> {
        self.process.once("rest")?;
        self.process.once(&format!("picture-{extent}"))?;
        let picture = RgbaImage::from_raw(View::WIDTH, View::HEIGHT, fs::read(raw_picture())?)
            .context("the picture is too small")?;
        let name = format!(
            "{}-{}-{}.png",
            self.job.scene,
            extent.trim_end_matches('%'),
            self.job.entrant.name
        );
        picture.save(output_dir().join(name))?;
        self.answers.check_picture(view, &picture)?;
        Ok(self.sample(&format!("frame-{extent}"))?.ms)
    }

    /// The times of the churn frames, which are run the first time that they are asked for.
    fn churn(&mut self) -> Result<Vec<f64>> {
        const BATCH: usize = 50;
        if self.churn_ms.is_empty() {
            self.process.run("animate-all", CHECKED_FRAME, 1)?;
            self.process.once("add-group")?;
            let start = Instant::now();
            for first in
                (0..CHURN_FRAMES).step_by(BATCH).take_while(|_| start.elapsed() < CHURN_LIMIT)
            {
                self.churn_ms.extend(self.process.run("churn", first, BATCH)?.ms);
            }
            self.check(State::Churned(self.churn_ms.len()))?;
        }
        Ok(self.churn_ms.clone())
    }

    fn finish_churning(&mut self) -> Result<()> {
        if self.churn()?.len() == CHURN_FRAMES { Ok(()) } else { Err(Unsupported.into()) }
    }
}
