//! The names that every module of the window uses: the game's, the look's and the shared state's.

pub use super::state::*;
pub use crate::{game::*, look::*};
