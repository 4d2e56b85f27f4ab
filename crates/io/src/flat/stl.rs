//! Binary STL.

use std::io::Write;

use super::Shape;
use crate::{Cause, limits};

pub(super) fn write(shapes: &[Shape], file: &mut dyn Write) -> Result<(), Cause> {
    let count = shapes.iter().map(|shape| shape.mesh.triangle_count() as u64).sum();
    limits::at_most("triangles", count, u32::MAX.into())?;
    write!(file, "{:80}", concat!("Pleach ", env!("CARGO_PKG_VERSION")))?;
    file.write_all(&(count as u32).to_le_bytes())?;
    for shape in shapes {
        for [a, b, c] in shape.triangles().map(|corners| corners.map(|at| shape.position(at))) {
            let vectors = [(b - a).cross(c - a).normalize_or_zero(), a, b, c];
            let numbers = vectors.map(|vector| vector.as_vec3().to_array().map(f32::to_le_bytes));
            file.write_all(numbers.as_flattened().as_flattened())?;
            file.write_all(&[0; 2])?;
        }
    }
    Ok(())
}
