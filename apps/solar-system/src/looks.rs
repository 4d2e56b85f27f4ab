//! What is drawn: globes, rings, labels, orbit lines, the Sun and the stars.

use std::f32::consts::{PI, TAU};

use pleach::prelude::*;

use crate::bodies::Surface;
use crate::scale::Scale;

/// The Sun is the light, and carries the planets.
pub(crate) fn sun(radius: f32) -> pleach::Result<Node> {
    let fire = painted(Surface::Mottled(0xffd257, 0xfff3b8), 128)?;
    let halo = round_pixels(128, |radius| {
        Color::srgb_hex(0xffa53d).with_alpha((1.0 - radius).powi(6) * 3.5)
    })?;
    let halo = Node::mesh(Disc::new(3.6 * radius))
        .material(Material::unlit(Color::WHITE).texture(halo).alpha(AlphaMode::Add));
    Ok(Node::light(Light::point().color(Color::srgb_hex(0xfff6e8)).intensity(1.15))
        .name("Sun")
        .child(
            ball(radius).name("photosphere").material(Material::unlit(Color::WHITE).texture(fire)),
        )
        .child(Node::billboard(Billboard::Screen).name("corona").child(halo))
        .child(Node::light(Light::ambient(0.16)).name("starlight")))
}

pub(crate) fn globe(surface: Surface, radius: f32, is_planet: bool) -> pleach::Result<Node> {
    let pixels = painted(surface, if is_planet { 256 } else { 32 })?;
    Ok(ball(radius).name("globe").material(Material::lambert(Color::WHITE).texture(pixels)))
}

/// A line through a globe's poles.
pub(crate) fn pole() -> Node {
    let line = MeshBuilder::lines([Vec3::Y * -1.6, Vec3::Y * 1.6]).name("pole");
    Node::mesh(line).name("pole").material(Material::unlit(Color::LIGHT_GREY))
}

pub(crate) fn label(text: &str, height: f64) -> Node {
    let label = Label::new(text).size(15.0).color(Color::srgb_hex(0xdfe7ff));
    let label = label.anchor([0.5, 0.0]).offset([0.0, 6.0]);
    Node::from(label).name("label").translate(DVec3::Y * height)
}

/// One circle serves for every orbit, scaled.
pub(crate) fn orbit_line(orbit: &Orbit, is_planet: bool) -> Node {
    let circle = (0..256u16).map(|step| Vec2::from_angle(TAU * f32::from(step) / 256.0));
    let circle = MeshBuilder::line_loop(circle.map(|point| [point.x, 0.0, point.y])).name("circle");
    let color = Color::srgb_hex(if is_planet { 0x3c4b70 } else { 0x262f47 });
    // Being additive, it takes no clicks.
    let material = Material::unlit(color).alpha(AlphaMode::Add);
    Node::mesh(circle).name("line").scale(orbit.radius as f32).material(material)
}

pub(crate) fn rings(planet_radius: f32) -> pleach::Result<Node> {
    let pixels = round_pixels(512, |radius| {
        let density = match radius {
            ..0.66 => 0.25,
            ..0.85 => 0.85,
            ..0.89 => 0.04,
            _ => 0.55,
        };
        Color::srgb_hex(0xd9c49a).with_alpha(density * (0.85 + 0.15 * (radius * 130.0).sin()))
    })?;
    let disc = Disc::new(2.1 * planet_radius).hole_radius(1.2 * planet_radius).axis(Axis::Y);
    Ok(Node::mesh(disc).name("rings").material(Material::unlit(Color::WHITE).texture(pixels)))
}

/// One star, shared. Being sized in pixels, stars stay out of the scene's bounds.
pub(crate) fn add_stars(scene: &mut Scene, scale: Scale) -> pleach::Result<()> {
    let star = scene.insert(Node::mesh(Disc::new(0.9).slices(8)))?;
    let mut random = fastrand::Rng::with_seed(7);
    let distance = scale.length([1e12, 1e4]);
    let stars = (0..4000).map(|_| {
        let (height, around) =
            (2.0 * random.f64() - 1.0, DVec2::from_angle(f64::from(TAU) * random.f64()));
        let color = Color::srgb_hex(0xa9c1ff).lerp(Color::srgb_hex(0xffe6c4), random.f32());
        Node::billboard(Billboard::Pixels)
            .translate((around * (1.0 - height * height).sqrt()).extend(height) * distance)
            .color(color * (0.05 + 0.9 * random.f32().powi(4)))
            .child(&star)
    });
    scene.add(
        scene.root(),
        Node::new().name("stars").material(Material::unlit(Color::WHITE)).children(stars),
    )?;
    Ok(())
}

fn ball(radius: f32) -> Node {
    Node::mesh(Sphere::new(1.0).axis(Axis::Y)).scale(radius)
}

/// An image for a disc, by the distance from its middle, from 0 to 1.
fn round_pixels(side: u32, paint: impl Fn(f32) -> Color) -> pleach::Result<Pixels> {
    Ok(Pixels::from_fn(side, side, |uv| paint((uv * 2.0 - 1.0).length().min(1.0)))?)
}

/// A map for a globe.
fn painted(surface: Surface, height: u32) -> pleach::Result<Pixels> {
    let mix = |from, to, share: f32| {
        Color::srgb_hex(from).lerp(Color::srgb_hex(to), share.clamp(0.0, 1.0))
    };
    Ok(Pixels::from_fn(2 * height, height, |uv| {
        let point = (Vec2::from_angle(TAU * uv.x) * (PI * uv.y).sin()).extend((PI * uv.y).cos());
        let (north, noise) = (point.z, noise(point));
        match surface {
            Surface::Mottled(dark, light) => mix(dark, light, 0.6 + 0.5 * noise),
            Surface::Banded(dark, light) => mix(
                dark,
                light,
                0.55 + 0.35 * (15.0 * north + 0.6 * noise).sin() + 0.2 * (37.0 * north).sin(),
            ),
            Surface::Continents(..) if north.abs() > 0.92 + 0.05 * noise => Color::WHITE,
            Surface::Continents(sea, land) => mix(sea, land, 30.0 * (noise - 0.15)),
        }
    })?)
}

/// Smooth bumps of several sizes, from about -1 to 1.
fn noise(mut point: Vec3) -> f32 {
    let octaves = [0.8, 0.5, 0.3, 0.2, 0.1].map(|weight| {
        point = 1.9 * Vec3::new(point.y + 0.5 * point.z, point.z - 0.5 * point.x, point.x + 0.3);
        weight * (point.x + point.y.sin()).sin() * point.z.cos()
    });
    octaves.iter().sum()
}
