//! Appearance, materials and textures. Each is taken apart in full, so that a new field in the
//! library cannot be forgotten here.

use std::sync::Arc;

use pleach_graph::{AlphaMode, Appearance, Material, Physical, Sampler, Shader, Shading, Texture};
use pleach_math::{Color, HalfSpace};

use super::{Capture, format};

pub(super) fn rgba(Color { r, g, b, a }: Color) -> format::Rgba {
    [r, g, b, a]
}

impl Capture<'_, '_> {
    pub(super) fn appearance(&mut self, own: &Appearance) -> format::Appearance {
        let &Appearance {
            color,
            ref material,
            ref texture,
            opacity,
            fill,
            ref sections,
            visible,
            overrides,
        } = own;
        let section =
            |&HalfSpace { normal, offset }| format::Section { normal: normal.into(), offset };
        format::Appearance {
            color: color.map(rgba),
            material: material.as_ref().map(|material| self.material(material)),
            texture: self.texture(texture.as_deref()).map(Box::new),
            opacity,
            fill: fill.map(format::Fill),
            sections: sections.as_ref().map(|planes| planes.iter().map(section).collect()),
            visible,
            overrides,
        }
    }

    pub(super) fn material(&mut self, material: &Arc<Material>) -> usize {
        if let Some(&index) = self.known.materials.get(&Arc::as_ptr(material)) {
            return index;
        }
        let Material {
            ref name,
            ref shading,
            diffuse,
            ambient,
            specular,
            shininess,
            emissive,
            ref texture,
            alpha,
            two_sided,
            line_width,
            metadata: _,
        } = **material;
        let record = format::Material {
            name: name.as_deref().map(Into::into),
            shading: self.shading(shading),
            diffuse: rgba(diffuse),
            ambient: ambient.map(rgba),
            specular: specular.map(rgba),
            shininess,
            emissive: rgba(emissive),
            texture: self.texture(texture.as_ref()),
            alpha: match alpha {
                AlphaMode::Auto => format::Alpha::Auto,
                AlphaMode::Opaque => format::Alpha::Opaque,
                AlphaMode::Cutout(threshold) => format::Alpha::Cutout(threshold),
                AlphaMode::Blend => format::Alpha::Blend,
                AlphaMode::Add => format::Alpha::Add,
            },
            two_sided,
            line_width,
        };
        self.known.materials.insert(Arc::as_ptr(material), self.graph.materials.len());
        self.graph.materials.push(record);
        self.graph.materials.len() - 1
    }

    fn shading(&mut self, shading: &Shading) -> format::Shading {
        match shading {
            Shading::Unlit => format::Shading::Unlit,
            Shading::Lambert => format::Shading::Lambert,
            Shading::BlinnPhong => format::Shading::BlinnPhong,
            Shading::Physical(physical) => {
                let Physical {
                    metallic,
                    roughness,
                    ref metallic_roughness_map,
                    ref normal_map,
                    normal_scale,
                    ref occlusion_map,
                    occlusion_strength,
                    ref emissive_map,
                    ..
                } = **physical;
                format::Shading::Physical(Box::new(format::Physical {
                    metallic,
                    roughness,
                    metallic_roughness_map: self.texture(metallic_roughness_map.as_ref()),
                    normal_map: self.texture(normal_map.as_ref()),
                    normal_scale,
                    occlusion_map: self.texture(occlusion_map.as_ref()),
                    occlusion_strength,
                    emissive_map: self.texture(emissive_map.as_ref()),
                }))
            }
            Shading::Custom(Shader { fragment, vertex, uniforms }) => {
                let uniforms =
                    uniforms.iter().map(|(name, value)| (name.to_string(), value.to_array()));
                format::Shading::Custom(format::Shader {
                    fragment: fragment.to_string(),
                    vertex: vertex.as_deref().map(Into::into),
                    uniforms: uniforms.collect(),
                })
            }
        }
    }

    fn texture(&mut self, texture: Option<&Texture>) -> Option<format::Texture> {
        let Texture { ref image, sampler, uv_transform, uv_set } = *texture?;
        let Sampler { wrap, magnify, minify, mipmaps, anisotropy } = sampler;
        Some(format::Texture {
            image: self.document.image(image),
            wrap: wrap.map(Into::into),
            magnify: magnify.into(),
            minify: minify.into(),
            mipmaps: mipmaps.map(Into::into),
            anisotropy,
            uv_transform: uv_transform.to_cols_array(),
            uv_set: uv_set.into(),
        })
    }
}
