//! The worlds in play, with their history. Every change of cells goes through here.

mod screen;
mod seek;
mod stepping;
mod undo;
mod view;

use std::{collections::HashSet, mem, sync::Arc};

use anyhow::{Result, ensure};
use voxlife::life::{Rule, Size, Universe};

pub use screen::Drawn;
use screen::Screen;
use seek::Seek;
use undo::History;
pub use view::WorldView;

use super::{
    blast::Crater,
    pace::Pace,
    state::{World, Worlds},
    timeline::Drawing,
    trail::Wanted,
    tuning::LastMove,
    verdicts::Watcher,
};
use crate::game::base::{Clock, Notice, Notices, Revision, Seeds};

/// Says why a front end cannot show a world of this size under this rule.
pub type Limit = Box<dyn Fn(Size, Rule) -> Result<()> + Send>;

pub struct Play {
    worlds: Worlds,
    history: History,
    /// Worlds whose drawings have left play, though nobody deleted them.
    displaced: Vec<World>,
    /// Drawings that came from the store. Undoing their return does not delete them.
    resumed: HashSet<Revision>,
    limit: Limit,
    screen: Screen,
    seek: Option<Seek>,
    watcher: Watcher,
    /// Steps taken, whatever became of them.
    steps: u64,
    pub pace: Pace,
    pub notices: Notices,
    pub last_move: LastMove,
    pub seeds: Seeds,
    pub clock: Clock,
}

impl Play {
    pub fn new(mut worlds: Worlds, seeds: Seeds, clock: Clock) -> Self {
        let mut play = Self {
            screen: Screen::on(&worlds.shown),
            watcher: Watcher::anew(&mut worlds.shown),
            worlds,
            history: History::default(),
            displaced: Vec::new(),
            resumed: HashSet::new(),
            limit: Box::new(|_, _| Ok(())),
            seek: None,
            steps: 0,
            pace: Pace::default(),
            notices: Notices::default(),
            last_move: LastMove::default(),
            seeds,
            clock,
        };
        play.observe();
        play
    }

    pub fn history(&self) -> &History {
        &self.history
    }

    /// While a control is held, all changes are one step of undo.
    pub fn hold(&mut self, is_held: bool) {
        self.history.hold(is_held);
    }

    /// Says why the front end cannot show a box of this size under this rule.
    pub fn check_box(&self, size: Size, rule: Rule) -> Result<()> {
        (self.limit)(size, rule)
    }

    pub fn check(&self, universe: &Universe) -> Result<()> {
        // Of an endless world, only an area is drawn, and any front end has room for that.
        if universe.is_endless() {
            Ok(())
        } else {
            self.check_box(universe.size(), universe.rule())
        }
    }

    pub fn world(&self) -> &World {
        &self.worlds.shown
    }

    pub fn now(&self) -> &Universe {
        &self.worlds.shown.now
    }

    /// Every change other than travel in time goes through here, and so can be undone.
    fn change(&mut self, change: impl FnOnce(&mut Worlds)) {
        self.history.remember_change(&self.worlds);
        change(&mut self.worlds);
        (self.last_move.dial, self.last_move.is_blind) = (None, false);
        if !self.world().is_flat() {
            self.worlds.deep_rule = self.now().rule();
        }
        self.watcher = Watcher::anew(&mut self.worlds.shown);
        self.refresh();
    }

    /// Undo must not take a drawing away together with what displaced it.
    pub fn displace(&mut self, worlds: Vec<World>) {
        if !worlds.is_empty() {
            self.history.interrupt();
        }
        self.displaced.extend(worlds);
    }

    /// Makes this the present, which starts a new future.
    pub fn edit(&mut self, edited: Universe, by_hand: bool) {
        let is_later = |drawing: Drawing| drawing.universe.generation() > edited.generation();
        if self.world().timeline.drawings().any(is_later) {
            self.displace(vec![self.world().without_copies()]);
        }
        self.change(|worlds| {
            Arc::make_mut(&mut worlds.shown.timeline).branch(&edited, by_hand.then(Revision::new));
            worlds.shown.now = edited;
            worlds.shown.pause_at = None;
        });
    }

    /// A blast is play, and no work to be saved. A drawing that it hits is kept as it was.
    pub fn edit_by_blast(&mut self, blasted: Universe, crater: Crater) {
        let (timeline, generation) = (&self.world().timeline, blasted.generation());
        let hits_drawing = timeline.drawings().any(|it| it.universe.generation() == generation);
        if hits_drawing {
            self.displace(vec![self.world().without_copies()]);
        }
        self.edit(blasted, false);
        Arc::make_mut(&mut self.worlds.shown.timeline).mark_blasted(crater);
        self.last_move.is_blind = true;
    }

    /// Puts a world in play. One of the other mode parks the present one.
    pub fn install(&mut self, world: World) -> Result<()> {
        let parked = if world.is_flat() == self.world().is_flat() {
            self.worlds.parked.clone()
        } else {
            Some(self.world().without_copies())
        };
        self.install_both(Worlds { shown: world, parked, deep_rule: self.worlds.deep_rule })
    }

    pub fn install_both(&mut self, new: Worlds) -> Result<()> {
        new.both().try_for_each(|world| self.check(&world.now))?;
        self.displace(self.worlds.losing(&new, |_| true));
        if new.shown.is_flat() != self.world().is_flat() {
            self.history.interrupt();
        }
        self.change(|worlds| *worlds = new);
        Ok(())
    }

    /// Brings back the other mode's world, and says whether there was one.
    pub fn unpark(&mut self) -> bool {
        let Some(other) = self.worlds.parked.clone() else { return false };
        let verdict = other.verdict;
        self.history.interrupt();
        self.change(|worlds| {
            worlds.parked = Some(mem::replace(&mut worlds.shown, other).without_copies())
        });
        self.worlds.shown.verdict = verdict;
        true
    }

    /// Undoes, or with `forward` redoes.
    pub fn undo(&mut self, forward: bool) -> Result<()> {
        let verb = if forward { "redo" } else { "undo" };
        let before = self.worlds.clone();
        ensure!(self.history.swap(&mut self.worlds, forward), "there is nothing to {verb}");
        let World { id, timeline, .. } = self.world();
        let is_drawn_over = |old: Drawing| {
            *id == before.shown.id
                && timeline
                    .drawings()
                    .any(|new| new.universe.generation() == old.universe.generation())
        };
        let is_missed = |old: Drawing| {
            if forward { !is_drawn_over(old) } else { self.resumed.contains(&old.id) }
        };
        let lost = before.losing(&self.worlds, is_missed);
        self.displaced.extend(lost);
        // A drawing would be gone a step later, but a random world is there to be watched.
        let runs_on = self.pace.running && self.world().setup().is_some();
        self.go_on_from_elsewhere();
        self.pace.running = runs_on;
        Ok(())
    }

    /// Undoes the last change, and any steps since.
    pub fn undo_last_change(&mut self) -> Result<()> {
        let changed = self.world().subject();
        while self.world().subject() == changed {
            self.undo(false)?;
        }
        Ok(())
    }

    /// Pauses, and looks afresh at worlds that were put in place from outside.
    pub fn go_on_from_elsewhere(&mut self) {
        self.pace.running = false;
        self.last_move.is_blind = false;
        self.watcher = Watcher::default();
        self.refresh();
    }

    /// Brings all that is derived from the present up to date.
    fn refresh(&mut self) {
        self.notices.say(None);
        self.aim();
        self.observe();
        self.keep_budget();
        self.screen.wanted.stack = self.screen.wanted.possible(self.area().frame.size).stack;
        self.retrace(self.now().generation());
    }

    fn keep_budget(&mut self) {
        if let Some(loss) = self.history.keep_budget(&mut self.worlds, &mut self.displaced) {
            self.notices.say(Notice::info(loss));
        }
    }

    pub fn worlds(&self) -> &Worlds {
        &self.worlds
    }

    #[cfg(test)]
    pub fn set_history_budget(&mut self, bytes: usize) {
        self.history.budget = bytes;
    }

    #[cfg(test)]
    pub fn world_mut(&mut self) -> &mut World {
        &mut self.worlds.shown
    }

    pub fn forget_undo(&mut self) {
        self.history = History::default();
    }

    /// Refuses worlds past a limit from now on, and the present one too.
    pub fn set_limit(&mut self, limit: Limit) -> Result<()> {
        self.limit = limit;
        self.check(self.now())
    }

    /// The worlds whose drawings have left play since the last call.
    pub fn take_displaced(&mut self) -> Vec<World> {
        mem::take(&mut self.displaced)
    }

    /// Notes that these worlds' drawings came from the store.
    pub fn mark_resumed(&mut self, worlds: &Worlds) {
        let drawings = worlds.both().flat_map(|world| world.timeline.drawings());
        self.resumed.extend(drawings.map(|drawing| drawing.id));
    }

    /// Goes back to worlds from before a panic, with no stack and no ages.
    pub fn fall_back_to(&mut self, sound: Worlds) {
        (self.worlds, self.screen.wanted) = (sound, Wanted::default());
    }
}
