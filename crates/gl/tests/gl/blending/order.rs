//! Each pixel's blended layers are in their own order, whatever the order of the draws.

use pleach_graph::{AlphaMode, Filter, Material, Node, Pixels, Texture};
use pleach_math::{Color, HalfSpace, Lens, Mat4, Vec3, Vec4, deg};
use pleach_mesh::{Cube, MeshBuilder, Sphere, Torus};

use crate::scenes::Studio;
use crate::stage::{MIDDLE, Stage, at, shift, square};
use crate::{assert_pixel, grey, on_each_gl};

fn glass(color: Color, alpha: f32) -> Material {
    Material::unlit(color.with_alpha(alpha))
}

/// The layers, which are given from back to front, over black.
fn over(layers: impl IntoIterator<Item = Color>) -> Color {
    let sum = layers.into_iter().fold(Vec3::ZERO, |sum, own| sum.lerp(own.rgb(), own.a));
    sum.extend(1.0).into()
}

fn difference(a: [u8; 4], b: [u8; 4]) -> u8 {
    a.into_iter().zip(b).map(|(a, b)| a.abs_diff(b)).max().unwrap()
}

/// Sheets that all pass through each other, and the most that a pixel differs from the sorted blend.
fn fan_error(gl: &mut pleach_gl::Headless, sheets: u8, alpha: f32) -> u8 {
    let sheet = |index: u8| {
        let random = |salt: f32| (f32::from(index) * salt + 0.3).fract();
        let color = Color::linear(random(0.618), random(0.414), random(0.732)).with_alpha(alpha);
        (color, Vec3::new(random(0.382) - 0.5, random(0.754) - 0.5, random(0.569)))
    };
    let mut stage = Stage::new();
    for (color, plane) in (0..sheets).map(sheet) {
        let [x, y] = [Vec4::X + Vec4::Z * plane.x, Vec4::Y + Vec4::Z * plane.y];
        let place = Mat4::from_cols(x, y, Vec4::Z, Vec4::W + Vec4::Z * plane.z);
        stage.add(square(8.0), Material::unlit(color), [place]);
    }
    let picture = stage.render(gl);
    let points = (-30..=30).flat_map(|x| (-30..=30).map(move |y| [x, y].map(|i| i as f32 / 10.0)));
    let errors = points.filter_map(|[x, y]| {
        let sorted_at = |[dx, dy]: [f32; 2]| {
            let height = |&index: &u8| sheet(index).1.dot(Vec3::new(x + dx, y + dy, 1.0));
            let mut order = Vec::from_iter(0..sheets);
            order.sort_by(|a, b| height(a).total_cmp(&height(b)));
            over(order.into_iter().map(|index| sheet(index).0)).to_srgb8()
        };
        // Where two that matter cross within a pixel, its samples differ.
        let wanted = sorted_at([0.0; 2]);
        let corners = [[-0.06, -0.06], [-0.06, 0.06], [0.06, -0.06], [0.06, 0.06]];
        let is_even = corners.into_iter().all(|corner| sorted_at(corner) == wanted);
        let [column, row] = at(x, y);
        is_even.then(|| difference(picture.pixel(column, row), wanted))
    });
    let errors = Vec::from_iter(errors);
    assert!(errors.len() > 50, "only {} pixels are compared", errors.len());
    errors.into_iter().max().unwrap()
}

#[test]
fn twelve_crossing_layers_match_a_sort_at_each_pixel() {
    on_each_gl(|gl| {
        for (samples, alpha) in [(0, 0.15), (0, 0.6), (4, 0.15), (4, 0.99)] {
            let error = fan_error(gl.set_samples(samples), 12, alpha);
            assert!(error <= 3, "{error} levels at {alpha}, with {samples} samples");
        }
    });
}

#[test]
fn layers_past_the_limit_still_count() {
    let colors = || (0..40).map(|i| if i < 20 { Color::RED } else { Color::BLUE }.with_alpha(0.1));
    let mut stage = Stage::new();
    for (color, z) in colors().zip(0u8..40).rev() {
        stage.add(square(4.0), Material::unlit(color), [shift(0.0, 0.0, z.into())]);
    }
    on_each_gl(|gl| {
        let pixel = stage.render(gl).pixel(32, 32);
        assert!(difference(pixel, over(colors()).to_srgb8()) < 50, "{pixel:?}");
        assert!(pixel[0] > 60 && pixel[2] > 2 * u16::from(pixel[0]).min(110) as u8, "{pixel:?}");
    });
}

#[test]
fn a_torus_that_is_nearly_opaque_looks_opaque() {
    let torus = |opacity| {
        let ring = Node::mesh(Torus::default()).scale([6.0; 3]).rotate(deg(70.0), [1.0, 0.3, 0.0]);
        Studio::new(ring.material(Material::lambert(Color::ORANGE)).opacity(opacity))
    };
    on_each_gl(|gl| {
        let [opaque, nearly] = [1.0, 0.99].map(|opacity| torus(opacity).render(gl));
        let pairs = opaque.pixels().iter().zip(nearly.pixels());
        assert!(pairs.map(|(&a, &b)| difference(a, b)).max() <= Some(3));
    });
}

#[test]
fn a_sphere_in_a_glass_cube_keeps_its_colour_as_it_moves() {
    let [cube, sphere] = [Color::BLUE.with_alpha(0.3), Color::RED.with_alpha(0.6)];
    on_each_gl(|gl| {
        for (samples, z) in [(0, -0.001), (0, 0.001), (4, -0.001), (4, 0.001)] {
            let case = Node::mesh(Cube::new(4.0)).material(Material::unlit(cube).two_sided());
            let ball = Node::mesh(Sphere::default()).material(Material::unlit(sphere));
            let mut studio = Studio::new(case.child(ball.translate([0.0, 0.0, z])));
            let picture = studio.render(gl.set_samples(samples));
            assert_pixel(&picture, MIDDLE, over([cube, sphere, cube]));
        }
    });
}

#[test]
fn what_is_opaque_in_a_blended_mesh_hides_what_is_behind() {
    // The near triangle comes first. One texel, which neither shows, is clear.
    let corners = |z: f32| [[-3.0, -3.0, z], [3.0, -3.0, z], [0.0, 3.0, z]];
    let mesh = MeshBuilder::triangles([corners(1.0), corners(0.0)].concat())
        .uvs([[[0.1, 0.5]; 3], [[0.5, 0.5]; 3]].concat());
    let pixels = Pixels::new(3, 1, [255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 0, 0]).unwrap();
    let texture = Texture::from(pixels).filter(Filter::Nearest);
    let material = Material::unlit(Color::WHITE).texture(texture);
    let mut studio = Studio::new(Node::mesh(mesh).material(material));
    on_each_gl(|gl| assert_pixel(&studio.render(gl.set_samples(4)), MIDDLE, Color::RED));
}

#[test]
fn a_label_stands_over_a_glass_floor_whose_centre_is_nearer() {
    let [floor, label] = [Color::BLUE.with_alpha(0.7), Color::WHITE.with_alpha(0.9)];
    let sheet = |side, color| Node::mesh(square(side)).material(Material::unlit(color));
    let floor_node = sheet(20.0, floor).rotate(deg(-60.0), Vec3::X);
    let label_node = sheet(1.0, label).translate([0.0, 2.0, -1.0]);
    let mut studio = Studio::new(Node::new().children([floor_node, label_node]));
    on_each_gl(|gl| assert_pixel(&studio.render(gl), at(0.0, 2.0), over([floor, label])));
}

#[test]
fn outlines_are_multisampled_and_opaque_edges_have_no_fringe() {
    let mut stage = Stage::new();
    stage.add(square(2.0), Material::unlit(Color::RED), [shift(0.0, 0.0, 5.0)]);
    stage.add(Cube::new(4.0), glass(Color::WHITE, 0.5).two_sided(), [Mat4::IDENTITY]);
    on_each_gl(|gl| {
        // Each edge runs through the middle of its pixel.
        let picture = stage.render(gl.set_samples(4));
        assert_pixel(&picture, at(2.0, 0.0), grey(0.375));
        assert_pixel(&picture, at(1.0, 0.0), Color::linear(0.875, 0.375, 0.375));
    });
}

#[test]
fn sheets_in_one_plane_are_laid_in_the_order_of_their_draws() {
    let colors = [Color::RED, Color::GREEN, Color::BLUE].map(|color| color.with_alpha(0.5));
    on_each_gl(|gl| {
        for (samples, slant) in [(0, 0.0), (0, 0.9), (4, 0.9)] {
            let mut stage = Stage::new();
            // Something solid, and out of sight, has them sorted by the pixel.
            stage.add(Cube::new(0.1), glass(Color::RED, 0.5), [shift(50.0, 0.0, -9.0)]);
            for (color, turn) in colors.into_iter().zip([0.0, 0.4, 1.3]) {
                let tilt = shift(0.0, 0.0, -9.0) * Mat4::from_rotation_x(slant);
                stage.add(
                    square(9.0),
                    Material::unlit(color),
                    [tilt * Mat4::from_rotation_z(turn)],
                );
            }
            stage.lens(Lens::perspective(deg(40.0)), 3.0, 15.0);
            let picture = stage.render(gl.set_samples(samples));
            for (x, y) in (24..40).flat_map(|x| (24..40).map(move |y| (x, y))) {
                assert_pixel(&picture, [x, y], over(colors));
            }
        }
    });
}

#[test]
fn light_that_is_added_inside_glass_is_dimmed_by_the_near_side_alone() {
    let mut stage = Stage::with(Cube::new(4.0), glass(Color::BLUE, 0.25).two_sided());
    let glow = glass(Color::RED, 0.8).alpha(AlphaMode::Add);
    stage.add(square(6.0), glow, [Mat4::IDENTITY]);
    on_each_gl(|gl| {
        let picture = stage.render(gl.set_samples(4));
        assert_pixel(&picture, MIDDLE, Color::linear(0.8 * 0.75, 0.0, 0.25 + 0.25 * 0.75));
        assert_pixel(&picture, at(2.5, 0.0), Color::linear(0.8, 0.0, 0.0));
    });
}

#[test]
fn the_cap_of_a_glass_solid_takes_its_place_among_the_layers() {
    let [cube, sheet] = [Color::BLUE.with_alpha(0.5), Color::RED.with_alpha(0.5)];
    let cut = Node::mesh(Cube::new(4.0)).material(Material::unlit(cube));
    let cut = cut.sections(&[HalfSpace::new(Vec3::ZERO, Vec3::NEG_Z)]);
    let behind = Node::mesh(square(6.0)).material(Material::unlit(sheet));
    let mut studio = Studio::new(Node::new().children([cut, behind.translate([0.0, 0.0, -1.0])]));
    on_each_gl(|gl| {
        let picture = studio.render(gl);
        assert_pixel(&picture, MIDDLE, over([sheet, cube]));
        assert_pixel(&picture, at(2.5, 0.0), over([sheet]));
    });
}

#[test]
fn more_fragments_than_one_buffer_holds_are_all_drawn() {
    // These are 7 million, and llvmpipe's largest buffer holds 5.6.
    let colors = || (0..7).map(|i| [Color::RED, Color::GREEN, Color::BLUE][i % 3].with_alpha(0.3));
    let mut stage = Stage::new();
    for (color, z) in colors().zip(0u8..7).rev() {
        stage.add(square(8.0), Material::unlit(color), [shift(0.0, 0.0, z.into())]);
    }
    stage.list.size = [1000, 1000].into();
    let picture = stage
        .render(pleach_gl::Headless::new().unwrap().set_samples(0).set_background(Color::BLACK));
    let wanted = over(colors()).to_srgb8();
    assert!(picture.pixels().iter().all(|&pixel| difference(pixel, wanted) <= 3));
}

#[test]
fn a_hosts_storage_buffers_stay_bound() {
    use pleach_gl::glow::{self, HasContext};

    let mut stage = Stage::with(Cube::default(), glass(Color::RED, 0.5));
    on_each_gl(|headless| {
        let gl = headless.gl().unwrap().clone();
        let has_storage = (gl.version().major, gl.version().minor) >= (4, 3);
        // SAFETY: the context is current.
        unsafe {
            let buffer = gl.create_buffer().unwrap();
            if has_storage {
                gl.bind_buffer_base(glow::SHADER_STORAGE_BUFFER, 1, Some(buffer));
            }
            assert_pixel(&stage.render(headless), MIDDLE, Color::linear(0.5, 0.0, 0.0));
            let bound =
                |index| gl.get_parameter_indexed_i32(glow::SHADER_STORAGE_BUFFER_BINDING, index);
            assert!(!has_storage || [0, 1].map(bound) == [0, buffer.0.get() as i32]);
        }
    });
}

#[test]
fn ghosted_parts_are_instanced() {
    let part = |index: u16| {
        let mesh = Node::mesh(Cube::new(0.1 + 0.01 * f32::from(index % 13)));
        mesh.translate([f64::from(index % 50) / 10.0 - 2.5, 0.0, f64::from(index) / 20.0])
    };
    let mut studio = Studio::new(
        Node::new()
            .material(Material::default().two_sided())
            .opacity(0.2)
            .children((0..1000).map(part)),
    );
    assert!(studio.scene.update().draw_list(&mut studio.view).unwrap().batches.len() <= 13);
    on_each_gl(|gl| {
        studio.render(gl);
        // Peeling takes a pass for each of its twelve layers, and two more.
        assert!(gl.stats().draws <= 13 * 14, "{}", gl.stats().draws);
    });
}
