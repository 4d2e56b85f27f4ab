//! Appearance, materials and textures.

use std::sync::Arc;

use pleach_graph::{
    AlphaMode, Appearance, CapStyle, ColorMap, Dashes, EdgeStyle, Image, Layers, Material,
    MaterialFactor, MaterialMap, Palette, Physical, Sampler, Shader, Shading, Texture,
};
use pleach_math::glam::Affine2;
use pleach_math::{Color, HalfSpace, rad};

use super::{Texts, each, format, pick};
use crate::error::malformed;
use crate::gltf::data::Data;
use crate::gltf::graph::format::PhysicalMember;
use crate::gltf::units;
use crate::job::Job;
use crate::variants::PartVariants;
use crate::{Cause, Variants};

pub(super) fn color([r, g, b, a]: format::Rgba) -> Color {
    Color { r, g, b, a }
}

pub(super) struct Materials {
    /// Each of the glTF images, unless it is damaged.
    images: Vec<Option<Image>>,
    materials: Vec<Arc<Material>>,
}

impl Materials {
    pub(super) fn new(
        graph: &format::Graph,
        texts: &Texts,
        data: &Data,
        job: &mut Job,
    ) -> Result<Self, Cause> {
        let mut files = Vec::new();
        for (index, image) in data.document.images.iter().enumerate() {
            let view = image
                .buffer_view
                .ok_or_else(|| malformed!("image {index} is not in the buffer"))?;
            files.push((format!("image {index}"), Ok(data.view(view)?)));
        }
        let reader = Self { images: job.decode_images(&files)?, materials: Vec::new() };
        let materials = each("material", &graph.materials, |source| {
            let mut material = reader.read_material(source, texts)?;
            units::convert_material(&mut material, job);
            Ok(Arc::new(material))
        })?;
        Ok(Self { materials, ..reader })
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
            color_map: source.color_map.as_deref().map(color_map).transpose()?.map(Arc::new),
            opacity: source.opacity,
            fill: source.fill.map(|fill| fill.0),
            edges: source.edges.as_deref().map(edge_style).map(Arc::new),
            caps: source.caps.as_deref().map(cap_style).map(Arc::new),
            dashes: source.dashes.map(|[dash, gap]| Dashes { dash, gap }),
            decal: source.decal,
            sections: source.sections.as_ref().map(|sections| sections.iter().map(plane).collect()),
            on_top: source.on_top,
            layers: source.layers.map(Layers),
            visible: source.visible,
            overrides: source.overrides,
        })
    }

    pub(super) fn variants(
        &self,
        source: &format::Variants,
        texts: &Texts,
    ) -> Result<Variants, Cause> {
        let names = each("variant", &source.names, |&name| pick("text", &texts.0, name).cloned())?;
        let known = |variant: usize| pick("variant", &names, variant).map(|_| variant);
        let parts = each("part", &source.parts, |part| {
            let materials = part.materials.iter().map(|&(variant, material)| {
                Ok((known(variant)?, pick("material", &self.materials, material)?.clone()))
            });
            let materials = materials.collect::<Result<_, Cause>>()?;
            Ok(PartVariants { default: self.material(part.default)?, materials })
        })?;
        let chosen = source.chosen.map(known).transpose()?;
        Ok(Variants { names: names.into(), chosen, parts: parts.into() })
    }

    fn read_material(&self, source: &format::Material, texts: &Texts) -> Result<Material, Cause> {
        let mut material = Material {
            name: source.name.as_deref().map(Into::into),
            shading: shading(&source.shading),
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
            metadata: texts.get(source.metadata)?,
        };
        if let format::Shading::Physical(members) = &source.shading {
            for (name, member) in members {
                let field = self.read_member(&mut material, name, member)?;
                field.ok_or_else(|| malformed!("a physical shading has no such `{name}`"))?;
            }
        }
        Ok(material)
    }

    /// Gives `None` if no map or factor has that name and that kind of value.
    fn read_member(
        &self,
        material: &mut Material,
        name: &str,
        member: &PhysicalMember,
    ) -> Result<Option<()>, Cause> {
        let is_named = |field| format::member_for(field) == Some(name);
        let numbers = match member {
            PhysicalMember::Number(number) => std::slice::from_ref(number),
            PhysicalMember::Color(color) => color,
            PhysicalMember::Map(texture) => {
                let texture = self.texture(Some(texture))?;
                let map = MaterialMap::ALL.iter().find(|map| is_named(map.field));
                return Ok(map.and_then(|map| map.set(material, texture).then_some(())));
            }
        };
        let factor = MaterialFactor::ALL.iter().find(|factor| is_named(factor.field));
        let field = factor.zip(material.as_physical_mut()).map(|(it, own)| it.get_mut(own));
        Ok(field.filter(|it| it.len() == numbers.len()).map(|it| it.copy_from_slice(numbers)))
    }

    fn texture(&self, source: Option<&format::Texture>) -> Result<Option<Texture>, Cause> {
        let Some(source) = source else { return Ok(None) };
        Ok(source.image.pick(&self.images)?.clone().map(|image| Texture {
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

fn color_map(source: &format::ColorMap) -> Result<ColorMap, Cause> {
    let palette = match &source.palette {
        format::Palette::Named(name) => {
            Palette::named(name).ok_or_else(|| malformed!("there is no palette {name:?}"))?
        }
        format::Palette::Colors(colors) => colors.iter().copied().map(color).collect(),
    };
    let [low, high] = source.range;
    Ok(ColorMap::new(&*source.scalar, low..=high).palette(palette).missing(color(source.missing)))
}

fn edge_style(source: &format::Edges) -> EdgeStyle {
    let mut style = EdgeStyle::default().crease(rad(source.crease)).silhouettes(source.silhouettes);
    style.color = source.color.map(color);
    style.width = source.width;
    style
}

fn cap_style(source: &format::Caps) -> CapStyle {
    let mut style = CapStyle::default().outline(source.outline);
    style.hatching = source.hatching;
    style.color = source.color.map(color);
    style
}

fn shading(source: &format::Shading) -> Shading {
    match source {
        format::Shading::Unlit => Shading::Unlit,
        format::Shading::Lambert => Shading::Lambert,
        format::Shading::BlinnPhong => Shading::BlinnPhong,
        // Its members are read once there is a material to hold them.
        format::Shading::Physical(_) => Physical::default().into(),
        format::Shading::Custom(format::Shader { fragment, vertex, uniforms }) => {
            let uniform =
                |(name, value): &(String, [f32; 4])| (name.as_str().into(), (*value).into());
            Shading::Custom(Shader {
                fragment: fragment.as_str().into(),
                vertex: vertex.as_deref().map(Into::into),
                uniforms: uniforms.iter().map(uniform).collect(),
            })
        }
    }
}
