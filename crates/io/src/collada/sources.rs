//! The arrays of numbers in a document's meshes, and the accessors that cut them into values.

use foldhash::HashMap;
use pleach_graph::Quoted;
use rayon::prelude::*;

use super::library::{Address, Library, address};
use crate::Cause;
use crate::xml::{self, Element};

/// Every mesh's arrays, each parsed once.
pub(super) struct Arrays(HashMap<Address, Vec<f64>>);

/// An array as values of up to four numbers.
#[derive(Clone, Copy)]
pub(super) struct Source<'a> {
    numbers: &'a [f64],
    stride: usize,
    /// The places within a stride of the numbers that count.
    lanes: [Option<usize>; 4],
    pub count: usize,
}

impl Arrays {
    pub(super) fn parse(meshes: &[&Element]) -> Result<Self, Cause> {
        let sources = meshes.iter().flat_map(|mesh| mesh.all("source"));
        let arrays = Vec::from_iter(sources.filter_map(|source| source.child("float_array")));
        let parse = |array: &&Element| {
            Ok((address(array), xml::floats(&array.text).map_err(|cause| array.error(cause))?))
        };
        let parsed: Vec<Result<_, Cause>> = arrays.par_iter().map(parse).collect();
        parsed.into_iter().collect::<Result<_, _>>().map(Self)
    }

    /// The source that one of a mesh's inputs names. With no accessor its values are `width` long.
    pub(super) fn source(
        &self,
        input: &Element,
        mesh: &Element,
        width: usize,
        library: &Library,
    ) -> Result<Source<'_>, Cause> {
        let url = input.required("source")?;
        let missing = || input.error(format_args!("there is no source {} of numbers", Quoted(url)));
        let source = library.find_in(mesh, "source", url).ok_or_else(missing)?;
        let accessor = source.child("technique_common").and_then(|it| it.child("accessor"));
        let elsewhere = || library.find("float_array", accessor?.get("source")?);
        let array = source.child("float_array").or_else(elsewhere);
        let numbers = array.and_then(|array| self.0.get(&address(array))).ok_or_else(missing)?;

        let setting = |name| accessor.map(|it| it.number(name)).transpose().map(Option::flatten);
        let stride = setting("stride")?.map_or(width, |stride| stride as usize).max(1);
        let offset = setting("offset")?.unwrap_or(0.0) as usize;
        let numbers = numbers.get(offset..).unwrap_or_default();
        // A parameter with no name is passed over, unless none has one.
        let parameters = accessor.into_iter().flat_map(|it| it.all("param")).take(stride.min(16));
        let named = parameters.enumerate().filter(|(_, it)| it.get("name").is_some());
        let mut places = Vec::from_iter(named.map(|(place, _)| place));
        if places.len() < width.min(2) {
            places = (0..stride.min(4)).collect();
        }
        let lanes = std::array::from_fn(|lane| places.get(lane).copied());
        let last = lanes.into_iter().flatten().max().unwrap_or(0);
        // The counts that files state are often wrong, and the array is what matters.
        let count = numbers.len().saturating_sub(last).div_ceil(stride);
        Ok(Source { numbers, stride, lanes, count })
    }
}

impl Source<'_> {
    pub(super) const EMPTY: Self = Self { numbers: &[], stride: 1, lanes: [None; 4], count: 0 };

    /// A value below the count. The numbers that it lacks are those of `default`.
    #[inline]
    pub(super) fn get<const N: usize>(&self, index: u32, default: [f64; N]) -> [f64; N] {
        let start = index as usize * self.stride;
        std::array::from_fn(|at| {
            self.lanes[at].map_or(default[at], |lane| self.numbers[start + lane])
        })
    }
}
