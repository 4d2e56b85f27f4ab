//! Hidden things are left out, and no pixel changes.

use std::sync::LazyLock;

use fastrand::Rng;
use pleach_graph::{
    AlphaMode, Batch, DrawList, Instance, Light, Material, Node, Pixels, Scene, ViewState,
};
use pleach_math::{Camera, Color, HalfSpace, Lens, Vec3, deg};
use pleach_mesh::{Cube, IntoMesh, Mesh, MeshBuilder, Pipe, Plane, Sphere};

use crate::on_each_gl;

/// A ball of radius 0.5 that counts as 8,000 triangles, though most have no area and are quick to draw.
static BALL: LazyLock<Mesh> = LazyLock::new(|| {
    let ball = Sphere::default().slices(8).stacks(4).into_mesh().unwrap();
    let indices = ball.indices().iter().copied().chain(std::iter::repeat(0)).take(24_000);
    MeshBuilder::triangles(ball.positions().to_vec()).indices(indices).smooth().into_mesh().unwrap()
});

/// Enough balls for occlusion to be worth while, within a cube of side 1.5.
fn balls() -> Node {
    let place = |nth: i32| Vec3::new((nth % 4) as f32, (nth / 4 % 4) as f32, (nth / 16) as f32);
    let ball = |nth| Node::mesh(&*BALL).scale(0.3).translate((place(nth) - 1.5) * 0.4);
    Node::new().color(Color::RED).children((0..64).map(ball))
}

fn list(nodes: impl IntoIterator<Item = Node>, camera: Camera) -> DrawList {
    let mut scene = Scene::new();
    scene.add_all(scene.root(), nodes).unwrap();
    scene.update().draw_list(&mut ViewState::new(camera, [320, 240])).unwrap().clone()
}

fn balls_drawn(list: &DrawList) -> usize {
    list.batches
        .iter()
        .filter(|batch| *batch.mesh == *BALL)
        .map(|batch| batch.instances.len())
        .sum()
}

fn three_quarters() -> Camera {
    Camera::looking_at([3.0, 2.0, 4.0], Vec3::ZERO, Vec3::Y)
}

/// A box with an inner wall too.
fn hollow_box() -> MeshBuilder {
    let [outer, inner] = [2.2, 2.1].map(|side| Cube::new(side).into_mesh().unwrap());
    let inward = inner.triangles().flat_map(|[a, b, c]| [c, b, a]);
    MeshBuilder::triangles(outer.triangles().flatten().chain(inward))
}

#[test]
fn what_is_shut_in_a_box_is_not_drawn_but_casts_its_shadow() {
    let lenses = [Lens::default(), Lens::orthographic(4.0)];
    let boxes = [
        Node::mesh(Cube::default()),
        // These fit closer than a pixel.
        Node::mesh(Cube::new(1.51)),
        Node::mesh(Cube::new(1.51)).scale([-1.0, 1.0, 1.0]),
        Node::mesh(hollow_box().two_sided(true)),
    ];
    for (housing, lens) in boxes.iter().flat_map(|housing| lenses.map(|lens| (housing, lens))) {
        let sun = Node::light(Light::directional().shadows());
        let list = list([balls(), housing.clone(), sun], three_quarters().with_lens(lens));
        assert_eq!(balls_drawn(&list), 0);
        assert_eq!(balls_drawn(&list.shadows[0].casters), 64);
    }
}

#[test]
fn a_wall_that_runs_past_the_camera_hides_what_is_behind_it() {
    let wall =
        Node::mesh(Plane::new(90.0, 90.0)).rotate(deg(90.0), Vec3::Y).translate([1.5, 0.0, 0.0]);
    assert_eq!(balls_drawn(&list([balls(), wall], three_quarters())), 0);
}

#[test]
fn nothing_is_hidden_by_what_can_be_seen_through() {
    let housing = || Node::mesh(Cube::default());
    let holes = Pixels::new(1, 1, [0; 4]).unwrap();
    let pierced = Material::default().texture(holes).alpha(AlphaMode::Cutout(0.5));
    let back_half = HalfSpace::new(Vec3::ZERO, Vec3::NEG_Z);
    for housing in
        [housing().opacity(0.9), housing().material(pierced), housing().sections(&[back_half])]
    {
        assert_eq!(balls_drawn(&list([balls(), housing], three_quarters())), 64);
    }
    let ahead = Camera::looking_at([0.0, 0.0, 6.0], Vec3::ZERO, Vec3::Y);
    let opened = ahead.with_lens(Lens::default().with_range(5.1, 99.0));
    assert_eq!(balls_drawn(&list([balls(), housing()], opened)), 64);
}

#[test]
fn random_scenes_look_as_they_do_with_everything_drawn() {
    on_each_gl(|headless| {
        headless.set_samples(4);
        let mut rng = Rng::with_seed(5);
        let mut left_out = 0;
        for trial in 0..24 {
            let mut vector =
                |size: f32| (Vec3::new(rng.f32(), rng.f32(), rng.f32()) * 2.0 - 1.0) * size;
            let slats =
                [-0.5005, 0.5005].map(|x| Node::mesh(Plane::default()).translate([x, 0.0, 0.0]));
            let shapes = [
                Node::mesh(Cube::default()),
                Node::mesh(hollow_box()),
                Node::mesh(Pipe::default().slices(8)),
                Node::new().children(slats),
            ];
            let occluders = shapes.map(|shape| {
                shape.translate(vector(1.2)).rotate(deg(70.0), vector(1.0)).scale(vector(2.0))
            });
            let camera = Camera::looking_at(vector(1.0).normalize() * 4.0, vector(0.3), Vec3::Y);
            let lens = [Lens::perspective(deg(60.0)), Lens::orthographic(4.0)][trial % 2];
            let lens = lens.with_range(if trial % 3 == 0 { 2.8 } else { 0.1 }, 50.0);
            let culled = list(occluders.into_iter().chain([balls()]), camera.with_lens(lens));

            // Instances that were left out are still in the list, next to the other balls.
            let is_ball = |instance: &Instance| instance.color == Color::RED;
            let first = culled.instances.iter().position(is_ball).unwrap();
            let count = culled.instances.iter().filter(|instance| is_ball(instance)).count();
            let mut whole = DrawList { revision: pleach_draw::next_revision(), ..culled.clone() };
            whole.batches.retain(|batch| *batch.mesh != *BALL);
            let alone = list([balls()], camera.with_lens(lens)).batches.remove(0);
            whole.batches.push(Batch { instances: first..first + count, ..alone });
            left_out += count - balls_drawn(&culled);
            let [culled, whole] = [culled, whole].map(|list| headless.render(&list).unwrap());
            assert!(culled == whole, "trial {trial}");
        }
        assert!(left_out > 100, "{left_out}");
    });
}

#[test]
fn the_hidden_clusters_of_a_huge_mesh_are_not_drawn() {
    let strip = (0..260_000).flat_map(|nth| {
        let x = nth as f32 / 65_000.0 - 2.0;
        [Vec3::new(x, 0.0, 0.0), Vec3::new(x + 0.01, 0.0, 0.0), Vec3::new(x, 0.1, 0.0)]
    });
    let strip = MeshBuilder::triangles(strip).into_mesh().unwrap();
    strip.wait_for_levels(pleach_mesh::LevelDepth::Exact);
    let screen = Node::mesh(Plane::new(3.0, 3.0)).translate([1.4, 0.0, 1.0]);
    let nodes = [Node::mesh(&strip), Node::mesh(&strip).translate([0.0, 0.5, 0.0]), screen];
    let list = list(nodes, Camera::looking_at([0.0, 0.0, 9.0], Vec3::ZERO, Vec3::Y));
    assert_eq!(list.triangle_count(), 260_000 + 2);
}
