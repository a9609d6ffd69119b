//! What a job that reads or writes a file hands back.

use std::path::PathBuf;

use voxlife::{cad::Solid, formats::ReadOptions, life::Universe};

use super::{ledger::Entry, tables::ExportedTable};
use crate::game::{
    base::{Input, Notice, Outcome},
    world::{Start, World},
};

#[allow(clippy::large_enum_variant, reason = "a job hands back only one")]
pub enum FileOutcome {
    Say(Notice),
    Ask(Notice),
    Opened(Box<Start>, Input, ReadOptions),
    /// A generation with a file's cells in it.
    Imported {
        universe: Universe,
        pauses: bool,
        notice: Notice,
    },
    /// The world with a file's cells in its site.
    Sited(Box<World>, Option<Notice>),
    /// The linked file was saved by another program.
    LinkSaved,
    Written(Box<Written>),
    Measured(Result<Solid, String>),
}

impl Outcome for FileOutcome {}

pub struct Written {
    pub notice: Notice,
    /// The file, if it is one that opens as a world.
    pub opens: Option<PathBuf>,
    pub entry: Entry,
    pub table: Option<ExportedTable>,
    /// How to read back a table, a drawing or a solid that was written.
    pub reads_back: Option<ReadOptions>,
}
