//! The window, on Bevy. Each file is one feature with a `plugin` function on top.

mod benchmark;
mod colouring;
mod connection;
mod desktop;
mod device;
mod draw;
mod encoding;
mod film;
mod idle;
mod input;
mod intent;
#[cfg(target_os = "macos")]
mod menu;
mod offscreen;
mod packing;
mod panel;
mod phase;
mod pictures;
mod plan;
mod present;
mod ray;
mod recording;
mod refining;
mod remembering;
mod scene;
mod settings;
mod stamp;
#[cfg(test)]
mod tests;

pub use colouring::{ColourMap, Colouring};
pub use desktop::{Desktop, NoDisplay};
pub use encoding::check_format;
pub use film::render;
pub use plan::{FilmFormat, FilmPlan};
pub use settings::{Cut, SceneOptions};
