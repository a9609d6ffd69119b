//! What becomes of each job's result.

use anyhow::Result;

use super::{
    Game,
    action::{Action, Leaving},
    outcome::{Outcome, Written},
    quitting::Quitting,
};
use crate::game::{
    base::{
        jobs::{Finished, Lane},
        notice::{Level, Notice},
    },
    discover::surprise,
    store::Settings,
    world::{changes, state::World},
};

impl Game {
    pub fn finish(&mut self, finished: Finished<Outcome>) {
        let Finished { lane, was_cancelled, .. } = finished;
        let earlier = self.play.notice.as_ref().map(|notice| notice.id);
        match self.take_in(finished) {
            Ok(()) => {}
            Err(_) if was_cancelled && !lane.writes() => {}
            Err(_) if was_cancelled => self.say(Notice::info("Cancelled, so nothing was written.")),
            Err(fault) if matches!(lane, Lane::Keep | Lane::Settings) => {
                let Some(memory) = &mut self.memory else { return };

                memory.report(&fault).into_iter().for_each(|notice| self.also_say(notice));
            }
            Err(error) => self.say(Notice::error(format!("{error:#}"))),
        }
        self.set_aside();
        let news = self.play.notice.as_ref().filter(|notice| Some(notice.id) != earlier);
        let is_unsaved = lane == Lane::Save && news.is_some_and(|news| news.level == Level::Error);
        // Whoever asked for a save and then to quit must learn that it failed.
        if is_unsaved && self.quitting == Quitting::Wanted(Leaving::Asking) {
            self.quitting = Quitting::No;
        }
    }

    fn take_in(&mut self, finished: Finished<Outcome>) -> Result<()> {
        let Finished { lane, subject, was_cancelled, result } = finished;
        match result? {
            _ if was_cancelled && !lane.writes() => {}
            Outcome::Nothing => {}
            Outcome::Say(notice) => self.say(notice),
            Outcome::Ask(question) => self.question = Some(question),
            Outcome::Opened { start, by } => {
                // Most rules dissolve a solid before it has been seen.
                let is_model = matches!(&by, Action::Open(_, options) if options.up.is_some());
                self.play.pace.running &= !is_model;
                let notice = Notice::of_notes(&start.notes)
                    .map(|notice| notice.offering_readings(&start.choices, &by));
                let path = start.source.loaded().and_then(|loaded| loaded.path.clone());
                self.play.install(World::new(*start))?;
                path.into_iter().for_each(|path| self.remember(Settings::of_file(&path)));
                notice.into_iter().for_each(|notice| self.also_say(notice));
            }
            Outcome::Imported { universe, pauses, notice } => {
                let import = self.files.importing.take();
                if subject == self.play.world().subject() {
                    self.play.pace.running &= !pauses;
                    self.play.edit(universe, true);
                    self.also_say(notice);
                } else if let Some(import) =
                    import.filter(|_| subject.world == self.play.world().id)
                {
                    self.files.import(&mut self.jobs, self.play.world(), import);
                }
            }
            Outcome::LinkSaved => self.files.link.iter_mut().for_each(|link| link.is_due = true),
            Outcome::Written(Written { mut notice, opens, entry, table, reads_back }) => {
                self.files.ledger.enter(entry);
                let left = self
                    .files
                    .ledger
                    .unsaved(self.play.world())
                    .next()
                    .filter(|_| lane == Lane::Save && !self.jobs.is_busy(Lane::Save));
                if let Some(generation) = left.map(|drawing| drawing.universe.generation()) {
                    let text =
                        format!("What you drew at generation {generation} is in no file yet.");
                    notice = Notice::info(text)
                        .offering("Save it too", Action::SaveDrawings)
                        .after(Some(notice));
                }
                if let Some(table) = table {
                    self.files.tables.insert(0, table.clone());
                    self.remember(Settings::of_table(table));
                }
                if let Some(table) = reads_back {
                    self.files.are_options_chosen = false;
                    let options = &mut self.files.import_options;
                    options.layout = table.layout;
                    options.pitch = table.pitch;
                    options.axes = table.axes;
                    self.files.link.iter_mut().for_each(|link| link.options = None);
                }
                opens.into_iter().for_each(|path| self.remember(Settings::of_file(&path)));
                self.say(notice);
            }
            Outcome::Measured(print) => self.files.print = Some(print),
            Outcome::Forecast(forecast) => {
                self.discovery.forecaster.latest = Some(forecast);
                self.discovery.forecaster.is_current = true;
            }
            // The user has moved on, and a late find must not take that world away.
            Outcome::Surprise(_) | Outcome::Rescued { .. }
                if subject.world != self.play.world().id => {}
            Outcome::Surprise(find) => {
                let pick = self.discovery.take_surprise(find);
                self.play_pick(&pick)?;
                let notice = Notice::info(surprise::describe(&pick));
                self.also_say(notice.offering("Keep", Action::KeepFind(pick)));
            }
            Outcome::Rescued { setup, changes } => {
                changes::sow(&mut self.play, setup)?;
                self.play.pace.running = true;
                self.also_say(Notice::info(changes));
            }
            Outcome::Tile(tile) if lane == Lane::Gallery => self.discovery.gallery.push(tile),
            Outcome::Tile(tile) => self.discovery.pictures.push(tile),
            Outcome::Finds(finds, added) => {
                self.discovery.draw_pictures(&mut self.jobs, &finds);
                self.memory.iter_mut().for_each(|memory| memory.finds.clone_from(&finds));
                if let Some(name) = added {
                    self.say(Notice::info(format!("Kept as {name:?}, beside the presets.")));
                }
            }
            Outcome::Inventory(_) if subject.world != self.play.world().id => {}
            Outcome::Inventory(inventory) => {
                let news = self.discovery.spotter.take(inventory, self.play.notice.is_none());
                news.into_iter().for_each(|news| self.say(news));
            }
            Outcome::Ending(words) => self.discovery.spotter.ending = Some(words.into()),
            Outcome::Haul(haul) => self.discovery.haul = Some(haul.into()),
            Outcome::KeptObjects(objects) => {
                if let Some(memory) = &mut self.memory {
                    memory.objects = objects.into();
                }
            }
            Outcome::Restored(restored) => self.restore(*restored)?,
            Outcome::Kept(kept) => {
                self.strays.drain(..kept.strays);
                let has_strays = kept.fault.is_some() && !self.strays.is_empty();
                let fault = self.memory.as_mut().and_then(|memory| memory.take(kept));
                if has_strays {
                    let text =
                        "The store cannot take the drawing that gave way. Undo brings it back.";
                    self.say(Notice::error(text).offering("Save it", Action::SaveDrawings));
                }
                fault.into_iter().for_each(|notice| self.also_say(notice));
            }
        }
        Ok(())
    }
}
