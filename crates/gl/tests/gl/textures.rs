//! Textures: orientation, samplers, transforms and sizes.

use pleach_gl::glow::{self, HasContext};
use pleach_graph::{Filter, Material, Pixels, Texture, Wrap};
use pleach_math::glam::Affine2;
use pleach_math::{Color, Mat4, Vec2, Vec3};

use crate::stage::{MIDDLE, Stage, at, square};
use crate::{assert_pixel, count, grey, on_each_gl};

fn showing(texture: impl Into<Texture>) -> Stage {
    Stage::with(square(4.0), Material::unlit(Color::WHITE).texture(texture))
}

fn row(colors: &[Color]) -> Texture {
    let rgba: Vec<u8> = colors.iter().flat_map(|color| color.to_srgb8()).collect();
    Pixels::new(colors.len() as u32, 1, rgba).unwrap().into()
}

#[test]
fn an_image_is_upright_and_multiplies_diffuse_and_ambient() {
    let colors = [Color::RED, Color::GREEN, Color::BLUE, grey(0.2)];
    let pixels = Pixels::new(2, 2, colors.map(Color::to_srgb8).concat()).unwrap();
    let texture = Texture::from(pixels).filter(Filter::Nearest);
    let mut stage = Stage::with(square(4.0), Material::lambert(grey(0.5)).texture(texture));
    stage.sun([4.0, 0.0, 3.0]).list.ambient = grey(0.2);
    let corners = [at(-1.0, 1.0), at(1.0, 1.0), at(-1.0, -1.0), at(1.0, -1.0)];
    on_each_gl(|gl| {
        let picture = stage.render(gl);
        for (corner, color) in corners.into_iter().zip(colors) {
            assert_pixel(&picture, corner, color * 0.4);
        }
    });
}

#[test]
fn wrapping_decides_what_lies_outside_the_image() {
    let [red, green, blue] = [Color::RED, Color::GREEN, Color::BLUE];
    let texture = row(&[red, green, blue, Color::WHITE]).filter(Filter::Nearest);
    let moved = texture.uv_transform(Affine2::from_translation(Vec2::X * 0.875));
    on_each_gl(|gl| {
        for (wrap, color) in
            [(Wrap::Repeat, green), (Wrap::Mirror, blue), (Wrap::Clamp, Color::WHITE)]
        {
            assert_pixel(&showing(moved.clone().wrap(wrap)).render(gl), MIDDLE, color);
        }
    });
}

#[test]
fn filters_and_mipmaps_average_in_linear_light() {
    let stripes = row(&[Color::BLACK, Color::WHITE]);
    let distant = stripes.clone().tiled(333.0, 1.0);
    on_each_gl(|gl| {
        assert_pixel(&showing(&stripes).render(gl), MIDDLE, grey(0.5));
        let sharp = showing(distant.clone().filter(Filter::Nearest).mipmaps(false)).render(gl);
        assert_eq!(count(&sharp, grey(0.5)), 0);
        assert_eq!(count(&showing(&distant).render(gl), grey(0.5)), 40 * 40);
    });
}

#[test]
fn anisotropy_keeps_a_slanted_surface_sharp() {
    let stripe = |uv: Vec2| if (uv.x * 8.0) as u32 % 2 == 1 { Color::WHITE } else { Color::BLACK };
    let texture = Texture::from(Pixels::from_fn(64, 64, stripe).unwrap());
    on_each_gl(|gl| {
        let [blurred, sharp] = [1, 16].map(|samples| {
            let mut stage = Stage::new();
            let material =
                Material::unlit(Color::WHITE).texture(texture.clone().anisotropy(samples));
            stage.add(square(4.0), material, [Mat4::from_scale(Vec3::new(1.0, 0.1, 1.0))]);
            stage.render(gl).pixel(34, 32)[0].abs_diff(grey(0.5).to_srgb8()[0])
        });
        assert!(blurred <= 2 && sharp > 40, "{blurred} and {sharp} from grey");
    });
}

#[test]
fn an_image_larger_than_gl_allows_is_scaled_down() {
    on_each_gl(|gl| {
        // SAFETY: `gl` makes the context current.
        let most = unsafe { gl.gl().unwrap().get_parameter_i32(glow::MAX_TEXTURE_SIZE) } as usize;
        let halves = [Color::RED, Color::GREEN].map(|color| vec![color; most]).concat();
        let picture = showing(row(&halves)).render(gl);
        assert_pixel(&picture, at(-1.0, 0.0), Color::RED);
        assert_pixel(&picture, at(1.0, 0.0), Color::GREEN);
    });
}
