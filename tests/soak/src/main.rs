//! Edits and draws one scene for a long time, and checks that nothing leaks.
//!
//! A run is four laps. Each makes the same random choices with meshes, images, shaders and names
//! that are new, and ends by emptying the scene. So the first lap fills every cache that has a
//! right to grow, such as the compiled shaders, and whatever grows after it is a leak.

mod dice;
mod edits;
mod files;
mod gl;
mod props;
mod soak;
mod verdict;

use std::io::{self, Write};
use std::process::ExitCode;
use std::time::Instant;

use clap::Parser;

use crate::soak::Soak;
use crate::verdict::{Reading, faults};

const LAPS: u32 = 4;
const FRAMES_BETWEEN_REPORTS: u32 = 5000;

/// Edits and draws one scene for a long time, and checks that nothing leaks.
#[derive(Parser)]
struct Arguments {
    /// How many frames to run, in four equal laps
    #[arg(long, default_value_t = 100_000, value_parser = clap::value_parser!(u32).range(4..))]
    frames: u32,
    /// What the random choices come from
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

fn main() -> pleach::Result<ExitCode> {
    let Arguments { frames, seed } = Arguments::parse();
    let (mut soak, mut readings) = (Soak::new()?, Vec::with_capacity(LAPS as usize));
    let (mut out, start) = (io::stdout(), Instant::now());
    for lap in 0..LAPS {
        soak.begin_lap(seed)?;
        for frame in (1..=frames / LAPS).map(|frame| lap * (frames / LAPS) + frame) {
            let blame = |failure| pleach::Error::new(format!("frame {frame}: {failure}"));
            soak.frame().map_err(blame)?;
            if frame % FRAMES_BETWEEN_REPORTS == 0 {
                writeln!(out, "frame {frame} after {} s: {soak}", start.elapsed().as_secs())?;
            }
        }
        soak.end_lap()?;
        let reading = Reading::take(&soak)?;
        writeln!(out, "lap {} ends with {reading}", lap + 1)?;
        readings.push(reading);
    }

    let faults = faults(&readings);
    faults.iter().try_for_each(|fault| writeln!(out, "FAILED: {fault}"))?;
    if !faults.is_empty() {
        return Ok(ExitCode::FAILURE);
    }
    writeln!(out, "passed: memory and GL objects are flat, and GL had nothing to say")?;
    Ok(ExitCode::SUCCESS)
}
