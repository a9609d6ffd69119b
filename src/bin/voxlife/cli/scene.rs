//! The options of the scene.

use std::path::PathBuf;

use clap::Args;

use super::values;

/// What the window and `render` show.
#[derive(Args)]
pub struct SceneArgs {
    /// The size in pixels
    #[arg(long, value_name = "WxH", value_parser = values::resolution, default_value = "1280x720")]
    resolution: [u32; 2],
    /// The camera [default: perspective in 3D, orthographic in 2D]
    #[arg(long, value_parser = values::one_of(vec![("perspective", false), ("orthographic", true)]))]
    camera: Option<bool>,
    /// Hides the HUD
    #[arg(long)]
    no_hud: bool,
    /// Hides the terrain
    #[arg(long)]
    no_terrain: bool,
    /// Uses the colour-blind palette: blue, white and orange
    #[arg(long)]
    colour_blind: bool,
    /// A folder whose heightmap.png and font/ files replace the built-in ones
    #[arg(long, value_name = "DIR")]
    res: Option<PathBuf>,
}

#[cfg(feature = "gui")]
impl SceneArgs {
    pub fn options(&self) -> crate::window::SceneOptions {
        crate::window::SceneOptions {
            resolution: self.resolution,
            orthographic: self.camera,
            hud: !self.no_hud,
            terrain: !self.no_terrain,
            colour_blind: self.colour_blind,
            res: self.res.clone(),
        }
    }
}
