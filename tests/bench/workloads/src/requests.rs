//! A subject's side of the conversation with the harness.

use std::{env, fs, io, time::Instant};

use anyhow::{Context, Result, bail};

use crate::Unsupported;

/// Answers requests until standard input ends.
///
/// Each line of input is a request, `VERB FIRST COUNT`, for `COUNT` frames from frame `FIRST`. Each
/// line of output is its reply, `{"ms": [...], "answers": [...]}`, with a time for every frame, or
/// `null` if the subject does not do that. An empty reply comes first, once the subject is ready.
pub fn answer_requests(mut answer: impl FnMut(&str, usize, usize) -> Result<Reply>) -> Result<()> {
    Reply::default().print();
    for request in io::stdin().lines() {
        let request = request?;
        let [verb, first, count] = request.split_whitespace().collect::<Vec<_>>()[..] else {
            bail!("expected VERB FIRST COUNT, not {request:?}");
        };
        match answer(verb, first.parse()?, count.parse()?) {
            Ok(reply) => reply.print(),
            Err(error) if error.is::<Unsupported>() => println!("null"),
            Err(error) => return Err(error.context(request)),
        }
    }
    Ok(())
}

/// Hands the harness a picture's RGBA bytes, top row first, in the file that `$PICTURE` names.
pub fn write_picture(rgba: &[u8]) -> Result<()> {
    Ok(fs::write(env::var_os("PICTURE").context("PICTURE names no file")?, rgba)?)
}

/// What a subject says of some frames.
#[derive(Default)]
pub struct Reply {
    /// The time of each.
    pub ms: Vec<f64>,
    /// What the harness checks.
    pub answers: Vec<f64>,
}

impl Reply {
    /// Times some work. Each piece is compiled as a function of its own, with the subject inlined.
    #[inline(never)]
    pub fn time<T>(&mut self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        let start = Instant::now();
        let result = work();
        self.ms.push(start.elapsed().as_secs_f64() * 1e3);
        result
    }

    fn print(&self) {
        println!(r#"{{"ms": {:?}, "answers": {:?}}}"#, self.ms, self.answers);
    }
}
