//! Cutting a mesh's triangles or points into leaves of equal size, by halving space again and again.

use pleach_math::Vec3;

/// The sum of an element's corners, and its vertices.
type Located<const N: usize> = (Vec3, [u32; N]);

/// The indices of each leaf. Their number is a power of two, and each aligned run of a power of two
/// of them is one region of space.
pub(super) fn leaves<const N: usize>(
    positions: &[Vec3],
    elements: &[[u32; N]],
    most: usize,
) -> Vec<Vec<u32>> {
    let count = elements.len().div_ceil(most).next_power_of_two();
    if count == 1 {
        return vec![elements.as_flattened().to_vec()];
    }
    let locate = |corners: &[u32; N]| {
        (corners.iter().map(|&vertex| positions[vertex as usize]).sum(), *corners)
    };
    let mut leaves = vec![Vec::new(); count];
    split(&mut Vec::from_iter(elements.iter().map(locate)), &mut leaves);
    leaves
}

/// It recurses no deeper than the logarithm of the number of leaves.
fn split<const N: usize>(elements: &mut [Located<N>], leaves: &mut [Vec<u32>]) {
    if let [leaf] = leaves {
        *leaf = elements.iter().flat_map(|(_, corners)| *corners).collect();
        return;
    }
    let grow = |(min, max): (Vec3, Vec3), (at, _): &Located<N>| (min.min(*at), max.max(*at));
    let (min, max) = elements.iter().fold((Vec3::INFINITY, Vec3::NEG_INFINITY), grow);
    let axis = (max - min).max_position();
    let middle = elements.len() / 2;
    elements.select_nth_unstable_by(middle, |a, b| a.0[axis].total_cmp(&b.0[axis]));
    let (low, high) = elements.split_at_mut(middle);
    let (low_leaves, high_leaves) = leaves.split_at_mut(leaves.len() / 2);
    rayon::join(|| split(low, low_leaves), || split(high, high_leaves));
}
