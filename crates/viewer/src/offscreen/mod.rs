//! A run that writes pictures or a film.

mod capture;
mod film;

use std::io::{self, Write};
use std::mem::discriminant;
use std::path::{Path, PathBuf};
use std::time::Instant;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use pleach_gl::{Headless, Picture, Target};
use pleach_graph::{Failure, OneLine};
use pleach_math::{UVec2, deg};

pub use self::capture::{Capture, Captured};
pub use self::film::Film;
use crate::{Event, Options, Update, Viewport};

pub(crate) fn run(
    mut viewport: Viewport,
    size: UVec2,
    options: &Options,
    update: &mut Update<'_>,
) -> Result<(), Failure> {
    let size = options.scaled(size);
    let count = options.frame_count();
    let files = Files { options, count };
    files.of(0).check()?;
    let film = options.is_film().then(|| Film::new(files.out(), size, options.frame_rate()));
    let mut film = film.transpose()?;
    let mut gl = options.device.as_deref().map_or_else(Headless::new, Headless::with_device)?;
    viewport.frame.device = Some(gl.device().clone());
    viewport.frame.controls.set_turntable(options.output.turntable);
    viewport.handle(Event::Resized(size, options.output.scale.unwrap_or(1.0)));
    let progress = count.map_or_else(ProgressBar::hidden, |count| ProgressBar::new(count.into()));
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len}, {eta} left")?;
    let progress = progress.with_style(style).with_finish(ProgressFinish::AndClear);

    let count = count.unwrap_or(1);
    let mut last = 0;
    let mut light_warnings = Vec::new();
    let mut out_of_range = 0;
    for index in progress.wrap_iter(0..count) {
        if index > 0 && options.output.turntable {
            viewport.frame.controls.turn_table(deg(360.0 / f64::from(count)));
        }
        viewport.step(if index == 0 { 0.0 } else { options.frame_rate().recip() }, update)?;
        for &warning in viewport.frame.view.light_warnings() {
            if !light_warnings.iter().any(|known| discriminant(known) == discriminant(&warning)) {
                light_warnings.push(warning);
            }
        }
        let picture = render(&mut viewport, &mut gl)?;
        let capture = files.of(index);
        film.iter_mut().try_for_each(|film| film.add(&picture))?;
        capture.color.iter().try_for_each(|file| picture.save_png(file))?;
        if capture.needs_survey() {
            let survey = gl.survey(viewport.frame.view.draw_list())?;
            out_of_range += capture.write_survey(&survey, &viewport.scene)?.out_of_range;
        }
        last = index;
        if viewport.frame.exiting {
            break;
        }
    }
    film.map(Film::finish).transpose()?;
    progress.finish_and_clear();

    let mut report = String::from_iter(light_warnings.iter().map(|it| format!("warning: {it}\n")));
    if out_of_range > 0 {
        report += &format!(
            "warning: {out_of_range} depths are not within 1 to 65,535 mm, and are written as 0; \
             an .exr holds any\n"
        );
    }
    report += &format!("{}\n{}", OneLine(files.summary(last)), viewport.frame.status);
    // The pictures are safe, whether or not anybody is listening.
    _ = writeln!(io::stderr(), "{}", report.trim_end());
    Ok(())
}

fn render(viewport: &mut Viewport, gl: &mut Headless) -> Result<Picture, Failure> {
    let start = Instant::now();
    let frame = &mut viewport.frame;
    let background = frame.background;
    let insets = frame.inset_lists(Target { background, ..Target::default() });
    let picture = gl.set_background(background).render_with(frame.view.draw_list(), insets)?;
    viewport.meter.end_picture(&mut frame.stats, start.elapsed(), gl.stats(), gl.object_counts());
    Ok(picture)
}

/// The names of what a run writes.
struct Files<'a> {
    options: &'a Options,
    count: Option<u32>,
}

impl Files<'_> {
    fn out(&self) -> &Path {
        self.options.out.as_deref().unwrap_or(Path::new("picture.png"))
    }

    /// Those that one picture has to itself.
    fn of(&self, index: u32) -> Capture {
        let name = |file: &Path| match self.count {
            Some(count) => numbered(file, index, count),
            None => file.to_owned(),
        };
        Capture {
            color: (!self.options.is_film()).then(|| name(self.out())),
            depth: self.options.output.depth.as_deref().map(name),
            segmentation: self.options.output.segmentation.as_deref().map(name),
        }
    }

    fn summary(&self, last: u32) -> String {
        let [firsts, lasts] = [0, last].map(|index| {
            let Capture { color, depth, segmentation } = self.of(index);
            let table = segmentation.as_ref().map(|file| file.with_extension("json"));
            [color.or_else(|| Some(self.out().to_owned())), depth, segmentation, table]
        });
        let ranges = firsts.iter().flatten().zip(lasts.iter().flatten()).map(|(first, last)| {
            let until =
                if first == last { String::new() } else { format!(" to {}", last.display()) };
            format!("{}{until}", first.display())
        });
        format!("Wrote {}", Vec::from_iter(ranges).join(", "))
    }
}

/// All the names of a sequence have as many digits, so that they sort.
fn numbered(file: &Path, index: u32, frames: u32) -> PathBuf {
    let digits = (frames - 1).to_string().len().max(4);
    let mut name = file.file_stem().unwrap_or_default().to_owned();
    name.push(format!("-{index:0digits$}."));
    name.push(file.extension().unwrap_or_default().to_ascii_lowercase());
    file.with_file_name(name)
}
