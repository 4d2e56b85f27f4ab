//! A `mesh` element, whose vertices and triangles come by the million.

use pleach_math::Vec3;

use crate::Cause;
use crate::error::malformed;
use crate::job::Job;
use crate::origin::Origin;
use crate::xml::{self, Stream, Tag};

#[derive(Default)]
pub(super) struct Triangles {
    pub positions: Vec<Vec3>,
    pub origin: Origin,
    pub indices: Vec<u32>,
    /// For each triangle, up to the last that has one.
    pub properties: Vec<Option<Property>>,
}

/// A colour or a UV for each corner of a triangle.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Property {
    pub group: u32,
    pub indices: [u32; 3],
}

impl Property {
    /// Stands for the group of the triangle's object.
    pub(super) const OBJECTS_GROUP: u32 = u32::MAX;
}

impl Triangles {
    pub(super) fn read(stream: &mut Stream, job: &mut Job) -> Result<Self, Cause> {
        let mut mesh = Self::default();
        while let Some(list) = stream.child()? {
            if list.is("beamlattice") {
                job.ignore("a beam lattice");
            }
            while let Some(tag) = stream.child()? {
                let outcome = match () {
                    () if tag.is("triangle") => mesh.add_triangle(&tag),
                    () if tag.is("vertex") => mesh.add_vertex(&tag),
                    () => Ok(()),
                };
                outcome.map_err(|cause| stream.error(cause))?;
                stream.skip()?;
                job.advance(0.1..0.7, stream.fraction());
            }
        }
        let count = mesh.positions.len();
        match mesh.indices.iter().find(|&&index| index as usize >= count) {
            Some(index) => {
                Err(stream.error(format_args!("there is no vertex {index}, only {count}")))
            }
            None => Ok(mesh),
        }
    }

    #[inline]
    fn add_vertex(&mut self, tag: &Tag) -> Result<(), Cause> {
        let mut position = [None; 3];
        tag.for_each_raw(|name, value| {
            if let [axis @ (b'x'..=b'z' | b'X'..=b'Z')] = name {
                position[usize::from(axis.to_ascii_lowercase() - b'x')] = Some(xml::number(value)?);
            }
            Ok(())
        })?;
        let [Some(x), Some(y), Some(z)] = position else {
            return Err(malformed!("a vertex needs an x, a y and a z"));
        };
        self.positions.push(self.origin.measure([x, y, z]));
        Ok(())
    }

    #[inline]
    fn add_triangle(&mut self, tag: &Tag) -> Result<(), Cause> {
        let mut vertices = [None; 3];
        let mut properties = [None; 3];
        let mut group = None;
        tag.for_each_raw(|name, value| {
            let slot = match name {
                [b'v' | b'V', corner @ b'1'..=b'3'] => &mut vertices[usize::from(corner - b'1')],
                [b'p' | b'P', corner @ b'1'..=b'3'] => &mut properties[usize::from(corner - b'1')],
                _ if name.eq_ignore_ascii_case(b"pid") => &mut group,
                _ => return Ok(()),
            };
            *slot = Some(xml::index(value)?);
            Ok(())
        })?;
        let [Some(a), Some(b), Some(c)] = vertices else {
            return Err(malformed!("a triangle needs a v1, a v2 and a v3"));
        };
        if let Some(first) = properties[0] {
            let indices = properties.map(|index| index.unwrap_or(first));
            let group = group.unwrap_or(Property::OBJECTS_GROUP);
            self.properties.resize(self.indices.len() / 3, None);
            self.properties.push(Some(Property { group, indices }));
        }
        self.indices.extend([a, b, c]);
        Ok(())
    }
}
