//! A run's past: copies of some generations, from which any other is recomputed.

use std::{collections::BTreeMap, sync::Arc};

use voxlife::life::{Place, Universe};

use super::{
    blast::Crater,
    run::{Course, Leap},
    schedule::Schedule,
};
use crate::game::base::{Progress, Revision};

/// Recomputing this few steps is quicker than anyone can tell.
const FIRST_STRIDE: u64 = 8;
const MOST_COPIES: usize = 512;
const MOST_SAMPLES: usize = 1024;

#[derive(Clone)]
struct Keyframe {
    universe: Arc<Universe>,
    /// The start and each edit cannot be recomputed.
    is_edit: bool,
    /// For an edit, the last change by hand that went into it.
    hand_edit: Option<Revision>,
    /// Whether that change was made here, so that these are the cells as they were drawn.
    is_drawn: bool,
}

impl Keyframe {
    fn copy(universe: &Universe) -> Self {
        let universe = Arc::new(universe.clone());
        Self { universe, is_edit: false, hand_edit: None, is_drawn: false }
    }
}

/// A generation that cannot be recomputed.
pub struct Edit<'a> {
    pub universe: &'a Universe,
    /// Whether cells were put in by hand here, and not only before.
    pub by_hand: bool,
}

/// Cells as a person left them, which no rule gives back.
#[derive(Clone, Copy)]
pub struct Drawing<'a> {
    pub id: Revision,
    pub universe: &'a Universe,
}

#[derive(Clone)]
pub struct Timeline {
    /// Never empty, and the first is an edit.
    keyframes: BTreeMap<u64, Keyframe>,
    /// Changes whenever some generation comes to hold other cells.
    revision: Revision,
    stride: u64,
    head: u64,
    schedule: Arc<Schedule>,
    /// In the order that they were made.
    craters: Vec<Crater>,
    /// Generations with their populations, for the chart.
    samples: Vec<(u64, u64)>,
    sample_stride: u64,
}

impl Timeline {
    pub fn new(start: &Universe, hand_edit: Option<Revision>, schedule: Schedule) -> Self {
        let mut timeline = Self {
            keyframes: BTreeMap::new(),
            revision: Revision::new(),
            stride: FIRST_STRIDE,
            head: 0,
            schedule: Arc::new(schedule),
            craters: Vec::new(),
            samples: Vec::new(),
            sample_stride: 1,
        };
        timeline.branch(start, hand_edit);
        timeline
    }

    pub fn revision(&self) -> Revision {
        self.revision
    }

    /// The last change by hand that went into a generation.
    pub fn hand_edit_at(&self, generation: u64) -> Option<Revision> {
        self.keyframes.range(..=generation).rfind(|(_, keyframe)| keyframe.is_edit)?.1.hand_edit
    }

    /// The last change by hand anywhere along the timeline.
    pub fn hand_edit(&self) -> Option<Revision> {
        self.hand_edit_at(u64::MAX)
    }

    pub fn is_handmade(&self) -> bool {
        self.hand_edit().is_some()
    }

    pub fn drawings(&self) -> impl Iterator<Item = Drawing<'_>> {
        let drawn = self.keyframes.values().filter(|keyframe| keyframe.is_drawn);
        drawn.filter_map(|keyframe| {
            Some(Drawing { id: keyframe.hand_edit?, universe: &keyframe.universe })
        })
    }

    /// Puts an edit in. One that is not by hand leaves a drawing at its generation a drawing.
    fn insert_edit(&mut self, now: &Universe, hand_edit: Option<Revision>) {
        let generation = now.generation();
        let earlier = self.hand_edit_at(generation);
        let was_drawn = self.keyframes.get(&generation).is_some_and(|keyframe| keyframe.is_drawn);
        let is_drawn = was_drawn || hand_edit.is_some() && hand_edit != earlier;
        let hand_edit = hand_edit.or(earlier);
        let edit = Keyframe { is_edit: true, hand_edit, is_drawn, ..Keyframe::copy(now) };
        self.keyframes.insert(generation, edit);
    }

    pub fn edited(&self) -> impl Iterator<Item = Edit<'_>> {
        let edits = self.keyframes.values().filter(|keyframe| keyframe.is_edit);
        edits.scan(None, |before, keyframe| {
            let by_hand = std::mem::replace(before, keyframe.hand_edit) != keyframe.hand_edit;
            Some(Edit { universe: &keyframe.universe, by_hand })
        })
    }

    /// The same edits, each changed by `carry`. It may drop any but the start and those by hand.
    pub fn carried(
        &self,
        schedule: Schedule,
        carry: impl Fn(&Universe) -> Option<Universe>,
    ) -> Option<Self> {
        let mut edits = self.edited();
        let first = carry(edits.next()?.universe)?;
        let mut timeline = Self::new(&first, self.hand_edit_at(first.generation()), schedule);
        for edit in edits {
            match carry(edit.universe) {
                Some(moved) => timeline.branch(&moved, self.hand_edit_at(moved.generation())),
                None if edit.by_hand => return None,
                None => {}
            }
        }
        timeline.samples.clone_from(&self.samples);
        timeline.samples.retain(|(generation, _)| *generation <= timeline.head);
        Some(timeline)
    }

    /// Makes this the present, whatever the past would give. Later edits stay.
    pub fn pin(&mut self, now: &Universe) {
        let generation = now.generation();
        self.insert_edit(now, None);
        self.head = self.head.max(generation);
    }

    /// Takes a present that follows from the edits, and a head at least as late.
    pub fn reach(&mut self, now: &Universe, head: u64) {
        self.keyframes.entry(now.generation()).or_insert_with(|| Keyframe::copy(now));
        self.head = self.head.max(head).max(now.generation());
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
        let edits = self.keyframes.iter().filter(|(_, keyframe)| keyframe.is_edit);
        edits.map(|(generation, _)| *generation)
    }

    /// The generation from which the rule alone decides.
    pub fn last_change(&self) -> u64 {
        self.edits().next_back().unwrap_or(0).max(self.schedule.last())
    }

    pub fn schedule(&self) -> &Schedule {
        &self.schedule
    }

    pub fn craters(&self) -> &[Crater] {
        &self.craters
    }

    /// Takes note of blasts that its edits hold already.
    pub fn add_craters(&mut self, craters: impl IntoIterator<Item = Crater>) {
        self.craters.extend(craters);
    }

    /// The same for one by hand. A drawing that it has hit is a drawing no longer.
    pub fn mark_blasted(&mut self, crater: Crater) {
        if let Some(keyframe) = self.keyframes.get_mut(&crater.generation()) {
            keyframe.is_drawn = false;
        }
        self.craters.push(crater);
    }

    /// Moves the present on by a leap, and keeps a copy now and then. Says whether that
    /// left a kept generation behind, which from then on takes memory of its own.
    pub fn advance(&mut self, now: &mut Universe, at_most: u64) -> bool {
        let leaves_one = self.keyframes.contains_key(&now.generation());
        let from = now.generation();
        // An endless world is quick only in long leaps.
        let to_next_copy =
            if now.is_endless() { at_most } else { self.stride - from % self.stride };
        if let Some(craters) = self.leap(now, at_most.min(to_next_copy)).change {
            self.branch(now, None);
            self.add_craters(craters);
            return leaves_one;
        }
        let generation = now.generation();
        if generation > self.head {
            self.head = generation;
            self.sample(now);
        }
        if generation / self.stride > from / self.stride
            && !self.keyframes.contains_key(&generation)
        {
            self.keyframes.insert(generation, Keyframe::copy(now));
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
            self.samples.push((now.generation(), now.population()));
        }
    }

    /// Takes an edited present, and forgets the future. `hand_edit` names an edit by hand.
    pub fn branch(&mut self, now: &Universe, hand_edit: Option<Revision>) {
        self.head = now.generation();
        self.revision = Revision::new();
        self.insert_edit(now, hand_edit);
        self.keyframes.retain(|&generation, _| generation <= now.generation());
        self.samples.retain(|(generation, _)| *generation < self.head);
        self.craters.retain(|crater| crater.generation() <= self.head);
        self.sample(now);
    }

    /// The latest kept generation at or before this one, or else the first.
    pub fn nearest(&self, generation: u64) -> &Universe {
        let kept = self.keyframes.range(..=generation.max(self.first())).next_back();
        &kept.expect("a timeline has a first generation").1.universe
    }

    /// Every generation from this one on, as the user made them, and on past the head, until the
    /// job is cancelled.
    pub fn replay_while(&self, from: u64, job: &Progress) -> impl Iterator<Item = Universe> {
        self.run(self.nearest(from).clone(), from, 1, |_| !job.is_cancelled())
    }

    /// About where an endless world's cells were at the foot of a time stack of this height.
    pub fn foot_of_stack(&self, now: u64, height: u64) -> Option<[Place; 2]> {
        let then = self.nearest(now.saturating_sub(height - 1));
        then.extent().filter(|_| then.is_endless() && now.abs_diff(then.generation()) < 2 * height)
    }

    pub fn kept(&self) -> impl Iterator<Item = &Arc<Universe>> {
        let before_blasts = self.craters.iter().map(|crater| &crater.before);
        self.keyframes.values().map(|keyframe| &keyframe.universe).chain(before_blasts)
    }

    /// The number of kept generations that could be recomputed.
    pub fn copies(&self) -> usize {
        self.keyframes.values().filter(|keyframe| !keyframe.is_edit).count()
    }

    /// Drops every second copy.
    pub fn thin(&mut self) {
        self.stride = self.stride.saturating_mul(2);
        let mut drop = false;
        self.keyframes.retain(|_, keyframe| {
            drop ^= !keyframe.is_edit;
            keyframe.is_edit || !drop
        });
    }

    /// Keeps only the edits and the present.
    pub fn drop_copies(&mut self, now: &Universe) {
        self.keyframes.retain(|_, keyframe| keyframe.is_edit);
        self.reach(now, self.head);
    }

    /// Starts the timeline at its next edit, or at the present. Says whether it got shorter.
    pub fn forget_start(&mut self, now: &Universe) -> bool {
        let first = self.first();
        let start = self.edits().nth(1).unwrap_or(u64::MAX).min(now.generation());
        let hand_edit = self.hand_edit_at(start);
        self.keyframes = self.keyframes.split_off(&start);
        let kept = self.keyframes.entry(start).or_insert_with(|| Keyframe::copy(now));
        kept.is_edit = true;
        kept.hand_edit = hand_edit;
        self.samples.retain(|(generation, _)| *generation >= start);
        self.craters.retain(|crater| crater.generation() >= start);
        start > first
    }

    /// Drops the latest edit if it lies ahead of the present. Says whether there was one.
    pub fn forget_end(&mut self, now: &Universe) -> bool {
        let Some(end) = self.edits().next_back().filter(|&edit| edit > now.generation()) else {
            return false;
        };
        self.keyframes.split_off(&end);
        self.samples.retain(|(generation, _)| *generation < end);
        self.craters.retain(|crater| crater.generation() < end);
        self.head = end - 1;
        self.revision = Revision::new();
        true
    }
}

impl Course for Timeline {
    fn leap(&self, world: &mut Universe, at_most: u64) -> Leap {
        let from = world.generation();
        let at_most = at_most.min(world.stride());
        let mut ahead = self.keyframes.range(from..=from.saturating_add(at_most));
        if let Some((at, edit)) = ahead.find(|&(&at, keyframe)| keyframe.is_edit && at > from) {
            *world = (*edit.universe).clone();
            Leap { generations: at - from, change: None }
        } else if from < self.head {
            // Up to the head, the schedule's changes are among the edits.
            let generations = self.schedule.approach(world, at_most.min(self.head - from));
            Leap { generations, change: None }
        } else {
            self.schedule.leap(world, at_most)
        }
    }
}
