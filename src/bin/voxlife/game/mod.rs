//! The game: one world with its history. Front ends send it [`Action`]s and draw [`Snapshot`]s.

mod action;
mod editing;
mod history;
mod input;
mod link;
mod notice;
mod saving;
mod schedule;
mod seek;
mod snapshot;
mod stack;
#[cfg(test)]
mod tests;
mod thread;
mod timeline;
mod watching;
mod world;
mod worlds;

use std::{path::PathBuf, time::Duration};

use anyhow::{Result, ensure};
use voxlife::life::{Preset, Rule, Size, Watch};

pub use action::Action;
pub use input::Input;
#[cfg(feature = "gui")]
pub use link::Link;
pub use notice::{Level, Notice};
pub use schedule::{Change, Merge, Schedule};
pub use snapshot::Snapshot;
pub use thread::GameThread;
pub use world::{Source, Start, fresh_seed};

use history::History;
use stack::Stack;
use world::World;

pub const DEFAULT_INTERVAL: Duration = Duration::from_millis(100);
/// The intervals that faster and slower move between, in milliseconds. 0 is top speed.
pub const INTERVALS: [u64; 11] = [0, 5, 10, 20, 35, 60, 100, 200, 400, 1000, 2000];

/// Says why a front end cannot show a world of this size and number of states.
pub type Limit = Box<dyn Fn(Size, u16) -> Result<()> + Send>;

/// All that undo brings back.
#[derive(Clone)]
struct Worlds {
    run: World,
    /// The other mode's world.
    parked: Option<World>,
    /// The rule that comes back on leaving depth 1.
    deep_rule: Rule,
}

pub struct Game {
    state: Worlds,
    history: History,
    watch: Watch,
    /// The latest generation that the watch has been shown.
    watched: Option<u64>,
    stack: Option<Stack>,
    notice: Option<Notice>,
    running: bool,
    interval: Duration,
    pause_at_verdict: bool,
    show_births: bool,
    /// Rises whenever the cells, the rule or the edges may have changed.
    revision: u64,
    /// Steps taken, whatever became of them.
    steps: u64,
    limit: Limit,
    /// Where the save key writes.
    folder: PathBuf,
}

impl Game {
    pub fn new(start: Start) -> Self {
        let notice = Notice::of_notes(&start.notes);
        let run = World::new(start);
        let deep_rule = if run.is_flat() { Preset::all()[0].rule() } else { run.now.rule() };
        let mut game = Self {
            state: Worlds { run, parked: None, deep_rule },
            history: History::default(),
            watch: Watch::default(),
            watched: None,
            stack: None,
            notice,
            running: true,
            interval: DEFAULT_INTERVAL,
            pause_at_verdict: false,
            show_births: false,
            revision: 0,
            steps: 0,
            limit: Box::new(|_, _| Ok(())),
            folder: PathBuf::new(),
        };
        game.start_watching();
        game
    }

    /// Refuses worlds past a limit from now on, and the present one too.
    pub fn limit(&mut self, limit: Limit) -> Result<()> {
        self.limit = limit;
        (self.limit)(self.state.run.now.size(), self.state.run.now.rule().states())
    }

    /// An action that fails changes nothing, and leaves a notice that says why.
    pub fn apply(&mut self, action: Action) {
        if let Err(error) = self.attempt(&action) {
            self.notice = Some(Notice::of_failure(&error, &action));
        }
    }

    fn attempt(&mut self, action: &Action) -> Result<()> {
        let milliseconds = self.interval.as_millis() as u64;
        match action {
            Action::SetRunning(running) => self.running = *running,
            Action::TogglePause => self.running = !self.running,
            Action::SetInterval(interval) => self.interval = *interval,
            Action::Faster => {
                let next = INTERVALS.into_iter().rfind(|&other| other < milliseconds);
                self.interval = Duration::from_millis(next.unwrap_or(0));
            }
            Action::Slower => {
                let next = INTERVALS.into_iter().find(|&other| other > milliseconds);
                self.interval = Duration::from_millis(next.unwrap_or(milliseconds));
            }
            Action::PauseAtVerdict(pause) => self.pause_at_verdict = *pause,
            Action::Advance { steps, within } => self.advance(*steps, *within),
            Action::Step => self.step_once(),
            Action::Back => self.back()?,
            Action::Seek(generation) => self.seek(*generation),

            Action::Reset => self.reset()?,
            Action::RandomStart => self.random_start()?,
            Action::SetSoup(soup) => self.set_soup(*soup)?,
            Action::UsePreset(preset) => self.use_preset(preset)?,
            Action::Resize(size) => self.resize(*size)?,
            Action::Enlarge => self.enlarge()?,
            Action::SwitchMode => self.switch_mode()?,
            Action::Open(input, options) => self.open(input, options)?,
            Action::Place(at) => self.place(*at)?,
            Action::Clear => self.clear()?,

            Action::SetRule(rule) => self.set_laws(*rule, self.state.run.now.edges())?,
            Action::SetEdges(edges) => self.set_laws(self.state.run.now.rule(), *edges)?,
            Action::Paint { cells, alive } => self.paint(cells, *alive),
            Action::Stamp { cells, offset } => self.stamp(cells, *offset)?,
            Action::Import { input, options, merge, generation } => {
                self.import(input, options, *merge, *generation)?
            }

            Action::Hold => self.history.hold(true),
            Action::Release => self.history.hold(false),
            Action::Undo | Action::Redo => {
                let forward = matches!(action, Action::Redo);
                ensure!(
                    self.history.swap(&mut self.state, forward),
                    "there is nothing to {}",
                    if forward { "redo" } else { "undo" }
                );
                (self.running, self.notice) = (false, None);
                (self.watch, self.watched) = (Watch::default(), None);
                self.observe();
                self.refresh();
            }
            Action::Save => self.save()?,
            Action::MarkSaved => self.state.run.unsaved = false,
            Action::ShowStack(show) => self.show_stack(*show)?,
            Action::ShowBirths(show) => {
                (self.show_births, self.revision) = (*show, self.revision + 1)
            }
            Action::Say(notice) => self.notice = notice.clone(),
        }
        Ok(())
    }

    /// Every change other than travel in time goes through here, and so can be undone.
    fn change(&mut self, change: impl FnOnce(&mut Worlds)) {
        self.history.remember_change(&self.state);
        change(&mut self.state);
        if !self.state.run.is_flat() {
            self.state.deep_rule = self.state.run.now.rule();
        }
        self.notice = None;
        self.start_watching();
        self.refresh();
    }

    /// Brings what is derived from the present up to date after a jump or a change.
    fn refresh(&mut self) {
        self.revision += 1;
        self.keep_budget();
        let run = &self.state.run;
        self.stack = self.stack.take().and_then(|_| Stack::up_to_now(run).ok());
    }

    fn keep_budget(&mut self) {
        if let Some(loss) = self.history.keep_budget(&mut self.state) {
            self.notice = Some(Notice::info(loss));
        }
    }

    fn show_stack(&mut self, show: bool) -> Result<()> {
        self.stack = show.then(|| Stack::up_to_now(&self.state.run)).transpose()?;
        self.revision += 1;
        Ok(())
    }
}
