//! The order of a frame's `Update`. The timer ticks before it, and the panel is built after it.

use bevy::prelude::*;

use super::intent::Intent;

pub fn plugin(app: &mut App) {
    app.add_message::<Intent>();
    let phases = (Phase::Input, Phase::Game, Phase::Stage, Phase::Camera, Phase::Cut, Phase::Draw);
    app.configure_sets(Update, phases.chain());
}

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Phase {
    /// Keys and the pointer become intents.
    Input,
    /// Intents go to the game, and its newest snapshot comes back.
    Game,
    /// The grid is put in place.
    Stage,
    Camera,
    /// The corner that faces the camera is cut away.
    Cut,
    /// The draw list is filled.
    Draw,
}
