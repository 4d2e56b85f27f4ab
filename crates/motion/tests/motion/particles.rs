//! Emitters and their trails.

use pleach_graph::{Node, Particle, ViewState};
use pleach_math::{Camera, Color, Vec3, deg};
use pleach_motion::{Emitter, NodeMotion, Route};

use crate::{Stage, assert_near, slide};

fn particles(emitter: Emitter, seconds: f64) -> Vec<Particle> {
    let mut stage = Stage::default();
    let node = stage.add(Node::emitter(emitter));
    stage.at(seconds).node(node).unwrap().particles().to_vec()
}

#[test]
fn a_particle_flies_and_changes_over_its_life() {
    let emitter = Emitter::new(1.0, 2.0)
        .velocity([3.0, 0.0, 0.0])
        .spread(deg(0.0))
        .gravity([0.0, -8.0, 0.0])
        .colors([Color::RED, Color::BLUE])
        .sizes([0.0, 4.0, 2.0]);
    for seconds in [1.5, 1e9 + 0.5] {
        let [old, young] = particles(emitter.clone(), seconds)[..] else { panic!("not two") };
        assert_near(old.position.into(), [4.5, -9.0, 0.0]);
        assert_near(young.position.into(), [1.5, -1.0, 0.0]);
        assert_eq!((old.size, young.size, old.color), (3.0, 2.0, Color::linear(0.25, 0.0, 0.75)));
    }
}

#[test]
fn the_spread_is_filled_evenly_and_the_seed_decides_how() {
    let emitter = Emitter::new(4000.0, 1.0).velocity(Vec3::NEG_Z).spread(deg(60.0));
    let cloud = particles(emitter.clone(), 2.0001);
    let directions = || cloud.iter().map(|particle| particle.position.normalize());
    assert!(directions().all(|direction| -direction.z > 0.4999));
    assert!((directions().sum::<Vec3>() / 4000.0).abs_diff_eq(Vec3::NEG_Z * 0.75, 0.02));
    assert_eq!(cloud, particles(emitter.clone(), 2.0001));
    assert_ne!(cloud, particles(emitter.seed(1), 2.0001));
}

#[test]
fn a_trail_stays_where_it_was_left_even_far_from_the_origin() {
    let far = 4e12;
    let (mut stage, ship) =
        Stage::playing(Node::new(), slide(Route::ROOT, &[(0.0, far), (100.0, far + 100.0)]));
    let still = Emitter::new(100.0, 1.0).velocity(Vec3::ZERO);
    let [tail, halo] = [still.clone().trail(), still].map(|emitter| {
        stage.scene.add(ship, Node::emitter(emitter).rotate(deg(90.0), Vec3::Z).scale(2.0)).unwrap()
    });
    let scene = stage.at(50.015);
    assert!(scene.node(halo).unwrap().particles().iter().all(|it| it.position == Vec3::ZERO));
    let world = scene.world(tail).unwrap();
    let tail = scene.node(tail).unwrap().particles();
    assert_eq!(tail.len(), 100);
    for (particle, number) in tail.iter().zip(4902..) {
        let x = world.point(particle.position).x - far;
        assert!((x - f64::from(number) / 100.0).abs() < 2e-3, "{number} is at {x}");
    }
}

#[test]
fn a_burst_is_one_draw_and_then_ends() {
    let mut stage = Stage::default();
    let burst = stage.add(Node::emitter(Emitter::new(1024.0, 1.0).start(1.0).stop(1.25)));
    assert!(stage.at(0.5).node(burst).unwrap().particles().is_empty() && stage.motion.is_moving());
    stage.at(1.5);
    let mut state =
        ViewState::new(Camera::looking_at([0.0, 0.0, 9.0], Vec3::ZERO, Vec3::Y), [64, 64]);
    let list = stage.scene.update().draw_list(&mut state).unwrap();
    assert_eq!((list.batches.len(), list.instances.len()), (1, 256));
    assert!(
        stage.at(2.25).node(burst).unwrap().particles().is_empty() && !stage.motion.is_moving()
    );
}

#[test]
fn bad_emitters_are_refused() {
    for (emitter, words) in [
        (Emitter::new(1e12, 1.0), "the number of particles is 1000000000000"),
        (Emitter::new(1.0, f64::NAN).trail(), "lifetime is NaN"),
        (Emitter::new(1.0, 1.0).colors([]), "the number of the emitter's colours is 0"),
    ] {
        let mut stage = Stage::default();
        stage.add(Node::emitter(emitter).name("jet"));
        let refusal = stage.error_at(1.0);
        assert!(refusal.starts_with(r#"node "jet": "#) && refusal.contains(words), "{refusal}");
    }
}
