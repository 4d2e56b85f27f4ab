//! Animations, which become the clips of a rig at the top of their scene.

use foldhash::HashMap;
use pleach_graph::{NodeId, Scene};
use pleach_motion::{Channel, Clip, Interpolation, Property, Route, SceneClips};

use super::accessor::Elements;
use super::data::Data;
use super::index::{Index, Whole};
use super::mesh::Mesh;
use super::metadata::Metadata;
use super::nodes::Placed;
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
    let reader = Reader { scene, data, meshes, placed, routes };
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
}

impl Reader<'_> {
    fn read(
        &self,
        animation: &schema::Animation,
        source: &schema::Channel,
        channels: &mut Vec<Channel>,
        job: &mut Job,
    ) -> Result<(), Cause> {
        let (property, index) = match (source.target.path.as_str(), source.target.node) {
            ("translation", Some(node)) => (Property::Translation, node),
            ("rotation", Some(node)) => (Property::Rotation, node),
            ("scale", Some(node)) => (Property::Scale, node),
            ("weights", Some(node)) => (Property::MorphWeights, node),
            _ => {
                job.ignore("the animation of anything but a node's transform and morph weights");
                return Ok(());
            }
        };
        let node = index.get(self.data.document)?;
        let Some(&id) = self.placed.nodes.get(&index) else { return Ok(()) };
        let Whole(sampler) = source.sampler;
        let keys = animation.samplers.get(sampler);
        let keys = keys.ok_or_else(|| malformed!("there is no sampler {sampler}"))?;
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
        // The mesh is on the node itself, or on its instances.
        let own = self.scene.node(id)?;
        let listed =
            node.extensions.instancing.as_ref().and_then(|it| it.attributes.values().next());
        let listed = listed.map(|accessor| accessor.get(self.data.document)).transpose()?;
        let made = own
            .children()
            .take(listed.map_or(0, |accessor| accessor.count.0))
            .map(|edge| edge.child);
        for holder in made.chain([own]).filter(|holder| !holder.morph_weights().is_empty()) {
            self.data.spend(1, size_of::<Channel>() + size_of_val(&channel.values[..]))?;
            channels.push(Channel { route: self.routes[&holder.id()].clone(), ..channel.clone() });
        }
        Ok(())
    }

    fn channel(&self, node: NodeId, property: Property, keys: &Keys) -> Result<Channel, Cause> {
        let times = Elements::new(self.data, keys.input)?.floats::<1>(None)?.into_flattened();
        let output = Elements::new(self.data, keys.output)?;
        let values = match property {
            Property::Rotation => output.floats::<4>(None)?.into_flattened(),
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
