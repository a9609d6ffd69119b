//! The options of the scene.

use std::path::PathBuf;

use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches};

use super::values;
use crate::look::{Background, ColourMap, Colouring, SWITCHES, Switch};

/// The look's switches whose flags were given.
#[cfg_attr(not(feature = "gui"), allow(dead_code, reason = "only the window draws"))]
struct Switches(Vec<&'static Switch>);

impl FromArgMatches for Switches {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let is_given =
            |switch: &&Switch| switch.flag.is_some_and(|[flag, _]| matches.get_flag(flag));
        Ok(Self(SWITCHES.iter().filter(is_given).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|given| *self = given)
    }
}

impl Args for Switches {
    fn augment_args(command: Command) -> Command {
        let flags = SWITCHES.iter().filter_map(|switch| switch.flag);
        command.args(
            flags.map(|[flag, help]| {
                Arg::new(flag).long(flag).help(help).action(ArgAction::SetTrue)
            }),
        )
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

/// What the window and `render` show.
#[derive(Args)]
pub struct SceneArgs {
    /// The size in pixels
    #[arg(long, value_name = "WxH", value_parser = values::resolution, default_value = "1280x720")]
    resolution: [u32; 2],
    /// The camera [default: perspective in 3D, orthographic in 2D]
    #[arg(long, value_parser = values::one_of(vec![("perspective", false), ("orthographic", true)]))]
    camera: Option<bool>,
    #[command(flatten)]
    switches: Switches,
    /// The camera's place round the grid and above it, in degrees [default: 34,21 in 3D]
    #[arg(long, value_name = "AZIMUTH,ELEVATION", value_parser = values::view, allow_hyphen_values = true)]
    view: Option<[f32; 2]>,
    /// How much closer the camera is than for the whole grid
    #[arg(long, value_name = "F", value_parser = values::zoom)]
    zoom: Option<f32>,
    /// Moves the point that is looked at; the grid fits a ball of radius 1, and Y is up
    #[arg(long, value_name = "X,Y,Z", value_parser = values::pan, allow_hyphen_values = true)]
    pan: Option<[f32; 3]>,

    /// Cuts a 3D grid away up to a slice, such as z:24; or `corner`, its eighth nearest to the camera
    #[arg(long, value_name = "AXIS:N|corner", value_parser = values::cut)]
    cut: Option<values::CutFlag>,
    /// Shows only that slice
    #[arg(long, value_name = "AXIS:N", value_parser = values::slice, conflicts_with = "cut")]
    slice: Option<(usize, u32)>,
    /// What a cube's colour stands for [default: health]
    #[arg(long, alias = "color", value_name = "MODE", value_parser = values::named(&Colouring::ALL))]
    colour: Option<Colouring>,
    /// The colours of those modes and of dying cells: sunset, lagoon, clay, or your own, such as '#203a5c,#f4efe6'
    #[arg(long, alias = "color-map", value_name = "MAP")]
    colour_map: Option<ColourMap>,
    /// night, studio, transparent for a PNG, or a colour such as '#f4efe6' [default: night]
    #[arg(long, value_name = "NAME")]
    background: Option<Background>,
    /// The sun's place, in degrees [default: it follows the camera]
    #[arg(long, value_name = "AZIMUTH,ELEVATION", value_parser = values::view, allow_hyphen_values = true)]
    sun: Option<[f32; 2]>,
    /// Turns the grid about each axis, in degrees
    #[arg(long, value_name = "X,Y,Z", value_parser = values::grid_turn, allow_hyphen_values = true)]
    grid_turn: Option<[f32; 3]>,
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
        use crate::{
            look::LookFlags,
            window::{Cut, Slice},
        };
        let cut = match (self.cut, self.slice) {
            (Some(values::CutFlag::Corner), _) => Cut::Corner,
            (Some(values::CutFlag::UpTo(axis, layer)), _) => {
                Cut::Slice(Slice { axis, layer, is_alone: false })
            }
            (None, Some((axis, layer))) => Cut::Slice(Slice { axis, layer, is_alone: true }),
            (None, None) => Cut::Auto,
        };
        // Whoever names colours of their own wants to see them.
        let has_own_colours = matches!(self.colour_map, Some(ColourMap::Own(_)));
        crate::window::SceneOptions {
            resolution: self.resolution,
            orthographic: self.camera,
            look: LookFlags {
                switches: self.switches.0.clone(),
                colouring: self.colour.or(has_own_colours.then_some(Colouring::Height)),
                colour_map: self.colour_map.clone(),
                background: self.background,
                sun: self.sun,
            },
            grid_turn: self.grid_turn.unwrap_or_default(),
            view: self.view,
            zoom: self.zoom,
            pan: self.pan,
            cut,
            res: self.res.clone(),
        }
    }
}
