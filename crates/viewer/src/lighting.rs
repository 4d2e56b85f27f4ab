//! The command-line options for a view's lighting.

use clap::Args;
use pleach_graph::{Exposure, Lighting};
use pleach_math::deg;

/// Each one that is given takes the place of the program's own [`Lighting`] setting.
#[derive(Args, Clone, Copy, Debug, Default, PartialEq)]
#[command(about = None, long_about = None)]
pub struct LightingOptions {
    /// Each stop doubles the light. By default it is 0, or less if the lights would burn the scene out
    #[arg(long, value_name = "STOPS", allow_negative_numbers = true)]
    pub exposure: Option<f32>,
    /// Blur shadows as a light this wide would
    #[arg(long, value_name = "DEGREES")]
    pub soft_shadows: Option<f64>,
    /// Darken creases and contacts, from 0 to 1
    #[arg(long, value_name = "STRENGTH")]
    pub ambient_occlusion: Option<f32>,
    /// Shade by depth, for clouds of points. 1 suits most
    #[arg(long, value_name = "STRENGTH")]
    pub eye_dome: Option<f32>,
}

impl LightingOptions {
    pub(crate) fn apply(&self, lighting: &mut Lighting) {
        lighting.exposure = self.exposure.map_or(lighting.exposure, Exposure::Stops);
        lighting.shadow_softness = self.soft_shadows.map_or(lighting.shadow_softness, deg);
        lighting.ambient_occlusion = self.ambient_occlusion.unwrap_or(lighting.ambient_occlusion);
        lighting.eye_dome = self.eye_dome.unwrap_or(lighting.eye_dome);
    }
}
