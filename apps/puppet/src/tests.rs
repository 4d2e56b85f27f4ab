use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::rig::*;

fn built() -> (Scene, NodeId) {
    let mut scene = Scene::new();
    let puppet = body::puppet(&mut scene).unwrap();
    let puppet = scene.add(scene.root(), puppet).unwrap();
    clips::add(&mut scene, puppet).unwrap();
    (scene, puppet)
}

/// Whether a point of the world is in the box of a path's own mesh.
fn holds(scene: &Scene, names: &str, point: DVec3) -> bool {
    let path = scene.path(scene.find_path(scene.root(), names).unwrap()).unwrap();
    let (inside, bounds) =
        (path.world().inverse().unwrap().point(point), path.node().content_bounds());
    inside.clamp(bounds.min, bounds.max).distance(inside) < 1e-5
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 64,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn limbs_stay_joined_in_any_pose(seconds in 0.0..1.15, angles in prop::array::uniform32(-360.0..360.0)) {
        let (mut scene, puppet) = built();
        scene.pose(puppet, "walk", seconds).unwrap();
        let is_joint = |node: &pleach::graph::NodeRef| matches!(node.local(), pleach::graph::Local::Joint(_));
        let joints: Vec<_> = scene.nodes().filter(is_joint).map(|node| node.id()).collect();
        prop_assert_eq!(joints.len(), 20);
        for (joint, angle) in joints.into_iter().zip(angles) {
            scene.edit(joint).unwrap().set_angle(deg(angle)).unwrap();
        }

        let pivot = |names: &str| scene.world(scene.find_path(puppet, names).unwrap()).unwrap().translation;
        prop_assert!(holds(&scene, "collar", pivot("neck")) && holds(&scene, "skull", pivot("neck")));
        for side in ["left", "right"] {
            let hip = pivot(&format!("{side} leg/hip"));
            prop_assert!(holds(&scene, "pelvis", hip));
            let shoulder = pivot(&format!("{side} arm/shoulder"));
            let (ball, seam) = (format!("{side} arm/shoulder/ball"), shoulder.move_towards(pivot("chest"), 0.1));
            prop_assert!(holds(&scene, &ball, seam) && holds(&scene, "chest", seam));
            for (limb, joint, parts) in [
                ("arm", SHOULDER, ["shoulder/ball", "upper arm"]),
                ("arm", ELBOW, ["upper arm", "forearm"]),
                ("arm", WRIST, ["forearm", "palm"]),
                ("leg", HIP, ["hip/ball", "thigh"]),
                ("leg", KNEE, ["thigh", "shin"]),
                ("leg", ANKLE, ["shin", "heel"]),
            ] {
                let pivot = pivot(&format!("{side} {limb}/{}", joint.name));
                for part in parts {
                    prop_assert!(holds(&scene, &format!("{side} {limb}/{part}"), pivot), "{side} {part}");
                }
            }
        }
    }
}

#[test]
fn a_joint_stops_at_its_limit() -> pleach::Result<()> {
    let (mut scene, puppet) = built();
    let knee = scene.find(puppet, "left leg/knee")?;
    scene.edit(knee)?.set_angle(deg(-45.0))?;
    assert!(
        scene
            .node(knee)?
            .transform()
            .abs_diff_eq(&Transform::from_translation(Vec3::from(KNEE.at)), 1e-6)
    );
    Ok(())
}

#[test]
fn one_foot_is_always_on_the_floor() -> pleach::Result<()> {
    let (mut scene, puppet) = built();
    let soles =
        [scene.find_path(puppet, "left leg/sole")?, scene.find_path(puppet, "right leg/sole")?];
    for (clip, step) in
        ["idle", "walk"].iter().flat_map(|clip| (0..100).map(move |step| (*clip, step)))
    {
        scene.pose(puppet, clip, f64::from(step) * 0.024)?;
        let view = scene.update();
        let lowest = view.bounds(soles[0])?.min.y.min(view.bounds(soles[1])?.min.y);
        assert!(lowest.abs() < 0.03, "{lowest} at step {step} of {clip}");
    }
    Ok(())
}

/// The sign over the puppet's head, and where the puppet and the ball are.
fn play_at(scene: &mut Scene, motion: &mut Motion, seconds: f64) -> (String, [DVec3; 2]) {
    motion.advance_to(scene, seconds).unwrap();
    let view = scene.update();
    let at = |names| view.occurrence(view.find_path(view.root(), names).unwrap()).unwrap();
    let sign = at("mood").children().find(|sign| sign.is_visible()).unwrap();
    (
        sign.node().name().unwrap().into(),
        ["puppet", "ball"].map(|name| at(name).world().translation),
    )
}

#[test]
fn it_watches_chases_and_kicks_and_nothing_leaves_the_stage() -> pleach::Result<()> {
    let (mut scene, mut motion) = (build()?, Motion::new());
    let play: Vec<_> =
        (0..3600).map(|step| play_at(&mut scene, &mut motion, f64::from(step) / 60.0)).collect();
    let mut moods: Vec<_> = play.iter().map(|(mood, _)| mood.as_str()).collect();
    moods.dedup();
    assert_eq!(moods[..3], ["watch label", "chase label", "kick! label"]);
    assert!(moods[3..].contains(&"watch label"));
    assert!(
        play.iter().flat_map(|(_, places)| places).all(|at| at.length() < stage::RADIUS.into())
    );

    let is_fast = |step: usize| {
        play[step].1[1].distance(play[step - 1].1[1]) * 60.0 > 0.9 * ball::KICKED_SPEED
    };
    let kicks: Vec<_> =
        (2..play.len()).filter(|&step| is_fast(step) && !is_fast(step - 1)).collect();
    assert!(kicks.len() >= 5, "{kicks:?}");

    // One step before the first kick, the swinging boot is near the ball and has not reached it.
    play_at(&mut scene, &mut motion, (kicks[0] - 1) as f64 / 60.0);
    let (boot, ball) =
        (scene.find_path(scene.root(), "right leg/boot")?, scene.find(scene.root(), "ball")?);
    let gap = Queries::new().separation(scene.update(), boot, ball)?.unwrap().distance;
    assert!(0.0 < gap && gap < 0.35, "{gap}");
    // A seek gives what playing gave.
    assert_eq!(play_at(&mut scene, &mut motion, 30.0), play[1800]);
    Ok(())
}

#[test]
fn outline_and_draw_list() -> pleach::Result<()> {
    insta::assert_snapshot!("outline", build()?.outline());
    let (mut scene, puppet) = built();
    scene.pose(puppet, "walk", 0.5)?;
    // From close by, positions round far below the digits that are written.
    let lens = Lens::orthographic(20.0).with_range(-10.0, 10.0);
    let camera = Camera {
        position: scene.world(scene.find(puppet, "dial")?)?.translation,
        lens,
        ..Camera::default()
    };
    let mut state = ViewState::new(camera, [16, 9]);
    insta::assert_snapshot!("draw_list", format!("{:#}", scene.update().draw_list(&mut state)?));
    Ok(())
}
