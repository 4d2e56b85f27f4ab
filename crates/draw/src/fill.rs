//! Faces, edges or both.

/// Which parts of a triangle mesh are drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Fill {
    /// Shaded faces.
    #[default]
    Faces,
    /// Edges only.
    Wireframe,
    /// Shaded faces with their edges drawn over them.
    FacesAndEdges,
    /// A line drawing: black edges on plain white faces, which hide what is behind them.
    HiddenLine,
}

impl Fill {
    /// Every fill, in the order that a menu lists them.
    pub const ALL: &[Self] = &[Self::Faces, Self::Wireframe, Self::FacesAndEdges, Self::HiddenLine];

    /// Its name in plain words.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Faces => "faces",
            Self::Wireframe => "wireframe",
            Self::FacesAndEdges => "faces and edges",
            Self::HiddenLine => "hidden line",
        }
    }

    /// Its name in files, which never changes.
    pub const fn keyword(self) -> &'static str {
        match self {
            Self::Faces => "faces",
            Self::Wireframe => "wireframe",
            Self::FacesAndEdges => "facesAndEdges",
            Self::HiddenLine => "hiddenLine",
        }
    }

    /// Whether faces are drawn.
    #[inline]
    pub const fn has_faces(self) -> bool {
        match self {
            Self::Faces | Self::FacesAndEdges | Self::HiddenLine => true,
            Self::Wireframe => false,
        }
    }

    /// Whether edges are drawn.
    #[inline]
    pub const fn has_edges(self) -> bool {
        match self {
            Self::Wireframe | Self::FacesAndEdges | Self::HiddenLine => true,
            Self::Faces => false,
        }
    }
}
