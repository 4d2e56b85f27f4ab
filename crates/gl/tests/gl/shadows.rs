//! Where shadows fall, and where they do not.

mod fitting;

use pleach_graph::{AlphaMode, Filter, Light, Material, Node, Pixels, Shader, Texture};
use pleach_math::{Color, HalfSpace, Vec3, deg};
use pleach_mesh::{Cube, Sphere};

use crate::scenes::Studio;
use crate::stage::{at, square};
use crate::{assert_pixel, count, grey, on_each_gl};

/// A wall at z = 0 with a caster before it, under light from (60, 0, 80).
fn wall(material: Material, light: Light, caster: Node) -> Studio {
    let light = Node::light(light).translate([60.0, 0.0, 80.0]).facing([-3.0, 0.0, -4.0], Vec3::Y);
    let wall = Node::mesh(square(8.0)).material(material);
    Studio::new(Node::new().children([wall, light, Node::light(Light::ambient(0.0)), caster]))
}

fn matt() -> Material {
    Material::lambert(Color::WHITE)
}

/// A square out of the camera's sight, on the way from the light to the origin.
fn blind() -> Node {
    Node::mesh(square(2.0)).translate([6.0, 0.0, 8.0])
}

fn lights() -> [Light; 3] {
    [Light::directional(), Light::spot(deg(20.0), deg(30.0)), Light::point()]
}

#[test]
fn a_caster_out_of_sight_shades_every_lit_material() {
    let custom = Shader::new("vec4 shade(Surface s) { return vec4(lambert(s), 1.0); }");
    let materials = [
        matt(),
        Material::default(),
        Material::physical(Color::WHITE, 0.0, 0.5),
        Material::custom(custom),
    ];
    on_each_gl(|gl| {
        for (light, material) in
            lights().iter().flat_map(|own| materials.iter().map(move |m| (own, m)))
        {
            let [plain, shaded] = [*light, light.shadows()]
                .map(|light| wall(material.clone(), light, blind()).render(gl));
            assert_eq!(count(&plain, Color::BLACK), 0);
            let dark = count(&shaded, Color::BLACK);
            assert!((19 * 19..=23 * 23).contains(&dark), "{dark}");
            assert_pixel(&shaded, at(0.8, 0.8), Color::BLACK);
            assert_eq!(shaded.pixel(45, 32), plain.pixel(45, 32));
        }
    });
}

#[test]
fn a_shadows_edge_is_soft() {
    let mut studio = wall(matt(), Light::directional().shadows(), blind());
    studio.view.set_size([680, 680]);
    on_each_gl(|gl| {
        let picture = studio.render(gl);
        let row: Vec<u8> = (340..680).map(|x| picture.pixel(x, 340)[0]).collect();
        let between = row.iter().filter(|&&red| red > 0 && red < row[339]).count();
        assert!(row.is_sorted() && (3..8).contains(&between), "{between}");
    });
}

#[test]
fn surfaces_do_not_shade_themselves_at_any_slant() {
    on_each_gl(|gl| {
        for (light, slant) in
            lights().iter().flat_map(|own| [0.0, 30.0, 60.0, 85.0].map(|slant| (own, slant)))
        {
            let [plain, shaded] = [*light, light.shadows()].map(|light| {
                let lamp = Node::rotation(deg(slant), [1.0, 1.0, 0.0])
                    .child(Node::light(light).translate([0.0, 0.0, 12.0]));
                let dome = Node::mesh(Sphere::default()).scale([9.0, 9.0, 1.0]);
                let mut studio = Studio::new(Node::new().material(matt()).children([lamp, dome]));
                studio.view.set_size([300, 300]);
                studio.render(gl)
            });
            // Where the light only grazes the dome, its facets do shade each other.
            let pairs =
                plain.pixels().iter().zip(shaded.pixels()).filter(|(plain, _)| plain[0] > 80);
            assert_eq!(
                pairs.clone().filter(|(plain, shaded)| plain[0].abs_diff(shaded[0]) > 1).count(),
                0,
                "{slant}"
            );
            assert!(pairs.count() > 5000);
        }
    });
}

#[test]
fn a_shadow_starts_at_the_foot_of_its_caster() {
    let fence = || Node::mesh(Cube::sized([0.02, 2.0, 2.0])).translate([0.04, 0.0, 1.0]);
    on_each_gl(|gl| {
        for light in lights() {
            let picture = wall(matt(), light.shadows(), fence()).render(gl);
            assert_pixel(&picture, at(0.0, 0.0), Color::BLACK);
            assert_pixel(&picture, at(0.1, 0.0), grey(0.8));
        }
    });
}

#[test]
fn cut_outs_sections_and_glass_let_light_through() {
    let left =
        Pixels::from_fn(2, 1, |uv| Color::WHITE.with_alpha(if uv.x < 0.5 { 1.0 } else { 0.0 }));
    let left = matt().texture(Texture::from(left.unwrap()).filter(Filter::Nearest));
    let halves = || {
        [
            blind().material(left.clone().alpha(AlphaMode::Cutout(0.5))),
            blind().material(&left),
            blind().sections(&[HalfSpace::new(Vec3::ZERO, Vec3::NEG_X)]),
        ]
    };
    on_each_gl(|gl| {
        let mut render = |caster| wall(matt(), Light::directional().shadows(), caster).render(gl);
        for picture in halves().map(&mut render) {
            assert_pixel(&picture, at(-0.5, 0.0), Color::BLACK);
            assert_pixel(&picture, at(0.5, 0.0), grey(0.8));
        }
        assert_eq!(count(&render(blind().opacity(0.3)), grey(0.8)), 65 * 65);
    });
}

#[test]
fn maps_are_drawn_once_for_a_list_and_freed_with_the_light() {
    on_each_gl(|gl| {
        let mut studio = wall(matt(), Light::directional().shadows(), blind());
        let first = studio.render(gl);
        assert_eq!(gl.stats().draws, 3);
        assert_eq!(studio.render(gl).rgba(), first.rgba());
        assert_eq!((gl.stats().draws, gl.stats().bytes_uploaded), (1, 0));
        let textures = gl.object_counts().textures;
        studio.scene.edit(studio.scene.root()).unwrap().set_visible(false).unwrap();
        studio.render(gl);
        assert_eq!(gl.object_counts().textures, textures - 1);
    });
}
