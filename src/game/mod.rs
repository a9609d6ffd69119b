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

pub use {
    base::{
        Machine,
        ids::WorldId,
        input::Input,
        notice::Level,
        requests::{Leaving, Merge},
        seeds::Seeds,
    },
    discover::DiscoverAction,
    files::{FileAction, saving::rescue},
    runtime::{action::Action, game::Game, snapshot::Snapshot, thread::GameThread, ticker::Ticker},
    store::home,
    world::{
        action::WorldAction,
        pace::{LAST_GENERATION, Pace},
        recipe::{Arrival, PlannedBlast, Recipe},
        run::Course,
        schedule::Schedule,
        siting::TooLarge,
        state::{Source, Start},
        viewport::{View, ViewportMove},
    },
};
#[cfg(feature = "gui")]
pub use {
    base::{
        ids::{Revision, Subject},
        jobs::{Lane, Progress},
        notice::Notice,
        requests::{ExportOrder, Import, Pick},
    },
    discover::{
        dials::{CountScale, Handling, SPAWN_MARKS, place_of_spawn, spawn_at, spawn_at_mark},
        forecast::{Basis, Forecast},
        gallery::GALLERY_SIZE,
    },
    edit::{
        EditAction,
        selection::{Selecting, Selection, SelectionEdit},
    },
    files::Task,
    objects::{
        ObjectAction,
        inventory::Interest,
        specimen::{Specimen, title_of},
    },
    runtime::{replay::Replay, snapshot::Activity},
    store::{StoreAction, document::ViewSettings},
    world::{
        blast::Crater,
        pace::{FIRST_JUMP, INTERVALS},
        play::Limit,
        play::WorldView,
        trail::Wanted,
        viewport::Area,
    },
};
