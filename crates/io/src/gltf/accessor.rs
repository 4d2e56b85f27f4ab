//! Accessors: typed elements in a buffer view, which may be interleaved, quantised or sparse.

use std::borrow::Cow;

use super::data::Data;
use super::index::{Index, Whole};
use super::schema::{Accessor, Component, Sparse, View};
use crate::Cause;
use crate::error::{Locate, malformed};

/// Which elements to read, in order: these, or else all.
pub(super) type Selection<'a> = Option<&'a [u32]>;

/// Elements that have been checked to lie within their bytes.
pub(super) struct Elements<'a> {
    data: &'a Data<'a>,
    index: Index<Accessor>,
    pub count: usize,
    /// The numbers in each.
    pub width: usize,
    component: Component,
    normalized: bool,
    /// With no bytes, every element is zero.
    bytes: Cow<'a, [u8]>,
    stride: usize,
    /// The elements that are replaced, in rising order, and their packed replacements.
    sparse: (Vec<u32>, &'a [u8]),
}

impl<'a> Elements<'a> {
    pub(super) fn new(data: &'a Data, index: Index<Accessor>) -> Result<Self, Cause> {
        Self::check(data, index, index.get(data.document)?).at(index)
    }

    /// An accessor's elements as a decompressor gave them, with no gaps.
    pub(super) fn packed(
        data: &'a Data,
        index: Index<Accessor>,
        (component, width): (Component, usize),
        bytes: Cow<'a, [u8]>,
    ) -> Result<Self, Cause> {
        let normalized = index.get(data.document)?.normalized;
        let stride = component.size() * width;
        let count = bytes.len().checked_div(stride).unwrap_or(0);
        let sparse = Default::default();
        Ok(Self { data, index, count, width, component, normalized, bytes, stride, sparse })
    }

    fn check(data: &'a Data, index: Index<Accessor>, accessor: &Accessor) -> Result<Self, Cause> {
        let width = accessor.shape.width();
        let width = width.ok_or_else(|| malformed!("a small matrix has no use here"))?;
        let layout = (Component::from_code(accessor.component_type)?, width);
        let mut elements = Self::packed(data, index, layout, Cow::default())?;
        let size = elements.size();
        elements.count = accessor.count.0;
        if let Some(view) = accessor.buffer_view {
            let stride = view.get(data.document)?.byte_stride.filter(|stride| stride.0 > 0);
            elements.stride = stride.map_or(size, |Whole(stride)| stride);
            if elements.stride < size {
                return Err(malformed!("its elements are longer than the stride of {view}"));
            }
            let bytes =
                span(data, view, accessor.byte_offset, elements.count, elements.stride, size);
            elements.bytes = bytes?.into();
        }
        if let Some(Sparse { count: Whole(count), indices, values }) = accessor.sparse.as_deref() {
            let component = Component::from_code(indices.component_type)?;
            let step = component.size();
            let bytes = span(data, indices.buffer_view, indices.byte_offset, *count, step, step)?;
            let places = Self::packed(data, index, (component, 1), bytes.into())?.indices()?;
            if !places.is_sorted_by(|a, b| a < b)
                || places.last().is_some_and(|&last| last as usize >= elements.count)
            {
                return Err(malformed!("its sparse indices must rise, and stay below its count"));
            }
            let values = span(data, values.buffer_view, values.byte_offset, *count, size, size)?;
            elements.sparse = (places, values);
        }
        Ok(elements)
    }

    /// Reads elements of `N` numbers, bringing normalised integers into -1 to 1.
    pub(super) fn floats<const N: usize>(&self, which: Selection) -> Result<Vec<[f32; N]>, Cause> {
        let unit = |most: f32| {
            let (most, least) = if self.normalized { (most, -1.0) } else { (1.0, f32::MIN) };
            move |number: f32| (number / most).max(least)
        };
        let [i8s, u8s, i16s, u16s] = [127.0, 255.0, 32_767.0, 65_535.0].map(unit);
        match self.component {
            Component::I8 => self.read(which, |bytes| i8s(i8::from_le_bytes(bytes).into())),
            Component::U8 => self.read(which, |bytes| u8s(u8::from_le_bytes(bytes).into())),
            Component::I16 => self.read(which, |bytes| i16s(i16::from_le_bytes(bytes).into())),
            Component::U16 => self.read(which, |bytes| u16s(u16::from_le_bytes(bytes).into())),
            Component::U32 => self.read(which, |bytes| u32::from_le_bytes(bytes) as f32),
            Component::F32 => self.read(which, f32::from_le_bytes),
        }
    }

    /// Reads elements of up to four numbers, as one list.
    pub(super) fn flat_floats(&self, which: Selection) -> Result<Vec<f32>, Cause> {
        match self.width {
            1 => self.floats::<1>(which).map(Vec::into_flattened),
            2 => self.floats::<2>(which).map(Vec::into_flattened),
            3 => self.floats::<3>(which).map(Vec::into_flattened),
            _ => self.floats::<4>(which).map(Vec::into_flattened),
        }
    }

    /// Whether these `floats` are from integers that an `f32` cannot tell apart.
    pub(super) fn may_have_rounded(&self, floats: &[f32]) -> bool {
        let exact = (1 << f32::MANTISSA_DIGITS) as f32;
        self.component == Component::U32 && floats.iter().any(|&number| number >= exact)
    }

    /// Reads elements of `N` unsigned integers.
    pub(super) fn integers<const N: usize>(
        &self,
        which: Selection,
    ) -> Result<Vec<[u32; N]>, Cause> {
        match self.component {
            Component::U8 => self.read(which, |[byte]| byte.into()),
            Component::U16 => self.read(which, |bytes| u16::from_le_bytes(bytes).into()),
            Component::U32 => self.read(which, u32::from_le_bytes),
            _ => Err(malformed!("{} should hold unsigned integers", self.index)),
        }
    }

    pub(super) fn indices(&self) -> Result<Vec<u32>, Cause> {
        self.integers::<1>(None).map(Vec::into_flattened)
    }

    fn read<T: Copy + Default, const N: usize, const SIZE: usize>(
        &self,
        which: Selection,
        convert: impl Fn([u8; SIZE]) -> T,
    ) -> Result<Vec<[T; N]>, Cause> {
        if self.width != N {
            return Err(malformed!(
                "{} has {} numbers an element, not {N}",
                self.index,
                self.width
            ));
        }
        let count = which.map_or(self.count, <[u32]>::len);
        self.data.spend(count, size_of::<[T; N]>())?;
        let (places, replacements) = &self.sparse;
        let element = |at: usize| {
            let at = which.map_or(at, |which| which[at] as usize);
            let bytes = match places.binary_search(&(at as u32)) {
                Ok(place) => replacements.get(place * N * SIZE..),
                Err(_) => self.bytes.get(at * self.stride..),
            };
            let numbers = bytes.and_then(|bytes| bytes.as_chunks().0.first_chunk());
            numbers.map_or([T::default(); N], |numbers| numbers.map(&convert))
        };
        Ok((0..count).map(element).collect())
    }

    fn size(&self) -> usize {
        self.width * self.component.size()
    }
}

/// The bytes from the start of the first of some elements to the end of the last.
fn span<'a>(
    data: &'a Data,
    view: Index<View>,
    Whole(offset): Whole,
    count: usize,
    stride: usize,
    size: usize,
) -> Result<&'a [u8], Cause> {
    let length =
        count.checked_sub(1).map_or(0, |last| last.saturating_mul(stride).saturating_add(size));
    let bytes = data.view(view)?.get(offset..).and_then(|rest| rest.get(..length));
    bytes.ok_or_else(|| malformed!("its {count} elements run past the end of {view}"))
}
