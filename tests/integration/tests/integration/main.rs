//! Whole programs, run as their users run them.

mod dependencies;
mod headless;
#[cfg(target_os = "linux")]
mod inspector;
#[cfg(target_os = "linux")]
mod lacking;
#[cfg(target_os = "linux")]
mod tools;
#[cfg(target_os = "linux")]
mod wayland;
#[cfg(target_os = "linux")]
mod window;

use std::process::Command;

/// The probe program, with no display.
fn probe() -> Command {
    pleach_desktop::program(env!("CARGO_BIN_EXE_probe"))
}

/// Whether the middle is all in one channel, and the far corner is background.
#[cfg(target_os = "linux")]
fn shows_cube(picture: &image::RgbImage, channel: usize) -> bool {
    const BACKGROUND: [u8; 3] = [0x2a, 0x30, 0x3c];
    let (width, height) = picture.dimensions();
    let middle = picture[(width / 2, height / 2)].0;
    let corner = picture[(width - 1, height - 1)].0;
    (0..3).all(|index| (middle[index] > 80) == (index == channel))
        && corner.iter().zip(BACKGROUND).all(|(&seen, expected)| seen.abs_diff(expected) <= 1)
}
