//! The plain data that the modules of the window share.

pub mod cut;
pub mod intent;
pub mod packing;
pub mod phase;
pub mod plan;
pub mod settings;
pub mod stamp;

pub use {
    cut::{Cut, Slice, Uncut},
    intent::{Intent, Purpose, with_own_keys},
    packing::{PackedSnapshot, Volume},
    phase::Phase,
    plan::{FilmFormat, FilmPlan},
    settings::{Mode, SceneOptions, Settings, Tool, WindowAreas},
    stamp::Stamp,
};
