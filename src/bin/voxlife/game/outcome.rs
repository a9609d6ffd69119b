//! What a job hands back to the game.

use std::{path::PathBuf, sync::Arc};

use voxlife::{
    cad::Solid,
    formats::ReadOptions,
    life::Universe,
    search::{Find, Setup},
};

use super::{
    action::Action,
    forecast::Forecast,
    gallery::{Pick, Tile},
    hunting::Haul,
    notice::Notice,
    revision::Revision,
    specimen::Specimen,
    spotting::Inventory,
    store::{KeptWorld, Restored},
    world::Start,
};

pub(super) enum Outcome {
    Nothing,
    Say(Notice),
    Ask(Notice),
    /// A file was read, by an action that could be repeated with another reading.
    Opened {
        start: Box<Start>,
        by: Action,
    },
    /// A generation with a file's cells in it.
    Imported {
        universe: Universe,
        pauses: bool,
        notice: Notice,
    },
    /// The linked file was saved by another program.
    LinkSaved,
    Written(Written),
    Measured(Result<Solid, String>),
    Restored(Box<Restored>),
    /// The store has changed, and now lists these worlds.
    Kept(Vec<KeptWorld>),
    /// The kept finds, and the name of one that has just joined them.
    Finds(Vec<Pick>, Option<String>),
    Forecast(Arc<Forecast>),
    Surprise(Find),
    Rescued {
        setup: Setup,
        changes: String,
    },
    Tile(Tile),
    Inventory(Inventory),
    /// Words for the end in endless space.
    Ending(String),
    Haul(Haul),
    KeptObjects(Vec<Specimen>),
}

pub(super) struct Written {
    pub notice: Notice,
    /// The file, if it is one that opens as a world.
    pub opens: Option<PathBuf>,
    /// The last change by hand that is now safe in a save file.
    pub secures: Option<Revision>,
    /// How to read back a table, a drawing or a solid that was written.
    pub reads_back: Option<ReadOptions>,
}
