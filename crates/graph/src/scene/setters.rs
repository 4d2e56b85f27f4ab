//! The setters of appearance, which nodes and paths share.

/// Gives a type that has a `change_appearance` method a setter and a way to inherit again for each
/// property.
macro_rules! appearance_setters {
    () => {
        /// Sets the colour.
        pub fn set_color(&mut self, color: pleach_math::Color) -> $crate::Result<&mut Self> {
            self.change_appearance(Fields::COLOR, |own| own.color = Some(color))
        }

        /// Sets the material.
        pub fn set_material(
            &mut self,
            material: impl Into<$crate::Material>,
        ) -> $crate::Result<&mut Self> {
            self.change_appearance(Fields::MATERIAL, |own| {
                own.material = Some(material.into().into())
            })
        }

        /// Sets the texture.
        pub fn set_texture(
            &mut self,
            texture: impl Into<$crate::Texture>,
        ) -> $crate::Result<&mut Self> {
            self.change_appearance(Fields::TEXTURE, |own| own.texture = Some(texture.into().into()))
        }

        /// Sets the colour map. No mesh is uploaded again.
        pub fn set_color_map(
            &mut self,
            map: impl Into<$crate::ColorMap>,
        ) -> $crate::Result<&mut Self> {
            self.change_appearance(Fields::COLOR_MAP, |own| own.color_map = Some(map.into().into()))
        }

        /// Sets the opacity, from 0 to 1.
        pub fn set_opacity(&mut self, opacity: f32) -> $crate::Result<&mut Self> {
            self.change_appearance(Fields::OPACITY, |own| own.opacity = Some(opacity))
        }

        /// Sets whether faces, edges or both are drawn.
        pub fn set_fill(&mut self, fill: $crate::Fill) -> $crate::Result<&mut Self> {
            self.change_appearance(Fields::FILL, |own| own.fill = Some(fill))
        }

        /// Sets which edges the fill draws, and how.
        pub fn set_edges(&mut self, style: $crate::EdgeStyle) -> $crate::Result<&mut Self> {
            self.change_appearance(Fields::EDGES, |own| own.edges = Some(style.into()))
        }

        /// Sets how the caps of sections look.
        pub fn set_caps(&mut self, style: $crate::CapStyle) -> $crate::Result<&mut Self> {
            self.change_appearance(Fields::CAPS, |own| own.caps = Some(style.into()))
        }

        /// Sets the dashes of meshes of lines.
        pub fn set_dashes(&mut self, dashes: $crate::Dashes) -> $crate::Result<&mut Self> {
            self.change_appearance(Fields::DASHES, |own| own.dashes = Some(dashes))
        }

        /// Makes faces show over those in their plane that have a lower number. The default is 0.
        pub fn set_decal(&mut self, number: u8) -> $crate::Result<&mut Self> {
            self.change_appearance(Fields::DECAL, |own| own.decal = Some(number))
        }

        /// Cuts away what is outside any of up to six half-spaces, given in the node's own space.
        pub fn set_sections(
            &mut self,
            keep: &[pleach_math::HalfSpace],
        ) -> $crate::Result<&mut Self> {
            self.change_appearance(Fields::SECTIONS, |own| own.sections = Some(keep.into()))
        }

        /// Sets whether it is drawn over all that is not, whatever their depths.
        pub fn set_on_top(&mut self, on_top: bool) -> $crate::Result<&mut Self> {
            self.change_appearance(Fields::ON_TOP, |own| own.on_top = Some(on_top))
        }

        /// Sets the layers that it is in.
        pub fn set_layers(&mut self, layers: $crate::Layers) -> $crate::Result<&mut Self> {
            self.change_appearance(Fields::LAYERS, |own| own.layers = Some(layers))
        }

        /// Inherits the colour again.
        pub fn clear_color(&mut self) -> $crate::Result<&mut Self> {
            self.change_appearance(Fields::COLOR, |own| own.color = None)
        }

        /// Inherits the material again.
        pub fn clear_material(&mut self) -> $crate::Result<&mut Self> {
            self.change_appearance(Fields::MATERIAL, |own| own.material = None)
        }

        /// Inherits the texture again.
        pub fn clear_texture(&mut self) -> $crate::Result<&mut Self> {
            self.change_appearance(Fields::TEXTURE, |own| own.texture = None)
        }

        /// Inherits the colour map again.
        pub fn clear_color_map(&mut self) -> $crate::Result<&mut Self> {
            self.change_appearance(Fields::COLOR_MAP, |own| own.color_map = None)
        }

        /// Inherits the opacity again.
        pub fn clear_opacity(&mut self) -> $crate::Result<&mut Self> {
            self.change_appearance(Fields::OPACITY, |own| own.opacity = None)
        }

        /// Inherits the fill again.
        pub fn clear_fill(&mut self) -> $crate::Result<&mut Self> {
            self.change_appearance(Fields::FILL, |own| own.fill = None)
        }

        /// Inherits the style of edges again.
        pub fn clear_edges(&mut self) -> $crate::Result<&mut Self> {
            self.change_appearance(Fields::EDGES, |own| own.edges = None)
        }

        /// Inherits the style of caps again.
        pub fn clear_caps(&mut self) -> $crate::Result<&mut Self> {
            self.change_appearance(Fields::CAPS, |own| own.caps = None)
        }

        /// Inherits the dashes again.
        pub fn clear_dashes(&mut self) -> $crate::Result<&mut Self> {
            self.change_appearance(Fields::DASHES, |own| own.dashes = None)
        }

        /// Inherits the number of the decal again.
        pub fn clear_decal(&mut self) -> $crate::Result<&mut Self> {
            self.change_appearance(Fields::DECAL, |own| own.decal = None)
        }

        /// Inherits the section planes again.
        pub fn clear_sections(&mut self) -> $crate::Result<&mut Self> {
            self.change_appearance(Fields::SECTIONS, |own| own.sections = None)
        }

        /// Inherits whether it is on top again.
        pub fn clear_on_top(&mut self) -> $crate::Result<&mut Self> {
            self.change_appearance(Fields::ON_TOP, |own| own.on_top = None)
        }

        /// Inherits the layers again.
        pub fn clear_layers(&mut self) -> $crate::Result<&mut Self> {
            self.change_appearance(Fields::LAYERS, |own| own.layers = None)
        }

        /// Replaces all the settings, visibility included.
        pub fn set_appearance(
            &mut self,
            appearance: $crate::Appearance,
        ) -> $crate::Result<&mut Self> {
            self.change_appearance(Fields::empty(), |own| *own = appearance)
        }
    };
}
pub(super) use appearance_setters;
