use std::io::Cursor;

use image::{ImageEncoder, ImageFormat, Rgb, RgbImage, Rgba, RgbaImage};
use pleach_graph::{Pixels, Texture};
use pleach_io::{Cause, FromImageFile, IMAGE_EXTENSIONS};

/// Red on top and blue below.
pub(crate) fn flag(format: ImageFormat) -> Vec<u8> {
    let image =
        RgbImage::from_fn(16, 32, |_, y| Rgb(if y < 16 { [255, 0, 0] } else { [0, 0, 255] }));
    let mut bytes = Cursor::new(Vec::new());
    image.write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

#[test]
fn each_format_is_read_top_row_first() {
    // KTX2 has no encoder here, and has tests of its own.
    let endings = IMAGE_EXTENSIONS.iter().filter(|&&ending| ending != "ktx2");
    for format in endings.map(|ending| ImageFormat::from_extension(ending).unwrap()) {
        let pixels = Pixels::decode(&flag(format)).unwrap();
        assert_eq!(pixels.size().to_array(), [16, 32]);
        let texels = pixels.rgba().as_chunks::<4>().0;
        let rounded = |texel: [u8; 4]| texel.map(|value| (u32::from(value) + 8) / 255);
        assert_eq!([texels[0], texels[511]].map(rounded), [[1, 0, 0, 1], [0, 0, 1, 1]]);
    }
}

#[test]
fn an_alpha_of_zero_throughout_is_padding_in_the_old_formats() {
    for (format, alpha) in [(ImageFormat::Tga, 255), (ImageFormat::Bmp, 255), (ImageFormat::Png, 0)]
    {
        let mut file = Cursor::new(Vec::new());
        RgbaImage::from_pixel(1, 1, Rgba([1, 2, 3, 0])).write_to(&mut file, format).unwrap();
        assert_eq!(Pixels::decode(file.get_ref()).unwrap().rgba(), [1, 2, 3, alpha]);
    }
}

#[test]
fn content_beats_the_extension_and_errors_name_the_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("drapeau é.JPG");
    let missing = Texture::open(&path).unwrap_err().to_string();
    assert!(missing.starts_with(&format!("{}: ", path.display())), "{missing}");
    std::fs::write(&path, flag(ImageFormat::Png)).unwrap();
    assert_eq!(Texture::open(&path).unwrap().image.pixels().0.size().y, 32);
}

#[test]
fn a_photograph_is_turned_upright() {
    let quarter_turn = b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    let mut bytes = Vec::new();
    let mut encoder = image::codecs::jpeg::JpegEncoder::new(&mut bytes);
    encoder.set_exif_metadata(quarter_turn.to_vec()).unwrap();
    encoder.encode_image(&RgbImage::new(16, 32)).unwrap();
    assert_eq!(Pixels::decode(&bytes).unwrap().size().to_array(), [32, 16]);
}

#[test]
fn a_size_far_beyond_the_file_is_refused() {
    for side in [12_000_u16, 60_000] {
        let mut jpeg = flag(ImageFormat::Jpeg);
        let frame = jpeg.windows(2).position(|marker| marker == [0xff, 0xc0]).unwrap();
        jpeg[frame + 5..frame + 9].copy_from_slice([side.to_be_bytes(); 2].as_flattened());
        let error = Pixels::decode(&jpeg).unwrap_err();
        let asked = u64::from(side).pow(2);
        assert!(matches!(error.cause, Cause::TooLarge { count, .. } if count == asked), "{error}");
    }
}

#[test]
fn damage_and_other_formats_are_told_apart() {
    let png = flag(ImageFormat::Png);
    assert!(matches!(Pixels::decode(&png[..60]).unwrap_err().cause, Cause::Malformed(_)));
    assert!(matches!(Pixels::decode(b"II*\0 a TIFF").unwrap_err().cause, Cause::Unsupported(_)));
}

#[test]
fn a_panorama_keeps_light_that_is_brighter_than_white_and_must_have_its_shape() {
    use pleach_graph::Panorama;

    let file = |width, format| {
        let sky = image::Rgb32FImage::from_fn(width, 4, |_, y| {
            [if y < 2 { 64.0 } else { 0.5 }; 3].into()
        });
        let mut file = std::io::Cursor::new(Vec::new());
        sky.write_to(&mut file, format).unwrap();
        file.into_inner()
    };
    let red = |texel: u32| (texel & 511) as f32 * 2f32.powi((texel >> 27) as i32 - 24);
    for format in [ImageFormat::Hdr, ImageFormat::OpenExr] {
        let whole = file(8, format);
        let panorama = Panorama::decode(&whole).unwrap();
        let texels = &panorama.levels()[0].texels;
        assert!(
            (red(texels[0]) - 64.0).abs() < 0.2
                && (red(texels[texels.len() - 1]) - 0.5).abs() < 0.01
        );
        let refusal = |bytes: &[u8]| Panorama::decode(bytes).unwrap_err().to_string();
        assert!(refusal(&file(6, format)).contains("twice as wide as it is high, not 6x4"));
        assert!(refusal(&whole[..whole.len() - 9]).contains("damaged"));
        assert!(Pixels::decode(&whole).unwrap_err().to_string().contains("except as a panorama"));
    }
}
