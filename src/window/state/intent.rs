//! What a key or a button asks for. Each plugin picks out the intents that are its own.

use std::path::PathBuf;

use bevy::prelude::*;

use super::plan::FilmPlan;
use crate::game::{Action, FileAction, Merge, Snapshot};

#[derive(Message, Clone, Debug)]
#[allow(clippy::large_enum_variant, reason = "a frame has only a few")]
pub enum Intent {
    Game(Action),
    /// Turns the grid 45° about this axis of its own.
    Turn(Vec3),
    FaceCamera,
    /// Frames the live cells, and the next time the whole grid.
    Frame,
    /// Straightens the grid, and resets the camera.
    Home,
    SwitchProjection,
    /// Pointer movement in pixels.
    Orbit(Vec2),
    Pan(Vec2),
    /// A factor, and the pixel that stays in place.
    Zoom(f32, Option<Vec2>),
    Explode,
    Still,
    /// A short film of the present view, with nothing to choose.
    Clip,
    /// Starts or stops recording.
    Record,
    /// Makes a film of the timeline.
    Film(FilmPlan),
    CopyFlags(FilmPlan),
    ChooseFile(Purpose),
    /// The file dialog's answer, where a view asked for it.
    Chosen(Purpose, PathBuf),
    Paste,
}

/// What a file is chosen for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Purpose {
    Open,
    SaveAs,
    SaveSelection,
    ExportFolder,
    Component,
    Import(Merge),
    Link,
}

impl Intent {
    /// Saves to the world's own file, or asks for one.
    pub fn save(game: &Snapshot) -> Self {
        match game.saves_to.clone() {
            Some(path) => FileAction::SaveAs(path).into(),
            None => Self::ChooseFile(Purpose::SaveAs),
        }
    }
}

impl<T: Into<Action>> From<T> for Intent {
    fn from(action: T) -> Self {
        Self::Game(action.into())
    }
}

/// Words that name a shortcut, as this platform's keyboard has it.
pub fn with_own_keys(words: &str) -> String {
    if cfg!(target_os = "macos") { words.replace("Ctrl+", "Cmd+") } else { words.into() }
}
