//! A growable set of small numbers, one bit each.

#[derive(Debug, Default)]
pub(crate) struct Bits {
    words: Vec<u64>,
}

impl Bits {
    #[inline(always)]
    pub(crate) fn contains(&self, index: u32) -> bool {
        self.word(index as usize / 64) >> (index % 64) & 1 != 0
    }

    /// The members from `64 * word` to `64 * word + 63`.
    #[inline(always)]
    pub(crate) fn word(&self, word: usize) -> u64 {
        self.words.get(word).copied().unwrap_or(0)
    }

    /// Returns whether `index` is new to the set.
    #[inline(always)]
    pub(crate) fn insert(&mut self, index: u32) -> bool {
        let (word, bit) = (index as usize / 64, 1 << (index % 64));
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

    /// Returns whether `index` was in the set.
    #[inline(always)]
    pub(crate) fn remove(&mut self, index: u32) -> bool {
        let Some(word) = self.words.get_mut(index as usize / 64) else { return false };
        let bit = *word & 1 << (index % 64);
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
