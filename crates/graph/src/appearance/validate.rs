//! Which materials, textures, styles and lights a scene accepts.

use pleach_math::{Angle, Color, deg};

use crate::{
    AlphaMode, CapStyle, ColorMap, Dashes, EdgeStyle, Invalid, Light, LightKind, Material,
    MaterialFactor, Palette, Shading, Texture,
};

/// Plain data that has to be checked on its way into a scene.
pub(crate) trait Validate {
    fn validate(&self) -> Result<(), Invalid>;
}

impl Validate for Material {
    fn validate(&self) -> Result<(), Invalid> {
        let colors = [Some(self.diffuse), self.ambient, self.specular, Some(self.emissive)];
        let are_finite = colors.into_iter().flatten().all(Color::is_finite);
        Invalid::unless_finite("material colour", are_finite)?;
        Invalid::unless_within("shininess", self.shininess, 0.0..=f32::MAX)?;
        Invalid::unless_within("line width", self.line_width, 0.0..=f32::MAX)?;
        if let AlphaMode::Cutout(threshold) = self.alpha {
            Invalid::unless_within("alpha cut-out", threshold, 0.0..=f32::MAX)?;
        }
        self.shading.validate()?;
        self.textures().try_for_each(Texture::validate)
    }
}

impl Validate for Shading {
    fn validate(&self) -> Result<(), Invalid> {
        match self {
            Self::Physical(physical) => {
                for factor in MaterialFactor::ALL {
                    for &value in factor.get(physical) {
                        Invalid::unless_within(factor.name, value, factor.range.clone())?;
                    }
                }
                Invalid::unless_finite("specular colour", physical.specular_color.is_finite())
            }
            Self::Custom(shader) => {
                let are_finite = shader.uniforms.iter().all(|(_, value)| value.is_finite());
                Invalid::unless_finite("uniform", are_finite)
            }
            // The rest have no numbers of their own.
            _ => Ok(()),
        }
    }
}

impl Validate for Texture {
    fn validate(&self) -> Result<(), Invalid> {
        Invalid::unless_finite("UV transform", self.uv_transform.is_finite())
    }
}

impl Validate for ColorMap {
    fn validate(&self) -> Result<(), Invalid> {
        let (low, high) = self.range.clone().into_inner();
        Invalid::unless_finite("colour map's range", low.is_finite() && high.is_finite())?;
        Invalid::unless(low <= high, "a colour map's range must not end below its start")?;
        let colors = self.palette.colors();
        let most = Palette::MAX_COLORS as f32;
        Invalid::unless_within("palette's number of colours", colors.len() as f32, 2.0..=most)?;
        let are_finite = colors.iter().chain([&self.missing]).all(|color| color.is_finite());
        Invalid::unless_finite("palette colour", are_finite)
    }
}

impl Validate for EdgeStyle {
    fn validate(&self) -> Result<(), Invalid> {
        let is_an_angle = Angle::ZERO <= self.crease && self.crease <= deg(180.0);
        Invalid::unless(is_an_angle, "a crease angle must be from 0° to 180°")?;
        Invalid::unless_finite("edge colour", self.color.is_none_or(Color::is_finite))?;
        Invalid::unless_within("edge width", self.width.unwrap_or(0.0), 0.0..=f32::MAX)
    }
}

impl Validate for CapStyle {
    fn validate(&self) -> Result<(), Invalid> {
        Invalid::unless_finite("cap colour", self.color.is_none_or(Color::is_finite))?;
        Invalid::unless_within("hatch spacing", self.hatching.unwrap_or(2.0), 2.0..=f32::MAX)
    }
}

impl Validate for Dashes {
    fn validate(&self) -> Result<(), Invalid> {
        Invalid::unless(self.dash > 0.0 && self.dash.is_finite(), "a dash needs a length above 0")?;
        Invalid::unless_within("gap between dashes", self.gap, 0.0..=f32::MAX)
    }
}

impl Validate for Light {
    fn validate(&self) -> Result<(), Invalid> {
        Invalid::unless_finite("light colour", self.color.is_finite())?;
        Invalid::unless_within("intensity", self.intensity, 0.0..=f32::MAX)?;
        if let LightKind::Spot { inner, outer } = self.kind {
            let ordered = Angle::ZERO <= inner && inner <= outer && outer <= deg(90.0);
            Invalid::unless(ordered, "a spot light needs 0° <= inner <= outer <= 90°")?;
        }
        let reaches = self.range.is_none_or(|range| range > 0.0);
        Invalid::unless(reaches, "a light's range must be above 0")
    }
}
