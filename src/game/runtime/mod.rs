//! The `Game`, which hands each action and each job's result to the part that it concerns.

pub mod action;
mod dispatch;
mod leaving;
pub mod outcome;
pub mod quitting;
pub mod replay;
mod results;
mod selecting;
mod showing;
pub mod snapshot;
pub mod thread;

use std::{
    mem,
    path::Path,
    sync::Arc,
    time::{Duration, Instant},
};

use anyhow::{Context, Result};
use voxlife::life::Grid;

use super::{
    base::{
        ids::Revision,
        jobs::{Job, Jobs, Lane, Waker},
        notice::Notice,
    },
    discover::Discovery,
    edit::selection::Selection,
    files::Files,
    store::{Restored, Settings, Shelf, ViewSettings, keeper::Memory},
    world::{
        pace::Pace,
        play::{Limit, Play},
        state::{Start, World, Worlds},
    },
};
use action::{Action, Leaving};
use outcome::Outcome;
use quitting::Quitting;

/// How long a seek may keep the game from its next action.
const SLICE: Duration = Duration::from_millis(30);
/// Work that ends sooner is never shown, and longer work is shown anew this often.
const GLANCE: Duration = Duration::from_millis(150);

pub struct Game {
    pub play: Play,
    pub jobs: Jobs<Outcome>,
    pub files: Files,
    discovery: Discovery,
    memory: Option<Memory>,
    /// Worlds with unsaved drawings that have left play, until the store or a file has them.
    pub strays: Vec<World>,
    selection: Option<Selection>,
    /// The text that was last copied, for a front end to put on the clipboard.
    copied: Option<(Revision, Arc<str>)>,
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
            strays: Vec::new(),
            selection: None,
            copied: None,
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
        self.files.tables.clone_from(&memory.settings.tables);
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

    pub fn wake_with(&mut self, wake: Waker) {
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
            self.question = None;
            self.memory.iter_mut().for_each(|memory| memory.is_held_back = false);
        }
        if let Err(error) = self.attempt(action) {
            self.say(Notice::error(format!("{error:#}")));
        }
        self.set_aside();
    }

    /// Puts unsaved edits that have just given way to another world into the store.
    fn set_aside(&mut self) {
        for world in mem::take(&mut self.play.displaced) {
            if self.files.ledger.has_unsaved(&world) {
                self.strays.push(world);
                let text = "What you drew has given way. It stays among the kept worlds, on the Files tab.";
                self.also_say(Notice::info(text));
                self.memory.iter_mut().for_each(Memory::try_again);
            }
        }
    }

    fn restore(&mut self, Restored { keepsake, path }: Restored) -> Result<()> {
        let drawings = keepsake.worlds.both().flat_map(|world| world.timeline.drawings());
        self.play.resumed.extend(drawings.map(|drawing| drawing.id));
        self.files.ledger.extend(keepsake.ledger);
        match keepsake.is_set_aside {
            true => self.play.install(keepsake.worlds.shown)?,
            false => self.play.install_both(keepsake.worlds)?,
        }
        self.play.pace.running = false;
        self.memory.iter_mut().for_each(|memory| memory.resumed.push(path.clone()));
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
        self.set_aside();
        self.decide_on_leaving();
        let is_leaving =
            matches!(self.quitting, Quitting::Closing(_) | Quitting::Wanted(Leaving::Forced));
        if let Some(memory) = &mut self.memory {
            memory.tend(
                &mut self.jobs,
                now,
                is_leaving,
                &self.play,
                &self.strays,
                &self.files.ledger,
            );
        }
        self.go_on_leaving();
    }

    /// How long the game can wait for an action before it must be tended, if not for ever.
    pub fn patience(&self, now: Instant) -> Option<Duration> {
        let seek = self.play.seek.as_ref().map(|_| Duration::ZERO);
        let shown = self.jobs.all().iter().any(|job| job.label.is_some()).then_some(GLANCE);
        let duty = self.memory.as_ref().and_then(Memory::next_duty);
        [seek, shown, duty.map(|due| due.saturating_duration_since(now))]
            .into_iter()
            .flatten()
            .min()
    }

    /// Waits a moment for a file that is being read, so that the next action finds it open.
    pub fn let_reading_finish(&mut self) {
        let is_fresh = |job: &Job<_>| job.started.elapsed() < GLANCE;
        while self.jobs.all().iter().any(|job| job.lane == Lane::Read && is_fresh(job))
            && let Some(finished) = self.jobs.next_result(GLANCE)
        {
            self.finish(finished);
        }
    }

    /// Goes back to worlds that are known to be sound, after a panic.
    pub fn recover(&mut self, sound: Worlds, fault: &anyhow::Error) {
        self.play.worlds = sound;
        self.play.wanted = Default::default();
        self.show_births = false;
        self.play.go_on_from_elsewhere();
        self.say(Notice::error(format!("{fault}. The world is as it was just before.")));
    }

    pub fn has_ended(&self) -> bool {
        self.quitting == Quitting::Ended
    }
}
