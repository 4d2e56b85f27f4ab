//! Clips, rigs, behaviours and emitters.

use pleach_graph::NodeId;
use pleach_math::rad;
use pleach_motion::{
    BadNumber, Behaviour, Channel, Clip, Emitter, Follow, LookAt, Mimic, Orbit, Playback, Rest,
    Rig, RigClip, Route, Spin, Target, Trail, Wobble,
};

use super::appearance::color;
use super::{Restore, Texts, decimal, each, format, numbers, pick};
use crate::Cause;
use crate::error::malformed;
use crate::gltf::data::Data;

pub(super) fn clip(source: &format::Clip, texts: &Texts, data: &Data) -> Result<Clip, Cause> {
    let list = |view| numbers::<1>(data, Some(view)).map(Vec::into_flattened);
    let channels = each("channel", &source.channels, |source| {
        Ok(Channel {
            route: match &source.route {
                format::Route::Names(names) => Route::Names(names.clone()),
                format::Route::Position(position) => Route::Position(*position),
            },
            property: source.property.into(),
            times: list(source.times)?.into(),
            values: list(source.values)?,
            interpolation: source.interpolation.into(),
            easing: source.easing.into(),
        })
    })?;
    let clip = Clip::new(&*source.name, channels)?;
    Ok(texts.get(source.metadata)?.into_iter().fold(clip, Clip::with_metadata))
}

pub(super) fn emitter(source: &format::Emitter) -> Result<Emitter, Cause> {
    let emitter = Emitter {
        rate: source.rate,
        lifetime: source.lifetime,
        velocity: source.velocity.into(),
        spread: rad(source.spread),
        variation: source.variation,
        radius: source.radius,
        gravity: source.gravity.into(),
        colors: source.colors.iter().copied().map(color).collect(),
        sizes: source.sizes.clone(),
        start: source.start,
        stop: source.stop,
        trails: source.trails,
        seed: decimal("seed", &source.seed)?,
    };
    emitter.check().map(|()| emitter).map_err(refuse)
}

fn refuse(fault: BadNumber) -> Cause {
    malformed!("{fault}")
}

impl Restore<'_> {
    pub(super) fn rig(&self, source: &format::Rig) -> Result<Rig, Cause> {
        let node = |&node: &Option<usize>| {
            node.map_or(Ok(&self.gone), |it| pick("node", self.nodes, it)).copied()
        };
        let clips = each("clip", &source.clips, |source| {
            Ok(RigClip {
                clip: pick("clip", &self.clips, source.clip)?.clone(),
                targets: source.targets.iter().map(node).collect::<Result<_, _>>()?,
                playback: source.playing.as_ref().map(|playing| {
                    let &format::Playing {
                        repeat,
                        speed,
                        start,
                        weights,
                        fade_start,
                        fade_seconds,
                    } = playing;
                    Playback {
                        repeat: repeat.into(),
                        speed,
                        start,
                        weights,
                        fade_start,
                        fade_seconds,
                    }
                }),
            })
        })?;
        let rest = each("rest", &source.rest, |source| {
            let property = source.property.into();
            let value = source.value.clone();
            Ok(Rest { node: node(&source.node)?, property, value, inherits: source.inherits })
        })?;
        Ok(Rig::from_parts(clips, rest)?)
    }

    pub(super) fn behaviour(
        &mut self,
        node: NodeId,
        source: &format::Behaviour,
    ) -> Result<Behaviour, Cause> {
        let behaviour: Behaviour = match *source {
            format::Behaviour::Spin { axis, rate, phase } => {
                Spin { axis: axis.into(), rate: rad(rate), phase: rad(phase) }.into()
            }
            format::Behaviour::Orbit { radius, period, axis, periapsis, eccentricity, phase } => {
                let axis = axis.into();
                let periapsis = periapsis.into();
                let phase = rad(phase);
                Orbit { radius, period, axis, periapsis, eccentricity, phase }.into()
            }
            format::Behaviour::Wobble { axis, amplitude, period, phase, precesses } => {
                let axis = axis.into();
                let amplitude = rad(amplitude);
                let phase = rad(phase);
                Wobble { axis, amplitude, period, phase, precesses }.into()
            }
            format::Behaviour::LookAt { target, forward, up, upright } => {
                let target = self.target(node, target)?;
                LookAt { target, forward: forward.into(), up: up.into(), upright }.into()
            }
            format::Behaviour::Follow { target, offset, lag, top_speed } => {
                Follow { target: self.target(node, target)?, offset: offset.into(), lag, top_speed }
                    .into()
            }
            format::Behaviour::Trail { target, seconds } => {
                Trail::behind(self.target(node, target)?, seconds).into()
            }
            format::Behaviour::Mimic { leader, multiplier, offset } => {
                let leader =
                    *leader.map_or(Ok(&self.gone), |node| pick("node", self.nodes, node))?;
                Mimic { leader, multiplier, offset }.into()
            }
        };
        behaviour.check().map(|()| behaviour).map_err(refuse)
    }

    /// Until the model has paths, a path's node stands in for it.
    fn target(&mut self, tracker: NodeId, source: format::Target) -> Result<Target, Cause> {
        Ok(match source {
            format::Target::Gone => self.gone.into(),
            format::Target::Node(node) => Target::Node(*pick("node", self.nodes, node)?),
            format::Target::Path { path, node } => {
                self.on_paths.targets.push((self.plan.path(path)?, tracker));
                Target::Node(*pick("node", self.nodes, node)?)
            }
            format::Target::Point(point) => Target::Point(point.into()),
        })
    }
}
