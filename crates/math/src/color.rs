//! Colours, held in linear light.

use std::fmt;
use std::ops::Mul;

use bytemuck::{Pod, Zeroable};
use glam::{Vec3, Vec4};

/// An RGBA colour in linear light, with alpha not premultiplied. Each constructor says which
/// space it takes; colour pickers and CSS give sRGB.
///
/// ```
/// use pleach_math::Color;
///
/// let grey = Color::srgb_hex(0x808080);
/// assert!((grey.r - 0.2159).abs() < 1e-4);
/// assert_eq!(grey.to_srgb8(), [128, 128, 128, 255]);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Color {
    /// Red.
    pub r: f32,
    /// Green.
    pub g: f32,
    /// Blue.
    pub b: f32,
    /// Alpha: 1 is opaque.
    pub a: f32,
}

#[expect(missing_docs, reason = "the names say it all")]
impl Color {
    pub const TRANSPARENT: Self = Self::BLACK.with_alpha(0.0);
    pub const BLACK: Self = Self::linear(0.0, 0.0, 0.0);
    pub const GREY: Self = Self::linear(0.2, 0.2, 0.2);
    pub const LIGHT_GREY: Self = Self::linear(0.6, 0.6, 0.6);
    pub const WHITE: Self = Self::linear(1.0, 1.0, 1.0);
    pub const RED: Self = Self::linear(1.0, 0.0, 0.0);
    pub const GREEN: Self = Self::linear(0.0, 1.0, 0.0);
    pub const BLUE: Self = Self::linear(0.0, 0.0, 1.0);
    pub const YELLOW: Self = Self::linear(1.0, 1.0, 0.0);
    pub const CYAN: Self = Self::linear(0.0, 1.0, 1.0);
    pub const MAGENTA: Self = Self::linear(1.0, 0.0, 1.0);
    pub const ORANGE: Self = Self::linear(1.0, 0.3, 0.0);
}

impl Color {
    /// An opaque colour from linear components.
    pub const fn linear(r: f32, g: f32, b: f32) -> Self {
        Self { r, g, b, a: 1.0 }
    }

    /// An opaque colour from sRGB components between 0 and 1, or a few times that for a glow.
    ///
    /// A component above 8 can only be a byte, meant for [`srgb8`](Self::srgb8). The colour is then
    /// infinite, and a scene refuses it and says so. [`linear`](Self::linear) takes any brightness.
    pub fn srgb(r: f32, g: f32, b: f32) -> Self {
        if r.max(g).max(b) > 8.0 {
            return Self::linear(f32::INFINITY, f32::INFINITY, f32::INFINITY);
        }
        Self::linear(decode_srgb(r), decode_srgb(g), decode_srgb(b))
    }

    /// An opaque colour from sRGB bytes.
    pub fn srgb8(r: u8, g: u8, b: u8) -> Self {
        let [r, g, b] = [r, g, b].map(|byte| f32::from(byte) / 255.0);
        Self::srgb(r, g, b)
    }

    /// An opaque colour from sRGB written as `0xRRGGBB`.
    pub fn srgb_hex(hex: u32) -> Self {
        let [_, r, g, b] = hex.to_be_bytes();
        Self::srgb8(r, g, b)
    }

    /// The same colour with another alpha.
    #[must_use]
    pub const fn with_alpha(self, a: f32) -> Self {
        Self { a, ..self }
    }

    /// The mix, in linear light, that is `self` at 0 and `other` at 1.
    #[must_use]
    pub fn lerp(self, other: Self, t: f32) -> Self {
        Vec4::from(self).lerp(other.into(), t).into()
    }

    /// The linear red, green and blue.
    pub const fn rgb(self) -> Vec3 {
        Vec3::new(self.r, self.g, self.b)
    }

    /// The sRGB bytes and alpha, clamped.
    pub fn to_srgb8(self) -> [u8; 4] {
        [encode_srgb(self.r), encode_srgb(self.g), encode_srgb(self.b), self.a]
            .map(|component| (component * 255.0).round() as u8)
    }

    /// Whether no component is NaN or infinite.
    #[inline]
    pub fn is_finite(self) -> bool {
        Vec4::from(self).is_finite()
    }
}

fn decode_srgb(encoded: f32) -> f32 {
    if encoded <= 0.04045 { encoded / 12.92 } else { ((encoded + 0.055) / 1.055).powf(2.4) }
}

fn encode_srgb(linear: f32) -> f32 {
    if linear <= 0.003_130_8 { linear * 12.92 } else { 1.055 * linear.powf(1.0 / 2.4) - 0.055 }
}

impl From<Color> for Vec4 {
    #[inline]
    fn from(color: Color) -> Self {
        Self::new(color.r, color.g, color.b, color.a)
    }
}

impl From<Vec4> for Color {
    #[inline]
    fn from(linear: Vec4) -> Self {
        bytemuck::cast(linear.to_array())
    }
}

/// Tints one colour by another, alpha included.
impl Mul for Color {
    type Output = Self;
    #[inline]
    fn mul(self, tint: Self) -> Self {
        (Vec4::from(self) * Vec4::from(tint)).into()
    }
}

/// Scales the brightness and keeps the alpha.
impl Mul<f32> for Color {
    type Output = Self;
    #[inline]
    fn mul(self, factor: f32) -> Self {
        self * Self::linear(factor, factor, factor)
    }
}

/// Writes sRGB as `#rrggbb`, or `#rrggbbaa` if the colour is not opaque.
impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [r, g, b, a] = self.to_srgb8();
        write!(f, "#{r:02x}{g:02x}{b:02x}")?;
        if a < u8::MAX { write!(f, "{a:02x}") } else { Ok(()) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_srgb_byte_survives_the_trip_through_linear() {
        for byte in 0..=u8::MAX {
            assert_eq!(Color::srgb8(byte, 0, 255).to_srgb8(), [byte, 0, 255, 255]);
        }
    }

    #[test]
    fn alpha_is_written_only_when_it_matters() {
        assert_eq!(Color::srgb_hex(0x12ab9f).to_string(), "#12ab9f");
        assert_eq!(Color::RED.with_alpha(0.5).to_string(), "#ff000080");
    }
}
