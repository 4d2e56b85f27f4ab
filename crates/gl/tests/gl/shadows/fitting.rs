//! Shadows against rays that are traced here: all round a lamp, on a vast floor, at a wall's foot, and soft.

use pleach_gl::Picture;
use pleach_graph::{Light, Material, Node};
use pleach_math::{Aabb, Camera, Color, DVec2, DVec3, Lens, Vec3, deg};
use pleach_mesh::{Cube, Sphere};

use crate::on_each_gl;
use crate::scenes::Studio;
use crate::stage::square;

const SIDE: u32 = 200;

/// Things on a floor at z = 0.
fn stage(floor: Node, things: impl IntoIterator<Item = Node>, camera: Camera) -> Studio {
    let all = Node::new().material(Material::lambert(Color::WHITE)).child(floor).children(things);
    let mut studio = Studio::new(all);
    studio.view.set_camera(camera);
    studio.view.set_size([SIDE; 2]);
    studio
}

fn block(bounds: &Aabb) -> Node {
    Node::mesh(Cube::sized(bounds.size().as_vec3())).translate(bounds.center())
}

fn crosses(bounds: &Aabb, from: DVec3, to: DVec3) -> bool {
    let [low, high] = [bounds.min, bounds.max].map(|corner| (corner - from) / (to - from));
    low.min(high).max_element().max(0.0) < low.max(high).min_element().min(1.0)
}

/// Checks each pixel of the floor that is `margin` clear of a shadow's edge, and counts the shaded ones.
#[track_caller]
fn compare(
    picture: &Picture,
    camera: &Camera,
    blocks: &[Aabb],
    light: DVec3,
    margin: f64,
) -> usize {
    let mut shaded = 0;
    for (x, y) in (0..SIDE).flat_map(|x| (0..SIDE).map(move |y| (x, y))) {
        let ndc = (DVec2::new(x.into(), y.into()) + 0.5) / f64::from(SIDE) * 2.0 - 1.0;
        let ray = camera.ray(ndc * DVec2::new(1.0, -1.0), 1.0);
        let point = ray.origin - ray.direction * (ray.origin.z / ray.direction.z);
        let is_blocked = |to, by| blocks.iter().any(|own| crosses(&own.grown(by), point, to));
        if ray.direction.z > -0.01 || is_blocked(ray.origin, 0.01) {
            continue;
        }
        let [red, ..] = picture.pixel(x, y);
        if is_blocked(light, -margin) {
            assert_eq!(red, 0, "({x}, {y}) is lit");
            shaded += 1;
        } else if !is_blocked(light, margin) {
            let wanted =
                Color::linear((light - point).normalize().z as f32, 0.0, 0.0).to_srgb8()[0];
            assert!(red.abs_diff(wanted) <= 2, "({x}, {y}) is {red}, not {wanted}");
        }
    }
    shaded
}

#[test]
fn a_point_light_or_a_wide_spot_casts_shadows_all_round() {
    let around = (0..7).map(|i| DVec2::from_angle(f64::from(i) * 0.9) * 2.0);
    let mut blocks =
        Vec::from_iter(around.map(|at| Aabb::around(at.extend(0.4), DVec3::splat(0.3))));
    blocks.push(Aabb::around(DVec3::new(0.4, 0.1, 0.5), DVec3::splat(0.15)));
    let lamp = DVec3::new(0.1, 0.2, 1.2);
    let camera = Camera::looking_at([0.0, -1.0, 15.0], Vec3::ZERO, Vec3::Z);
    on_each_gl(|gl| {
        for light in [Light::point(), Light::spot(deg(89.0), deg(90.0))] {
            let things =
                blocks.iter().map(block).chain([Node::light(light.shadows()).translate(lamp)]);
            let picture = stage(Node::mesh(square(40.0)), things, camera).render(gl);
            assert!(compare(&picture, &camera, &blocks, lamp, 0.04) > 4000);
        }
    });
}

#[test]
fn shadows_are_sharp_on_a_floor_100_km_wide() {
    let near = Aabb::around(DVec3::Z * 0.5, DVec3::splat(0.5));
    let far = Aabb::around(DVec3::new(9e3, 3e4, 50.0), DVec3::splat(50.0));
    let to_sun = DVec3::new(-2.0, 1.0, 2.0);
    let camera = Camera::looking_at([1.0, -5.0, 1.5], Vec3::ZERO, Vec3::Z);
    let slab = Aabb { min: DVec3::new(-5e4, -5e4, -1.0), max: DVec3::new(5e4, 5e4, 0.0) };
    on_each_gl(|gl| {
        for (floor, blocks, lens) in [
            (Node::mesh(square(1e5)), &[near][..], camera.lens),
            (Node::mesh(square(1e5)), &[near, far], camera.lens),
            (block(&slab), &[near, far], camera.lens),
            (Node::mesh(square(1e5)), &[near], Lens::orthographic(2.8)),
        ] {
            let camera = camera.with_lens(lens);
            let sun = Node::light(Light::directional().shadows()).facing(-to_sun, Vec3::Z);
            let picture = stage(floor, blocks.iter().map(block).chain([sun]), camera).render(gl);
            assert!(compare(&picture, &camera, blocks, to_sun * 1e9, 0.06) > 300);
        }
    });
}

#[test]
fn no_light_leaks_under_a_thin_wall() {
    let camera = Camera::looking_at([3.0, -4.0, 1.0], [0.0, 6.0, 0.0], Vec3::Z);
    on_each_gl(|gl| {
        for height in [0.3, 1.0, 2.5] {
            let wall = Node::mesh(square(60.0)).rotate(deg(90.0), Vec3::Y);
            let wall = Node::scaling([1.0, 1.0, 0.5]).child(wall);
            let sun =
                Node::light(Light::directional().shadows()).facing([1.0, 0.1, -height], Vec3::Z);
            let picture = stage(Node::mesh(square(50.0)), [wall, sun], camera).render(gl);
            // All that is below the horizon is in the wall's shade.
            let rows = picture.pixels().chunks(SIDE as usize).skip(90);
            let brightest = rows.flatten().map(|pixel| pixel[0]).max().unwrap();
            assert!(brightest <= 12, "{brightest} with the sun at {height}");
        }
    });
}

#[test]
fn a_soft_shadows_penumbra_is_as_wide_as_the_light_makes_it() {
    // The light is a disc, and a roof whose edge is over x = 0 hides a segment of it.
    let seen = |x: f64| {
        let x = x.clamp(-1.0, 1.0);
        0.5 + (x.asin() + x * (1.0 - x * x).sqrt()) / std::f64::consts::PI
    };
    let lens = Lens::orthographic(4.0);
    let camera = Camera::looking_at([0.0, 0.0, 0.5], Vec3::ZERO, Vec3::Y).with_lens(lens);
    on_each_gl(|gl| {
        for (light, height) in
            [(Light::directional(), 1.0), (Light::directional(), 3.0), (Light::point(), 3.0)]
        {
            let roof = Node::mesh(square(10.0)).translate([-5.0, 0.0, height]);
            let light = Node::light(light.shadows()).translate([0.0, 0.0, 40.0]);
            let mut studio = stage(Node::mesh(square(40.0)), [roof, light], camera);
            studio.view.lighting_mut().shadow_softness = deg(10.0);
            let picture = studio.render(gl);
            let radius = height * 5f64.to_radians().tan();
            for x in 70..130 {
                let column =
                    (80..120).map(|y| f64::from(Color::srgb8(picture.pixel(x, y)[0], 0, 0).r));
                let found = column.sum::<f64>() / 40.0;
                let wanted = seen((f64::from(x) - 99.5) / 50.0 / radius);
                assert!((found - wanted).abs() < 0.08, "{found} at {x}, not {wanted}");
            }
        }
    });
}

#[test]
fn soft_shadows_leave_a_lit_ball_alone() {
    let camera = Camera::looking_at([0.0, 0.0, 5.0], Vec3::ZERO, Vec3::Y);
    on_each_gl(|gl| {
        let [plain, soft] = [Light::directional(), Light::directional().shadows()].map(|light| {
            let sun = Node::light(light).facing([1.0, 0.5, -1.0], Vec3::Y);
            let mut studio = stage(Node::mesh(Sphere::new(1.5)), [sun], camera);
            studio.view.lighting_mut().shadow_softness = deg(10.0);
            studio.render(gl)
        });
        let lit = plain.pixels().iter().zip(soft.pixels()).filter(|(plain, _)| plain[0] > 100);
        assert_eq!(lit.filter(|(plain, soft)| plain[0].abs_diff(soft[0]) > 2).count(), 0);
    });
}
