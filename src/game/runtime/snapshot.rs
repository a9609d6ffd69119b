//! All that a front end draws. Each module has its own part.

use std::time::Duration;

use indicatif::HumanDuration;

use super::action::Action;
use crate::game::{
    base::Notice, discover::DiscoverView, edit::Editing, files::FilesView, objects::ObjectsView,
    store::StoreView, world::play::WorldView,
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
    pub spent: Duration,
    pub cancel: Option<Action>,
}

impl Activity {
    /// Its label, and the time left at the speed so far, once that says something.
    pub fn words(&self) -> String {
        let share = self.share.filter(|_| self.spent.as_secs() >= 2).map_or(0.0, f64::from);
        match Duration::try_from_secs_f64(self.spent.as_secs_f64() * (1.0 - share) / share) {
            Ok(left) => format!("{}, about {} left", self.label, HumanDuration(left)),
            Err(_) => self.label.clone(),
        }
    }
}

#[test]
fn long_work_says_how_long_it_will_take() {
    let words = |share, seconds| {
        let spent = Duration::from_secs(seconds);
        Activity { label: "Going".into(), share, spent, cancel: None }.words()
    };
    assert_eq!(words(Some(0.25), 60), "Going, about 3 minutes left");
    assert_eq!([words(Some(0.25), 1), words(Some(0.0), 9), words(None, 9)], ["Going"; 3]);
}
