//! All that a front end draws. It shares the game's cells, and never changes.

use std::{path::PathBuf, sync::Arc};

use voxlife::{
    cad::Solid,
    formats::ReadOptions,
    life::{Grid, Universe, Verdict},
};

use super::action::Action;
use crate::game::{
    base::{
        ids::{Revision, Subject, WorldId},
        notice::Notice,
    },
    discover::{
        forecast::Forecast,
        gallery::{Pick, Tile},
    },
    edit::selection::Selection,
    files::link::Link,
    objects::{hunt::Haul, inventory::Inventory, specimen::Specimen},
    store::KeptWorld,
    world::{pace::Pace, state::Source, timeline::Timeline},
};

#[derive(Clone)]
pub struct Snapshot {
    pub universe: Universe,
    pub population: u64,
    pub source: Source,
    pub timeline: Arc<Timeline>,
    pub world_id: WorldId,
    /// Changes when the timeline would replay otherwise.
    pub subject: Subject,
    /// Changes when there may be other cells to draw.
    pub drawn: Revision,
    /// Steps taken since the game began.
    pub steps: u64,
    pub pace: Pace,
    pub verdict: Option<Verdict>,
    /// Whether a dead edge had a part in the verdict.
    pub boxed_in: bool,
    pub advice: Option<&'static str>,
    /// The time stack's generations, oldest first, while it is shown.
    pub stack: Option<Vec<Grid>>,
    /// Six bit planes of each cell's age, while those are counted.
    pub ages: Option<Arc<Vec<u64>>>,
    /// The next generation, while births are shown.
    pub next: Option<Grid>,

    pub forecast: Option<Arc<Forecast>>,
    /// Whether the forecast is for the settings as they are, and not for earlier ones.
    pub is_forecast_current: bool,
    pub gallery: Vec<Tile>,
    pub is_exploring: bool,
    pub kept_finds: Vec<Pick>,
    /// Of presets and kept finds, once they have been asked for.
    pub pictures: Vec<Tile>,
    pub inventory: Option<Arc<Inventory>>,
    /// Words for the end in endless space.
    pub ending: Option<Arc<str>>,
    pub haul: Option<Arc<Haul>>,
    pub is_hunting: bool,
    pub kept_objects: Arc<[Specimen]>,
    pub selection: Option<Selection>,
    /// The text that was last copied.
    pub copied: Option<(Revision, Arc<str>)>,

    pub notice: Option<Notice>,
    /// What must be answered, or dismissed, before work goes on.
    pub question: Option<Notice>,
    pub activities: Vec<Activity>,
    /// The generation that a long seek is on its way to.
    pub seeking: Option<u64>,
    pub can_undo: bool,
    pub can_redo: bool,
    /// Whether this world has edits that were not saved.
    pub unsaved: bool,
    pub import_options: ReadOptions,
    /// The print that was last asked about, once it is measured, or why there is none.
    pub print: Option<Result<Solid, String>>,
    pub link: Option<Link>,
    pub recent: Vec<PathBuf>,
    pub kept: Arc<[KeptWorld]>,
    /// Whether the game has quit, with all its work safe.
    pub has_ended: bool,
}

/// Work that has gone on long enough to be shown.
#[derive(Clone)]
pub struct Activity {
    pub label: String,
    /// From 0 to 1, if that can be told.
    pub share: Option<f32>,
    pub cancel: Option<Action>,
}

impl Snapshot {
    /// The verdict in words.
    pub fn verdict_text(&self) -> Option<String> {
        let place = if self.boxed_in { ", inside this box" } else { "" };
        self.verdict.map(|verdict| format!("{verdict}{place}"))
    }
}
