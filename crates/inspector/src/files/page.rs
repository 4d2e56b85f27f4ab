//! What comes to the inspector from a web page: files that are dropped or chosen, and the clipboard.

use std::path::PathBuf;

use egui::{Event, OutputCommand, PlatformOutput};
use pleach_io::Format;
use pleach_viewer::Remote;
use wasm_bindgen::prelude::*;

use super::dialogs::request_for;
use super::{FileRequest, Purpose};
use crate::requests::Request;

#[wasm_bindgen(module = "/src/files/page.js")]
extern "C" {
    fn listen(wake: JsValue);
    fn choose_files();
    fn take_chosen() -> Vec<String>;
    fn take_dropped() -> Vec<String>;
    fn take_pasted() -> Option<String>;
    fn copy_text(text: &str);
    fn ask_for_clipboard();
    fn set_unsaved(is_unsaved: bool);
}

#[derive(Default)]
pub(crate) struct Page {
    is_listening: bool,
    /// What the browser's own chooser was last opened for.
    purpose: Option<Purpose>,
}

impl Page {
    pub(super) fn choose(&mut self, purpose: Purpose) {
        self.purpose = Some(purpose);
        choose_files();
    }

    pub(super) fn take_request(&mut self) -> Option<Request> {
        let paths = |names: Vec<String>| Vec::from_iter(names.into_iter().map(PathBuf::from));
        let dropped = paths(take_dropped());
        if !dropped.is_empty() {
            return Some(Request::File(FileRequest::Drop(dropped)));
        }
        // The others are what a model refers to.
        let chosen =
            paths(take_chosen()).into_iter().min_by_key(|path| Format::of(path).is_none())?;
        Some(request_for(self.purpose.take()?, chosen))
    }

    /// Call it after each step. The browser asks before it closes a page that has unsaved edits.
    pub(crate) fn end_step(&mut self, viewer: impl FnOnce() -> Remote, has_unsaved_edits: bool) {
        if !std::mem::replace(&mut self.is_listening, true) {
            let viewer = viewer();
            listen(Closure::<dyn Fn()>::new(move || _ = viewer.wake()).into_js_value());
        }
        set_unsaved(has_unsaved_edits);
    }
}

pub(crate) fn pasted() -> Option<Event> {
    take_pasted().map(Event::Paste)
}

/// Gives the system's clipboard what has been copied, or asks it for a paste.
pub(crate) fn use_clipboard(output: &PlatformOutput, wants_paste: bool) {
    for command in &output.commands {
        if let OutputCommand::CopyText(text) = command {
            copy_text(text);
        }
    }
    if wants_paste {
        ask_for_clipboard();
    }
}
