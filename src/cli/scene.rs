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
    /// Hides the box around the grid
    #[arg(long)]
    no_box: bool,
    /// Shows each generation at once, with no cubes growing in and shrinking away
    #[arg(long)]
    no_growth: bool,
    /// The camera's place round the grid and above it, in degrees [default: 34,21 in 3D]
    #[arg(long, value_name = "AZIMUTH,ELEVATION", value_parser = values::view, allow_hyphen_values = true)]
    view: Option<[f32; 2]>,
    /// How much closer the camera is than for the whole grid
    #[arg(long, value_name = "F", value_parser = values::zoom)]
    zoom: Option<f32>,
    /// Moves the point that is looked at; the grid fits a ball of radius 1, and Y is up
    #[arg(long, value_name = "X,Y,Z", value_parser = values::pan, allow_hyphen_values = true)]
    pan: Option<[f32; 3]>,
    /// Keeps the live cells framed as they grow
    #[arg(long)]
    follow: bool,
    /// Cuts a 3D grid away up to a slice, such as z:24
    #[arg(long, value_name = "AXIS:N", value_parser = values::slice)]
    cut: Option<(usize, u32)>,
    /// Shows only that slice
    #[arg(long, value_name = "AXIS:N", value_parser = values::slice, conflicts_with = "cut")]
    slice: Option<(usize, u32)>,
    /// What a cube's colour stands for [default: health]
    #[arg(long, alias = "color", value_name = "MODE", value_parser = ["health", "age", "distance", "height"])]
    colour: Option<String>,
    /// The colours of the other modes than health [default: sunset]
    #[arg(long, value_name = "MAP", value_parser = ["sunset", "lagoon", "clay"])]
    colour_map: Option<String>,
    /// Uses the colour-blind palette: blue, white and orange
    #[arg(long)]
    colour_blind: bool,
    /// A folder whose heightmap.png and font/ files replace the built-in ones
    #[arg(long, value_name = "DIR")]
    res: Option<PathBuf>,
}

impl SceneArgs {
    /// The files of `--res`.
    pub fn inputs(&self) -> Vec<PathBuf> {
        let Some(folder) = &self.res else { return Vec::new() };
        let glyphs = folder.join("font").read_dir().into_iter().flatten().flatten();
        glyphs.map(|glyph| glyph.path()).chain([folder.join("heightmap.png")]).collect()
    }
}

#[cfg(feature = "gui")]
impl SceneArgs {
    pub fn options(&self) -> crate::window::SceneOptions {
        use crate::window::{ColourMap, Colouring, Cut};
        fn named<T: Copy>(all: &[(T, &str)], name: Option<&str>) -> Option<T> {
            all.iter().find(|(_, known)| Some(*known) == name).map(|(value, _)| *value)
        }
        let cut = self.cut.or(self.slice);
        crate::window::SceneOptions {
            resolution: self.resolution,
            orthographic: self.camera,
            no_hud: self.no_hud,
            no_terrain: self.no_terrain,
            no_box: self.no_box,
            no_growth: self.no_growth,
            follow: self.follow,
            colouring: named(&Colouring::ALL, self.colour.as_deref()),
            colour_map: named(&ColourMap::ALL, self.colour_map.as_deref()),
            view: self.view,
            zoom: self.zoom,
            pan: self.pan,
            cut: cut.map(|(axis, layer)| Cut { axis, layer, slice_only: self.slice.is_some() }),
            colour_blind: self.colour_blind,
            res: self.res.clone(),
        }
    }
}
