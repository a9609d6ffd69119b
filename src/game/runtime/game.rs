//! The `Game`, which hands each action and each job's result to the module that it concerns.

use std::{
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use anyhow::Result;

use super::{
    action::Action,
    leaving::Quitting,
    snapshot::{Activity, Snapshot},
};
use crate::game::{
    Machine,
    base::{
        Jobs, Lane, Leaving, Level, Notice,
        jobs::{Finished, Job},
    },
    discover::{DiscoverView, Discovery},
    edit::Editing,
    files::{FileAction, Files},
    objects::Collection,
    store::{Store, autosave::Autosave, document::ViewSettings},
    world::{Pace, Play, Start, World, WorldAction, Worlds, play::Limit, play::WorldView},
};

/// How long a seek may keep the game from its next action.
const SLICE: Duration = Duration::from_millis(30);
/// Work that ends sooner is never shown, and longer work is shown anew this often.
const SHOWN_AFTER: Duration = Duration::from_millis(150);

pub struct Game {
    pub(in crate::game) play: Play,
    pub(in crate::game) jobs: Jobs,
    pub(in crate::game) files: Files,
    pub(in crate::game) store: Store,
    editing: Editing,
    pub(in crate::game) discovery: Discovery,
    pub(in crate::game) collection: Collection,
    pub(super) quitting: Quitting,
    /// Whether it had to end with a drawing that could be written nowhere.
    pub(super) has_lost_work: bool,
}

impl Game {
    pub fn new(start: Start, pace: Pace, Machine { clock, seeds, pool }: Machine) -> Self {
        let notice = Notice::of_notes(&start.notes);
        let pace = Pace { running: pace.running && !start.is_paused, ..pace };
        let mut play = Play::new(Worlds::of(World::new(start)), seeds, clock.clone());
        play.pace = pace;
        play.notices.say(notice);
        Self {
            play,
            jobs: Jobs::new(clock, pool),
            files: Files::default(),
            store: Store::default(),
            editing: Editing::default(),
            discovery: Discovery::default(),
            collection: Collection::default(),
            quitting: Quitting::No,
            has_lost_work: false,
        }
    }

    /// Refuses worlds past a limit from now on, and the present one too.
    pub fn limit(&mut self, limit: Limit) -> Result<()> {
        self.play.set_limit(limit)
    }

    pub fn remember_in(&mut self, home: &Path) {
        self.store.open(home, &mut self.play, &mut self.files);
        self.store.gather(&mut self.play, &mut self.files);
        self.discovery.view.kept_finds =
            self.store.autosave.iter().flat_map(|autosave| autosave.finds.clone()).collect();
    }

    /// Where the save key writes.
    pub fn save_in(&mut self, folder: PathBuf) {
        self.files.folder = folder;
    }

    pub fn offer_to_continue(&mut self) {
        self.store.offer_to_continue(&mut self.play);
    }

    pub fn resume(&mut self) {
        self.store.resume(&mut self.play, &mut self.files);
    }

    pub fn view_settings(&self) -> ViewSettings {
        self.store
            .autosave
            .as_ref()
            .map(|autosave| autosave.settings.view.clone())
            .unwrap_or_default()
    }

    /// An action that fails changes nothing, and leaves a notice that says why.
    pub fn apply(&mut self, action: impl Into<Action>) {
        let action = action.into();
        if !matches!(self.quitting, Quitting::No | Quitting::Wanted(_)) {
            if let (
                Action::Quit(firmer),
                Quitting::Closing(leaving) | Quitting::Rescuing(leaving),
            ) = (action, &mut self.quitting)
            {
                *leaving = firmer.max(*leaving);
            }
            return;
        }
        if action.is_interest() {
            self.play.notices.ask(None);
            if let Some(autosave) = &mut self.store.autosave {
                autosave.is_held_back = false;
            }
        }
        if let Err(error) = self.attempt(action) {
            self.play.notices.say(Notice::error(format!("{error:#}")));
        }
        self.store.gather(&mut self.play, &mut self.files);
    }

    fn attempt(&mut self, action: Action) -> Result<()> {
        let Self { play, jobs, files, store, .. } = self;
        match action {
            Action::World(action) => action.apply(play)?,
            Action::Edit(action) => self.editing.apply(action, play, jobs)?,
            Action::Files(action) => files.apply(action, play, jobs)?,
            Action::Store(action) => store.apply(action, play, files, jobs),
            Action::Discover(action) => self.discovery.apply(action, play, store, jobs)?,
            Action::Objects(action) => self.collection.apply(action, play, store, jobs)?,
            Action::Inform(text) => play.notices.say(Notice::info(text)),
            Action::Complain(text) => play.notices.say(Notice::error(text)),
            Action::Dismiss => play.notices.dismiss(),
            Action::DismissNotice(id) => play.notices.dismiss_only(id),
            Action::Cancel(id) => jobs.cancel(|job| job.id == id),
            Action::SaveAndQuit => {
                files.apply(FileAction::Save, play, jobs)?;
                files.save_drawings(jobs, play.world(), Some(play.now().generation()));
                self.quitting = Quitting::Wanted(Leaving::Asking);
            }
            Action::Quit(leaving) => {
                let earlier =
                    if let Quitting::Wanted(earlier) = self.quitting { earlier } else { leaving };
                self.quitting = Quitting::Wanted(leaving.max(earlier));
                play.notices.ask(None);
            }
        }
        Ok(())
    }

    pub(in crate::game) fn finish(&mut self, finished: Finished) {
        let Finished { lane, was_cancelled, result } = finished;
        if was_cancelled && !lane.writes() {
            return;
        }
        let earlier = self.play.notices.latest().map(|notice| notice.id);
        let taken = result.and_then(|outcome| outcome(self));
        let Self { play, files, store, .. } = self;
        match taken {
            Ok(()) => {}
            Err(_) if was_cancelled => {
                play.notices.say(Notice::info("Cancelled, so nothing was written."))
            }
            Err(fault) if matches!(lane, Lane::Keep | Lane::Settings) => {
                let news = store.autosave.as_mut().and_then(|autosave| autosave.report(&fault));
                play.notices.also_say(news);
            }
            Err(error) => play.notices.say(Notice::error(format!("{error:#}"))),
        }
        store.gather(play, files);
        let news = play.notices.latest().filter(|notice| Some(notice.id) != earlier);
        let is_unsaved = lane == Lane::Save && news.is_some_and(|news| news.level == Level::Error);
        // Whoever asked for a save and then to quit must learn that it failed.
        if is_unsaved && self.quitting == Quitting::Wanted(Leaving::Asking) {
            self.quitting = Quitting::No;
        }
    }

    /// Takes in the results of jobs, and does the work that is due at this time.
    pub fn poll(&mut self, now: Instant) {
        while let Some(finished) = self.jobs.next_result(Duration::ZERO) {
            self.finish(finished);
        }
        let Self { play, jobs, files, .. } = self;
        play.go_on_seeking(SLICE);
        if self.quitting == Quitting::No {
            files.follow_link(jobs, play.world());
            self.collection.spotter.poll(jobs, play, now);
            self.discovery.poll(jobs, play, now);
        }
        self.store.gather(play, files);
        self.decide_on_leaving();
        let is_leaving =
            matches!(self.quitting, Quitting::Closing(_) | Quitting::Wanted(Leaving::Forced));
        let Self { play, jobs, files, store: Store { autosave, unkept }, .. } = self;
        if let Some(autosave) = autosave {
            autosave.poll(jobs, now, is_leaving, play, unkept, &files.ledger);
        }
        self.go_on_leaving();
    }

    /// How long the game can wait for an action before it must be polled, if not for ever.
    pub(in crate::game) fn patience(&self, now: Instant) -> Option<Duration> {
        let seek = self.play.seek().map(|_| Duration::ZERO);
        let shown = self.jobs.all().iter().any(|job| job.label.is_some()).then_some(SHOWN_AFTER);
        let due = self.store.autosave.as_ref().and_then(Autosave::next_duty);
        let duty = due.map(|due| due.saturating_duration_since(now));
        [seek, shown, duty].into_iter().flatten().min()
    }

    /// Waits a moment for a file that is being read, so that the next action finds it open.
    pub(super) fn let_reading_finish(&mut self) {
        let clock = self.play.clock.clone();
        let is_fresh = |job: &Job| clock.now() - job.started < SHOWN_AFTER;
        while self.jobs.all().iter().any(|job| job.lane == Lane::Read && is_fresh(job))
            && let Some(finished) = self.jobs.next_result(SHOWN_AFTER)
        {
            self.finish(finished);
        }
    }

    /// Goes back to worlds that are known to be sound, after a panic.
    pub(super) fn recover(&mut self, sound: Worlds, fault: &anyhow::Error) {
        let play = &mut self.play;
        play.fall_back_to(sound);
        play.show_births(false);
        play.go_on_from_elsewhere();
        play.notices.say(Notice::error(format!("{fault}. The world is as it was just before.")));
    }

    pub(super) fn has_ended(&self) -> bool {
        self.quitting == Quitting::Ended
    }

    pub fn snapshot(&mut self) -> Snapshot {
        self.editing.carry(self.play.world());
        Snapshot {
            world: WorldView::of(&mut self.play),
            edit: self.editing.clone(),
            files: self.files.view.clone(),
            store: self.store.view(),
            discover: DiscoverView {
                is_exploring: self.jobs.is_busy(Lane::Gallery),
                ..self.discovery.view.clone()
            },
            objects: self.collection.view(self.jobs.is_busy(Lane::Hunt)),
            notice: self.play.notices.latest().cloned(),
            question: self.play.notices.question().cloned(),
            activities: self.activities(),
            unsaved: self.files.ledger.has_unsaved(self.play.world()),
            saves_to: self.files.names.get(&self.play.world().id).cloned(),
            has_ended: self.has_ended(),
        }
    }

    fn activities(&self) -> Vec<Activity> {
        let now = self.play.clock.now();
        let seek = self.play.seek().into_iter().map(|seek| Activity {
            label: format!("Going to generation {}", seek.target),
            share: Some(seek.share()),
            spent: now - seek.started,
            cancel: Some(WorldAction::StopSeeking.into()),
        });
        let lasting = self.jobs.all().iter().filter(|job| now - job.started >= SHOWN_AFTER);
        let jobs = lasting.filter(|job| !job.progress.is_cancelled()).filter_map(|job| {
            Some(Activity {
                label: job.label.clone()?,
                share: job.progress.share(),
                spent: now - job.started,
                cancel: (job.lane != Lane::Keep).then_some(Action::Cancel(job.id)),
            })
        });
        seek.chain(jobs).collect()
    }
}
