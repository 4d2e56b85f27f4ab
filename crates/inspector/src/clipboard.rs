//! Nodes as text, for the system's clipboard. The text is a glTF file, so another window can paste it.

use pleach_graph::{Appearance, Content, Failure, Keep, Local, PathId, Scene};
use pleach_io::{Container, Extras, Loader, Model, Save, Warning};
use pleach_motion::Rig;

/// X11 passes no more than 16 MiB in one piece.
const MOST_BYTES: usize = 8 << 20;

/// The text for some paths, none of which is below another, and what it leaves out.
pub(crate) fn copy(scene: &mut Scene, paths: &[PathId]) -> Result<(String, Vec<Warning>), Failure> {
    let mut snapshot = scene.snapshot();
    if paths != [scene.root_path()] {
        keep_only(&mut snapshot, paths)?;
    }
    let (bytes, left_out) = snapshot.save_bytes(Container::Gltf)?;
    if bytes.len() > MOST_BYTES {
        return Err(Failure::new(
            "the clipboard takes up to 8 MiB; duplicate it, or save and import it",
        ));
    }
    Ok((String::from_utf8(bytes)?, left_out))
}

/// Leaves a scene with a plain root, and copies of some paths under that.
fn keep_only(scene: &mut Scene, paths: &[PathId]) -> Result<(), Failure> {
    let root = scene.root();
    let copies = paths.iter().map(|&path| Ok(scene.duplicate_occurrence(path)?.hook));
    let copies = copies.collect::<Result<Vec<_>, Failure>>()?;
    for edge in Vec::from_iter(scene.node(root)?.children().map(|edge| edge.id)) {
        scene.remove(edge)?;
    }
    scene.edit_path(root)?.clear()?;
    let mut node = scene.edit(root)?;
    node.set_local(Local::default())?.set_content(Content::Empty)?.set_control(None)?;
    node.set_appearance(Appearance::default())?;
    node.remove_attachment::<Extras>();
    node.remove_attachment::<Rig>();
    scene.add_all(root, &copies)?;
    Ok(())
}

/// The text's nodes, not attached yet. It can refer to no file.
pub(crate) fn read(scene: &mut Scene, text: &str) -> Result<Model, Failure> {
    if !text.trim_start().starts_with('{') {
        return Err(Failure::new("the clipboard has text, and no nodes"));
    }
    Ok(Loader::new().load_bytes(scene, "clipboard.gltf", text.as_bytes())?)
}

/// Adds a model's nodes under a path, without the group round them if that does nothing. Returns
/// the path of the last.
pub(crate) fn paste(
    scene: &mut Scene,
    parent: PathId,
    model: &Model,
) -> Result<Option<PathId>, Failure> {
    let node = scene.path(parent)?.node().id();
    let group = model.add_to(scene, node)?;
    let wrapper = scene.node(group)?;
    if wrapper.local() == Local::default()
        && *wrapper.content() == Content::Empty
        && wrapper.control().is_none()
        && wrapper.appearance().is_empty()
        && wrapper.attachment_types().next().is_none()
    {
        for edge in Vec::from_iter(wrapper.children().map(|edge| edge.id)) {
            scene.move_to(edge, node, Keep::Local)?;
        }
        scene.remove(group)?;
    }
    Ok(scene.path(parent)?.children().last().map(|path| path.id()))
}
