//! Pleach's side of the benchmark in a browser. `tests/browser/bench-page.js` is three.js's.

#[cfg(target_family = "wasm")]
mod page;

#[cfg(target_family = "wasm")]
use page::main;

#[cfg(not(target_family = "wasm"))]
fn main() {
    println!("This runs in a web page: see `cargo xtask browser --bench`.");
}
