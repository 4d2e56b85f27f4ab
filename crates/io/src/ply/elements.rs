//! Reading each element's records as columns and lists.

use super::header::{Body, Declaration, Header};
use crate::error::{Locate, malformed};
use crate::job::Job;
use crate::records::{Column, Number, read_text_number};
use crate::{Cause, text};

pub(super) struct Element<'a> {
    pub name: String,
    pub count: usize,
    pub columns: Vec<Column<'a>>,
    lists: Vec<(String, List)>,
}

/// A property's numbers, for all the records.
#[derive(Default)]
pub(super) struct List {
    values: Vec<f64>,
    /// Where each record's end.
    ends: Vec<usize>,
}

pub(super) fn read<'a>(header: &Header<'a>, job: &mut Job) -> Result<Vec<Element<'a>>, Cause> {
    let mut body = header.body;
    let size = body.remaining() as f32;
    let mut progress = |body: &Body| job.advance(0.0..0.5, 1.0 - body.remaining() as f32 / size);
    let read = |declared| match body.in_place(declared) {
        Some(element) => Ok(element),
        None => body.parse(declared, &mut progress),
    };
    let elements = header.elements.iter().map(read).collect::<Result<_, _>>()?;
    if let Body::Text(mut words) = body {
        words.check_commas()?;
        if words.any_word().is_some() {
            job.ignore("what follows the last element");
        }
    }
    Ok(elements)
}

impl<'a> Body<'a> {
    fn remaining(&self) -> usize {
        match self {
            Self::Text(words) => words.rest().len(),
            Self::Binary { bytes, .. } => bytes.len(),
        }
    }

    /// Binary records of one size need no copy.
    fn in_place(&mut self, declared: &Declaration) -> Option<Element<'a>> {
        let Self::Binary { bytes, is_big_endian } = self else { return None };
        let sizes =
            declared.properties.iter().map(|it| it.length.is_none().then(|| it.number.size()));
        let stride = sizes.sum::<Option<usize>>()?;
        let (mut records, rest) = bytes.split_at_checked(stride.checked_mul(declared.count)?)?;
        *bytes = rest;
        let mut element = Element::new(declared);
        for property in &declared.properties {
            let column =
                Column::packed(&property.name, property.number, records, stride, *is_big_endian);
            element.columns.push(column);
            records = records.get(property.number.size()..).unwrap_or_default();
        }
        Some(element)
    }

    fn parse(
        &mut self,
        declared: &Declaration,
        progress: &mut impl FnMut(&Self),
    ) -> Result<Element<'a>, Cause> {
        let Declaration { name, count, properties } = declared;
        let mut lists = Vec::from_iter(properties.iter().map(|_| List::default()));
        for row in (0..*count).take_while(|_| !properties.is_empty()) {
            if row % 1024 == 0 {
                progress(self);
            }
            self.record(declared, &mut lists).at(format_args!("{name} {row} of {count}"))?;
        }
        let mut element = Element::new(declared);
        for (property, list) in properties.iter().zip(lists) {
            let name = property.name.clone();
            match property.length {
                Some(_) => element.lists.push((name, list)),
                None => element.columns.push(Column::parsed(name, property.number, list.values)),
            }
        }
        Ok(element)
    }

    #[inline]
    fn record(&mut self, declared: &Declaration, lists: &mut [List]) -> Result<(), Cause> {
        for (property, list) in declared.properties.iter().zip(lists) {
            let Some(length) = property.length else {
                list.values.push(self.number(property.number)?);
                continue;
            };
            let length = self.number(length)?;
            if f64::from(length as u32) != length {
                return Err(malformed!("a list cannot have {length} numbers"));
            }
            for _ in 0..length as u32 {
                list.values.push(self.number(property.number)?);
            }
            list.ends.push(list.values.len());
        }
        match self {
            Self::Text(words) => words.end_record(),
            Self::Binary { .. } => Ok(()),
        }
    }

    #[inline(always)]
    fn number(&mut self, number: Number) -> Result<f64, Cause> {
        match self {
            Self::Text(words) if matches!(number, Number::F32 | Number::F64) => {
                read_text_number(words)
            }
            Self::Text(words) => {
                words.skip_to_word();
                words.try_digits().map_or_else(|| read_text_number(words), |whole| Ok(whole.into()))
            }
            Self::Binary { bytes, is_big_endian } => match bytes.split_off(..number.size()) {
                Some(own) => Ok(number.read(own, *is_big_endian)),
                None => Err(malformed!("the file is cut short")),
            },
        }
    }
}

impl<'a> Element<'a> {
    fn new(declared: &Declaration) -> Self {
        let count = if declared.properties.is_empty() { 0 } else { declared.count };
        Self { name: declared.name.clone(), count, columns: Vec::new(), lists: Vec::new() }
    }

    pub(super) fn take_list(&mut self, names: &[&str]) -> Option<List> {
        let is_named = |own: &str| names.iter().any(|name| own.eq_ignore_ascii_case(name));
        let at = self.lists.iter().position(|(name, _)| is_named(name))?;
        Some(self.lists.remove(at).1)
    }

    pub(super) fn take_column(&mut self, names: &[&str]) -> Option<Column<'a>> {
        let at = self.columns.iter().position(|column| column.is_named(names))?;
        Some(self.columns.remove(at))
    }

    /// Reports the lists that have not been taken.
    pub(super) fn report_lists(&self, job: &mut Job) {
        self.report(self.lists.iter().map(|(name, _)| name), job);
    }

    /// Reports the columns that have not been taken.
    pub(super) fn report_columns(&self, job: &mut Job) {
        self.report(self.columns.iter().map(|column| &column.name), job);
    }

    fn report<'n>(&self, names: impl Iterator<Item = &'n String>, job: &mut Job) {
        for name in names {
            job.ignore(format!("each {}'s {}", self.name, text::quote(name.as_bytes())));
        }
    }
}

impl List {
    #[inline]
    pub(super) fn get(&self, row: usize) -> &[f64] {
        let start = row.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.values[start..self.ends[row]]
    }
}
