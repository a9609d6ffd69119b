//! What a job hands back to the game.

use std::{path::PathBuf, sync::Arc};

use voxlife::{
    cad::Solid,
    formats::ReadOptions,
    life::Universe,
    search::{Find, Setup},
};

use super::action::Action;
use crate::game::{
    base::notice::Notice,
    discover::{
        forecast::Forecast,
        gallery::{Pick, Tile},
    },
    files::{ledger::Entry, tables::ExportedTable},
    objects::{hunt::Haul, inventory::Inventory, specimen::Specimen},
    store::{Restored, keeper::Kept},
    world::state::Start,
};

pub enum Outcome {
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
    /// The store has changed, or failed to.
    Kept(Kept),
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

pub struct Written {
    pub notice: Notice,
    /// The file, if it is one that opens as a world.
    pub opens: Option<PathBuf>,
    pub entry: Entry,
    pub table: Option<ExportedTable>,
    /// How to read back a table, a drawing or a solid that was written.
    pub reads_back: Option<ReadOptions>,
}
