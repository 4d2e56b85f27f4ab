//! STEP files to start from, and mutations that keep a file's syntax.

#[path = "../../../crates/step/tests/step/shapes.rs"]
mod shapes;
#[path = "../../../crates/step/tests/step/writer.rs"]
mod writer;

use fastrand::Rng;

use crate::mutate_words;
use crate::mutation::EDGES;
use crate::seeds::models;

const ASSEMBLY: &[u8] = include_bytes!("../../../crates/io/tests/io/bearing.step");

/// A solid on each kind of surface, and an assembly.
pub fn seeds() -> Vec<Vec<u8>> {
    let solids = shapes::SOLIDS.map(|(_, write, ..)| {
        let mut file = writer::Writer::default();
        let solid = write(&mut file);
        file.part(&solid).into_bytes()
    });
    let found = models(&["step", "stp"]).map(|(_, file)| file);
    solids.into_iter().chain([ASSEMBLY.into()]).chain(found).collect()
}

/// Replaces one attribute with another of the file's, a reference, a flag or a number.
pub fn mutate(file: &mut Vec<u8>, rng: &mut Rng) {
    let mut pieces =
        Vec::from_iter(file.split_inclusive(|byte| b"(,)".contains(byte)).map(<[u8]>::to_vec));
    if pieces.is_empty() || rng.u8(..8) == 0 {
        return mutate_words(file, rng);
    }
    let [at, other] = [(); 2].map(|()| rng.usize(..pieces.len()));
    let end = pieces[at].pop();
    pieces[at] = match pieces[at][..] {
        [b'#', ..] => format!("#{}", rng.u32(..pieces.len() as u32 / 5 + 1)).into(),
        [b'.', b'T', b'.'] => b".F.".into(),
        [b'.', b'F', b'.'] => b".T.".into(),
        [b'-' | b'0'..=b'9', ..] if rng.bool() => {
            format!("{:?}", f64::from(rng.i8(..)) / 32.0).into()
        }
        [b'-' | b'0'..=b'9', ..] => format!("{:e}", rng.choice(EDGES).unwrap()).into(),
        _ => pieces[other].split_last().map(|(_, piece)| piece.into()).unwrap_or_default(),
    };
    pieces[at].extend(end);
    *file = pieces.concat();
}
