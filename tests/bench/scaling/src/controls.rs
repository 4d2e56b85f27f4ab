//! The cases of the viewer's camera controls and input.

use anyhow::Result;
use pleach_graph::{Node, PathId, Scene};
use pleach_math::{DVec2, DVec3, UVec2};
use pleach_mesh::{Cube, IntoMesh, Sphere};
use pleach_viewer::{BINDINGS, Button, CameraControls, Event, Input};

use crate::harness::Growth::{Constant, Linear};
use crate::harness::Suite;

const USUAL: usize = 10_000;

/// Cubes side by side or each under the last, and the path of the last.
fn cubes(count: usize, is_deep: bool) -> Result<(Scene, PathId)> {
    let mut scene = Scene::new();
    let cube = Cube::new(1.0).into_mesh()?;
    let mut last = scene.root();
    for _ in 0..count {
        let parent = if is_deep { last } else { scene.root() };
        last = scene.add(parent, Node::mesh(&cube).translate(DVec3::X))?;
    }
    let path = scene.update().path(last)?.id();
    Ok((scene, path))
}

pub(crate) fn cases(suite: &mut Suite) {
    for (shape, is_deep) in [("wide", false), ("deep", true)] {
        suite.case(&format!("controls/frame all ({shape})"), USUAL, Linear, |n| {
            let (mut scene, _) = cubes(n, is_deep)?;
            Ok(move || Ok(CameraControls::default().frame_all(scene.update()).camera()))
        });
        suite.case(&format!("controls/follow ({shape})"), USUAL, Constant, |n| {
            let ((scene, last), mut controls) = (cubes(n, is_deep)?, CameraControls::default());
            controls.follow(&scene, last)?;
            Ok(move || {
                Ok((0..1000).map(|_| controls.track(&scene).camera().position).sum::<DVec3>())
            })
        });
    }
    suite.case("controls/frame vertices", 100_000, Linear, |n| {
        let mut scene = Scene::new();
        let side = n.isqrt() as u32;
        let ball =
            scene.add(scene.root(), Node::mesh(Sphere::default().slices(side).stacks(side)))?;
        Ok(move || Ok(CameraControls::default().frame(scene.update(), ball)?.camera()))
    });
    suite.case("controls/frame poses", 100, Linear, |n| {
        let ((mut scene, _), mut controls) = (cubes(100, false)?, CameraControls::default());
        let shift =
            |scene: &mut Scene, _| scene.edit(scene.root())?.translate_by(DVec3::Y).map(drop);
        Ok(move || Ok(controls.frame_poses(&mut scene, 0..n, shift)?.camera()))
    });
    suite.case("controls/steer by events", 1000, Linear, |n| {
        let mut scene = Scene::new();
        let mut input = Input::default();
        input.handle(Event::Resized(UVec2::splat(1000), 1.0));
        input.handle(Event::Moved(DVec2::ZERO));
        input.handle(Event::Button(Button::Left, true));
        Ok(move || {
            (0..n).for_each(|x| input.handle(Event::Moved(DVec2::splat(x as f64))));
            Ok(CameraControls::default().steer(scene.update(), &input, BINDINGS, 0.1))
        })
    });
}
