//! Chooses between HashLife and the direct stepper as a run goes on.
//!
//! Nobody can tell beforehand which will be quicker, so they take turns on the same world, and are
//! timed. The slower gets a small share of the time. Both give the same cells, so only the speed
//! depends on the clock.

use std::time::{Duration, Instant};

use super::{
    direct::Direct,
    hashlife::{HashLife, Unfinished},
    sheet::Sheet,
};
use crate::life::{Rule, tree::Tree};

/// An endless world needs more memory than it may take.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "the endless world has grown past its memory limit of 128 MiB of cells, and can go no further"
)]
pub struct Outgrown;

/// The bytes that each part may take.
#[derive(Clone, Copy)]
pub(super) struct MemoryLimits {
    pub tree: usize,
    pub direct: usize,
    pub hashed: usize,
}

const LIMITS: MemoryLimits = MemoryLimits { tree: 128 << 20, direct: 512 << 20, hashed: 768 << 20 };

/// HashLife leaves a step unfinished after this long, so that it can be cancelled.
const PATIENCE: Duration = Duration::from_millis(250);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Way {
    Direct,
    Hashed,
}

/// In seconds.
#[derive(Clone, Copy, Default)]
struct Timing {
    spent: f64,
    last_turn: f64,
    /// The making of its last tree.
    overhead: f64,
    generations_a_second: f64,
}

pub(super) struct Race {
    pub limits: MemoryLimits,
    /// For tests.
    pub forced: Option<Way>,
    /// The way that holds the present cells.
    loaded: Option<Way>,
    direct: Option<Direct>,
    /// What takes the direct stepper's turns while the world is busy all over.
    sheet: Option<Sheet>,
    /// The blocks that a world needs for that. It is raised past one that has calmed down.
    pub sheet_from: u128,
    hashed: Option<Box<HashLife>>,
    records: [Timing; 2],
    /// HashLife's step is 2 to this power.
    power: u32,
    /// The seconds that its unfinished step has had.
    pending: f64,
    was_collected: bool,
    is_too_large_for_direct: bool,
}

/// Leaps until the seconds are up, the way is done, or a leap gets nowhere. Returns the generations
/// and the seconds that this took.
fn leap_for(seconds: f64, at_most: u64, mut leap: impl FnMut(u64) -> u64) -> (u64, f64) {
    let (started, mut taken) = (Instant::now(), 0);
    loop {
        let last = leap(at_most - taken);
        taken += last;
        let spent = started.elapsed().as_secs_f64();
        if last == 0 || taken == at_most || spent > seconds {
            return (taken, spent);
        }
    }
}

impl Default for Race {
    fn default() -> Self {
        Self {
            limits: LIMITS,
            forced: None,
            loaded: None,
            direct: None,
            sheet: None,
            sheet_from: 1024,
            hashed: None,
            records: Default::default(),
            power: 4,
            pending: 0.0,
            was_collected: false,
            is_too_large_for_direct: false,
        }
    }
}

impl Race {
    /// The next leap starts from other cells than the last one gave.
    pub fn unload(&mut self) {
        (self.loaded, self.direct, self.sheet) = (None, None, None);
        self.is_too_large_for_direct = false;
    }

    fn spent(&self) -> f64 {
        self.records[0].spent + self.records[1].spent
    }

    /// The way whose turn it is, and the seconds that it gets.
    fn choose(&self, tree: &Tree, rule: Rule, at_most: u64) -> (Way, f64) {
        let [direct, hashed] = self.records;
        let slice = (self.spent() / 8.0).clamp(0.0005, 0.04);
        // Expanding a tree whose parts repeat much would cost more than all else.
        let expanding = || tree.spread() as f64 * 3e-7;
        let only = self.forced.or(rule.is_wide().then_some(Way::Direct));
        if let Some(way) = only.or(self.is_too_large_for_direct.then_some(Way::Hashed)) {
            return (way, slice);
        } else if self.spent() == 0.0 {
            let repeats_much = expanding() > 0.001 + tree.bytes() as f64 * 2e-8;
            return (if repeats_much { Way::Hashed } else { Way::Direct }, slice);
        }

        let lead = hashed.generations_a_second / direct.generations_a_second;
        let (leader, other, share) = match lead {
            256.0.. => return (Way::Hashed, slice),
            1.0.. => (Way::Hashed, Way::Direct, if lead > 4.0 { 0.02 } else { 0.08 }),
            // HashLife gets quicker as it learns, which pays the more the longer the way is.
            _ => {
                let way_to_go = at_most as f64 / direct.generations_a_second;
                (
                    Way::Direct,
                    Way::Hashed,
                    if way_to_go > 1000.0 {
                        0.7
                    } else if way_to_go > 10.0 {
                        0.3
                    } else {
                        0.12
                    },
                )
            }
        };
        let record = self.records[other as usize];
        let owed = share * self.spent() - record.spent;
        // Either has to take in all the cells before it can show anything.
        let loading = if other == Way::Hashed { tree.bytes() as f64 * 3e-8 } else { expanding() };
        let is_due = owed > record.last_turn.max(slice / 4.0).max(loading);
        if is_due { (other, owed.min(4.0 * slice)) } else { (leader, slice) }
    }

    /// Moves on for a moment, and returns the new cells and the generations taken. In the middle of
    /// a long step of HashLife, those are 0.
    pub fn leap(&mut self, tree: &Tree, rule: Rule, at_most: u64) -> Result<(Tree, u64), Outgrown> {
        if tree.is_empty() || at_most == 0 {
            return Ok((tree.clone(), at_most));
        } else if tree.bytes() > self.limits.tree {
            return Err(Outgrown);
        }
        let (way, slice) = self.choose(tree, rule, at_most);
        let slice = slice.max(4.0 * self.records[way as usize].overhead).min(1.0);
        let started = Instant::now();
        let turn = match way {
            Way::Direct => self
                .sheet_turn(tree, rule, at_most, slice)
                .or_else(|| self.direct_turn(tree, rule, at_most, slice)),
            Way::Hashed => self.hashed_turn(tree, rule, at_most, slice),
        };
        let record = &mut self.records[way as usize];
        record.last_turn = started.elapsed().as_secs_f64().max(1e-9);
        record.spent += record.last_turn;
        self.loaded = turn.is_some().then_some(way);
        if turn.is_none() && way == Way::Direct && self.forced.is_none() && !rule.is_wide() {
            (self.direct, self.is_too_large_for_direct) = (None, true);
            return self.leap(tree, rule, at_most);
        }
        turn.ok_or(Outgrown)
    }

    /// `None` if the world does not suit a sheet.
    fn sheet_turn(
        &mut self,
        tree: &Tree,
        rule: Rule,
        at_most: u64,
        slice: f64,
    ) -> Option<(Tree, u64)> {
        let kept = self.sheet.take().filter(|_| self.loaded == Some(Way::Direct));
        let mut sheet =
            kept.or_else(|| Sheet::new(rule, tree, self.sheet_from, self.limits.direct))?;
        self.direct = None;
        // A turn ends with a new tree, which should take only a twentieth of it.
        let making = self.records[Way::Direct as usize].overhead.max(tree.bytes() as f64 * 5e-9);
        let slice = slice.max(20.0 * making).min(0.5);
        let started = Instant::now();
        let (taken, stepping) = leap_for(slice, at_most, |left| sheet.leap(left));
        let tree = sheet.tree();
        if taken > 0 && !sheet.has_calmed() {
            self.sheet = Some(sheet);
        } else {
            self.sheet_from = 2 * tree.spread();
        }
        self.note(Way::Direct, taken as f64, stepping, started);
        (taken > 0).then_some((tree, taken))
    }

    fn direct_turn(
        &mut self,
        tree: &Tree,
        rule: Rule,
        at_most: u64,
        slice: f64,
    ) -> Option<(Tree, u64)> {
        let most_bytes = self.limits.direct;
        let kept = self
            .direct
            .take()
            .filter(|direct| self.loaded == Some(Way::Direct) && direct.has_memory(most_bytes));
        let direct = self.direct.insert(kept.or_else(|| Direct::new(rule, tree, most_bytes))?);
        let started = Instant::now();
        let mut goes_on = true;
        let (taken, stepping) = leap_for(slice, at_most, |left| {
            let taken = if goes_on { direct.leap(left) } else { 0 };
            goes_on = direct.has_memory(most_bytes);
            taken
        });
        let tree = direct.tree()?;
        self.note(Way::Direct, taken as f64, stepping, started);
        Some((tree, taken))
    }

    fn note(&mut self, way: Way, generations: f64, stepping: f64, started: Instant) {
        let (record, whole) = (&mut self.records[way as usize], started.elapsed().as_secs_f64());
        record.overhead = whole - stepping;
        record.generations_a_second = generations / whole.max(1e-9);
    }

    fn hashed_turn(
        &mut self,
        tree: &Tree,
        rule: Rule,
        at_most: u64,
        slice: f64,
    ) -> Option<(Tree, u64)> {
        let most_bytes = self.limits.hashed;
        let hashed =
            self.hashed.get_or_insert_with(|| HashLife::new(rule, tree, most_bytes).into());
        if self.loaded != Some(Way::Hashed) {
            hashed.load(tree);
            (self.direct, self.sheet, self.pending) = (None, None, 0.0);
        }
        // A longer step does the same work with less repeated, but shows less progress.
        let longest_step = slice.max(self.records[Way::Hashed as usize].spent / 4.0);
        let started = Instant::now();
        let mut taken = 0;
        while taken < at_most && (taken == 0 || started.elapsed().as_secs_f64() < slice) {
            // The odd part of the way goes first, since a short step costs less while the pattern is young.
            let (power, began) =
                (self.power.min((at_most - taken).trailing_zeros()), Instant::now());
            let outcome = hashed.step(power, began + PATIENCE);
            self.pending += began.elapsed().as_secs_f64();
            match outcome {
                Ok(()) => {
                    taken += 1 << power;
                    let is_quick = self.pending < longest_step && power == self.power;
                    self.power += u32::from(is_quick && hashed.bytes() < most_bytes / 2);
                    self.power -= u32::from(self.pending > 8.0 * longest_step && self.power > 3);
                    (self.pending, self.was_collected) = (0.0, hashed.bytes() > most_bytes / 8 * 7);
                    if self.was_collected {
                        hashed.collect_garbage();
                    }
                }
                Err(Unfinished::Late) if taken > 0 => break,
                Err(Unfinished::Late) => {
                    // It leads for as long as it may still prove the quicker.
                    self.records[Way::Hashed as usize].generations_a_second =
                        (1_u64 << power) as f64 / self.pending;
                    return Some((tree.clone(), 0));
                }
                Err(Unfinished::Full) if taken > 0 => break,
                Err(Unfinished::Full) if power == 0 && self.was_collected => return None,
                Err(Unfinished::Full) => {
                    hashed.collect_garbage();
                    (self.power, self.pending, self.was_collected) =
                        (power.saturating_sub(2), 0.0, true);
                }
            }
        }
        let stepping = started.elapsed().as_secs_f64();
        let tree = hashed.tree();
        self.note(Way::Hashed, taken as f64, stepping, started);
        Some((tree, taken))
    }
}
