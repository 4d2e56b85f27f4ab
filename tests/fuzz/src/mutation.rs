//! One call of a mutator, and the mutations of bytes and of words.

use fastrand::Rng;

/// Numbers at the edges of the types that hold them.
pub(crate) const EDGES: [f64; 22] = [
    0.0,
    -0.0,
    1.0,
    2.0,
    3.0,
    4.0,
    -1.0,
    0.5,
    255.0,
    65_535.0,
    65_536.0,
    2_147_483_647.0,
    4_294_967_296.0,
    1e19,
    3.4e38,
    -3.4e38,
    1.7e308,
    -1.7e308,
    1e-20,
    1e-45,
    5e-324,
    1e9,
];

/// Changes a file in place.
pub type Mutation = fn(&mut Vec<u8>, &mut Rng);

/// The body of a `fuzz_mutator!`: changes the input, or else a seed.
#[macro_export]
macro_rules! mutator {
    ($seeds:expr, $mutation:expr) => {
        libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| {
            static SEEDS: std::sync::LazyLock<Vec<Vec<u8>>> = std::sync::LazyLock::new($seeds);
            let mut rng = fastrand::Rng::with_seed(seed.into());
            let is_fresh = size < 8 || rng.u8(..50) == 0;
            let mut file =
                if is_fresh { rng.choice(&*SEEDS).unwrap() } else { &data[..size] }.to_vec();
            ($mutation as $crate::Mutation)(&mut file, &mut rng);
            file.truncate(most);
            data[..file.len()].copy_from_slice(&file);
            file.len()
        });
    };
}

/// One of libFuzzer's own mutations, or an awkward `f32` on a boundary of four bytes.
pub fn mutate_bytes(file: &mut Vec<u8>, rng: &mut Rng) {
    if rng.u8(..4) == 0
        && let Some(word) = rng.choice(file.as_chunks_mut().0)
    {
        *word = (rng.choice(EDGES).unwrap() as f32).to_le_bytes();
        return;
    }
    let size = file.len();
    file.resize(size + 64, 0);
    let size = libfuzzer_sys::fuzzer_mutate(file, size, size + 64);
    file.truncate(size);
}

/// Repeats or drops a line, or replaces a word with a number or with another of the file's words.
pub fn mutate_words(file: &mut Vec<u8>, rng: &mut Rng) {
    let by_line = rng.bool();
    let ends_piece = |byte: &u8| *byte == b'\n' || !by_line && b" /\"".contains(byte);
    let mut pieces = Vec::from_iter(file.split_inclusive(ends_piece).map(<[u8]>::to_vec));
    if pieces.is_empty() || rng.u8(..3) == 0 {
        return mutate_bytes(file, rng);
    }
    let [at, other] = [(); 2].map(|()| rng.usize(..pieces.len()));
    let end = char::from(pieces[at][pieces[at].len() - 1]);
    match rng.u8(..4) {
        0 => drop(pieces.remove(at)),
        1 => pieces.insert(at, pieces[other].clone()),
        2 => pieces[at] = format!("{}{end}", rng.i8(-9..10)).into(),
        _ => pieces[at] = format!("{:e}{end}", rng.choice(EDGES).unwrap()).into(),
    }
    *file = pieces.concat();
}
