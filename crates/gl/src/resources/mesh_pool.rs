//! The small meshes of mixed batches, [packed](super::packed) into one texture.
//!
//! Meshes are appended as they are first drawn. When there is no more room, those that still live
//! move to a new texture, which is how the pool both grows and closes its gaps.

use std::sync::{Arc, Weak};

use bytemuck::{Pod, Zeroable};
use foldhash::HashMap;
use pleach_mesh::Mesh;

use super::Unit;
use super::data_textures::{DataTexture, Texel};
use super::facets::is_faceted;
use super::packed::{VertexSource, pack, packed_len};
use crate::GlError;
use crate::device::Device;

/// Texels are sent once this many are waiting.
const STAGED: usize = 1 << 16;

/// This many entries stand for all, in judging whether the pool is mostly dead.
const SAMPLED: usize = 32;

/// Where a mesh's triangles, lines or points are in the pool: `in_slot` in `pull.glsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Slot {
    pub first: u32,
    pub count: u32,
}

#[derive(Default)]
pub(crate) struct MeshPool {
    /// By the mesh's address, which the `Weak` keeps from being used again.
    entries: HashMap<usize, Entry>,
    texture: Option<DataTexture>,
    /// How many texels are in use. The last of them are still in `staged`.
    used: usize,
    staged: Vec<Texel>,
}

struct Entry {
    mesh: Weak<Mesh>,
    first: u32,
    /// Whether each triangle has one normal.
    is_faceted: bool,
}

impl MeshPool {
    /// Makes `slots` those of the meshes, and binds the pool. Says whether they are all faceted.
    pub(crate) fn place(
        &mut self,
        device: &Arc<Device>,
        meshes: &[Arc<Mesh>],
        slots: &mut Vec<Slot>,
        uploaded: &mut usize,
    ) -> Result<bool, GlError> {
        let is_faceted = match self.find(meshes, slots) {
            Some(is_faceted) => is_faceted,
            None => {
                self.admit(device, meshes, uploaded).inspect_err(|_| *self = Self::default())?;
                self.find(meshes, slots).expect("they have just been admitted")
            }
        };
        self.texture.iter().for_each(|texture| texture.bind(device));
        Ok(is_faceted)
    }

    /// Starts afresh once most of the meshes are gone. The rest come back as they are drawn.
    pub(crate) fn release_unused(&mut self) {
        let sample = self.entries.values().take(SAMPLED);
        let living = sample.clone().filter(|entry| entry.mesh.strong_count() > 0).count();
        if 4 * living < sample.count() {
            *self = Self::default();
        }
    }

    fn find(&self, meshes: &[Arc<Mesh>], slots: &mut Vec<Slot>) -> Option<bool> {
        slots.clear();
        let mut is_faceted = true;
        for mesh in meshes {
            let entry = self.entries.get(&address(mesh))?;
            slots.push(Slot { first: entry.first, count: mesh.primitive_count() as u32 });
            is_faceted &= entry.is_faceted;
        }
        Some(is_faceted)
    }

    fn admit(
        &mut self,
        device: &Arc<Device>,
        meshes: &[Arc<Mesh>],
        uploaded: &mut usize,
    ) -> Result<(), GlError> {
        let new = meshes.iter().filter(|mesh| !self.entries.contains_key(&address(mesh)));
        let needed: usize = new.map(|mesh| packed_len(mesh)).sum();
        if self.texture.as_ref().is_none_or(|texture| self.used + needed > texture.len()) {
            self.regrow(device, meshes, uploaded)?;
        }
        meshes.iter().try_for_each(|mesh| self.append(device, mesh, uploaded))?;
        self.send(device, uploaded)
    }

    /// Moves to a texture that has room for these meshes, and to spare.
    fn regrow(
        &mut self,
        device: &Arc<Device>,
        meshes: &[Arc<Mesh>],
        uploaded: &mut usize,
    ) -> Result<(), GlError> {
        let texels = |meshes: &[Arc<Mesh>]| meshes.iter().map(|it| packed_len(it)).sum::<usize>();
        let mut living =
            Vec::from_iter(self.entries.drain().filter_map(|(_, it)| it.mesh.upgrade()));
        let most = DataTexture::most_texels(device);
        if texels(&living) + texels(meshes) > most {
            // They take turns, then.
            living.clear();
        }
        let needed = texels(&living) + texels(meshes);
        self.texture = None;
        self.used = 0;
        let len = (needed + needed / 4).min(most).max(needed);
        self.texture = Some(DataTexture::new(device, Unit::Packed, len)?);
        living.iter().try_for_each(|mesh| self.append(device, mesh, uploaded))
    }

    /// There is room for it.
    fn append(
        &mut self,
        device: &Device,
        mesh: &Arc<Mesh>,
        uploaded: &mut usize,
    ) -> Result<(), GlError> {
        self.entries.entry(address(mesh)).or_insert_with(|| {
            pack(VertexSource::new(mesh, None), mesh.indices(), self.used as u32, &mut self.staged);
            self.used += packed_len(mesh);
            let first = (self.used - mesh.primitive_count()) as u32;
            Entry { mesh: Arc::downgrade(mesh), first, is_faceted: is_faceted(mesh) }
        });
        if self.staged.len() < STAGED { Ok(()) } else { self.send(device, uploaded) }
    }

    fn send(&mut self, device: &Device, uploaded: &mut usize) -> Result<(), GlError> {
        if let Some(texture) = &self.texture {
            *uploaded += texture.write(device, self.used - self.staged.len(), &self.staged)?;
        }
        self.staged.clear();
        Ok(())
    }
}

fn address(mesh: &Arc<Mesh>) -> usize {
    Arc::as_ptr(mesh).addr()
}
