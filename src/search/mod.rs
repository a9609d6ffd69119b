//! Trying many worlds: what a setting will give, and which rules are worth a look.

mod ancestors;
mod breeding;
mod explore;
mod fate;
mod judge;
mod nearest;
mod setup;
mod shape;

pub use explore::Explorer;
pub use fate::Fate;
pub use judge::{Find, Sort};
pub use nearest::nearest_living;
pub use setup::Setup;
