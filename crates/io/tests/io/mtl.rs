//! The materials of OBJ files.

use std::io::Cursor;
use std::sync::Arc;

use image::{ImageFormat, Rgba, RgbaImage};
use pleach_graph::{AlphaMode, Material, Shading, Texture, Wrap};
use pleach_math::{Color, Vec2};

use crate::images::flag;
use crate::obj::{CORNER, TRIANGLE};
use crate::{Folder, Loaded};

/// A square PNG.
fn png(side: u32, texel: impl Fn(u32, u32) -> [u8; 4]) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    let image = RgbaImage::from_fn(side, side, |x, y| Rgba(texel(x, y)));
    image.write_to(&mut bytes, ImageFormat::Png).unwrap();
    bytes.into_inner()
}

fn grey(value: u32) -> [u8; 4] {
    [value as u8, value as u8, value as u8, 255]
}

/// The material of each list of statements, and the report.
fn materials<const N: usize>(
    definitions: [&str; N],
    files: &[(&str, Vec<u8>)],
) -> ([Arc<Material>; N], Vec<String>) {
    let folder = Folder::new();
    files.iter().for_each(|(name, bytes)| _ = folder.write(name, bytes));
    let library = definitions.iter().enumerate().map(|(at, own)| format!("newmtl {at}\n{own}\n"));
    folder.write("a.mtl", library.collect::<String>());
    let faces: String = (0..N).map(|at| format!("usemtl {at}\nf 1 2 3\n")).collect();
    let loaded = Loaded::file(folder.write("a.obj", format!("mtllib a.mtl\n{CORNER}{faces}")));
    let materials = Vec::from_iter(loaded.parts().into_iter().flat_map(|part| part.material));
    (materials.try_into().unwrap(), loaded.report())
}

fn texel(texture: &Option<Texture>, x: u32, y: u32) -> [u8; 4] {
    let pixels = texture.as_ref().unwrap().image.pixels().0;
    pixels.rgba().as_chunks().0[(y * pixels.size().x + x) as usize]
}

#[test]
fn materials_and_their_textures_are_read() {
    let folder = Folder::new();
    folder.write("maps/drapeau é.png", flag(ImageFormat::Png));
    folder.write("wood.jpg", flag(ImageFormat::Jpeg));
    let library = "newmtl Material #1\r\nKd 1 0 0\r\nKs 1\r\nNs 80\r\nTr 0.25\r\n\
        newmtl flag\nKd 0 0 0\nmap_Kd -s 2 4 1 -clamp on Maps\\drapeau é.PNG\n\
        newmtl wood\nmap_Kd C:\\Users\\Ana\\wood.jpg\nnewmtl unused\nmap_Kd absent.png\n";
    folder.write("my paints.mtl", library);
    let faces = "usemtl Material #1\nf 1 2 3\nusemtl flag\nf 1 2 3\nusemtl wood\nf 1 2 3";
    let loaded =
        Loaded::file(folder.write("a.obj", format!("mtllib my paints.mtl\n{CORNER}{faces}")));
    assert_eq!(loaded.report(), [""; 0]);
    let materials: Vec<_> = loaded.parts().into_iter().flat_map(|part| part.material).collect();
    let [red, flag, wood] = &materials[..] else { panic!("{materials:?}") };
    assert_eq!(red.diffuse, Color::RED.with_alpha(0.75));
    assert_eq!((red.specular, red.shininess), (Some(Color::WHITE), 80.0));
    let texture = flag.texture.as_ref().unwrap();
    assert_eq!((flag.diffuse, texture.sampler.wrap), (Color::WHITE, [Wrap::Clamp; 2]));
    assert_eq!(texture.uv_transform.transform_point2(Vec2::new(0.5, 0.75)), Vec2::X);
    assert!(wood.texture.is_some());
}

#[test]
fn what_is_missing_is_reported_and_the_rest_loads() {
    let folder = Folder::new();
    folder.write("a.mtl", "newmtl red\nKs -nan(ind)\nKd 1 0 0\nmap_Kd absent.png");
    let text = format!("mtllib a.mtl b.mtl\nusemtl red\n{TRIANGLE}curv 0 1 1 2\ncurv 0 1 2 3");
    let loaded = Loaded::file(folder.write("a.obj", text));
    assert_eq!(loaded.parts()[0].material.as_ref().unwrap().diffuse, Color::RED);
    let report = loaded.report();
    let subjects: Vec<_> = report.iter().map(|line| line.split(" is ").next().unwrap()).collect();
    let expected = [
        "the statement \"curv\"",
        "the material statement \"Ks\"",
        "the material library \"b.mtl\"",
        "the texture \"absent.png\"",
    ];
    assert_eq!(subjects, expected);
}

#[test]
fn the_first_library_that_has_a_material_gives_it() {
    let folder = Folder::new();
    folder.write("first.mtl", "newmtl m\nKd 1 0 0");
    folder.write("second.mtl", "newmtl m\nKd 0 0 1");
    for libraries in ["first.mtl second.mtl", "\"first.mtl\"\nmtllib second.mtl"] {
        let text = format!("mtllib {libraries}\nusemtl m\n{TRIANGLE}");
        let parts = Loaded::file(folder.write("a.obj", text)).parts();
        assert_eq!(parts[0].material.as_ref().unwrap().diffuse, Color::RED);
    }
}

#[test]
fn a_file_name_in_a_code_page_is_explained() {
    let folder = Folder::new();
    folder.write("grün.mtl", "newmtl m\nKd 1 0 0");
    let model =
        folder.write("a.obj", [b"mtllib gr\xfcn.mtl\nusemtl m\n", TRIANGLE.as_bytes()].concat());
    let report = Loaded::file(model.clone()).report();
    let start = r#"the material library "gr\xfcn.mtl" is left out: its name is not UTF-8"#;
    assert!(report[0].starts_with(start), "{report:?}");
    #[cfg(target_os = "linux")]
    {
        let name: &std::ffi::OsStr = std::os::unix::ffi::OsStrExt::from_bytes(b"gr\xfcn.mtl");
        std::fs::rename(folder.path("grün.mtl"), model.with_file_name(name)).unwrap();
        assert_eq!(Loaded::file(model).parts()[0].material.as_ref().unwrap().diffuse, Color::RED);
    }
}

#[test]
fn colours_may_have_decimal_commas_or_be_out_of_255() {
    let (read, report) = materials(["Kd 0.2 0.8 0.2", "Kd 0,2 0,8 0,2", "Kd 51 204 51"], &[]);
    assert_eq!(read.map(|material| material.diffuse.to_srgb8()), [[51, 204, 51, 255]; 3]);
    assert_eq!(report, [""; 0]);
}

#[test]
fn a_material_is_invisible_only_if_it_surely_means_to_be() {
    let alphas =
        |materials: &[Arc<Material>]| Vec::from_iter(materials.iter().map(|it| it.diffuse.a));
    let (read, report) =
        materials(["Tr 1.0", "Tr 1\nd 1", "Tr 0", "d -halo 0.5\nTr 1", "d 0"], &[]);
    assert_eq!(alphas(&read), [1.0, 1.0, 1.0, 0.5, 0.0]);
    assert_eq!(report, ["made 1 invisible material opaque"]);
    let (read, report) = materials(["d 0", "d 0\nTr 1"], &[]);
    assert_eq!(alphas(&read), [1.0, 1.0]);
    assert_eq!(report, ["made 2 invisible materials opaque"]);
}

#[test]
fn a_highlight_fades_as_it_grows_too_wide() {
    let (read, report) = materials(["Ks 1\nNs 0", "Ns 5\nKs 1", "Ks 1\nNs 10", "Ks 0\nNs 0"], &[]);
    assert_eq!(read.map(|material| material.specular.unwrap().r), [0.0, 0.5, 1.0, 0.0]);
    assert_eq!(report, ["dimmed the highlight of 2 materials with an Ns below 10"]);
}

#[test]
fn a_mask_becomes_the_alpha_of_the_texture() {
    let files = [
        ("leaf.png", png(2, |_, _| [0, 255, 0, 255])),
        ("mask.png", png(8, |x, _| grey(if x < 4 { 0 } else { 255 }))),
        ("glass.png", png(8, |_, _| [10, 20, 30, 100])),
    ];
    let definitions = [
        "map_Kd leaf.png\nmap_d mask.png",
        "d 0\nmap_d mask.png\nmap_Kd leaf.png",
        "Kd 1 0 0\nmap_d glass.png",
        "map_Kd leaf.png\nmap_d -imfchan g glass.png",
        "map_Kd leaf.png\nmap_d leaf.png",
    ];
    let ([leaf, twin, glass, channel, whole], report) = materials(definitions, &files);
    assert_eq!([3, 4].map(|x| texel(&leaf.texture, x, 0)), [[0, 255, 0, 0], [0, 255, 0, 255]]);
    assert_eq!(leaf.alpha, AlphaMode::Cutout(0.5));
    assert_eq!((&twin.texture, twin.diffuse.a), (&leaf.texture, 1.0));
    assert_eq!((glass.diffuse, glass.alpha), (Color::RED, AlphaMode::Auto));
    assert_eq!(texel(&glass.texture, 0, 0), [255, 255, 255, 100]);
    assert_eq!(texel(&channel.texture, 0, 0), [0, 255, 0, 20]);
    assert_eq!(texel(&whole.texture, 0, 0), [0, 255, 0, 255]);
    assert_eq!(report, [""; 0]);
}

#[test]
fn a_bump_map_may_hold_heights_or_normals() {
    let files = [
        ("ramp.png", png(4, |x, y| grey(51 * x + 17 * y))),
        ("normals.png", png(4, |x, _| if x == 0 { grey(0) } else { [140, 120, 250, 255] })),
    ];
    let definitions = ["bump -bm 0.5 ramp.png", "map_Bump normals.png", "norm ramp.png"];
    let (read, report) = materials(definitions, &files);
    let [heights, normals, stated] = read.map(|it| it.as_physical().unwrap().clone());
    // The ground rises by 0.4 to the right and by 0.133 downward, so its normal leans left and up.
    assert_eq!(texel(&heights.normal_map, 1, 1), [81, 143, 245, 255]);
    assert_eq!(heights.normal_scale, 0.5);
    assert_eq!(texel(&normals.normal_map, 1, 1), [140, 120, 250, 255]);
    assert_eq!(texel(&stated.normal_map, 1, 1), grey(68));
    assert_eq!(report, [""; 0]);
}

#[test]
fn physical_statements_and_maps_make_a_physical_material() {
    let files =
        [("rough.png", png(2, |_, _| grey(200))), ("metal.png", png(4, |x, _| grey(50 * x)))];
    let definitions = [
        "Pr 0.25\nPm 0.75\nKs 0.25\nNs 900\nPs 0\nPc 0\nPcr 0.03\naniso 0\nanisor 0\nNi 1.5\nTf 1 1 1",
        "Pr 0\nPm 0\nmap_Pr rough.png\nmap_Pm metal.png",
        "Pm 0.5\nmap_Ns rough.png",
        "Ns 250\nKe 0 0 0\nmap_Ke rough.png\nmap_Ks metal.png\nillum 3\nKa 0.5",
    ];
    let (read, report) = materials(definitions, &files);
    let [numbers, maps, rough, lamp] = read.each_ref().map(|it| it.as_physical().unwrap());
    assert_eq!([numbers.roughness, numbers.metallic, numbers.specular], [0.25, 0.75, 0.5]);
    assert_eq!(
        [maps.roughness, maps.metallic, rough.roughness, rough.metallic],
        [1.0, 1.0, 1.0, 0.5]
    );
    assert_eq!(texel(&maps.metallic_roughness_map, 3, 3)[1..3], [200, 150]);
    assert_eq!(texel(&rough.metallic_roughness_map, 0, 0)[1..3], [200, 255]);
    assert_eq!([lamp.roughness, lamp.metallic], [0.5, 0.5]);
    assert_eq!((read[3].emissive, texel(&lamp.emissive_map, 0, 0)), (Color::WHITE, grey(200)));
    assert_eq!(texel(&lamp.specular_color_map, 1, 0), grey(50));
    assert_eq!(report, [""; 0]);
}

#[test]
fn what_has_no_place_in_a_material_is_reported() {
    let files = ["a.png", "b.png"].map(|name| (name, png(2, |_, _| grey(9))));
    let definitions = [
        "disp a.png\nPc 1\nmap_Kd -mm 0 2 a.png\nmap_Ka b.png\nmap_d -s 2 2 b.png",
        "norm a.png\nbump b.png\nmap_Kd a.png\nmap_Ka a.png",
        "Ke 1\nmap_Ke absent.png",
    ];
    let ([.., unlit], report) = materials(definitions, &files);
    assert_eq!((unlit.emissive, &unlit.shading), (Color::BLACK, &Shading::BlinnPhong));
    let subjects: Vec<_> = report.iter().map(|line| line.split(" is ").next().unwrap()).collect();
    let expected = [
        "the material statement \"disp\"",
        "the material statement \"Pc\"",
        "the map option -mm",
        "the texture \"b.png\"",
        "the texture \"absent.png\"",
        "the scale and offset of \"b.png\"",
        "the material statement \"map_Ka\"",
    ];
    assert_eq!(subjects, expected);
}
