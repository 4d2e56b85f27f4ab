//! Which device draws.

use std::fmt;

use glow::HasContext;

/// The GPU, or the software, behind a GL context.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct DeviceInfo {
    /// `GL_RENDERER`, such as `llvmpipe (LLVM 15.0.6, 256 bits)`.
    pub name: String,
    /// `GL_VENDOR`.
    pub vendor: String,
    /// `GL_VERSION`, which usually has the driver's version too.
    pub version: String,
}

impl DeviceInfo {
    /// The environment variable that chooses a device where a program does not.
    pub const VARIABLE: &str = "PLEACH_DEVICE";

    /// The choice that [that variable](Self::VARIABLE) holds, unless it is unset or empty.
    pub fn chosen_by_environment() -> Option<String> {
        let choice = std::env::var_os(Self::VARIABLE)?;
        (!choice.is_empty()).then(|| choice.to_string_lossy().into_owned())
    }

    /// Whether `choice` names this device, which is at `position` among those on offer. One or two
    /// digits are a position, from 0. Anything else is part of a name or a vendor, in any case.
    pub fn is_chosen_by(&self, choice: &str, position: usize) -> bool {
        match choice.parse::<usize>() {
            Ok(number) if choice.len() <= 2 => number == position,
            _ => {
                let choice = choice.to_lowercase();
                [&self.name, &self.vendor].iter().any(|own| own.to_lowercase().contains(&choice))
            }
        }
    }

    /// Whether it is one of the known rasterisers that run on the CPU.
    pub fn is_software(&self) -> bool {
        ["llvmpipe", "softpipe", "SwiftShader"].iter().any(|name| self.name.contains(name))
    }

    /// # Safety
    /// `gl` is current.
    pub(crate) unsafe fn read(gl: &glow::Context) -> Self {
        // SAFETY: the caller's promise.
        let text = |parameter| unsafe { gl.get_parameter_string(parameter) };
        // A browser gives its own names, unless it is asked in this way.
        let [name, vendor] = match gl.supported_extensions().contains("WEBGL_debug_renderer_info") {
            true => [0x9246, 0x9245],
            false => [glow::RENDERER, glow::VENDOR],
        };
        Self { name: text(name), vendor: text(vendor), version: text(glow::VERSION) }
    }
}

/// Writes the name and the version on one line.
impl fmt::Display for DeviceInfo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let api = if self.version.starts_with(char::is_alphabetic) { "" } else { "OpenGL " };
        write!(f, "{}, {api}{}", self.name, self.version)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_short_number_is_a_position_and_a_long_one_is_part_of_a_name() {
        let gpu = DeviceInfo {
            name: "GeForce RTX 4090".into(),
            vendor: "NVIDIA Corporation".into(),
            version: "4.6.0".into(),
        };
        let chosen = ["1", "4090", "geforce", "Nvidia", "0", "40", "radeon"]
            .map(|choice| gpu.is_chosen_by(choice, 1));
        assert_eq!(chosen, [true, true, true, true, false, false, false]);
        assert_eq!(gpu.to_string(), "GeForce RTX 4090, OpenGL 4.6.0");
    }
}
