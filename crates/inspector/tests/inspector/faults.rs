//! Awkward names, and scenes whose motion fails.

use egui::Shape;
use pleach_graph::Material;
use pleach_mesh::MeshBuilder;
use pleach_motion::{Behaviour, Channel, Clip, Follow, NodeMotion, Route, SceneClips};

use super::*;

const AWKWARD: &str = "odd\nname\u{1b}[31m\0\u{2028}\"end\"";

fn painted_text(shape: &Shape) -> String {
    match shape {
        Shape::Text(text) => text.galley.text().into(),
        Shape::Vec(shapes) => shapes.iter().map(painted_text).collect(),
        _ => String::new(),
    }
}

#[test]
fn no_name_breaks_a_line_and_looking_at_one_does_not_change_it() -> Result<(), Failure> {
    let mut scene = Scene::new();
    let dot = Node::mesh(MeshBuilder::points([[0.0; 3]]).name(AWKWARD)).name(AWKWARD);
    let switch = Node::switch(Switch::Child(0)).material(Material::default().name(AWKWARD));
    let rig = scene.record(AWKWARD, |it| it.add(it.root(), switch.name(AWKWARD).child(dot)))?;
    scene.add_clip(rig, Clip::new(AWKWARD, [Channel::opacity(Route::ROOT, [(0.0, 1.0)])])?)?;
    scene.play(rig, 0)?;
    let paths = Vec::from_iter(scene.paths().map(|path| path.id()));

    let mut user = User::of(scene);
    user.set_update(|_, frame| {
        frame.set_status(AWKWARD);
        frame.menu_item(AWKWARD);
        frame.panel(AWKWARD, |_| ());
        Ok(())
    });
    user.menu("View", "Graph view");
    for (path, menu) in paths.into_iter().zip(["App", "Camera", "Edit"]) {
        user.frame().select(path);
        user.click(menu);
        let shapes = &user.0.output().shapes;
        let text: String = shapes.iter().map(|clipped| painted_text(&clipped.shape)).collect();
        assert!(text.matches(r"name\u{1b}[31m").count() >= 4, "{text:?}");
        assert!(!text.contains(char::is_control), "{text:?}");
        user.click(menu);
    }
    assert_eq!(user.scene().nodes().filter(|node| node.name() == Some(AWKWARD)).count(), 2);
    Ok(())
}

#[test]
fn a_behaviour_that_an_edit_breaks_is_reported_until_the_edit_is_undone() -> Result<(), Failure> {
    let mut scene = cart();
    let needs_lamp = Behaviour::new(|scene, _| Ok(scene.find(scene.root(), "lamp").map(drop)?));
    scene.add(scene.root(), Node::new().behave(needs_lamp))?;
    let mut user = User::of(scene);
    user.select("lamp").tap(Key::Delete);
    assert!(user.sees("The animation fails"));
    assert!(!user.undo().sees("The animation fails"));
    Ok(())
}

#[test]
fn a_time_that_is_out_of_reach_is_reported_until_another_is_given() -> Result<(), Failure> {
    let mut scene = Scene::new();
    scene.add(scene.root(), Node::new().behave(Follow::new(DVec3::X).lag(1.0)))?;
    let mut user = User::of(scene);
    assert!(user.click("Pause").enter("Time", "1e9").sees("fixed steps"));
    assert!(!user.click("Back to the start").sees("fixed steps"));
    Ok(())
}

#[test]
fn a_viewer_can_start_with_its_panels_hidden() {
    let mut user = User::viewing(Viewer::new(cart()).hide_inspector());
    assert!(!user.sees("lamp"));
    assert!(user.tap(Key::I).sees("lamp"));
}
