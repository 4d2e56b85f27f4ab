//! Good files in the XML formats, and the tables that go with robots.

use std::io::{Cursor, Write};

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use crate::seeds::{images, models};

/// In an input of the `xacro` target, what follows this line is the file `a.yaml`.
pub const YAML_MARK: &[u8] = b"# a.yaml\n";

/// A robot with one of everything.
pub const URDF: &str = include_str!("../seeds/arm.urdf");

/// URDF files.
pub fn urdf() -> Vec<Vec<u8>> {
    with_models(URDF, "urdf")
}

/// xacro files, of which the first has its YAML.
pub fn xacro() -> Vec<Vec<u8>> {
    with_models(include_str!("../seeds/arm.xacro"), "xacro")
}

/// COLLADA files.
pub fn collada() -> Vec<Vec<u8>> {
    with_models(include_str!("../seeds/shape.dae"), "dae")
}

/// A 3MF model as text, and whole archives.
pub fn three_mf() -> Vec<Vec<u8>> {
    let model = include_str!("../seeds/shape.model");
    let mut seeds = with_models(model, "3mf");
    seeds.extend([model.into(), archive(model.as_bytes(), CompressionMethod::Deflated)]);
    seeds
}

/// Tables for the joints of [`URDF`].
pub fn trajectories() -> Vec<Vec<u8>> {
    [
        "time, shoulder, finger\n0, 0, 0.25 \n1.5 , 1 , 0.75 \n",
        "A title\r\n\"t (ms)\";wrist [deg];\r\n0;0,5;\r\n;;\r\n# é\r\n10;NaN;\r\n",
        "stamp\t/a/wrist/position\n2024-02-29T23:59:59Z\t0\n2024-03-01 00:00:00.5\t1\n",
        "%time,field.name0,field.position0\n1700000000000000000,finger,1\n",
    ]
    .map(Into::into)
    .into()
}

/// A 3MF file that has a model and an image.
pub fn archive(model: &[u8], method: CompressionMethod) -> Vec<u8> {
    static IMAGE: std::sync::LazyLock<Vec<u8>> = std::sync::LazyLock::new(|| images().remove(0));
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in [("3D/3dmodel.model", model), ("3D/Flag.png", &IMAGE)] {
        zip.start_file(name, SimpleFileOptions::default().compression_method(method)).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn with_models(own: &str, extension: &str) -> Vec<Vec<u8>> {
    [own.into()].into_iter().chain(models(&[extension]).map(|(_, file)| file)).collect()
}
