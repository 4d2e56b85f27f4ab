//! Picking through the pixels of a view.

use pleach_graph::{
    AlphaMode, Billboard, Control, Material, Node, Pixels, Scene, Switch, Texture, ViewState, Wrap,
};
use pleach_math::{Camera, Color, DVec3, Lens, Vec2, Vec3, deg};
use pleach_mesh::{MeshBuilder, Plane};
use pleach_query::{Element, Hit, Pick, Queries};

use crate::{Outcome, assert_at, assert_near, cube, down, scene_of};

const MIDDLE: [f64; 2] = [100.0; 2];

/// Looks along -Z from 1 to 100. At a depth of 10, a unit is 10 pixels.
pub(crate) fn looking_from(eye: impl Into<DVec3>) -> ViewState {
    let lens = Lens::perspective(deg(90.0)).with_range(1.0, 100.0);
    ViewState::new(Camera { position: eye.into(), lens, ..Camera::default() }, [200, 200])
}

fn click(scene: &mut Scene, state: &ViewState, pixel: [f64; 2]) -> Option<Hit> {
    Queries::new().pick(scene.update(), Pick::pixel(state, pixel))
}

fn quad(depth: f64) -> Node {
    Node::mesh(Plane::default()).translate([0.0, 0.0, -depth])
}

#[test]
fn a_click_hits_only_what_is_drawn() -> Outcome {
    let (mut scene, [.., seen, _]) = scene_of([
        quad(0.5),
        quad(1.5).hidden(),
        Node::switch(Switch::Off).child(quad(2.0)),
        quad(2.5).opacity(0.0),
        quad(2.7).material(Material::unlit(Color::WHITE).alpha(AlphaMode::Add)),
        quad(3.0),
        quad(101.0),
    ]);
    let view = scene.update();
    let state = looking_from(DVec3::ZERO);
    let hits = Queries::new().pick_all(view, Pick::pixel(&state, MIDDLE));
    assert_eq!((hits.len(), hits[0].path), (1, view.path(seen)?.id()));
    assert_near(hits[0].distance, 3.0);
    assert_eq!(click(&mut scene, &state, [f64::NAN, 0.0]), None);
    Ok(())
}

#[test]
fn pixels_count_from_the_top_left_in_either_projection() {
    let (mut scene, _) = scene_of([quad(10.0).scale(100.0)]);
    let mut state = looking_from(DVec3::ZERO);
    let hit = click(&mut scene, &state, [150.0, 25.0]).unwrap();
    assert_at(hit.point, [5.0, 7.5, -10.0]);
    assert_near(hit.distance, hit.point.length());

    state.set_camera(state.camera().with_lens(Lens::orthographic(4.0).with_range(-50.0, 50.0)));
    let hit = click(&mut scene, &state, [150.0, 25.0]).unwrap();
    assert_at(hit.point, [1.0, 1.5, -10.0]);
    assert_near(hit.distance, 10.0);
}

#[test]
fn a_click_passes_through_backs_that_are_not_drawn() {
    let triangle = || Node::mesh(MeshBuilder::triangles([-Vec3::X - Vec3::Y, Vec3::X, Vec3::Y]));
    let turned = || triangle().rotate(deg(180.0), Vec3::Y);
    for (node, is_drawn) in [
        (triangle(), true),
        (triangle().scale([-1.0, 1.0, 1.0]), true),
        (triangle().scale([1.0, 1.0, -1.0]), false),
        (turned(), false),
        (turned().material(Material::lambert(Color::RED).two_sided()), true),
    ] {
        let (mut scene, _) = scene_of([node]);
        assert_eq!(click(&mut scene, &looking_from([0.0, 0.0, 5.0]), MIDDLE).is_some(), is_drawn);
        assert!(Queries::new().pick(scene.update(), down([0.0, 0.0, 5.0])).is_some());
    }
}

#[test]
fn a_click_hits_the_level_and_the_billboard_that_the_view_draws() -> Outcome {
    let edge_on = Node::billboard(Billboard::Screen).rotate(deg(90.0), Vec3::Y);
    let label = Node::billboard(Billboard::Pixels).translate([0.0, 5.0, 0.0]);
    let (mut scene, _) = scene_of([
        Node::lod([10.0]).children([cube(DVec3::ZERO).name("fine"), quad(0.0).name("coarse")]),
        edge_on.translate([5.0, 0.0, 0.0]).child(quad(0.0).name("card")),
        label.child(quad(0.0).scale(40.0).name("label")),
    ]);
    let view = scene.update();
    let mut queries = Queries::new();
    // Often enough that the later rounds search a tree.
    for _ in 0..500 {
        for (distance, pixel, name) in [
            (5.0, MIDDLE, Some("fine")),
            (20.0, MIDDLE, Some("coarse")),
            (10.0, [154.0, 100.0], Some("card")),
            (10.0, [119.0, 50.0], Some("label")),
            (10.0, [121.0, 50.0], None),
        ] {
            let state = looking_from([0.0, 0.0, distance]);
            let hits = queries.pick_all(view, Pick::pixel(&state, pixel));
            let names = hits.iter().flat_map(|hit| view.path(hit.path).unwrap().node().name());
            assert_eq!(Vec::from_iter(names), Vec::from_iter(name));
        }
        assert_eq!(queries.pick(view, down([0.0, 5.0, 5.0])), None);
    }
    assert!(queries.stats().paths_indexed > 0);
    Ok(())
}

#[test]
fn lines_and_points_are_hit_within_pixels_of_what_is_drawn() {
    let receding = MeshBuilder::lines([[0.0, -2.0, 5.0], [0.0, -2.0, -50.0]]);
    let wide = Material::unlit(Color::RED).line_width(40.0);
    let dot = Node::mesh(MeshBuilder::points([[5.0, 5.0, -10.0]])).material(wide);
    let (mut scene, _) = scene_of([Node::mesh(receding), dot]);
    let mut state = looking_from(DVec3::ZERO);
    let half_width = f64::from(Material::default().line_width) / 2.0;

    let hit = click(&mut scene, &state, [102.9 + half_width, 120.0]).unwrap();
    assert_eq!(hit.element, Element::Line(0));
    assert_at(hit.point, [0.0, -2.0, -10.0]);
    assert_eq!(click(&mut scene, &state, [103.1 + half_width, 120.0]), None);
    assert_eq!(click(&mut scene, &state, [172.9, 50.0]).unwrap().element, Element::Point(0));
    assert_eq!(click(&mut scene, &state, [173.1, 50.0]), None);

    state.set_pixel_scale(2.0);
    assert!(click(&mut scene, &state, [195.0, 50.0]).is_some());
}

#[test]
fn indexed_billboards_are_hit_as_scanned_ones_are_from_any_side() -> Outcome {
    let kinds = [Billboard::Screen, Billboard::Upright, Billboard::Pixels];
    let mut scene = Scene::new();
    let sign = |nth: usize| {
        let size = if kinds[nth % 3] == Billboard::Pixels { 30.0 } else { 1.0 };
        let face = Node::mesh(Plane::default()).scale(size).translate([size, 0.0, 0.0]);
        let place = [nth % 4, nth / 4 % 4, nth / 16].map(|step| step as f64 * 3.0 - 4.5);
        Node::billboard(kinds[nth % 3]).translate(place).scale([2.0, 1.0, 0.5]).child(face)
    };
    let signs = scene.add_all(scene.root(), (0..64).map(sign))?;
    let mut queries = Queries::new();
    for (sign, eye) in signs.into_iter().zip([[0, 0, 12], [9, 4, -7], [-3, 11, 2]]) {
        let mut state = looking_from(DVec3::ZERO);
        state.set_camera(
            Camera::looking_at(eye, Vec3::ZERO, Vec3::Y).with_lens(state.camera().lens),
        );
        scene.edit(sign)?.set_control(Some(Control::Billboard(Billboard::Screen)))?;
        let view = scene.update();
        let mut hits = 0;
        for nth in 0..400 {
            let pick = Pick::pixel(&state, [nth % 20, nth / 20].map(|at| f64::from(at * 10)));
            let found = queries.pick_all(view, pick);
            assert_eq!(found, Queries::new().pick_all(view, pick));
            hits += found.len();
        }
        assert!(hits > 50 && queries.stats().paths_indexed >= 128, "{hits}");
    }
    Ok(())
}

#[test]
fn pixels_and_rays_pass_through_the_holes_of_a_cut_out() {
    // Mirrored twice across, it is clear in the middle half. Filtering leaves the edges halfway.
    let texel = |uv: Vec2| Color::WHITE.with_alpha(f32::from(uv.x < 0.5));
    let slats =
        Texture::from(Pixels::from_fn(2, 1, texel).unwrap()).wrap(Wrap::Mirror).tiled(2.0, 1.0);
    let fence = Material::unlit(Color::WHITE).texture(slats).alpha(AlphaMode::Cutout(0.5));
    let (mut scene, _) = scene_of([quad(2.0).material(fence), quad(3.0).scale(5.0)]);
    let state = looking_from(DVec3::ZERO);
    for (x, depth) in [(-0.26, 2.0), (-0.24, 3.0), (0.24, 3.0), (0.26, 2.0)] {
        let by_ray = Queries::new().pick(scene.update(), down([x, 0.1, 0.0]));
        for hit in [by_ray, click(&mut scene, &state, [100.0 + 50.0 * x, 95.0])] {
            assert_near(hit.unwrap().point.z, -depth);
        }
    }
}
