//! What a user may ask for, as plain data.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use voxlife::{
    cad::Export,
    formats::ReadOptions,
    life::{Part, Setup},
};

use super::input::Input;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Merge {
    Add,
    Replace,
    /// Replaces the live cells, and leaves the dying ones.
    ReplaceLive,
    /// Makes them a part of the site.
    Site(Part),
}

#[derive(Clone, Debug)]
pub struct Import {
    pub input: Input,
    pub options: ReadOptions,
    pub merge: Merge,
    /// Without one, the present.
    pub generation: Option<u64>,
}

/// An export of the timeline as the user made it.
#[derive(Clone, Debug)]
pub struct ExportOrder {
    pub export: Export,
    pub from: u64,
    /// An STL file to use as the component.
    pub component: Option<PathBuf>,
}

/// A random world with a name: a find, a kept find or a preset.
#[derive(Clone, Debug, PartialEq)]
pub struct Pick {
    pub name: String,
    pub setup: Setup,
    /// The generation at which it looks best.
    pub best: u64,
    /// Whether it is a form, which pauses there.
    pub is_form: bool,
}

/// How firmly the user wants to leave. Saves under way are always finished first, and drawings
/// that the store cannot take go to save files.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Leaving {
    /// Asks first if there are unsaved edits or a running export.
    Asking,
    Anyway,
    /// Nobody can be asked, so it ends even if drawings can be kept nowhere.
    Forced,
}
