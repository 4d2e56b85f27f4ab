//! One subject on one scene: how each op is checked, and timed a turn at a time.

use std::time::Instant;

use anyhow::{Context, Result};
use pleach_workload::{Unsupported, View};

use crate::{
    Job,
    answers::{Answers, CHECKED_FRAME, State},
    measure::TURNS,
    op::Op,
    output_dir,
    process::{Process, last_picture},
    report::Figure,
};

const TURN_SECONDS: f64 = 0.04;
/// Work that takes this long gets one frame in every third turn.
const SLOW_SECONDS: f64 = 0.25;
/// Work that takes this long is run only once.
const GLACIAL_SECONDS: f64 = 1.5;
/// The frames in a turn, at most.
const MOST_FRAMES: usize = 1600;

const CHURN_FRAMES: usize = 500;
/// A subject that churns for this long is stopped, and judged by the frames that it has done.
const CHURN_LIMIT_MS: f64 = 6000.0;

pub(crate) struct Trial<'a, 'w> {
    job: &'a Job,
    answers: &'a Answers<'w>,
    process: Process,
    /// The bytes by which the first build grew the resident set.
    growth: Option<f64>,
    /// How the current op's turns go, if it has any.
    pace: Option<Pace>,
    ms: Vec<f64>,
    churn_ms: Vec<f64>,
}

struct Pace {
    verb: &'static str,
    next_frame: usize,
    /// What a frame takes, with all that the subject does around the timed part.
    seconds: f64,
}

impl<'a, 'w> Trial<'a, 'w> {
    /// Starts the subject and builds the scene.
    pub(crate) fn start(job: &'a Job, answers: &'a Answers<'w>) -> Result<Self> {
        let mut command = job.entrant.program.command(answers.workload)?;
        let mut process = Process::start(command.args(job.entrant.setting))?;
        let before = process.resident_bytes();
        process.once("build")?;
        let growth = process.resident_bytes().zip(before).map(|(after, before)| after - before);
        Ok(Self { job, answers, process, growth, pace: None, ms: Vec::new(), churn_ms: Vec::new() })
    }

    /// Checks the subject's answers for an op, and gets it ready for its turns.
    pub(crate) fn begin(&mut self, op: Op) -> Result<()> {
        let workload = self.answers.workload;
        self.pace = None;
        self.ms = Vec::new();
        match op {
            Op::Memory => self.check(State::AtRest),
            Op::Build => self.warm_up("build").map(drop),
            Op::AnimateAll => self.animate("animate-all", State::Animated),
            Op::AnimateSome => self.animate("animate-1%", State::Nudged),
            Op::Idle => self.idle(),
            Op::Cull => self.cull(State::AtRest),
            Op::Prepare => {
                let counts = self.process.run("prepare", CHECKED_FRAME, 1)?.answers;
                self.answers.check_visible(State::Animated, CHECKED_FRAME, &counts)?;
                self.warm_up("prepare").map(drop)
            }
            Op::Pick => {
                let hits = self.warm_up("pick")?;
                self.answers.check_hits(&hits)
            }
            Op::FrameAll => self.frames("frame-all", &workload.whole_view),
            Op::FramePart => self.frames("frame-10%", workload.part_view(0)),
            Op::Clips => {
                self.process.once("build")?;
                self.process.once("add-clips")?;
                self.animate("clips", State::Played)
            }
            Op::Churn => Ok(()),
            Op::ChurnWorst => self.finish_churning(),
            Op::AnimateAllChurned => {
                self.churn_fully()?;
                self.warm_up("animate-all").map(drop)
            }
            Op::CullChurned => {
                self.churn_fully()?;
                self.process.once("rest")?;
                self.cull(State::ChurnedAtRest(CHURN_FRAMES))
            }
        }
    }

    pub(crate) fn take_turn(&mut self, op: Op, turn: usize) -> Result<()> {
        if op == Op::Churn {
            return self.churn_until((turn + 1) * CHURN_FRAMES / TURNS);
        }
        let Some(Pace { verb, next_frame, seconds }) = &mut self.pace else { return Ok(()) };
        // The first frames win the caches back from the other subjects, and are not counted.
        let (untimed, timed) = match ((TURN_SECONDS / *seconds) as usize).clamp(2, MOST_FRAMES) {
            _ if *seconds > SLOW_SECONDS && !turn.is_multiple_of(3) => return Ok(()),
            _ if *seconds > SLOW_SECONDS => (0, 1),
            frames if *seconds > TURN_SECONDS => (0, frames),
            frames => (frames.div_ceil(4), frames),
        };
        let ms = self.process.run(verb, *next_frame, untimed + timed)?.ms;
        self.ms.extend(ms.into_iter().skip(untimed));
        *next_frame += untimed + timed;
        Ok(())
    }

    pub(crate) fn finish(&mut self, op: Op) -> Result<Figure> {
        match op {
            Op::Memory => {
                let paths = self.answers.workload.paths().len() as f64;
                return Ok(Figure::Memory {
                    bytes_per_node: self.growth.ok_or(Unsupported)? / paths,
                });
            }
            Op::Build => self.check(State::AtRest)?,
            Op::Churn => {
                self.check(State::Churned(self.churn_ms.len()))?;
                self.ms.clone_from(&self.churn_ms);
            }
            Op::ChurnWorst => self.ms.extend(self.churn_ms.iter().copied().reduce(f64::max)),
            _ => {}
        }
        Figure::from_times(std::mem::take(&mut self.ms)).context("the subject sent no times")
    }

    fn check(&mut self, state: State) -> Result<()> {
        self.answers.check_checksum(state, &self.process.once("checksum")?.answers)
    }

    /// Runs some work until it is warm and its pace is known. Returns the first frame's answers.
    fn warm_up(&mut self, verb: &'static str) -> Result<Vec<f64>> {
        let start = Instant::now();
        let first = self.process.once(verb)?;
        let mut done = 1;
        let mut seconds = start.elapsed().as_secs_f64();
        if seconds > GLACIAL_SECONDS {
            self.ms = first.ms;
            return Ok(first.answers);
        }
        while start.elapsed().as_secs_f64() < 2.0 * TURN_SECONDS && done < MOST_FRAMES {
            let batch = Instant::now();
            self.process.run(verb, done, done)?;
            seconds = batch.elapsed().as_secs_f64() / done as f64;
            done *= 2;
        }
        self.pace = Some(Pace { verb, next_frame: done, seconds });
        Ok(first.answers)
    }

    fn animate(&mut self, verb: &'static str, state: State) -> Result<()> {
        self.process.once("rest")?;
        self.process.run(verb, CHECKED_FRAME, 1)?;
        self.check(state)?;
        self.warm_up(verb).map(drop)
    }

    /// Each time is the mean of a batch, as one call may be quicker than reading the clock.
    fn idle(&mut self) -> Result<()> {
        let mut batch =
            |calls| -> Result<f64> { Ok(self.process.run("idle", 0, calls)?.ms.iter().sum()) };
        let mut calls = 1;
        batch(calls)?;
        while batch(calls)? * (calls as f64) < 1e3 * TURN_SECONDS / 2.0 && calls < 1 << 24 {
            calls *= 2;
        }
        self.ms = (0..TURNS).map(|_| batch(calls)).collect::<Result<_>>()?;
        self.check(State::AtRest)
    }

    fn cull(&mut self, state: State) -> Result<()> {
        let counts = self.process.run("cull", 0, self.answers.workload.part_views.len())?.answers;
        self.answers.check_visible(state, 0, &counts)?;
        self.warm_up("cull").map(drop)
    }

    /// Checks a picture at rest and keeps it to be looked at, then warms the frames up.
    fn frames(&mut self, verb: &'static str, view: &View) -> Result<()> {
        let extent = verb.trim_start_matches("frame-");
        self.process.once("rest")?;
        self.process.once(&format!("picture-{extent}"))?;
        let picture = last_picture()?;
        let scene = self.job.scene;
        let subject = self.job.entrant.name;
        let name = format!("{scene}-{}-{subject}.png", extent.trim_end_matches('%'));
        picture.save(output_dir().join(name))?;
        self.answers.check_picture(view, &picture)?;
        self.warm_up(verb).map(drop)
    }

    /// Runs the churn frames before `end` that have not been run, unless time has run out.
    fn churn_until(&mut self, end: usize) -> Result<()> {
        let done = self.churn_ms.len();
        if done == 0 {
            self.process.run("animate-all", CHECKED_FRAME, 1)?;
            self.process.once("add-group")?;
        }
        if done < end && self.churn_ms.iter().sum::<f64>() < CHURN_LIMIT_MS {
            self.churn_ms.extend(self.process.run("churn", done, end - done)?.ms);
        }
        Ok(())
    }

    /// Takes the turns of churn, for the ops that follow it, if it was not asked for itself.
    fn finish_churning(&mut self) -> Result<()> {
        (0..TURNS).try_for_each(|turn| self.take_turn(Op::Churn, turn))
    }

    fn churn_fully(&mut self) -> Result<()> {
        self.finish_churning()?;
        if self.churn_ms.len() == CHURN_FRAMES { Ok(()) } else { Err(Unsupported.into()) }
    }
}
