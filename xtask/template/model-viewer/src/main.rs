//! The viewer in a model's page.

use pleach::prelude::*;

fn main() -> pleach::Result<()> {
    Viewer::open_in_background(pleach::viewer::web::files(), |_| Loader::new(), |_| {})?.show()
}
