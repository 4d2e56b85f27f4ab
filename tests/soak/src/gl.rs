//! What GL itself has to say: its errors and debug messages, and which objects are alive.

use std::ffi::{CStr, c_void};

use pleach::glow::{self, HasContext};
use pleach::prelude::*;

/// Each kind of object, with how many there are.
pub(crate) type Census = [(&'static str, usize); 8];

/// Turns on the messages about faults, where there is `KHR_debug`, and makes sure by a bad call that
/// a fault is heard. NVIDIA's remarks on where it keeps buffers and when it recompiles are left out.
pub(crate) fn listen(headless: &Headless) -> pleach::Result<()> {
    const ANY: u32 = glow::DONT_CARE;
    let gl = headless.gl()?;
    // SAFETY: the context is current, and a bad capability is only an error.
    unsafe {
        if gl.supports_debug() {
            gl.enable(glow::DEBUG_OUTPUT);
            gl.enable(glow::DEBUG_OUTPUT_SYNCHRONOUS);
            gl.debug_message_control(ANY, ANY, ANY, &[], true);
            gl.debug_message_control(ANY, ANY, glow::DEBUG_SEVERITY_NOTIFICATION, &[], false);
            gl.debug_message_control(ANY, glow::DEBUG_TYPE_PERFORMANCE, ANY, &[], false);
        }
        gl.enable(glow::TRIANGLES);
    }
    match hear_nothing(headless) {
        Ok(()) => Err(pleach::Error::new("GL said nothing of a bad call")),
        Err(_) => Ok(()),
    }
}

/// Fails with any error or messages that GL has recorded since the last call.
pub(crate) fn hear_nothing(headless: &Headless) -> pleach::Result<()> {
    let gl = headless.gl()?;
    // SAFETY: the context is current.
    let error = unsafe { gl.get_error() };
    let mut messages = Vec::new();
    if gl.supports_debug() {
        // SAFETY: likewise.
        messages = unsafe {
            gl.get_debug_message_log(gl.get_parameter_i32(glow::DEBUG_LOGGED_MESSAGES) as u32)
        };
    }
    if error == glow::NO_ERROR && messages.is_empty() {
        return Ok(());
    }
    Err(pleach::Error::new(format!("GL has error {error:#x}, and says {messages:?}")))
}

/// Asks GL about every name that it may have given out.
pub(crate) fn census(headless: &Headless) -> pleach::Result<Census> {
    /// A driver that uses names again may have live ones above the next that it gives.
    const MARGIN: u32 = 1 << 14;
    type IsObject = unsafe extern "system" fn(name: u32) -> u8;
    let gl = headless.gl()?;
    let count_below = |end: u32, function: &CStr| {
        // SAFETY: the context is current, and every GL that Pleach runs on has these functions.
        unsafe {
            let is_object =
                std::mem::transmute::<*const c_void, IsObject>(headless.address_of(function));
            (1..end).filter(|&name| is_object(name) != 0).count()
        }
    };
    macro_rules! count {
        ($is:literal, $create:ident($($argument:expr)?), $delete:ident) => {{
            let next = gl.$create($($argument)?).map_err(pleach::Error::new)?;
            gl.$delete(next);
            count_below(next.0.get() + MARGIN, $is)
        }};
    }
    // SAFETY: the context is current, and no pointer is passed.
    unsafe {
        Ok([
            ("buffers", count!(c"glIsBuffer", create_buffer(), delete_buffer)),
            (
                "vertex arrays",
                count!(c"glIsVertexArray", create_vertex_array(), delete_vertex_array),
            ),
            ("textures", count!(c"glIsTexture", create_texture(), delete_texture)),
            ("samplers", count!(c"glIsSampler", create_sampler(), delete_sampler)),
            ("programs", count!(c"glIsProgram", create_program(), delete_program)),
            ("shaders", count!(c"glIsShader", create_shader(glow::VERTEX_SHADER), delete_shader)),
            ("framebuffers", count!(c"glIsFramebuffer", create_framebuffer(), delete_framebuffer)),
            (
                "renderbuffers",
                count!(c"glIsRenderbuffer", create_renderbuffer(), delete_renderbuffer),
            ),
        ])
    }
}

#[test]
fn objects_and_bad_calls_that_the_renderer_knows_nothing_of_are_noticed() -> pleach::Result<()> {
    let headless = Headless::new()?;
    listen(&headless)?;
    let (before, gl) = (census(&headless)?, headless.gl()?);
    // SAFETY: the context is current.
    unsafe {
        gl.bind_buffer(glow::ARRAY_BUFFER, gl.create_buffer().ok());
        gl.bind_vertex_array(gl.create_vertex_array().ok());
    }
    let grown = census(&headless)?.into_iter().zip(before).map(|(now, was)| now.1 - was.1);
    assert_eq!(Vec::from_iter(grown), [1, 1, 0, 0, 0, 0, 0, 0]);
    hear_nothing(&headless)?;
    // SAFETY: likewise.
    unsafe { gl.line_width(-1.0) };
    assert!(hear_nothing(&headless).unwrap_err().to_string().contains("error 0x501"));
    Ok(())
}
