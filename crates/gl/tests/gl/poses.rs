//! Skins and morphs on the GPU, against the vertices that the scene works out.

use pleach_gl::Picture;
use pleach_graph::{Fill, Light, Material, Node, NodeId, Scene, Skin};
use pleach_math::{Color, Transform, Vec3, Vec4, deg};
use pleach_mesh::{IntoMesh, Mesh, MeshBuilder, MorphTarget, Torus};

use crate::scenes::Studio;
use crate::stage::{MIDDLE, square};
use crate::{assert_pixel, count, grey, on_each_gl};

const JOINTS: usize = 1000;
const TARGETS: usize = 70;

/// A flat-shaded ring in which each vertex has four of many joints, with many morph targets.
fn ring() -> Mesh {
    let torus = Torus::default().into_mesh().unwrap();
    let positions: Vec<Vec3> = torus.positions().iter().map(|&at| at * 4.0).collect();
    let joints = |at: &Vec3| [0, 1, 2, 500].map(|next| ((at.x + 2.0) * 120.0) as u16 + next);
    let target = |index| MorphTarget {
        positions: positions
            .iter()
            .map(|at| Vec3::Y * (at.x * index as f32 / 20.0).sin())
            .collect(),
        ..MorphTarget::default()
    };
    let builder = MeshBuilder::triangles(positions.clone()).indices(torus.indices().to_vec());
    let weights = positions.iter().map(|at| Vec4::new(0.5, 1.0, 0.25, at.y));
    let skinned = builder.joints(positions.iter().map(joints)).weights(weights);
    skinned.morph_targets((0..TARGETS).map(target)).into_mesh().unwrap()
}

/// Adds a rig that has these joints and a skinned mesh, and gives the rig, its joints and the mesh.
pub(crate) fn rig(
    scene: &mut Scene,
    joints: impl IntoIterator<Item = Node>,
    body: Node,
) -> (NodeId, Vec<NodeId>, NodeId) {
    let root = scene.add(scene.root(), Node::new()).unwrap();
    let joints = scene.add_all(root, joints).unwrap();
    let body = scene.add(root, body).unwrap();
    let skin = Skin::new(scene, root, joints.iter().map(|&joint| (joint, Transform::IDENTITY)));
    scene.edit(body).unwrap().set_skin(skin.unwrap()).unwrap();
    (root, joints, body)
}

fn differences(a: &Picture, b: &Picture) -> usize {
    a.pixels().iter().zip(b.pixels()).filter(|(a, b)| a[0].abs_diff(b[0]) > 2).count()
}

#[test]
fn a_posed_mesh_and_its_shadow_look_like_its_posed_positions() {
    let set = || {
        let sun = Node::light(Light::directional().shadows()).facing([0.3, 0.2, -1.0], Vec3::Y);
        Studio::new(sun.child(Node::mesh(square(9.0)).translate([0.0, 0.0, -3.0])))
    };
    let twist = |index| Node::rotation(deg(index as f64 / 15.0), [1.0, 0.3, 0.2]);
    let weights: Vec<f32> = (0..TARGETS).map(|index| (index % 3) as f32 * 0.02 - 0.01).collect();
    let body = Node::mesh(ring()).morph_weights(weights).scale([-2.0, 0.5, 1.0]);
    let (mut posed, mut baked) = (set(), set());
    let (_, _, body) = rig(&mut posed.scene, (0..JOINTS).map(twist), body);

    let at = posed.scene.update().occurrence(body).unwrap();
    let world = at
        .posed_positions(0)
        .iter()
        .map(|&own| at.world().point(own).as_vec3())
        .collect::<Vec<_>>();
    let bounds = at.content_bounds();
    assert_eq!(bounds.union(world.iter().copied().collect()), bounds);
    let copy = MeshBuilder::triangles(world).indices(ring().indices().to_vec());
    baked.scene.add(baked.scene.root(), Node::mesh(copy)).unwrap();
    on_each_gl(|gl| {
        let [posed, baked, empty] = [&mut posed, &mut baked, &mut set()].map(|own| own.render(gl));
        assert!(differences(&posed, &empty) > 800);
        assert!(differences(&posed, &baked) < 30, "{}", differences(&posed, &baked));
    });
}

/// A small square that goes with joint 0, and whose morph target tilts its normals to (0.6, 0, 0.8).
fn tile() -> MeshBuilder {
    let square = square(0.2).into_mesh().unwrap();
    let tilt = MorphTarget { normals: vec![Vec3::X * 0.75; 4], ..MorphTarget::default() };
    let builder =
        MeshBuilder::triangles(square.positions().to_vec()).indices(square.indices().to_vec());
    builder.normals([Vec3::Z; 4]).joints([[0; 4]; 4]).weights([Vec4::X; 4]).morph_targets([tilt])
}

#[test]
fn normals_are_morphed_and_then_skinned() {
    let mut studio = Studio::new(Node::light(Light::directional()));
    let body =
        Node::mesh(tile().joints([[0, 1, 0, 0]; 4]).weights([Vec4::new(0.0, 1.0, 0.0, 0.0); 4]));
    let body = body.material(Material::lambert(Color::WHITE)).morph_weights([1.0]);
    let anchor = MeshBuilder::points([Vec3::splat(50.0)]).into_mesh().unwrap();
    let (_, _, body) = rig(&mut studio.scene, [Node::new(), Node::scaling([4.0, 4.0, 8.0])], body);
    let tile = studio.scene.node(body).unwrap().content().parts()[0].mesh.clone();
    let parts = [tile, anchor].into_iter().collect();
    studio.scene.edit(body).unwrap().set_content(pleach_graph::Content::Mesh(parts)).unwrap();
    let normal = Vec3::new(0.6 / 4.0, 0.0, 0.8 / 8.0).normalize();
    on_each_gl(|gl| assert_pixel(&studio.render(gl), MIDDLE, grey(normal.z)));
}

#[test]
fn edges_follow_the_pose() {
    let mut studio = Studio::new(Node::new());
    let mesh = tile().joints([0, 1, 0, 1].map(|joint| [joint; 4]));
    let body = Node::mesh(mesh)
        .material(Material::unlit(Color::RED).line_width(3.0))
        .fill(Fill::Wireframe);
    let (_, _, body) = rig(&mut studio.scene, [10.0, 25.0].map(Node::scaling), body);
    let corners = studio.scene.update().occurrence(body).unwrap().posed_positions(0).into_owned();
    let middle = corners[0].midpoint(corners[1]);
    on_each_gl(|gl| {
        let picture = studio.render(gl);
        assert_pixel(&picture, crate::stage::at(middle.x, middle.y), Color::RED);
        assert_pixel(&picture, MIDDLE, Color::BLACK);
    });
}

#[test]
fn two_hundred_poses_are_one_draw_and_a_steady_frame_allocates_nothing() {
    let mut studio = Studio::new(Node::light(Light::directional().shadows()));
    let body = || Node::mesh(tile()).material(Material::lambert(Color::RED)).morph_weights([0.0]);
    let rigs: Vec<_> = (0..200).map(|_| rig(&mut studio.scene, [Node::new()], body())).collect();
    let mut frame = |gl: &mut pleach_gl::Headless, shift: f64| {
        for ((_, joints, body), index) in rigs.iter().zip(0..) {
            let (x, y) = (f64::from(index % 20) * 0.3 - 2.95, f64::from(index / 20) * 0.3 + 0.05);
            studio.scene.edit(joints[0]).unwrap().set_translation([x, y - shift, 0.0]).unwrap();
            studio.scene.edit(*body).unwrap().set_morph_weights(&[shift as f32 * 1e-4]).unwrap();
        }
        let mut draws = 0;
        let counted = allocation_counter::measure(|| {
            let list = studio.scene.update().draw_list(&mut studio.view).unwrap();
            draws = gl.draw(list).unwrap().draws;
        });
        (
            counted.count_total,
            draws,
            count(&gl.render(studio.view.draw_list()).unwrap(), Color::RED),
        )
    };
    on_each_gl(|gl| {
        let frames = [0.5, 1.0, 1.5, 2.0].map(|shift| frame(gl, shift));
        assert_eq!(
            frames[2..],
            [(0, 2, 800); 2],
            "one draw for the shadow map and one for the picture"
        );
    });
}
