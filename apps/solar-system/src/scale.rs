//! The two scales that the system can be built at.

/// A length in kilometres, and as it is drawn when the system is squeezed.
pub(crate) type Length = [f64; 2];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Scale {
    /// Everything fits in one picture, and a day takes two seconds.
    Squeezed,
    /// A unit is a metre, and a minute takes a second.
    True,
}

impl Scale {
    pub(crate) fn length(self, [kilometres, squeezed]: Length) -> f64 {
        match self {
            Self::Squeezed => squeezed,
            Self::True => kilometres * 1e3,
        }
    }

    /// How long some days take on the clock.
    pub(crate) fn seconds(self, days: f64) -> f64 {
        match self {
            Self::Squeezed => days * 2.0,
            Self::True => days * 24.0 * 60.0,
        }
    }
}
