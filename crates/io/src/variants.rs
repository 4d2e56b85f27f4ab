//! Variants: named sets of materials that a model can be shown in, as a sofa can in several fabrics.

use std::collections::BTreeMap;
use std::sync::Arc;

use foldhash::HashSet;
use indexmap::IndexSet;
use pleach_graph::{Attachment, Material, NodeId, NodeRef, Part, Quoted, Scene};

use crate::error::malformed;
use crate::{Cause, Result};

/// The materials that a node's mesh parts have in each of a model's variants. A glTF file with
/// `KHR_materials_variants` attaches one to each node that varies.
///
/// ```no_run
/// use pleach_graph::Scene;
/// use pleach_io::{Load, Variants};
///
/// let mut scene = Scene::new();
/// let sofa = scene.load("sofa.glb")?;
/// for name in Variants::names(scene.node(&sofa.hook)?) {
///     Variants::choose(&mut scene, &sofa.hook, Some(&name))?;
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Variants {
    /// All those of its file.
    pub(crate) names: Arc<[Arc<str>]>,
    pub(crate) chosen: Option<usize>,
    pub(crate) parts: Arc<[PartVariants]>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct PartVariants {
    /// For no variant, and for those that say nothing of this part.
    pub default: Option<Arc<Material>>,
    /// By the variant's place among the names.
    pub materials: BTreeMap<usize, Arc<Material>>,
}

impl Attachment for Variants {}

impl Variants {
    /// The names of the variants of a node and all that is below it, in their files' order.
    pub fn names(top: NodeRef<'_>) -> Vec<Arc<str>> {
        let mut seen = HashSet::default();
        let lists = top.subgraph().filter_map(|node| Some(&node.attachment::<Self>()?.names));
        let lists = lists.filter(|names| seen.insert(names.as_ptr()));
        let names: IndexSet<_> = lists.flat_map(|names| names.iter().cloned()).collect();
        names.into_iter().collect()
    }

    /// Gives the parts at and below a node their materials for a variant, or with `None` their default
    /// ones. A model that has no variant of that name stays as it is. If none has, it is an error.
    ///
    /// An edit to a part's material stays with the variant that it was made in. To show two variants
    /// side by side, duplicate the model.
    pub fn choose(scene: &mut Scene, top: impl Into<NodeId>, name: Option<&str>) -> Result<()> {
        Self::apply(scene, top.into(), name).map_err(|cause| cause.in_file(None))
    }

    /// The variant that its node is showing.
    pub fn chosen(&self) -> Option<&str> {
        self.chosen.map(|index| &*self.names[index])
    }

    pub(crate) fn apply(scene: &mut Scene, top: NodeId, name: Option<&str>) -> Result<(), Cause> {
        let top = scene.node(top)?;
        let change = |node: NodeRef<'_>| {
            let names = &node.attachment::<Self>()?.names;
            let chosen = match name {
                Some(name) => Some(names.iter().position(|own| **own == *name)?),
                None => None,
            };
            Some((node.id(), Self { chosen, ..Self::of(node)? }))
        };
        let changes = Vec::from_iter(top.subgraph().filter_map(change));
        if let Some(name) = name.filter(|_| changes.is_empty()) {
            return Err(no_such_variant(name, &Self::names(top)));
        }
        for (node, variants) in changes {
            let mut content = scene.node(node)?.content().clone();
            for (part, materials) in content.parts_mut().iter_mut().zip(variants.parts.iter()) {
                part.material = materials.for_variant(variants.chosen).cloned();
            }
            scene.edit(node)?.set_content(content)?.attach(variants);
        }
        Ok(())
    }

    /// A node's variants, with the materials that it has now in the places that they came from.
    pub(crate) fn of(node: NodeRef<'_>) -> Option<Self> {
        let mut variants = node.attachment::<Self>()?.clone();
        let chosen = variants.chosen;
        let parts = node.content().parts().iter().take(variants.parts.len());
        for (index, Part { material, .. }) in parts.enumerate() {
            if variants.parts[index].for_variant(chosen) != material.as_ref() {
                Arc::make_mut(&mut variants.parts)[index].replace(chosen, material.clone());
            }
        }
        Some(variants)
    }
}

impl PartVariants {
    pub(crate) fn for_variant(&self, variant: Option<usize>) -> Option<&Arc<Material>> {
        variant.and_then(|variant| self.materials.get(&variant)).or(self.default.as_ref())
    }

    fn replace(&mut self, variant: Option<usize>, material: Option<Arc<Material>>) {
        match variant.and_then(|variant| self.materials.get_mut(&variant)) {
            Some(own) => *own = material.unwrap_or_default(),
            None => self.default = material,
        }
    }
}

fn no_such_variant(name: &str, names: &[Arc<str>]) -> Cause {
    const MOST_LISTED: usize = 12;
    let mut listed =
        Vec::from_iter(names.iter().take(MOST_LISTED).map(|own| Quoted(own).to_string()));
    listed.extend((names.len() > MOST_LISTED).then(|| format!("{} in all", names.len())));
    let listed = if names.is_empty() { "none".into() } else { listed.join(", ") };
    malformed!("there is no variant {}; it has {listed}", Quoted(name))
}
