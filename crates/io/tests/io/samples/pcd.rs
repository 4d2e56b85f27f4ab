//! A small PCD file.

pub(crate) const ENCODINGS: [&str; 3] = ["ascii", "binary", "binary_compressed"];

/// A red point, one that the sensor missed and a blue one, each with a pair of numbers.
pub(crate) fn cloud(encoding: &str) -> Vec<u8> {
    let mut file = format!(
        "# .PCD v0.7\nVERSION .7\nFIELDS x y z rgb pair\nSIZE 4 4 4 4 4\nTYPE F F F F F\n\
        COUNT 1 1 1 1 2\nWIDTH 3\nHEIGHT 1\nVIEWPOINT 0 0 0 1 0 0 0\nPOINTS 3\nDATA {encoding}\n"
    )
    .into_bytes();
    let points = [
        [1.0, 2.0, 3.0, f32::from_bits(0xff_0000), 7.0, 8.0],
        [f32::NAN, f32::NAN, f32::NAN, 0.0, 0.0, 0.0],
        [4.0, 5.0, 6.0, f32::from_bits(0xff), 9.0, 10.0],
    ];
    let bytes = |numbers: &[f32]| Vec::from_iter(numbers.iter().flat_map(|it| it.to_le_bytes()));
    match encoding {
        "ascii" => {
            let line = |point: [f32; 6]| point.map(|number| format!("{number:e}")).join(" ") + "\n";
            file.extend(points.map(line).concat().bytes());
        }
        "binary" => file.extend(bytes(points.as_flattened())),
        _ => {
            let field =
                |span: std::ops::Range<usize>| points.map(|it| bytes(&it[span.clone()])).concat();
            let fields = [0..1, 1..2, 2..3, 3..4, 4..6].map(field).concat();
            // The missed point's pair is one zero, and a copy of it that overlaps itself.
            let literal = |run: &[u8]| [&[run.len() as u8 - 1], run].concat();
            let packed = [
                literal(&fields[..32]),
                literal(&fields[32..57]),
                vec![5 << 5, 0],
                literal(&fields[64..]),
            ];
            let packed = packed.concat();
            file.extend([packed.len(), fields.len()].map(|it| (it as u32).to_le_bytes()).concat());
            file.extend(packed);
        }
    }
    file
}
