//! The words that every room of the window speaks: the game's, the look's and the shared state's.

pub use super::state::*;
pub use crate::{game::*, look::*};
