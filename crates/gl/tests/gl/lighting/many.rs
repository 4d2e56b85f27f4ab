//! Hundreds of lights, against their sum worked out here.

use pleach_graph::{Light, LightWarning, Material, Node, Shader};
use pleach_math::{Camera, Color, DVec2, DVec3, Lens, Vec3, deg};
use pleach_mesh::Plane;

use crate::scenes::Studio;
use crate::stage::{MIDDLE, square};
use crate::{assert_pixel, grey, on_each_gl};

#[test]
fn lamps_that_face_away_do_not_put_out_the_sun() {
    let lamp = Light::spot(deg(10.0), deg(20.0)).intensity(50.0);
    let lamps =
        (0..300).map(|_| Node::light(lamp).translate([0.0, 0.0, 200.0]).facing(Vec3::Z, Vec3::Y));
    let wall = Node::mesh(square(4.0)).material(Material::lambert(Color::WHITE));
    let sun = Node::light(Light::directional().intensity(0.5));
    let mut studio = Studio::new(wall.children(lamps).child(sun));
    on_each_gl(|gl| assert_pixel(&studio.render(gl), MIDDLE, grey(0.5)));
    assert_eq!(studio.view.light_warnings(), []);
}

#[test]
fn all_of_256_street_lamps_shine_where_they_reach() {
    const RANGE: f64 = 2.5;
    let place = |i: u8| DVec3::new(f64::from(i % 16) * 2.0 - 15.0, f64::from(i / 16) * 3.0, 1.0);
    let color = |i: u8| [Color::RED, Color::GREEN, Color::BLUE][usize::from(i % 3)];
    let lamp = |i| {
        let light = Light::point().color(color(i)).intensity(0.6).range(RANGE).inverse_square();
        Node::light(light).translate(place(i))
    };
    let light_at = |point: DVec3| {
        let each = (0..=255).map(|i| {
            let distance = place(i).distance(point);
            let window = (1.0 - (distance / RANGE).powi(4)).max(0.0);
            color(i).rgb() * (0.6 * window / distance.powi(3)) as f32
        });
        Color::from(each.sum::<Vec3>().extend(1.0))
    };
    let by_hand = "vec4 shade(Surface s) {
        vec3 sum = vec3(0.0);
        for (int i = 0; i < LIGHT_COUNT; i++) {
            Light light = light_at(i, s.position);
            sum += light.color * dot(light.direction, s.normal);
        }
        return vec4(sum, 1.0);
    }";
    let cases = [
        (Lens::perspective(deg(60.0)), Material::lambert(Color::WHITE)),
        (Lens::orthographic(40.0), Material::lambert(Color::WHITE)),
        (Lens::perspective(deg(60.0)), Material::custom(Shader::new(by_hand))),
    ];
    on_each_gl(|gl| {
        for (lens, material) in cases.clone() {
            let street = Node::mesh(Plane::new(300.0, 300.0)).material(material);
            let mut studio = Studio::new(street.children((0..=255).map(lamp)));
            let camera =
                Camera::looking_at([0.0, -20.0, 30.0], [0.0, 15.0, 0.0], Vec3::Z).with_lens(lens);
            studio.view.set_camera(camera);
            let picture = studio.render(gl);
            assert_eq!(studio.view.draw_list().lights.len(), 256);
            for (x, y) in (0..65).flat_map(|x| (0..65).map(move |y| (x, y))) {
                let ndc = DVec2::new(f64::from(x) - 32.0, 32.0 - f64::from(y)) / 32.5;
                let ray = camera.ray(ndc, 1.0);
                let point = ray.origin - ray.direction * (ray.origin.z / ray.direction.z);
                let [found, wanted] = [picture.pixel(x, y), light_at(point).to_srgb8()];
                assert!(
                    found.iter().zip(wanted).all(|(a, b)| a.abs_diff(b) <= 3),
                    "{found:?} {wanted:?}"
                );
            }
        }
    });
}

#[test]
fn settings_that_a_light_cannot_use_are_warned_of() {
    let lights = [
        Light::ambient(0.1).shadows(),
        Light::directional().range(3.0),
        Light::ambient(0.1).shadows(),
    ];
    let mut studio = Studio::new(Node::new().children(lights.map(Node::light)));
    studio.scene.update().draw_list(&mut studio.view).unwrap();
    let wanted = [LightWarning::AmbientShadows, LightWarning::FalloffWithNoPosition];
    assert_eq!(studio.view.light_warnings(), wanted);
}
