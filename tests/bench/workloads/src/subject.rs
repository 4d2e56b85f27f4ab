//! What a scene graph provides in order to be timed.

use std::{error::Error, fmt, hint::black_box};

use anyhow::Result;
use glam::Quat;

use crate::{Checksum, Ray, Unit, View, Workload};

/// A subject's answer to work that it does not do. The benchmark leaves that cell empty.
#[derive(Clone, Copy, Debug)]
pub struct Unsupported;

impl fmt::Display for Unsupported {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("the subject does not do this")
    }
}

impl Error for Unsupported {}

/// A scene graph under test. Nodes are named by their numbers in the [`Workload`].
///
/// The scene is up to date whenever it is read: [`update`](Self::update) follows every edit.
#[allow(unused_variables, reason = "the optional methods name their arguments for the reader")]
pub trait Subject: Sized {
    /// Whether a node may have several parents. If not, it is given [`Workload::expanded`].
    const SHARES: bool;

    /// Makes what is neither timed nor counted as the scene's memory: meshes, textures and the
    /// [`handle_table`].
    fn new(workload: &Workload) -> Result<Self>;

    /// Creates the nodes in their order, then the links.
    fn build(&mut self, workload: &Workload) -> Result<()>;

    /// Sets rotations, with one call for each node.
    fn animate(&mut self, poses: impl Iterator<Item = (usize, Quat)>) -> Result<()>;

    /// Brings every world transform up to date.
    fn update(&mut self);

    /// Sums the drawables' world transforms, as `update` left them.
    fn checksum(&mut self) -> Result<Checksum> {
        Err(Unsupported.into())
    }

    /// Adds the group that churn moves units to, at [`Workload::CHURN_GROUP`].
    fn add_group(&mut self) -> Result<()> {
        Err(Unsupported.into())
    }

    /// Moves a node under node `home`, or with `None` under the group, keeping its local transform.
    fn move_unit(&mut self, node: usize, home: Option<usize>) -> Result<()> {
        Err(Unsupported.into())
    }

    /// Deletes a unit, wherever it is, and creates it again at home and at rest.
    fn replace_unit(&mut self, workload: &Workload, unit: Unit) -> Result<()> {
        Err(Unsupported.into())
    }

    /// Lists the drawables that a view sees, and returns how many there are.
    fn cull(&mut self, view: &View) -> Result<usize> {
        Err(Unsupported.into())
    }

    /// Makes a view's draw list with its instance data, and returns the number of instances.
    fn prepare(&mut self, view: &View) -> Result<usize> {
        Err(Unsupported.into())
    }

    /// The distance along a ray to the nearest triangle.
    fn pick(&mut self, ray: &Ray) -> Result<Option<f64>> {
        Err(Unsupported.into())
    }

    /// Draws a view on black and waits for GL to finish. The first call is not timed.
    fn draw(&mut self, view: &View) -> Result<()> {
        Err(Unsupported.into())
    }

    /// The RGBA bytes of what was last drawn, top row first.
    fn pixels(&mut self) -> Result<Vec<u8>> {
        Err(Unsupported.into())
    }

    /// Starts the [`Clip`](crate::Clip) on every unit.
    fn add_clips(&mut self, workload: &Workload) -> Result<()> {
        Err(Unsupported.into())
    }

    /// Poses the units as their clips have them at a time.
    fn play(&mut self, seconds: f64) -> Result<()> {
        Err(Unsupported.into())
    }
}

/// A subject's table of node handles, already resident so that `memory` counts only the scene.
pub fn handle_table<T: Clone>(workload: &Workload, placeholder: T) -> Vec<T> {
    // Hidden from the optimiser, which would ask for zeroed pages and never touch them.
    let mut table = black_box(Vec::with_capacity(workload.nodes.len()));
    table.resize(workload.nodes.len(), placeholder);
    table
}
