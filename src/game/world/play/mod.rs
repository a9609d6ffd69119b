//! The worlds in play, with their history. Every change of cells goes through here.

mod seek;
mod undo;
mod view;

use std::{collections::HashSet, mem, sync::Arc, time::Duration};

use anyhow::{Result, ensure};
use voxlife::{
    life::{Count, Grid, Rule, Setup, Size, Universe},
    search::Dial,
};

use seek::Seek;
use undo::History;
pub use view::WorldView;

use super::{
    blast::Crater,
    pace::{LAST_GENERATION, Pace},
    state::{World, Worlds},
    timeline::Drawing,
    trail::{Trail, Wanted},
    verdicts::Watcher,
    viewport::{Area, View, Viewport, ViewportMove},
};
use crate::game::WorldAction;
use crate::game::base::{Clock, Notice, Revision, Seeds, WorldId};

/// Says why a front end cannot show a world of this size under this rule.
pub type Limit = Box<dyn Fn(Size, Rule) -> Result<()> + Send>;

/// Moves of the range in a row all scale the same setup, so that nothing is lost to rounding.
#[derive(Clone)]
pub struct Rescaling {
    pub from: Setup,
    pub gave: Rule,
}

/// What is drawn of the present.
#[derive(Clone)]
pub struct Drawn {
    pub view: View,
    pub population: Count,
    /// The next generation, while births are shown.
    pub next: Option<Grid>,
}

impl Drawn {
    pub fn of(now: &Universe, viewport: &Viewport, shows_births: bool) -> Self {
        let next = shows_births.then(|| now.clone().generations().nth(1)).flatten();
        Self {
            view: View::of(now, viewport.area),
            population: now.whole_population(),
            next: next.map(|next| View::of(&next, viewport.area).grid().clone()),
        }
    }
}

pub struct Play {
    pub(super) worlds: Worlds,
    pub(super) history: History,
    pub pace: Pace,
    pub seeds: Seeds,
    pub clock: Clock,
    pub(super) limit: Limit,
    pub notice: Option<Notice>,
    /// What must be answered, or dismissed, before work goes on.
    pub question: Option<Notice>,
    pub(super) wanted: Wanted,
    pub(super) trail: Trail,
    pub(super) seek: Option<Seek>,
    /// Changes whenever there may be other cells to draw.
    pub(super) drawn: Revision,
    /// Steps taken, whatever became of them.
    pub(super) steps: u64,
    /// Worlds whose drawings have left play, though nobody deleted them.
    pub(super) displaced: Vec<World>,
    /// Drawings that came from the store. Undoing their return does not delete them.
    pub(super) resumed: HashSet<Revision>,
    /// The slider that made the last change, if one did.
    pub last_dial: Option<Dial>,
    /// Whether the last change was a blind move in play, and not a setting that was typed or opened.
    pub is_blind_move: bool,
    pub(super) rescaling: Option<Rescaling>,
    pub(super) viewport: Viewport,
    /// The world and the generation that the viewport was last aimed at.
    aimed_at: (WorldId, u64),
    watcher: Watcher,
    shows_births: bool,
    /// Kept until there are other cells to draw.
    drawing: Option<(Revision, Drawn)>,
}

impl Play {
    pub fn new(worlds: Worlds, seeds: Seeds, clock: Clock) -> Self {
        let viewport = Viewport::on(&worlds.shown.now);
        let mut play = Self {
            viewport,
            aimed_at: (worlds.shown.id, worlds.shown.now.generation()),
            seeds,
            clock,
            trail: Trail::new(&worlds.shown.now, viewport.area, Wanted::default()),
            worlds,
            history: History::default(),
            pace: Pace::default(),
            limit: Box::new(|_, _| Ok(())),
            notice: None,
            question: None,
            shows_births: false,
            drawing: None,
            wanted: Wanted::default(),
            seek: None,
            drawn: Revision::new(),
            steps: 0,
            displaced: Vec::new(),
            resumed: HashSet::new(),
            last_dial: None,
            is_blind_move: false,
            rescaling: None,
            watcher: Watcher::default(),
        };
        play.watcher = Watcher::anew(&mut play.worlds.shown);
        play.observe();
        play
    }

    pub fn world(&self) -> &World {
        &self.worlds.shown
    }

    pub fn now(&self) -> &Universe {
        &self.worlds.shown.now
    }

    pub fn check(&self, universe: &Universe) -> Result<()> {
        // Of an endless world, only an area is drawn, and any front end has room for that.
        if universe.is_endless() { Ok(()) } else { (self.limit)(universe.size(), universe.rule()) }
    }

    pub fn move_viewport(&mut self, change: ViewportMove) {
        self.viewport.take(change);
        self.aim_and_redraw();
    }

    /// Aims the viewport at the present, and says whether that gave another area.
    fn aim(&mut self) -> bool {
        let world = &self.worlds.shown;
        let (id, generation) = mem::replace(&mut self.aimed_at, (world.id, world.now.generation()));
        if id != world.id {
            self.viewport = self.viewport.anew();
        }
        if id != world.id || !world.now.is_endless() {
            self.pace.jump = 0;
        }
        let (now, length) = (world.now.generation(), self.trail.length);
        let past = world.timeline.foot_of_stack(now, length).filter(|_| self.wanted.stack);
        self.viewport.aim(&world.now, generation != now, length > 1, past)
    }

    fn aim_and_redraw(&mut self) {
        if !self.aim() {
            return;
        }
        self.drawn = Revision::new();
        if self.trail.length > 1 {
            // A seek under way starts again, so that its trail is of the new area.
            let target = self.seek.as_ref().map_or(self.now().generation(), |seek| seek.target);
            self.trail = Trail::new(self.now(), self.viewport.area, self.wanted);
            self.set_out_for(target);
        }
    }

    /// Stops, and says why, if an endless world has no room for its next step.
    fn stop_if_outgrown(&mut self, room: Result<(), voxlife::life::Outgrown>) {
        if let Err(outgrown) = room {
            self.pace.running = false;
            self.notice = Some(Notice::error(format!("{outgrown}. It is kept as it is.")));
        }
    }

    pub fn say(&mut self, notice: Notice) {
        self.notice = Some(notice);
    }

    pub fn also_say(&mut self, notice: Notice) {
        self.notice = Some(notice.after(self.notice.take()));
    }

    pub fn also_say_any(&mut self, notice: Option<Notice>) {
        if let Some(notice) = notice {
            self.also_say(notice);
        }
    }

    pub fn show_births(&mut self, show: bool) {
        (self.shows_births, self.drawn) = (show, Revision::new());
    }

    pub fn drawing(&mut self) -> Drawn {
        self.drawing.take_if(|(drawn, _)| *drawn != self.drawn);
        let anew =
            || (self.drawn, Drawn::of(&self.worlds.shown.now, &self.viewport, self.shows_births));
        self.drawing.get_or_insert_with(anew).1.clone()
    }

    /// Every change other than travel in time goes through here, and so can be undone.
    fn change(&mut self, change: impl FnOnce(&mut Worlds)) {
        self.history.remember_change(&self.worlds);
        change(&mut self.worlds);
        self.last_dial = None;
        self.is_blind_move = false;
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
            self.displace(vec![self.world().shelved()]);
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
            self.displace(vec![self.world().shelved()]);
        }
        self.edit(blasted, false);
        Arc::make_mut(&mut self.worlds.shown.timeline).mark_blasted(crater);
        self.is_blind_move = true;
    }

    /// Puts a world in play. One of the other mode parks the present one.
    pub fn install(&mut self, world: World) -> Result<()> {
        let parked = match world.is_flat() == self.world().is_flat() {
            true => self.worlds.parked.clone(),
            false => Some(self.world().shelved()),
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
            worlds.parked = Some(mem::replace(&mut worlds.shown, other).shelved())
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
        self.is_blind_move = false;
        self.watcher = Watcher::default();
        self.refresh();
    }

    /// Brings all that is derived from the present up to date.
    fn refresh(&mut self) {
        self.notice = None;
        self.aim();
        self.observe();
        self.keep_budget();
        self.wanted.stack = self.wanted.possible(self.viewport.area.frame.size).stack;
        self.retrace();
    }

    pub fn show_stack(&mut self, stack: bool) -> Result<()> {
        Wanted { stack, ages: false }.check(self.viewport.area.frame.size)?;
        self.wanted.stack = stack;
        self.retrace();
        Ok(())
    }

    /// A world that is too large goes without ages, until one comes that is not.
    pub fn count_ages(&mut self, ages: bool) -> Result<()> {
        self.wanted.ages = ages;
        self.retrace();
        Wanted { stack: false, ages }.check(self.viewport.area.frame.size)
    }

    /// Builds the trail behind the present anew.
    fn retrace(&mut self) {
        self.trail = Trail::new(self.now(), self.viewport.area, self.wanted);
        self.drawn = Revision::new();
        self.set_out_for(self.now().generation());
    }

    fn keep_budget(&mut self) {
        if let Some(loss) = self.history.keep_budget(&mut self.worlds, &mut self.displaced) {
            self.notice = Some(Notice::info(loss));
        }
    }

    fn observe(&mut self) {
        let news = self.watcher.observe(&mut self.worlds.shown);
        self.pace.running &= !(news.verdict && self.pace.pause_at_verdict);
        let world = &mut self.worlds.shown;
        if world.pause_at.take_if(|best| *best == world.now.generation()).is_some() {
            self.pace.running = false;
            let notice = Notice::info("This form looks best here.");
            self.notice = Some(notice.offering("Let it run on", WorldAction::SetRunning(true)));
        }
        if news.touched_edge {
            let text = format!(
                "At generation {} the pattern touched a dead edge, so it now differs from an endless world.",
                self.now().generation()
            );
            self.notice = Some(
                Notice::info(text).offering("Restart in a larger world", WorldAction::Enlarge),
            );
        }
    }

    /// Takes at most this many generations, and returns how many.
    fn step(&mut self, wanted: u64) -> u64 {
        // Undo takes back what the user did, and a random world runs by itself.
        if !self.pace.running || self.world().setup().is_none() {
            self.history.remember_travel(&self.worlds);
        }
        let world = &mut self.worlds.shown;
        let is_watched = self.pace.pause_at_verdict
            || world.pause_at.is_some()
            || !self.watcher.allows_leaps(world);
        let may_leap = if world.now.is_endless() { self.pace.jump > 0 } else { !is_watched };
        // A box that repeats could jump for ever, where playing should show each state.
        let may_leap = may_leap && (world.now.is_endless() || !world.now.is_repeating());
        let at_most = if may_leap { self.trail.longest_leap(&world.now, wanted) } else { 1 };
        let from = world.now.generation();
        let took_memory = Arc::make_mut(&mut world.timeline).advance(&mut world.now, at_most);
        let taken = world.now.generation() - from;
        if taken == 0 && world.now.is_endless() {
            self.stop_if_outgrown(self.now().check_memory());
            return 0;
        }
        self.trail.push(&world.now, taken);
        self.drawn = Revision::new();
        self.steps = self.steps.wrapping_add(taken);
        self.aim_and_redraw();
        if took_memory {
            self.keep_budget();
        }
        self.observe();
        taken.max(1)
    }

    /// Whether a random world stands still while a slider is on its way somewhere: to show the
    /// start that Spawn makes, or because a step would all but empty it.
    fn waits_for_slider(&self) -> bool {
        if !self.history.is_dragging() || self.world().setup().is_none() {
            return false;
        }
        match self.last_dial {
            None => return false,
            Some(Dial::Spawn) => return true,
            Some(_) => {}
        }
        let mut next = self.now().clone();
        next.step();
        next.population() < self.now().population().min(next.size().cells() / 32)
    }

    pub fn worlds(&self) -> &Worlds {
        &self.worlds
    }

    pub fn area(&self) -> Area {
        self.viewport.area
    }

    pub fn seek(&self) -> Option<&Seek> {
        self.seek.as_ref()
    }

    pub fn stop_seeking(&mut self) {
        self.seek = None;
    }

    /// Changes whenever there may be other cells to draw.
    pub fn revision(&self) -> Revision {
        self.drawn
    }

    pub fn is_dragging(&self) -> bool {
        self.history.is_dragging()
    }

    #[cfg(test)]
    pub fn history(&self) -> &History {
        &self.history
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
        (self.worlds, self.wanted) = (sound, Wanted::default());
    }

    pub fn step_once(&mut self) {
        self.pace.running = false;
        if let Some(seek) = &mut self.seek {
            seek.target = seek.target.saturating_add(1);
        } else if self.step(1) == 0 && self.now().check_memory().is_ok() {
            self.set_out_for(self.now().generation().saturating_add(1));
        }
    }

    pub fn advance(&mut self, mut steps: u64, within: Duration) {
        let is_late = self.clock.after(within);
        if self.pace.jump > 0 {
            steps =
                (1 << self.pace.jump).min(LAST_GENERATION.saturating_sub(self.now().generation()));
            self.pace.running &= steps > 0;
        }
        while steps > 0 && self.pace.running && self.seek.is_none() && !self.waits_for_slider() {
            steps -= self.step(if self.history.is_dragging() { 1 } else { steps });
            if is_late() {
                break;
            }
        }
    }

    pub fn back(&mut self) -> Result<()> {
        let from = self.seek.as_ref().map_or(self.now().generation(), |seek| seek.target);
        let first = self.world().timeline.first();
        self.pace.running = false;
        ensure!(from > first, "generation {first} is as far back as this run goes");
        self.seek_to(from - 1);
        Ok(())
    }

    pub fn seek_to(&mut self, generation: u64) {
        self.pace.running = false;
        let timeline = &self.world().timeline;
        self.set_out_for(generation.clamp(timeline.first(), timeline.head()));
    }

    pub fn go_to(&mut self, generation: u64) {
        self.pace.running = false;
        self.set_out_for(generation.min(LAST_GENERATION).max(self.world().timeline.first()));
    }

    fn set_out_for(&mut self, target: u64) {
        self.seek = Some(Seek::new(
            self.world(),
            target,
            self.viewport.area,
            self.wanted,
            self.trail.length,
            self.clock.now(),
        ));
        // Most seeks end within this, and so before the next action.
        self.go_on_seeking(Duration::from_millis(100));
    }

    /// Works on the seek, if there is one, for about this long.
    pub fn go_on_seeking(&mut self, slice: Duration) {
        let Some(mut seek) = self.seek.take() else { return };
        let is_late = self.clock.after(slice);
        while !seek.has_arrived() {
            if seek.step(&mut self.worlds.shown) {
                self.keep_budget();
            }
            if seek.walker.check_memory().is_err() {
                seek.target = seek.walker.generation();
                self.stop_if_outgrown(seek.walker.check_memory());
            }
            if !seek.has_arrived() && is_late() {
                self.seek = Some(seek);
                return;
            }
        }
        // Making room may have cut the target off the timeline.
        if seek.target != self.now().generation() && seek.target >= self.world().timeline.first() {
            self.history.remember_travel(&self.worlds);
            self.worlds.shown.now = seek.walker;
        }
        self.trail = seek.trail;
        self.drawn = Revision::new();
        self.aim_and_redraw();
    }
}
