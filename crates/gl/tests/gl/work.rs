//! Counts of draws, uploads, allocations and GL objects.

use std::sync::Arc;

use pleach_gl::RenderStats;
use pleach_graph::{Fill, Material, Pixels, Shader};
use pleach_math::{Color, Mat4, UVec2, Vec3, Vec4};
use pleach_mesh::{Cube, IntoMesh, MeshBuilder};

use crate::stage::{MIDDLE, Stage, at, shift, square};
use crate::{assert_pixel, on_each_gl};

#[test]
fn a_batch_is_one_draw_and_only_a_new_revision_uploads() {
    let mut stage = Stage::new();
    let last = shift(2.5, 0.0, 0.0);
    let places = std::iter::repeat_n(Mat4::IDENTITY, 29_999).chain([last]);
    stage.add(Cube::new(0.2), Material::unlit(Color::RED), places);
    on_each_gl(|gl| {
        assert_pixel(&stage.render(gl), at(2.5, 0.0), Color::RED);
        let RenderStats { draws, instances, triangles, bytes_uploaded, .. } =
            gl.draw(&stage.list).unwrap();
        assert_eq!([draws, instances, triangles, bytes_uploaded], [1, 30_000, 360_000, 0]);
        let beyond_instances = gl.draw(stage.revised()).unwrap().bytes_uploaded - 30_000 * 64;
        assert!(beyond_instances < 1200, "{beyond_instances} bytes");
    });
}

#[test]
fn a_steady_frame_allocates_nothing() {
    let texture = Pixels::new(1, 1, [9; 4]).unwrap();
    let shader =
        Shader::new("uniform vec4 a; vec4 shade(Surface s) { return a; }").uniform("a", Vec4::ONE);
    let mut stage = Stage::with(Cube::default(), Material::default().texture(texture));
    stage.cut([Vec4::NEG_Z]).sun(Vec3::Z).batch().state.fill = Fill::FacesAndEdges;
    stage.add(square(1.0), Material::custom(shader), [Mat4::IDENTITY]);
    on_each_gl(|gl| {
        gl.set_samples(4).draw(stage.revised()).unwrap();
        let counted = allocation_counter::measure(|| {
            for _ in 0..20 {
                gl.draw(stage.revised()).unwrap();
            }
        });
        assert_eq!(counted.count_total, 0);
    });
}

#[test]
fn replacing_a_mesh_a_thousand_times_leaves_as_many_objects() {
    on_each_gl(|gl| {
        let mut stage = Stage::with(square(1.0), Material::default());
        gl.draw(stage.revised()).unwrap();
        let first = gl.object_counts();
        for side in 1..=1000 {
            stage.batch().mesh = Arc::new(square(side as f32 / 500.0).into_mesh().unwrap());
            gl.draw(stage.revised()).unwrap();
        }
        assert_eq!(gl.object_counts(), first);
    });
}

#[test]
fn resizing_keeps_one_scene_target() {
    on_each_gl(|gl| {
        let mut stage = Stage::new();
        stage.render(gl);
        let first = gl.object_counts();
        for side in 1..40 {
            stage.list.size = UVec2::splat(side);
            stage.render(gl);
            assert_eq!(gl.object_counts(), first);
        }
    });
}

#[test]
fn indices_too_high_for_sixteen_bits_are_kept_whole() {
    on_each_gl(|gl| {
        for unused in [65_532, 65_533, 70_000] {
            let corners = [Vec3::new(-1.0, -1.0, 0.0), Vec3::new(1.0, -1.0, 0.0), Vec3::Y];
            let positions = std::iter::repeat_n(Vec3::ZERO, unused as usize).chain(corners);
            let mesh = MeshBuilder::triangles(positions).indices(unused..unused + 3);
            let mesh = mesh.normals(vec![Vec3::Z; unused as usize + 3]);
            let picture = Stage::with(mesh, Material::unlit(Color::RED)).render(gl);
            assert_pixel(&picture, MIDDLE, Color::RED);
        }
    });
}
