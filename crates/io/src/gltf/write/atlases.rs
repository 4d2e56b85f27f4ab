//! Labels share their atlas with the rest of the program, whose text must not reach the file.

use std::ops::Range;
use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use pleach_graph::{Image, NodeRef, Pixels};
use pleach_math::{UVec2, Vec2};

/// The rectangles of each atlas that a scene shows, as their least and greatest UVs' bits.
#[derive(Default)]
pub(super) struct Atlases(HashMap<Image, HashSet<[[u32; 2]; 2]>>);

impl Atlases {
    pub(super) fn under(root: NodeRef<'_>) -> Self {
        let mut atlases = Self::default();
        for node in root.subgraph() {
            let texture = node.appearance().material.as_ref().and_then(|it| it.texture.as_ref());
            let Some(texture) = texture.filter(|texture| texture.image.is_atlas()) else {
                continue;
            };
            let shown = atlases.0.entry(texture.image.clone()).or_default();
            for mesh in node.content().parts().iter().map(|part| &part.mesh) {
                for corners in mesh.indices().chunks(mesh.topology().corners()) {
                    let uvs =
                        || corners.iter().filter_map(|&at| mesh.uvs().get(at as usize).copied());
                    let bounds = uvs().reduce(Vec2::min).zip(uvs().reduce(Vec2::max));
                    shown.extend(
                        bounds.map(|(min, max)| bytemuck::cast::<_, [[u32; 2]; 2]>([min, max])),
                    );
                }
            }
        }
        atlases
    }

    /// An image's pixels, which in an atlas are clear wherever the scene does not show them.
    pub(super) fn pixels(&self, image: &Image) -> Arc<Pixels> {
        let (whole, _) = image.pixels();
        let Some(shown) = self.0.get(image) else { return whole };
        let size = whole.size();
        let mut rgba = vec![0; whole.rgba().len()];
        for row in shown.iter().flat_map(|&rectangle| rows(bytemuck::cast(rectangle), size)) {
            rgba[row.clone()].copy_from_slice(&whole.rgba()[row]);
        }
        Arc::new(Pixels::new(size.x, size.y, rgba).expect("the size is an image's"))
    }
}

/// The bytes of each row of a rectangle. Filtering reads one texel beyond each side.
fn rows([min, max]: [Vec2; 2], size: UVec2) -> impl Iterator<Item = Range<usize>> {
    let texel =
        |uv: Vec2, margin: f32| ((uv * size.as_vec2()).round() + margin).as_uvec2().min(size);
    let min = texel(min, -1.0);
    let max = texel(max, 1.0);
    let byte = move |x, y| 4 * (y * size.x + x) as usize;
    (min.y..max.y).map(move |y| byte(min.x, y)..byte(max.x, y))
}
