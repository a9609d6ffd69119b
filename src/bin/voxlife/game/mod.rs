//! The game owns all that could lose work: the worlds, their history, jobs, saving and quitting.
//! Front ends send it [`Action`]s and draw [`Snapshot`]s.

mod action;
mod changes;
mod dials;
mod discovery;
mod files;
mod forecast;
mod gallery;
mod history;
mod hunting;
mod input;
mod jobs;
mod ledger;
mod link;
mod memory;
mod notice;
mod outcome;
mod owner;
mod pace;
mod play;
mod quitting;
mod reading;
mod recipe;
mod replay;
mod revision;
mod saving;
mod schedule;
mod searches;
mod seek;
mod selection;
mod snapshot;
mod specimen;
mod spotting;
mod starts;
mod store;
mod tables;
#[cfg(test)]
pub mod tests;
mod thread;
mod timeline;
mod trail;
mod tuning;
mod watching;
mod world;

pub use action::{Action, Leaving};
pub use input::Input;
pub use notice::Level;
pub use owner::Game;
pub use pace::Pace;
pub use recipe::{Arrival, Recipe, parse_percent};
pub use revision::WorldId;
pub use schedule::{Merge, Schedule};
pub use snapshot::Snapshot;
pub use store::home;
pub use thread::GameThread;
pub use world::{Source, Start, fresh_seed};
#[cfg(feature = "gui")]
pub use {
    action::{ExportOrder, Task},
    dials::{CountScale, Handling, SPAWN_MARKS, place_of_spawn, spawn_at, spawn_at_mark},
    forecast::{Basis, Forecast},
    gallery::{GALLERY_SIZE, Pick},
    jobs::{Lane, Progress},
    notice::Notice,
    pace::INTERVALS,
    play::Limit,
    replay::Replay,
    revision::{Revision, Subject},
    selection::{Selecting, Selection, SelectionEdit},
    snapshot::Activity,
    specimen::{Specimen, title_of},
    spotting::Interest,
    store::ViewSettings,
    trail::Wanted,
};
