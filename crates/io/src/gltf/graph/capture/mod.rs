//! Describing a scene in the extension's terms.

mod appearance;
mod content;
mod motion;

use foldhash::{HashMap, HashSet};
use pleach_graph::{Control, EdgeId, Local, NodeId, NodeRef, PathId, Switch, View};
use pleach_math::{Quat, Transform, Trs, Vec3};

use super::format::{self, Graph, Numbers, Text};
use crate::gltf::metadata::NodeMetadata;
use crate::gltf::write::Document;
use crate::{Cause, Extras, Warning, limits};

/// The graph, and what had to be left out of it. Its binary data goes into `document`.
pub(in crate::gltf) fn capture(
    view: View<'_>,
    document: &mut Document,
) -> Result<(Graph, Vec<Warning>), Cause> {
    let root = view.node(view.root())?;
    let root_path = view.path(view.root_path())?;
    check_skins(root)?;
    let edges = root.subgraph().flat_map(NodeRef::children);
    let mut capture = Capture {
        view,
        document,
        graph: Graph {
            up: view.up().into(),
            nodes: Vec::new(),
            paths: Vec::new(),
            meshes: Vec::new(),
            materials: Vec::new(),
            skins: Vec::new(),
            clips: Vec::new(),
            texts: Vec::new(),
        },
        nodes: root.subgraph().map(NodeRef::id).zip(0..).collect(),
        edges: edges.map(|edge| edge.id).zip(0..).collect(),
        paths: root_path.subtree().map(|path| path.id()).zip(0..).collect(),
        known: Known::default(),
        particles: 0.0,
        report: Vec::new(),
    };
    for node in root.subgraph() {
        let node = capture.node(node);
        capture.graph.nodes.push(node);
    }
    for (path, at) in root_path.subtree().enumerate() {
        if let Some(settings) = at.settings() {
            let appearance = capture.appearance(settings);
            capture.graph.paths.push(format::PathSettings { path, appearance });
        }
    }
    limits::check_particles(capture.particles)?;
    Ok((capture.graph, capture.report))
}

fn check_skins(root: NodeRef<'_>) -> Result<(), Cause> {
    let mut seen = HashSet::default();
    let mut edges = 0;
    let mut joints = 0;
    let skins = root.subgraph().filter_map(NodeRef::skin);
    for skin in skins.filter(|skin| seen.insert((skin.root(), skin.inverse_binds().as_ptr()))) {
        joints += skin.inverse_binds().len();
        for route in skin.routes() {
            edges += route.len();
            limits::check_routes(edges, joints)?;
        }
    }
    Ok(())
}

struct Capture<'a, 'd> {
    view: View<'a>,
    document: &'d mut Document,
    graph: Graph,
    /// The number in the file of everything that is under the root.
    nodes: HashMap<NodeId, usize>,
    edges: HashMap<EdgeId, usize>,
    paths: HashMap<PathId, usize>,
    known: Known<'a>,
    /// The most that the emitters so far have at a time.
    particles: f64,
    report: Vec<Warning>,
}

/// The index of each shared thing that has been listed.
#[derive(Default)]
struct Known<'a> {
    meshes: HashMap<&'a pleach_mesh::Mesh, usize>,
    materials: HashMap<*const pleach_graph::Material, usize>,
    skins: HashMap<(NodeId, *const Transform), (&'a pleach_graph::Skin, usize)>,
    clips: HashMap<(*const u8, *const pleach_motion::Channel), usize>,
    /// By address, which spares a shared text's hashing, and by content.
    text_addresses: HashMap<*const str, Text>,
    texts: HashMap<&'a str, Text>,
}

impl<'a> Capture<'a, '_> {
    fn node(&mut self, node: NodeRef<'a>) -> format::Node {
        let own = node.appearance();
        self.report_attachments(node);
        format::Node {
            name: node.name().map(Into::into),
            tag: node.tag().map(|tag| tag.to_string()),
            children: node.children().map(|edge| self.nodes[&edge.child.id()]).collect(),
            local: Some(node.local()).filter(|it| *it != Local::default()).map(local),
            content: self.content(node),
            appearance: (!own.is_empty()).then(|| Box::new(self.appearance(own))),
            control: node.control().map(control),
            morph_weights: node.morph_weights().into(),
            skin: self.skin(node),
            behaviour: self.behaviour(node).map(Box::new),
            emitter: self.emitter(node).map(Box::new),
            rig: node.attachment().map(|rig| Box::new(self.rig(rig))),
            variants: node.attachment().map(|variants| Box::new(self.variants(variants))),
            aspect: node.aspect(),
            extras: self.text(node.attachment().map(Extras::as_str)),
            metadata: self.text(node.attachment().map(|NodeMetadata(text)| &**text)),
        }
    }

    fn text(&mut self, text: Option<&'a str>) -> Option<Text> {
        let text = text?;
        let Known { text_addresses, texts, .. } = &mut self.known;
        Some(*text_addresses.entry(text).or_insert_with(|| {
            *texts.entry(text).or_insert_with(|| {
                self.graph.texts.push(text.into());
                self.graph.texts.len() - 1
            })
        }))
    }

    fn numbers(&mut self, numbers: &[f64]) -> Option<Numbers> {
        (!numbers.is_empty()).then(|| self.document.binary.view(bytemuck::cast_slice(numbers)))
    }

    fn leave_out(&mut self, what: impl Into<String>, node: NodeRef<'_>) {
        self.report.push(Warning::Unsaved { what: what.into(), node: node.label().to_string() });
    }
}

fn local(local: Local) -> format::Local {
    match local {
        Local::Trs(own) => format::Local::Trs(trs(own)),
        Local::Pivoted { trs: own, pivot } => {
            format::Local::Pivoted { trs: trs(own), pivot: pivot.into() }
        }
        Local::Translation(offset) => format::Local::Translation(offset.into()),
        Local::Rotation { angle, axis } => {
            format::Local::Rotation { axis: axis.into(), angle: angle.radians() }
        }
        Local::Scale(scale) => format::Local::Scale(scale.into()),
        Local::Joint(joint) => format::Local::Joint(Box::new(format::Joint {
            kind: joint.kind.into(),
            rest: trs(joint.rest),
            axis: joint.axis.into(),
            limits: joint.limits.map(|limits| limits.into_inner().into()),
            value: joint.value,
        })),
        Local::Matrix(own) => format::Local::Matrix(matrix(&own)),
    }
}

fn trs(Trs { translation, rotation, scale }: Trs) -> format::Trs {
    format::Trs {
        translation: translation.into(),
        rotation: (rotation != Quat::IDENTITY).then_some(rotation.into()),
        scale: (scale != Vec3::ONE).then_some(scale.into()),
    }
}

fn matrix(transform: &Transform) -> [f64; 12] {
    pleach_math::glam::DAffine3::from_mat4(transform.to_matrix()).to_cols_array()
}

fn control(control: &Control) -> format::Control {
    match control {
        Control::Switch(Switch::Off) => format::Control::Switch(None),
        Control::Switch(Switch::Child(child)) => format::Control::Switch(Some(*child)),
        Control::Switch(Switch::Weights(weights)) => format::Control::Weights(weights.clone()),
        Control::Lod(lod) => format::Control::Lod(lod.thresholds.clone()),
        Control::OnScreen(anchor) => format::Control::OnScreen((*anchor).into()),
        Control::Billboard(billboard) => format::Control::Billboard((*billboard).into()),
    }
}
