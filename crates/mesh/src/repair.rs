//! Mending the attributes that exporters get wrong, so that sound geometry is not refused for them.

use pleach_math::{Color, Vec2, Vec3};

use crate::vertices::Vertices;

/// How many values [`MeshBuilder::repair`](crate::MeshBuilder::repair) found to be NaN or infinite.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Repairs {
    /// Normals, which are taken from a triangle instead, and their morphs, which become zero.
    pub normals: usize,
    /// Texture coordinates, which become (0, 0).
    pub uvs: usize,
    /// Colours, which become white.
    pub colors: usize,
    /// Tangents. If there is one, all are dropped, as a normal map can do without.
    pub tangents: usize,
}

impl Vertices {
    pub(crate) fn repair(&mut self) -> Repairs {
        let mut repairs = Repairs {
            normals: replace(&mut self.normals, Vec3::is_finite, Vec3::ZERO),
            uvs: replace(&mut self.uvs, Vec2::is_finite, Vec2::ZERO)
                + replace(&mut self.second_uvs, Vec2::is_finite, Vec2::ZERO),
            colors: replace(&mut self.colors, Color::is_finite, Color::WHITE),
            tangents: self.tangents.iter().filter(|tangent| !tangent.is_finite()).count(),
        };
        for target in &mut self.morph_targets {
            repairs.normals += replace(&mut target.normals, Vec3::is_finite, Vec3::ZERO);
            repairs.tangents += target.tangents.iter().filter(|shift| !shift.is_finite()).count();
        }
        if repairs.tangents > 0 {
            self.tangents = Vec::new();
            self.morph_targets.iter_mut().for_each(|target| target.tangents = Vec::new());
        }
        repairs
    }
}

/// Returns how many values it replaced.
fn replace<T: Copy>(column: &mut [T], is_sound: impl Fn(T) -> bool, substitute: T) -> usize {
    let mut count = 0;
    for value in column.iter_mut().filter(|value| !is_sound(**value)) {
        *value = substitute;
        count += 1;
    }
    count
}
