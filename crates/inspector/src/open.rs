//! Starting a viewer from files.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use pleach_graph::{Failure, Scene};
use pleach_io::{Loader, Warning};
use pleach_viewer::FileOverlay;

use crate::files::{Reason, file_names, read};
use crate::{Inspector, InspectorOverlay, Viewer};

impl FileOverlay for InspectorOverlay {
    type Loader = Loader<'static>;
    type Warning = Warning;

    fn open_files(
        paths: Vec<PathBuf>,
        loader: impl Fn(&Path) -> Loader<'static> + Send + Sync + 'static,
    ) -> Result<Viewer, Failure> {
        let mut inspector = Inspector::default();
        inspector.files.document.loaders = Arc::new(loader);
        let title = file_names(&paths);
        let read = read(paths, &inspector.files.document.loaders, |_| {})?;
        Ok(titled(inspector.files.adopt(read), inspector, title))
    }

    fn start_opening(
        paths: Vec<PathBuf>,
        loader: impl Fn(&Path) -> Loader<'static> + Send + Sync + 'static,
        on_read: impl FnOnce(&[(PathBuf, Warning)]) + Send + 'static,
    ) -> Result<Viewer, Failure> {
        let mut inspector = Inspector::default();
        inspector.files.document.loaders = Arc::new(loader);
        let title = file_names(&paths);
        inspector.files.start_opening(Reason::Start(None), paths, on_read)?;
        Ok(titled(Scene::new(), inspector, title))
    }

    fn report(inspector: &Inspector) -> &[(PathBuf, Warning)] {
        &inspector.files.document.report
    }
}

fn titled(scene: Scene, inspector: Inspector, title: String) -> Viewer {
    let viewer = Viewer::with_overlay(scene, inspector);
    if title.is_empty() { viewer } else { viewer.title(title) }
}
