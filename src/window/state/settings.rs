//! How the world is shown and handled. None of it changes cells.

use std::path::PathBuf;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use voxlife::life::Part;

use super::{cut::Cut, plan::FilmFormat, stamp::Stamp};
use crate::{
    game::Snapshot,
    look::{Look, LookFlags},
};

/// What the command line says about the scene.
#[derive(Resource, Clone, Default)]
pub struct SceneOptions {
    pub resolution: [u32; 2],
    pub orthographic: Option<bool>,
    pub look: LookFlags,
    /// Azimuth and elevation, in degrees.
    pub view: Option<[f32; 2]>,
    pub zoom: Option<f32>,
    pub pan: Option<[f32; 3]>,
    /// About x, y and z, in degrees.
    pub grid_turn: [f32; 3],
    pub cut: Cut,
    pub res: Option<PathBuf>,
}

impl SceneOptions {
    pub fn turn(&self) -> Quat {
        let [x, y, z] = self.grid_turn.map(f32::to_radians);
        Quat::from_euler(EulerRot::XYZ, x, y, z)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tool {
    #[default]
    View,
    Draw,
    Erase,
    Stamp,
    Select,
    Blast,
}

impl Tool {
    /// In the order of their keys.
    pub const ALL: [(Self, &str); 6] = [
        (Self::View, "View"),
        (Self::Draw, "Draw"),
        (Self::Erase, "Erase"),
        (Self::Stamp, "Stamp"),
        (Self::Select, "Select"),
        (Self::Blast, "Blast"),
    ];

    /// Whether a drag with it moves the camera.
    pub fn orbits(self) -> bool {
        matches!(self, Self::View | Self::Blast)
    }

    /// Whether a click with it blows a crater in this world.
    pub fn blasts(self, game: &Snapshot) -> bool {
        let world = &game.world;
        let is_allowed = self == Self::Blast || self == Self::View && world.is_random_only;
        is_allowed && world.stack.is_none() && world.view.area.scale == 0
    }
}

/// Each lasts from one launch to the next, unless it is skipped.
#[derive(Resource, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    #[serde(flatten)]
    pub look: Look,
    pub panel: bool,
    pub hud_scale: f32,
    pub panel_scale: f32,
    pub picture_size: [u32; 2],
    pub film_format: FilmFormat,
    /// Whether stills and films show the HUD.
    pub hud_in_pictures: bool,

    /// The camera of each `Mode`.
    pub orthographic: [bool; 3],
    #[serde(skip)]
    pub tool: Tool,
    /// The part of the site that Draw and Erase work on, in place of the cells.
    #[serde(skip)]
    pub brush: Option<Part>,
    #[serde(skip)]
    pub stamp: Option<Stamp>,
    #[serde(skip)]
    pub cut: Cut,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            look: Look::default(),
            panel: true,
            hud_scale: 1.0,
            panel_scale: 1.0,
            picture_size: [1920, 1080],
            film_format: FilmFormat::Mp4,
            hud_in_pictures: false,

            orthographic: [false, true, false],
            tool: Tool::View,
            brush: None,
            stamp: None,
            cut: Cut::Auto,
        }
    }
}

impl Settings {
    /// These settings, but for what the command line asks.
    pub fn with(self, options: &SceneOptions) -> Self {
        Self {
            look: self.look.with(&options.look),
            cut: options.cut,
            orthographic: options.orthographic.map_or(self.orthographic, |all| [all; 3]),
            ..self
        }
    }
}

/// What kind of grid is shown. Each has a turn and a camera of its own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mode {
    #[default]
    Deep,
    Flat,
    Stack,
}

impl Mode {
    pub fn of(game: &Snapshot) -> Self {
        match game.world.stack {
            Some(_) => Self::Stack,
            None if game.world.now.is_flat() => Self::Flat,
            None => Self::Deep,
        }
    }
}

/// How the picture is shared out, in physical pixels.
#[derive(Resource, Clone, PartialEq)]
pub struct WindowAreas {
    pub size: Vec2,
    /// Physical pixels to one of the pointer's.
    pub scale: f32,
    /// The part that the panel leaves free.
    pub free: Rect,
    /// The width that the pencil takes from the top right of the free part.
    pub pencil: f32,
    /// Notices and the like, which float over the scene.
    pub covered: Vec<Rect>,
    /// All that egui has painted on.
    pub painted: Vec<Rect>,
    /// Whether a dialog or a menu has the pointer.
    pub blocked: bool,
    /// Whether the keyboard belongs to the panel.
    pub typing: bool,
}

impl WindowAreas {
    pub fn whole(size: Vec2) -> Self {
        let size = size.max(Vec2::ONE);
        Self {
            size,
            scale: 1.0,
            free: Rect::from_corners(Vec2::ZERO, size),
            pencil: 0.0,
            covered: Vec::new(),
            painted: Vec::new(),
            blocked: false,
            typing: false,
        }
    }

    pub fn shows_scene_at(&self, pixel: Vec2) -> bool {
        !self.blocked
            && self.free.contains(pixel)
            && !self.covered.iter().any(|rect| rect.contains(pixel))
    }
}
