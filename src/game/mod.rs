//! The game owns all that could lose work: the worlds, their history, jobs, saving and quitting.
//! Front ends send it [`Action`]s and draw [`Snapshot`]s.

mod base;
mod discover;
mod edit;
mod files;
mod objects;
mod runtime;
mod store;
#[cfg(test)]
pub mod tests;
mod world;

pub use base::ids::WorldId;
pub use base::input::Input;
pub use base::notice::Level;
pub use runtime::Game;
pub use runtime::action::{Action, Leaving};
pub use runtime::snapshot::Snapshot;
pub use runtime::thread::GameThread;
pub use store::home;
pub use world::pace::Pace;
pub use world::recipe::{Arrival, Recipe, parse_percent};
pub use world::schedule::{Merge, Schedule};
pub use world::state::{Source, Start, fresh_seed};
#[cfg(feature = "gui")]
pub use {
    base::ids::{Revision, Subject},
    base::jobs::{Lane, Progress},
    base::notice::Notice,
    discover::dials::{CountScale, Handling, SPAWN_MARKS, place_of_spawn, spawn_at, spawn_at_mark},
    discover::forecast::{Basis, Forecast},
    discover::gallery::{GALLERY_SIZE, Pick},
    edit::selection::{Selecting, Selection, SelectionEdit},
    objects::inventory::Interest,
    objects::specimen::{Specimen, title_of},
    runtime::action::{ExportOrder, Task},
    runtime::replay::Replay,
    runtime::snapshot::Activity,
    store::ViewSettings,
    world::pace::INTERVALS,
    world::play::Limit,
    world::trail::Wanted,
};
