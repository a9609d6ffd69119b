//! The plain data that the rooms of the window share.

pub mod colouring;
pub mod intent;
pub mod packing;
pub mod phase;
pub mod plan;
pub mod settings;
pub mod stamp;
