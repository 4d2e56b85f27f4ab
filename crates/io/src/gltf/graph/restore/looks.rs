//! Appearance, materials and textures.

use std::sync::Arc;

use pleach_graph::{
    AlphaMode, Appearance, Image, Material, Physical, Sampler, Shader, Shading, Texture,
};
use pleach_math::glam::Affine2;
use pleach_math::{Color, HalfSpace};

use super::{each, format, pick};
use crate::Cause;
use crate::error::malformed;
use crate::gltf::data::Data;
use crate::job::Job;

pub(super) fn color([r, g, b, a]: format::Rgba) -> Color {
    Color { r, g, b, a }
}

pub(super) struct Looks {
    /// Each of the glTF images, unless it is damaged.
    images: Vec<Option<Image>>,
    materials: Vec<Arc<Material>>,
}

impl Looks {
    pub(super) fn new(graph: &format::Graph, data: &Data, job: &mut Job) -> Result<Self, Cause> {
        let mut files = Vec::new();
        for (index, image) in data.document.images.iter().enumerate() {
            let view = image
                .buffer_view
                .ok_or_else(|| malformed!("image {index} is not in the buffer"))?;
            files.push((format!("image {index}"), Ok(data.view(view)?)));
        }
        let looks = Self { images: job.decode_images(&files)?, materials: Vec::new() };
        let materials =
            each("material", &graph.materials, |it| looks.read_material(it).map(Arc::new))?;
        Ok(Self { materials, ..looks })
    }

    pub(super) fn material(&self, index: Option<usize>) -> Result<Option<Arc<Material>>, Cause> {
        index.map(|index| pick("material", &self.materials, index).cloned()).transpose()
    }

    pub(super) fn appearance(&self, source: &format::Appearance) -> Result<Appearance, Cause> {
        let plane =
            |it: &format::Section| HalfSpace { normal: it.normal.into(), offset: it.offset };
        Ok(Appearance {
            color: source.color.map(color),
            material: self.material(source.material)?,
            texture: self.texture(source.texture.as_deref())?.map(Arc::new),
            opacity: source.opacity,
            fill: source.fill.map(|fill| fill.0),
            sections: source.sections.as_ref().map(|sections| sections.iter().map(plane).collect()),
            visible: source.visible,
            overrides: source.overrides,
        })
    }

    fn read_material(&self, source: &format::Material) -> Result<Material, Cause> {
        Ok(Material {
            name: source.name.as_deref().map(Into::into),
            shading: self.shading(&source.shading)?,
            diffuse: color(source.diffuse),
            ambient: source.ambient.map(color),
            specular: source.specular.map(color),
            shininess: source.shininess,
            emissive: color(source.emissive),
            texture: self.texture(source.texture.as_ref())?,
            alpha: match source.alpha {
                format::Alpha::Auto => AlphaMode::Auto,
                format::Alpha::Opaque => AlphaMode::Opaque,
                format::Alpha::Cutout(threshold) => AlphaMode::Cutout(threshold),
                format::Alpha::Blend => AlphaMode::Blend,
                format::Alpha::Add => AlphaMode::Add,
            },
            two_sided: source.two_sided,
            line_width: source.line_width,
            metadata: None,
        })
    }

    fn shading(&self, source: &format::Shading) -> Result<Shading, Cause> {
        Ok(match source {
            format::Shading::Unlit => Shading::Unlit,
            format::Shading::Lambert => Shading::Lambert,
            format::Shading::BlinnPhong => Shading::BlinnPhong,
            format::Shading::Physical(source) => Shading::from(Physical {
                metallic: source.metallic,
                roughness: source.roughness,
                metallic_roughness_map: self.texture(source.metallic_roughness_map.as_ref())?,
                normal_map: self.texture(source.normal_map.as_ref())?,
                normal_scale: source.normal_scale,
                occlusion_map: self.texture(source.occlusion_map.as_ref())?,
                occlusion_strength: source.occlusion_strength,
                emissive_map: self.texture(source.emissive_map.as_ref())?,
                ..Physical::default()
            }),
            format::Shading::Custom(format::Shader { fragment, vertex, uniforms }) => {
                let uniforms =
                    uniforms.iter().map(|(name, value)| (name.as_str().into(), (*value).into()));
                Shading::Custom(Shader {
                    fragment: fragment.as_str().into(),
                    vertex: vertex.as_deref().map(Into::into),
                    uniforms: uniforms.collect(),
                })
            }
        })
    }

    fn texture(&self, source: Option<&format::Texture>) -> Result<Option<Texture>, Cause> {
        let Some(source) = source else { return Ok(None) };
        Ok(pick("image", &self.images, source.image)?.clone().map(|image| Texture {
            image,
            sampler: Sampler {
                wrap: source.wrap.map(Into::into),
                magnify: source.magnify.into(),
                minify: source.minify.into(),
                mipmaps: source.mipmaps.map(Into::into),
                anisotropy: source.anisotropy,
            },
            uv_transform: Affine2::from_cols_array(&source.uv_transform),
            uv_set: source.uv_set.into(),
        }))
    }
}
