//! Lights from the Add menu.

use pleach_gl::Headless;
use pleach_graph::Material;

use super::*;

/// The mean brightness of the middle of the picture.
fn brightness(user: &mut User, gl: &mut Headless) -> f64 {
    let picture = gl.render(user.frame().view_state().draw_list()).unwrap();
    let middle = picture.size() / 2;
    let offsets = [[0, 0], [100, 0], [-100, 0], [0, 100], [0, -100]];
    let pixels = offsets.map(|[x, y]| {
        picture.pixel(middle.x.saturating_add_signed(x), middle.y.saturating_add_signed(y))[1]
    });
    pixels.into_iter().map(f64::from).sum::<f64>() / 5.0
}

#[test]
fn a_first_light_of_any_kind_lights_the_model_as_well_as_the_headlight_did() {
    let mut gl = Headless::new().unwrap();
    for (scale, material) in
        [(1e-3, Material::default()), (500.0, Material::physical(Color::WHITE, 0.0, 0.6))]
    {
        let mut scene = Scene::new();
        let ball = Node::mesh(Sphere::default()).material(material).name("ball");
        let stand =
            Node::new().name("stand").translate([1e5, 3.0, 0.0]).rotate(deg(140.0), DVec3::Y);
        scene.add(scene.root(), stand.scale([scale, -scale, 1.5 * scale]).child(ball)).unwrap();
        let mut user = User::viewing(Viewer::new(scene).look_from(deg(200.0), deg(-30.0)));
        let before = brightness(&mut user, &mut gl);
        for light in ["Ambient light", "Directional light", "Point light", "Spot light"] {
            let after = brightness(user.select("stand").menu("Add", light), &mut gl);
            assert!(after > 0.85 * before, "{light}: {after} against {before}");
            user.undo();
        }
    }
}
