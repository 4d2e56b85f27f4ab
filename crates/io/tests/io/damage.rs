//! Good files, damaged at random. Each must load or be refused, with no panic and little memory.

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::{AtomicUsize, Ordering};

use fastrand::Rng;
use pleach_graph::Scene;
use pleach_io::{Loader, Measures, limits};
use pleach_motion::SceneClips;
use serde_json::Value;

use crate::samples::{las, pcd, ply};
use crate::{Folder, collada, gltf, stl, three_mf, urdf, xacro};

const ROUNDS: usize = 500;
const NUMBERS: [f64; 12] = [0.0, 1.0, 2.0, 3.0, 7.0, -1.0, 0.5, 5126.0, 4e9, 1.8e19, -3e38, 1e300];

/// Remembers the largest allocation of any test.
struct Watch(AtomicUsize);

#[global_allocator]
static WATCH: Watch = Watch(AtomicUsize::new(0));

// SAFETY: every call is passed on to the system's allocator unchanged.
unsafe impl GlobalAlloc for Watch {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        self.0.fetch_max(layout.size(), Ordering::Relaxed);
        // SAFETY: the caller's promises are those that `System` asks for.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, memory: *mut u8, layout: Layout) {
        // SAFETY: `System` made this allocation.
        unsafe { System.dealloc(memory, layout) }
    }
}

/// Loads a file and uses it, and says whether it was accepted.
fn survive(mut loader: Loader, name: &str, bytes: &[u8]) -> bool {
    let mut scene = Scene::new();
    let result = loader.load_bytes(&mut scene, name, bytes);
    match &result {
        Ok(model) => {
            scene.add(scene.root(), &model.hook).unwrap();
            _ = scene.pose(&model.hook, 0, 0.7);
            assert!(Measures::of(scene.update().occurrence(&model.hook).unwrap()).paths > 0);
        }
        Err(error) => {
            assert_eq!(error.to_string().lines().count(), 1);
            assert_eq!(scene.counts(), Scene::new().counts());
        }
    }
    assert!(WATCH.0.load(Ordering::Relaxed) as u64 <= limits::DECODED_BYTES.base);
    result.is_ok()
}

fn damage_bytes(bytes: &[u8], rng: &mut Rng) -> Vec<u8> {
    let (mut bytes, at) = (bytes.to_vec(), rng.usize(..bytes.len()));
    match rng.u8(..4) {
        0 => bytes.truncate(at),
        1 => bytes[at] ^= 1 << rng.u8(..8),
        2 => bytes[at] = rng.choice(*b"\0\xff\\/- \n#09").unwrap(),
        _ => drop(bytes.splice(at..=at, format!("{:?}", rng.choice(NUMBERS).unwrap()).bytes())),
    }
    bytes
}

/// Changes or removes one value, somewhere in a document.
fn damage_json(value: &mut Value, rng: &mut Rng) {
    match value {
        Value::Array(items) if !items.is_empty() && rng.u8(..12) > 0 => {
            damage_json(rng.choice(items.iter_mut()).unwrap(), rng);
        }
        Value::Array(items) => items.clear(),
        Value::Object(fields) if !fields.is_empty() && rng.u8(..8) > 0 => {
            damage_json(rng.choice(fields.values_mut()).unwrap(), rng);
        }
        Value::Object(fields) => fields.retain(|_, _| rng.bool()),
        other => *other = rng.choice(NUMBERS).into(),
    }
}

/// Both outcomes must occur, or the damage is not reaching the reader.
fn repeat(mut round: impl FnMut(&mut Rng) -> bool) {
    let mut rng = Rng::with_seed(1);
    let accepted = (0..ROUNDS).filter(|_| round(&mut rng)).count();
    assert!((1..ROUNDS).contains(&accepted), "{accepted} of {ROUNDS} were accepted");
}

#[test]
fn gltf_survives_damage() {
    for sample in gltf::samples() {
        repeat(|rng| survive(Loader::new(), "a.glb", &damage_bytes(&sample.glb(), rng)));
        repeat(|rng| {
            let mut file = sample.clone();
            (0..rng.u8(1..3)).for_each(|_| damage_json(&mut file.json, rng));
            survive(Loader::new(), "a.glb", &file.glb())
        });
    }
}

#[test]
fn stl_survives_damage() {
    for sample in [stl::binary("solid"), stl::text("é").into_bytes()] {
        repeat(|rng| survive(Loader::new(), "a.stl", &damage_bytes(&sample, rng)));
    }
}

#[test]
fn meshes_and_clouds_of_records_survive_damage() {
    let meshes = ply::ENCODINGS.map(|encoding| ("a.ply", ply::square(encoding)));
    let clouds = pcd::ENCODINGS.map(|encoding| ("a.pcd", pcd::cloud(encoding)));
    let surveys = [3, 7].map(|format| ("a.las", las::Survey::new(format).bytes()));
    let packed = [3, 7].map(|format| ("a.laz", las::Survey::new(format).compressed()));
    for (name, sample) in meshes.into_iter().chain(clouds).chain(surveys).chain(packed) {
        repeat(|rng| survive(Loader::new(), name, &damage_bytes(&sample, rng)));
    }
}

#[test]
fn xml_formats_survive_damage() {
    let texts = [
        ("a.urdf", urdf::ARM.into()),
        ("a.xacro", xacro::robot(xacro::MACROS)),
        ("a.dae", collada::sample()),
    ];
    for (name, sample) in texts {
        repeat(|rng| survive(Loader::new(), name, &damage_bytes(sample.as_bytes(), rng)));
    }
    repeat(|rng| {
        let model = damage_bytes(three_mf::MODEL.as_bytes(), rng);
        survive(Loader::new(), "a.3mf", &three_mf::package(&String::from_utf8_lossy(&model)))
    });
}

#[test]
fn step_survives_damage() {
    let sample = crate::step::BEARING.as_bytes();
    repeat(|rng| survive(Loader::new().tolerance(0.01), "a.step", &damage_bytes(sample, rng)));
}

#[test]
fn obj_and_mtl_survive_damage() {
    let obj = "mtllib a.mtl\no é\nv 0 2 0 1 0 0\nv 1 1 0\nv 0 0 \\\n0\nv 3 1 0\nvt 0 1\nvn 0 0 1\n\
        usemtl m\ns 1\nf 1 2 3 4\ng h\nf -1/1/1 2/1/1 3/1/1\nl 1 2 3\np 4";
    let mtl = "newmtl m\nKd 1 0 0\nNs 9\nd 0.5\nillum 2\nmap_Kd -s 1 2 -clamp on é.png\n\
        map_d -imfchan r é.png\nbump -bm 2 é.png\nPr 0,5\nmap_Pm é.png";
    let folder = Folder::new();
    folder.write("é.png", crate::images::flag(image::ImageFormat::Png));
    repeat(|rng| {
        folder.write("a.mtl", damage_bytes(mtl.as_bytes(), rng));
        survive(Loader::new().root(folder.path("")), "a.obj", &damage_bytes(obj.as_bytes(), rng))
    });
}
