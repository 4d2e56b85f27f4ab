//! The terrain in the formats that scanners write.

use std::io::Write;

use anyhow::Result;

use super::generate::{triangles, vertex, vertex_count};

/// With colours and no normals, as photogrammetry gives it.
pub(super) fn write_ply(out: &mut impl Write, rows: u32, is_text: bool) -> Result<()> {
    let format = if is_text { "ascii" } else { "binary_little_endian" };
    writeln!(out, "ply\nformat {format} 1.0\nelement vertex {}", vertex_count(rows))?;
    ["x", "y", "z"].iter().try_for_each(|name| writeln!(out, "property float {name}"))?;
    ["red", "green", "blue"].iter().try_for_each(|name| writeln!(out, "property uchar {name}"))?;
    writeln!(out, "element face {}", triangles(rows).count())?;
    writeln!(out, "property list uchar int vertex_indices\nend_header")?;
    for (at, [r, g, b]) in points(rows) {
        match is_text {
            true => writeln!(out, "{:.6} {:.6} {:.6} {r} {g} {b}", at[0], at[1], at[2])?,
            false => {
                out.write_all(&[at.map(f32::to_le_bytes).as_flattened(), &[r, g, b]].concat())?
            }
        }
    }
    for corners @ [a, b, c] in triangles(rows) {
        match is_text {
            true => writeln!(out, "3 {a} {b} {c}")?,
            false => {
                out.write_all(&[&[3], corners.map(u32::to_le_bytes).as_flattened()].concat())?
            }
        }
    }
    Ok(())
}

pub(super) fn write_pcd(out: &mut impl Write, rows: u32) -> Result<()> {
    writeln!(out, "FIELDS x y z rgb\nSIZE 4 4 4 4\nTYPE F F F U")?;
    writeln!(out, "POINTS {}\nDATA binary", vertex_count(rows))?;
    for (at, [r, g, b]) in points(rows) {
        out.write_all(at.map(f32::to_le_bytes).as_flattened())?;
        out.write_all(&[b, g, r, 0])?;
    }
    Ok(())
}

/// LAS 1.2, in point format 2, in millimetres and far from the origin.
pub(super) fn write_las(out: &mut impl Write, rows: u32) -> Result<()> {
    let mut header = [0; 227];
    let mut put = |at: usize, bytes: &[u8]| header[at..at + bytes.len()].copy_from_slice(bytes);
    put(0, b"LASF");
    put(24, &[1, 2]);
    put(94, &[227, 0, 227]);
    put(104, &[2, 26]);
    put(107, &vertex_count(rows).to_le_bytes());
    put(131, [0.001, 0.001, 0.001, 5e5, 4e6].map(f64::to_le_bytes).as_flattened());
    out.write_all(&header)?;
    for ([x, y, z], color) in points(rows) {
        out.write_all([x, z, y].map(|it| ((it * 1e3) as i32).to_le_bytes()).as_flattened())?;
        // The intensity, the first return of one, and the class of the ground.
        out.write_all(&[color[0], 0, 9, 2, 0, 0, 0, 0])?;
        out.write_all(color.map(|byte| [byte; 2]).as_flattened())?;
    }
    Ok(())
}

fn points(rows: u32) -> impl Iterator<Item = ([f32; 3], [u8; 3])> {
    let color = |normal: [f32; 3]| normal.map(|component| (127.0 * (1.0 + component)) as u8);
    (0..vertex_count(rows)).map(vertex).map(move |(at, normal)| (at.into(), color(normal.into())))
}
