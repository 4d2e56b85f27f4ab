//! The slider of the exploded view.

use egui::Ui;

use crate::context::PanelContext;
use crate::requests::Request;
use crate::widgets::form::slider;

/// At the slider's end, the parts are four times as far from the middle.
const MOST: f64 = 3.0;

#[derive(Default)]
pub(super) struct Explode {
    amount: f64,
}

impl Explode {
    pub(super) fn show(&mut self, ui: &mut Ui, cx: &mut PanelContext<'_>) {
        if !cx.view.is_exploded() {
            self.amount = 0.0;
        }
        if slider(ui, "Spread", &mut self.amount, 0.0..=MOST, "") {
            cx.request(Request::Explode(self.amount));
        }
    }
}
