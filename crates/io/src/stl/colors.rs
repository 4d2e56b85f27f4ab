//! The colours that some programs keep in the attributes of a binary STL's facets.

use foldhash::HashMap;
use pleach_graph::{Material, Part};
use pleach_math::Color;
use pleach_mesh::{IntoMesh, Mesh, MeshBuilder, MeshError};

/// The attribute's top bit. The rest are five bits for each of three channels.
const FLAG: u16 = 1 << 15;

type Srgb = [u8; 3];

#[derive(Clone, Copy)]
enum Layout {
    /// VisCAM's and SolidView's: blue is lowest, and the flag says that there is a colour.
    VisCam,
    /// Materialise's: red is lowest, and the flag says to use the header's colour.
    Materialise { default: Srgb },
    /// Materialise's as MeshLab writes it, with the flag set on every facet, and meaning nothing.
    MeshLab,
}

/// Gives a mesh the colours of its triangles' `attributes`, if they are any.
pub(super) fn paint(
    mesh: Mesh,
    header: &[u8],
    attributes: impl Iterator<Item = u16> + Clone,
) -> Result<Part, MeshError> {
    let first = attributes.clone().next().unwrap_or_default();
    let is_uniform = attributes.clone().all(|attribute| attribute == first);
    let layout = Layout::of(header, is_uniform, attributes.clone().all(|it| it & FLAG != 0));
    let colors = attributes.map(|attribute| match layout {
        // Many programs write the header's colour alone, and leave every attribute at zero.
        Layout::Materialise { default } if is_uniform && attribute == 0 => Some(default),
        _ => layout.color(attribute),
    });
    let first = colors.clone().next().flatten();
    if !is_uniform && colors.clone().any(|color| color != first) {
        return Ok(Part::new(split(&mesh, colors)?, Material::blinn_phong(Color::WHITE)));
    }
    // One grey all over is an exporter's default, which must not keep the part from inheriting.
    Ok(match first.filter(|&[r, g, b]| r != g || g != b) {
        Some(color) => Part::new(mesh, Material::blinn_phong(linear(Some(color)))),
        None => mesh.into(),
    })
}

impl Layout {
    fn of(header: &[u8], is_uniform: bool, is_all_flagged: bool) -> Self {
        let default = header
            .array_windows()
            .find_map(|&[ref key @ .., r, g, b]: &[u8; 9]| (key == b"COLOR=").then_some([r, g, b]));
        match default {
            None => Self::VisCam,
            Some(_) if is_all_flagged && !is_uniform => Self::MeshLab,
            Some(default) => Self::Materialise { default },
        }
    }

    fn color(self, attribute: u16) -> Option<Srgb> {
        let channel = |shift: u16| ((attribute >> shift & 31) * 255 / 31) as u8;
        let is_flagged = attribute & FLAG != 0;
        match self {
            Self::VisCam => is_flagged.then(|| [10, 5, 0].map(channel)),
            Self::Materialise { default } if is_flagged => Some(default),
            Self::Materialise { .. } | Self::MeshLab => Some([0, 5, 10].map(channel)),
        }
    }
}

/// The mesh with vertex colours, and a copy of each vertex for each colour that meets there.
fn split(mesh: &Mesh, colors: impl Iterator<Item = Option<Srgb>>) -> Result<Mesh, MeshError> {
    let mut numbers = HashMap::default();
    let mut vertices = Vec::new();
    let corners = mesh.indices().iter().zip(colors.flat_map(|color| [color; 3]));
    let indices = Vec::from_iter(corners.map(|(&vertex, color)| {
        *numbers.entry((vertex, color)).or_insert_with(|| {
            vertices.push((vertex as usize, color));
            vertices.len() as u32 - 1
        })
    }));
    MeshBuilder::triangles(vertices.iter().map(|&(vertex, _)| mesh.positions()[vertex]))
        .normals(vertices.iter().map(|&(vertex, _)| mesh.normals()[vertex]))
        .colors(vertices.iter().map(|&(_, color)| linear(color)))
        .indices(indices)
        .two_sided(mesh.is_two_sided())
        .name(mesh.name().unwrap_or_default())
        .into_mesh()
}

fn linear(color: Option<Srgb>) -> Color {
    color.map_or(Color::LIGHT_GREY, |[r, g, b]| Color::srgb8(r, g, b))
}
