//! A draw list as text, for tests and bug reports.

use std::fmt;

use crate::{Batch, DrawList, Light, LightKind, OverlayKind, Quoted, Shading};

/// Writes the lights and the batches, and with `{:#}` each instance's colour and world position.
impl fmt::Display for DrawList {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "ambient {}", self.ambient)?;
        for placed in &self.lights {
            writeln!(f, "{}", placed.light)?;
        }
        for pass in &self.shadows {
            let casters: usize = pass.casters.batches.iter().map(|own| own.instances.len()).sum();
            writeln!(f, "shadow map of light {}: {casters} casters", pass.light)?;
        }
        for batch in &self.batches {
            writeln!(f, "{}", summary(batch))?;
            let shown = if f.alternate() { batch.instances.clone() } else { 0..0 };
            for instance in self.instances.get(shown).unwrap_or_default() {
                let position = self.camera.position + instance.transform().translation;
                let [x, y, z] = position.to_array().map(rounded);
                writeln!(f, "  {} at ({x}, {y}, {z})", instance.color)?;
            }
        }
        for overlay in &self.overlays {
            let kind = match overlay.kind {
                OverlayKind::OnTop => "on top",
                OverlayKind::OnScreen => "on the screen",
                OverlayKind::Outline { .. } => "outlined",
            };
            overlay
                .list
                .batches
                .iter()
                .try_for_each(|own| writeln!(f, "{}, {kind}", summary(own)))?;
        }
        Ok(())
    }
}

/// Writes its kind, colour and intensity.
impl fmt::Display for Light {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kind = match self.kind {
            LightKind::Ambient => "ambient",
            LightKind::Directional => "directional",
            LightKind::Point => "point",
            LightKind::Spot { .. } => "spot",
        };
        write!(f, "{kind} light {} x {}", self.color, rounded(self.intensity.into()))
    }
}

/// To three decimal places, and never negative zero.
fn rounded(value: f64) -> f64 {
    (value * 1e3).round() / 1e3 + 0.0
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
        (batch.color_map.is_some(), ", colour-mapped"),
        (!batch.poses.is_empty(), ", posed"),
        (state.mirrored, ", mirrored"),
        (state.blended, ", blended"),
        (state.highlighted, ", highlighted"),
        (!state.fill.has_faces(), ", wireframe"),
        (state.fill.has_faces() && state.fill.has_edges(), ", with edges"),
        (!batch.sections.is_empty(), ", sectioned"),
    ];
    let notes: String =
        notes.into_iter().filter_map(|(applies, note)| applies.then_some(note)).collect();
    let name = if batch.meshes.is_empty() { batch.mesh.name() } else { Some("small mesh") };
    let mesh = Quoted(name.unwrap_or("mesh")).inside();
    format!("{} x {mesh}, {shading}{notes}", batch.instances.len())
}
