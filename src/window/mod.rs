//! The window, on Bevy. `input` and `panel` make intents, `connection` hands the game its share,
//! `scene` turns its snapshot into a draw list, and `draw` turns that into pixels.

mod app;
mod connection;
mod draw;
mod film;
mod input;
mod panel;
mod prelude;
mod scene;
mod state;
#[cfg(test)]
mod tests;

pub use app::{Desktop, NoDisplay};
pub use film::{encoding::check_format, render};
pub use state::{Cut, FilmFormat, FilmPlan, SceneOptions, Slice};
