//! Animations, which become the clips of a rig at the top of their scene.

use std::cell::OnceCell;

use foldhash::{HashMap, HashSet};
use pleach_graph::{NodeId, Scene};
use pleach_motion::{Channel, Clip, Interpolation, Property, Route, SceneClips};

use super::accessor::Elements;
use super::data::Data;
use super::index::{Index, Whole};
use super::mesh::Mesh;
use super::metadata::Metadata;
use super::nodes::Placed;
use super::pointer::Driven;
use super::schema::{self, Keys};
use crate::Cause;
use crate::error::{Locate, malformed};
use crate::job::Job;

/// Every scene gets every clip, so that clips have the file's numbers, but only its own channels.
pub(super) fn add_all(
    scene: &mut Scene,
    data: &Data,
    meshes: &[Mesh],
    placed: &Placed,
    job: &mut Job,
) -> Result<(), Cause> {
    if data.document.animations.is_empty() {
        return Ok(());
    }
    let routes = Route::all(scene.node(&placed.top)?).collect();
    let reader = Reader { scene, data, meshes, placed, routes, material_users: OnceCell::new() };
    let mut clips = Vec::new();
    for (index, animation) in Index::<schema::Animation>::all(data.document) {
        data.spend(1 + animation.channels.len(), size_of::<Channel>())?;
        data.spend(1, animation.name.as_ref().map_or(0, String::len))?;
        let mut channels = Vec::new();
        for channel in &animation.channels {
            reader.read(animation, channel, &mut channels, job).at(index)?;
        }
        let name = animation.name.clone().filter(|name| !name.is_empty());
        let mut clip = Clip::new(name.unwrap_or_else(|| index.to_string()), channels)?;
        let mut metadata = Metadata::default();
        metadata.keep("animation", None, &animation.extras);
        if let Some(text) = data.carry(&metadata)? {
            clip = clip.with_metadata(text);
        }
        clips.push(clip);
    }
    Ok(scene.add_clips(&placed.top, clips)?)
}

struct Reader<'a> {
    scene: &'a Scene,
    data: &'a Data<'a>,
    meshes: &'a [Mesh],
    placed: &'a Placed,
    routes: HashMap<NodeId, Route>,
    material_users: OnceCell<MaterialUsers>,
}

/// The nodes that show each material, and whether each shows no other.
type MaterialUsers = HashMap<Index<schema::Material>, Vec<(Index<schema::Node>, bool)>>;

impl Reader<'_> {
    fn read(
        &self,
        animation: &schema::Animation,
        source: &schema::Channel,
        channels: &mut Vec<Channel>,
        job: &mut Job,
    ) -> Result<(), Cause> {
        let Whole(sampler) = source.sampler;
        let keys = || {
            animation
                .samplers
                .get(sampler)
                .ok_or_else(|| malformed!("there is no sampler {sampler}"))
        };
        match Driven::new(&source.target) {
            Ok(Driven::Node(node, property)) => {
                self.of_node(node, property, keys()?, channels, job)
            }
            Ok(Driven::BaseColor(material)) => self.of_color(material, keys()?, channels, job),
            Err(what) => {
                job.ignore(format!("the animation of {what}"));
                Ok(())
            }
        }
    }

    fn of_node(
        &self,
        index: Index<schema::Node>,
        property: Property,
        keys: &Keys,
        channels: &mut Vec<Channel>,
        job: &mut Job,
    ) -> Result<(), Cause> {
        let node = index.get(self.data.document)?;
        let Some(&id) = self.placed.nodes.get(&index) else { return Ok(()) };
        let channel = self.channel(id, property, keys)?;
        if property != Property::MorphWeights {
            channels.push(channel);
            return Ok(());
        }

        let mesh = node.mesh.map(|mesh| mesh.pick(self.meshes)).transpose()?;
        let targets = mesh.map_or(0, |mesh| mesh.weights.len());
        let weights = channel.width();
        if targets == 0 {
            job.ignore("the animation of weights on a node with no morph targets");
            return Ok(());
        } else if targets != weights {
            return Err(malformed!(
                "it has {weights} weights for the {targets} targets of {index}"
            ));
        }
        self.copy_to_meshes(index, &channel, channels)
    }

    /// A clip colours a node, and so all of its parts.
    fn of_color(
        &self,
        material: Index<schema::Material>,
        keys: &Keys,
        channels: &mut Vec<Channel>,
        job: &mut Job,
    ) -> Result<(), Cause> {
        material.get(self.data.document)?;
        let users = self.material_users.get_or_init(|| self.find_material_users());
        let Some(users) = users.get(&material) else { return Ok(()) };
        self.data.spend(users.len(), size_of::<Channel>())?;
        let channel = self.channel(self.placed.top.id(), Property::Color, keys)?;
        for &(node, has_no_other) in users {
            match has_no_other {
                true => self.copy_to_meshes(node, &channel, channels)?,
                false => job.ignore("the animation of a colour on a mesh of several materials"),
            }
        }
        Ok(())
    }

    fn find_material_users(&self) -> MaterialUsers {
        let document = self.data.document;
        let mut users = MaterialUsers::default();
        for &node in self.placed.nodes.keys() {
            let mesh = node.get(document).ok().and_then(|node| node.mesh?.get(document).ok());
            let primitives = mesh.into_iter().flat_map(|mesh| &mesh.primitives);
            let materials = HashSet::from_iter(primitives.map(|primitive| primitive.material));
            for &material in materials.iter().flatten() {
                users.entry(material).or_default().push((node, materials.len() == 1));
            }
        }
        users
    }

    /// Aims a channel at a node's mesh, which is on the node itself or on its instances.
    fn copy_to_meshes(
        &self,
        index: Index<schema::Node>,
        channel: &Channel,
        channels: &mut Vec<Channel>,
    ) -> Result<(), Cause> {
        let instancing = index.get(self.data.document)?.extensions.instancing.as_ref();
        let listed = instancing.and_then(|instancing| instancing.attributes.values().next());
        let listed = listed.map(|accessor| accessor.get(self.data.document)).transpose()?;
        let own = self.scene.node(self.placed.nodes[&index])?;
        let count = listed.map_or(0, |accessor| accessor.count.0);
        let holders = own.children().take(count).map(|edge| edge.child).chain([own]);
        for holder in holders.filter(|holder| !holder.content().parts().is_empty()) {
            self.data.spend(1, size_of::<Channel>() + size_of_val(&channel.values[..]))?;
            channels.push(Channel { route: self.routes[&holder.id()].clone(), ..channel.clone() });
        }
        Ok(())
    }

    fn channel(&self, node: NodeId, property: Property, keys: &Keys) -> Result<Channel, Cause> {
        let times = Elements::new(self.data, keys.input)?.floats::<1>(None)?.into_flattened();
        let output = Elements::new(self.data, keys.output)?;
        let values = match property {
            Property::Rotation | Property::Color => output.floats::<4>(None)?.into_flattened(),
            Property::MorphWeights => output.floats::<1>(None)?.into_flattened(),
            _ => output.floats::<3>(None)?.into_flattened(),
        };
        let interpolation = match keys.interpolation {
            schema::Interpolation::Step => Interpolation::Step,
            schema::Interpolation::Linear => Interpolation::Linear,
            schema::Interpolation::CubicSpline => Interpolation::Cubic,
        };
        self.data.spend(times.len() + values.len(), size_of::<f32>())?;
        let [times, values] =
            [times, values].map(|list| Vec::from_iter(list.into_iter().map(f64::from)));
        Ok(Channel::new(self.routes[&node].clone(), property, interpolation, times, values))
    }
}
