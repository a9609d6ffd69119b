//! All that a front end draws. Each room has its own part.

use super::action::Action;
use crate::game::{
    base::Notice, discover::DiscoverView, edit::Editing, files::FilesView, objects::ObjectsView,
    store::StoreView, world::view::WorldView,
};

#[derive(Clone)]
pub struct Snapshot {
    pub world: WorldView,
    pub edit: Editing,
    pub files: FilesView,
    pub store: StoreView,
    pub discover: DiscoverView,
    pub objects: ObjectsView,
    pub notice: Option<Notice>,
    /// What must be answered, or dismissed, before work goes on.
    pub question: Option<Notice>,
    pub activities: Vec<Activity>,
    /// Whether this world has edits that were not saved.
    pub unsaved: bool,
    /// The file that the user has named for this world.
    pub saves_to: Option<std::path::PathBuf>,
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
