//! Colour maps, instances, calibrated lenses and trails.

use pleach_graph::{ColorMap, Instances, Node, Palette};
use pleach_io::Measures;
use pleach_math::{Color, Lens};
use pleach_mesh::HeightField;
use pleach_motion::{NodeMotion, Orbit, Trail};

use super::*;

fn scene_of(node: Node) -> Scene {
    let mut scene = Scene::new();
    scene.add(scene.root(), node).unwrap();
    scene
}

fn markers() -> Instances {
    let markers = Instances::new(triangle(), [Vec3::X, Vec3::NAN, Vec3::Y * 5.0]).unwrap();
    markers
        .vectors([Vec3::Z; 3])
        .sizes([1.0, 1.0, 2.0])
        .colors([Color::RED; 3])
        .scalar("t", [0.0, 1.0, f32::NAN])
}

#[test]
fn each_comes_back_and_needs_version_2() {
    let map = ColorMap::new("t", -1.0..=2.5);
    let holed = HeightField::new([3, 2], 0.0..=1.0, 0.0..=1.0, [0.0, 1.0, f32::NAN, 2.0, 3.0, 4.0]);
    for node in [
        Node::mesh(holed).color_map(map.clone().palette(Palette::Turbo)),
        Node::new().color_map(
            map.palette(Palette::from_iter([Color::RED, Color::BLUE])).missing(Color::BLACK),
        ),
        Node::instances(markers()),
        Node::instances(Instances::new(triangle(), [Vec3::X; 0]).unwrap()),
        Node::camera(Lens::from_intrinsics([600.0, 500.0, 300.0, 250.0], [640, 480])),
    ] {
        let mut scene = scene_of(node);
        assert_eq!(json(&mut scene)["extensions"][EXTENSION]["version"], 2);
        let mut opened = reopen(&mut scene);
        assert_same_graph(&mut opened, &mut scene);
        let content = |scene: &Scene| {
            let nodes = scene.node(scene.root()).unwrap().subgraph();
            Vec::from_iter(nodes.map(|node| node.content().instances().cloned()))
        };
        assert_eq!(content(&opened), content(&scene));
    }
}

#[test]
fn other_programs_see_each_instance() {
    let mut scene = scene_of(Node::instances(markers()).translate(Vec3::Z));
    let [own, plain] = [&mut stripped(&mut scene), &mut scene].map(|scene| {
        let view = scene.update();
        let measures = Measures::of(view.occurrence(view.root()).unwrap());
        (measures.triangles, measures.bounds.min, measures.bounds.max)
    });
    assert_eq!(own, (2, DVec3::Z, DVec3::new(2.0, 7.0, 3.0)));
    assert_eq!(plain, own);
}

#[test]
fn a_trail_goes_on_following_its_target() {
    let mut scene = Scene::new();
    let moon = scene.add(scene.root(), Node::new().behave(Orbit::new(1.0, 4.0))).unwrap();
    scene.add(scene.root(), Node::trail(Trail::behind(moon, 1.5))).unwrap();
    let mut opened = reopen(advance(&mut scene, 1.0));
    let [found, expected] = [&mut opened, &mut scene].map(|scene| {
        let view = advance(scene, 3.0).update();
        view.bounds(view.root()).unwrap()
    });
    assert!(found == expected && found.size().length() > 1.0, "{found:?}");
}
