//! The attributes of a mesh's vertices, one column each.

use std::collections::BTreeSet;
use std::fmt::Display;

use bytemuck::{Pod, cast_slice};
use pleach_math::{Color, Vec2, Vec3, Vec4};

use crate::MeshError;

/// One shape that a mesh can blend towards. Each list is empty, or has a displacement for every
/// vertex.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct MorphTarget {
    /// What is added to the positions at a weight of 1.
    pub positions: Vec<Vec3>,
    /// What is added to the normals.
    pub normals: Vec<Vec3>,
    /// What is added to the tangents.
    pub tangents: Vec<Vec3>,
}

/// More numbers on each vertex, such as a temperature or a third set of UVs. They stay with their
/// vertices, and are saved. One of width 1 is a *scalar*, which a colour map can show.
#[derive(Clone, Debug, PartialEq)]
pub struct CustomAttribute {
    /// What it is called, such as `_TEMPERATURE` or `TEXCOORD_2`. A mesh has one of each name.
    pub name: String,
    /// How many numbers each vertex has, from 1 to 4.
    pub width: usize,
    /// Each vertex's numbers in turn. NaN is allowed.
    pub values: Vec<f32>,
}

/// Parallel columns. One that is empty is absent.
#[derive(Clone, Debug, Default)]
pub(crate) struct Vertices {
    pub positions: Vec<Vec3>,
    pub normals: Vec<Vec3>,
    pub uvs: Vec<Vec2>,
    pub second_uvs: Vec<Vec2>,
    pub colors: Vec<Color>,
    pub tangents: Vec<Vec4>,
    pub joints: Vec<[u16; 4]>,
    pub weights: Vec<Vec4>,
    pub morph_targets: Vec<MorphTarget>,
    pub custom: Vec<CustomAttribute>,
}

impl Vertices {
    /// Checks that every column is finite, and absent or complete.
    pub(crate) fn check(&self) -> Result<(), MeshError> {
        self.check_column("positions", &self.positions)?;
        self.check_column("normals", &self.normals)?;
        self.check_column("uvs", &self.uvs)?;
        self.check_column("second_uvs", &self.second_uvs)?;
        self.check_column("colors", &self.colors)?;
        self.check_column("tangents", &self.tangents)?;
        self.check_column("weights", &self.weights)?;
        if !self.joints.is_empty() || !self.weights.is_empty() {
            self.check_length("joints", self.joints.len())?;
            self.check_length("weights", self.weights.len())?;
        }
        for (i, target) in self.morph_targets.iter().enumerate() {
            self.check_column(format_args!("morph_targets[{i}].positions"), &target.positions)?;
            self.check_column(format_args!("morph_targets[{i}].normals"), &target.normals)?;
            self.check_column(format_args!("morph_targets[{i}].tangents"), &target.tangents)?;
        }
        self.check_custom()
    }

    /// Adds a scalar, in place of any attribute of its name.
    pub(crate) fn set_scalar(&mut self, name: String, values: Vec<f32>) {
        self.custom.retain(|known| known.name != name);
        self.custom.push(CustomAttribute { name, width: 1, values });
    }

    pub(crate) fn check_custom(&self) -> Result<(), MeshError> {
        let mut names = BTreeSet::new();
        for CustomAttribute { name, width, values } in &self.custom {
            let refuse = |fault| Err(MeshError::CustomAttribute { name: name.clone(), fault });
            if !names.insert(name) {
                return refuse("is given twice");
            } else if !(1..=4).contains(width) {
                return refuse("must have from 1 to 4 numbers a vertex");
            } else if values.len() != width * self.positions.len() {
                return refuse("does not have one value for each vertex");
            }
        }
        Ok(())
    }

    fn check_column(&self, name: impl Display, column: &[impl Pod]) -> Result<(), MeshError> {
        if !column.is_empty() {
            self.check_length(&name, column.len())?;
        }
        check_finite(name, column)
    }

    fn check_length(&self, name: impl Display, count: usize) -> Result<(), MeshError> {
        let vertices = self.positions.len();
        if count == vertices {
            return Ok(());
        }
        Err(MeshError::AttributeLength { attribute: name.to_string(), count, vertices })
    }

    /// Appends a copy of each of the vertices `originals`.
    pub(crate) fn append_copies(&mut self, originals: &[u32]) {
        fn append<T: Copy>(column: &mut Vec<T>, originals: &[u32]) {
            if !column.is_empty() {
                column.reserve_exact(originals.len());
                for &original in originals {
                    column.push(column[original as usize]);
                }
            }
        }
        append(&mut self.positions, originals);
        append(&mut self.normals, originals);
        append(&mut self.uvs, originals);
        append(&mut self.second_uvs, originals);
        append(&mut self.colors, originals);
        append(&mut self.tangents, originals);
        append(&mut self.joints, originals);
        append(&mut self.weights, originals);
        for target in &mut self.morph_targets {
            append(&mut target.positions, originals);
            append(&mut target.normals, originals);
            append(&mut target.tangents, originals);
        }
        for CustomAttribute { width, values, .. } in &mut self.custom {
            for &original in originals {
                let start = original as usize * *width;
                values.extend_from_within(start..start + *width);
            }
        }
    }

    /// The bytes of every column, absent ones included, in a fixed order.
    pub(crate) fn columns(&self) -> impl Iterator<Item = &[u8]> {
        let own = [
            cast_slice(&self.positions),
            cast_slice(&self.normals),
            cast_slice(&self.uvs),
            cast_slice(&self.second_uvs),
            cast_slice(&self.colors),
            cast_slice(&self.tangents),
            cast_slice(&self.joints),
            cast_slice(&self.weights),
        ];
        let morphs = self.morph_targets.iter().flat_map(|target| {
            [&target.positions, &target.normals, &target.tangents].map(|list| cast_slice(list))
        });
        let custom = self.custom.iter().flat_map(|it| [it.name.as_bytes(), cast_slice(&it.values)]);
        own.into_iter().chain(morphs).chain(custom)
    }
}

/// Whether a column whose values are made of `f32`s is finite. With no early exit, it is vectorised.
pub(crate) fn are_finite<T: Pod>(column: &[T]) -> bool {
    cast_slice::<T, f32>(column).iter().fold(true, |all, number| all & number.is_finite())
}

/// Finds the first NaN or infinity in a column whose values are made of `f32`s.
pub(crate) fn check_finite<T: Pod>(name: impl Display, column: &[T]) -> Result<(), MeshError> {
    if are_finite(column) {
        return Ok(());
    }
    let width = size_of::<T>() / size_of::<f32>();
    match cast_slice::<T, f32>(column).iter().position(|number| !number.is_finite()) {
        Some(at) => Err(MeshError::NotFinite { attribute: name.to_string(), at: at / width }),
        None => Ok(()),
    }
}
