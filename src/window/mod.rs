//! The window, on Bevy. Each file is one feature with a `plugin` function on top.

mod app;
mod connection;
mod draw;
mod film;
mod input;
mod panel;
mod scene;
mod state;
#[cfg(test)]
mod tests;

pub use app::{Desktop, NoDisplay};
pub use film::encoding::check_format;
pub use film::render;
pub use state::colouring::{ColourMap, Colouring};
pub use state::plan::{FilmFormat, FilmPlan};
pub use state::settings::{Cut, SceneOptions};
