//! The cases of `pleach-graph`.

mod deform;
mod draw;
mod edit;
mod history;
mod read;
mod shapes;
mod style;

use crate::harness::Suite;

pub(crate) fn cases(suite: &mut Suite) {
    edit::cases(suite);
    read::cases(suite);
    style::cases(suite);
    history::cases(suite);
    deform::cases(suite);
    draw::cases(suite);
}
