//! A draw list as text, for tests and bug reports.

use std::fmt;

use super::{Batch, DrawList};
use crate::{Fill, Shading};

/// Writes the lights and the batches, and with `{:#}` each instance's colour and world position.
impl fmt::Display for DrawList {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "ambient {}", self.ambient)?;
        for placed in &self.lights {
            writeln!(f, "{}", crate::export::light(&placed.light))?;
        }
        for pass in &self.shadows {
            let casters: usize = pass.casters.batches.iter().map(|own| own.instances.len()).sum();
            writeln!(f, "shadow map of light {}: {casters} casters", pass.light)?;
        }
        for batch in &self.batches {
            writeln!(f, "{}", summary(batch))?;
            let shown = if f.alternate() { batch.instances.clone() } else { 0..0 };
            for instance in &self.instances[shown] {
                let offset = instance.rows.map(|row| f64::from(row.w));
                let position = self.camera.position + pleach_math::DVec3::from(offset);
                writeln!(f, "  {} at {}", instance.color, crate::export::vector(position))?;
            }
        }
        Ok(())
    }
}

fn summary(batch: &Batch) -> String {
    let shading = match batch.material.shading {
        Shading::Unlit => "unlit",
        Shading::Lambert => "Lambert",
        Shading::BlinnPhong => "Blinn-Phong",
        Shading::Physical(_) => "physical",
        Shading::Custom(_) => "custom shader",
    };
    let state = batch.state;
    let notes = [
        (batch.texture.is_some(), ", textured"),
        (!batch.poses.is_empty(), ", posed"),
        (state.mirrored, ", mirrored"),
        (state.blended, ", blended"),
        (state.highlighted, ", highlighted"),
        (state.fill == Fill::Wireframe, ", wireframe"),
        (state.fill == Fill::FacesAndEdges, ", with edges"),
        (!batch.sections.is_empty(), ", sectioned"),
    ];
    let notes: String =
        notes.into_iter().filter_map(|(applies, note)| applies.then_some(note)).collect();
    let mesh = crate::export::escaped(batch.mesh.name().unwrap_or("mesh"));
    format!("{} x {mesh}, {shading}{notes}", batch.instances.len())
}
