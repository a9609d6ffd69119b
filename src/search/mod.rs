//! Trying many worlds: what a setting will give, which rules are worth a look, and what objects
//! they have.

mod breeding;
mod census;
mod closure;
mod explore;
mod fate;
mod find;
mod judge;
mod living;
mod nearest;
mod objects;
mod shape;
mod standing;
mod starts;

pub use census::{Census, CensusError, Ending, Halt, Hunt, Soups, Tally, Unsettled};
pub use closure::{covers_walls, is_closed};
pub use explore::Explorer;
pub use fate::Fate;
pub use find::{Find, Sort};
pub use nearest::{Dial, nearest_living};
pub use objects::{Kind, Object, Sighting, Survey};

pub use standing::Stance;
