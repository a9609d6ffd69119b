//! The worlds in play: their time, their undo, and all that changes their cells.

pub mod action;
pub mod blast;
pub mod changes;
pub mod pace;
pub mod play;
pub mod recipe;
pub mod resizing;
pub mod run;
pub mod schedule;
pub mod side_effects;
pub mod siting;
pub mod starts;
pub mod state;
pub mod timeline;
pub mod trail;
pub mod tuning;
pub mod verdicts;
pub mod viewport;

pub use {
    action::WorldAction,
    pace::Pace,
    play::Play,
    state::{Source, Start, World, Worlds},
};
