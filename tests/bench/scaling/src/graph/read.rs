//! Looking up, walking and writing out a graph.

use pleach_graph::{Flow, Occurrence};

use super::shapes::Shape::{Deep, Fan, Wide};
use super::shapes::{Built, REPEATS, each, every_shape};
use crate::harness::Growth::{Constant, Linear, NLogN};
use crate::harness::Suite;

pub(super) fn cases(suite: &mut Suite) {
    Wide.case(suite, "find each", NLogN, |Built { scene, top, nodes, .. }| {
        each(0..nodes.len(), |name| scene.find(*top, &name.to_string()))
    });
    Wide.case(suite, "find each from above", NLogN, |Built { scene, nodes, .. }| {
        each(0..nodes.len(), |name| scene.find(scene.root(), &name.to_string()))
    });
    Fan.case(suite, "find each path to the leaf", NLogN, |Built { scene, top, nodes, .. }| {
        each(1..nodes.len(), |name| scene.find_path(*top, &format!("{}/leaf", name - 1)))
    });
    Deep.case(suite, "find by every name", NLogN, |Built { scene, top, nodes, .. }| {
        let names: Vec<String> = (0..nodes.len()).map(|name| name.to_string()).collect();
        Ok((scene.find(*top, &names[..])?, scene.find_path(*top, &names[..])?))
    });
    every_shape(suite, "find nothing", |Built { scene, top, .. }| {
        Ok((scene.find(*top, "none").err(), scene.find_path(*top, "none").err()))
    });
    every_shape(suite, "read each world", |Built { scene, paths, .. }| {
        each(&*paths, |&path| scene.world(path))
    });
    every_shape(suite, "paths of each node", |Built { scene, nodes, .. }| {
        each(&*nodes, |&node| scene.node(node).map(|at| (at.paths().count(), at.path_count())))
    });
    every_shape(suite, "visit", |Built { scene, top, .. }| {
        Ok(scene.update().visit(*top, &mut |at: Occurrence| {
            std::hint::black_box((at.world(), at.surface()));
            Flow::Descend
        })?)
    });
    every_shape(suite, "bounds", |Built { scene, top, .. }| Ok(scene.update().bounds(*top)?));
    every_shape(suite, "outline", |built| Ok(built.scene.outline().to_string()));
    every_shape(suite, "Graphviz", |built| Ok(built.scene.graphviz().to_string()));
    Deep.case(suite, "name and sources of a path", Linear, |Built { scene, paths, .. }| {
        let at = scene.update().occurrence(paths[paths.len() - 1])?;
        Ok((at.to_string(), at.sources(None)))
    });
    Wide.case(suite, "counts", Constant, |built| each(0..REPEATS, |_| Ok(built.scene.counts())));
    Wide.case(suite, "idle update", Constant, |Built { scene, .. }| {
        each(0..REPEATS, |_| Ok(scene.update().stats()))
    });
}
