//! Good files to start from: some made here, and any small ones under `PLEACH_MODELS`.

use std::io::Cursor;
use std::path::PathBuf;

use image::{DynamicImage, ImageFormat, Rgba, RgbaImage};
use pleach_io::{Container, IMAGE_EXTENSIONS, Loader, Save};
use pleach_mesh::{Cube, IntoMesh};
use walkdir::WalkDir;

use crate::gltf::Parts;

/// Half of the longest input, which leaves room to grow.
const MOST_BYTES: usize = 32_768;

/// A scene with one of everything that can be saved.
const SHOWCASE: &[u8] = include_bytes!("../../../crates/io/tests/io/saving/version-1.gltf");

/// In an input of the `obj` target, what follows this line is the file `a.mtl`.
pub const LIBRARY_MARK: &[u8] = b"# a.mtl\n";

const OBJ: &str = "mtllib a.mtl\no é\nv 0 2 0 1 0 0\nv 1 1 0\nv 0 0 \\\n0\nv 3 1 0\nv 2 3 1\n\
    vt 0 1\nvn 0 0 1\nusemtl m\nf 1 2 5\ns 1\nf 1 2 3 4 5\ng h\ns off\nf -1/1/1 2//1 3/1\n\
    l 1 2 3\np 4\n# a.mtl\nnewmtl m\nKd 1 0 0\nKs 1\nKe 0 0 1\nNs 9\nd 0.5\nTr 0\nillum 2\n\
    map_Kd -s 1 2 -o 0 1 -clamp on -bm 1 a.png\nbump a.png\nmap_d -imfchan g a.png\n\
    Pr 0,5\nmap_Pm a.png\nmap_Ks a.png\nmap_Ke a.png\n";

const STL: &str = "solid é\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 1 0 0\n\
    vertex 0 1 0\nendloop\nendfacet\nendsolid é\n";

/// glTF files without Pleach's extension.
pub fn plain_gltf() -> Vec<Vec<u8>> {
    let mut showcase = Parts::of(SHOWCASE, None).unwrap();
    showcase.json["extensions"].as_object_mut().unwrap().remove("PLEACH_graph");
    let models =
        models(&["gltf", "glb"]).filter_map(|(path, file)| Parts::of(&file, path.parent()));
    models.chain([showcase]).map(|parts| parts.glb()).filter(|it| it.len() < MOST_BYTES).collect()
}

/// Files that Pleach has saved.
pub fn saved() -> Vec<Vec<u8>> {
    let save = |file: Vec<u8>| {
        let mut scene = Loader::new().open_bytes("seed.glb", &file).ok()?.scene;
        Some(scene.save_bytes(Container::Glb).ok()?.0).filter(|it| it.len() < MOST_BYTES)
    };
    let models = Vec::from_iter(plain_gltf().into_iter().filter_map(save));
    // Only the showcase has much that glTF has not, so it is half of the seeds.
    [vec![SHOWCASE.to_vec(); models.len().max(1)], models].concat()
}

/// OBJ files, of which the first has its library.
pub fn obj() -> Vec<Vec<u8>> {
    [OBJ.into()].into_iter().chain(models(&["obj"]).map(|(_, file)| file)).collect()
}

/// STL files, text and binary.
pub fn stl() -> Vec<Vec<u8>> {
    let mut binary = [&[0; 80][..], &12_u32.to_le_bytes()].concat();
    for [a, b, c] in Cube::default().into_mesh().unwrap().triangles() {
        let numbers = [a, a, b, c].into_iter().flat_map(|corner| corner.to_array());
        binary.extend(numbers.flat_map(f32::to_le_bytes).chain([0; 2]));
    }
    [STL.into(), binary].into_iter().chain(models(&["stl"]).map(|(_, file)| file)).collect()
}

/// Images in each format, of which the first is a PNG.
pub fn images() -> Vec<Vec<u8>> {
    let paint = |x, y| Rgba([x * 20, y * 12, x * y, 255 - x].map(|value| value as u8));
    let picture = DynamicImage::from(RgbaImage::from_fn(11, 19, paint));
    let kinds = [picture.to_luma8().into(), picture.to_rgba16().into(), picture];
    let encode = |(picture, format): (&DynamicImage, ImageFormat)| {
        let mut file = Cursor::new(Vec::new());
        picture.write_to(&mut file, format).ok().map(|()| file.into_inner())
    };
    let formats = IMAGE_EXTENSIONS.iter().filter_map(ImageFormat::from_extension);
    let made =
        kinds.iter().flat_map(|picture| formats.clone().map(move |format| (picture, format)));
    let found = models(IMAGE_EXTENSIONS).map(|(_, file)| file);
    made.filter_map(encode).chain(found.filter(|file| file.len() < MOST_BYTES / 4)).collect()
}

pub(crate) fn models(extensions: &[&str]) -> impl Iterator<Item = (PathBuf, Vec<u8>)> {
    let entries = std::env::var_os("PLEACH_MODELS").into_iter().flat_map(WalkDir::new);
    let paths = entries.map(|entry| entry.expect("PLEACH_MODELS is a folder").into_path());
    paths
        .filter(|path| extensions.iter().any(|it| path.extension() == Some(it.as_ref())))
        .filter_map(|path| std::fs::read(&path).ok().map(|file| (path, file)))
        .filter(|(_, file)| file.len() < 2 * MOST_BYTES)
}
