//! What goes into a draw list, and in which order.

use std::sync::Arc;

use pleach_graph::{
    Billboard, DrawList, Fill, Guide, Highlight, Instance, Light, MAX_LIGHTS, Material, Node,
    Particle, Pixels, Scene, Switch,
};
use pleach_math::{Camera, Color, DVec3, HalfSpace, Lens, Vec3, Vec4, deg};
use pleach_mesh::{IntoMesh, MeshBuilder, Plane, Sphere};

use crate::{Outcome, assert_at, cube, four_leaves, named, path, scene_of, seen_from};

fn column(instance: &Instance, index: usize) -> DVec3 {
    instance.rows.map(|row| f64::from(row[index])).into()
}

fn sizes(list: &DrawList) -> Vec<usize> {
    list.batches.iter().map(|batch| batch.instances.len()).collect()
}

#[test]
fn mirrored_copies_are_a_second_batch_and_two_mirrors_cancel() -> Outcome {
    let triangle = || Node::mesh(MeshBuilder::triangles([Vec3::ZERO, Vec3::X, Vec3::Y]));
    let mirror = |below| Node::scaling([-1.0, 1.0, 1.0]).child(below);
    let copies = [
        triangle(),
        mirror(triangle()),
        mirror(mirror(triangle())),
        triangle().scale(-1e-20),
        triangle(),
    ];
    let mut scene = scene_of(Node::new().children(copies));
    let mut state = seen_from(5.0);
    let list = scene.update().draw_list(&mut state)?;
    assert_eq!(sizes(list), [3, 2]);
    assert_eq!([0, 1].map(|batch| list.batches[batch].state.mirrored), [false, true]);
    Ok(())
}

#[test]
fn blended_solids_are_grouped_and_what_faces_the_camera_follows_from_back_to_front() -> Outcome {
    let at = |z| Node::translation([0.0, 0.0, z]);
    let card = || Node::mesh(pleach_mesh::Plane::default());
    let ball = Node::mesh(Sphere::default());
    let glass = [(4.0, card()), (1.0, cube()), (-2.0, ball), (-5.0, card()), (-3.0, cube())];
    let glass = Node::new().opacity(0.5).children(glass.map(|(z, node)| at(z).child(node)));
    let mut scene = scene_of(Node::new().child(glass).child(cube()).child(cube().opacity(0.0)));
    let mut state = seen_from(10.0);
    let list = scene.update().draw_list(&mut state)?;
    let depths: Vec<f64> =
        list.instances.iter().map(|instance| column(instance, 3).z + 10.0).collect();
    assert_eq!((depths, sizes(list)), (vec![0.0, 1.0, -3.0, -2.0, -5.0, 4.0], vec![1, 2, 1, 2]));
    Ok(())
}

#[test]
fn each_path_chooses_its_level_and_does_not_flicker() -> Outcome {
    let mut scene = Scene::new();
    let mut state = seen_from(0.0);
    let camera = |z: f64, fov| {
        Camera::looking_at([0.0, 0.0, z], [0.0, 0.0, -99.0], Vec3::Y)
            .with_lens(Lens::perspective(deg(fov)))
    };
    // At 90° in 400 pixels, the cube is 20 pixels high from a distance of 10.
    let levels = scene.insert(
        Node::lod([20.0]).child(cube().name("fine")).child(cube().name("coarse").scale(3.0)),
    )?;
    let places = [("near", -5.0), ("far", -50.0)]
        .map(|(name, z)| named(name).translate([0.0, 0.0, z]).child(&levels));
    scene.add_all(scene.root(), places)?;
    let view = scene.update();
    let mut shown = |camera| {
        state.set_camera(camera);
        let paths = view.cull(&mut state).unwrap().iter();
        let mut names: Vec<String> = paths.map(|&id| view.path(id).unwrap().to_string()).collect();
        names.sort();
        names.join(" ")
    };
    assert_eq!(shown(camera(0.0, 90.0)), "far/coarse near/fine");
    assert_eq!(shown(camera(0.0, 10.0)), "far/fine near/fine");
    for (start, expected) in [(0.0, "far/coarse near/fine"), (9.0, "far/coarse near/coarse")] {
        for z in [start, 4.8, 5.2, 4.8, 5.2] {
            assert_eq!(shown(camera(z, 90.0)), expected);
        }
    }
    assert_at(view.bounds(path(&view, "near"))?.size(), [1.0; 3]);
    Ok(())
}

#[test]
fn billboards_face_the_camera() -> Outcome {
    let camera = Camera::looking_at([6.0, 8.0, 0.0], Vec3::ZERO, Vec3::Y)
        .with_lens(Lens::perspective(deg(90.0)));
    for (billboard, normal) in [
        (Billboard::Screen, [1.2, 1.6, 0.0]),
        (Billboard::Upright, [2.0, 0.0, 0.0]),
        (Billboard::Pixels, [0.03, 0.04, 0.0]),
    ] {
        let mut scene =
            scene_of(Node::billboard(billboard).scale(2.0).child(cube().translate(Vec3::Z)));
        let view = scene.update();
        let mut state = seen_from(1.0);
        state.set_camera(camera);
        let instance = view.draw_list(&mut state)?.instances[0];
        assert_at(column(&instance, 2), normal);
        assert_at(column(&instance, 3) + camera.position, normal);
        assert_eq!(view.bounds(view.root())?.is_empty(), billboard == Billboard::Pixels);
    }
    Ok(())
}

#[test]
fn past_the_limit_the_brightest_lights_shine() -> Outcome {
    let lights = (1..=280).map(|i| Node::light(Light::point().intensity((i * 7 % 281) as f32)));
    let ambient = [0.25, 0.5].map(|intensity| Node::light(Light::ambient(intensity)));
    let mut scene = scene_of(Node::new().children(lights).children(ambient));
    let mut state = seen_from(5.0);
    let list = scene.update().draw_list(&mut state)?;
    let dimmest = list.lights.iter().map(|placed| placed.light.intensity).fold(f32::MAX, f32::min);
    assert_eq!(
        (list.lights.len(), dimmest as usize, list.ambient.r),
        (MAX_LIGHTS, 281 - MAX_LIGHTS, 0.75)
    );
    assert_eq!(state.light_warnings(), [pleach_graph::LightWarning::TooManyLights(280)]);
    Ok(())
}

#[test]
fn a_switch_dims_lights_without_bringing_back_the_headlight() -> Outcome {
    let mut scene = Scene::new();
    let mut state = seen_from(5.0);
    assert_eq!(scene.update().draw_list(&mut state)?.lights.len(), 1);
    let lamp = scene.insert(Node::light(Light::point()))?;
    let switch = Node::switch(Switch::Weights(vec![0.25, 1.0])).children([&lamp; 3]);
    let switch = scene.add(scene.root(), switch)?;
    let lights = &scene.update().draw_list(&mut state)?.lights;
    assert_eq!(lights.iter().map(|placed| placed.light.intensity).collect::<Vec<_>>(), [0.25, 1.0]);
    scene.edit(switch)?.set_switch(Switch::Off)?;
    assert_eq!(scene.update().draw_list(&mut state)?.lights, []);
    Ok(())
}

#[test]
fn particles_are_one_batch_from_back_to_front() -> Outcome {
    let mut scene = Scene::new();
    let mut state = seen_from(200.0);
    let smoke = scene.add(scene.root(), Node::new())?;
    let puff = |i| Particle {
        position: Vec3::Z * (i * 37 % 100 - 50) as f32,
        size: 1.0,
        color: Color::RED,
    };
    scene.edit(smoke)?.set_particles(&(0..100).map(puff).collect::<Vec<_>>())?;
    assert!(scene.edit(smoke)?.set_particles(&[Particle { size: f32::NAN, ..puff(0) }]).is_err());
    let list = scene.update().draw_list(&mut state)?;
    assert_eq!(sizes(list), [100]);
    assert!(list.instances.is_sorted_by_key(|instance| column(instance, 3).z));
    scene.edit(smoke)?.set_particles(&[])?;
    assert_eq!(sizes(scene.update().draw_list(&mut state)?), []);
    Ok(())
}

#[test]
fn a_highlight_recolours_one_occurrence_in_one_view() -> Outcome {
    let mut scene = four_leaves();
    let mut state = seen_from(20.0);
    scene
        .edit(scene.root())?
        .set_color(Color::RED)?
        .set_texture(Pixels::new(1, 1, [255; 4])?)?
        .set_overriding(true)?;
    let view = scene.update();
    let leaf = path(&view, "left/up/leaf");
    let left = path(&view, "left");
    for (highlight, count) in [
        (Highlight::content(leaf, Color::WHITE), 1),
        (Highlight::content(left, Color::WHITE), 0),
        (Highlight::subtree(left, Color::WHITE), 2),
    ] {
        *state.highlights_mut() = vec![highlight];
        let list = view.draw_list(&mut state)?;
        assert_eq!(list.instances.iter().filter(|one| one.color == Color::WHITE).count(), count);
        assert!(
            list.batches.iter().all(|batch| batch.state.highlighted == batch.texture.is_none())
        );
    }
    assert_eq!(view.occurrence(leaf)?.surface().color, Color::RED);
    Ok(())
}

#[test]
fn section_planes_follow_each_occurrence_of_their_node() -> Outcome {
    let mut scene = four_leaves();
    let mut state = seen_from(20.0);
    let group = scene.find(scene.root(), "group")?;
    scene.edit(group)?.set_sections(&[HalfSpace::new(Vec3::ZERO, Vec3::X)])?;
    scene.edit_path(path(&scene, "right/up"))?.set_sections(&[])?;
    scene.update();
    scene.edit(group)?.set_translation(Vec3::X)?;
    let list = scene.update().draw_list(&mut state)?;
    let cuts = list
        .batches
        .iter()
        .map(|batch| (batch.instances.len(), list.sections[batch.sections.clone()].to_vec()));
    let cuts = cuts.collect::<Vec<_>>();
    let plane = |offset| vec![Vec4::new(1.0, 0.0, 0.0, offset)];
    assert_eq!(cuts.len(), 3);
    assert!(
        [(2, plane(2.0)), (1, plane(-4.0)), (1, vec![])].iter().all(|cut| cuts.contains(cut)),
        "{cuts:?}"
    );
    Ok(())
}

#[test]
fn a_view_has_its_own_guides_material_and_fill() -> Outcome {
    let mut scene = scene_of(cube().color(Color::RED).child(cube().opacity(0.5)));
    let mut state = seen_from(5.0);
    let material = Arc::new(Material::unlit(Color::BLUE));
    let mesh = MeshBuilder::lines([Vec3::ZERO, Vec3::NEG_Z * 90.0]).into_mesh().unwrap().into();
    state.guides_mut().push(Guide {
        mesh,
        material: material.clone(),
        transform: Default::default(),
    });
    state.set_material(Some(material.clone()));
    state.set_fill(Some(Fill::Wireframe));
    let list = scene.update().draw_list(&mut state)?;
    let states: Vec<_> =
        list.batches.iter().map(|batch| (batch.state.fill, batch.state.blended)).collect();
    assert_eq!(states, [(Fill::Wireframe, false), (Fill::Faces, true), (Fill::Wireframe, true)]);
    assert!(list.batches.iter().all(|batch| batch.material == material));
    assert!(list.depth_range.end > 95.0);

    state.set_material(Some(Material::default().line_width(f32::NAN).into()));
    assert!(scene.update().draw_list(&mut state).is_err());
    Ok(())
}

#[test]
fn squashing_particles_does_not_squash_their_bounds() -> Outcome {
    // The camera sees up to y = 3.64, and the square reaches down from 5 to 3.
    let mut scene = Scene::new();
    let mut state = seen_from(10.0);
    let flat = Node::new().translate([0.0, 5.0, 0.0]).scale([2.0, 0.0, 0.01]);
    let smoke = scene.add(scene.root(), flat)?;
    scene.edit(smoke)?.set_particles(&[Particle {
        position: Vec3::Y,
        size: 2.0,
        color: Color::RED,
    }])?;
    let view = scene.update();
    assert_at(column(&view.draw_list(&mut state)?.instances[0], 1), [0.0, 4.0, 0.0]);
    for bounds in [view.bounds(smoke)?, state.content_bounds(view.occurrence(smoke)?)] {
        assert_at(bounds.center(), [0.0, 5.0, 0.0]);
        assert_at(bounds.size(), [4.0 * 2.0_f64.sqrt(); 3]);
    }
    Ok(())
}

#[test]
fn opaque_batches_come_before_blended_ones() -> Outcome {
    let mut scene =
        scene_of(Node::new().children([cube().opacity(0.5), cube(), cube().scale(-1.0)]));
    let mut state = seen_from(5.0);
    let list = scene.update().draw_list(&mut state)?;
    assert_eq!((list.opaque(), list.blended()), (0..2, 2..3));
    Ok(())
}

#[test]
fn a_floor_is_first_seen_where_the_view_spreads_down_to_it() -> Outcome {
    let floor = Node::mesh(Plane::new(40.0, 40.0)).rotate(deg(-90.0), Vec3::X);
    let mut scene = scene_of(floor.translate([0.0, -2.0, 0.0]));
    let mut state = seen_from(0.5);
    state.set_camera(state.camera().with_lens(Lens::perspective(deg(90.0))));
    let list = scene.update().draw_list(&mut state)?;
    assert_eq!(list.depth_range.start, 0.1);
    assert!((list.nearest_visible - 2.0).abs() < 1e-4, "{}", list.nearest_visible);

    scene.add(scene.root(), cube().translate([0.0, 0.0, -1.5]))?;
    let nearest = scene.update().draw_list(&mut state)?.nearest_visible;
    assert!((nearest - 1.5).abs() < 1e-4, "{nearest}");
    Ok(())
}

#[test]
fn the_limits_of_the_lights_count_those_that_are_out_of_view() -> Outcome {
    let lamp = Node::light(Light::point().range(1.0)).translate([50.0, 0.0, 0.0]);
    let others = [Light::directional().shadows(), Light::ambient(0.1)].map(Node::light);
    let mut scene = scene_of(Node::new().child(lamp).children(others));
    let mut state = seen_from(5.0);
    let list = scene.update().draw_list(&mut state)?;
    let limits = list.light_limits;
    assert_eq!((list.lights.len(), limits.count), (1, 2));
    assert!(limits.has_local && limits.has_shadows && limits.varies);
    Ok(())
}

#[test]
fn a_scene_follows_an_image_that_is_replaced_through_another() -> Outcome {
    use pleach_graph::{Image, Pixels};

    let image = Image::new(Pixels::new(1, 1, [255; 4])?);
    let mut sharer = scene_of(cube().texture(image.clone()));
    let mut stranger = scene_of(cube().texture(Pixels::new(1, 1, [255; 4])?));
    let mut state = seen_from(5.0);
    assert!(!sharer.update().draw_list(&mut state)?.batches[0].state.blended);
    let before = [sharer.update().revision(), stranger.update().revision()];

    Scene::new().replace_image(&image, Pixels::new(1, 1, [99; 4])?);
    assert!(sharer.update().draw_list(&mut state)?.batches[0].state.blended);
    assert_ne!(sharer.update().revision(), before[0]);
    assert_eq!(stranger.update().revision(), before[1]);
    Ok(())
}
