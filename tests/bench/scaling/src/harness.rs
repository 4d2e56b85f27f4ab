//! Runs one case at each size, and judges how its time grew.

use std::hint::black_box;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::Result;

/// A size is run again, for its best time, so many times or until it has taken this long.
const RUNS: usize = 5;
const ENOUGH: Duration = Duration::from_millis(100);

/// A time that grows this many times faster than its job is suspect.
const LEEWAY: f64 = 3.0;

/// Shorter times are too noisy to judge.
const NOISE: Duration = Duration::from_micros(200);

/// The large size is left out if the first two say that it would take longer than this.
const PATIENCE: Duration = Duration::from_secs(10);

/// How the time of a job should grow with its size.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Growth {
    Constant,
    Linear,
    NLogN,
}

impl Growth {
    fn factor(self, from: usize, to: usize) -> f64 {
        let cost = |size: usize| match self {
            Self::Constant => 1.0,
            Self::Linear => size as f64,
            Self::NLogN => size as f64 * (size as f64).log2().max(1.0),
        };
        cost(to) / cost(from)
    }
}

pub(crate) struct Suite {
    filters: Vec<String>,
    cases: usize,
    faults: usize,
}

impl Suite {
    pub(crate) fn new(filters: Vec<String>) -> Self {
        println!(
            "{:<56} {:>9} {:>9} {:>9} {:>9} {:>7} {:>7}",
            "case", "n", "n / 100", "n", "10 n", "grew", "job"
        );
        Self { filters, cases: 0, faults: 0 }
    }

    /// Times a job at a hundredth of its `usual` size, at that size and at ten times it.
    ///
    /// `prepare` sets up for a size and returns the work, which is called once. Dropping what the
    /// work holds or returns is not timed. Work that takes nanoseconds should repeat itself.
    pub(crate) fn case<T, W: FnMut() -> Result<T>>(
        &mut self,
        name: &str,
        usual: usize,
        growth: Growth,
        prepare: impl Fn(usize) -> Result<W>,
    ) {
        self.run(name, usual, growth, &|size| {
            let mut work = prepare(size)?;
            let start = Instant::now();
            let output = black_box(work()?);
            let time = start.elapsed();
            drop(output);
            Ok(time)
        });
    }

    fn run(&mut self, name: &str, usual: usize, growth: Growth, time: Timer<'_>) {
        if !(self.filters.is_empty() || self.filters.iter().any(|filter| name.contains(filter))) {
            return;
        }
        let (report, passed) =
            judge(usual, growth, time).unwrap_or_else(|error| (format!("FAILED: {error}"), false));
        println!("{name:<56} {usual:>9} {report}");
        self.cases += 1;
        self.faults += usize::from(!passed);
    }

    pub(crate) fn finish(self) -> ExitCode {
        println!("{} cases, of which {} failed or grew too fast", self.cases, self.faults);
        if self.cases > 0 && self.faults == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE }
    }
}

type Timer<'a> = &'a dyn Fn(usize) -> Result<Duration>;

/// The times and their growth as text, and whether they are in keeping with the job.
fn judge(usual: usize, growth: Growth, time: Timer<'_>) -> Result<(String, bool)> {
    let small = best(usual.div_ceil(100), time)?;
    let middle = best(usual, time)?;
    let allowed = growth.factor(usual, 10 * usual);
    let trend = middle.div_duration_f64(small.max(Duration::from_nanos(1))).sqrt();
    if trend > 2.0 * allowed && middle.mul_f64(trend) > PATIENCE {
        let times = format!("{small:>9.1?} {middle:>9.1?} {:>9}", "-");
        return Ok((format!("{times} {trend:>6.1}x {allowed:>6.1}x  OUTGROWS ITS JOB"), false));
    }
    let large = best(10 * usual, time)?;
    let grew = large.div_duration_f64(middle);
    let passed = grew <= allowed * LEEWAY
        || large < NOISE
        || (large < PATIENCE / 10 && has_levelled_off(10 * usual, large, growth, time));
    let times = format!("{small:>9.1?} {middle:>9.1?} {large:>9.1?}");
    let flag = "  OUTGROWS ITS JOB";
    Ok((format!("{times} {grew:>6.1}x {allowed:>6.1}x{}", if passed { "" } else { flag }), passed))
}

/// Outgrowing a cache is one step, after which time keeps pace with the job again. At three times
/// the size, a hidden factor of n would show as three: the verdict is which is nearer.
fn has_levelled_off(size: usize, taken: Duration, growth: Growth, time: Timer<'_>) -> bool {
    let limit = taken.mul_f64(growth.factor(size, 3 * size) * 3.0_f64.sqrt());
    (0..2).any(|_| time(3 * size).is_ok_and(|further| further < limit))
}

fn best(size: usize, time: Timer<'_>) -> Result<Duration> {
    let start = Instant::now();
    let mut again = (1..RUNS).take_while(|_| start.elapsed() < ENOUGH);
    let first = time(size)?;
    again.try_fold(first, |best, _| Ok(best.min(time(size)?)))
}
