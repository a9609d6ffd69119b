//! Following cells through endless space until they are separate objects.
//!
//! Separating is exact but slow, so it is tried when the population repeats, and thoroughly each
//! time that the generation doubles.

use crate::{
    life::{Cell, Rule, Space},
    search::objects::{Effort, Group, LONGEST_PERIOD, Recogniser, separate},
};

const MOST_BYTES: usize = 512 << 20;

/// When to give up.
#[derive(Clone, Copy)]
pub(super) struct Patience {
    pub generations: u64,
    pub population: u64,
    /// In the units of [`Space::work`].
    pub work: u64,
    pub first_thorough: u64,
    /// Whether to look once more, for the longest periods, at the last generation.
    pub has_last_look: bool,
}

pub(super) struct Follower {
    pub space: Space,
    pub recogniser: Recogniser,
    pub generation: u64,
    populations: Vec<u64>,
}

impl Follower {
    pub fn new(rule: Rule, is_flat: bool) -> Self {
        let (space, recogniser) = (Space::new(rule, is_flat), Recogniser::new(rule, is_flat));
        Self { space, recogniser, generation: 0, populations: Vec::new() }
    }

    pub fn follow(
        &mut self,
        start: &[Cell],
        patience: Patience,
        stop: &dyn Fn() -> bool,
    ) -> Result<Vec<Group>, Unsettled> {
        self.generation = 0;
        self.populations.clear();
        if !self.space.reset(start, MOST_BYTES) {
            return Err(Unsettled::Grew);
        }
        let stride = self.space.stride();
        let (mut next_glance, mut next_thorough) = (0, patience.first_thorough);
        loop {
            let now = self.generation;
            let is_asleep = self.space.is_asleep();
            let is_last = now >= patience.generations;
            if self.space.population() > patience.population || self.space.bytes() > MOST_BYTES {
                return Err(Unsettled::Grew);
            }
            let is_last_look = is_last && patience.has_last_look;
            let is_thorough = is_asleep || is_last_look || now >= next_thorough;
            if is_thorough || now >= next_glance && self.population_repeats() {
                let longest_period =
                    if is_last_look { LONGEST_PERIOD } else { (now / 2).clamp(32, LONGEST_PERIOD) };
                match separate(
                    &self.space.cells(),
                    &mut self.recogniser,
                    Effort { longest_period, is_thorough, stop },
                ) {
                    // What a stopped look gives may differ from what a whole one would.
                    _ if stop() => return Err(Unsettled::Stopped),
                    Ok(groups) => return Ok(groups),
                    Err(_) if is_asleep => return Err(Unsettled::Grew),
                    Err(wait) => next_glance = now.saturating_add(wait) + (now / 8).max(4 * stride),
                }
                if is_thorough {
                    next_thorough = (2 * now).max(64);
                }
            }
            if is_last || self.space.work() > patience.work {
                return Err(Unsettled::Restless);
            } else if stop() {
                return Err(Unsettled::Stopped);
            }
            self.generation += self.space.leap(patience.generations - now);
            if self.populations.len() == 4096 {
                self.populations.drain(..2048);
            }
            self.populations.push(self.space.population());
        }
    }

    /// Whether the last four leaps gave the populations of four a little earlier.
    fn population_repeats(&self) -> bool {
        let Some((last, earlier)) = self.populations.split_last() else { return false };
        let lags = earlier.iter().rev().take(30).zip(1..).filter(|(then, _)| *then == last);
        let mut before = lags.map(|(_, lag)| &self.populations[..self.populations.len() - lag]);
        before.any(|before| {
            before.last_chunk::<4>().is_some_and(|four| self.populations.ends_with(four))
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unsettled {
    /// It outgrew the limit on cells or memory, or on the size of one object.
    Grew,
    /// It was still changing at the last generation.
    Restless,
    Stopped,
}
