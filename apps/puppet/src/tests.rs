use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::rig::*;

fn built() -> (Scene, NodeId) {
    let mut scene = Scene::new();
    let puppet = body::puppet(&mut scene).unwrap();
    let puppet = scene.add(scene.root(), puppet).unwrap();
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
    fn limbs_stay_joined_in_any_pose(seconds in 0.0..20.0, angles in prop::array::uniform32(-360.0..360.0)) {
        let (mut scene, puppet) = built();
        gait::pose(&mut scene, puppet, seconds).unwrap();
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
    for step in 0..100 {
        gait::pose(&mut scene, puppet, f64::from(step) * 0.023)?;
        let view = scene.update();
        let lowest = view.bounds(soles[0])?.min.y.min(view.bounds(soles[1])?.min.y);
        assert!(lowest.abs() < 0.03, "{lowest} at step {step}");
    }
    Ok(())
}

#[test]
fn outline_and_draw_list() -> pleach::Result<()> {
    let (mut scene, puppet) = built();
    insta::assert_snapshot!("outline", scene.outline());
    gait::pose(&mut scene, puppet, 0.5)?;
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
