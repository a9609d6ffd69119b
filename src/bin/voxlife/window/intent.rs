//! What a key or a button asks for. Each plugin picks out the intents that are its own.

use bevy::prelude::*;

use crate::game::{Action, Notice};

#[derive(Message, Clone, Debug, PartialEq)]
pub enum Intent {
    Game(Action),
    /// Turns the grid 45° about this axis of its own.
    Turn(Vec3),
    FaceCamera,
    Frame,
    SwitchProjection,
    /// Pointer movement in pixels.
    Orbit(Vec2),
    Pan(Vec2),
    /// A factor, and the pixel that stays in place.
    Zoom(f32, Option<Vec2>),
    Explode,
    Screenshot,
    ChooseFile,
    Paste,
    /// Quits, or asks first if there are unsaved edits.
    Quit,
}

impl From<Action> for Intent {
    fn from(action: Action) -> Self {
        Self::Game(action)
    }
}

impl From<Notice> for Intent {
    fn from(notice: Notice) -> Self {
        Action::Say(Some(notice)).into()
    }
}
