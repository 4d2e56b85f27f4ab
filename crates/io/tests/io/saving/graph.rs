//! Pleach opens its own file as the same graph.

use pleach_graph::{
    AlphaMode, Attachment, CapStyle, Control, Dashes, EdgeStyle, Fill, Keep, Layers, Local,
    Material, MaterialFactor, MaterialMap, Node, Part, Physical, Pixels, Scene, ScreenAnchor, Skin,
};
use pleach_io::{Container, Extras, Loader, Save, Warning};
use pleach_math::{Axis, Color, DVec3, Lens, Transform, Vec3, Vec4, deg};
use pleach_mesh::{CustomAttribute, MeshBuilder};
use pleach_motion::{
    Behaviour, Channel, Clip, Emitter, NodeMotion, Rig, Route, SceneClips, Spin, SwitchRule,
};

use super::showcase::{PIXELS, showcase};
use super::*;

#[track_caller]
fn assert_is_showcase(scene: &mut Scene) {
    let mut expected = showcase();
    assert_same_graph(scene, &mut expected);
    for seconds in [0.0, 0.7, 3.1] {
        assert_same_picture(advance(scene, seconds), advance(&mut expected, seconds), 1e-9);
    }
    let sparks = |scene: &Scene| {
        scene.node(scene.find(scene.root(), "sparks").unwrap()).unwrap().particles().to_vec()
    };
    assert_eq!((sparks(scene).len(), sparks(scene)), (4, sparks(&expected)));
}

#[test]
fn everything_comes_back_from_either_container() {
    assert_is_showcase(&mut reopen(&mut showcase()));
    assert_is_showcase(&mut open_json(&json(&mut showcase())).unwrap().scene);
}

#[test]
fn a_file_of_version_1_opens_whole() {
    let opened = Loader::new().open_bytes("old.gltf", include_bytes!("version-1.gltf")).unwrap();
    assert_eq!(opened.report, []);
    let mut scene = opened.scene;
    let node = |names| scene.node(scene.find(scene.root(), names).unwrap()).unwrap();
    assert_eq!(scene.up(), Axis::Z);
    assert_eq!(node("far").local(), Local::Translation(DVec3::new(1_000_000_000.001, 0.0, 0.0)));
    assert_eq!((node("left/wheel").path_count(), node("left/wheel").tag()), (3, Some(u64::MAX)));
    let image = &node("textured").appearance().texture.as_ref().unwrap().image;
    assert_eq!(image.pixels().0.rgba(), PIXELS);
    let clips = node("doll").attachment::<Rig>().unwrap().clips();
    assert!(clips.map(Clip::name).eq(["work", "blush", "blink"]));
    assert_eq!(node("sparks").attachment::<Emitter>().unwrap().seed, u64::MAX - 1);
    assert_is_showcase(&mut scene);
}

#[test]
fn opening_and_saving_again_changes_nothing() {
    let mut foreign =
        Loader::new().open_bytes("a.obj", b"v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3").unwrap();
    for scene in [&mut Scene::new(), &mut foreign.scene, &mut showcase()] {
        let mut once = reopen(scene);
        assert_eq!(once.outline().to_string(), scene.at_rest(|scene| scene.outline().to_string()));
        assert_eq!(json(&mut reopen(&mut once)), json(&mut once));
    }
}

#[test]
fn names_stay_text() {
    let name = "\"quoted\" \\ /\n\t\0\u{1b}[2J \u{2028} é 🌳";
    let mut scene = Scene::new();
    let mesh = MeshBuilder::points([Vec3::X]).name(name);
    let node = Node::mesh(mesh).name(name).material(pleach_graph::Material::default().name(name));
    let node = scene.add(scene.root(), node).unwrap();
    let clip = Clip::new(name, [Channel::scale(Route::ROOT, [(0.0, 1.0)])]).unwrap();
    scene.add_clip(node, clip).unwrap();

    assert_same_graph(&mut reopen(&mut scene), &mut scene);
    let json = json(&mut scene);
    for list in ["nodes", "meshes", "materials", "animations"] {
        assert_eq!(json[list][0]["name"], name);
    }
}

#[test]
fn a_rig_saved_in_motion_keeps_its_rest_and_its_clips() {
    let mut scene = showcase();
    let mut opened = reopen(advance(&mut scene, 2.5));
    assert_same_picture(advance(&mut opened, 2.5), &mut scene, 1e-9);
    for scene in [&mut opened, &mut scene] {
        let doll = scene.find(scene.root(), "doll").unwrap();
        advance(scene, 2.5).stop(doll).unwrap();
    }
    let doll = |scene: &mut Scene| {
        let scene = advance(scene, 3.0);
        let doll = scene.node(scene.find(scene.root(), "doll").unwrap()).unwrap();
        doll.outline().to_string()
    };
    assert_eq!(doll(&mut opened), doll(&mut scene));
}

#[test]
fn a_scene_that_needs_nothing_new_is_saved_in_version_1() {
    assert_eq!(json(&mut showcase())["extensions"][EXTENSION]["version"], 1);
    let glazed = Physical { specular: 0.5, ..Physical::default() };
    let heat = CustomAttribute { name: "heat".into(), width: 1, values: vec![20.0] };
    let newer = [
        Node::new().attach(Extras::new(&"M6").unwrap()),
        Node::camera(Lens::default()).aspect(2.0),
        Node::mesh(triangle()).on_top(true),
        Node::mesh(triangle()).layers(Layers::SCREEN | Layers(6)),
        Node::mesh(triangle()).control(Control::OnScreen(ScreenAnchor::BottomRight)),
        Node::new().fill(Fill::HiddenLine),
        Node::new().edges(EdgeStyle::default().crease(deg(7.0)).color(Color::RED).width(2.0)),
        Node::new().edges(EdgeStyle::default().silhouettes(false)),
        Node::new().caps(CapStyle::default().outline(false).hatching(5.0).color(Color::BLUE)),
        Node::new().dashes(Dashes { dash: 0.5, gap: 0.25 }),
        Node::new().decal(3),
        Node::mesh(triangle()).material(Material::default().shading(glazed)),
        Node::mesh(MeshBuilder::points([Vec3::X]).custom_attributes([heat])),
    ];
    for node in newer {
        let mut scene = Scene::new();
        scene.add(scene.root(), node).unwrap();
        assert_eq!(json(&mut scene)["extensions"][EXTENSION]["version"], 2);
        assert_same_graph(&mut reopen(&mut scene), &mut scene);
    }
}

#[test]
fn every_map_and_factor_is_saved_for_pleach_and_for_other_programs() {
    let mut material = Material::physical(Color::WHITE, 0.0, 0.0).alpha(AlphaMode::Opaque);
    for (shade, map) in (0..).zip(MaterialMap::ALL) {
        assert!(map.set(&mut material, Some(Pixels::new(1, 1, [shade; 4]).unwrap().into())));
    }
    for (nth, factor) in (2u8..).zip(MaterialFactor::ALL) {
        factor
            .get_mut(material.as_physical_mut().unwrap())
            .fill(factor.range.start().max(0.0) + 1.0 / f32::from(nth));
    }
    let mut scene = Scene::new();
    let parts = [Part { mesh: triangle(), material: Some(material.clone().into()) }];
    scene.add(scene.root(), Node::parts(parts)).unwrap();

    for copy in [reopen(&mut scene), stripped(&mut scene)] {
        let part = copy.nodes().find_map(|node| node.content().parts().first()).unwrap();
        let found = part.material.as_deref().unwrap();
        for (shade, map) in (0..).zip(MaterialMap::ALL) {
            assert_eq!(map.get(found).unwrap().image.pixels().0.rgba(), [shade; 4], "{}", map.name);
        }
        for factor in MaterialFactor::ALL {
            let [found, given] = [found, &material].map(|it| factor.get(it.as_physical().unwrap()));
            assert_eq!(found, given, "{}", factor.name);
        }
    }
}

#[test]
fn time_passing_changes_nothing_that_is_saved_and_a_save_changes_no_pose() {
    let mut scene = Scene::new();
    let arm = Node::hinge(Vec3::Z).name("arm").child(Node::mesh(triangle()).name("hand"));
    let rig = scene.add(scene.root(), Node::new().color(Color::BLUE).child(arm)).unwrap();
    let channels = [
        Channel::angle("arm", [(0.0, deg(10.0)), (2.0, deg(90.0))]),
        Channel::scale("hand", [(0.0, 2.0), (2.0, 3.0)]),
        Channel::color("hand", [(0.0, Color::RED), (2.0, Color::GREEN)]),
    ];
    scene.add_clip(rig, Clip::new("wave", channels).unwrap()).unwrap();
    let unplayed = json(&mut scene);
    scene.play(rig, "wave").unwrap();
    let started = json(&mut scene);

    let posed = describe(advance(&mut scene, 0.8));
    let mut midway = json(&mut scene);
    assert_eq!(describe(&mut scene), posed);
    assert_eq!(midway, started);
    let clip = &mut midway["extensions"][EXTENSION]["graph"]["nodes"][1]["rig"]["clips"][0];
    clip.as_object_mut().unwrap().remove("playing").unwrap();
    assert_eq!(midway, unplayed);
}

#[test]
fn joints_and_targets_that_have_moved_are_still_followed() {
    let mut scene = Scene::new();
    let point = MeshBuilder::points([Vec3::X]).joints([[0; 4]]).weights([Vec4::X]);
    let rig = scene.add(scene.root(), Node::new()).unwrap();
    let nodes = [
        Node::mesh(point),
        Node::new().name("a"),
        Node::translation(Vec3::Y),
        Node::new().name("b"),
    ];
    let &[body, joint, carrier, target] = &scene.add_all(rig, nodes).unwrap()[..] else { panic!() };
    let skin = Skin::new(&scene, rig, [(joint, Transform::IDENTITY)]).unwrap();
    scene.edit(body).unwrap().set_skin(skin).unwrap();
    let grow = Clip::new("grow", [Channel::scale("b", [(0.0, 1.0), (2.0, 3.0)])]).unwrap();
    scene.add_clip(rig, grow).unwrap();
    scene.play(rig, "grow").unwrap();
    scene.move_to(joint, carrier, Keep::Local).unwrap();
    scene.move_to(target, scene.root(), Keep::Local).unwrap();

    assert_same_graph(advance(&mut reopen(&mut scene), 1.0), advance(&mut scene, 1.0));
    assert_eq!(vertices(&mut reopen(&mut scene))[0].0, DVec3::new(1.0, 1.0, 0.0));
}

#[test]
fn what_cannot_be_saved_is_reported() {
    #[derive(Clone)]
    struct Mass;
    impl Attachment for Mass {}

    let mut scene = showcase();
    advance(&mut scene, 1.0);
    let nodes = [
        Node::new().name("a").behave(Behaviour::new(|_, _| Ok(()))),
        Node::switch_by(SwitchRule::new(|_, _| Ok(None))).name("b"),
        Node::new().name("c").attach(Mass),
        Node::new().name("d").behave(Spin::new(Vec3::Y, deg(f64::NAN))),
    ];
    scene.add_all(scene.root(), nodes).unwrap();
    let (bytes, report) = scene.save_bytes(Container::Glb).unwrap();
    let lines = Vec::from_iter(report.iter().map(Warning::to_string));
    assert_eq!(lines.len(), 4, "{lines:?}");
    assert_eq!(lines[0], "the closure of node \"a\" is not saved");
    assert_eq!(lines[1], "the switch rule of node \"b\" is not saved");
    assert!(lines[2].ends_with("::Mass of node \"c\" is not saved"));
    assert!(lines[3].starts_with("the behaviour (") && lines[3].contains("NaN"));
    Loader::new().open_bytes("saved.glb", &bytes).unwrap();
}

#[test]
fn a_saved_scene_is_a_model_too() {
    for up in [Axis::Z, Axis::Y] {
        let mut scene = Scene::new();
        scene.set_up(up);
        let model =
            Loader::new().load_bytes(&mut scene, "toys.glb", &glb(&mut showcase())).unwrap();
        assert_eq!(model.report, [Warning::NeedsPaths]);
        let root = scene.root();
        let top = model.add_to(&mut scene, root).unwrap();
        assert_eq!(scene.node(top).unwrap().name(), Some("toys"));
        let wheel = scene.find_path(top, "right/wheel").unwrap();
        assert_eq!(scene.update().occurrence(wheel).unwrap().surface().color, Color::BLUE);
        let height = scene.world(wheel).unwrap().vector(Vec3::Z).dot(up.into());
        assert_eq!(height, 3.0);
    }
}

#[test]
fn a_model_that_was_saved_loads_as_it_did() {
    let mut scene = Scene::new();
    let fox = scene
        .add(scene.root(), Node::new().name("fox").child(Node::mesh(triangle()).name("tail")))
        .unwrap();
    scene.add_clip(fox, Clip::new("wag", [Channel::scale("tail", [(0.0, 2.0)])]).unwrap()).unwrap();
    scene.edit_path(scene.find_path(fox, "tail").unwrap()).unwrap().set_color(Color::RED).unwrap();

    let mut other = Scene::new();
    let model = Loader::new().load_bytes(&mut other, "copy.glb", &glb(&mut scene)).unwrap();
    let root = other.root();
    model.add_to(&mut other, root).unwrap();
    assert_same_graph(&mut other, &mut scene);
    other.play(&model.hook, "wag").unwrap();
}

#[test]
fn depth_is_no_limit() {
    let mut scene = Scene::new();
    let chain = (0..20_000)
        .fold(Node::mesh(triangle()), |below, _| Node::translation(Vec3::X).child(below));
    scene.add(scene.root(), chain).unwrap();
    assert_same_picture(&mut reopen(&mut scene), &mut scene, 0.0);
}

#[test]
fn a_label_is_saved_without_the_text_of_other_scenes() {
    let atlas = |scene: &Scene| {
        let label = scene.node(scene.find(scene.root(), "Public label").unwrap()).unwrap();
        let texture = label.appearance().material.as_ref().unwrap().texture.as_ref().unwrap();
        (texture.image.pixels().0, label.content().parts()[0].mesh.clone())
    };
    let mut scene = Scene::new();
    scene.add(scene.root(), pleach_io::Label::new("Public")).unwrap();
    let (alone, _) = atlas(&scene);
    let _secret = Node::from(pleach_io::Label::new("Secret"));
    let (shared, quads) = atlas(&scene);
    assert_ne!(alone, shared);

    let (saved, saved_quads) = atlas(&reopen(&mut scene));
    assert_eq!((saved, saved_quads), (alone, quads));
}
