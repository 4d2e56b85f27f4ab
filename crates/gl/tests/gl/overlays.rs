//! What is on top or on the screen, layers, and highlights.

use pleach_graph::{
    AlphaMode, Filter, Highlight, Layers, Light, Material, Node, PathId, Pixels, ScreenAnchor,
    Texture,
};
use pleach_math::{Camera, Color, DVec3, HalfSpace, Vec3};
use pleach_mesh::{Cube, MeshBuilder, Plane};

use crate::scenes::Studio;
use crate::stage::{MIDDLE, at, square};
use crate::{assert_pixel, count, on_each_gl};

const MARKS: Layers = Layers(1 << 5);

fn card(name: &str, side: f32, color: Color, place: [f64; 3]) -> Node {
    Node::mesh(square(side)).name(name).material(Material::unlit(color)).translate(place)
}

impl Studio {
    fn path(&self, name: &str) -> PathId {
        self.scene.find_path(self.scene.root(), name).unwrap()
    }
}

#[test]
fn what_is_on_top_shows_through_the_scene_and_keeps_its_own_order() {
    let marks = Node::new().on_top(true).children([
        card("near", 1.0, Color::GREEN, [0.0, 0.0, -1.0]),
        card("far", 2.0, Color::RED, [0.0, 0.0, -2.0]),
        card("glass", 1.0, Color::GREEN.with_alpha(0.25), [1.0, 0.0, -1.5]),
        card("buried", 1.0, Color::WHITE, [-2.0, 0.0, -1.0]).on_top(false),
    ]);
    let wall = card("wall", 6.0, Color::BLUE, [0.0; 3]);
    let pane = card("pane", 0.4, Color::WHITE.with_alpha(0.5), [0.0, 0.0, 1.0]);
    let mut studio = Studio::new(Node::new().children([marks, wall, pane]));
    on_each_gl(|gl| {
        for samples in [0, 4] {
            let picture = studio.render(gl.set_samples(samples));
            assert_pixel(&picture, MIDDLE, Color::GREEN);
            assert_pixel(&picture, at(-0.8, 0.0), Color::RED);
            assert_pixel(&picture, at(0.8, 0.0), Color::linear(0.75, 0.25, 0.0));
            assert_pixel(&picture, at(1.3, 0.0), Color::linear(0.0, 0.25, 0.75));
            assert_pixel(&picture, at(-2.0, 0.0), Color::BLUE);
        }
        let survey = studio.survey(gl);
        assert_eq!(survey.path(32, 32), Some(studio.path("near")));
        assert!((survey.depth(32, 32) - 1.0).abs() < 1e-4);
        assert_eq!(survey.path(12, 32), Some(studio.path("wall")));
    });
}

#[test]
fn a_cut_solid_on_top_is_capped() {
    let cut = [HalfSpace::new(Vec3::ZERO, Vec3::NEG_Z)];
    let solid = Node::mesh(Cube::new(2.0)).material(Material::unlit(Color::RED)).sections(&cut);
    let wall = card("wall", 6.0, Color::BLUE, [0.0, 0.0, 5.0]);
    let mut studio = Studio::new(Node::new().children([solid.on_top(true), wall]));
    on_each_gl(|gl| assert_pixel(&studio.render(gl), MIDDLE, Color::RED));
}

/// A white floor under a sun at 45°, and a card whose shadow falls on the middle.
fn sunlit(card: Node) -> Studio {
    let sun = Node::light(Light::directional().shadows()).facing([-1.0, 0.0, -1.0], Vec3::Y);
    let floor = Node::mesh(square(6.0)).material(Material::lambert(Color::WHITE));
    Studio::new(Node::new().children([sun, floor, card.name("card").translate([2.0, 0.0, 2.0])]))
}

const SUNLIT: Color = {
    let light = std::f32::consts::FRAC_1_SQRT_2;
    Color::linear(light, light, light)
};

#[test]
fn a_view_leaves_out_other_layers_with_their_ids_and_their_shadows() {
    let red = || Node::mesh(square(1.0)).material(Material::lambert(Color::RED));
    on_each_gl(|gl| {
        let mut studio = sunlit(Node::new().layers(MARKS).child(red()));
        let [x, y] = at(2.0, 0.0);
        let shown = studio.survey(gl).path(x, y);
        assert_pixel(&studio.render(gl), MIDDLE, Color::BLACK);
        studio.view.set_layers(!MARKS);
        assert_eq!(count(&studio.render(gl), SUNLIT), 60 * 60);
        assert_ne!(studio.survey(gl).path(x, y), shown);

        // What is on top is lit, and casts no shadow.
        let picture = sunlit(red().on_top(true)).render(gl);
        assert_pixel(&picture, MIDDLE, SUNLIT);
        assert_pixel(&picture, [x, y], Color::linear(SUNLIT.r, 0.0, 0.0));
    });
}

#[test]
fn what_is_on_the_screen_has_the_same_pixels_from_any_camera() {
    let patch = |color, [x, y, z]: [f64; 3]| {
        let plane = Plane::default().width(10.0).height(4.0);
        Node::mesh(plane).material(Material::unlit(color)).translate([x, y, z])
    };
    let corner = Node::on_screen(ScreenAnchor::TopRight)
        .translate([-2.0, -3.0, 0.0])
        .children([patch(Color::GREEN, [-10.0, -2.0, 1.0]), patch(Color::RED, [-5.0, -2.0, 0.0])]);
    let mut studio = Studio::new(Node::new().children([
        Node::new().translate([7.0, 8.0, 9.0]).scale(-3.0).child(corner),
        Node::mesh(Cube::new(5.0)).material(Material::unlit(Color::BLUE)).on_top(true),
    ]));
    let cameras =
        [*studio.view.camera(), Camera::looking_at([3.0, 4.0, 5.0], DVec3::ZERO, DVec3::Y)];
    on_each_gl(|gl| {
        for (camera, scale) in cameras.into_iter().zip([1, 2]) {
            studio.view.set_camera(camera);
            studio.view.set_pixel_scale(scale as f32);
            let picture = studio.render(gl.set_samples(4));
            let area = (scale * scale) as usize;
            assert_eq!(
                [Color::RED, Color::GREEN].map(|it| count(&picture, it)),
                [20 * area, 40 * area]
            );
            assert_pixel(&picture, [64 - 2 * scale, 3 * scale], Color::RED);
            assert_pixel(&picture, [65 - 17 * scale, 7 * scale - 1], Color::GREEN);
            assert!(studio.survey(gl).path(64 - 2 * scale, 3 * scale).is_none_or(|path| {
                !studio.scene.update().occurrence(path).unwrap().is_on_screen()
            }));
        }
    });
}

#[test]
fn an_outline_is_as_wide_as_asked_all_round_even_a_hidden_ghost() {
    let ghost = card("ghost", 2.1, Color::RED, [0.0, 0.0, -1.0]).opacity(0.2);
    let mut studio =
        Studio::new(Node::new().children([ghost, card("wall", 7.0, Color::BLUE, [0.0; 3])]));
    on_each_gl(|gl| {
        studio.view.highlights_mut().clear();
        let plain = studio.survey(gl);
        let outline = Highlight::content(studio.path("ghost"), Color::GREEN).outlined(2.5);
        studio.view.highlights_mut().push(outline);
        for samples in [0, 4] {
            let picture = studio.render(gl.set_samples(samples));
            // The square has the pixels from 22 to 42.
            let half = Color::linear(0.0, 0.5, 0.5);
            let across = [Color::BLUE, Color::GREEN, Color::GREEN, half, Color::BLUE];
            for (color, step) in across.into_iter().zip(0..) {
                for pixel in [[42 + step, 32], [22 - step, 32], [32, 42 + step], [32, 22 - step]] {
                    assert_pixel(&picture, pixel, color);
                }
            }
            let share = 3.5 - 8.0_f32.sqrt();
            assert_pixel(&picture, [44, 44], Color::linear(0.0, share, 1.0 - share));
        }
        assert!(studio.survey(gl) == plain);
    });
}

/// Red and solid on the left, and on the right of this alpha.
fn half_clear(alpha: f32) -> Texture {
    let texel = |uv: pleach_math::Vec2| Color::RED.with_alpha(if uv.x < 0.5 { 1.0 } else { alpha });
    Texture::from(Pixels::from_fn(2, 1, texel).unwrap()).filter(Filter::Nearest).mipmaps(false)
}

#[test]
fn a_highlight_keeps_the_alpha_of_textures_and_of_vertices() {
    let sticker = Material::unlit(Color::WHITE).texture(half_clear(0.4));
    let corners = [[-1.0, 2.0, 0.0], [1.0, 2.0, 0.0], [0.0, 3.0, 0.0]];
    let veil = MeshBuilder::triangles(corners).colors([Color::RED.with_alpha(0.25); 3]);
    let mut studio = Studio::new(Node::new().name("all").children([
        Node::mesh(square(2.0)).material(sticker),
        Node::mesh(veil).material(Material::unlit(Color::WHITE)),
        card("solid", 1.0, Color::RED, [0.0, -2.0, 0.0]),
    ]));
    let highlights = [
        Highlight::subtree(studio.path("all"), Color::GREEN),
        Highlight::content(studio.path("solid"), Color::BLUE.with_alpha(0.25)),
    ];
    *studio.view.highlights_mut() = highlights.into();
    on_each_gl(|gl| {
        let picture = studio.render(gl);
        assert_pixel(&picture, at(-0.5, 0.0), Color::GREEN);
        assert_pixel(&picture, at(0.5, 0.0), Color::linear(0.0, 0.4, 0.0));
        assert_pixel(&picture, at(0.0, 2.3), Color::linear(0.0, 0.25, 0.0));
        assert_pixel(&picture, at(0.0, -2.0), Color::linear(0.75, 0.0, 0.25));
    });
}

#[test]
fn a_highlight_changes_no_shadow_depth_or_id() {
    on_each_gl(|gl| {
        for alpha in [AlphaMode::Cutout(0.5), AlphaMode::Blend] {
            let leaf = Material::lambert(Color::WHITE).texture(half_clear(0.0)).alpha(alpha);
            let mut studio = sunlit(Node::mesh(square(1.6)).material(leaf));
            let plain = studio.survey(gl);
            let faint = Highlight::content(studio.path("card"), Color::GREEN.with_alpha(0.3));
            studio.view.highlights_mut().push(faint);
            let picture = studio.render(gl);
            assert_pixel(&picture, at(-0.4, 0.0), Color::BLACK);
            assert_pixel(&picture, at(0.4, 0.0), SUNLIT);
            assert_pixel(&picture, at(2.4, 0.0), SUNLIT);
            assert!(studio.survey(gl) == plain);
        }
    });
}
