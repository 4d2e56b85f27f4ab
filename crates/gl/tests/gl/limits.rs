//! The most joints and morph targets, and what happens past them.

use pleach_gl::GlError;
use pleach_graph::{Material, Node, Skin};
use pleach_math::{Color, Transform, Vec3, Vec4};
use pleach_mesh::{MeshBuilder, MorphTarget};

use crate::scenes::Studio;
use crate::stage::at;
use crate::{assert_pixel, on_each_gl};

/// A small triangle round the origin, padded to so many vertices.
fn triangle(vertices: usize) -> MeshBuilder {
    let mut corners = vec![Vec3::new(-0.3, -0.3, 0.0), Vec3::new(0.3, -0.3, 0.0), Vec3::Y * 0.3];
    corners.resize(vertices, Vec3::ZERO);
    MeshBuilder::triangles(corners)
}

fn red(mesh: MeshBuilder) -> Node {
    Node::mesh(mesh).material(Material::unlit(Color::RED))
}

#[test]
fn the_last_joint_that_a_skin_can_have_moves_its_vertices() {
    let mut studio = Studio::new(Node::new());
    let (root, scene) = (studio.scene.root(), &mut studio.scene);
    let joints = scene.add_all(root, vec![Node::new(); Skin::MAX_JOINTS]).unwrap();
    scene.edit(joints[Skin::MAX_JOINTS - 1]).unwrap().set_translation(Vec3::X).unwrap();
    let skin = Skin::new(scene, root, joints.into_iter().map(|id| (id, Transform::IDENTITY)));
    let body = red(triangle(3).joints([[u16::MAX; 4]; 3]).weights([Vec4::X; 3]));
    let body = scene.add(root, body).unwrap();
    scene.edit(body).unwrap().set_skin(skin.unwrap()).unwrap();
    on_each_gl(|gl| assert_pixel(&studio.render(gl), at(1.0, 0.0), Color::RED));
}

#[test]
fn morph_targets_are_drawn_until_they_overflow_a_texture() {
    const TARGETS: usize = 50_000;
    let morphed = |vertices| {
        let (mut targets, mut weights) =
            (vec![MorphTarget::default(); TARGETS], vec![0.0; TARGETS]);
        (targets[TARGETS - 1].positions, weights[TARGETS - 1]) = (vec![Vec3::X; vertices], 1.0);
        Studio::new(red(triangle(vertices).morph_targets(targets)).morph_weights(weights))
    };
    let (mut fits, Studio { mut scene, mut view }) = (morphed(3), morphed(30_000));
    on_each_gl(|gl| {
        let refusal = gl.render(scene.update().draw_list(&mut view).unwrap());
        assert!(matches!(refusal, Err(GlError::PoseSize { .. })), "{refusal:?}");
        assert_pixel(&fits.render(gl), at(1.0, 0.0), Color::RED);
    });
}
