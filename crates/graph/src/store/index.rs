//! Typed indices, so that one kind cannot be used for another.

/// A position in some columns. Unlike an id, it has no version and is trusted.
pub(crate) trait Index: Copy + Eq + std::hash::Hash {
    /// The index of nothing.
    const NONE: Self;

    fn new(index: u32) -> Self;
    fn get(self) -> u32;

    #[inline(always)]
    fn index(self) -> usize {
        self.get() as usize
    }

    /// Itself, unless it is [`NONE`](Self::NONE).
    #[inline(always)]
    fn some(self) -> Option<Self> {
        (self != Self::NONE).then_some(self)
    }
}

macro_rules! index_type {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub(crate) struct $name(u32);

        impl $crate::store::Index for $name {
            const NONE: Self = Self(u32::MAX);

            #[inline(always)]
            fn new(index: u32) -> Self {
                Self(index)
            }

            #[inline(always)]
            fn get(self) -> u32 {
                self.0
            }
        }
    };
}
pub(crate) use index_type;

/// For numbers that index nothing else, such as those of a set's words.
impl Index for u32 {
    const NONE: Self = Self::MAX;

    #[inline(always)]
    fn new(index: u32) -> Self {
        index
    }

    #[inline(always)]
    fn get(self) -> u32 {
        self
    }
}
