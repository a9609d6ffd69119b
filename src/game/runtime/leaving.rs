//! The way from a wish to quit to the end: saves, the question, the store, and a last resort.

use super::game::Game;
use crate::game::{
    Action, WorldAction,
    base::{Jobs, Lane, Leaving, Notice},
    store::autosave::Mark,
    world::World,
};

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
fn question(unsaved: [bool; 2], jobs: &Jobs) -> Option<Notice> {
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
fn last_question() -> Notice {
    Notice::error(
        "What you drew cannot be kept, and cannot be saved here. Make room, or use Save as.",
    )
    .offering("Try again", Action::Quit(Leaving::Anyway))
    .offering("Quit and lose it", Action::Quit(Leaving::Forced))
}

/// Whether a file would be left unfinished, or a hidden folder left behind.
fn is_writing(jobs: &Jobs) -> bool {
    jobs.all().iter().any(|job| job.lane.writes())
}

pub const LOST: &str =
    "what you drew is lost: neither the store nor the working folder could be written";

impl Game {
    pub fn decide_on_leaving(&mut self) {
        let Quitting::Wanted(leaving) = self.quitting else { return };
        if leaving == Leaving::Forced {
            self.jobs.cancel(|job| job.lane == Lane::Still);
        } else if self.jobs.is_busy(Lane::Still) {
            return;
        }
        if self.jobs.is_busy(Lane::Save) {
            return;
        }
        let worlds = [Some(&self.play.worlds().shown), self.play.worlds().parked.as_ref()];
        let has_edits =
            worlds.map(|world| world.is_some_and(|world| self.files.ledger.has_unsaved(world)));
        let question = question(has_edits, &self.jobs);
        self.play.notices.ask(question.filter(|_| leaving == Leaving::Asking));
        self.quitting = Quitting::No;
        if self.play.notices.question().is_none() {
            self.quitting = Quitting::Closing(leaving);
            self.play.stop_seeking();
            self.jobs.cancel(|job| !matches!(job.lane, Lane::Keep | Lane::Settings));
            if let Some(autosave) = &mut self.store.autosave {
                autosave.try_again();
            }
        }
    }

    /// The worlds with drawings that are neither in the store nor in a file.
    fn endangered(&self) -> Vec<World> {
        let mark = Mark::of(&self.play, &self.files.ledger);
        let is_kept = self.store.autosave.as_ref().is_some_and(|autosave| autosave.safe == mark);
        let in_play = self.play.worlds().both().filter(|_| !is_kept);
        let worlds = in_play.chain(&self.store.unkept);
        worlds.filter(|world| self.files.ledger.has_unfiled(world)).cloned().collect()
    }

    pub fn go_on_leaving(&mut self) {
        match self.quitting {
            _ if is_writing(&self.jobs) => {}
            Quitting::Closing(leaving) => {
                for world in self.endangered() {
                    self.files.save_drawings(&mut self.jobs, &world, None);
                }
                self.quitting = Quitting::Rescuing(leaving);
                self.go_on_leaving();
            }
            Quitting::Rescuing(_) if self.endangered().is_empty() => {
                self.quitting = Quitting::Ended
            }
            Quitting::Rescuing(Leaving::Forced) => {
                self.quitting = Quitting::Ended;
                self.play.notices.say(Notice::error(LOST));
                self.has_lost_work = true;
            }
            Quitting::Rescuing(_) => {
                self.quitting = Quitting::No;
                self.play.notices.ask(last_question());
            }
            _ => {}
        }
    }
}
