//! A run's past: copies of some generations, from which any other is recomputed.

use std::{collections::BTreeMap, sync::Arc};

use voxlife::life::Universe;

use super::Schedule;

/// Recomputing this few steps is quicker than anyone can tell.
const FIRST_STRIDE: u64 = 8;
const MOST_COPIES: usize = 512;
const MOST_SAMPLES: usize = 1024;

#[derive(Clone)]
struct Keyframe {
    universe: Arc<Universe>,
    /// The start and each edit cannot be recomputed.
    is_edit: bool,
}

#[derive(Clone)]
pub struct Timeline {
    /// Never empty, and the first is an edit.
    keyframes: BTreeMap<u64, Keyframe>,
    stride: u64,
    head: u64,
    schedule: Arc<Schedule>,
    /// Generations with their populations, for the chart.
    samples: Vec<(u64, u64)>,
    sample_stride: u64,
}

impl Timeline {
    pub(super) fn new(start: &Universe, schedule: Schedule) -> Self {
        let (keyframes, schedule) = (BTreeMap::new(), Arc::new(schedule));
        let mut timeline = Self {
            keyframes,
            stride: FIRST_STRIDE,
            head: 0,
            schedule,
            samples: Vec::new(),
            sample_stride: 1,
        };
        timeline.branch(start);
        timeline
    }

    /// The earliest generation that can be reached.
    pub fn first(&self) -> u64 {
        self.keyframes.keys().next().copied().unwrap_or(self.head)
    }

    /// The latest generation that has been seen.
    pub fn head(&self) -> u64 {
        self.head
    }

    pub fn populations(&self) -> &[(u64, u64)] {
        &self.samples
    }

    /// The generations that were edited, the start among them.
    pub fn edits(&self) -> impl DoubleEndedIterator<Item = u64> {
        self.keyframes
            .iter()
            .filter(|(_, keyframe)| keyframe.is_edit)
            .map(|(generation, _)| *generation)
    }

    /// The generation from which the rule alone decides.
    pub(super) fn last_change(&self) -> u64 {
        self.edits().next_back().unwrap_or(0).max(self.schedule.last())
    }

    pub(super) fn schedule(&self) -> &Schedule {
        &self.schedule
    }

    /// Moves a world of this timeline on by a generation. Says whether the schedule changed it.
    fn follow(&self, universe: &mut Universe) -> bool {
        let next = universe.generation().saturating_add(1);
        match self
            .keyframes
            .get(&next)
            .filter(|keyframe| keyframe.is_edit && next > universe.generation())
        {
            Some(keyframe) => *universe = (*keyframe.universe).clone(),
            None => universe.step(),
        }
        next > self.head && self.schedule.apply(universe)
    }

    /// Moves the present on by a generation. Says whether that left a kept one behind, which
    /// from then on takes memory of its own.
    pub(super) fn advance(&mut self, now: &mut Universe) -> bool {
        let leaves_one = self.keyframes.contains_key(&now.generation());
        if self.follow(now) {
            self.branch(now);
            return leaves_one;
        }
        let generation = now.generation();
        if generation > self.head {
            self.head = generation;
            self.sample(now);
        }
        if generation.is_multiple_of(self.stride) && !self.keyframes.contains_key(&generation) {
            self.keyframes
                .insert(generation, Keyframe { universe: Arc::new(now.clone()), is_edit: false });
            if self.copies() > MOST_COPIES {
                self.thin();
            }
        }
        leaves_one
    }

    fn sample(&mut self, now: &Universe) {
        if self.samples.len() >= MOST_SAMPLES {
            self.sample_stride *= 2;
            self.samples = self.samples.iter().copied().step_by(2).collect();
        }
        if self.samples.last().is_none_or(|(last, _)| now.generation() - last >= self.sample_stride)
        {
            self.samples.push((now.generation(), now.grid().population()));
        }
    }

    /// Takes an edited present, and forgets the future.
    pub(super) fn branch(&mut self, now: &Universe) {
        self.head = now.generation();
        self.keyframes.split_off(&self.head);
        self.keyframes
            .insert(self.head, Keyframe { universe: Arc::new(now.clone()), is_edit: true });
        self.samples.retain(|(generation, _)| *generation < self.head);
        self.sample(now);
    }

    /// The latest kept generation at or before this one, or else the first.
    pub(super) fn nearest(&self, generation: u64) -> &Universe {
        let kept = self.keyframes.range(..=generation.max(self.first())).next_back();
        &kept.expect("a timeline has a first generation").1.universe
    }

    /// Every generation from this one on, as the user made them, and on past the head.
    pub fn replay(&self, from: u64) -> impl Iterator<Item = Universe> {
        let mut universe = self.nearest(from).clone();
        (0..=u64::MAX).map(move |index| {
            while universe.generation() < from.saturating_add(index) {
                self.follow(&mut universe);
            }
            universe.clone()
        })
    }

    pub(super) fn kept(&self) -> impl Iterator<Item = &Arc<Universe>> {
        self.keyframes.values().map(|keyframe| &keyframe.universe)
    }

    /// The number of kept generations that could be recomputed.
    pub(super) fn copies(&self) -> usize {
        self.keyframes.values().filter(|keyframe| !keyframe.is_edit).count()
    }

    /// Drops every second copy.
    pub(super) fn thin(&mut self) {
        self.stride = self.stride.saturating_mul(2);
        let mut drop = false;
        self.keyframes.retain(|_, keyframe| {
            drop ^= !keyframe.is_edit;
            keyframe.is_edit || !drop
        });
    }

    /// Keeps only the edits and the present.
    pub(super) fn shelve(&mut self, now: &Universe) {
        self.keyframes.retain(|_, keyframe| keyframe.is_edit);
        let present = || Keyframe { universe: Arc::new(now.clone()), is_edit: false };
        self.keyframes.entry(now.generation()).or_insert_with(present);
    }

    /// Starts the timeline at its next edit, or at the present. Says whether it got shorter.
    pub(super) fn forget_start(&mut self, now: &Universe) -> bool {
        let (first, present) = (self.first(), now.generation());
        let start = self.edits().nth(1).unwrap_or(present).min(present);
        self.keyframes = self.keyframes.split_off(&start);
        let kept = self
            .keyframes
            .entry(start)
            .or_insert_with(|| Keyframe { universe: Arc::new(now.clone()), is_edit: true });
        kept.is_edit = true;
        self.samples.retain(|(generation, _)| *generation >= start);
        start > first
    }

    /// Drops the latest edit if it lies ahead of the present. Says whether there was one.
    pub(super) fn forget_end(&mut self, now: &Universe) -> bool {
        let Some(end) = self.edits().next_back().filter(|&edit| edit > now.generation()) else {
            return false;
        };
        self.keyframes.split_off(&end);
        self.samples.retain(|(generation, _)| *generation < end);
        self.head = end - 1;
        true
    }
}
