//! The `Game`, which hands each action and each job's result to the part that it concerns.

use std::{
    mem,
    path::Path,
    time::{Duration, Instant},
};

use anyhow::{Context, Result};
use voxlife::life::Grid;

use super::{
    action::{Action, Leaving},
    changes,
    discovery::{self, Discovery},
    files::{self, Files},
    gallery::Pick,
    jobs::{Finished, Job, Jobs, Lane, Waker},
    memory::{Mark, Memory},
    notice::{Level, Notice},
    outcome::{Outcome, Written},
    pace::Pace,
    play::{Limit, Play},
    quitting::{self, Quitting},
    reading::Import,
    revision::Revision,
    searches,
    snapshot::{Activity, Snapshot},
    starts,
    store::{Keepsake, Restored, Settings, Shelf, ViewSettings},
    world::{Start, World, Worlds},
};

/// How long a seek may keep the game from its next action.
const SLICE: Duration = Duration::from_millis(30);
/// Work that ends sooner is never shown, and longer work is shown anew this often.
const GLANCE: Duration = Duration::from_millis(150);

pub struct Game {
    pub(super) play: Play,
    pub(super) jobs: Jobs<Outcome>,
    pub(super) files: Files,
    discovery: Discovery,
    memory: Option<Memory>,
    question: Option<Notice>,
    quitting: Quitting,
    show_births: bool,
    /// The population and the next generation, kept until there are other cells.
    counted: (Revision, u64, Option<Grid>),
}

impl Game {
    pub fn new(start: Start, pace: Pace) -> Self {
        let notice = Notice::of_notes(&start.notes);
        let mut play = Play::new(Worlds::of(World::new(start)));
        play.pace = pace;
        play.notice = notice;
        Self {
            play,
            jobs: Jobs::default(),
            files: Files::default(),
            discovery: Discovery::default(),
            memory: None,
            question: None,
            quitting: Quitting::No,
            show_births: false,
            counted: Default::default(),
        }
    }

    /// Refuses worlds past a limit from now on, and the present one too.
    pub fn limit(&mut self, limit: Limit) -> Result<()> {
        self.play.limit = limit;
        self.play.check(self.play.now())
    }

    /// Remembers in this folder from now on. Its faults are shown, and stop nothing.
    pub fn remember_in(&mut self, home: &Path) {
        let (mut memory, fault) = Memory::open(home);
        let opened = self.play.world().source.loaded().and_then(|loaded| loaded.path.as_deref());
        opened.into_iter().for_each(|path| memory.remember(Settings::of_file(path)));
        self.memory = Some(memory);
        fault.into_iter().for_each(|fault| self.also_say(fault));
    }

    pub fn offer_to_continue(&mut self) {
        let Some(memory) = &mut self.memory else { return };
        let Some(last) = memory.last_world() else { return };
        let edits = if last.unsaved { ", with unsaved edits" } else { "" };
        let offer = Notice::info(format!("You left off at {}{edits}.", last.title))
            .offering("Continue", Action::Resume(last.path.clone()));
        memory.is_held_back = true;
        self.also_say(offer);
    }

    /// Puts the last world in place of the one that the game began with, or says why not.
    pub fn resume(&mut self) {
        let last = self.memory.as_ref().and_then(Memory::last_world);
        let restored = last
            .context("there is no world to resume, so this is a new one")
            .and_then(|last| Shelf::restore(&last.path));
        let said = self.play.notice.take();
        let failure = restored.and_then(|restored| self.restore(restored)).err();
        self.play.history = Default::default();
        self.play.notice = said;
        failure.into_iter().for_each(|error| self.also_say(Notice::error(format!("{error:#}"))));
    }

    pub fn view_settings(&self) -> ViewSettings {
        self.memory.as_ref().map(|memory| memory.settings.view.clone()).unwrap_or_default()
    }

    pub(super) fn wake_with(&mut self, wake: Waker) {
        self.jobs.wake = wake;
    }

    fn say(&mut self, notice: Notice) {
        self.play.notice = Some(notice);
    }

    fn also_say(&mut self, notice: Notice) {
        self.play.notice = Some(notice.after(self.play.notice.take()));
    }

    fn remember(&mut self, news: Settings) {
        if let Some(memory) = &mut self.memory {
            memory.remember(news);
        }
    }

    /// An action that fails changes nothing, and leaves a notice that says why.
    pub fn apply(&mut self, action: Action) {
        if matches!(self.quitting, Quitting::Closing(_) | Quitting::Ended) {
            return;
        }
        if action.is_interest() {
            self.question = None;
            self.memory.iter_mut().for_each(|memory| memory.is_held_back = false);
        }
        if let Err(error) = self.attempt(action) {
            self.say(Notice::error(format!("{error:#}")));
        }
        self.set_aside();
    }

    fn attempt(&mut self, action: Action) -> Result<()> {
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
            Action::StopSeeking => play.seek = None,

            Action::Reset => changes::reset(play)?,
            Action::RandomStart => changes::random_start(play)?,
            Action::SetSoup(soup) => changes::set_soup(play, soup)?,
            Action::UsePreset(preset) => changes::use_preset(play, preset)?,
            Action::Resize(size) => changes::resize(play, size)?,
            Action::Enlarge => changes::enlarge(play)?,
            Action::SetFlat(flat) if flat == play.world().is_flat() => {}
            Action::SwitchMode | Action::SetFlat(_) => changes::switch_mode(play)?,
            Action::Open(input, options) => files::open(jobs, &play.worlds, input, options),
            Action::Place(at) => play.install(starts::placed(play.world(), at)?)?,
            Action::Clear => changes::clear(play)?,

            Action::SetRule(rule) => changes::set_laws(play, rule, play.now().edges())?,
            Action::SetEdges(edges) => changes::set_laws(play, play.now().rule(), edges)?,
            Action::Paint { cells, alive } => changes::paint(play, &cells, alive),
            Action::Stamp { cells, offset } => changes::stamp(play, &cells, offset)?,
            Action::Import { input, options, merge, generation } => {
                let options = options.unwrap_or_else(|| files.import_options.clone());
                files.import(jobs, play.world(), Import { input, options, merge, generation });
            }
            Action::SetImportOptions(options) => files.import_options = options,
            Action::Link(path) => play.notice = files.link(jobs, play.world(), path),

            Action::Forecast(handling) => discovery.forecaster.handling = handling,
            Action::Rescue => discovery::rescue(jobs, play.world()),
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

            Action::Hold => play.history.hold(true),
            Action::Release => play.history.hold(false),
            Action::Undo => play.undo(false)?,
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
                    self.quitting = Quitting::Wanted(Leaving::Asking);
                }
            }
            Action::SaveAs(path) => files::save_as(jobs, play.world(), path),
            Action::Export(order) => files::export(jobs, play.world(), *order),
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
            Action::Quit(leaving) => self.quit(leaving),
        }
        Ok(())
    }

    fn play_pick(&mut self, pick: &Pick) -> Result<()> {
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

    /// Puts unsaved edits that have just given way to another world into the store.
    fn set_aside(&mut self) {
        for world in mem::take(&mut self.play.displaced) {
            let Some(handiwork) = self.files.unsaved(&world) else { continue };
            let mut text = "Your unsaved edits have given way. Undo brings them back".to_owned();
            if let Some(memory) = &self.memory {
                let worlds = Worlds::of(world);
                let keepsake = Keepsake { worlds, unsaved: [true, false], is_set_aside: true };
                memory.set_aside(&mut self.jobs, keepsake, handiwork);
                text += ", and they stay among the kept worlds";
            }
            self.also_say(Notice::info(text + "."));
        }
    }

    fn restore(&mut self, Restored { keepsake, path }: Restored) -> Result<()> {
        self.files.restore(&keepsake);
        match keepsake.is_set_aside {
            true => self.play.install(keepsake.worlds.shown)?,
            false => self.play.install_both(keepsake.worlds)?,
        }
        self.play.pace.running = false;
        self.memory.iter_mut().for_each(|memory| memory.resumed = Some(path.clone()));
        Ok(())
    }

    /// Takes in the results of jobs, and does the work that is due at this time.
    pub fn tend(&mut self, now: Instant) {
        while let Some(finished) = self.jobs.next_result(Duration::ZERO) {
            self.finish(finished);
        }
        self.play.go_on_seeking(SLICE);
        if self.quitting == Quitting::No {
            self.files.follow_link(&mut self.jobs, self.play.world());
            self.discovery.tend(&mut self.jobs, &self.play, now);
        }
        let unsaved = self.files.unsaved_in(&self.play.worlds);
        let has_edits = unsaved.map(|handiwork| handiwork.is_some());
        if let Quitting::Wanted(leaving) = self.quitting
            && !self.jobs.is_busy(Lane::Save)
        {
            self.question =
                quitting::question(has_edits, &self.jobs).filter(|_| leaving == Leaving::Asking);
            self.quitting = Quitting::No;
            if self.question.is_none() {
                self.quitting = Quitting::Closing(leaving);
                self.play.seek = None;
                self.jobs.cancel(|job| !matches!(job.lane, Lane::Keep | Lane::Settings));
            }
        }
        let is_closing = matches!(self.quitting, Quitting::Closing(_));
        if let Some(memory) = &mut self.memory {
            let Play { worlds, drawn, .. } = &self.play;
            let keepsake =
                || Keepsake { worlds: worlds.shelved(), unsaved: has_edits, is_set_aside: false };
            let mark = Mark { drawn: *drawn, unsaved };
            let bytes = worlds.shown.now.grid().bytes();
            memory.tend(&mut self.jobs, now, is_closing, mark, bytes, keepsake);
        }
        if is_closing && !quitting::is_writing(&self.jobs) {
            self.end();
        }
    }

    fn end(&mut self) {
        let is_kept = self.memory.as_ref().is_some_and(|memory| !memory.has_failed);
        if self.quitting == Quitting::Closing(Leaving::Forced) && !is_kept {
            let edited =
                self.play.worlds.both().filter(|world| self.files.unsaved(world).is_some());
            edited.for_each(|world| self.files.save(&mut self.jobs, world));
        }
        self.quitting = match self.jobs.is_busy(Lane::Save) {
            true => Quitting::Closing(Leaving::Anyway),
            false => Quitting::Ended,
        };
    }

    /// How long the game can wait for an action before it must be tended, if not for ever.
    pub(super) fn patience(&self, now: Instant) -> Option<Duration> {
        let seek = self.play.seek.as_ref().map(|_| Duration::ZERO);
        let shown = self.jobs.all().iter().any(|job| job.label.is_some()).then_some(GLANCE);
        let duty = self.memory.as_ref().and_then(Memory::next_duty);
        [seek, shown, duty.map(|due| due.saturating_duration_since(now))]
            .into_iter()
            .flatten()
            .min()
    }

    /// Waits a moment for a file that is being read, so that the next action finds it open.
    pub(super) fn let_reading_finish(&mut self) {
        let is_fresh = |job: &Job<_>| job.started.elapsed() < GLANCE;
        while self.jobs.all().iter().any(|job| job.lane == Lane::Read && is_fresh(job))
            && let Some(finished) = self.jobs.next_result(GLANCE)
        {
            self.finish(finished);
        }
    }

    pub(super) fn finish(&mut self, finished: Finished<Outcome>) {
        let Finished { lane, was_cancelled, .. } = finished;
        let earlier = self.play.notice.as_ref().map(|notice| notice.id);
        match self.take_in(finished) {
            Ok(()) => {}
            Err(_) if was_cancelled && !lane.writes() => {}
            Err(_) if was_cancelled => self.say(Notice::info("Cancelled, so nothing was written.")),
            Err(fault) if matches!(lane, Lane::Keep | Lane::Settings) => {
                let Some(memory) = &mut self.memory else { return };
                memory.has_failed |= lane == Lane::Keep;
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
            Outcome::Written(Written { notice, opens, secures, reads_back }) => {
                self.files.saved.extend(secures);
                if let Some(table) = reads_back {
                    let options = &mut self.files.import_options;
                    options.layout = table.layout;
                    options.pitch = table.pitch;
                    options.axes = table.axes;
                }
                opens.into_iter().for_each(|path| self.remember(Settings::of_file(&path)));
                self.say(notice);
            }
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
                let notice = Notice::info(searches::describe(&pick));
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
            Outcome::Restored(restored) => self.restore(*restored)?,
            Outcome::Kept(worlds) => {
                if let Some(memory) = &mut self.memory {
                    memory.kept = worlds.into();
                    memory.has_failed = false;
                }
            }
        }
        Ok(())
    }

    /// Goes back to worlds that are known to be sound, after a panic.
    pub(super) fn recover(&mut self, sound: Worlds, fault: &anyhow::Error) {
        self.play.worlds = sound;
        self.play.wanted = Default::default();
        self.show_births = false;
        self.play.go_on_from_elsewhere();
        self.say(Notice::error(format!("{fault}. The world is as it was just before.")));
    }

    pub(super) fn has_ended(&self) -> bool {
        self.quitting == Quitting::Ended
    }

    fn activities(&self) -> Vec<Activity> {
        let seek = self.play.seek.iter().map(|seek| Activity {
            label: format!("Going to generation {}", seek.target),
            share: Some(seek.share()),
            cancel: Some(Action::StopSeeking),
        });
        let lasting = self.jobs.all().iter().filter(|job| job.started.elapsed() >= GLANCE);
        let jobs = lasting.filter(|job| !job.progress.is_cancelled()).filter_map(|job| {
            Some(Activity {
                label: job.label.clone()?,
                share: job.progress.share(),
                cancel: (job.lane != Lane::Keep).then_some(Action::Cancel(job.id)),
            })
        });
        seek.chain(jobs).collect()
    }

    pub fn snapshot(&mut self) -> Snapshot {
        let Self { play, files, memory, .. } = self;
        let world = play.world();
        if self.counted.0 != play.drawn {
            let next = self.show_births.then(|| world.now.clone().generations().nth(1)).flatten();
            let next = next.map(|next| next.grid().clone());
            self.counted = (play.drawn, world.now.grid().population(), next);
        }
        let (drawn, population, next) = self.counted.clone();
        Snapshot {
            universe: world.now.clone(),
            population,
            source: world.source.clone(),
            timeline: world.timeline.clone(),
            world_id: world.id,
            drawn,
            steps: play.steps,
            pace: play.pace,
            verdict: world.verdict_now(),
            boxed_in: world.touched_edge,
            advice: world.advice(population),
            stack: play.trail.stack.clone().map(Vec::from),
            ages: play.trail.ages.clone(),
            next,
            forecast: self.discovery.forecaster.latest.clone(),
            is_forecast_current: self.discovery.forecaster.is_current,
            gallery: self.discovery.gallery.clone(),
            is_exploring: self.jobs.is_busy(Lane::Gallery),
            kept_finds: memory.as_ref().map(|memory| memory.finds.clone()).unwrap_or_default(),
            pictures: self.discovery.pictures.clone(),
            notice: play.notice.clone(),
            question: self.question.clone(),
            seeking: play.seek.as_ref().map(|seek| seek.target),
            can_undo: play.history.can_undo(),
            can_redo: play.history.can_redo(),
            unsaved: files.unsaved(world).is_some(),
            import_options: files.import_options.clone(),
            link: files.link.clone(),
            recent: memory
                .as_ref()
                .map(|memory| memory.settings.recent.clone())
                .unwrap_or_default(),
            kept: memory.as_ref().map(|memory| memory.kept.clone()).unwrap_or_default(),
            has_ended: self.has_ended(),
            activities: self.activities(),
        }
    }
}
