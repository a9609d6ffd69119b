//! What every module of the game is built on.

pub mod clock;
pub mod ids;
pub mod input;
pub mod jobs;
pub mod notice;
pub mod requests;
pub mod seeds;

pub use clock::Clock;
pub use ids::{Revision, Subject, WorldId};
pub use input::Input;
pub use jobs::{Jobs, Lane, Outcome, Pool, Progress, asking, saying, then};
pub use notice::{Level, Notice, Notices};
pub use requests::{ExportOrder, Import, Leaving, Merge, Pick};
pub use seeds::Seeds;

/// All that the game takes from the machine that it runs on.
pub struct Machine {
    pub clock: Clock,
    pub seeds: Seeds,
    pub pool: Pool,
}

impl Machine {
    pub fn of_system() -> Self {
        Self {
            clock: Clock::System,
            seeds: Seeds::fresh(),
            pool: Pool::new(rayon::current_num_threads()),
        }
    }
}
