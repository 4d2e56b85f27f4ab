//! What an animation's channel moves, which `KHR_animation_pointer` may give as a JSON pointer.

use pleach_motion::Property;

use super::index::Index;
use super::schema::{Material, Node, Target};

/// Something that a clip can drive.
pub(super) enum Driven {
    Node(Index<Node>, Property),
    BaseColor(Index<Material>),
}

impl Driven {
    /// Or else what to call the target in the report.
    pub(super) fn new(target: &Target) -> Result<Self, String> {
        let Some(extension) = &target.extensions.animation else {
            let driven = target.node.and_then(|node| Self::of_node(node, &target.path));
            return driven.ok_or("anything but a node's transform and morph weights".into());
        };
        let keys = Vec::from_iter(extension.pointer.split('/'));
        let index = keys.get(2).and_then(|key| key.parse::<usize>().ok());
        let driven = match (&keys[..], index) {
            (["", "nodes", _, path], Some(node)) => Self::of_node(node.into(), path),
            (["", "materials", _, "pbrMetallicRoughness", "baseColorFactor"], Some(material)) => {
                Some(Self::BaseColor(material.into()))
            }
            _ => None,
        };
        // Without its indices, one line stands for all of a kind.
        let general = keys.iter().map(|&key| if key.parse::<usize>().is_ok() { "{}" } else { key });
        driven.ok_or_else(|| Vec::from_iter(general).join("/"))
    }

    fn of_node(node: Index<Node>, path: &str) -> Option<Self> {
        let property = match path {
            "translation" => Property::Translation,
            "rotation" => Property::Rotation,
            "scale" => Property::Scale,
            "weights" => Property::MorphWeights,
            _ => return None,
        };
        Some(Self::Node(node, property))
    }
}
