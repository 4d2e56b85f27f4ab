//! The parts of a node that are undone, and animated, apart from one another.

/// A part of a node that animation can [pose](crate::Scene::animate).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Field {
    /// The translation.
    Translation,
    /// The rotation.
    Rotation,
    /// The scale.
    Scale,
    /// The angle of a hinge or a rotation node, or the offset of a slider.
    JointValue,
    /// The whole transform, and its kind.
    Transform,
    /// The node's own colour.
    Color,
    /// The node's own opacity.
    Opacity,
    /// What makes it a switch, levels of detail or a billboard.
    Control,
    /// The weights of its morph targets.
    MorphWeights,
    /// Its content, particles included.
    Content,
}

bitflags::bitflags! {
    /// Some of a node's properties. Together they cover all of it but its edges and attachments.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(crate) struct Fields: u32 {
        const TRANSLATION = 1 << 0;
        const ROTATION = 1 << 1;
        const SCALE = 1 << 2;
        const JOINT_VALUE = 1 << 3;
        const PIVOT = 1 << 4;
        const JOINT_AXIS = 1 << 5;
        const JOINT_LIMITS = 1 << 6;
        /// The kind of transform. Its numbers mean nothing to another kind, so they go with it.
        const KIND = 1 << 7;
        const TRANSFORM = 0xff;

        const COLOR = 1 << 8;
        const MATERIAL = 1 << 9;
        const TEXTURE = 1 << 10;
        const OPACITY = 1 << 11;
        const FILL = 1 << 12;
        const SECTIONS = 1 << 13;
        const VISIBLE = 1 << 14;
        const OVERRIDES = 1 << 15;
        const ON_TOP = 1 << 26;
        const LAYERS = 1 << 27;
        const EDGES = 1 << 28;
        const CAPS = 1 << 29;
        const DASHES = 1 << 30;
        const DECAL = 1 << 31;
        const COLOR_MAP = 1 << 25;
        const APPEARANCE = 0xff << 8 | 0x7f << 25;

        const CONTENT = 1 << 16;
        const NAME = 1 << 17;
        const TAG = 1 << 18;
        const ASPECT = 1 << 19;
        const CONTROL = 1 << 20;
        const SKIN = 1 << 21;
        const MORPH_WEIGHTS = 1 << 22;
    }
}

impl Fields {
    /// These fields if two values of them differ, and otherwise none.
    pub(crate) fn if_unequal<T: PartialEq>(self, a: &T, b: &T) -> Self {
        if a == b { Self::empty() } else { self }
    }

    /// Copies the value of `field`, if it is one of these.
    pub(crate) fn copy<T: Clone>(self, field: Self, from: &T, to: &mut T) {
        if self.contains(field) {
            to.clone_from(from);
        }
    }
}

impl From<Field> for Fields {
    #[inline]
    fn from(field: Field) -> Self {
        match field {
            Field::Translation => Self::TRANSLATION,
            Field::Rotation => Self::ROTATION,
            Field::Scale => Self::SCALE,
            Field::JointValue => Self::JOINT_VALUE,
            Field::Transform => Self::TRANSFORM,
            Field::Color => Self::COLOR,
            Field::Opacity => Self::OPACITY,
            Field::Control => Self::CONTROL,
            Field::MorphWeights => Self::MORPH_WEIGHTS,
            Field::Content => Self::CONTENT,
        }
    }
}
