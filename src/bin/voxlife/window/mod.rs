//! The window, on Bevy. Each file is one feature with a `plugin` function on top.

mod benchmark;
mod connection;
mod desktop;
mod device;
mod idle;
mod input;
mod intent;
mod offscreen;
mod packing;
mod panel;
mod pictures;
mod scene;
mod settings;
#[cfg(test)]
mod tests;

use bevy::prelude::*;

pub use desktop::{Desktop, NoDisplay};
pub use offscreen::OffscreenRenderer;
pub use panel::FileOptions;
pub use pictures::{Gif, save_png};
pub use settings::SceneOptions;

/// The order of a frame's `Update`. The timer ticks before it, and the panel is built after it.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Phase {
    /// Keys and the pointer become intents.
    Input,
    /// Intents go to the game, and its newest snapshot comes back.
    Game,
    /// The grid and the camera are put in place.
    Arrange,
    /// Meshes and materials follow.
    Draw,
}

fn phases(app: &mut App) {
    app.add_message::<intent::Intent>();
    app.configure_sets(Update, (Phase::Input, Phase::Game, Phase::Arrange, Phase::Draw).chain());
}
