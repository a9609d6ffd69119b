//! Stepping the world in play, and what a step may bring to notice.

use std::{sync::Arc, time::Duration};

use voxlife::{life::Outgrown, search::Dial};

use super::Play;
use crate::game::{WorldAction, base::Notice, world::pace::LAST_GENERATION};

impl Play {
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
        let at_most = if may_leap { self.screen.trail.longest_leap(&world.now, wanted) } else { 1 };
        let from = world.now.generation();
        let took_memory = Arc::make_mut(&mut world.timeline).advance(&mut world.now, at_most);
        let taken = world.now.generation() - from;
        if taken == 0 && world.now.is_endless() {
            self.stop_if_outgrown(self.now().check_memory());
            return 0;
        }
        self.screen.trail.push(&world.now, taken);
        self.screen.redraw();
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
        match self.last_move.dial {
            None => return false,
            Some(Dial::Spawn) => return true,
            Some(_) => {}
        }
        let mut next = self.now().clone();
        next.step();
        next.population() < self.now().population().min(next.size().cells() / 32)
    }

    pub(super) fn observe(&mut self) {
        let news = self.watcher.observe(&mut self.worlds.shown);
        self.pace.running &= !(news.verdict && self.pace.pause_at_verdict);
        let world = &mut self.worlds.shown;
        if world.pause_at.take_if(|best| *best == world.now.generation()).is_some() {
            self.pace.running = false;
            let notice = Notice::info("This form looks best here.");
            self.notices.say(notice.offering("Let it run on", WorldAction::SetRunning(true)));
        }
        if news.touched_edge {
            let text = format!(
                "At generation {} the pattern touched a dead edge, so it now differs from an endless world.",
                self.now().generation()
            );
            self.notices.say(
                Notice::info(text).offering("Restart in a larger world", WorldAction::Enlarge),
            );
        }
    }

    /// Stops, and says why, if an endless world has no memory for its next step.
    pub(super) fn stop_if_outgrown(&mut self, memory: Result<(), Outgrown>) {
        if let Err(outgrown) = memory {
            self.pace.running = false;
            self.notices.say(Notice::error(format!("{outgrown}. It is kept as it is.")));
        }
    }
}
