//! The coat, the sheen, the film and the grain against their extensions' formulas, and in a furnace.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use pleach_gl::Headless;
use pleach_graph::{Light, Material, MaterialMap, Panorama, Physical, Pixels, Texture};
use pleach_math::{Color, Mat4, Vec3, Vec4};
use pleach_mesh::Sphere;

use super::{COPPER, copper, quad, radiance, radiance_of, texel, tone_map};
use crate::spy::Spy;
use crate::stage::{MIDDLE, Stage};
use crate::{assert_pixel, grey, on_each_gl};

const LIGHTS: [Vec3; 3] = [Vec3::Z, Vec3::new(0.6, 0.0, 0.8), Vec3::new(0.0, 0.96, 0.28)];

/// Checks a square that faces the eye, under two lux from `l`, against the radiance for one.
#[track_caller]
fn assert_radiance(gl: &mut Headless, material: Material, l: Vec3, wanted: Vec3) {
    let mut stage = Stage::with(quad(), material);
    stage.light(Light::directional().photometric(2.0), Vec3::ZERO, -l);
    assert_pixel(&stage.render(gl), MIDDLE, tone_map(wanted * 2.0));
}

/// The GGX lobe towards +Z of a surface that faces it, with these alphas along X and Y.
fn ggx(l: Vec3, [along, across]: [f32; 2]) -> f32 {
    let h = (l + Vec3::Z).normalize();
    let spread = (h.x / along).powi(2) + (h.y / across).powi(2) + h.z * h.z;
    let masking = |w: Vec3| w.z + (w * Vec3::new(along, across, 1.0)).length();
    l.z / (PI * along * across * spread * spread * masking(l) * masking(Vec3::Z))
}

#[test]
fn the_index_of_refraction_sets_what_a_dielectric_reflects() {
    let rough = Physical { roughness: 0.5, ..Physical::default() };
    on_each_gl(|gl| {
        for ior in [1.0f32, 2.42] {
            let specular_color = grey(((ior - 1.0) / (ior + 1.0)).powi(2) / 0.04);
            let wanted =
                radiance_of(&Physical { specular_color, ..rough.clone() }, Vec3::Z, Vec3::Z);
            assert_radiance(gl, copper(Physical { ior, ..rough.clone() }), Vec3::Z, wanted);
        }
    });
}

#[test]
fn a_coat_reflects_by_its_own_roughness_and_dims_all_below_it() {
    let coated = Physical {
        clearcoat: 0.5,
        clearcoat_map: texel([204, 0, 0]),
        clearcoat_roughness: 0.5,
        clearcoat_roughness_map: texel([0, 153, 0]),
        ..Physical::default()
    };
    on_each_gl(|gl| {
        for l in LIGHTS {
            let below = radiance(0.0, 1.0, Vec3::Z, l) + 0.1;
            let wanted = below.lerp(Vec3::splat(ggx(l, [0.09; 2])), 0.4 * 0.04);
            assert_radiance(gl, copper(coated.clone()).emissive(grey(0.2)), l, wanted);
        }
    });
}

#[test]
fn a_coat_has_normals_of_its_own() {
    let leaning = texel([204, 128, 230]);
    let coated = Physical { clearcoat: 1.0, clearcoat_roughness: 0.2, ..Physical::default() };
    let on_base = Physical { normal_map: leaning.clone(), ..coated.clone() };
    let on_coat = Physical { clearcoat_normal_map: leaning, ..coated };
    on_each_gl(|gl| {
        let [on_base, on_coat] = [&on_base, &on_coat].map(|physical| {
            let black = Material::lambert(Color::BLACK).shading(physical.clone());
            Stage::with(quad(), black).sun(Vec3::Z).render(gl).pixel(32, 32)[0]
        });
        assert!(on_base > 240 && on_coat < 30, "{on_base} {on_coat}");
    });
}

/// The extension's sheen lobe times n·l, for a normal of +Z.
fn charlie(v: Vec3, l: Vec3, roughness: f32) -> f32 {
    let alpha = roughness * roughness;
    let fit = |x: f32| {
        let mix = |rough: f32, smooth: f32| rough + (smooth - rough) * (1.0 - alpha).powi(2);
        mix(21.5473, 25.3245) / (1.0 + mix(3.82987, 3.32435) * x.powf(mix(0.19823, 0.16801)))
            + mix(-1.9776, -1.27393) * x
            + mix(-4.32054, -4.85967)
    };
    let lambda = |x: f32| if x < 0.5 { fit(x) } else { 2.0 * fit(0.5) - fit(1.0 - x) }.exp();
    let sine_squared = (1.0 - (v + l).normalize().z.powi(2)).max(0.0);
    let distribution = (2.0 + 1.0 / alpha) * sine_squared.powf(0.5 / alpha) / TAU;
    distribution / (4.0 * v.z * (1.0 + lambda(v.z) + lambda(l.z)))
}

fn charlie_albedo(v: Vec3, roughness: f32) -> f32 {
    let direction = |nth: u16| {
        let z = (f32::from(nth) + 0.5) / 4000.0;
        let (y, x) = (2.399_963 * f32::from(nth)).sin_cos();
        Vec3::new(x, y, 0.0) * (1.0 - z * z).sqrt() + Vec3::Z * z
    };
    (0..4000).map(|nth| charlie(v, direction(nth), roughness)).sum::<f32>() * TAU / 4000.0
}

#[test]
fn a_sheen_follows_the_charlie_lobe_and_takes_its_light_from_below() {
    let map = Some(Texture::from(Pixels::new(1, 1, [0x33, 0x99, 0xff, 204]).unwrap()));
    let velvet = Physical {
        sheen_color: Color::WHITE,
        sheen_color_map: map.clone(),
        sheen_roughness: 1.0,
        sheen_roughness_map: map,
        ..Physical::default()
    };
    let kept = 1.0 - charlie_albedo(Vec3::Z, 0.8);
    on_each_gl(|gl| {
        for l in LIGHTS {
            let sheen = Color::srgb_hex(0x3399ff).rgb() * charlie(Vec3::Z, l, 0.8);
            let wanted = radiance(0.0, 1.0, Vec3::Z, l) * kept + sheen;
            assert_radiance(gl, copper(velvet.clone()), l, wanted);
        }
    });
}

fn furnace(stage: &mut Stage, light: f32) -> &mut Stage {
    static WHITE: std::sync::LazyLock<Panorama> =
        std::sync::LazyLock::new(|| Panorama::from_fn(4, |_| Color::WHITE).as_background());
    stage.list.panorama = Some(WHITE.clone());
    stage.list.environment.color = grey(light);
    stage
}

#[test]
fn a_sheen_gives_back_as_much_even_light_as_its_lobe_sums_to() {
    on_each_gl(|gl| {
        for sheen_roughness in [0.3, 0.5, 0.7, 1.0] {
            for slant in [0.0f32, 0.8, 1.2, 1.4] {
                let sheen_color = Color::RED;
                let velvet =
                    Physical { specular: 0.0, sheen_color, sheen_roughness, ..Physical::default() };
                let mut stage = Stage::new();
                let black = Material::lambert(Color::BLACK).shading(velvet);
                stage.add(quad(), black, [Mat4::from_rotation_y(slant)]);
                let red = furnace(&mut stage, 0.5).render(gl).pixel(32, 32)[0];
                let found = 2.0 * Color::srgb_hex(red.into()).b;
                let wanted =
                    charlie_albedo(Vec3::new(slant.sin(), 0.0, slant.cos()), sheen_roughness);
                assert!(
                    (found - wanted).abs() < 0.025,
                    "{sheen_roughness} {slant}: {found} {wanted}"
                );
            }
        }
    });
}

#[test]
fn a_grain_is_rougher_along_the_tangent_as_its_rotation_and_map_turn_that() {
    let brushed =
        Physical { metallic: 1.0, roughness: 0.5, anisotropy: 0.8, ..Physical::default() };
    let turned = Physical { anisotropy_rotation: FRAC_PI_2, ..brushed.clone() };
    let mapped =
        Physical { anisotropy: 1.0, anisotropy_map: texel([255, 255, 204]), ..brushed.clone() };
    let mapped = Physical { anisotropy_rotation: FRAC_PI_2 / 2.0, ..mapped };
    let rougher = 0.25 + 0.75 * 0.64;
    let cases = [(brushed, [rougher, 0.25]), (turned, [0.25, rougher]), (mapped, [0.25, rougher])];
    on_each_gl(|gl| {
        for (physical, alphas) in &cases {
            for l in LIGHTS {
                let grazing = (1.0 - (l + Vec3::Z).normalize().z).powi(5);
                let wanted = COPPER.rgb().lerp(Vec3::ONE, grazing) * ggx(l, *alphas);
                assert_radiance(gl, copper(physical.clone()), l, wanted);
            }
        }
        // The mesh's own tangents beat its UVs.
        let mut stage = Stage::with(
            quad().tangents([Vec4::new(0.0, 1.0, 0.0, 1.0); 4]),
            copper(cases[0].0.clone()),
        );
        let by_uvs = Stage::with(quad(), copper(cases[1].0.clone())).sun(LIGHTS[1]).render(gl);
        assert_eq!(stage.sun(LIGHTS[1]).render(gl).pixel(32, 32), by_uvs.pixel(32, 32));
    });
}

/// What a film on a base reflects head on: Airy's sum, over the spectrum, as linear sRGB.
fn airy(film: f32, base: f32, nanometres: f32) -> Vec3 {
    let [top, bottom] = [(1.0 - film) / (1.0 + film), (film - base) / (film + base)];
    // The CIE's curves, by Wyman, Sloan and Shirley's fit.
    let eye = |wave: f32| {
        let bell = |middle: f32, below: f32, above: f32| {
            (-0.5 * ((wave - middle) / if wave < middle { below } else { above }).powi(2)).exp()
        };
        let x = 1.056 * bell(599.8, 37.9, 31.0) + 0.362 * bell(442.0, 16.0, 26.7)
            - 0.065 * bell(501.1, 20.4, 26.2);
        let y = 0.821 * bell(568.8, 46.9, 40.5) + 0.286 * bell(530.9, 16.3, 31.1);
        let z = 1.217 * bell(437.0, 11.8, 36.0) + 0.681 * bell(459.0, 26.0, 13.8);
        let rows = [[3.2405, -1.5371, -0.4985], [-0.9693, 1.876, 0.0416], [0.0556, -0.204, 1.0572]];
        Vec3::from(rows.map(|row| Vec3::from(row).dot(Vec3::new(x, y, z))))
    };
    let reflectance = |wave: f32| {
        let beat = 2.0 * top * bottom * (2.0 * TAU * film * nanometres / wave).cos();
        (top * top + bottom * bottom + beat) / (1.0 + (top * bottom).powi(2) + beat)
    };
    let waves = || (380..780u16).map(f32::from);
    waves().map(|wave| eye(wave) * reflectance(wave)).sum::<Vec3>() / waves().map(eye).sum::<Vec3>()
}

#[test]
fn a_film_has_the_colours_of_interference() {
    on_each_gl(|gl| {
        for (iridescence_ior, green) in [(2.0, 51), (2.0, 102), (2.0, 153), (1.2, 102), (1.2, 255)]
        {
            let oily = Physical {
                roughness: 0.0,
                iridescence: 1.0,
                iridescence_ior,
                iridescence_thickness_map: texel([0, green, 0]),
                ..Physical::default()
            };
            let black = Material::lambert(Color::BLACK).shading(oily);
            let found = furnace(&mut Stage::with(quad(), black), 2.0).render(gl).pixel(32, 32);
            let found = Color::srgb_hex(u32::from_be_bytes(found) >> 8).rgb();
            let nanometres = 100.0 + 300.0 * f32::from(green) / 255.0;
            let wanted =
                tone_map(airy(iridescence_ior, 1.5, nanometres).max(Vec3::ZERO) * 2.0).rgb();
            assert!(found.abs_diff_eq(wanted, 0.06), "{nanometres}: {found} {wanted}");
        }
    });
}

#[test]
fn in_a_white_furnace_a_white_ball_vanishes_whatever_its_layers() {
    let changes: [fn(&mut Physical); 9] = [
        |_| {},
        |own| own.metallic = 1.0,
        |own| own.metallic = 0.5,
        |own| own.ior = 2.4,
        |own| (own.clearcoat, own.clearcoat_roughness) = (1.0, 0.3),
        |own| (own.sheen_color, own.sheen_roughness) = (Color::WHITE, 0.4),
        |own| (own.metallic, own.anisotropy) = (1.0, 0.9),
        |own| own.transmission = 1.0,
        |own| (own.transmission, own.thickness, own.dispersion) = (0.6, 1.0, 1.0),
    ];
    on_each_gl(|gl| {
        for change in changes {
            for roughness in [0.0, 0.4, 1.0] {
                let mut physical = Physical { roughness, ..Physical::default() };
                change(&mut physical);
                let white = Material::lambert(Color::WHITE).shading(physical.clone());
                let mut stage = Stage::with(Sphere::default().radius(3.0), white);
                let picture = furnace(&mut stage, 0.5).render(gl);
                let gone = crate::count(&picture, tone_map(Vec3::splat(0.5)));
                assert_eq!(gone, 65 * 65, "{physical:?}");
            }
        }
        // A film takes the same from every channel below, so it loses some light, and makes none.
        let oily = Physical { iridescence: 1.0, iridescence_ior: 2.0, ..Physical::default() };
        let mut stage = Stage::with(
            Sphere::default().radius(3.0),
            Material::lambert(Color::WHITE).shading(oily),
        );
        let picture = furnace(&mut stage, 0.5).render(gl);
        let brightest = picture.pixels().iter().flat_map(|pixel| &pixel[..3]).max().unwrap();
        assert!(*brightest <= picture.pixel(0, 0)[0] + 1);
    });
}

#[test]
fn a_material_pays_only_for_what_is_on_and_never_for_more_images_than_fit() {
    let mut dormant = copper(Physical::default());
    for map in MaterialMap::ALL {
        assert!(map.set(&mut dormant, texel([200; 3])));
    }
    let mut awake = dormant.clone();
    let all = awake.as_physical_mut().unwrap();
    for factor in [&mut all.transmission, &mut all.thickness, &mut all.clearcoat] {
        *factor = 0.5;
    }
    (all.iridescence, all.anisotropy, all.sheen_color) = (0.5, 0.5, Color::RED);
    let mut packed = awake.clone();
    for map in MaterialMap::ALL {
        assert!(map.set(&mut packed, awake.texture.clone()));
    }
    on_each_gl(|gl| {
        let [dormant, awake, packed] = [&dormant, &awake, &packed].map(|material| {
            let mut stage = Stage::with(quad(), material.clone());
            let (picture, mut log) = Spy::new(gl).draw(stage.sun(Vec3::Z).revised());
            picture.unwrap();
            log.shaders.retain(|text| text.contains("#define SHADING_STAGE 1"));
            log.shaders.pop().unwrap()
        });
        let samplers = |text: &str| text.matches("uniform sampler2D pl_map_").count();
        assert_eq!([&dormant, &awake, &packed].map(|text| samplers(text)), [7, 10, 2]);
        for name in ["TRANSMISSION", "VOLUME", "CLEARCOAT", "SHEEN", "IRIDESCENCE", "ANISOTROPY"] {
            let is_on = |text: &str| text.contains(&format!("#define {name} 1"));
            assert!(!is_on(&dormant) && is_on(&awake), "{name}");
        }
        assert!(
            packed.contains("#define ANISOTROPY_MAP 1")
                && awake.contains("#define ANISOTROPY_MAP 0")
        );
    });
}
