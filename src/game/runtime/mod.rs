//! Running the modules together: on a thread, from actions to snapshots, until the game may end.

pub mod action;
pub mod game;
mod leaving;
pub mod replay;
pub mod snapshot;
pub mod thread;
pub mod ticker;
