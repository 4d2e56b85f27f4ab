//! Appearance, materials and textures. Each is taken apart in full, so that a new field in the
//! library cannot be forgotten here.

use std::collections::BTreeMap;
use std::sync::Arc;

use pleach_graph::{
    AlphaMode, Appearance, CapStyle, ColorMap, Dashes, EdgeStyle, Material, MaterialFactor,
    MaterialMap, Physical, Sampler, Shader, Shading, Texture,
};
use pleach_math::{Color, HalfSpace};

use super::Capture;
use crate::gltf::graph::format::{self, PhysicalMember};
use crate::gltf::metadata::Notes;
use crate::variants::PartVariants;
use crate::{Variants, Warning};

pub(super) fn rgba(Color { r, g, b, a }: Color) -> format::Rgba {
    [r, g, b, a]
}

fn map_record(ColorMap { scalar, range, palette, missing, .. }: &ColorMap) -> format::ColorMap {
    format::ColorMap {
        scalar: scalar.to_string(),
        range: [*range.start(), *range.end()],
        palette: match palette.name() {
            Some(name) => format::Palette::Named(name.into()),
            None => format::Palette::Colors(palette.colors().iter().copied().map(rgba).collect()),
        },
        missing: rgba(*missing),
    }
}

fn edge_style(&EdgeStyle { crease, silhouettes, color, width, .. }: &EdgeStyle) -> format::Edges {
    format::Edges { crease: crease.radians(), silhouettes, color: color.map(rgba), width }
}

fn cap_style(&CapStyle { outline, hatching, color, .. }: &CapStyle) -> format::Caps {
    format::Caps { outline, hatching, color: color.map(rgba) }
}

impl<'a> Capture<'a, '_> {
    pub(super) fn appearance(&mut self, own: &'a Appearance) -> format::Appearance {
        let &Appearance {
            color,
            ref material,
            ref texture,
            ref color_map,
            opacity,
            fill,
            ref edges,
            ref caps,
            dashes,
            decal,
            ref sections,
            on_top,
            layers,
            visible,
            overrides,
        } = own;
        let section =
            |&HalfSpace { normal, offset }| format::Section { normal: normal.into(), offset };
        format::Appearance {
            color: color.map(rgba),
            material: material.as_ref().map(|material| self.material(material)),
            texture: self.texture(texture.as_deref()).map(Box::new),
            color_map: color_map.as_deref().map(map_record).map(Box::new),
            opacity,
            fill: fill.map(format::Fill),
            edges: edges.as_deref().map(edge_style).map(Box::new),
            caps: caps.as_deref().map(cap_style).map(Box::new),
            dashes: dashes.map(|Dashes { dash, gap }| [dash, gap]),
            decal,
            sections: sections.as_ref().map(|planes| planes.iter().map(section).collect()),
            on_top,
            layers: layers.map(|layers| layers.0),
            visible,
            overrides,
        }
    }

    pub(super) fn material(&mut self, material: &'a Arc<Material>) -> usize {
        if let Some(&index) = self.known.materials.get(&Arc::as_ptr(material)) {
            return index;
        }
        let Material {
            ref name,
            shading: _,
            diffuse,
            ambient,
            specular,
            shininess,
            emissive,
            ref texture,
            alpha,
            two_sided,
            line_width,
            ref metadata,
        } = **material;
        let record = format::Material {
            name: name.as_deref().map(Into::into),
            shading: self.shading(material),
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
            metadata: self.text(metadata.as_deref()),
        };
        self.known.materials.insert(Arc::as_ptr(material), self.graph.materials.len());
        self.graph.materials.push(record);
        self.graph.materials.len() - 1
    }

    pub(super) fn variants(&mut self, variants: &'a Variants) -> format::Variants {
        let names = variants.names.iter().filter_map(|name| self.text(Some(name))).collect();
        let part = |PartVariants { default, materials }: &'a PartVariants| format::PartVariants {
            default: default.as_ref().map(|material| self.material(material)),
            materials: materials
                .iter()
                .map(|(&at, material)| (at, self.material(material)))
                .collect(),
        };
        let parts = variants.parts.iter().map(part).collect();
        format::Variants { names, chosen: variants.chosen, parts }
    }

    fn shading(&mut self, material: &Material) -> format::Shading {
        match &material.shading {
            Shading::Unlit => format::Shading::Unlit,
            Shading::Lambert => format::Shading::Lambert,
            Shading::BlinnPhong => format::Shading::BlinnPhong,
            Shading::Physical(physical) => {
                format::Shading::Physical(self.physical(material, physical))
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
            other => {
                let what = format!("the shading {other:?}");
                self.report.push(Warning::Unsaved { what, node: "a material".into() });
                format::Shading::Lambert
            }
        }
    }

    fn physical(
        &mut self,
        material: &Material,
        physical: &Physical,
    ) -> BTreeMap<String, PhysicalMember> {
        let default = Physical::default();
        let mut members = BTreeMap::new();
        for factor in MaterialFactor::ALL {
            let Some(name) = format::member_for(factor.field) else { continue };
            let value = factor.get(physical);
            if value != factor.get(&default) || format::first_version_with(name) == Some(1) {
                let color = value.try_into().map(PhysicalMember::Color);
                members.insert(name.into(), color.unwrap_or(PhysicalMember::Number(value[0])));
            }
        }
        for map in MaterialMap::ALL {
            if let Some(name) = format::member_for(map.field)
                && let Some(texture) = self.texture(map.get(material))
            {
                members.insert(name.into(), PhysicalMember::Map(texture));
            }
        }
        members
    }

    fn texture(&mut self, texture: Option<&Texture>) -> Option<format::Texture> {
        let Texture { ref image, sampler, uv_transform, uv_set } = *texture?;
        let Sampler { wrap, magnify, minify, mipmaps, anisotropy } = sampler;
        Some(format::Texture {
            image: self.document.image(image, Notes::default()),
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
