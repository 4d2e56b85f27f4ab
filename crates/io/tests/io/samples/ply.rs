//! A small PLY file.

pub(crate) const ENCODINGS: [&str; 3] = ["ascii", "binary_little_endian", "binary_big_endian"];

/// One face with four red corners, whose `heat` is their number.
pub(crate) fn square(encoding: &str) -> Vec<u8> {
    let mut file = format!(
        "ply\nformat {encoding} 1.0\nelement vertex 4\nproperty float x\nproperty float y\n\
        property double z\nproperty uchar red\nproperty uchar green\nproperty uchar blue\n\
        property short heat\nelement face 1\nproperty list uchar int vertex_indices\nend_header\n"
    )
    .into_bytes();
    macro_rules! record {
        ($($number:expr),*) => {{
            $(match encoding {
                "ascii" => file.extend(format!("{} ", $number).bytes()),
                "binary_big_endian" => file.extend($number.to_be_bytes()),
                _ => file.extend($number.to_le_bytes()),
            };)*
            file.extend((encoding == "ascii").then_some(b'\n'));
        }};
    }
    for ([x, y], heat) in
        [[0_f32, 0.0], [2.0, 0.0], [2.0, 1.0], [0.0, 1.0]].into_iter().zip(0_i16..)
    {
        record!(x, y, 5_f64, 255_u8, 0_u8, 0_u8, heat);
    }
    record!(4_u8, 0_i32, 1_i32, 2_i32, 3_i32);
    file
}
