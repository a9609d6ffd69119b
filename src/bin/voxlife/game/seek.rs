//! Moving along the timeline.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use anyhow::{Result, ensure};

use super::Game;

impl Game {
    fn step(&mut self) {
        self.history.remember_travel(&self.state);
        let run = &mut self.state.run;
        let took_memory = Arc::make_mut(&mut run.timeline).advance(&mut run.now);
        if let Some(stack) = &mut self.stack {
            stack.push(run.now.grid());
        }
        (self.revision, self.steps) = (self.revision + 1, self.steps + 1);
        if took_memory {
            self.keep_budget();
        }
        self.observe();
    }

    pub(super) fn step_once(&mut self) {
        self.running = false;
        self.step();
    }

    pub(super) fn advance(&mut self, steps: u64, within: Duration) {
        let started = Instant::now();
        for done in 0..steps {
            if !self.running || done > 0 && started.elapsed() >= within {
                break;
            }
            self.step();
        }
    }

    pub(super) fn back(&mut self) -> Result<()> {
        let (now, first) = (self.state.run.now.generation(), self.state.run.timeline.first());
        self.running = false;
        ensure!(now > first, "generation {first} is as far back as this run goes");
        self.seek(now - 1);
        Ok(())
    }

    pub(super) fn seek(&mut self, generation: u64) {
        self.running = false;
        let timeline = &self.state.run.timeline;
        let generation = generation.clamp(timeline.first(), timeline.head());
        if generation == self.state.run.now.generation() {
            return;
        }
        self.history.remember_travel(&self.state);
        let run = &mut self.state.run;
        let nearest = run.timeline.nearest(generation);
        if !(nearest.generation()..generation).contains(&run.now.generation()) {
            run.now = nearest.clone();
        }
        while self.state.run.now.generation() < generation {
            let run = &mut self.state.run;
            if Arc::make_mut(&mut run.timeline).advance(&mut run.now) {
                self.keep_budget();
            }
        }
        self.refresh();
    }
}
