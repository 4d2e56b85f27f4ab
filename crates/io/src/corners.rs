//! From corners that have an index for each attribute to vertices, which have one for them all.

use std::hash::Hash;

use foldhash::HashMap;

/// The different corners of one mesh.
pub(crate) struct Vertices<C> {
    distinct: Vec<C>,
    /// For each position, the first vertex that has it. What earlier meshes left is found out by
    /// looking, so many small meshes never pay to clear it.
    first: Vec<u32>,
}

/// Places in a file's lists of attributes.
pub(crate) trait Indices: Copy + Eq + Hash {
    fn position(&self) -> u32;
}

/// The position comes first.
impl<const N: usize> Indices for [u32; N] {
    #[inline]
    fn position(&self) -> u32 {
        self[0]
    }
}

impl<C: Indices> Vertices<C> {
    pub(crate) fn new(positions: usize) -> Self {
        Self { distinct: Vec::new(), first: vec![0; positions] }
    }

    /// Makes room for a longer list of positions.
    pub(crate) fn allow(&mut self, positions: usize) {
        self.first.resize(self.first.len().max(positions), 0);
    }

    /// Starts a mesh, and returns the vertex of each of its corners.
    pub(crate) fn number(&mut self, corners: impl Iterator<Item = C>) -> Vec<u32> {
        self.distinct.clear();
        let mut others = HashMap::default();
        let number = |corner: C| {
            let first = &mut self.first[corner.position() as usize];
            let next = self.distinct.len() as u32;
            let vertex = match self.distinct.get(*first as usize) {
                Some(&known) if known == corner => *first,
                Some(known) if known.position() == corner.position() => {
                    *others.entry(corner).or_insert(next)
                }
                _ => {
                    *first = next;
                    next
                }
            };
            if vertex == next {
                self.distinct.push(corner);
            }
            vertex
        };
        corners.map(number).collect()
    }

    /// The corner that each vertex stands for.
    pub(crate) fn distinct(&self) -> &[C] {
        &self.distinct
    }

    /// Each vertex's value from one of the file's lists, or nothing if none has a value.
    pub(crate) fn column<T: Copy + Default>(
        &self,
        values: &[T],
        index: impl Fn(&C) -> u32,
    ) -> Vec<T> {
        let found = self.distinct.iter().map(|corner| values.get(index(corner) as usize));
        if found.clone().all(|value| value.is_none()) {
            return Vec::new();
        }
        found.map(|value| value.copied().unwrap_or_default()).collect()
    }
}
