//! What GL itself has to say, through `KHR_debug`: its messages, and which objects are alive.

use pleach::glow::{self, HasContext};
use pleach::prelude::*;

/// Each kind of object, with how many there are.
pub(crate) type Census = [(&'static str, usize); 8];

/// Turns on every kind of message, and makes sure by a bad call that they arrive.
pub(crate) fn listen(headless: &Headless) -> pleach::Result<()> {
    let gl = headless.gl()?;
    if !gl.supports_debug() {
        return Err(pleach::Error::new("this GL has no KHR_debug"));
    }
    // SAFETY: the context is current, and a bad capability is only an error.
    unsafe {
        gl.enable(glow::DEBUG_OUTPUT);
        gl.enable(glow::DEBUG_OUTPUT_SYNCHRONOUS);
        gl.debug_message_control(glow::DONT_CARE, glow::DONT_CARE, glow::DONT_CARE, &[], true);
        gl.enable(glow::TRIANGLES);
    }
    match hear_nothing(headless) {
        Ok(()) => Err(pleach::Error::new("GL gave no message for a bad call")),
        Err(_) => Ok(()),
    }
}

/// Fails with any messages that GL has logged since the last call.
pub(crate) fn hear_nothing(headless: &Headless) -> pleach::Result<()> {
    let gl = headless.gl()?;
    // SAFETY: the context is current.
    let messages = unsafe {
        let count = gl.get_parameter_i32(glow::DEBUG_LOGGED_MESSAGES);
        if count == 0 {
            return Ok(());
        }
        gl.get_error();
        gl.get_debug_message_log(count as u32)
    };
    Err(pleach::Error::new(format!("GL says {messages:?}")))
}

/// Asks GL about every name that it may have given out.
pub(crate) fn census(headless: &Headless) -> pleach::Result<Census> {
    /// A driver that uses names again may have live ones above the next that it gives.
    const MARGIN: u32 = 1 << 14;
    let gl = headless.gl()?;
    macro_rules! count {
        ($kind:ident, $create:ident($($argument:expr)?), $delete:ident) => {{
            let next = gl.$create($($argument)?).map_err(pleach::Error::new)?;
            gl.$delete(next);
            // Taking the label off a name is an error unless it names an object of that kind.
            let is_alive = |&name: &u32| {
                gl.object_label(glow::$kind, name, None::<&str>);
                gl.get_error() == glow::NO_ERROR
            };
            (1..next.0.get() + MARGIN).filter(is_alive).count()
        }};
    }
    // SAFETY: the context is current, and no pointer is passed.
    unsafe {
        gl.disable(glow::DEBUG_OUTPUT);
        let census = [
            ("buffers", count!(BUFFER, create_buffer(), delete_buffer)),
            ("vertex arrays", count!(VERTEX_ARRAY, create_vertex_array(), delete_vertex_array)),
            ("textures", count!(TEXTURE, create_texture(), delete_texture)),
            ("samplers", count!(SAMPLER, create_sampler(), delete_sampler)),
            ("programs", count!(PROGRAM, create_program(), delete_program)),
            ("shaders", count!(SHADER, create_shader(glow::VERTEX_SHADER), delete_shader)),
            ("framebuffers", count!(FRAMEBUFFER, create_framebuffer(), delete_framebuffer)),
            ("renderbuffers", count!(RENDERBUFFER, create_renderbuffer(), delete_renderbuffer)),
        ];
        gl.enable(glow::DEBUG_OUTPUT);
        Ok(census)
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
    assert!(hear_nothing(&headless).unwrap_err().to_string().contains("glLineWidth"));
    Ok(())
}
