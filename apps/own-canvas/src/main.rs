//! Pleach as one part of a web page: the program has the canvas, the context and the loop.

#[cfg(target_family = "wasm")]
mod page;

#[cfg(target_family = "wasm")]
use page::main;

#[cfg(not(target_family = "wasm"))]
fn main() {
    println!("This app is a web page. Write it with `cargo xtask web own-canvas --no-inspector`.");
}
