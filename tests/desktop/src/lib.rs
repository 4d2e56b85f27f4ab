//! X servers and Wayland compositors of a test's own, and programs running on them.
//!
//! Each process ends when its value is dropped. Whatever goes wrong fails the test.

mod compositor;
mod desktop;
mod program;
mod x_server;

use std::time::{Duration, Instant};

pub use compositor::Compositor;
pub use desktop::Desktop;
pub use program::{Running, hide_libraries, program};
pub use x_server::XServer;

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

/// The first value from `look` that `is_ready`.
#[track_caller]
pub fn wait_until<T>(mut look: impl FnMut() -> T, is_ready: impl Fn(&T) -> bool) -> T {
    let deadline = Instant::now() + PATIENCE;
    loop {
        let seen = look();
        if is_ready(&seen) {
            return seen;
        }
        assert!(Instant::now() < deadline, "what the test waits for never came");
        std::thread::sleep(Duration::from_millis(50));
    }
}
