//! The system's fonts, for names in scripts that the built-in one lacks.

use std::sync::Arc;

use egui::epaint::text::{FallbackRequest, FontData, FontInsert};
use egui::{Context, Id};
use pleach_text::SystemFont;

/// Has a context look among them for any character that it lacks. A second call does nothing.
pub(crate) fn install(context: &Context) {
    let id = Id::unique("pleach system fonts");
    if !context.data_mut(|data| std::mem::replace(data.get_temp_mut_or_default(id), true)) {
        context.add_font_provider(Arc::new(font_for));
    }
}

fn font_for(request: &FallbackRequest<'_>) -> Option<FontInsert> {
    let font = SystemFont::with(request.cluster.chars().next()?)?;
    let data = FontData::from_blob(Arc::new(font.clone()), font.index());
    Some(FontInsert::new(font.name(), data, Vec::new()))
}
