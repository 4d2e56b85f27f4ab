//! Hashing floats, so that equal materials and textures can be stored once.

use std::hash::Hasher;

/// Hashes floats so that equal ones hash alike.
#[inline(always)]
pub fn hash_floats(floats: &[f32], state: &mut impl Hasher) {
    for float in floats {
        // Adding zero makes -0.0, which equals 0.0, hash like it.
        state.write_u32((float + 0.0).to_bits());
    }
}
