//! Each stated limit, at its value and far past it.

use pleach_graph::{Error, ImageError, Light, MAX_LIGHTS, MAX_SECTIONS, Node, Pixels, Scene, Skin};
use pleach_math::{Color, HalfSpace, Transform, Vec3};

use crate::{Outcome, cube, scene_of, seen_from};

#[test]
fn paths() -> Outcome {
    let mut scene = Scene::new();
    let row = scene.insert(Node::new().children(vec![cube(); 99]))?;
    scene.set_path_budget(1001);
    let endless = scene.add_all(scene.root(), std::iter::from_fn(|| Some(&row)));
    assert!(matches!(endless, Err(Error::TooManyPaths { budget: 1001, .. })));
    let mut made = 0;
    let counted = (0..1 << 30).inspect(|_| made += 1).map(|_| cube());
    assert!(scene.add_all(scene.root(), counted).is_err());
    assert_eq!(made, 1);
    scene.add_all(scene.root(), [&row; 10])?;
    let message = scene.add(scene.root(), cube().name("straw")).unwrap_err().to_string();
    assert!(
        message.ends_with(r#""straw" there would take the scene past its budget of 1001 paths"#)
    );
    assert_eq!(scene.counts().paths, 1001);

    // More paths than a machine word can count.
    scene.set_path_budget(usize::MAX);
    let tower =
        (0..200).try_fold(row, |below, _| scene.insert(Node::new().children([&below; 2])))?;
    let refusal = scene.add(scene.root(), tower);
    assert!(matches!(refusal, Err(Error::TooManyPaths { budget: 0x4000_0000, .. })));
    Ok(())
}

#[test]
fn lights() -> Outcome {
    for count in [MAX_LIGHTS, 100_000] {
        let lamp = |x| Node::light(Light::point().inverse_square()).translate([x as f64, 0.0, 0.0]);
        let mut scene = scene_of(Node::new().children((0..count).rev().map(lamp)));
        let mut state = seen_from(5.0);
        let lights = &scene.update().draw_list(&mut state)?.lights;
        assert_eq!(lights.len(), MAX_LIGHTS);
        assert!(lights.iter().all(|placed| placed.position.x < MAX_LIGHTS as f32));
    }
    Ok(())
}

#[test]
fn joints() -> Outcome {
    let scene = Scene::new();
    let joints = std::iter::repeat((scene.root(), Transform::IDENTITY));
    let skin = Skin::new(&scene, scene.root(), joints.clone().take(Skin::MAX_JOINTS))?;
    assert_eq!(skin.inverse_binds().len(), 65_536);
    let message = Skin::new(&scene, scene.root(), joints).unwrap_err().to_string();
    assert_eq!(message, "the root: a skin has more than 65,536 joints");
    Ok(())
}

#[test]
fn section_planes() -> Outcome {
    let mut scene = Scene::new();
    let planes = vec![HalfSpace::new(Vec3::ZERO, Vec3::X); 100_000];
    let root = scene.root();
    scene.edit(root)?.set_sections(&planes[..MAX_SECTIONS])?;
    for count in [MAX_SECTIONS + 1, planes.len()] {
        let by_node = scene.edit(root)?.set_sections(&planes[..count]).unwrap_err();
        assert_eq!(by_node.to_string(), "the root: there are more than six section planes");
        assert_eq!(scene.edit_path(root)?.set_sections(&planes[..count]).unwrap_err(), by_node);
    }
    assert_eq!(scene.update().occurrence(root)?.sections().count(), MAX_SECTIONS);
    Ok(())
}

#[test]
fn pixels() {
    for [width, height] in [[16_385, 16_384], [u32::MAX; 2], [0, u32::MAX]] {
        let refusal = Err(ImageError::Size { width, height });
        assert_eq!(Pixels::from_fn(width, height, |_| Color::RED), refusal);
        assert_eq!(Pixels::new(width, height, []), refusal);
    }
    let refusal = Pixels::new(16_384, 16_384, []).map_err(Error::from);
    assert!(matches!(refusal, Err(Error::PixelCount { bytes: 0, .. })));
}

#[test]
fn history() -> Outcome {
    for steps in [256, 10_000] {
        let mut scene = Scene::new();
        let root = scene.root();
        for _ in 0..steps {
            scene.record("step", |scene| scene.edit(root)?.translate_by(Vec3::X).map(drop))?;
        }
        while scene.undo()? {}
        assert_eq!(scene.world(root)?.translation.x, f64::from(steps - 256));
    }
    Ok(())
}
