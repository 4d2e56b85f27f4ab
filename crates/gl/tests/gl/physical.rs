//! Physically based pixels against glTF's formulas and the PBR Neutral tone mapper.

mod glass;
mod layers;
mod panorama;

use std::f32::consts::PI;

use pleach_graph::{Filter, Light, Material, Node, Physical, Pixels, Texture, UvSet};
use pleach_math::glam::Affine2;
use pleach_math::{Axis, Color, Mat4, Vec2, Vec3, Vec4};
use pleach_mesh::{IntoMesh, MeshBuilder, Sphere};

use crate::scenes::Studio;
use crate::spy::Spy;
use crate::stage::{MIDDLE, Stage, at, square};
use crate::{assert_pixel, count, grey, on_each_gl};

const COPPER: Color = Color::linear(0.9, 0.5, 0.3);

fn tone_map(light: Vec3) -> Color {
    let least = light.min_element();
    let light = light - if least < 0.08 { least - least * least / 0.16 } else { 0.04 };
    let peak = light.max_element();
    if peak <= 0.76 {
        return light.extend(1.0).into();
    }
    let fitted = 1.0 - 0.24 * 0.24 / (peak - 0.52);
    let bleach = 1.0 - 1.0 / (0.15 * (peak - fitted) + 1.0);
    (light * fitted / peak).lerp(Vec3::splat(fitted), bleach).extend(1.0).into()
}

/// The radiance towards +Z of copper under one lux from `l`.
fn radiance(metallic: f32, roughness: f32, n: Vec3, l: Vec3) -> Vec3 {
    radiance_of(&Physical { metallic, roughness, ..Physical::default() }, n, l)
}

/// The same, with `KHR_materials_specular`.
fn radiance_of(physical: &Physical, n: Vec3, l: Vec3) -> Vec3 {
    let Physical { metallic, roughness, specular: weight, specular_color, .. } = *physical;
    let (h, a2) = ((l + Vec3::Z).normalize(), roughness.powi(4));
    let d = a2 / (PI * (n.dot(h).powi(2) * (a2 - 1.0) + 1.0).powi(2));
    let masking = |cosine: f32| cosine + (a2 + (1.0 - a2) * cosine * cosine).sqrt();
    let specular = d / (masking(n.dot(l)) * masking(n.z));
    let fresnel = |f0: Vec3| f0 + (1.0 - f0) * (1.0 - h.z).powi(5);
    let coat = weight * fresnel((0.04 * specular_color.rgb()).min(Vec3::ONE));
    let dielectric = (1.0 - coat.max_element()) * COPPER.rgb() / PI + coat * specular;
    dielectric.lerp(fresnel(COPPER.rgb()) * specular, metallic) * n.dot(l)
}

fn texel(rgb: [u8; 3]) -> Option<Texture> {
    Some(Pixels::new(1, 1, [rgb[0], rgb[1], rgb[2], 255]).unwrap().into())
}

fn copper(physical: Physical) -> Material {
    Material::lambert(COPPER).shading(physical)
}

/// A square that faces +Z, with u to the right and v downward.
fn quad() -> MeshBuilder {
    let square = square(4.0).into_mesh().unwrap();
    let uvs = square.positions().iter().map(|at| Vec2::new(at.x, -at.y) / 4.0 + 0.5);
    MeshBuilder::triangles(square.positions().to_vec()).indices(square.indices().to_vec()).uvs(uvs)
}

#[test]
fn lights_in_lux_and_candela_follow_the_formula() {
    let l = Vec3::new(0.6, 0.0, 0.8);
    on_each_gl(|gl| {
        for (metallic, roughness) in [(0.0, 1.0), (0.0, 0.3), (1.0, 0.5), (0.4, 0.7), (1.0, 0.1)] {
            for lux in [0.2, 2.0, 30.0] {
                let wanted = tone_map(radiance(metallic, roughness, Vec3::Z, l) * lux);
                let lamp = Light::point().photometric(lux * 25.0);
                for light in [Light::directional().photometric(lux), lamp] {
                    let mut stage =
                        Stage::with(quad(), Material::physical(COPPER, metallic, roughness));
                    assert_pixel(&stage.light(light, l * 5.0, -l).render(gl), MIDDLE, wanted);
                }
            }
        }
    });
}

#[test]
fn specular_strength_and_colour_follow_the_extensions_formula() {
    let tint = Color::linear(2.0, 10.0, 60.0);
    let cases =
        [(0.0, 0.0, Color::WHITE), (0.0, 0.5, Color::WHITE), (0.0, 1.0, tint), (0.5, 0.6, tint)];
    on_each_gl(|gl| {
        for (metallic, specular, specular_color) in cases {
            let physical = Physical {
                metallic,
                roughness: 0.5,
                specular,
                specular_color,
                ..Physical::default()
            };
            for l in [Vec3::Z, Vec3::new(0.8, 0.0, 0.6)] {
                let wanted = tone_map(radiance_of(&physical, Vec3::Z, l) * 0.5);
                let mut stage = Stage::with(quad(), copper(physical.clone()));
                stage.light(Light::directional().photometric(0.5), Vec3::ZERO, -l);
                assert_pixel(&stage.render(gl), MIDDLE, wanted);
            }
        }
    });
}

#[test]
fn the_specular_map_is_its_alpha_and_the_specular_colour_map_is_srgb() {
    let map = Some(Texture::from(Pixels::new(1, 1, [0x33, 0x99, 0xff, 102]).unwrap()));
    let base = Physical { roughness: 0.5, ..Physical::default() };
    let mapped = Physical {
        specular: 0.5,
        specular_map: map.clone(),
        specular_color: grey(20.0),
        specular_color_map: map,
        ..base.clone()
    };
    let specular_color = Color::srgb_hex(0x3399ff) * 20.0;
    let wanted = radiance_of(&Physical { specular: 0.2, specular_color, ..base }, Vec3::Z, Vec3::Z);
    let mut stage = Stage::with(quad(), copper(mapped));
    stage.light(Light::directional().photometric(0.5), Vec3::ZERO, Vec3::NEG_Z);
    on_each_gl(|gl| assert_pixel(&stage.render(gl), MIDDLE, tone_map(wanted * 0.5)));
}

#[test]
fn specular_scales_the_reflection_of_the_studio_and_costs_nothing_unless_it_is_used() {
    let black = |physical| Material::lambert(Color::BLACK).shading(physical);
    let plain = Physical { roughness: 0.2, ..Physical::default() };
    let none = Physical { specular: 0.0, ..plain.clone() };
    let all = Physical { specular_map: texel([0; 3]), ..plain.clone() };
    on_each_gl(|gl| {
        let mut spy = Spy::new(gl);
        let [plain, none, all] = [plain.clone(), none.clone(), all.clone()].map(|physical| {
            let mut stage = Stage::with(Sphere::default().radius(3.0), black(physical));
            stage.list.environment.color = grey(4.0);
            let (picture, log) = spy.draw(stage.revised());
            (picture.unwrap(), log.shaders.concat().contains("#define SPECULAR 1"))
        });
        assert_eq!([plain.1, none.1, all.1], [false, true, true]);
        assert_eq!(count(&none.0, Color::BLACK), 65 * 65);
        assert!(count(&plain.0, Color::BLACK) < 3000);
        assert!(plain.0.rgba().iter().zip(all.0.rgba()).all(|(a, b)| a.abs_diff(*b) <= 1));
    });
}

#[test]
fn the_metallic_roughness_map_is_linear_and_the_emissive_map_is_srgb() {
    let map = texel([0, 153, 102]);
    let maps = Physical {
        metallic: 0.5,
        metallic_roughness_map: map.clone(),
        emissive_map: map,
        ..Physical::default()
    };
    let glow = Color::srgb_hex(0x009966).rgb() * 4.0;
    let wanted = tone_map(radiance(0.2, 0.6, Vec3::Z, Vec3::Z) * PI + glow);
    let mut stage = Stage::with(quad(), copper(maps).emissive(grey(4.0)));
    stage.sun(Vec3::Z);
    on_each_gl(|gl| assert_pixel(&stage.render(gl), MIDDLE, wanted));
}

#[test]
fn a_normal_map_leans_the_same_way_with_tangents_or_without_mirrored_or_from_behind() {
    let maps =
        Physical { normal_map: texel([204, 179, 230]), normal_scale: 0.5, ..Physical::default() };
    let bump =
        ((Vec3::new(204.0, 179.0, 230.0) / 127.5 - 1.0) * Vec3::new(0.5, 0.5, 1.0)).normalize();
    let l = Vec3::new(0.48, 0.64, 0.6);
    let views = [
        (Vec3::ONE, bump),
        (Vec3::new(-1.0, 1.0, 1.0), bump * Vec3::new(-1.0, 1.0, 1.0)),
        (Vec3::new(-1.0, 1.0, -1.0), bump * Vec3::new(1.0, -1.0, 1.0)),
    ];
    on_each_gl(|gl| {
        for mesh in [quad(), quad().tangents([Vec4::new(1.0, 0.0, 0.0, 1.0); 4])] {
            for (scale, normal) in views {
                let mut stage = Stage::new();
                stage.add(
                    mesh.clone(),
                    copper(maps.clone()).two_sided(),
                    [Mat4::from_scale(scale)],
                );
                let wanted = tone_map(radiance(0.0, 1.0, normal, l) * PI);
                assert_pixel(&stage.sun(l).render(gl), MIDDLE, wanted);
            }
        }
    });
}

#[test]
fn each_map_has_its_own_transform_and_set_of_uvs() {
    let halves = Pixels::from_fn(2, 1, |uv| if uv.x < 0.5 { Color::RED } else { Color::GREEN });
    let halves = Texture::from(halves.unwrap()).filter(Filter::Nearest).uv_set(UvSet::Second);
    let shifted = halves.clone().uv_transform(Affine2::from_translation(Vec2::X / 2.0));
    let mesh = quad().second_uvs([Vec2::splat(0.75); 4]);
    let glowing = Physical { emissive_map: Some(shifted), ..Physical::default() };
    on_each_gl(|gl| {
        let picture =
            Stage::with(mesh.clone(), copper(glowing.clone()).emissive(grey(0.5))).render(gl);
        assert_pixel(&picture, at(1.0, 0.0), Color::RED * 0.5);
        let picture =
            Stage::with(mesh.clone(), Material::unlit(Color::WHITE).texture(&halves)).render(gl);
        assert_pixel(&picture, at(-1.0, 0.0), Color::GREEN);
    });
}

#[test]
fn one_texture_for_occlusion_roughness_and_metal_shades_as_two_do() {
    let map = || texel([51, 120, 200]);
    let shared = map();
    on_each_gl(|gl| {
        let [packed, apart, open] = [shared.clone(), map(), None].map(|occlusion_map| {
            let metallic_roughness_map = shared.clone();
            let maps = Physical { metallic_roughness_map, occlusion_map, ..Physical::default() };
            let mut stage = Stage::with(quad(), copper(maps));
            stage.list.environment.color = grey(0.5);
            stage.render(gl).pixel(32, 32)
        });
        assert!(packed == apart && packed != open, "{packed:?} {apart:?} {open:?}");
    });
}

#[test]
fn occlusion_dims_the_environment_and_not_the_lights() {
    let maps = Physical {
        occlusion_map: texel([51, 0, 0]),
        occlusion_strength: 0.5,
        ..Physical::default()
    };
    on_each_gl(|gl| {
        let [occluded, dimmed] =
            [(maps.clone(), 0.5), (Physical::default(), 0.3)].map(|(maps, light)| {
                let mut stage = Stage::with(quad(), copper(maps));
                stage.sun([3.0, 0.0, 1.0]).list.environment.color = grey(light);
                stage.render(gl).pixel(32, 32)
            });
        assert_eq!(occluded, dimmed);
    });
}

#[test]
fn metal_is_never_black_and_the_studios_ceiling_is_up() {
    on_each_gl(|gl| {
        for roughness in [0.0, 0.5, 1.0] {
            let ball = Node::mesh(Sphere::default()).scale(6.0);
            let mut studio =
                Studio::new(ball.material(Material::physical(Color::WHITE, 1.0, roughness)));
            let red = |picture: &pleach_gl::Picture, [x, y]: [u32; 2]| picture.pixel(x, y)[0];
            let upright = studio.render(gl);
            assert!((12..52).all(|x| (12..52).all(|y| red(&upright, [x, y]) > 40)));
            assert!(red(&upright, at(0.0, 2.0)) > red(&upright, at(0.0, -2.0)) + 30);
            studio.scene.set_up(Axis::X);
            let sideways = studio.render(gl);
            assert!(red(&upright, at(0.0, 2.0)).abs_diff(red(&sideways, at(2.0, 0.0))) <= 3);
        }
    });
}
