//! What every room of the game is built on.

pub mod ids;
pub mod input;
pub mod jobs;
pub mod notice;
pub mod requests;
pub mod seeds;
