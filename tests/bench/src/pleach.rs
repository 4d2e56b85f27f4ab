//! Pleach as a subject. It supports no work yet, so its cells are empty.

use anyhow::Result;
use pleach_workload::{Subject, Unsupported, Workload, glam::Quat};

pub(crate) struct Pleach;

impl Subject for Pleach {
    const SHARES: bool = true;

    fn new(_: &Workload) -> Result<Self> {
        Ok(Self)
    }

    fn build(&mut self, _: &Workload) -> Result<()> {
        Err(Unsupported.into())
    }

    fn animate(&mut self, _: impl Iterator<Item = (usize, Quat)>) -> Result<()> {
        Err(Unsupported.into())
    }

    fn update(&mut self) {}
}
