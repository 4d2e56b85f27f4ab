//! Rectangles, snapping and dimensions.

use pleach_graph::{Instances, PathId, ViewState};
use pleach_math::{Camera, DVec2, HalfSpace, Lens, deg};
use pleach_mesh::{Cylinder, Plane, Sphere, Torus};
use pleach_query::{Coverage, Feature, Pick, Queries, Snap};

use super::*;

fn seen_from(eye: impl Into<DVec3>) -> ViewState {
    ViewState::new(Camera::looking_at(eye.into(), DVec3::ZERO, DVec3::Y), [800, 600])
}

fn pixel(state: &ViewState, point: impl Into<DVec3>) -> DVec2 {
    let ndc = state.camera().project(point.into(), state.aspect()).unwrap();
    (ndc * DVec2::new(1.0, -1.0) + 1.0) * state.size().as_dvec2() / 2.0
}

fn boxed(scene: &mut Scene, corners: [[f64; 2]; 2], coverage: Coverage) -> Vec<PathId> {
    let mut state = seen_from([0.0, 0.0, 10.0]);
    state.set_camera(state.camera().with_lens(Lens::orthographic(10.0)));
    let corners = corners.map(|[x, y]| pixel(&state, [x, y, 0.0]));
    Queries::new().pick_rectangle(scene.update(), &state, corners, coverage)
}

#[test]
fn a_rectangle_goes_by_triangles_and_by_what_sections_leave() -> Outcome {
    let (mut scene, [ring]) = scene_of([Node::mesh(Torus::new(3.0, 2.0))]);
    let path = [scene.path(ring)?.id()];
    assert_eq!(boxed(&mut scene, [[-1.0, -1.0], [1.0, 1.0]], Coverage::Partial), []);
    assert_eq!(boxed(&mut scene, [[2.5, 2.5], [4.0, 4.0]], Coverage::Partial), []);
    assert_eq!(boxed(&mut scene, [[2.401, 0.1], [2.4, 0.101]], Coverage::Partial), path);
    let state = seen_from([0.0, 0.0, 10.0]);
    let nonsense = [[f64::NAN, 0.0], [800.0, 600.0]];
    assert_eq!(
        Queries::new().pick_rectangle(scene.update(), &state, nonsense, Coverage::Partial),
        []
    );

    let left = [[-4.0, -4.0], [0.5, 4.0]];
    assert_eq!(boxed(&mut scene, left, Coverage::Whole), []);
    scene.edit(ring)?.set_sections(&[HalfSpace::new(DVec3::ZERO, DVec3::NEG_X)])?;
    assert_eq!(boxed(&mut scene, left, Coverage::Whole), path);
    assert_eq!(boxed(&mut scene, [[0.5, -4.0], [4.0, 4.0]], Coverage::Partial), []);
    scene.hide([ring])?;
    assert_eq!(boxed(&mut scene, left, Coverage::Partial), []);
    Ok(())
}

#[test]
fn a_rectangle_agrees_with_the_projected_triangles_and_searches_only_along_its_sides() -> Outcome {
    let mut random = fastrand::Rng::with_seed(1);
    let mut point = || DVec3::new(random.f64(), random.f64(), random.f64()) * 8.0 - 4.0;
    let mut scene = Scene::new();
    let shard = scene.insert(Node::mesh(MeshBuilder::triangles(pleach_math::Vec3::AXES)))?;
    for _ in 0..500 {
        let holder =
            Node::new().translate(point()).rotate(deg(70.0), point()).scale([-0.5, 0.3, 0.4]);
        scene.add(scene.root(), holder.child(&shard))?;
    }
    let state = seen_from([3.0, 4.0, 20.0]);
    let [low, high] = [DVec2::new(310.0, 190.0), DVec2::new(520.0, 380.0)];
    let rectangle = [low, DVec2::new(high.x, low.y), high, DVec2::new(low.x, high.y)];
    let mut partial = Vec::new();
    let mut whole = Vec::new();
    for path in scene.node(&shard)?.paths() {
        let triangle = DVec3::AXES.map(|corner| pixel(&state, path.world().point(corner)));
        let sides = (0..3).map(|at| (triangle[at] - triangle[(at + 1) % 3]).perp());
        let separates = |axis: DVec2| {
            rectangle.iter().all(|a| triangle.iter().all(|b| a.dot(axis) < b.dot(axis)))
        };
        if !sides.chain(DVec2::AXES).any(|axis| separates(axis) || separates(-axis)) {
            partial.push(path.id());
        }
        if triangle.iter().all(|at| at.cmpgt(low).all() && at.cmplt(high).all()) {
            whole.push(path.id());
        }
    }
    assert!(whole.len() > 50 && partial.len() > whole.len() + 20);
    for (coverage, mut expected) in [(Coverage::Partial, partial), (Coverage::Whole, whole)] {
        let mut queries = Queries::new();
        expected.sort_unstable();
        assert_eq!(queries.pick_rectangle(scene.update(), &state, [high, low], coverage), expected);
        assert!(queries.stats().parts_searched < 250, "{:?}", queries.stats());
    }
    Ok(())
}

/// Snaps a few pixels from a point.
fn snap(scene: &mut Scene, state: &ViewState, near: [f64; 3]) -> Snap {
    let pick = Pick::pixel(state, pixel(state, near) + DVec2::new(3.0, -2.0));
    Queries::new().snap(scene.update(), pick, 10.0).unwrap()
}

#[test]
fn a_pick_snaps_to_the_corners_and_edges_that_show() -> Outcome {
    let (mut scene, _) = scene_of([Node::mesh(Cube::new(2.0).divisions(4))]);
    let state = seen_from([4.0, 3.0, 6.0]);
    // This one is on the silhouette, and the pixel is off the cube.
    let corner = snap(&mut scene, &state, [1.0, 1.0, -1.0]);
    assert_eq!(corner.feature, Feature::Corner);
    assert_at(corner.point, [1.0, 1.0, -1.0]);
    let edge = snap(&mut scene, &state, [0.0, 1.0, 1.0]);
    assert!(matches!(edge.feature, Feature::Edge(way) if way.x.abs() > 0.9999));
    assert_at(edge.point.with_x(0.0), [0.0, 1.0, 1.0]);
    let front = snap(&mut scene, &state, [0.0, 0.0, 1.0]);
    assert_eq!(front.feature, Feature::Face(DVec3::Z));
    assert!(matches!(snap(&mut scene, &state, [-1.0; 3]).feature, Feature::Face(_)));

    let back = snap(&mut scene, &seen_from([4.0, 3.0, -6.0]), [0.4, -0.3, -1.0]);
    let top = snap(&mut scene, &state, [0.0, 1.0, 0.0]);
    assert_near(front.gap_to(&back).unwrap(), 2.0);
    assert_near(edge.gap_to(&back).unwrap(), 2.0);
    assert_near(corner.gap_to(&edge).unwrap(), 2.0);
    assert_near(front.angle_to(&top).unwrap().degrees(), 90.0);
    assert_eq!((front.gap_to(&top), corner.angle_to(&top)), (None, None));
    Ok(())
}

#[test]
fn a_round_rim_has_no_corners_until_a_section_cuts_it() -> Outcome {
    let (mut scene, [pin]) = scene_of([Node::mesh(Cylinder::new(1.0, 2.0))]);
    let state = seen_from([3.0, 5.0, 6.0]);
    assert!(matches!(snap(&mut scene, &state, [1.0, 0.0, 1.0]).feature, Feature::Edge(_)));
    scene.edit(pin)?.set_sections(&[HalfSpace::new([0.0, 0.5, 0.0], DVec3::NEG_Y)])?;
    let half_width = 0.75_f64.sqrt();
    let corner = snap(&mut scene, &state, [half_width, 0.5, 1.0]);
    assert_eq!(corner.feature, Feature::Corner);
    assert_at(corner.point, [half_width, 0.5, 1.0]);
    let outline = snap(&mut scene, &state, [half_width, 0.5, 0.2]);
    assert!(matches!(outline.feature, Feature::Edge(way) if way.z.abs() > 0.9999));
    Ok(())
}

#[test]
fn dimensions_are_along_a_parts_own_axes_under_any_transform() -> Outcome {
    let turned = |node: Node| node.rotate(deg(30.0), [1, 2, 3]).translate([1e6, 0.0, 0.0]);
    let (mut scene, [brick, pieces, sheet]) = scene_of([
        turned(Node::mesh(Cube::new(1.0)).scale([-1.0, 2.0, 3.0])),
        turned(cube_of_parts(6)?.scale(2.0)),
        Node::mesh(Plane::new(2.0, 3.0)),
    ]);
    let mut queries = Queries::new();
    for (part, size, area, volume, open_meshes) in [
        (brick, [1.0, 2.0, 3.0], 22.0, 6.0, 0),
        (pieces, [2.0; 3], 24.0, 8.0, 0),
        (sheet, [2.0, 3.0, 0.0], 6.0, 0.0, 1),
    ] {
        let found = queries.dimensions(scene.update(), [part])?;
        assert_at(found.size, size);
        assert_near(found.area, area);
        assert_near(found.volume, volume);
        assert_eq!(found.open_meshes, open_meshes);
    }
    Ok(())
}

#[test]
fn the_dimensions_of_several_fit_their_vertices_and_count_each_once() -> Outcome {
    let ball =
        |x: f64| Node::mesh(Sphere::new(1.0)).rotate(deg(45.0), DVec3::Z).translate([x, 0.0, 0.0]);
    let (mut scene, [left, right]) = scene_of([ball(-2.0), ball(2.0)]);
    let mut queries = Queries::new();
    let root = scene.root();
    let one = queries.dimensions(scene.update(), [left])?;
    let both = queries.dimensions(scene.update(), [left, right])?;
    assert_at(both.size, [6.0, 2.0, 2.0]);
    assert_near(both.volume, 2.0 * one.volume);
    assert_eq!(queries.dimensions(scene.update(), [left, root])?, both);
    Ok(())
}

#[test]
fn instances_are_boxed_snapped_to_and_measured_one_by_one() -> Outcome {
    let cubes = Instances::new(Cube::new(1.0), [[-3.0, 0.0, 0.0], [3.0, 0.0, 0.0]])?;
    let (mut scene, [pair]) = scene_of([Node::instances(cubes.sizes([1.0, 2.0]))]);
    let path = [scene.path(pair)?.id()];
    assert_eq!(boxed(&mut scene, [[-1.0, -1.0], [1.0, 1.0]], Coverage::Partial), []);
    assert_eq!(boxed(&mut scene, [[1.0, -2.0], [5.0, 2.0]], Coverage::Partial), path);
    assert_eq!(boxed(&mut scene, [[1.0, -2.0], [5.0, 2.0]], Coverage::Whole), []);

    let mut queries = Queries::new();
    let state = seen_from([0.0, 0.0, 15.0]);
    let pick = Pick::pixel(&state, pixel(&state, [3.95, 0.95, 1.0]));
    let snap = queries.snap(scene.update(), pick, 10.0).unwrap();
    assert!(snap.point.abs_diff_eq(DVec3::new(4.0, 1.0, 1.0), 1e-6), "{snap:?}");
    let measured = queries.dimensions(scene.update(), path)?;
    assert!(measured.size.abs_diff_eq(DVec3::new(7.5, 2.0, 2.0), 1e-5), "{measured:?}");
    assert!((measured.volume - 9.0).abs() < 1e-5 && (measured.area - 30.0).abs() < 1e-5);
    Ok(())
}

#[test]
fn a_rectangle_follows_a_lens_that_is_off_its_axis() {
    let (mut scene, _) = scene_of([Node::mesh(Cube::new(0.1))]);
    let mut state = seen_from([0.0, 0.0, 10.0]);
    let lens = Lens::from_intrinsics([500.0, 900.0, 100.0, 450.0], [800, 600]);
    state.set_camera(state.camera().with_lens(lens));
    let [at_axis, in_middle] = [[100.0, 450.0], [400.0, 300.0]].map(|at| {
        let corners = [-9.0, 9.0].map(|step| DVec2::from(at) + step);
        Queries::new().pick_rectangle(scene.update(), &state, corners, Coverage::Whole).len()
    });
    assert_eq!([at_axis, in_middle], [1, 0]);
}
