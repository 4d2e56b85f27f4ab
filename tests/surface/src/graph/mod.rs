//! The cases of `pleach-graph`.

mod deform;
mod draw;
mod edit;
mod history;
mod read;
mod shapes;
mod style;

use crate::harness::Surface;

pub(crate) fn cases(surface: &mut Surface) {
    edit::cases(surface);
    read::cases(surface);
    style::cases(surface);
    history::cases(surface);
    deform::cases(surface);
    draw::cases(surface);
}
