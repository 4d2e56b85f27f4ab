//! What a file becomes.

use pleach_math::{Color, DVec3, Transform};
use pleach_mesh::Mesh;

/// A file's products, in metres and in the file's own axes.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Assembly {
    /// Each comes after all that it uses.
    pub products: Vec<Product>,
    /// The indices of the products that no other uses.
    pub roots: Vec<usize>,
    /// What the file has and the products lack.
    pub omissions: Vec<Omission>,
}

/// A part or a sub-assembly.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Product {
    /// Its name, which may be empty.
    pub name: String,
    /// Its own geometry.
    pub bodies: Vec<Body>,
    /// The products that it uses.
    pub components: Vec<Component>,
    /// The file that has its geometry, if this one does not.
    pub file: Option<String>,
}

/// One use of a product in another.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Component {
    /// The name of this use, which may be empty.
    pub name: String,
    /// Its index in [`Assembly::products`].
    pub product: usize,
    /// From its coordinates to those of the product that uses it.
    pub placement: Transform,
    /// A colour that replaces the product's own, in this use alone.
    pub color: Option<Color>,
}

/// A solid, a set of shells or a set of curves.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Body {
    /// Its name, which may be empty.
    pub name: String,
    /// One for each colour. Together, those of a solid are watertight.
    pub parts: Vec<Part>,
    /// What its meshes are measured from. It is zero unless the body is far away for its size.
    pub origin: DVec3,
    /// Whether the file marks it as invisible.
    pub is_hidden: bool,
}

/// All of a body that has one colour.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Part {
    /// Lines, or triangles that have the file's [numbers for their faces](Mesh::face_numbers).
    pub mesh: Mesh,
    /// Its colour, if the file gives one.
    pub color: Option<Color>,
}

/// Something that was left out.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Omission {
    /// What it is, such as `face #412 of "bracket"`.
    pub what: String,
    /// Why it was left out.
    pub cause: String,
    /// Whether it is only a note on the shapes, which are whole without it.
    pub is_annotation: bool,
}
