//! Films, turntables and large pictures.

use std::fs::{self, File};
use std::io::BufReader;

use image::codecs::gif::GifDecoder;
use image::codecs::png::PngDecoder;
use image::{AnimationDecoder, Frame, RgbaImage};

use crate::Folder;

impl Folder {
    fn frames(&self, name: &str) -> Vec<Frame> {
        let file = BufReader::new(File::open(self.path(name)).unwrap());
        let frames = match name.ends_with(".gif") {
            true => GifDecoder::new(file).unwrap().into_frames(),
            false => PngDecoder::new(file).unwrap().apng().unwrap().into_frames(),
        };
        frames.collect_frames().unwrap()
    }
}

fn seconds(frames: &[Frame]) -> f64 {
    frames.iter().map(|frame| std::time::Duration::from(frame.delay()).as_secs_f64()).sum()
}

fn mean_difference(a: &[u8], b: &[u8]) -> f64 {
    assert_eq!(a.len(), b.len());
    a.iter().zip(b).map(|(a, b)| f64::from(a.abs_diff(*b))).sum::<f64>() / a.len() as f64
}

#[test]
fn a_film_is_as_long_as_its_clip_and_has_the_pictures_of_its_times() {
    let folder = Folder::new();
    let middle = folder.picture("flag.gltf --time 1");
    for (name, more) in [("a.gif", ""), ("a.apng", ""), ("a.png", "--animated")] {
        folder.run(&format!("render flag.gltf -o {name} --size 96x64 --fps 3 {more}"));
        let frames = folder.frames(name);
        assert_eq!(frames.len(), 6, "{name}");
        assert!((seconds(&frames) - 2.0).abs() < 1e-3, "{name}: {}", seconds(&frames));
        assert!(*frames[3].buffer() == middle, "{name}");
    }
}

#[test]
fn a_transparent_gif_leaves_no_tracks() {
    let folder = Folder::new();
    folder.run("render flag.gltf -o a.gif --size 96x64 --fps 1 --background transparent");
    let last = folder.picture("flag.gltf --time 1 --background transparent");
    let covered = |picture: &RgbaImage| Vec::from_iter(picture.pixels().map(|it| it[3] >= 128));
    assert!(covered(folder.frames("a.gif")[1].buffer()) == covered(&last));
}

#[test]
fn an_mp4_plays_back_in_the_same_colours() {
    let folder = Folder::new();
    folder.run("render flag.gltf -o a.mp4 --size 96x64 --fps 3");
    let arguments = "-v error -i a.mp4 -f rawvideo -pix_fmt rgba -".split(' ');
    let played = folder.program("ffmpeg").args(arguments).output().unwrap().stdout;
    let frames = Vec::from_iter(played.chunks(96 * 64 * 4));
    assert_eq!(frames.len(), 6);
    let difference = mean_difference(frames[3], &folder.picture("flag.gltf --time 1"));
    assert!(difference < 2.0, "{difference}");
}

#[test]
fn a_film_that_fails_says_why_and_leaves_the_old_one() {
    let folder = Folder::new();
    folder.write("a.mp4", "old");
    let mut bare = folder.pleach("render flag.gltf -o a.mp4 --size 96x64");
    let said = String::from_utf8(bare.env("PATH", "").output().unwrap().stderr).unwrap();
    assert!(said.starts_with("error: cannot write a.mp4: an MP4 needs ffmpeg"), "{said}");
    for (arguments, cause) in [
        ("a.mp4 --size 95x64", "even"),
        ("a.mp4 --size 96x64 --background transparent", "transparent"),
        ("a.gif --fps 60", "at most 50"),
        ("a.avi", ".gif or .mp4"),
    ] {
        let said = folder.refusal(&format!("render flag.gltf -o {arguments}"));
        assert!(said.contains(cause), "{said}");
    }
    assert_eq!(fs::read(folder.path("a.mp4")).unwrap(), b"old");
    assert_eq!(folder.names(), ["a.mp4", "flag.bin", "flag.gltf", "flag.obj"]);
}

#[test]
fn a_turntable_goes_once_round_and_keeps_the_model_in_view() {
    let folder = Folder::new();
    folder.write("rod.obj", "v -5 0 0\nv 5 0 0\nv 5 1 0\nv 5 0 1\nf 1 2 3\nf 1 3 4\nf 1 4 2\n");
    let film = |frames: u32| {
        folder.run(&format!("render rod.obj -o a.apng --size 64x64 --turntable --frames {frames}"));
        Vec::from_iter(folder.frames("a.apng").into_iter().map(Frame::into_buffer))
    };
    let (eighths, halves) = (film(8), film(2));
    assert!(mean_difference(&eighths[4], &halves[1]) < 0.01);
    assert!(mean_difference(&eighths[0], &halves[1]) > 1.0);
    for picture in &eighths {
        let mut rim = (0..64).flat_map(|at| [(at, 0), (at, 63), (0, at), (63, at)]);
        assert!(rim.all(|at| picture[at] == picture[(0, 0)]));
    }
}

#[test]
fn a_scaled_picture_has_its_lines_in_proportion() {
    let folder = Folder::new();
    folder.write("line.obj", "v 0 0 0\nv 0 1 0\nl 1 2\n");
    let [plain, large] = [1, 4].map(|scale| {
        let picture = folder.picture(&format!("line.obj --background transparent --scale {scale}"));
        assert_eq!(picture.dimensions(), (96 * scale, 64 * scale));
        picture.pixels().map(|pixel| f64::from(pixel[3])).sum::<f64>()
    });
    assert!((large / plain - 16.0).abs() < 2.0, "{plain} and {large}");
}
