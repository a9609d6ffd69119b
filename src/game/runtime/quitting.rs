//! Whether the game may end, must wait, or must ask.

use crate::game::base::{Jobs, Lane, Leaving, Notice};
use crate::game::{Action, WorldAction};

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Quitting {
    #[default]
    No,
    /// The saves that are under way come first.
    Wanted(Leaving),
    /// Only the store is still to be written.
    Closing(Leaving),
    /// The store has failed, and drawings are going to save files instead.
    Rescuing(Leaving),
    Ended,
}

/// What the user must be asked before leaving. `unsaved` is for the shown and the parked world.
pub fn question(unsaved: [bool; 2], jobs: &Jobs) -> Option<Notice> {
    let question = match unsaved {
        [true, _] => Notice::info("Your edits have not been saved.")
            .offering("Save and quit", Action::SaveAndQuit),
        [_, true] => Notice::info("The other mode's world has unsaved edits.")
            .offering("Show it", WorldAction::SwitchMode),
        _ if jobs.is_busy(Lane::Export) => {
            Notice::info("An export or a film is still being written.")
        }
        _ => return None,
    };
    Some(question.offering("Quit anyway", Action::Quit(Leaving::Anyway)))
}

/// For drawings that neither the store nor a save file could take.
pub fn last_question() -> Notice {
    Notice::error(
        "What you drew cannot be kept, and cannot be saved here. Make room, or use Save as.",
    )
    .offering("Try again", Action::Quit(Leaving::Anyway))
    .offering("Quit and lose it", Action::Quit(Leaving::Forced))
}

/// Whether a file would be left unfinished, or a hidden folder left behind.
pub fn is_writing(jobs: &Jobs) -> bool {
    jobs.all().iter().any(|job| job.lane.writes())
}

pub const LOST: &str =
    "what you drew is lost: neither the store nor the working folder could be written";
