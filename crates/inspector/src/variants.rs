//! The Variants menu, which a scene has if one of its models has several sets of materials.

use egui::{ScrollArea, Ui};
use pleach_io::Variants;

use crate::context::PanelContext;
use crate::editor::edit::Edit;
use crate::requests::Request;
use crate::text::short_name;

pub(crate) fn menu(ui: &mut Ui, cx: &mut PanelContext<'_>) {
    let view = cx.view;
    if view.attachments::<Variants>().next().is_none() {
        return;
    }
    ui.menu_button("Variants", |ui| {
        let Ok(root) = view.node(view.root()) else { return };
        let attached = root.subgraph().filter_map(|node| node.attachment::<Variants>());
        let chosen = std::collections::HashSet::<_>::from_iter(attached.map(Variants::chosen));
        let names = Variants::names(root).into_iter().map(Some);
        ScrollArea::vertical().max_height(300.0).show(ui, |ui| {
            for name in [None].into_iter().chain(names) {
                let label = name.as_deref().map_or("Default".into(), short_name);
                if ui.radio(chosen.contains(&name.as_deref()), label).clicked() {
                    cx.request(Request::Edit(view.root_path(), Edit::ChooseVariant(name)));
                }
            }
        });
    });
}
