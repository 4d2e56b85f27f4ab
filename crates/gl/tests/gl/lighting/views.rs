//! A view's exposure, ambient occlusion and eye-dome shading.

use pleach_graph::{Exposure, Light, Lighting, Material, Node, Physical, Pixels};
use pleach_math::{Camera, Color, Lens, Vec2, Vec3, deg};
use pleach_mesh::{Cube, MeshBuilder, Sphere};

use crate::scenes::Studio;
use crate::stage::{MIDDLE, at, square};
use crate::{assert_pixel, count, grey, on_each_gl};

fn wall(light: Light) -> Studio {
    let wall = Node::mesh(square(2.0)).material(Material::lambert(grey(0.5)));
    let sign =
        Node::mesh(square(1.0)).material(Material::unlit(Color::ORANGE)).translate([2.0, 0.0, 0.0]);
    Studio::new(Node::new().children([wall, sign, Node::light(light).translate([0.0, 0.0, 6.0])]))
}

#[test]
fn each_stop_doubles_the_light_and_leaves_what_is_unlit() {
    on_each_gl(|gl| {
        for light in [Light::directional(), Light::ambient(1.0)] {
            let mut studio = wall(light.intensity(0.25));
            for (stops, wanted) in [(-2.0, 0.03125), (2.0, 0.5)] {
                studio.view.lighting_mut().exposure = Exposure::Stops(stops);
                let picture = studio.render(gl);
                assert_pixel(&picture, MIDDLE, grey(wanted));
                assert_pixel(&picture, at(2.0, 0.0), Color::ORANGE);
            }
        }
    });
}

#[test]
fn automatic_exposure_dims_physical_lamps_and_no_others() {
    let cases = [
        (Light::directional().photometric(683.0), 0.5),
        (Light::point().photometric(54_351.0), 0.5),
        (Light::directional().intensity(1.6), 0.8),
        (Light::point().intensity(9.0).inverse_square(), 0.125),
    ];
    on_each_gl(|gl| {
        for (light, wanted) in cases {
            let mut studio = wall(light);
            studio.view.lighting_mut().exposure = Exposure::Automatic;
            assert_pixel(&studio.render(gl), MIDDLE, grey(wanted));
        }
    });
}

#[test]
fn settings_out_of_range_are_refused() {
    let plain = Lighting::default();
    for (lighting, words) in [
        (Lighting { exposure: Exposure::Stops(f32::NAN), ..plain }, "exposure"),
        (Lighting { shadow_softness: deg(-1.0), ..plain }, "softness"),
        (Lighting { ambient_occlusion: 2.0, ..plain }, "occlusion"),
        (Lighting { eye_dome: f32::INFINITY, ..plain }, "eye-dome"),
    ] {
        let mut studio = wall(Light::point());
        *studio.view.lighting_mut() = lighting;
        let error = studio.scene.update().draw_list(&mut studio.view).unwrap_err();
        assert!(error.to_string().contains(words), "{error}");
    }
}

#[test]
fn ambient_occlusion_halves_the_light_in_a_corner_and_spares_what_is_open() {
    let white = || Node::new().material(Material::unlit(Color::WHITE));
    let side = |angle| Node::rotation(deg(angle), Vec3::Y).child(Node::mesh(square(40.0)));
    on_each_gl(|gl| {
        for lens in [Lens::orthographic(6.5), Lens::perspective(deg(30.0))] {
            let mut render = |node| {
                let mut studio = Studio::new(node);
                studio.view.set_camera(
                    Camera::looking_at([0.0, 0.0, 30.0], Vec3::ZERO, Vec3::Y).with_lens(lens),
                );
                studio.view.set_size([400, 400]);
                studio.view.lighting_mut().ambient_occlusion = 1.0;
                studio.render(gl.set_samples(4))
            };
            // Right beside a wall, a floor sees half of the sky.
            let corner = render(white().children([side(45.0), side(-45.0)]));
            let [red, ..] = corner.pixel(202, 200);
            let light = Color::srgb8(red, 0, 0).r;
            assert!((0.4..0.65).contains(&light), "{light}");
            assert_pixel(&corner, [300, 200], Color::WHITE);

            let block = Node::mesh(Cube::new(3.0)).rotate(deg(40.0), [1.0, 1.0, 0.0]);
            for open in [side(60.0), block, Node::mesh(Sphere::new(2.0))] {
                let picture = render(white().child(open));
                let is_dim = |&&[red, ..]: &&[u8; 4]| (230..250).contains(&red);
                assert!(picture.pixels().iter().filter(is_dim).count() < 400 * 400 / 500);
            }
        }
    });
}

#[test]
fn eye_dome_shading_darkens_a_cloud_by_its_slope() {
    let cloud = |slope: f32| {
        let points =
            (-30..=30).flat_map(|x| (-30..=30).map(move |y| Vec2::new(x as f32, y as f32) / 10.0));
        let points = MeshBuilder::points(points.map(|at| at.extend(slope * at.x)));
        let mut studio = Studio::new(Node::mesh(points).material(Material::unlit(Color::WHITE)));
        studio.view.lighting_mut().eye_dome = 1.0;
        studio
    };
    on_each_gl(|gl| {
        assert_eq!(count(&cloud(0.0).render(gl), Color::WHITE), 61 * 61);
        // Three of the eight neighbours are nearer: one straight up the slope, and two at 45° to it.
        let rise = 2.0 * (1.0 + 2f32.sqrt()) / 8.0;
        assert_pixel(&cloud(2.0).render(gl), MIDDLE, grey((-0.5 * rise).exp()));
    });
}

#[test]
fn points_with_no_normals_glow_through_their_emissive_map() {
    let emissive_map = Some(Pixels::new(1, 1, [0, 255, 0, 255]).unwrap().into());
    let material = Material::physical(Color::RED, 0.0, 1.0).emissive(Color::WHITE);
    let material = material.shading(Physical { emissive_map, ..Physical::default() });
    let mut studio = Studio::new(Node::mesh(MeshBuilder::points([Vec3::ZERO])).material(material));
    on_each_gl(|gl| assert_pixel(&studio.render(gl), MIDDLE, Color::linear(1.0, 1.0, 0.0)));
}

#[test]
fn a_mirrored_first_joint_does_not_hide_what_the_others_move() {
    use pleach_graph::Skin;
    use pleach_math::{Transform, Vec4};

    let corners = |x: f32| [[x - 1.0, -1.0, 0.0], [x + 1.0, -1.0, 0.0], [x, 1.0, 0.0]];
    let mesh = MeshBuilder::triangles([corners(-2.0), corners(2.0)].concat())
        .joints([[[0; 4]; 3], [[1; 4]; 3]].concat())
        .weights([Vec4::X; 6]);
    let mut studio = Studio::new(Node::new());
    let scene = &mut studio.scene;
    let root = scene.root();
    let joints =
        [Node::scaling([1.0, 1.0, -1.0]), Node::new()].map(|joint| scene.add(root, joint).unwrap());
    let skinned = scene.add(root, Node::mesh(mesh).material(Material::unlit(Color::RED))).unwrap();
    let skin = Skin::new(scene, root, joints.map(|joint| (joint, Transform::IDENTITY))).unwrap();
    scene.edit(skinned).unwrap().set_skin(skin).unwrap();
    on_each_gl(|gl| assert_pixel(&studio.render(gl), at(2.0, 0.0), Color::RED));
}
