//! The window, on Bevy. Each file is one feature with a `plugin` function on top.

mod benchmark;
mod connection;
mod desktop;
mod device;
mod draw;
mod idle;
mod input;
mod intent;
mod offscreen;
mod packing;
mod panel;
mod phase;
mod pictures;
mod present;
mod remembering;
mod scene;
mod settings;
#[cfg(test)]
mod tests;

pub use desktop::{Desktop, NoDisplay};
pub use offscreen::OffscreenRenderer;
pub use pictures::{write_gif, write_png};
pub use settings::SceneOptions;
