//! Cutting a mesh's triangles into leaves of equal size, by halving space again and again.

use pleach_math::Vec3;

/// A triangle, and three times its centroid.
type Located = (Vec3, [u32; 3]);

/// The indices of each leaf. Their number is a power of two, and each aligned run of a power of two
/// of them is one region of space.
pub(super) fn leaves(positions: &[Vec3], triangles: &[[u32; 3]], most: usize) -> Vec<Vec<u32>> {
    let count = triangles.len().div_ceil(most).next_power_of_two();
    if count == 1 {
        return vec![triangles.as_flattened().to_vec()];
    }
    let locate = |triangle: &[u32; 3]| {
        (triangle.iter().map(|&vertex| positions[vertex as usize]).sum(), *triangle)
    };
    let mut leaves = vec![Vec::new(); count];
    split(&mut Vec::from_iter(triangles.iter().map(locate)), &mut leaves);
    leaves
}

/// It recurses no deeper than the logarithm of the number of leaves.
fn split(triangles: &mut [Located], leaves: &mut [Vec<u32>]) {
    if let [leaf] = leaves {
        *leaf = triangles.iter().flat_map(|(_, corners)| *corners).collect();
        return;
    }
    let grow = |(min, max): (Vec3, Vec3), (at, _): &Located| (min.min(*at), max.max(*at));
    let (min, max) = triangles.iter().fold((Vec3::INFINITY, Vec3::NEG_INFINITY), grow);
    let axis = (max - min).max_position();
    let middle = triangles.len() / 2;
    triangles.select_nth_unstable_by(middle, |a, b| a.0[axis].total_cmp(&b.0[axis]));
    let (low, high) = triangles.split_at_mut(middle);
    let (low_leaves, high_leaves) = leaves.split_at_mut(leaves.len() / 2);
    rayon::join(|| split(low, low_leaves), || split(high, high_leaves));
}
