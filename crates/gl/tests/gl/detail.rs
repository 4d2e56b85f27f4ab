//! Clusters and levels of detail, against pictures of the meshes as they were given.

use std::f32::consts::TAU;
use std::sync::LazyLock;

use fastrand::Rng;
use pleach_gl::{GlError, Headless, Picture};
use pleach_graph::{DrawList, Light, Material, Node, Pixels, Scene, Skin, ViewState};
use pleach_math::glam::Vec3Swizzles;
use pleach_math::{Camera, Color, HalfSpace, Lens, Transform, Vec2, Vec3, deg};
use pleach_mesh::{IntoMesh, LevelDepth, Mesh, MeshBuilder, MorphTarget, Sphere, Torus};

use crate::on_each_gl;

const SIZE: [u32; 2] = [160, 120];

/// Closed and two-sided, as a loaded part is, and large enough to have several leaves.
static ROCK: LazyLock<Mesh> = LazyLock::new(|| {
    let ball = Sphere::default().slices(200).stacks(100).into_mesh().unwrap();
    let bump = |at: &Vec3| at * (1.0 + 0.15 * (9.0 * at.x).sin() * (7.0 * at.y + at.z).cos());
    let rock = MeshBuilder::triangles(ball.positions().iter().map(bump));
    rock.indices(ball.indices().iter().copied()).smooth().two_sided(true).into_mesh().unwrap()
});

fn view(camera: Camera, tolerance: f32) -> ViewState {
    let mut state = ViewState::new(camera, SIZE);
    state.set_tolerance(tolerance);
    state.set_waits_for_levels(true);
    state
}

fn from(eye: [f64; 3]) -> Camera {
    Camera::looking_at(eye, Vec3::ZERO, Vec3::Y)
}

fn list(scene: &mut Scene, state: &mut ViewState) -> DrawList {
    scene.update().draw_list(state).unwrap().clone()
}

fn scene_of(nodes: impl IntoIterator<Item = Node>) -> Scene {
    ROCK.wait_for_levels(LevelDepth::Simplified);
    let mut scene = Scene::new();
    scene.add_all(scene.root(), nodes).unwrap();
    scene
}

/// The picture with every mesh drawn whole, from its own indices.
fn plain_picture(headless: &mut Headless, list: &DrawList) -> Picture {
    let mut list = list.clone();
    list.revision = pleach_draw::next_revision();
    let casters = list.shadows.iter_mut().flat_map(|pass| &mut pass.casters.batches);
    casters.chain(&mut list.batches).for_each(|batch| batch.detail = None);
    headless.render(&list).unwrap()
}

/// In decibels.
fn psnr(a: &Picture, b: &Picture) -> f64 {
    let squares = a.rgba().iter().zip(b.rgba()).map(|(&a, &b)| f64::from(a.abs_diff(b)).powi(2));
    let mean = squares.sum::<f64>() / (3 * a.pixels().len()) as f64;
    10.0 * (255.0 * 255.0 / mean).log10()
}

/// Rocks that are stretched, mirrored and sometimes cut, with a textured ring and a sun.
fn random_scene(rng: &mut Rng) -> (Scene, Camera) {
    let mut vector = |size: f32| (Vec3::new(rng.f32(), rng.f32(), rng.f32()) * 2.0 - 1.0) * size;
    let checks = Pixels::from_fn(8, 8, |uv| Color::linear(uv.x, uv.y, 0.5)).unwrap();
    let mut nodes = vec![
        Node::mesh(Torus::default()).texture(checks).translate(vector(1.0)),
        Node::light(Light::directional().shadows()).facing(vector(1.0), Vec3::Y),
        Node::light(Light::ambient(0.2)),
    ];
    for nth in 0..3 {
        let scale = (Vec3::ONE + vector(0.5)) * if nth == 1 { -1.0 } else { 1.0 };
        let rock = Node::mesh(&*ROCK).translate(vector(1.5)).rotate(deg(50.0), vector(1.0));
        let planes = Vec::from_iter((nth == 2).then(|| HalfSpace::new(Vec3::ZERO, vector(1.0))));
        nodes.push(rock.scale(scale).sections(&planes));
    }
    let camera = Camera::looking_at(vector(1.0).normalize() * 5.0, vector(1.0), Vec3::Y);
    let lens = if rng.bool() { Lens::default() } else { Lens::orthographic(3.0) };
    (scene_of(nodes), camera.with_lens(lens))
}

#[test]
fn random_scenes_are_exact_at_no_tolerance_and_close_at_half_a_pixel() {
    on_each_gl(|headless| {
        headless.set_samples(4);
        let mut rng = Rng::with_seed(13);
        for _ in 0..4 {
            let (mut scene, camera) = random_scene(&mut rng);
            let exact = list(&mut scene, &mut view(camera, 0.0));
            let plain = plain_picture(headless, &exact);
            assert!(exact.batches.iter().any(|batch| batch.detail.is_some()));
            // Multisampled ties in depth, along a silhouette, may fall to a back face.
            let likeness = psnr(&headless.render(&exact).unwrap(), &plain);
            assert!(likeness > 60.0, "{likeness}");

            let coarse = list(&mut scene, &mut view(camera, 0.5));
            let likeness = psnr(&headless.render(&coarse).unwrap(), &plain);
            assert!(likeness > 36.0, "{likeness}");
            assert!(coarse.triangle_count() < exact.triangle_count() / 2);
        }
    });
}

#[test]
fn a_close_up_draws_only_the_clusters_in_sight() {
    on_each_gl(|headless| {
        let mut scene = scene_of([Node::mesh(&*ROCK)]);
        let camera = Camera::looking_at([0.35, 0.3, 5.0], [0.35, 0.3, 0.0], Vec3::Y);
        let list = list(&mut scene, &mut view(camera.with_lens(Lens::orthographic(0.1)), 0.0));
        let picture = headless.render(&list).unwrap();
        assert!(headless.stats().triangles <= ROCK.triangle_count() / 2);
        assert_eq!(headless.stats().triangles as u64, list.triangle_count());
        assert!(picture == plain_picture(headless, &list));
    });
}

#[test]
fn a_cloud_is_culled_exactly_and_thinned_with_no_holes() {
    let place = |nth: u32| Vec3::new((nth % 300) as f32, (nth / 300) as f32, 0.0) / 300.0 - 0.5;
    let colors = (0..90_000).map(|nth| Color::from((place(nth) + 0.5).extend(1.0)));
    let cloud = MeshBuilder::points((0..90_000).map(place)).colors(colors).into_mesh().unwrap();
    cloud.wait_for_levels(LevelDepth::Simplified);
    let mut scene = scene_of([Node::mesh(cloud).color(Color::WHITE)]);
    let points = |list: &DrawList| list.index_ranges.iter().map(|range| range.len()).sum::<usize>();
    on_each_gl(|headless| {
        let close = Camera::looking_at([0.3, 0.3, 0.0], [0.3, 0.3, -1.0], Vec3::Y);
        let close = list(&mut scene, &mut view(close, 0.0));
        assert!(points(&close) < 45_000);
        assert!(headless.render(&close).unwrap() == plain_picture(headless, &close));

        let far = list(&mut scene, &mut view(from([0.0, 0.0, 3.0]), 0.5));
        assert!(points(&far) < 15_000, "{}", points(&far));
        assert!(psnr(&headless.render(&far).unwrap(), &plain_picture(headless, &far)) > 28.0);
    });
}

#[test]
fn a_straight_limb_keeps_the_rings_that_bend_and_swell_it() {
    let corner = |ring: u32, step: u32| {
        (Vec2::from_angle(step as f32 * TAU / 48.0) * 0.1).extend(ring as f32 / 32.0 - 1.0).xzy()
    };
    let quads = (0..64).flat_map(|ring| (0..48).map(move |step| (ring, step)));
    let corners = quads.flat_map(|(ring, step)| {
        [(0, 0), (1, 0), (1, 1), (0, 0), (1, 1), (0, 1)]
            .map(|(up, on)| corner(ring + up, (step + on) % 48))
    });
    let tube = MeshBuilder::triangle_soup(corners).smooth().into_mesh().unwrap();
    let share = |at: &Vec3| (0.5 + 3.0 * at.y).clamp(0.0, 1.0);
    let swell = |at: &Vec3| at * Vec3::new(1.0, 0.0, 1.0) * (-50.0 * (at.y + 0.6).powi(2)).exp();
    let swell = MorphTarget {
        positions: tube.positions().iter().map(swell).collect(),
        ..Default::default()
    };
    let limb = (MeshBuilder::triangles(tube.positions().to_vec()).normals(tube.normals().to_vec()))
        .indices(tube.indices().iter().copied())
        .joints(tube.positions().iter().map(|_| [0, 1, 0, 0]))
        .weights(tube.positions().iter().map(|at| [1.0 - share(at), share(at), 0.0, 0.0]))
        .morph_targets([swell]);
    let limb = limb.into_mesh().unwrap();

    let mut scene = Scene::new();
    for (depth, bend) in [(-9.0, -60.0), (0.0, 70.0), (-9.5, 20.0)] {
        let rig = scene.add(scene.root(), Node::translation([bend / 50.0, 0.0, depth])).unwrap();
        let elbow = scene.add(rig, Node::rotation(deg(bend), Vec3::Z)).unwrap();
        let body = scene.add(rig, Node::mesh(&limb).morph_weights([1.0])).unwrap();
        let skin = Skin::new(&scene, rig, [rig, elbow].map(|joint| (joint, Transform::IDENTITY)));
        scene.edit(body).unwrap().set_skin(skin.unwrap()).unwrap();
    }
    let camera = from([0.0, 0.0, 6.0]);
    let [exact, coarse] =
        [0.0, 0.5].map(|tolerance| list(&mut scene, &mut view(camera, tolerance)));
    assert!(coarse.batches.len() > 1 && coarse.triangle_count() < exact.triangle_count() / 4);
    on_each_gl(|headless| {
        let [exact, coarse] =
            [&exact, &coarse].map(|list| headless.set_samples(4).render(list).unwrap());
        assert!(psnr(&exact, &coarse) > 40.0, "{}", psnr(&exact, &coarse));
    });
}

#[test]
fn the_back_of_a_solid_is_drawn_only_where_it_can_be_seen() {
    on_each_gl(|headless| {
        let rock = || Node::mesh(&*ROCK);
        let outside = from([0.0, 0.0, 3.0]);
        let cases = [
            (rock(), outside, true),
            (rock(), from([0.0, 0.0, 0.1]), false),
            (rock(), outside.with_lens(Lens::default().with_range(2.8, 9.0)), false),
            (rock().sections(&[HalfSpace::new(Vec3::ZERO, Vec3::X)]), outside, false),
            (rock().opacity(0.5), outside, false),
        ];
        for (node, camera, hides_backs) in cases {
            let list = list(&mut scene_of([node]), &mut view(camera, 0.0));
            assert_eq!(
                list.batches[0].detail.as_ref().is_some_and(|it| it.hides_backs),
                hides_backs
            );
            let clustered = headless.render(&list).unwrap();
            let plain = plain_picture(headless, &list);
            let changed = clustered.pixels().iter().zip(plain.pixels()).filter(|(a, b)| a != b);
            // On the silhouette, a blended front may tie in depth with the back beside it.
            let ties = if list.blended().is_empty() { 0 } else { 2 };
            assert!(changed.count() <= ties);
        }
    });
}

#[test]
fn occurrences_at_one_level_are_one_draw_and_each_is_still_its_own_path() {
    on_each_gl(|headless| {
        let rock = |nth: i32| {
            let depth = if nth % 2 == 0 { 12.0 } else { 60.0 };
            Node::mesh(&*ROCK).translate([f64::from(nth - 3) * 0.1 * depth, 0.0, -depth])
        };
        let mut scene = scene_of((0..6).map(rock));
        let list = list(&mut scene, &mut view(Camera::default(), 1.0));
        headless.draw(&list).unwrap();
        assert_eq!((headless.stats().draws, headless.stats().instances), (2, 6));
        for (instance, &path) in list.instances.iter().zip(&list.paths) {
            let own = scene.world(path).unwrap().translation;
            assert!(instance.transform().translation.abs_diff_eq(own, 1e-4));
        }
        assert_eq!(headless.draw(&list).unwrap().bytes_uploaded, 0);
    });
}

#[test]
fn a_level_does_not_flicker_at_its_threshold() {
    let mut scene = scene_of([Node::mesh(&*ROCK)]);
    let mut state = view(Camera::default(), 0.5);
    let mut triangles_from = |distance: f64| {
        state.set_camera(from([0.0, 0.0, distance]));
        list(&mut scene, &mut state).triangle_count()
    };
    let near = triangles_from(10.0);
    let mut distances = (1000..9000).map(|steps| f64::from(steps) / 100.0);
    let threshold = distances.find(|&distance| triangles_from(distance) < near).unwrap();
    let coarse = triangles_from(threshold);
    assert!([0.97, 1.03, 0.97].iter().all(|share| triangles_from(threshold * share) == coarse));
    assert_eq!(triangles_from(threshold * 0.85), near);
}

#[test]
fn levels_are_made_only_for_a_mesh_that_stays_and_would_gain() {
    let mut scene = Scene::new();
    let node = scene.add(scene.root(), Node::new()).unwrap();
    let mut state = view(from([0.0, 0.0, 30.0]), 0.5);
    state.set_waits_for_levels(false);
    let ball = |slices| Sphere::default().slices(slices).into_mesh().unwrap();
    let passing = Vec::from_iter((40..44).map(ball));
    for mesh in &passing {
        scene.edit(node).unwrap().set_mesh(mesh).unwrap();
        assert_eq!(list(&mut scene, &mut state).triangle_count(), mesh.triangle_count() as u64);
        assert!(state.lacks_levels());
    }
    // Nothing changes, and yet the list does.
    while state.lacks_levels() {
        list(&mut scene, &mut state);
    }
    assert!(state.draw_list().triangle_count() < 300);
    assert_eq!(
        Vec::from_iter(passing.iter().map(|it| it.levels().is_some())),
        [false, false, false, true]
    );
}

#[test]
fn a_list_with_the_wrong_levels_or_ranges_is_refused() {
    on_each_gl(|headless| {
        let ball = Node::mesh(Sphere::default()).material(Material::default());
        let sound = list(&mut scene_of([ball]), &mut view(from([0.0, 0.0, 9.0]), 0.5));
        let mut overlong = sound.clone();
        overlong.index_ranges[0].end = u32::MAX;
        assert!(matches!(headless.draw(&overlong), Err(GlError::BatchRange(0))));
        let mut foreign = sound.clone();
        foreign.batches[0].detail.as_mut().unwrap().levels = ROCK.levels().unwrap();
        assert!(matches!(headless.draw(&foreign), Err(GlError::ForeignLevels)));
        headless.draw(&sound).unwrap();
    });
}

#[test]
fn a_tolerance_that_is_no_length_is_refused() {
    for tolerance in [-1.0, f32::NAN, f32::INFINITY] {
        let mut state = view(Camera::default(), tolerance);
        let error = Scene::new().update().draw_list(&mut state).unwrap_err();
        assert!(error.to_string().contains("tolerance"));
    }
}
