//! The things that are put in the scene.
//!
//! Each mix of features is a shader for the driver to compile, which costs as much as hundreds of
//! frames. So a prop has one unusual feature, and only a plain one is given more.

use pleach::math::Vec4;
use pleach::mesh::MorphTarget;
use pleach::prelude::*;

use crate::dice::Dice;

/// The tag of a mesh with no unusual feature.
pub(crate) const PLAIN: u64 = 1;

/// Makes a prop, which is not yet attached.
pub(crate) fn prop(scene: &mut Scene, dice: &mut Dice) -> pleach::Result<Hook> {
    let node = match dice.below(16) {
        0 => return creature(scene, dice),
        1 => Node::emitter(emitter(dice)).material(Material::unlit(Color::WHITE)),
        2 => Node::lod([12.0]).children([solid(dice)?, solid(dice)?]),
        3 => Node::switch(Switch::Child(dice.below(3))).children([solid(dice)?, solid(dice)?]),
        4 => Node::billboard(Billboard::Screen).child(solid(dice)?),
        5 => Label::new(format!("{:07}", dice.salt())).size(8.0).into(),
        6 => strokes(dice),
        7 => solid(dice)?.fill(dice.choose([Fill::Wireframe, Fill::FacesAndEdges])),
        8 => Node::new().child(solid(dice)?.sections(&[HalfSpace::new(Vec3::ZERO, Vec3::X)])),
        9 => Node::mesh(mesh(dice)?).material(material(dice)?),
        10 | 11 => Node::new().child(solid(dice)?.behave(behaviour(scene, dice))),
        12 => Node::new(),
        _ => solid(dice)?.tag(PLAIN),
    };
    Ok(scene.insert(node.translate(dice.point(2.0)).name(format!("{:07}", dice.salt())))?)
}

fn solid(dice: &mut Dice) -> pleach::Result<Node> {
    Ok(Node::mesh(mesh(dice)?))
}

/// A new mesh, or now and then one that is likely to be in the scene already.
pub(crate) fn mesh(dice: &mut Dice) -> pleach::Result<Mesh> {
    let (radius, slices) = (dice.between(0.2, 0.7) as f32, 3 + dice.below(6) as u32);
    let radius = f32::from_bits(radius.to_bits() ^ (dice.salt() % 61));
    Ok(match dice.below(4) {
        0 => Sphere::new(radius).slices(slices).stacks(4).into_mesh(),
        1 => Cone::new(radius, 1.0).slices(slices).stacks(1).into_mesh(),
        2 => Cube::new(radius).into_mesh(),
        _ => Cube::new(0.5).into_mesh(),
    }?)
}

pub(crate) fn pixels(dice: &mut Dice) -> pleach::Result<Pixels> {
    let [width, height] = [(); 2].map(|()| 3 + 2 * dice.below(20) as u32);
    let colors = [dice.color(), Color::srgb_hex(dice.salt() & 0xff_ffff)];
    Ok(Pixels::from_fn(width, height, |uv| colors[usize::from(uv.x < 0.6)])?)
}

fn material(dice: &mut Dice) -> pleach::Result<Material> {
    let color = dice.color();
    Ok(match dice.below(32) {
        0 => {
            let shade = "vec4 shade(Surface surface) { return vec4(surface.uv, 0.5, 1.0); }";
            Material::custom(Shader::new(format!("// {:07}\n{shade}", dice.salt())))
        }
        1..8 => {
            let normal_map = Some(pixels(dice)?.into());
            Material::lambert(color).shading(Physical { normal_map, ..Physical::default() })
        }
        8..20 => Material::lambert(color),
        _ => Material::unlit(color).texture(pixels(dice)?),
    })
}

fn strokes(dice: &mut Dice) -> Node {
    let points = [(); 6].map(|()| dice.point(0.6).as_vec3());
    let shape = dice.choose([MeshBuilder::points(points), MeshBuilder::line_loop(points)]);
    Node::mesh(shape.name(format!("{:07}", dice.salt())))
}

fn emitter(dice: &mut Dice) -> Emitter {
    let emitter = Emitter::new(dice.between(5.0, 60.0), 0.5).gravity(Vec3::NEG_Y);
    if dice.one_in(2) { emitter.trail() } else { emitter }
}

fn behaviour(scene: &Scene, dice: &mut Dice) -> Behaviour {
    let target = scene.paths().nth(dice.below(32)).map_or(scene.root_path(), |path| path.id());
    match dice.below(6) {
        0 => Spin::new(Vec3::Y, dice.angle()).into(),
        1 => Orbit::new(1.0, 3.0).eccentricity(0.5).into(),
        2 => Wobble::new(Vec3::X, dice.angle(), 2.0).into(),
        3 => LookAt::new(target).into(),
        4 => Follow::new(target).lag(0.3).top_speed(2.0).into(),
        _ => Behaviour::stepped(|scene, tick| {
            Ok(scene.edit(tick.node)?.rotate_by(rad(tick.delta), Vec3::Z).map(drop)?)
        }),
    }
}

/// A skinned, morphed tetrahedron on two joints, with two clips.
fn creature(scene: &mut Scene, dice: &mut Dice) -> pleach::Result<Hook> {
    let corners = [Vec3::ZERO, Vec3::X, Vec3::Y, Vec3::Z];
    let swollen = MorphTarget { positions: corners.to_vec(), ..MorphTarget::default() };
    let body = MeshBuilder::triangles(corners)
        .indices([0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3])
        .joints([0, 0, 1, 1].map(|joint| [joint, 0, 0, 0]))
        .weights([Vec4::X; 4])
        .morph_targets([swollen])
        .name(format!("{:07}", dice.salt()));
    let hook = scene.insert(Node::new().translate(dice.point(2.0)))?;
    let hip = scene.add(&hook, Node::new().name("hip"))?;
    let knee = scene.add(hip, Node::hinge(Vec3::X).name("knee"))?;
    let body = scene.add(&hook, Node::mesh(body).name("body").morph_weights([0.1]))?;
    let skin = Skin::new(scene, &hook, [hip, knee].map(|joint| (joint, Transform::IDENTITY)))?;
    scene.edit(body)?.set_skin(skin)?;
    for name in ["walk", "rest"] {
        let channels = [
            Channel::rotation("hip", Vec3::Z, [0.0, 1.0].map(|time| (time, dice.angle()))),
            Channel::angle("knee", [0.0, 0.4, 1.0].map(|time| (time, dice.angle()))).smooth(),
            Channel::morph_weights("body", [(0.0, [0.1]), (0.7, [0.6])]),
            Channel::color("body", [0.0, 2.0].map(|time| (time, dice.color()))),
        ];
        scene.add_clip(&hook, Clip::new(name, channels)?)?;
    }
    scene.play(&hook, "walk")?;
    Ok(hook)
}

/// One of a few sets of lights: most often, none.
pub(crate) fn lamps(dice: &mut Dice) -> Node {
    let sun = Node::light(Light::directional().shadows()).facing(dice.point(1.0), Vec3::Y);
    let spot = Node::light(Light::spot(deg(30.0), deg(50.0)).shadows()).translate(Vec3::Z * 8.0);
    let bulb = Node::light(Light::point().color(dice.color())).translate(dice.point(4.0));
    match dice.below(12) {
        0 => Node::new().children([sun, Node::light(Light::ambient(0.2))]),
        1 => Node::new().children([spot, bulb]),
        _ => Node::new(),
    }
}
