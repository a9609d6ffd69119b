//! Going to another generation in leaps, so that the way can be shown and given up.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use anyhow::{Result, ensure};
use voxlife::life::Universe;

use super::{Play, screen::Screen};
use crate::game::world::{pace::LAST_GENERATION, state::World, trail::Trail};

/// The world's present stays as it is until the seek arrives.
pub struct Seek {
    pub target: u64,
    from: u64,
    pub started: Instant,
    walker: Universe,
    /// What will stand behind the target.
    trail: Trail,
}

impl Seek {
    fn new(world: &World, target: u64, screen: &Screen, started: Instant) -> Self {
        let needed = target.saturating_sub(screen.trail.length - 1);
        let nearest = world.timeline.nearest(needed);
        let present_is_nearer = (nearest.generation()..=needed).contains(&world.now.generation());
        let walker = if present_is_nearer { world.now.clone() } else { nearest.clone() };

        Self {
            target,
            started,
            from: walker.generation(),
            trail: screen.trail_from(&walker),
            walker,
        }
    }

    fn has_arrived(&self) -> bool {
        self.walker.generation() >= self.target
    }

    /// Says whether the step left a copy behind, as `Timeline::advance` does.
    fn step(&mut self, world: &mut World) -> bool {
        let at_most = self.trail.longest_leap(&self.walker, self.target - self.walker.generation());
        let from = self.walker.generation();
        let took_memory = Arc::make_mut(&mut world.timeline).advance(&mut self.walker, at_most);
        self.trail.push(&self.walker, self.walker.generation() - from);
        took_memory
    }

    pub fn share(&self) -> f32 {
        (self.walker.generation() - self.from) as f32 / (self.target - self.from).max(1) as f32
    }
}

impl Play {
    /// The generation that a seek is on its way to, or else the present.
    pub(super) fn destination(&self) -> u64 {
        self.seek.as_ref().map_or(self.now().generation(), |seek| seek.target)
    }

    pub fn seek(&self) -> Option<&Seek> {
        self.seek.as_ref()
    }

    pub fn stop_seeking(&mut self) {
        self.seek = None;
    }

    pub fn back(&mut self) -> Result<()> {
        let from = self.destination();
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

    pub(super) fn set_out_for(&mut self, target: u64) {
        self.seek = Some(Seek::new(self.world(), target, &self.screen, self.clock.now()));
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
        // Freeing memory may have cut the target off the timeline.
        if seek.target != self.now().generation() && seek.target >= self.world().timeline.first() {
            self.history.remember_travel(&self.worlds);
            self.worlds.shown.now = seek.walker;
        }
        self.screen.trail = seek.trail;
        self.screen.redraw();
        self.aim_and_redraw();
    }
}
