//! PLY, PCD and LAS files to start from.

use crate::samples::las::Survey;
use crate::samples::{pcd, ply};
use crate::seeds::models;

const PLY: &str = "ply\nformat ascii 1.0\ncomment TextureFile a.png\nelement vertex 4\n\
    property float x\nproperty float y\nproperty float z\nproperty float nx\nproperty float ny\n\
    property float nz\nproperty float s\nproperty float t\nelement face 1\n\
    property list uchar int vertex_indices\nproperty list uchar float texcoord\n\
    property int texnumber\nproperty float r\nproperty float g\nproperty float b\nproperty float a\n\
    element tristrips 1\nproperty list int int vertex_indices\nelement edge 1\n\
    property int vertex1\nproperty int vertex2\nend_header\n0 0 0 0 0 1 0 0\n1 0 0 0 0 1 1 0\n\
    1 1 0 0 0 1 1 1\n0 1 9 0 0 1 0 1\n4 0 1 2 3 2 0 1 0 1 0 0 1\n5 0 1 3 2 -1\n0 2\n";

/// PLY files in each encoding, and one with every kind of element.
pub fn ply() -> Vec<Vec<u8>> {
    let found = models(&["ply"]).map(|(_, file)| file);
    ply::ENCODINGS.map(ply::square).into_iter().chain([PLY.into()]).chain(found).collect()
}

/// PCD files in each encoding.
pub fn pcd() -> Vec<Vec<u8>> {
    let found = models(&["pcd"]).map(|(_, file)| file);
    pcd::ENCODINGS.map(pcd::cloud).into_iter().chain(found).collect()
}

/// LAS and LAZ files, with points of an old format and a new one.
pub fn las() -> Vec<Vec<u8>> {
    let wkt = br#"PROJCS["a",UNIT["foot",0.3048]]"#;
    let survey = |format| {
        Survey::new(format).with("LASF_Projection", 2112, wkt).with("LASF_Spec", 4, &[9; 192])
    };
    let made = [3, 7].into_iter().flat_map(|it| [survey(it).bytes(), survey(it).compressed()]);
    made.chain(models(&["las", "laz"]).map(|(_, file)| file)).collect()
}
