//! The cases of `pleach-math`. Its values have one size, so the size is how many there are.

use std::hint::black_box;

use pleach_math::{Aabb, Camera, Color, DVec2, DVec3, Quat, Transform, Trs, Vec3};

use crate::harness::{Growth, Suite};

pub(crate) fn cases(suite: &mut Suite) {
    let camera = Camera::looking_at([3.0, 4.0, 5.0], DVec3::ZERO, DVec3::Y);
    let frustum = camera.frustum(1.5);
    let unit = Aabb::around(DVec3::ZERO, DVec3::ONE);
    each(suite, "compose", |at| at * at);
    each(suite, "point and normal", |at| (at.point(DVec3::X), at.normal(DVec3::Y)));
    each(suite, "inverse", |at| at.inverse());
    each(suite, "decompose", |at| at.to_trs());
    each(suite, "transform a box", |at| unit.transformed(&at));
    each(suite, "box against frustum", |at| frustum.touches(&unit, &at));
    each(suite, "camera frustum", |at| Camera::carried_by(&at, camera.lens).frustum(1.5));
    each(suite, "project", |at| camera.project(at.translation, 1.5));
    each(suite, "ray", |at| camera.ray(DVec2::splat(at.translation.x), 1.5));
    each(suite, "sRGB and back", |at| Color::srgb(at.linear.x_axis.x, 0.5, 0.5).to_srgb8());
    suite.case("math/box around points", 100_000, Growth::Linear, |n| {
        let points: Vec<DVec3> = transforms(n).map(|at| at.translation).collect();
        Ok(move || Ok(points.iter().copied().collect::<Aabb>()))
    });
}

fn each<T>(suite: &mut Suite, name: &str, operation: impl Fn(Transform) -> T) {
    suite.case(&format!("math/{name}"), 10_000, Growth::Linear, |n| {
        let inputs = transforms(n).collect::<Vec<_>>();
        let operation = &operation;
        Ok(move || {
            inputs.iter().for_each(|&at| drop(black_box(operation(at))));
            Ok(())
        })
    });
}

fn transforms(count: usize) -> impl Iterator<Item = Transform> {
    (0..count).map(|index| {
        let rotation = Quat::from_rotation_y(index as f32);
        let scale = Vec3::new(1.0, 2.0, 3.0);
        Trs { translation: DVec3::splat(index as f64), rotation, scale }.into()
    })
}
