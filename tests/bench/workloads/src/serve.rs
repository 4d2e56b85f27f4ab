//! The timing loop: runs the harness's requests on a subject.

use std::hint::black_box;

use anyhow::{Context, Result, bail};
use glam::Quat;

use crate::{Change, Clip, Ray, Reply, Subject, Workload, answer_requests, write_picture};

/// Runs a subject on a scene until standard input ends.
///
/// It [answers requests](answer_requests) with these verbs.
///
/// | Verb | Work in a frame | Answers |
/// |---|---|---|
/// | `build` | create the scene afresh | |
/// | `animate-all`, `animate-1%`, `rest` | set rotations | |
/// | `idle` | update; one mean time for all the frames | |
/// | `add-group`, `churn` | add churn's group; move and replace units | |
/// | `add-clips`, `clips` | start the clips; pose the rigs | |
/// | `checksum` | sum the world transforms | positions, traces |
/// | `cull`, `prepare` | list what the part view sees; animate all and make its draw list | count |
/// | `pick` | cast the rays | hits, summed distance |
/// | `frame-all`, `frame-10%` | animate 1% and draw | |
/// | `picture-all`, `picture-10%` | draw, and write the pixels to the file `$PICTURE` | |
pub fn serve<S: Subject>(scene: &str) -> Result<()> {
    let workload = Workload::named(scene).with_context(|| format!("no scene is called {scene}"))?;
    let workload = if S::SHARES { workload } else { workload.expanded() };
    let mut server = Server::<S> {
        subject: S::new(&workload)?,
        is_built: false,
        away: vec![false; workload.units.len()],
        rays: workload.rays(),
        workload: &workload,
    };
    answer_requests(|verb, first, count| server.answer(verb, first, count))
}

struct Server<'a, S> {
    workload: &'a Workload,
    subject: S,
    is_built: bool,
    /// Whether each unit is in churn's group.
    away: Vec<bool>,
    rays: Vec<Ray>,
}

impl<S: Subject> Server<'_, S> {
    fn answer(&mut self, verb: &str, first: usize, count: usize) -> Result<Reply> {
        let mut reply = Reply::default();
        if verb == "idle" {
            // One call may be quicker than reading the clock.
            reply.time(|| {
                (0..count).for_each(|_| black_box(&mut self.subject).update());
                Ok(())
            })?;
            reply.ms[0] /= count as f64;
        } else {
            (first..first + count).try_for_each(|frame| self.run(verb, frame, &mut reply))?;
        }
        Ok(reply)
    }

    fn run(&mut self, verb: &str, frame: usize, reply: &mut Reply) -> Result<()> {
        let Self { workload, subject, away, rays, .. } = self;
        let workload = *workload;
        let view =
            if verb.ends_with("-all") { &workload.whole_view } else { workload.part_view(frame) };
        match verb {
            "build" => {
                if std::mem::replace(&mut self.is_built, true) {
                    *subject = S::new(workload)?;
                    away.fill(false);
                }
                reply.time(|| updated(subject, |subject| subject.build(workload)))?;
            }
            "animate-all" => {
                let poses = EveryPose::new(workload, frame);
                reply.time(|| poses.apply(subject))?;
            }
            "animate-1%" => {
                let poses = listed(workload, workload.sparse_poses(frame));
                reply.time(|| animate(subject, &poses))?;
            }
            "rest" => animate(subject, &listed(workload, workload.rest_poses()))?,
            "add-group" => updated(subject, S::add_group)?,
            "churn" => {
                let changes: Vec<_> = workload.changes(frame).collect();
                reply.time(|| {
                    updated(subject, |subject| churn(subject, workload, away, &changes))
                })?;
            }
            "add-clips" => updated(subject, |subject| subject.add_clips(workload))?,
            "clips" => {
                let seconds = frame as f64 * Clip::FRAME_SECONDS;
                reply.time(|| updated(subject, |subject| subject.play(seconds)))?;
            }
            "checksum" => {
                let checksum = subject.checksum()?;
                reply.answers.extend([checksum.positions, checksum.traces]);
            }
            "cull" => {
                let visible = reply.time(|| subject.cull(view))?;
                reply.answers.push(visible as f64);
            }
            "prepare" => {
                let poses = EveryPose::new(workload, frame);
                let visible =
                    reply.time(|| poses.apply(subject).and_then(|()| subject.prepare(view)))?;
                reply.answers.push(visible as f64);
            }
            "pick" => {
                let answers = reply.time(|| pick(subject, rays))?;
                reply.answers.extend(answers);
            }
            "frame-all" | "frame-10%" => {
                let poses = listed(workload, workload.sparse_poses(frame));
                reply.time(|| animate(subject, &poses).and_then(|()| subject.draw(view)))?;
            }
            "picture-all" | "picture-10%" => {
                subject.draw(view)?;
                write_picture(&subject.pixels()?)?;
            }
            _ => bail!("no verb is called {verb}"),
        }
        Ok(())
    }
}

/// The work of `animate-all`. A list of a million poses would crowd the scene out of the cache, so
/// there is one only where shared nodes have been expanded.
enum EveryPose<'a> {
    Counted(&'a Workload, usize),
    Listed(Vec<(usize, Quat)>),
}

impl<'a> EveryPose<'a> {
    fn new(workload: &'a Workload, frame: usize) -> Self {
        if workload.copies.is_empty() {
            Self::Counted(workload, frame)
        } else {
            Self::Listed(listed(workload, workload.every_pose(frame)))
        }
    }

    fn apply(&self, subject: &mut impl Subject) -> Result<()> {
        match *self {
            Self::Counted(workload, frame) => {
                updated(subject, |subject| subject.animate(workload.every_pose(frame)))
            }
            Self::Listed(ref poses) => animate(subject, poses),
        }
    }
}

/// Lists poses before the clock starts, with one for every copy of an expanded node.
fn listed(workload: &Workload, poses: impl Iterator<Item = (usize, Quat)>) -> Vec<(usize, Quat)> {
    let copies = |node: usize| workload.copies.get(node).cloned().unwrap_or(node..node + 1);
    poses.flat_map(|(node, rotation)| copies(node).map(move |copy| (copy, rotation))).collect()
}

fn updated<S: Subject>(subject: &mut S, edit: impl FnOnce(&mut S) -> Result<()>) -> Result<()> {
    edit(subject)?;
    subject.update();
    Ok(())
}

fn animate(subject: &mut impl Subject, poses: &[(usize, Quat)]) -> Result<()> {
    updated(subject, |subject| subject.animate(poses.iter().copied()))
}

fn churn(
    subject: &mut impl Subject,
    workload: &Workload,
    away: &mut [bool],
    changes: &[Change],
) -> Result<()> {
    changes.iter().try_for_each(|&change| match change {
        Change::Move(unit) => {
            let node = workload.units[unit].start;
            away[unit] ^= true;
            subject.move_unit(node, (!away[unit]).then(|| workload.nodes[node].parent))
        }
        Change::Replace(unit) => {
            away[unit] = false;
            subject.replace_unit(workload, workload.units[unit].clone())
        }
    })
}

fn pick(subject: &mut impl Subject, rays: &[Ray]) -> Result<[f64; 2]> {
    rays.iter().try_fold([0.0; 2], |[hits, total], ray| {
        Ok(subject.pick(ray)?.map_or([hits, total], |distance| [hits + 1.0, total + distance]))
    })
}
