//! Attachments: rigs, behaviours and emitters are saved, and the rest are reported.

use pleach_graph::NodeRef;
use pleach_motion::{
    Behaviour, Channel, Clip, Emitter, Follow, LookAt, Mimic, Orbit, Playback, Rest, Rig, RigClip,
    Route, Spin, SwitchRule, Target, Trail, Wobble,
};

use super::appearance::rgba;
use super::{Capture, format};

impl<'a> Capture<'a, '_> {
    pub(super) fn report_attachments(&mut self, node: NodeRef<'_>) {
        if node.attachment::<SwitchRule>().is_some() {
            self.leave_out("the switch rule", node);
        }
        // These crates' other attachments are saved, or are their working state.
        let is_own =
            |name: &str| name.starts_with("pleach_motion::") || name.starts_with("pleach_io::");
        let mut others = Vec::from_iter(node.attachment_types().filter(|name| !is_own(name)));
        others.sort_unstable();
        for name in others {
            self.leave_out(format!("the attachment {name}"), node);
        }
    }

    pub(super) fn behaviour(&mut self, node: NodeRef<'_>) -> Option<format::Behaviour> {
        let behaviour = node.attachment::<Behaviour>()?;
        let fault = |fault| format!("the behaviour ({fault})");
        behaviour.check().map_err(|it| self.leave_out(fault(it), node)).ok()?;
        Some(match *behaviour {
            Behaviour::Spin(Spin { axis, rate, phase }) => format::Behaviour::Spin {
                axis: axis.into(),
                rate: rate.radians(),
                phase: phase.radians(),
            },
            Behaviour::Orbit(Orbit { radius, period, axis, periapsis, eccentricity, phase }) => {
                let axis = axis.into();
                let periapsis = periapsis.into();
                let phase = phase.radians();
                format::Behaviour::Orbit { radius, period, axis, periapsis, eccentricity, phase }
            }
            Behaviour::Wobble(Wobble { axis, amplitude, period, phase, precesses }) => {
                let axis = axis.into();
                let amplitude = amplitude.radians();
                let phase = phase.radians();
                format::Behaviour::Wobble { axis, amplitude, period, phase, precesses }
            }
            Behaviour::LookAt(LookAt { target, forward, up, upright }) => {
                let target = self.target(target);
                let forward = forward.into();
                let up = up.into();
                format::Behaviour::LookAt { target, forward, up, upright }
            }
            Behaviour::Follow(Follow { target, offset, lag, top_speed }) => {
                let target = self.target(target);
                let offset = offset.into();
                format::Behaviour::Follow { target, offset, lag, top_speed }
            }
            Behaviour::Mimic(Mimic { leader, multiplier, offset }) => {
                let leader = self.nodes.get(&leader).copied();
                format::Behaviour::Mimic { leader, multiplier, offset }
            }
            Behaviour::Trail(Trail { target, seconds }) => {
                format::Behaviour::Trail { target: self.target(target), seconds }
            }
            _ => {
                let is_closure = matches!(behaviour, Behaviour::Closure(_));
                self.leave_out(if is_closure { "the closure" } else { "the behaviour" }, node);
                return None;
            }
        })
    }

    fn target(&self, target: Target) -> format::Target {
        let path = match target {
            Target::Point(point) => return format::Target::Point(point.into()),
            Target::Path(path) => self.view.path(path).ok(),
            Target::Node(node) => match self.view.node(node) {
                Ok(live) if live.path_count() == 1 => {
                    return format::Target::Node(self.nodes[&node]);
                }
                // Which path comes first depends on the order of past edits, so it is named.
                live => live.ok().and_then(|node| node.paths().next()),
            },
        };
        path.map_or(format::Target::Gone, |path| format::Target::Path {
            path: self.paths[&path.id()],
            node: self.nodes[&path.node().id()],
        })
    }

    pub(super) fn emitter(&mut self, node: NodeRef<'_>) -> Option<format::Emitter> {
        let emitter = node.attachment::<Emitter>()?;
        let fault = |fault| format!("the emitter ({fault})");
        emitter.check().map_err(|it| self.leave_out(fault(it), node)).ok()?;
        self.particles += emitter.most_particles();
        let Emitter {
            rate,
            lifetime,
            velocity,
            spread,
            variation,
            radius,
            gravity,
            ref colors,
            ref sizes,
            start,
            stop,
            trails,
            seed,
        } = *emitter;
        Some(format::Emitter {
            rate,
            lifetime,
            velocity: velocity.into(),
            spread: spread.radians(),
            variation,
            radius,
            gravity: gravity.into(),
            colors: colors.iter().copied().map(rgba).collect(),
            sizes: sizes.clone(),
            start,
            stop,
            trails,
            seed: seed.to_string(),
        })
    }

    pub(super) fn rig(&mut self, rig: &'a Rig) -> format::Rig {
        let (clips, rest) = rig.to_parts(&self.view);
        let clip = |(RigClip { targets, playback, .. }, clip)| format::RigClip {
            clip: self.clip(clip),
            targets: targets.iter().map(|node| self.nodes.get(node).copied()).collect(),
            playing: playback.map(
                |Playback { repeat, speed, start, weights, fade_start, fade_seconds }| {
                    format::Playing {
                        repeat: repeat.into(),
                        speed,
                        start,
                        weights,
                        fade_start,
                        fade_seconds,
                    }
                },
            ),
        };
        let clips = clips.into_iter().zip(rig.clips()).map(clip).collect();
        let at_rest = |Rest { node, property, value, inherits }| format::Rest {
            node: self.nodes.get(&node).copied(),
            property: property.into(),
            value,
            inherits,
        };
        format::Rig { clips, rest: rest.into_iter().map(at_rest).collect() }
    }

    fn clip(&mut self, clip: &'a Clip) -> usize {
        let metadata = self.text(clip.metadata());
        let key = (clip.name().as_ptr(), clip.channels().as_ptr());
        *self.known.clips.entry(key).or_insert_with(|| {
            let mut numbers = |list: &[f64]| self.document.binary.view(bytemuck::cast_slice(list));
            let channel =
                |Channel { route, property, times, values, interpolation, easing }: &Channel| {
                    format::Channel {
                        route: match route {
                            Route::Names(names) => format::Route::Names(names.clone()),
                            Route::Position(position) => format::Route::Position(*position),
                        },
                        property: (*property).into(),
                        interpolation: (*interpolation).into(),
                        easing: (*easing).into(),
                        times: numbers(times),
                        values: numbers(values),
                    }
                };
            let channels = clip.channels().iter().map(channel).collect();
            self.graph.clips.push(format::Clip { name: clip.name().into(), channels, metadata });
            self.graph.clips.len() - 1
        })
    }
}
