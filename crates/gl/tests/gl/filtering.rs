//! The primitive filter, against pictures for which GL is given everything.

use fastrand::Rng;
use pleach_gl::{Headless, Picture};
use pleach_graph::{InstancePose, Material};
use pleach_math::{Color, Lens, Mat4, Quat, Vec3, Vec4};
use pleach_mesh::{IntoMesh, Mesh, MeshBuilder, Torus};

use crate::on_each_gl;
use crate::stage::{Stage, shift};

fn vector(rng: &mut Rng, size: f32) -> Vec3 {
    (Vec3::new(rng.f32(), rng.f32(), rng.f32()) * 2.0 - 1.0) * size
}

fn colors(rng: &mut Rng, count: usize) -> Vec<Color> {
    (0..count).map(|_| Color::linear(rng.f32(), rng.f32(), 1.0)).collect()
}

/// Loose triangles around `middle`: specks, slivers and a few large ones. A missing one would show.
fn confetti(rng: &mut Rng, middle: Vec3) -> MeshBuilder {
    let mut corners = Vec::new();
    for _ in 0..3000 {
        let first = middle + vector(rng, 3.0);
        let [length, width] = [(); 2].map(|()| 0.01 + rng.f32().powi(8));
        let second = first + vector(rng, length);
        corners.extend([first, second, first + vector(rng, width.min(length))]);
    }
    let colors = colors(rng, corners.len());
    MeshBuilder::triangles(corners).colors(colors)
}

/// Returns the picture, and the share of the primitives that were left out.
fn assert_unchanged(stage: &mut Stage, headless: &mut Headless) -> (Picture, f64) {
    let filtered = stage.render(headless);
    let left_out = headless.stats().filtered;
    // What is posed is never filtered.
    let count = stage.list.instances.len();
    stage.list.poses = vec![InstancePose::default(); count];
    stage.batch().poses = 0..count;
    let whole = stage.render(headless);
    assert_eq!(headless.stats().filtered, 0);
    assert!(filtered.pixels() == whole.pixels());
    let mesh: &Mesh = &stage.batch().mesh;
    (whole, left_out as f64 / (count * mesh.indices().len() / mesh.topology().corners()) as f64)
}

fn is_software(headless: &Headless) -> bool {
    headless.device().name.starts_with("llvmpipe")
}

#[test]
fn triangles_that_cover_no_sample_are_left_out_and_no_pixel_changes() {
    on_each_gl(|headless| {
        let mut rng = Rng::with_seed(5);
        for case in 0..32 {
            let [smooth, two_sided, mirrored, perspective, far] =
                [1, 2, 4, 8, 16].map(|bit| case & bit != 0);
            headless.set_samples(if smooth { 4 } else { 0 });
            let middle = Vec3::splat(if far { 3000.0 } else { 0.0 });
            let mesh = confetti(&mut rng, middle).two_sided(two_sided);
            let scale = Vec3::new(if mirrored { -1.0 } else { 1.0 }, 0.7, 1.2);
            // The nearer reaches past the camera.
            let places = [-2.0, -9.0].map(|z| {
                let turn = Quat::from_scaled_axis(vector(&mut rng, 2.0));
                Mat4::from_scale_rotation_translation(scale, turn, Vec3::Z * z)
                    * Mat4::from_translation(-middle)
            });
            let mut stage = Stage::new();
            stage.add(mesh, Material::unlit(Color::WHITE), places);
            if perspective {
                stage.lens(Lens::default().with_range(0.1, 100.0), 0.1, 20.0);
            }
            if case % 3 == 0 {
                stage.cut([Vec4::new(1.0, 0.3, 0.0, 1.0)]);
            }
            let (picture, share) = assert_unchanged(&mut stage, headless);
            assert!(crate::count(&picture, Color::BLACK) < 65 * 65 - 100);
            assert_eq!(share > 0.4, is_software(headless), "{share} in case {case}");
        }
    });
}

#[test]
fn tiny_instances_share_a_draw_and_keep_their_own_places_and_colours() {
    on_each_gl(|headless| {
        let mut rng = Rng::with_seed(7);
        let places = (0..300).map(|_| {
            let scale = Vec3::splat(0.05 + rng.f32().powi(4));
            Mat4::from_scale_rotation_translation(
                scale,
                Quat::from_scaled_axis(vector(&mut rng, 2.0)),
                vector(&mut rng, 3.0),
            )
        });
        let mut stage = Stage::new();
        stage.add(Torus::default(), Material::lambert(Color::WHITE), places);
        let tints = stage.list.instances.iter_mut().zip(colors(&mut rng, 300));
        tints.for_each(|(instance, color)| instance.color = color);
        let (picture, share) = assert_unchanged(stage.sun([1.0, 2.0, 3.0]), headless);
        assert!(crate::count(&picture, Color::BLACK) < 65 * 65 - 500);
        assert_eq!(share > 0.9, is_software(headless), "{share}");
    });
}

#[test]
fn points_behind_their_twins_are_left_out_and_no_pixel_changes() {
    on_each_gl(|headless| {
        let mut rng = Rng::with_seed(6);
        let places: Vec<_> = (0..60_000).map(|_| vector(&mut rng, 1.0)).collect();
        let colors = colors(&mut rng, places.len());
        let cloud = MeshBuilder::points(places).colors(colors).into_mesh().unwrap();
        for (samples, width, hides) in
            [(0, 1.0, true), (0, 2.0, true), (0, 1.5, false), (4, 1.5, true), (4, 5.0, false)]
        {
            headless.set_samples(samples);
            let material = Material::unlit(Color::WHITE).line_width(width);
            let mut stage = Stage::with(&cloud, material.clone());
            let (_, share) = assert_unchanged(&mut stage, headless);
            assert_eq!(share > 0.5, hides && is_software(headless), "{share} at {width}");

            // The near plane and the picture's sides cut through it.
            let mut stage = Stage::new();
            stage.add(&cloud, material, [shift(0.3, 0.0, -1.5)]);
            stage.lens(Lens::default().with_range(1.0, 100.0), 1.0, 3.0);
            assert_unchanged(&mut stage, headless);
        }
    });
}
