//! Seeing objects in cells: still lifes, oscillators and spaceships.
//!
//! ```text
//!   cells ──► clusters ──► cycle ──► pieces ──► object
//!             cells that   run alone  which parts  its code
//!             may touch    until it   need each    and name
//!                          repeats    other
//!             └─ separation: joins clusters until none will ever touch another
//! ```

mod clusters;
mod cycle;
mod flotilla;
mod object;
mod pieces;
mod recogniser;
mod seam;
mod separation;
mod survey;

pub use object::{Kind, Object};
pub use survey::{Sighting, Survey};

pub(super) use recogniser::{LONGEST_PERIOD, Recogniser};
pub(super) use seam::listed;
pub(super) use separation::{Effort, Group, separate};
