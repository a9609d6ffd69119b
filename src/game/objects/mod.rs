//! The objects of the world in play, and the hunt for more.

pub mod hunt;
pub mod inventory;
pub mod specimen;
