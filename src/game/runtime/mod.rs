//! Running the modules together: on a thread, from actions to snapshots, until the game may end.

pub mod action;
pub mod game;
mod leaving;
mod quitting;
pub mod replay;
pub mod snapshot;
pub mod thread;
pub mod ticker;
