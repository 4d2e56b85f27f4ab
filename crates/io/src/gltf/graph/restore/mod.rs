//! Building the scene that the extension describes. Nothing in it is trusted.

mod appearance;
mod content;
mod motion;
mod structure;

use std::sync::Arc;

use pleach_graph::{Control, EdgeId, Joint, Local, Lod, NodeId, Scene, Skin, Switch};
use pleach_math::glam::DAffine3;
use pleach_math::{Quat, Transform, Trs, Vec3, rad};
use pleach_mesh::Mesh;
use pleach_motion::Clip;
use structure::Plan;

use super::format::{self, Graph, Numbers};
use crate::error::{Locate, malformed};
use crate::gltf::data::Data;
use crate::gltf::metadata::NodeMetadata;
use crate::gltf::units;
use crate::job::Job;
use crate::model::OnPaths;
use crate::{Cause, Extras, Model, Warning, limits};

pub(super) fn restore(
    scene: &mut Scene,
    graph: &Graph,
    data: &Data,
    job: &mut Job,
) -> Result<Model, Cause> {
    let plan = Plan::new(graph, data)?;
    let texts = Texts(graph.texts.iter().map(|text| text.as_str().into()).collect());
    let materials = appearance::Materials::new(graph, &texts, data, job)?;
    job.advance(0.0..0.5, 1.0);
    let meshes = each("mesh", &graph.meshes, |mesh| content::mesh(mesh, &texts, data))?;
    let clips = each("clip", &graph.clips, |clip| motion::clip(clip, &texts, data))?;
    job.advance(0.0..0.8, 1.0);

    let built = plan.build(scene, job)?;
    // Its hook is dropped, so its id soon goes stale.
    let gone = scene.insert(pleach_graph::Node::new())?.id();
    let mut restore = Restore {
        data,
        plan: &plan,
        nodes: &built.nodes,
        edges: &built.edges,
        texts,
        gone,
        materials,
        meshes,
        skins: Vec::new(),
        clips,
        on_paths: OnPaths::default(),
        particles: 0.0,
    };
    restore.skins = each("skin", &graph.skins, |skin| restore.skin(scene, skin))?;
    for (index, node) in graph.nodes.iter().enumerate() {
        restore.node(scene, index, node).at(format_args!("node {index}"))?;
    }
    limits::check_particles(restore.particles)?;
    for format::PathSettings { path, appearance } in &graph.paths {
        let appearance = restore.materials.appearance(appearance)?;
        // Now, and not when the model is added, is the time to refuse it.
        scene
            .edit(gone)?
            .set_appearance(appearance.clone())
            .map_err(Cause::from)
            .at(format_args!("path {path}"))?;
        restore.on_paths.settings.push((plan.path(*path)?, appearance));
    }

    units::convert(scene, built.hook.id(), built.conversion)?;

    let on_paths = OnPaths { root: built.root_position, ..restore.on_paths };
    if !job.is_whole && !on_paths.is_empty() {
        job.warn(Warning::NeedsPaths);
    }
    if built.hook.id() != scene.root() && scene.node(&built.hook)?.name().is_none() {
        scene.edit(&built.hook)?.set_name(job.name);
    }
    Ok(Model { on_paths, ..Model::new(built.hook) })
}

struct Restore<'a> {
    data: &'a Data<'a>,
    plan: &'a Plan<'a>,
    nodes: &'a [NodeId],
    edges: &'a [EdgeId],
    texts: Texts,
    /// What stands for a node that had been deleted.
    gone: NodeId,
    materials: appearance::Materials,
    meshes: Vec<Mesh>,
    skins: Vec<Skin>,
    clips: Vec<Clip>,
    on_paths: OnPaths,
    /// The most that the emitters so far have at a time.
    particles: f64,
}

impl Restore<'_> {
    fn node(
        &mut self,
        scene: &mut Scene,
        index: usize,
        source: &format::Node,
    ) -> Result<(), Cause> {
        let format::Node {
            name,
            tag,
            children: _,
            local: placement,
            content,
            appearance,
            control: choice,
            morph_weights,
            skin,
            behaviour,
            emitter,
            rig,
            variants,
            aspect,
            extras,
            metadata,
        } = source;
        let mut node = scene.edit(self.nodes[index])?;
        if let Some(name) = name {
            node.set_name(&**name);
        }
        if let Some(tag) = tag {
            node.set_tag(decimal("tag", tag)?);
        }
        if let Some(placement) = placement {
            node.set_local(local(placement))?;
        }
        if let Some(content) = content {
            self.content(&mut node, content)?;
            self.spend_on_instances(node.get(), index)?;
        }
        if let Some(appearance) = appearance {
            node.set_appearance(self.materials.appearance(appearance)?)?;
        }
        node.set_control(choice.as_ref().map(control))?.set_morph_weights(morph_weights)?;
        if let &Some(skin) = skin {
            let skin = pick("skin", &self.skins, skin)?;
            let joints = skin.inverse_binds().len().saturating_mul(self.plan.paths_to[index]);
            self.data.spend(joints, size_of::<u32>())?;
            node.set_skin(skin.clone())?;
        }
        if let Some(behaviour) = behaviour {
            node.attach(self.behaviour(self.nodes[index], behaviour)?);
        }
        if let Some(emitter) = emitter {
            let emitter = motion::emitter(emitter)?;
            self.particles += emitter.most_particles();
            node.attach(emitter);
        }
        if let Some(rig) = rig {
            node.attach(self.rig(rig)?);
        }
        if let Some(variants) = variants {
            node.attach(self.materials.variants(variants, &self.texts)?);
        }
        if let &Some(aspect) = aspect {
            node.set_aspect(aspect)?;
        }
        if let Some(text) = self.texts.get(*extras)? {
            self.data.spend(1, text.len())?;
            node.attach(text.parse::<Extras>().map_err(|error| error.cause)?);
        }
        if let Some(text) = self.texts.get(*metadata)? {
            node.attach(NodeMetadata(text));
        }
        Ok(())
    }
}

struct Texts(Vec<Arc<str>>);

impl Texts {
    fn get(&self, index: Option<format::Text>) -> Result<Option<Arc<str>>, Cause> {
        index.map(|index| pick("text", &self.0, index).cloned()).transpose()
    }
}

fn pick<'a, T>(what: &str, list: &'a [T], index: usize) -> Result<&'a T, Cause> {
    list.get(index).ok_or_else(|| malformed!("there is no {what} {index}, only {}", list.len()))
}

/// Converts a list, and says in which item any fault is.
fn each<T, U>(
    what: &str,
    list: &[T],
    mut convert: impl FnMut(&T) -> Result<U, Cause>,
) -> Result<Vec<U>, Cause> {
    list.iter()
        .enumerate()
        .map(|(index, item)| convert(item).at(format_args!("{what} {index}")))
        .collect()
}

fn decimal(what: &str, digits: &str) -> Result<u64, Cause> {
    digits.parse().map_err(|_| malformed!("its {what} is not a whole number of 64 bits"))
}

/// The numbers in a buffer view, `N` at a time.
fn numbers<const N: usize>(data: &Data, view: Option<Numbers>) -> Result<Vec<[f64; N]>, Cause> {
    let Some(view) = view else { return Ok(Vec::new()) };
    let bytes = data.view(view)?;
    if !bytes.len().is_multiple_of(size_of::<[f64; N]>()) {
        return Err(malformed!("{view} ends in the middle of a value"));
    }
    data.spend(bytes.len(), 1)?;
    let values = bytes.as_chunks().0.as_chunks::<N>().0;
    Ok(values.iter().map(|value| value.map(f64::from_le_bytes)).collect())
}

fn local(source: &format::Local) -> Local {
    match *source {
        format::Local::Trs(ref own) => Local::Trs(trs(own)),
        format::Local::Pivoted { trs: ref own, pivot } => {
            Local::Pivoted { trs: trs(own), pivot: pivot.into() }
        }
        format::Local::Translation(offset) => Local::Translation(offset.into()),
        format::Local::Rotation { axis, angle } => {
            Local::Rotation { angle: rad(angle), axis: axis.into() }
        }
        format::Local::Scale(scale) => Local::Scale(scale.into()),
        format::Local::Joint(ref joint) => Local::Joint(Joint {
            kind: joint.kind.into(),
            rest: trs(&joint.rest),
            axis: joint.axis.into(),
            limits: joint.limits.map(|[low, high]| low..=high),
            value: joint.value,
        }),
        format::Local::Matrix(ref numbers) => Local::Matrix(matrix(numbers)),
    }
}

fn trs(source: &format::Trs) -> Trs {
    Trs {
        translation: source.translation.into(),
        rotation: source.rotation.map_or(Quat::IDENTITY, Quat::from_array),
        scale: source.scale.map_or(Vec3::ONE, Vec3::from),
    }
}

fn matrix(numbers: &[f64; 12]) -> Transform {
    Transform::from_matrix(DAffine3::from_cols_array(numbers).into())
}

fn control(source: &format::Control) -> Control {
    match source {
        format::Control::Switch(child) => Control::Switch(child.map_or(Switch::Off, Switch::Child)),
        format::Control::Weights(weights) => Control::Switch(Switch::Weights(weights.clone())),
        format::Control::Lod(thresholds) => Control::Lod(Lod { thresholds: thresholds.clone() }),
        format::Control::OnScreen(anchor) => Control::OnScreen((*anchor).into()),
        format::Control::Billboard(billboard) => Control::Billboard((*billboard).into()),
    }
}
