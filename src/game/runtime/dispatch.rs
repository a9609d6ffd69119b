//! What each action does.

use std::mem;

use anyhow::{Context, Result};

use super::{
    Game,
    action::{Action, Leaving},
    quitting::Quitting,
};
use crate::game::{
    base::{ids::Revision, jobs::Lane, notice::Notice},
    discover::{self, gallery::Pick},
    files::{self, reading::Import},
    objects::{hunt, specimen},
    store::{Objects, Settings},
    world::{changes, starts, state::World, tuning},
};

impl Game {
    pub fn attempt(&mut self, action: Action) -> Result<()> {
        let Self { play, jobs, files, discovery, .. } = self;
        match action {
            Action::SetRunning(running) => play.pace.running = running,
            Action::TogglePause => play.pace.running ^= true,
            Action::SetInterval(interval) => play.pace.interval = interval,
            Action::Faster => play.pace.faster(),
            Action::Slower => play.pace.slower(),
            Action::PauseAtVerdict(pause) => play.pace.pause_at_verdict = pause,
            Action::Advance { steps, within } => play.advance(steps, within),
            Action::Step => play.step_once(),
            Action::Back => play.back()?,
            Action::Seek(generation) => play.seek_to(generation),
            Action::GoTo(generation) => play.go_to(generation),
            Action::StopSeeking => play.seek = None,

            Action::Reset => changes::reset(play)?,
            Action::RandomStart => changes::random_start(play)?,
            Action::SetSoup(soup) => tuning::set_soup(play, soup)?,
            Action::SetRange(range) => tuning::set_range(play, range)?,
            Action::UsePreset(preset) => changes::use_preset(play, preset)?,
            Action::Resize(size) => changes::resize(play, size)?,
            Action::Enlarge => changes::enlarge(play)?,
            Action::SetFlat(flat) if flat == play.world().is_flat() => {}
            Action::SwitchMode | Action::SetFlat(_) => changes::switch_mode(play)?,
            Action::Open(input, options) => {
                let options = files.opening(&input, options);
                files::open(jobs, &play.worlds, input, options);
            }
            Action::Place(at) => play.install(starts::placed(play.world(), at)?)?,
            Action::Clear => changes::clear(play)?,

            Action::SetRule(rule) => tuning::set_laws(play, rule, play.now().edges())?,
            Action::SetEdges(edges) => tuning::set_laws(play, play.now().rule(), edges)?,
            Action::Paint { cells, alive } => changes::paint(play, &cells, alive),
            Action::Stamp { cells, offset } => changes::stamp(play, &cells, offset)?,
            Action::Select(selecting) => self.select(selecting)?,
            Action::EditSelection(edit) => self.edit_selection(edit)?,
            Action::Import { input, options, merge, generation } => {
                let options = options.unwrap_or_else(|| files.importing(&input));
                files.import(jobs, play.world(), Import { input, options, merge, generation });
            }
            Action::SetImportOptions(options) => files.set_import_options(options),
            Action::Link(path) => play.notice = files.link(jobs, play.world(), path),

            Action::Forecast(handling) => discovery.forecaster.handling = handling,
            Action::Rescue => discover::rescue(jobs, play),
            Action::Surprise { related } => discovery.surprise(jobs, play.world(), related),
            Action::Explore(like, palette) => {
                discovery.palette = palette;
                discovery.fill_gallery(jobs, play.world(), like);
            }
            Action::DrawPictures(palette) => {
                if mem::replace(&mut discovery.palette, palette) != palette {
                    discovery.pictures.clear();
                }
                discovery.draw_pictures(jobs, self.memory.as_ref().map_or(&[], |kept| &kept.finds));
            }
            Action::Play(pick) => self.play_pick(&pick)?,
            Action::KeepFind(pick) => self.set_find(pick, true)?,
            Action::ForgetFind(pick) => self.set_find(pick, false)?,
            Action::Spot(interest) => discovery.spotter.interest = interest,
            Action::Hunt(palette) => {
                hunt::start(jobs, play.world(), palette)?;
                discovery.haul = None;
            }
            Action::StopHunting => jobs.cancel(|job| job.lane == Lane::Hunt),
            Action::OpenObject(object, soup) => {
                play.install(World::new(specimen::start_of(&object, soup.as_deref())?))?;
                play.pace.running = true;
            }
            Action::KeepObject { object, soup, keep } => {
                let memory =
                    self.memory.as_ref().context("there is no folder to keep objects in")?;
                let change = move |objects: &mut Objects| objects.set(&object, soup, keep);
                memory.list_objects(jobs, discovery.palette, Some(change));
            }
            Action::ListKeptObjects(palette) => {
                if let Some(memory) = &self.memory {
                    memory.list_objects(jobs, palette, None::<fn(&mut Objects)>);
                }
            }

            Action::Hold => play.history.hold(true),
            Action::Release => tuning::release(play)?,
            Action::Undo => play.undo(false)?,
            Action::Instead(action) => {
                play.undo_last_change()?;
                self.attempt(*action)?;
            }
            Action::Redo => play.undo(true)?,
            Action::ShowStack(show) => play.show_stack(show)?,
            Action::ToggleStack => play.show_stack(!play.wanted.stack)?,
            Action::CountAges(count) => play.count_ages(count)?,
            Action::ShowBirths(show) => {
                play.drawn = Revision::new();
                self.show_births = show;
            }

            Action::Save | Action::SaveAndQuit => {
                play.pace.running = false;
                files.save(jobs, play.world());
                if matches!(action, Action::SaveAndQuit) {
                    files.save_drawings(jobs, play.world(), Some(play.now().generation()));
                    self.quitting = Quitting::Wanted(Leaving::Asking);
                }
            }
            Action::SaveDrawings => {
                play.worlds
                    .both()
                    .chain(&self.strays)
                    .for_each(|world| files.save_drawings(jobs, world, None));
            }
            Action::SaveAs(path) => files::save_as(jobs, play.world(), path),
            Action::Export(order) => files::export(jobs, play.world(), *order),
            Action::Measure(order) => files.measure(jobs, play.world(), *order),
            Action::Write(task) => files::run_task(jobs, play.world(), task),
            Action::Cancel(id) => jobs.cancel(|job| job.id == id),

            Action::Resume(path) => files::resume(jobs, path),
            Action::Discard(path) => {
                if let Some(memory) = &self.memory {
                    memory.discard(jobs, path);
                }
            }
            Action::Remember(view) => self.remember(Settings::of_view(view)),

            Action::Inform(text) => self.say(Notice::info(text)),
            Action::Complain(text) => self.say(Notice::error(text)),
            Action::Dismiss => _ = self.question.take().or_else(|| play.notice.take()),
            Action::DismissNotice(id) => _ = play.notice.take_if(|notice| notice.id == id),
            Action::Quit(leaving) => self.quit(leaving),
        }
        Ok(())
    }

    pub fn play_pick(&mut self, pick: &Pick) -> Result<()> {
        changes::play_setup(&mut self.play, pick.setup, pick.is_form.then_some(pick.best))?;
        self.play.pace.running = true;
        Ok(())
    }

    fn set_find(&mut self, pick: Pick, keep: bool) -> Result<()> {
        let memory = self.memory.as_ref().context("there is no folder to keep finds in")?;
        memory.set_find(&mut self.jobs, pick, keep);
        Ok(())
    }

    fn quit(&mut self, leaving: Leaving) {
        let earlier = if let Quitting::Wanted(earlier) = self.quitting { earlier } else { leaving };
        self.quitting = Quitting::Wanted(leaving.max(earlier));
        self.question = None;
    }
}
