//! Works out once a frame how each pairing of content and look is drawn, so that rows which share a
//! pairing cost a lookup.

use std::ops::Range;
use std::sync::Arc;

use pleach_math::{Color, Vec4};
use pleach_mesh::Mesh;

use super::census::Census;
use super::particles::SPRITE;
use super::state::Settings;
use crate::content::{Extent, SmallMesh};
use crate::graph::ContentIndex;
use crate::id::Row;
use crate::store::{Index, Map};
use crate::{AlphaMode, Batch, Content, DrawState, Instances, Occurrence, Surface, View};

#[derive(Default)]
pub(super) struct DrawCache {
    pub(super) census: Census,
    /// By content, look and highlight.
    row_draws: Map<(u64, bool), RowDraw>,
    /// Likewise for the small meshes that are rare, all of one kind together. With nothing, that look
    /// cannot be mixed.
    mixed_draws: Map<MixedKey, Option<RowDraw>>,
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
    /// Whether its one part is drawn for each of its node's instances.
    pub(super) instanced: bool,
    /// Whether each row has a mesh, and so an extent, of its own.
    pub(super) mixed: bool,
    /// Its range of the draw list's section planes.
    pub(super) sections: Range<u32>,
}

#[derive(Clone, Copy)]
pub(super) struct PartDraw {
    pub(super) extent: Extent,
    pub(super) color: Color,
    /// Whether each row takes its red, green and blue from its own node or path instead.
    pub(super) has_own_color: bool,
    pub(super) group: u32,
    pub(super) blended: bool,
}

#[derive(PartialEq, Eq, Hash)]
struct MixedKey {
    kind: SmallMesh,
    /// The address of the mesh part's own material.
    material: usize,
    look: u32,
    highlighted: bool,
}

/// What is drawn, apart from how it looks.
struct Shape<'a> {
    mesh: &'a Arc<Mesh>,
    /// The kind of all the meshes that it stands for, in a mixed batch.
    mixed: Option<SmallMesh>,
    has_translucent_vertices: bool,
    composite: bool,
    sections: Range<usize>,
}

#[derive(PartialEq, Eq, Hash)]
struct GroupKey {
    /// The addresses of the material, the texture and the mesh, which the scene has interned. A mixed
    /// batch has a kind in place of the last.
    resources: [usize; 3],
    /// That of the colour map, if the mesh has its scalar.
    color_map: usize,
    mixed: Option<SmallMesh>,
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
        highlighted: bool,
        settings: &Settings,
        planes: &mut Vec<Vec4>,
    ) -> RowDraw {
        if self.census.is_rare(content)
            && let Some(draw) = self.mixed_draw(view, row, content, highlighted, settings)
        {
            return draw;
        }
        let pairing = u64::from(content.get()) << 32 | u64::from(view.table.look_index(row).get());
        let key = (pairing, highlighted);
        if let Some(draw) = self.row_draws.get(&key) {
            return draw.clone();
        }
        let at = view.occurrence_at(row);
        let sections = self.list_sections(at, settings, planes);
        let draw = self.make_row_draw(at, highlighted, settings, sections, None);
        self.row_draws.insert(key, draw.clone());
        draw
    }

    fn mixed_draw(
        &mut self,
        view: View<'_>,
        row: Row,
        content: ContentIndex,
        highlighted: bool,
        settings: &Settings,
    ) -> Option<RowDraw> {
        let stored = &view.graph.contents[content];
        let material = stored.content.parts().first()?.material.as_ref();
        let key = MixedKey {
            kind: stored.small?,
            material: material.map_or(0, |own| Arc::as_ptr(own).addr()),
            look: view.table.look_index(row).get(),
            highlighted,
        };
        if let Some(draw) = self.mixed_draws.get(&key) {
            return draw.clone();
        }
        let at = view.occurrence_at(row);
        let (_, surface) = at.parts().next()?;
        let can_mix = at.sections().next().is_none()
            && surface.color_map.is_none()
            && !settings.fill.unwrap_or(surface.fill).has_edges();
        let draw =
            can_mix.then(|| self.make_row_draw(at, highlighted, settings, 0..0, stored.small));
        self.mixed_draws.insert(key, draw.clone());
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
        highlighted: bool,
        settings: &Settings,
        sections: Range<usize>,
        mixed: Option<SmallMesh>,
    ) -> RowDraw {
        let stored = at.scene.graph.content(at.scene.table.node(at.row));
        let look = at.scene.table.look(at.row);
        let start = self.part_draws.len() as u32;
        let particles = stored.content == Content::Particles;
        if particles {
            let surface = look
                .surface(at.color(), Some(&SPRITE.material).filter(|_| look.material().is_none()));
            let texture = surface.texture.or(Some(&SPRITE.dot));
            let surface = Surface { texture, color_map: None, ..surface };
            let shape = Shape {
                mesh: &SPRITE.square,
                mixed: None,
                has_translucent_vertices: true,
                composite: false,
                sections: sections.clone(),
            };
            self.add_part_draw(shape, surface, false);
        }
        let instances = stored.content.instances();
        for (index, part) in stored.parts.iter().enumerate() {
            let own = stored.content.parts().get(index).and_then(|part| part.material.as_ref());
            let mut surface = look.surface(at.color(), own);
            surface.fill = settings.fill.unwrap_or(surface.fill);
            let replacement = settings.material.as_ref().filter(|_| !highlighted);
            if let Some(material) = replacement {
                let color = material.diffuse;
                let texture = material.texture.as_ref();
                surface = Surface { color, material, texture, recolored: false, ..surface };
            }
            // Instances are given their scalar's colours one by one, in place of their mesh's.
            let instances_have =
                |name: &str| instances.is_some_and(|all| all.scalar_values(name).is_some());
            let is_shown = !highlighted && replacement.is_none();
            surface.color_map.take_if(|map| {
                !is_shown || part.mesh.scalar(&map.scalar).is_none() || instances_have(&map.scalar)
            });
            let is_colored = |all: &Instances| !all.colors.is_empty() || !all.scalars.is_empty();
            surface.recolored |= is_shown && instances.is_some_and(is_colored);
            let shape = Shape {
                mesh: &part.mesh,
                mixed,
                has_translucent_vertices: part.has_translucent_vertices,
                composite: !sections.is_empty() && stored.is_composite(index),
                sections: sections.clone(),
            };
            let Some(part_draw) = self.add_part_draw(shape, surface, highlighted) else { continue };
            part_draw.has_own_color = replacement.is_none() && look.shows_own_color(own);
            if instances.is_some() {
                part_draw.extent = stored.extent;
            }
        }
        RowDraw {
            parts: start..self.part_draws.len() as u32,
            loose: look.branch.billboarded || stored.envelope.is_some(),
            particles,
            instanced: instances.is_some(),
            mixed: mixed.is_some(),
            sections: sections.start as u32..sections.end as u32,
        }
    }

    fn add_part_draw(
        &mut self,
        Shape { mesh, mixed, has_translucent_vertices, composite, sections }: Shape<'_>,
        mut surface: Surface<'_>,
        highlighted: bool,
    ) -> Option<&mut PartDraw> {
        if surface.opacity == 0.0 || mesh.indices().is_empty() {
            return None;
        }
        let blended = surface.is_blended(has_translucent_vertices);
        if highlighted {
            // Only a texture's alpha is kept.
            let has_alpha = blended || matches!(surface.material.alpha, AlphaMode::Cutout(_));
            surface.texture = surface.texture.filter(|_| has_alpha);
            surface.recolored = true;
        }
        let Surface { material, texture, color_map, fill, style, .. } = surface;
        let recolored = surface.recolored || color_map.is_some();
        let state =
            DrawState { mirrored: false, blended, recolored, highlighted, fill, style, composite };
        let texture_address = texture.map_or(0, |texture| std::ptr::from_ref(texture).addr());
        let mesh_address = if mixed.is_some() { 0 } else { Arc::as_ptr(mesh).addr() };
        let resources = [Arc::as_ptr(material).addr(), texture_address, mesh_address];
        // Blended instances may go by depth, and would then take turns with those of other sizes.
        let mixed = mixed.map(|kind| if blended { kind.of_any_size() } else { kind });
        let map_address = color_map.map_or(0, |map| Arc::as_ptr(map).addr());
        let key = GroupKey {
            resources,
            color_map: map_address,
            mixed,
            sections_end: sections.end,
            state,
        };
        let group = *self.group_indices.entry(key).or_insert_with(|| {
            let group = self.groups.len() as u32;
            let [a, b, c] = resources.map(|address| {
                let next = self.ordinals.len() as u32;
                *self.ordinals.entry(address).or_insert(next)
            });
            self.sort_keys.push([a, b, c, group]);
            self.groups.push(Batch {
                mesh: mesh.clone(),
                // Its length is not known yet.
                meshes: 0..usize::from(mixed.is_some()),
                material: material.clone(),
                texture: texture.cloned(),
                color_map: color_map.cloned(),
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
            extent: mesh.bounds().into(),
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
        self.mixed_draws.clear();
        self.part_draws.clear();
        self.groups.clear();
        self.group_indices.clear();
        self.ordinals.clear();
        self.sort_keys.clear();
        self.sections.clear();
    }
}
