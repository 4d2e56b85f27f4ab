//! The words for a node and what it holds, which the outline and Graphviz share.

use std::sync::Arc;

use pleach_math::{DVec3, Lens, Quat, Trs, Vec3};
use pleach_mesh::Mesh;

use crate::store::Map;
use crate::{
    Appearance, Content, Control, JointKind, Local, Material, NodeRef, Quoted, Switch, Texture,
};

/// A mesh, material or image as it is referred to: equal ones have one number.
pub(super) struct Resource {
    pub(super) kind: &'static str,
    pub(super) number: usize,
    pub(super) note: String,
    pub(super) is_first_use: bool,
}

impl std::fmt::Display for Resource {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} {} ({})", self.kind, self.number, self.note)
    }
}

#[derive(Default)]
pub(super) struct Numbering<'a> {
    meshes: Map<&'a Mesh, usize>,
    materials: Map<*const Material, usize>,
    images: Map<u64, usize>,
}

fn resource<K: Eq + std::hash::Hash>(
    known: &mut Map<K, usize>,
    key: K,
    kind: &'static str,
    note: String,
) -> Resource {
    let next = known.len() + 1;
    let number = *known.entry(key).or_insert(next);
    Resource { kind, number, note, is_first_use: number == next }
}

impl<'a> Numbering<'a> {
    /// The meshes, materials and images that a node names itself.
    pub(super) fn resources(&mut self, node: NodeRef<'a>) -> Vec<Resource> {
        let mut used = Vec::new();
        used.extend(node.content().instances().map(|own| self.mesh(&own.mesh)));
        for part in node.content().parts() {
            used.push(self.mesh(&part.mesh));
            part.material.iter().for_each(|own| self.material(own, &mut used));
        }
        node.appearance().material.iter().for_each(|own| self.material(own, &mut used));
        used.extend(node.appearance().texture.iter().map(|own| self.image(own)));
        used
    }

    fn mesh(&mut self, mesh: &'a Mesh) -> Resource {
        let note = match mesh.name() {
            Some(name) => Quoted(name).inside(),
            None => format!("{} vertices", mesh.positions().len()),
        };
        resource(&mut self.meshes, mesh, "mesh", note)
    }

    fn material(&mut self, material: &Arc<Material>, used: &mut Vec<Resource>) {
        let note = match &material.name {
            Some(name) => Quoted(name).inside(),
            None => material.diffuse.to_string(),
        };
        used.push(resource(&mut self.materials, Arc::as_ptr(material), "material", note));
        used.extend(material.textures().map(|texture| self.image(texture)));
    }

    fn image(&mut self, texture: &Texture) -> Resource {
        let size = texture.image.pixels().0.size();
        resource(&mut self.images, texture.image.id(), "image", format!("{}x{}", size.x, size.y))
    }
}

/// The node's name in quotes, or else what kind of node it is.
pub(super) fn title(node: NodeRef<'_>) -> String {
    match node.name() {
        Some(name) => Quoted(name).to_string(),
        None if node.is_root() => "root".into(),
        None => node.kind().into(),
    }
}

/// All that a node says, but for its name and resources.
pub(super) fn properties(node: NodeRef<'_>) -> Vec<String> {
    let mut words = local(&node.local());
    words.extend(node.control().map(control));
    match node.content() {
        Content::Light(own) => words.push(own.to_string()),
        Content::Camera(Lens::Perspective { fov, .. }) => {
            words.push(format!("lens {}°", number(fov.degrees())))
        }
        Content::Camera(Lens::OffAxis { fov, .. }) => {
            words.push(format!("lens {}°, off its axis", number(fov.degrees())))
        }
        Content::Camera(Lens::Orthographic { height, .. }) => {
            words.push(format!("lens {} high", number(*height)))
        }
        Content::Camera(other) => words.push(format!("{other:?}")),
        Content::Instances(own) => words.push(format!("{} instances", own.positions.len())),
        Content::Particles => words.push(format!("{} particles", node.particles().len())),
        Content::Mesh(_) | Content::Empty => {}
    }
    words.extend(node.aspect().map(|aspect| format!("aspect {}", number(aspect))));
    words.extend(appearance(node.appearance()));
    words.extend(node.tag().map(|tag| format!("tag {tag}")));
    words
}

fn local(local: &Local) -> Vec<String> {
    match local {
        Local::Trs(own) => trs(own),
        Local::Pivoted { trs: own, pivot } => {
            [trs(own), vec![format!("pivot {}", vector(*pivot))]].concat()
        }
        Local::Translation(offset) => vec![format!("at {}", vector(*offset))],
        Local::Rotation { angle, axis } => vec![turn(angle.degrees(), *axis)],
        Local::Scale(scale) => vec![factors(*scale)],
        Local::Matrix(matrix) => {
            let [x, y, z] = [0, 1, 2].map(|axis| vector(matrix.linear.col(axis).into()));
            vec![format!("at {}", vector(matrix.translation)), format!("axes {x} {y} {z}")]
        }
        Local::Joint(joint) => {
            let amount = |value: f64| match joint.kind {
                JointKind::Hinge => format!("{}°", number(value.to_degrees())),
                JointKind::Slider => number(value),
            };
            let motion = if joint.kind == JointKind::Hinge { "hinge" } else { "slider" };
            let mut words = trs(&joint.rest);
            words.push(format!("{motion} {} on {}", amount(joint.value), vector(joint.axis)));
            let limits = joint.limits.iter();
            words.extend(
                limits.map(|to| format!("limits {} to {}", amount(*to.start()), amount(*to.end()))),
            );
            words
        }
    }
}

fn trs(trs: &Trs) -> Vec<String> {
    let (axis, angle) = trs.rotation.as_dquat().to_axis_angle();
    let words = [
        (trs.translation != DVec3::ZERO).then(|| format!("at {}", vector(trs.translation))),
        (trs.rotation != Quat::IDENTITY).then(|| turn(angle.to_degrees(), axis)),
        (trs.scale != Vec3::ONE).then(|| factors(trs.scale)),
    ];
    words.into_iter().flatten().collect()
}

/// A small factor is written in full, as it would otherwise round to a scale of zero.
fn factors(scale: Vec3) -> String {
    let is_small = |factor: f32| factor != 0.0 && factor.abs() < 0.01;
    let [x, y, z] = (scale.to_array())
        .map(|factor| if is_small(factor) { format!("{factor:?}") } else { number(factor.into()) });
    format!("scale ({x}, {y}, {z})")
}

fn turn(degrees: f64, axis: DVec3) -> String {
    format!("turned {}° about {}", number(degrees), vector(axis))
}

fn control(control: &Control) -> String {
    match control {
        Control::Switch(Switch::Off) => "showing no child".into(),
        Control::Switch(Switch::Child(position)) => format!("showing child {position}"),
        Control::Switch(Switch::Weights(weights)) => format!("weights {weights:?}"),
        Control::Lod(lod) => format!("levels at {:?} pixels", lod.thresholds),
        Control::OnScreen(anchor) => format!("at the {}", anchor.name()),
        Control::Billboard(billboard) => format!("facing {billboard:?}").to_lowercase(),
    }
}

fn appearance(own: &Appearance) -> impl Iterator<Item = String> {
    let words = [
        own.color.map(|color| format!("colour {color}")),
        own.color_map.as_ref().map(|map| {
            format!(
                "colours by {} from {} to {}",
                Quoted(&map.scalar),
                map.range.start(),
                map.range.end()
            )
        }),
        own.opacity.map(|opacity| format!("opacity {}", number(opacity.into()))),
        own.fill.map(|own| own.name().into()),
        own.edges.as_ref().map(|own| format!("creases past {}°", number(own.crease.degrees()))),
        own.caps.as_ref().map(|own| own.hatching.map_or("plain caps", |_| "hatched caps").into()),
        own.dashes.map(|own| if own.gap > 0.0 { "dashed" } else { "not dashed" }.into()),
        own.decal.map(|own| format!("decal {own}")),
        own.sections.as_ref().map(|planes| format!("{} section planes", planes.len())),
        own.on_top.map(|own| if own { "on top" } else { "not on top" }.into()),
        own.layers.map(|own| format!("layers {own}")),
        own.overrides.then(|| "overriding".into()),
        (own.visible == Some(false)).then(|| "hidden".into()),
    ];
    words.into_iter().flatten()
}

fn vector(vector: DVec3) -> String {
    format!("({}, {}, {})", number(vector.x), number(vector.y), number(vector.z))
}

/// To three decimal places, with no trailing zeros and no negative zero.
fn number(value: f64) -> String {
    ((value * 1e3).round() / 1e3 + 0.0).to_string()
}
