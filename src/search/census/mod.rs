//! Counting the objects that a start, or many random soups, end as in endless space.

mod blobs;
mod ending;
mod follower;
mod hunt;
mod record;
mod soups;
mod tally;

pub use ending::Ending;
pub use follower::Unsettled;
pub use hunt::{Halt, Hunt};
pub use soups::Soups;
pub use tally::{Census, CensusError, Tally};
