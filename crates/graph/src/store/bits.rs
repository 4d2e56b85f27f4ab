//! A growable set of indices, one bit each.

use std::marker::PhantomData;

use super::Index;

#[derive(Clone, Debug)]
pub(crate) struct Bits<I> {
    words: Vec<u64>,
    members: PhantomData<I>,
}

impl<I> Default for Bits<I> {
    fn default() -> Self {
        Self { words: Vec::new(), members: PhantomData }
    }
}

impl<I: Index> Bits<I> {
    #[inline(always)]
    pub(crate) fn contains(&self, member: I) -> bool {
        self.word(member.index() / 64) >> (member.get() % 64) & 1 != 0
    }

    /// The members from `64 * word` to `64 * word + 63`.
    #[inline(always)]
    pub(crate) fn word(&self, word: usize) -> u64 {
        self.words.get(word).copied().unwrap_or(0)
    }

    /// Returns whether `member` is new to the set.
    #[inline(always)]
    pub(crate) fn insert(&mut self, member: I) -> bool {
        let word = member.index() / 64;
        let bit = 1 << (member.get() % 64);
        if word >= self.words.len() {
            self.grow(word + 1);
        }
        let was = self.words[word];
        self.words[word] = was | bit;
        was & bit == 0
    }

    #[cold]
    fn grow(&mut self, words: usize) {
        self.words.resize(words, 0);
    }

    /// Returns whether `member` was in the set.
    #[inline(always)]
    pub(crate) fn remove(&mut self, member: I) -> bool {
        let Some(word) = self.words.get_mut(member.index() / 64) else { return false };
        let bit = *word & 1 << (member.get() % 64);
        *word ^= bit;
        bit != 0
    }

    pub(crate) fn clear(&mut self) {
        self.words.clear();
    }
}

/// The positions of a word's set bits, lowest first.
#[inline(always)]
pub(crate) fn ones(mut word: u64) -> impl Iterator<Item = u32> + Clone {
    std::iter::from_fn(move || {
        let lowest = (word != 0).then(|| word.trailing_zeros())?;
        word &= word - 1;
        Some(lowest)
    })
}
