//! Every value that a setter can change, against a model in which each has a history of its own.

use pleach_graph::{
    Attachment, CapStyle, Control, Dashes, EdgeStyle, Field, Fill, Image, Layers, Local, Material,
    Node, NodeId, NodeMut, NodeRef, Particle, Pixels, Result, Scene, Skin, Switch,
};
use pleach_math::{Axis, Color, DVec3, HalfSpace, Transform, Vec3, deg};
use pleach_mesh::Cube;
use proptest::collection::vec;
use proptest::prelude::*;

use crate::seeded;

#[derive(Clone, Debug)]
struct Mass(u8);
impl Attachment for Mass {}

#[derive(Clone, Debug)]
struct Price(u8);
impl Attachment for Price {}

struct Stage {
    node: NodeId,
    hinge: NodeId,
    sparks: NodeId,
    images: [Image; 4],
    screen: Image,
}

fn pixel(red: u8) -> Pixels {
    Pixels::new(1, 1, [red, 0, 0, 255]).unwrap()
}

fn red(n: u8) -> Color {
    Color::linear(f32::from(n) / 4.0, 0.0, 0.0)
}

/// How to set one value to the `n`th of four, and how to read it.
type Value = (fn(&mut Scene, &Stage, u8) -> Result<()>, fn(&Scene, &Stage) -> String);

macro_rules! of_node {
    ($id:ident, $set:expr, $get:expr) => {
        (
            |scene, stage, n| {
                let set: fn(&mut NodeMut<'_>, u8) = $set;
                scene.edit(stage.$id).map(|mut node| set(&mut node, n))
            },
            |scene, stage| format!("{:?}", scene.node(stage.$id).map($get)),
        )
    };
}

fn pivoted(node: NodeRef<'_>) -> (pleach_math::Trs, DVec3) {
    match node.rest_local() {
        Local::Trs(trs) => (trs, DVec3::ZERO),
        Local::Pivoted { trs, pivot } => (trs, pivot),
        other => panic!("{other:?}"),
    }
}

const VALUES: &[Value] = &[
    of_node!(node, |it, n| _ = it.set_translation([n, 0, 0]), |it| pivoted(it).0.translation),
    of_node!(node, |it, n| _ = it.set_rotation(deg(n.into()), Vec3::Z), |it| pivoted(it)
        .0
        .rotation),
    of_node!(node, |it, n| _ = it.set_scale(f32::from(n)), |it| pivoted(it).0.scale),
    of_node!(node, |it, n| _ = it.set_pivot([0, n, 0]), |it| pivoted(it).1),
    of_node!(hinge, |it, n| _ = it.set_angle(deg(n.into())), |it| it.rest_local().angle()),
    of_node!(node, |it, n| _ = it.set_color(red(n)), |it| it.rest_color()),
    of_node!(node, |it, n| _ = it.set_opacity(red(n).r), |it| it.rest_opacity()),
    of_node!(node, |it, n| _ = it.set_material(Material::unlit(red(n))), |it| &it
        .appearance()
        .material),
    of_node!(node, |it, n| _ = it.set_fill(Fill::ALL[usize::from(n % 2)]), |it| it
        .appearance()
        .fill),
    of_node!(node, |it, n| _ = it.set_edges(EdgeStyle::default().width(n.into())), |it| &it
        .appearance()
        .edges),
    of_node!(node, |it, n| _ = it.set_caps(CapStyle::default().color(red(n))), |it| &it
        .appearance()
        .caps),
    of_node!(node, |it, n| _ = it.set_dashes(Dashes { dash: 1.0, gap: n.into() }), |it| it
        .appearance()
        .dashes),
    of_node!(node, |it, n| _ = it.set_decal(n), |it| it.appearance().decal),
    of_node!(node, |it, n| _ = it.set_on_top(n > 1), |it| it.appearance().on_top),
    of_node!(node, |it, n| _ = it.set_layers(Layers(n.into())), |it| it.appearance().layers),
    of_node!(node, |it, n| _ = it.set_visible(n > 1), |it| it.appearance().visible),
    of_node!(node, |it, n| _ = it.set_overriding(n > 1), |it| it.appearance().overrides),
    of_node!(node, |it, n| _ = it.set_sections(&[HalfSpace::new([n, 0, 0], Vec3::X)]), |it| &it
        .appearance()
        .sections),
    of_node!(node, |it, n| _ = it.set_mesh(Cube::new(1.0 + f32::from(n))), |it| it
        .content_bounds()),
    of_node!(node, |it, n| _ = it.set_name("a".repeat(n.into())), |it| it.name()),
    of_node!(node, |it, n| _ = it.set_tag(u64::from(n)), |it| it.tag()),
    of_node!(node, |it, n| _ = it.set_aspect(1.0 + f64::from(n)), |it| it.aspect()),
    of_node!(node, |it, n| _ = it.set_switch(Switch::Child(n.into())), |it| it.rest_control()),
    of_node!(node, |it, n| _ = it.set_morph_weights(&[n.into()]), |it| it.rest_morph_weights()),
    of_node!(
        sparks,
        |it, n| _ = it.set_particles(&[Particle { position: Vec3::X, size: 1.0, color: red(n) }]),
        |it| (it.content(), it.particles())
    ),
    (
        |scene, stage, n| {
            let bind = Transform::from_translation([n, 0, 0]);
            let skin = Skin::new(scene, scene.root(), [(stage.hinge, bind)])?;
            scene.edit(stage.node)?.set_skin(skin).map(drop)
        },
        |scene, stage| format!("{:?}", scene.node(stage.node).unwrap().skin()),
    ),
    (
        |scene, stage, n| {
            scene.edit(stage.node)?.set_texture(stage.images[usize::from(n)].clone()).map(drop)
        },
        |scene, stage| format!("{:?}", scene.node(stage.node).unwrap().appearance().texture),
    ),
    (
        |scene, stage, n| scene.edit_path(stage.node)?.set_color(red(n)).map(drop),
        |scene, stage| {
            format!("{:?}", scene.path(stage.node).unwrap().settings().and_then(|it| it.color))
        },
    ),
    (
        |scene, stage, n| scene.edit_path(stage.node)?.set_visible(n > 1).map(drop),
        |scene, stage| {
            format!("{:?}", scene.path(stage.node).unwrap().settings().and_then(|it| it.visible))
        },
    ),
    (
        |scene, _, n| {
            scene.set_up(if n > 1 { Axis::Z } else { Axis::Y });
            Ok(())
        },
        |scene, _| format!("{:?}", scene.up()),
    ),
    (
        |scene, _, n| {
            scene.set_path_budget(100 + usize::from(n));
            Ok(())
        },
        |scene, _| scene.path_budget().to_string(),
    ),
    (
        |scene, stage, n| {
            scene.replace_image(&stage.screen, pixel(n));
            Ok(())
        },
        |_, stage| format!("{:?}", stage.screen.pixels().0.rgba()),
    ),
    of_node!(
        node,
        |it, n| if n == 0 { _ = it.remove_attachment::<Mass>() } else { _ = it.attach(Mass(n)) },
        |it| it.attachment::<Mass>().map(|mass| mass.0)
    ),
    of_node!(node, |it, n| it.attachment_mut::<Price>().unwrap().0 = n, |it| it
        .attachment::<Price>()
        .map(|price| price.0)),
];

impl Stage {
    fn new(scene: &mut Scene) -> Result<Self> {
        Ok(Self {
            node: scene.add(scene.root(), Node::new().attach(Price(0)))?,
            hinge: scene.add(scene.root(), Node::hinge(Vec3::Z))?,
            sparks: scene.add(scene.root(), Node::new())?,
            images: [0, 1, 2, 3].map(|n| Image::new(pixel(n))),
            screen: Image::new(pixel(0)),
        })
    }

    fn read(&self, scene: &Scene) -> Vec<String> {
        VALUES.iter().map(|(_, get)| get(scene, self)).collect()
    }

    /// Sets values, with poses between the edits that must never be taken for them.
    fn set(&self, scene: &mut Scene, edits: &[Edit]) -> Result<()> {
        for &(value, n, pose) in edits {
            VALUES[value].0(scene, self, n)?;
            let before = self.read(scene);
            self.pose(scene, pose)?;
            assert_eq!(self.read(scene), before);
        }
        Ok(())
    }

    fn pose(&self, scene: &mut Scene, which: u8) -> Result<()> {
        let node = self.node;
        match which {
            0 => scene.animate(node, Field::Translation)?.set_translation([9, 9, 9]).map(drop),
            1 => scene.animate(node, Field::Rotation)?.set_rotation(deg(99.0), Vec3::X).map(drop),
            2 => scene.animate(node, Field::Color)?.set_color(Color::BLUE).map(drop),
            3 => scene.animate(node, Field::Control)?.set_switch(Switch::Off).map(drop),
            4 => scene.animate(node, Field::MorphWeights)?.set_morph_weights(&[9.0]).map(drop),
            5 => scene.animate(self.hinge, Field::JointValue)?.set_angle(deg(99.0)).map(drop),
            6 => scene.return_to_rest(node, Field::Translation),
            7 => scene.return_to_rest(node, Field::Color),
            _ => Ok(()),
        }
    }

    /// What animation may pose, as it is shown.
    fn shown(&self, scene: &Scene) -> impl PartialEq + std::fmt::Debug + use<> {
        let node = scene.node(self.node).unwrap();
        let control: Option<Control> = node.control().cloned();
        let angle = scene.node(self.hinge).unwrap().angle();
        (node.local(), node.appearance().color, control, node.morph_weights().to_vec(), angle)
    }
}

/// Which value, what to set it to, and what to pose afterwards.
type Edit = (usize, u8, u8);

/// No value is set twice, so that each either changes or does not.
fn edits() -> impl Strategy<Value = Vec<Edit>> {
    vec((0..VALUES.len(), 0..4_u8, 0..24_u8), 0..20).prop_map(|mut edits| {
        edits.sort_by_key(|edit| edit.0);
        edits.dedup_by_key(|edit| edit.0);
        edits
    })
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn undo_puts_back_only_what_its_step_changed(start in edits(), step in edits(), later in edits()) {
        let mut scene = Scene::new();
        let stage = Stage::new(&mut scene)?;
        stage.set(&mut scene, &start)?;
        let before = stage.read(&scene);
        let (first, rest) = step.split_at(step.len() / 2);
        scene.record("step", |scene| stage.set(scene, first))?;
        scene.continue_recording("step", |scene| scene.record("inner", |scene| stage.set(scene, rest)))?;
        let after = stage.read(&scene);
        stage.set(&mut scene, &later)?;
        let latest = stage.read(&scene);

        scene.undo()?;
        for (value, undone) in stage.read(&scene).iter().enumerate() {
            if before[value] != after[value] {
                prop_assert_eq!(undone, &before[value], "value {}", value);
            } else if step.iter().all(|edit| edit.0 != value) {
                prop_assert_eq!(undone, &latest[value], "value {}", value);
            }
        }
        scene.redo()?;
        prop_assert_eq!(stage.read(&scene), latest);
    }

    #[test]
    fn a_failed_step_leaves_every_value_as_it_was(start in edits(), step in edits()) {
        let mut scene = Scene::new();
        let stage = Stage::new(&mut scene)?;
        stage.set(&mut scene, &start)?;
        let before = stage.read(&scene);
        let fails = |scene: &mut Scene| stage.set(scene, &step).and(scene.remove(scene.root()));
        prop_assert!(scene.record("fails", fails).is_err());
        prop_assert_eq!(stage.read(&scene), before);
    }

    #[test]
    fn without_poses_a_scene_is_as_if_it_had_never_had_any(edits in edits()) {
        let [mut scene, mut unposed] = [Scene::new(), Scene::new()];
        let [stage, other] = [Stage::new(&mut scene)?, Stage::new(&mut unposed)?];
        stage.set(&mut scene, &edits)?;
        edits.iter().try_for_each(|&(value, n, _)| VALUES[value].0(&mut unposed, &other, n))?;
        let pose = stage.shown(&scene);
        prop_assert_eq!(scene.without_poses(|scene| stage.shown(scene)), other.shown(&unposed));
        prop_assert_eq!(stage.shown(&scene), pose);
    }
}
