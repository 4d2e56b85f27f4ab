//! Compiling and linking GLSL, and reading the driver's complaints.

use std::sync::Arc;

use glow::HasContext;

use crate::device::Device;
use crate::resources::{Attribute, Owned, Unit};
use crate::{GlError, ShaderError, ShaderStage};

/// The GLSL that a text is written in.
#[derive(Clone, Copy)]
pub(crate) enum Dialect {
    /// What GLSL 3.30 and GLSL ES 3.00 have in common.
    Portable,
    Gl45,
}

/// The text of one shader.
pub(super) struct Source<'a> {
    pub dialect: Dialect,
    pub ours: String,
    /// The user's text, which comes last and counts its lines from 1.
    pub user: Option<&'a str>,
}

impl Source<'_> {
    pub(super) fn ours(dialect: Dialect, ours: String) -> Self {
        Self { dialect, ours, user: None }
    }

    fn text(&self, is_es: bool) -> String {
        let dialect = match self.dialect {
            Dialect::Gl45 => "#version 450 core\n",
            Dialect::Portable if is_es => {
                "#version 300 es\nprecision highp float;\nprecision highp int;\n\
                 precision highp sampler2D;\n"
            }
            Dialect::Portable => "#version 330 core\n",
        };
        let mut text = [dialect, &self.ours].concat();
        if let Some(user) = self.user {
            // Our macros must not take names from the user, least of all those of a later release.
            let defined = self.ours.lines().filter_map(|line| line.strip_prefix("#define "));
            let names = defined.filter_map(|definition| definition.split([' ', '(']).next());
            let private = names.filter(|&name| name != "LIGHT_COUNT");
            text.extend(private.map(|name| format!("#undef {name}\n")));
            // GLSL 3.30 allows only ASCII, and strict compilers refuse the rest even in a comment.
            let user = user.trim_start_matches('\u{feff}').replace(|c: char| !c.is_ascii(), "?");
            text += &format!("#line 1\n{user}\n");
        }
        text
    }
}

/// Makes a program, and leaves it in use. Each sampler is on its [`Unit`], and the uniform block is at
/// binding 0.
pub(super) fn link<'a>(
    device: &Arc<Device>,
    vertex: Source,
    fragment: impl IntoIterator<Item = Source<'a>>,
) -> Result<Owned<glow::Program>, GlError> {
    let program = Owned::new(device)?;
    attach(device, program.name(), ShaderStage::Vertex, vertex)?;
    for source in fragment {
        attach(device, program.name(), ShaderStage::Fragment, source)?;
    }
    // SAFETY: see `Device`.
    unsafe {
        for (location, name) in (0..).zip(Attribute::NAMES) {
            device.bind_attrib_location(program.name(), location, name);
        }
        device.link_program(program.name());
        if !device.get_program_link_status(program.name()) {
            let log = device.get_program_info_log(program.name()).trim().to_owned();
            return Err(ShaderError { stage: ShaderStage::Link, line: None, log }.into());
        }
        device.use_program(Some(program.name()));
        for unit in Unit::all() {
            let sampler = device.get_uniform_location(program.name(), &unit.sampler());
            device.uniform_1_i32(sampler.as_ref(), unit.index() as i32);
        }
    }
    Ok(program)
}

fn attach(
    device: &Device,
    program: glow::Program,
    stage: ShaderStage,
    source: Source,
) -> Result<(), GlError> {
    let kind =
        if stage == ShaderStage::Vertex { glow::VERTEX_SHADER } else { glow::FRAGMENT_SHADER };
    let text = source.text(device.is_es);
    // SAFETY: see `Device`.
    unsafe {
        let shader = device.create_shader(kind).map_err(GlError::Driver)?;
        device.shader_source(shader, &text);
        device.compile_shader(shader);
        device.attach_shader(program, shader);
        let is_compiled = device.get_shader_compile_status(shader);
        let log = (!is_compiled).then(|| device.get_shader_info_log(shader).trim().to_owned());
        // It lives on until the program goes.
        device.delete_shader(shader);
        if let Some(log) = log {
            let line = source.user.and_then(|_| first_bad_line(&log));
            return Err(ShaderError { stage, line, log }.into());
        }
        Ok(())
    }
}

/// Drivers differ in their punctuation, but each gives a file number and then a line number.
fn first_bad_line(log: &str) -> Option<u32> {
    let error = log.lines().find(|line| line.to_lowercase().contains("error"))?;
    error.split(|c: char| !c.is_ascii_digit()).filter_map(|number| number.parse().ok()).nth(1)
}

#[cfg(test)]
mod tests {
    use super::first_bad_line;

    #[test]
    fn the_line_is_found_in_each_style_of_log() {
        assert_eq!(
            first_bad_line("0:2(1): warning: unused\n0:12(5): error: `x2' unknown"),
            Some(12)
        );
        assert_eq!(first_bad_line("0(12) : error C1008: undefined variable"), Some(12));
        assert_eq!(first_bad_line("ERROR: 0:12: 'x' : undeclared identifier"), Some(12));
        assert_eq!(first_bad_line("internal error"), None);
    }
}
