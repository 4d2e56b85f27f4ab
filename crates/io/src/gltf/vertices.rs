//! Reading a primitive's attributes.

use pleach_math::{Color, Vec3, Vec4};
use pleach_mesh::{CustomAttribute, MorphTarget};

use super::accessor::{Elements, Selection};
use super::data::Data;
use super::draco::Decoded;
use super::schema::Attributes;
use crate::Cause;
use crate::error::malformed;

/// Four joints for each vertex, and their weights.
type Influences = (Vec<[u16; 4]>, Vec<[f32; 4]>);

pub(super) struct Vertices<'a> {
    pub data: &'a Data<'a>,
    pub decoded: Option<Decoded<'a>>,
    pub attributes: &'a Attributes,
    /// How many elements each attribute must have.
    pub count: Option<usize>,
    /// The elements that the mesh takes, if not all.
    pub chosen: Option<Vec<u32>>,
    /// The attributes that could not be read, and why.
    pub damaged: Vec<(String, String)>,
}

impl<'a> Vertices<'a> {
    pub(super) fn elements(&self, name: &str) -> Result<Option<Elements<'a>>, Cause> {
        let Some(&index) = self.attributes.get(name) else { return Ok(None) };
        let packed =
            self.decoded.as_ref().map(|decoded| decoded.elements(name, index)).transpose()?;
        let elements = packed.flatten().map_or_else(|| Elements::new(self.data, index), Ok)?;
        self.complete(name, elements).map(Some)
    }

    /// An attribute that the geometry can do without, unless it is absent or damaged.
    pub(super) fn optional(
        &mut self,
        name: &str,
        widths: &[usize],
    ) -> Result<Option<Elements<'a>>, Cause> {
        let elements = self.elements(name);
        self.unless_damaged(name, widths, elements)
    }

    fn unless_damaged(
        &mut self,
        name: &str,
        widths: &[usize],
        elements: Result<Option<Elements<'a>>, Cause>,
    ) -> Result<Option<Elements<'a>>, Cause> {
        let fault = match elements {
            Ok(Some(found)) if !widths.contains(&found.width) => {
                format!("it has {} numbers a vertex", found.width)
            }
            Err(Cause::Malformed(fault)) => fault,
            other => return other,
        };
        self.damaged.push((name.into(), fault));
        Ok(None)
    }

    fn complete(&self, name: &str, elements: Elements<'a>) -> Result<Elements<'a>, Cause> {
        match self.count.filter(|&count| count != elements.count) {
            Some(count) => {
                Err(malformed!("{name} has {} values for {count} vertices", elements.count))
            }
            None => Ok(elements),
        }
    }

    fn selection(&self) -> Selection<'_> {
        self.chosen.as_deref()
    }

    /// An attribute's values, or none if it is absent.
    pub(super) fn column<T: From<[f32; N]>, const N: usize>(
        &self,
        elements: Option<Elements<'_>>,
    ) -> Result<Vec<T>, Cause> {
        let Some(elements) = elements else { return Ok(Vec::new()) };
        Ok(elements.floats(self.selection())?.into_iter().map(T::from).collect())
    }

    pub(super) fn optional_column<T: From<[f32; N]>, const N: usize>(
        &mut self,
        name: &str,
    ) -> Result<Vec<T>, Cause> {
        let elements = self.optional(name, &[N])?;
        self.column(elements)
    }

    pub(super) fn colors(&mut self) -> Result<Vec<Color>, Cause> {
        let Some(colors) = self.optional("COLOR_0", &[3, 4])? else { return Ok(Vec::new()) };
        let which = self.selection();
        Ok(match colors.width {
            3 => {
                colors.floats(which)?.into_iter().map(|[r, g, b]| Color::linear(r, g, b)).collect()
            }
            _ => {
                colors.floats(which)?.into_iter().map(|[r, g, b, a]| Color { r, g, b, a }).collect()
            }
        })
    }

    /// Each vertex's four strongest joints, from all the sets that it has.
    pub(super) fn influences(&self) -> Result<Influences, Cause> {
        let mut joints = Vec::new();
        let mut weights = Vec::new();
        for set in 0.. {
            let Some(more) = self.elements(&format!("JOINTS_{set}"))? else { break };
            let more = more.integers::<4>(self.selection())?;
            let pulls = self.column::<[f32; 4], 4>(self.elements(&format!("WEIGHTS_{set}"))?)?;
            if pulls.len() != more.len()
                || !pulls.as_flattened().iter().all(|pull| pull.is_finite())
            {
                return Err(malformed!("JOINTS_{set} needs a finite WEIGHTS_{set}"));
            }
            joints.resize(more.len(), [0; 4]);
            weights.resize(more.len(), [0.0_f32; 4]);
            let offers = more.into_iter().zip(pulls);
            for ((joints, weights), (more, pulls)) in
                joints.iter_mut().zip(&mut weights).zip(offers)
            {
                for (lane, (joint, pull)) in more.into_iter().zip(pulls).enumerate() {
                    // A later set's joint takes the place of the weakest so far.
                    let lane = if set == 0 { lane } else { Vec4::from(*weights).min_position() };
                    if pull > weights[lane] {
                        joints[lane] = joint.try_into().unwrap_or(u16::MAX);
                        weights[lane] = pull;
                    }
                }
            }
        }
        Ok((joints, weights))
    }

    pub(super) fn morph_target(&mut self, target: &Attributes) -> Result<MorphTarget, Cause> {
        let shifts = |name| {
            let index = target.get(name).filter(|_| self.attributes.contains_key(name));
            index.map(|&index| self.complete(name, Elements::new(self.data, index)?)).transpose()
        };
        let [positions, normals, tangents] = ["POSITION", "NORMAL", "TANGENT"].map(shifts);
        let normals = self.unless_damaged("a morph target's NORMAL", &[3], normals)?;
        let tangents = self.unless_damaged("a morph target's TANGENT", &[3], tangents)?;
        Ok(MorphTarget {
            positions: self.column::<Vec3, 3>(positions?)?,
            normals: self.column::<Vec3, 3>(normals)?,
            tangents: self.column::<Vec3, 3>(tangents)?,
        })
    }

    /// All the attributes but those that are drawn, of which `uvs` are the two sets of UVs.
    pub(super) fn custom(&mut self, uvs: &[String; 2]) -> Result<Vec<CustomAttribute>, Cause> {
        let is_drawn = |name: &String| {
            ["POSITION", "NORMAL", "TANGENT", "COLOR_0"].contains(&name.as_str())
                || uvs.contains(name)
                || name.starts_with("JOINTS_")
                || name.starts_with("WEIGHTS_")
        };
        let mut names = Vec::from_iter(self.attributes.keys().filter(|name| !is_drawn(name)));
        // Numbered sets keep their order: 2 comes before 10.
        names.sort_by_key(|name| name.len());
        let mut custom = Vec::new();
        for name in names {
            let Some(elements) = self.optional(name, &[1, 2, 3, 4])? else { continue };
            self.data.spend(1, name.len())?;
            let values = elements.flat_floats(self.selection())?;
            if elements.may_have_rounded(&values) {
                let fault = "it has whole numbers of more than 24 bits";
                self.damaged.push((name.clone(), fault.into()));
            } else {
                custom.push(CustomAttribute { name: name.clone(), width: elements.width, values });
            }
        }
        Ok(custom)
    }
}
