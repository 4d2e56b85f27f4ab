//! Seeded random graphs, with sharing, every kind of transform, settings on paths, and motion.

use fastrand::Rng;
use pleach_graph::{Billboard, Control, Hook, Local, Lod, Material, Node, Part, Scene, Switch};
use pleach_math::{Angle, Color, Mat3, Transform, Vec3, deg};
use pleach_mesh::Cube;
use pleach_motion::{Channel, Clip, Easing, NodeMotion, Route, SceneClips, Spin};

use super::*;

fn vector(rng: &mut Rng) -> Vec3 {
    Vec3::from_array([(); 3].map(|()| rng.f32() * 3.0 - 1.5))
}

fn angle(rng: &mut Rng) -> Angle {
    deg(rng.f64() * 400.0 - 200.0)
}

fn color(rng: &mut Rng) -> Color {
    Color::linear(rng.f32(), rng.f32(), rng.f32())
}

fn placed(rng: &mut Rng) -> Node {
    let [a, b, c] = [(); 3].map(|()| vector(rng));
    match rng.u8(..8) {
        0 => Node::translation(a),
        1 => Node::rotation(angle(rng), a),
        2 => Node::scaling(a),
        3 => Node::hinge(a).scale(b).translate(c).limits(deg(-90.0), deg(90.0)).angle(angle(rng)),
        4 => Node::slider(a).rotate(angle(rng), b).offset(rng.f64()),
        5 => Node::new()
            .matrix(Transform { linear: Mat3::from_cols(a, b, c), translation: a.into() }),
        6 => Node::new().pivot(a).rotate(angle(rng), b).scale(c),
        _ => Node::new().translate(a).rotate(angle(rng), b),
    }
}

fn dressed(rng: &mut Rng) -> Node {
    let node = placed(rng);
    let node = match rng.u8(..4) {
        0 => node,
        1 => node.content(Cube::default().into_mesh().unwrap()),
        2 => node.content(triangle()),
        _ => {
            let parts = [Part::new(triangle(), Material::lambert(color(rng))), triangle().into()];
            node.content(pleach_graph::Content::Mesh(parts.into_iter().collect()))
        }
    };
    match rng.u8(..16) {
        0..3 => node.color(color(rng)),
        3 => node.color(color(rng)).overriding(),
        4 => node.material(Material::physical(color(rng), rng.f32(), rng.f32())),
        5 => node.opacity(rng.f32()),
        6 => node.hidden(),
        7 => node.control(Control::Switch(Switch::Child(rng.usize(..3)))),
        8 => node.control(Control::Lod(Lod { thresholds: vec![50.0] })),
        9 => node.control(Control::Billboard(Billboard::Pixels)),
        10 => node.name("named").tag(rng.u64(..)),
        _ => node,
    }
}

fn channel(route: Route, local: &Local, rng: &mut Rng) -> Channel {
    let times = [0.0, 0.5 + rng.f64(), 2.0];
    let channel = match local {
        Local::Joint(joint) if joint.angle().is_none() => {
            Channel::offset(route, times.map(|at| (at, rng.f64())))
        }
        Local::Joint(_) | Local::Rotation { .. } => {
            Channel::angle(route, times.map(|at| (at, angle(rng) * 0.6)))
        }
        Local::Scale(_) => Channel::scale(route, times.map(|at| (at, vector(rng)))),
        Local::Pivoted { .. } if rng.bool() => {
            Channel::rotation(route, vector(rng), times.map(|at| (at, angle(rng))))
        }
        _ => Channel::translation(route, times.map(|at| (at, vector(rng)))),
    };
    match rng.u8(..4) {
        0 => channel.step(),
        1 => channel.smooth(),
        2 => channel.ease(Easing::InOut),
        _ => channel,
    }
}

fn random_scene(seed: u64) -> Scene {
    let (rng, mut scene) = (&mut Rng::with_seed(seed), Scene::new());
    let (root, mut made) = (scene.root(), Vec::<Hook>::new());
    for _ in 0..rng.usize(2..14) {
        let children = (0..rng.usize(..4)).filter_map(|_| rng.choice(&made).cloned());
        let children = Vec::from_iter(children);
        made.push(scene.insert(dressed(rng).children(children)).unwrap());
    }
    let spinner = Node::new().behave(Spin::new(vector(rng), angle(rng))).child(&made[0]);
    scene.add(root, spinner).unwrap();
    scene.add_all(root, made.iter().rev().take(2)).unwrap();

    let paths = Vec::from_iter(scene.path(root).unwrap().subtree().map(|path| path.id()));
    for _ in 0..rng.usize(..4) {
        let mut path = scene.edit_path(*rng.choice(&paths).unwrap()).unwrap();
        if rng.bool() { path.set_color(color(rng)) } else { path.set_visible(rng.bool()) }.unwrap();
    }
    // The first two are the root and the spinner.
    let targets = Route::all(scene.node(root).unwrap()).skip(2).step_by(2);
    let channels =
        targets.map(|(node, route)| channel(route, &scene.node(node).unwrap().local(), rng));
    let clip = Clip::new("dance", Vec::from_iter(channels)).unwrap();
    scene.add_clip(root, clip).unwrap();
    scene.play(root, 0).unwrap().set_speed(rng.f64() * 2.0).unwrap();
    scene
}

#[test]
fn a_random_graph_comes_back_the_same() {
    for seed in 0..100 {
        let mut scene = random_scene(seed);
        let mut opened = reopen(&mut scene);
        assert_same_graph(&mut opened, &mut scene);
        assert_same_picture(advance(&mut opened, 1.3), advance(&mut scene, 1.3), 1e-6);
    }
}

#[test]
fn a_random_graph_looks_the_same_without_the_extension() {
    for seed in 0..100 {
        let mut scene = random_scene(seed);
        let mut plain = stripped(&mut scene);
        assert_same_picture(&mut plain, &mut scene, 1e-5);
        for seconds in [0.31, 1.77] {
            for scene in [&mut plain, &mut scene] {
                scene.pose(scene.rigs()[0].0, 0, seconds).unwrap();
            }
            assert_same_picture(&mut plain, &mut scene, 1e-2);
        }
    }
}
