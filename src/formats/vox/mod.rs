//! MagicaVoxel models. Z is up in them, as in every solid.

mod chunks;
mod read;
mod write;

pub(super) use read::read;
pub(super) use write::{check, write};
