//! The edits that the inspector can make to the node at the end of a path.

use pleach_graph::{
    Appearance, Child, Content, Control, Edge, Failure, Keep, Local, Material, Node, NodeRef,
    Occurrence, PathId, Scene, Source, Sources, Surface,
};
use pleach_io::{Extras, Model, Variants};
use pleach_math::HalfSpace;
use pleach_motion::Robot;

use crate::clipboard;
use crate::text::{counted, title};

pub(crate) enum Edit {
    Rename(String),
    SetTransform(Local),
    SetContent(Content),
    SetControl(Control),
    /// Gives a camera a frame of its own shape, or none.
    SetAspect(Option<f64>),
    /// Gives the node this JSON as its extras, or takes them off.
    SetExtras(Option<String>),
    /// Changes the node's settings, or the path's if the edit is for one occurrence.
    Restyle(Restyle),
    /// Changes the path's settings.
    RestylePath(Restyle),
    /// Shows or hides the one occurrence.
    Show(bool),
    /// Hides several occurrences, whichever path it is given.
    HideMany(Vec<PathId>),
    ShowAll,
    /// Shows or hides those of the robot at and below the node.
    ShowCollisionShapes(bool),
    SetSections(Vec<HalfSpace>),
    Add(Box<Child>),
    Paste(Box<Model>),
    Delete,
    /// Deletes several, whichever path it is given.
    DeleteMany(Vec<PathId>),
    Duplicate,
    /// Shares the node under a new group beside it, which can be moved.
    Link,
    LinkUnder(PathId),
    /// Goes under a parent: before one of its children, or last.
    Move {
        parent: PathId,
        before: Option<PathId>,
    },
    MakeUnique,
    /// Shows all that is below in a variant, or in its default materials.
    ChooseVariant(Option<std::sync::Arc<str>>),
}

pub(crate) type Restyle = Box<dyn FnOnce(&mut Appearance)>;

impl Edit {
    pub(crate) fn restyle(change: impl FnOnce(&mut Appearance) + 'static) -> Self {
        Self::Restyle(Box::new(change))
    }

    /// Changes the material that one of a path's mesh parts is drawn with. A part's own is changed
    /// where it is. Any other is copied to the path's node.
    pub(crate) fn material(
        at: Occurrence<'_>,
        part: usize,
        change: impl FnOnce(&mut Material),
    ) -> Self {
        let (surface, sources) = part_surface(at, part);
        let mut material = Material::clone(surface.material);
        change(&mut material);
        let mut content = at.node().content().clone();
        match content.parts_mut().get_mut(part).filter(|_| sources.material == Source::Part) {
            Some(part) => {
                part.material = Some(material.into());
                Self::SetContent(content)
            }
            None => {
                // A material brings its colour, which must be the one that is showing.
                material.diffuse = surface.color;
                Self::restyle(|own| own.material = Some(material.into()))
            }
        }
    }

    pub(crate) fn add(child: impl Into<Child>) -> Self {
        Self::Add(Box::new(child.into()))
    }

    /// What the history calls it, as an edit of `node`.
    pub(crate) fn label(&self, node: NodeRef<'_>) -> String {
        let verb = match self {
            Self::HideMany(paths) => return format!("Hide {}", counted(paths.len(), "path")),
            Self::DeleteMany(paths) => return format!("Delete {}", counted(paths.len(), "path")),
            Self::ShowAll => return "Show all".into(),
            Self::ShowCollisionShapes(true) => "Show the collision shapes of",
            Self::ShowCollisionShapes(false) => "Hide the collision shapes of",
            Self::SetSections(_) => "Section",
            Self::Paste(_) => "Paste under",
            Self::Rename(_) => "Rename",
            Self::SetTransform(_) => "Transform",
            Self::SetContent(_) | Self::SetControl(_) | Self::SetAspect(_) => "Change",
            Self::SetExtras(_) => "Change the extras of",
            Self::Restyle(_) | Self::RestylePath(_) => "Restyle",
            Self::Show(true) => "Show",
            Self::Show(false) => "Hide",
            Self::Add(_) => "Add to",
            Self::Delete => "Delete",
            Self::Duplicate => "Duplicate",
            Self::Link | Self::LinkUnder(_) => "Link",
            Self::Move { .. } => "Move",
            Self::MakeUnique => "Unshare",
            Self::ChooseVariant(_) => "Choose the variant of",
        };
        format!("{verb} {}", title(node))
    }

    /// Makes the edit, and returns the path to select if that should change. With `only_here`, what
    /// a path cannot set for itself is first made unique. It must run inside a recording, which
    /// takes back the part that is done if the rest is refused.
    pub(crate) fn apply(
        self,
        scene: &mut Scene,
        path: PathId,
        only_here: bool,
    ) -> Result<Option<PathId>, Failure> {
        if only_here && let Some(owner) = self.owner(scene, path)? {
            scene.make_unique(owner)?;
        }
        let node = scene.path(path)?.node().id();
        match self {
            Self::Rename(name) => _ = scene.edit(node)?.set_name(name),
            Self::SetTransform(local) => _ = scene.edit(node)?.set_local(local)?,
            Self::SetContent(content) => _ = scene.edit(node)?.set_content(content)?,
            Self::SetControl(control) => _ = scene.edit(node)?.set_control(Some(control))?,
            Self::SetAspect(Some(aspect)) => _ = scene.edit(node)?.set_aspect(aspect)?,
            Self::SetAspect(None) => _ = scene.edit(node)?.clear_aspect(),
            Self::SetExtras(Some(json)) => _ = scene.edit(node)?.attach(json.parse::<Extras>()?),
            Self::SetExtras(None) => _ = scene.edit(node)?.remove_attachment::<Extras>(),
            Self::Restyle(change) if !only_here => {
                let mut settings = scene.node(node)?.appearance().clone();
                change(&mut settings);
                if settings != *scene.node(node)?.appearance() {
                    scene.edit(node)?.set_appearance(settings)?;
                }
            }
            Self::Restyle(change) | Self::RestylePath(change) => {
                let mut settings = scene.path(path)?.settings().cloned().unwrap_or_default();
                change(&mut settings);
                scene.edit_path(path)?.set_appearance(settings)?;
            }
            Self::Show(visible) => show(scene, path, visible)?,
            Self::HideMany(paths) => scene.hide(paths)?,
            Self::ShowAll => scene.show_all()?,
            Self::ShowCollisionShapes(visible) => {
                Robot::new(scene, node)?.show_collision_shapes(scene, visible)?;
            }
            Self::SetSections(planes) if planes.is_empty() => {
                _ = scene.edit(node)?.clear_sections()?
            }
            Self::SetSections(planes) => _ = scene.edit(node)?.set_sections(&planes)?,
            Self::Paste(model) => return clipboard::paste(scene, path, &model),
            Self::DeleteMany(paths) => {
                for path in paths {
                    // Under a shared parent, deleting one path may have cut another.
                    if scene.path(path).is_ok() {
                        scene.remove(last_edge(scene, path)?.0.id)?;
                    }
                }
            }
            Self::MakeUnique => _ = scene.make_unique(path)?,
            Self::ChooseVariant(name) => Variants::choose(scene, node, name.as_deref())?,
            Self::Add(child) => return add(scene, path, None, *child),
            Self::LinkUnder(parent) => return add(scene, parent, None, node),
            Self::Delete => scene.remove(last_edge(scene, path)?.0.id)?,
            Self::Duplicate => {
                let (parent, position) = position_after(scene, path)?;
                let copy = scene.duplicate_occurrence(path)?;
                if let Some(name) = scene.node(node)?.name().map(|name| format!("{name} copy")) {
                    scene.edit(&copy.hook)?.set_name(name);
                }
                return add(scene, parent, Some(position), copy.hook);
            }
            Self::Link => {
                let (parent, position) = position_after(scene, path)?;
                let holder = Node::new().name(format!("{} link", title(scene.node(node)?)));
                return add(scene, parent, Some(position), holder.child(node));
            }
            Self::Move { parent, before } => return move_to(scene, path, parent, before),
        }
        Ok(None)
    }

    /// The path to the node that the edit changes, if it changes one for all of that node's paths.
    fn owner(&self, scene: &Scene, path: PathId) -> Result<Option<PathId>, Failure> {
        Ok(match self {
            Self::Restyle(_) | Self::RestylePath(_) | Self::Show(_) | Self::LinkUnder(_) => None,
            Self::HideMany(_) | Self::ShowAll | Self::DeleteMany(_) => None,
            Self::Delete | Self::Duplicate | Self::Link | Self::Move { .. } => {
                Some(last_edge(scene, path)?.1)
            }
            _ => Some(path),
        })
    }
}

/// How a mesh part looks on a path, and where that comes from. With no such part, it is how the
/// path would make a plain mesh look.
pub(crate) fn part_surface(at: Occurrence<'_>, part: usize) -> (Surface<'_>, Sources) {
    match at.parts().nth(part) {
        Some((part, surface)) => (surface, at.sources(Some(part))),
        None => (at.surface(), at.sources(None)),
    }
}

/// A path's last edge, and the path that comes before it.
fn last_edge(scene: &Scene, path: PathId) -> Result<(Edge<'_>, PathId), Failure> {
    let path = scene.path(path)?;
    let last = path.edge().zip(path.parent().map(|parent| parent.id()));
    last.ok_or_else(|| Failure::new("the root has no parent, and must stay where it is"))
}

fn position_after(scene: &Scene, path: PathId) -> Result<(PathId, usize), Failure> {
    let (edge, parent) = last_edge(scene, path)?;
    Ok((parent, 1 + edge.parent.children().take_while(|other| other.id != edge.id).count()))
}

/// Adds a child at a position or last, and returns its path.
fn add(
    scene: &mut Scene,
    parent: PathId,
    position: Option<usize>,
    child: impl Into<Child>,
) -> Result<Option<PathId>, Failure> {
    let node = scene.path(parent)?.node();
    let position = position.unwrap_or_else(|| node.children().count());
    scene.add_at(node.id(), position, child)?;
    Ok(scene.path(parent)?.children().nth(position).map(|path| path.id()))
}

/// Leaves no setting on the path if it would be so without one.
fn show(scene: &mut Scene, path: PathId, visible: bool) -> Result<(), Failure> {
    let is_done =
        |scene: &mut Scene| scene.update().occurrence(path).map(|at| at.is_visible() == visible);
    scene.edit_path(path)?.clear_visible()?;
    if visible {
        scene.extend_isolation(path)?;
    }
    if !is_done(scene)? {
        scene.edit_path(path)?.set_visible(visible)?;
    }
    is_done(scene)?.then_some(()).ok_or_else(|| Failure::new("a switch above it has turned it off"))
}

/// The node stays where it is in the world, unless it is a joint or there are several such places.
fn move_to(
    scene: &mut Scene,
    path: PathId,
    parent: PathId,
    before: Option<PathId>,
) -> Result<Option<PathId>, Failure> {
    let (Edge { id: edge, parent: from, child }, _) = last_edge(scene, path)?;
    let to = scene.path(parent)?.node();
    let before =
        before.map(|before| last_edge(scene, before)).transpose()?.map(|(edge, _)| edge.id);
    // The position counts the children that will be there once the edge has left its own place.
    let others = to.children().filter(|other| other.id != edge);
    let position = others.take_while(|other| Some(other.id) != before).count();
    let is_there =
        before == Some(edge) || to.children().nth(position).is_some_and(|own| own.id == edge);
    if from.id() != to.id() {
        let has_one_place = [child, from, to].iter().all(|node| node.path_count() == 1);
        let can_stay = has_one_place && !matches!(child.local(), Local::Joint(_));
        scene.move_to(edge, to.id(), if can_stay { Keep::World } else { Keep::Local })?;
    }
    if !is_there {
        scene.reorder(edge, position)?;
    }
    Ok(scene.path(parent)?.child(edge).map(|path| path.id()))
}
