//! Works out once a frame how each pairing of content and look is drawn, so that rows which share a
//! pairing cost a lookup.

use std::ops::Range;
use std::sync::Arc;

use pleach_math::{Color, Vec4};
use pleach_mesh::Mesh;

use super::particles::SPRITE;
use super::state::Settings;
use crate::content::Extent;
use crate::graph::ContentIndex;
use crate::id::Row;
use crate::store::{Index, Map};
use crate::{Batch, Content, DrawState, Occurrence, Surface, View};

#[derive(Default)]
pub(super) struct DrawCache {
    /// By content, look and highlight.
    row_draws: Map<(u64, u32), RowDraw>,
    part_draws: Vec<PartDraw>,
    /// Batches that have no instances yet.
    groups: Vec<Batch>,
    group_indices: Map<GroupKey, u32>,
    /// Numbers resources as they are first met, for an order that does not depend on addresses.
    ordinals: Map<usize, u32>,
    /// Each group's material, texture and mesh ordinals, then its index.
    sort_keys: Vec<[u32; 4]>,
    ranks: Vec<u32>,
    /// Where the planes that are in each row's space are in the draw list.
    sections: Map<Row, Range<usize>>,
}

/// How the rows of one pairing are drawn.
#[derive(Clone)]
pub(super) struct RowDraw {
    /// One for each mesh part.
    pub(super) parts: Range<u32>,
    /// Whether a billboard or a pose may place the meshes otherwise than their row says.
    pub(super) loose: bool,
    pub(super) particles: bool,
}

#[derive(Clone, Copy)]
pub(super) struct PartDraw {
    pub(super) extent: Extent,
    pub(super) color: Color,
    /// Whether each row takes its red, green and blue from its own node instead.
    pub(super) has_own_color: bool,
    pub(super) group: u32,
    pub(super) blended: bool,
}

#[derive(PartialEq, Eq, Hash)]
struct GroupKey {
    /// The addresses of the material, the texture and the mesh, which the scene has interned.
    resources: [usize; 3],
    sections_end: usize,
    state: DrawState,
}

impl DrawCache {
    #[inline(always)]
    pub(super) fn row_draw(
        &mut self,
        view: View<'_>,
        row: Row,
        content: ContentIndex,
        highlight: Option<(usize, Color)>,
        settings: &Settings,
        planes: &mut Vec<Vec4>,
    ) -> RowDraw {
        let pairing = u64::from(content.get()) << 32 | u64::from(view.table.look_index(row).get());
        let key = (pairing, highlight.map_or(u32::NONE, |(index, _)| index as u32));
        if let Some(draw) = self.row_draws.get(&key) {
            return draw.clone();
        }
        let at = view.occurrence_at(row);
        let sections = self.list_sections(at, settings, planes);
        let draw = self.make_row_draw(at, highlight.map(|(_, color)| color), settings, sections);
        self.row_draws.insert(key, draw.clone());
        draw
    }

    fn list_sections(
        &mut self,
        at: Occurrence<'_>,
        settings: &Settings,
        planes: &mut Vec<Vec4>,
    ) -> Range<usize> {
        let Some(sections) = at.scene.table.look(at.row).sections() else { return 0..0 };
        let listed = self.sections.entry(sections.row).or_insert_with(|| {
            let start = planes.len();
            planes.extend(at.sections().map(|plane| {
                plane.normal.extend(plane.distance(settings.camera.position)).as_vec4()
            }));
            start..planes.len()
        });
        listed.clone()
    }

    fn make_row_draw(
        &mut self,
        at: Occurrence<'_>,
        highlight: Option<Color>,
        settings: &Settings,
        sections: Range<usize>,
    ) -> RowDraw {
        let stored = at.scene.graph.content(at.scene.table.node(at.row));
        let look = at.scene.table.look(at.row);
        let start = self.part_draws.len() as u32;
        let particles = stored.content == Content::Particles;
        if particles {
            let surface = look.surface(
                at.node().appearance(),
                Some(&SPRITE.material).filter(|_| look.material().is_none()),
            );
            let surface = Surface { texture: surface.texture.or(Some(&SPRITE.dot)), ..surface };
            self.add_part_draw(
                &SPRITE.square,
                Extent::default(),
                true,
                surface,
                None,
                sections.clone(),
            );
        }
        for ((source, mut surface), part) in at.parts().zip(&stored.parts) {
            surface.fill = settings.fill.unwrap_or(surface.fill);
            if let (Some(material), None) = (&settings.material, highlight) {
                let color = material.diffuse;
                let texture = material.texture.as_ref();
                surface = Surface { color, material, texture, recolored: false, ..surface };
            }
            let translucent = part.has_translucent_vertices;
            let part_draw = self.add_part_draw(
                &part.mesh,
                part.extent,
                translucent,
                surface,
                highlight,
                sections.clone(),
            );
            if let (Some(part_draw), None, None) = (part_draw, highlight, &settings.material) {
                part_draw.has_own_color = look.shows_own_color(source.material.as_ref());
            }
        }
        RowDraw {
            parts: start..self.part_draws.len() as u32,
            loose: look.branch.billboarded || stored.envelope.is_some(),
            particles,
        }
    }

    fn add_part_draw(
        &mut self,
        mesh: &Arc<Mesh>,
        extent: Extent,
        has_translucent_vertices: bool,
        mut surface: Surface<'_>,
        highlight: Option<Color>,
        sections: Range<usize>,
    ) -> Option<&mut PartDraw> {
        if surface.opacity == 0.0 || mesh.indices().is_empty() {
            return None;
        }
        if let Some(color) = highlight {
            surface = Surface { color, texture: None, recolored: true, ..surface };
        }
        let blended = surface.is_blended(has_translucent_vertices && highlight.is_none());
        let Surface { material, texture, recolored, fill, .. } = surface;
        let state = DrawState {
            mirrored: false,
            blended,
            recolored,
            highlighted: highlight.is_some(),
            fill,
        };
        let texture_address = texture.map_or(0, |texture| std::ptr::from_ref(texture).addr());
        let resources = [Arc::as_ptr(material).addr(), texture_address, Arc::as_ptr(mesh).addr()];
        let key = GroupKey { resources, sections_end: sections.end, state };
        let group = *self.group_indices.entry(key).or_insert_with(|| {
            let group = self.groups.len() as u32;
            let [a, b, c] = resources.map(|address| {
                let next = self.ordinals.len() as u32;
                *self.ordinals.entry(address).or_insert(next)
            });
            self.sort_keys.push([a, b, c, group]);
            let mesh = mesh.clone();
            let material = material.clone();
            let texture = texture.cloned();
            self.groups.push(Batch {
                mesh,
                material,
                texture,
                state,
                sections,
                instances: 0..0,
                poses: 0..0,
                detail: None,
            });
            group
        });
        let color = surface.color.with_alpha(surface.alpha());
        Some(self.part_draws.push_mut(PartDraw {
            extent,
            color,
            has_own_color: false,
            group,
            blended,
        }))
    }

    #[inline(always)]
    pub(super) fn get(&self, part_draw: u32) -> PartDraw {
        self.part_draws[part_draw as usize]
    }

    pub(super) fn group(&self, group: u32) -> &Batch {
        &self.groups[group as usize]
    }

    /// Orders the groups by material, texture and mesh, so that a renderer changes little state.
    pub(super) fn rank_groups(&mut self) {
        self.sort_keys.sort_unstable();
        self.ranks.resize(self.groups.len(), 0);
        for (rank, &[.., group]) in (0..).zip(&self.sort_keys) {
            self.ranks[group as usize] = rank;
        }
    }

    pub(super) fn rank(&self, group: u32) -> u32 {
        self.ranks[group as usize]
    }

    pub(super) fn clear(&mut self) {
        self.row_draws.clear();
        self.part_draws.clear();
        self.groups.clear();
        self.group_indices.clear();
        self.ordinals.clear();
        self.sort_keys.clear();
        self.sections.clear();
    }
}
