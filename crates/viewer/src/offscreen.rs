//! A run that writes pictures.

use std::io::{self, Write};
use std::mem::discriminant;
use std::path::{Path, PathBuf};
use std::time::Instant;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use pleach_gl::{Headless, Target};
use pleach_graph::{Failure, OneLine};
use pleach_math::UVec2;

use crate::{Event, Options, Update, Viewport};

pub(crate) fn run(
    mut viewport: Viewport,
    size: UVec2,
    options: &Options,
    update: &mut Update<'_>,
) -> Result<(), Failure> {
    let mut gl = options.device.as_deref().map_or_else(Headless::new, Headless::with_device)?;
    viewport.frame.device = Some(gl.device().clone());
    viewport.handle(Event::Resized(size, 1.0));
    let out = options.out.as_deref().unwrap_or(Path::new("picture.png"));
    let file = |index| {
        options.frames.map_or_else(|| out.to_owned(), |frames| numbered(out, index, frames))
    };
    let progress =
        options.frames.map_or_else(ProgressBar::hidden, |frames| ProgressBar::new(frames.into()));
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len}, {eta} left")?;
    let progress = progress.with_style(style).with_finish(ProgressFinish::AndClear);

    let mut last = 0;
    let mut warnings = Vec::new();
    for index in progress.wrap_iter(0..options.frames.unwrap_or(1)) {
        viewport
            .step(if index == 0 { 0.0 } else { options.fps.unwrap_or(30.0).recip() }, update)?;
        let start = Instant::now();
        let frame = &mut viewport.frame;
        for &warning in frame.view.light_warnings() {
            if !warnings.iter().any(|known| discriminant(known) == discriminant(&warning)) {
                warnings.push(warning);
            }
        }
        let background = frame.background;
        let insets = frame.inset_lists(Target { background, ..Target::default() });
        let picture = gl.set_background(background).render_with(frame.view.draw_list(), insets)?;
        viewport.meter.end_picture(
            &mut frame.stats,
            start.elapsed(),
            gl.stats(),
            gl.object_counts(),
        );
        picture.save_png(file(index))?;
        last = index;
        if viewport.frame.exiting {
            break;
        }
    }
    progress.finish_and_clear();

    let until = if last == 0 { String::new() } else { format!(" to {}", file(last).display()) };
    let wrote = format!("Wrote {}{until}", file(0).display());
    let warnings =
        String::from_iter(warnings.iter().map(|warning| format!("warning: {warning}\n")));
    let report = format!("{warnings}{}\n{}", OneLine(wrote), viewport.frame.status);
    // The pictures are safe, whether or not anybody is listening.
    _ = writeln!(io::stderr(), "{}", report.trim_end());
    Ok(())
}

/// All the names of a sequence have as many digits, so that they sort.
fn numbered(out: &Path, index: u32, frames: u32) -> PathBuf {
    let digits = (frames - 1).to_string().len().max(4);
    let mut name = out.file_stem().unwrap_or_default().to_owned();
    name.push(format!("-{index:0digits$}.png"));
    out.with_file_name(name)
}
