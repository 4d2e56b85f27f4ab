//! The conversation with a running subject.

use std::{
    fs,
    io::{BufRead, BufReader, Write},
    path::PathBuf,
    process::{Child, ChildStdin, ChildStdout, Command, Stdio},
};

use anyhow::{Context, Result, ensure};
use image::RgbaImage;
use pleach_workload::{Unsupported, View};
use serde::Deserialize;

use crate::output_dir;

/// A subject's times and answers for some frames.
#[derive(Deserialize)]
pub(crate) struct Reply {
    pub(crate) ms: Vec<f64>,
    pub(crate) answers: Vec<f64>,
}

pub(crate) struct Process {
    child: Child,
    requests: ChildStdin,
    replies: BufReader<ChildStdout>,
}

impl Process {
    /// Starts a subject and waits until it is ready.
    pub(crate) fn start(command: &mut Command) -> Result<Self> {
        command.env("PICTURE", picture_file());
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let (requests, replies) =
            child.stdin.take().zip(child.stdout.take()).context("no pipes")?;
        let mut process = Self { child, requests, replies: BufReader::new(replies) };
        process.reply()?;
        Ok(process)
    }

    /// Has the subject do `count` frames of some work, from frame `first`.
    pub(crate) fn run(&mut self, verb: &str, first: usize, count: usize) -> Result<Reply> {
        self.requests.write_all(format!("{verb} {first} {count}\n").as_bytes())?;
        self.set_paused(false);
        let reply = self.reply();
        self.set_paused(true);
        reply
    }

    /// Between requests, a garbage collector's threads would take the cores from another subject.
    #[cfg_attr(not(target_os = "linux"), expect(unused_variables))]
    fn set_paused(&self, paused: bool) {
        #[cfg(target_os = "linux")]
        // SAFETY: the child has not been waited for, so the id is still its own.
        unsafe {
            libc::kill(self.child.id() as i32, if paused { libc::SIGSTOP } else { libc::SIGCONT });
        }
    }

    pub(crate) fn once(&mut self, verb: &str) -> Result<Reply> {
        self.run(verb, 0, 1)
    }

    /// The size of the subject's resident set, on systems that tell it as Linux does.
    pub(crate) fn resident_bytes(&self) -> Option<f64> {
        self.status_bytes("VmRSS:")
    }

    /// The largest that it has been.
    pub(crate) fn peak_bytes(&self) -> Option<f64> {
        self.status_bytes("VmHWM:")
    }

    fn status_bytes(&self, label: &str) -> Option<f64> {
        let status = fs::read_to_string(format!("/proc/{}/status", self.child.id())).ok()?;
        let kibibytes = status.split_whitespace().skip_while(|&word| word != label).nth(1)?;
        Some(1024.0 * kibibytes.parse::<f64>().ok()?)
    }

    fn reply(&mut self) -> Result<Reply> {
        let mut line = String::new();
        ensure!(self.replies.read_line(&mut line)? > 0, "the subject stopped without a reply");
        let reply: Option<Reply> = serde_json::from_str(&line).context("unreadable reply")?;
        Ok(reply.ok_or(Unsupported)?)
    }
}

/// The picture that a subject last drew for a `picture` request.
pub(crate) fn last_picture() -> Result<RgbaImage> {
    RgbaImage::from_raw(View::WIDTH, View::HEIGHT, fs::read(picture_file())?)
        .context("the picture is too small")
}

fn picture_file() -> PathBuf {
    output_dir().join("picture.rgba")
}

impl Drop for Process {
    fn drop(&mut self) {
        // A subject has nothing to save, and these fail only if it has ended already.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
