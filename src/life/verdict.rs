//! Watching a run for its fate.

use std::{collections::HashMap, fmt, mem};

use super::{
    CellIndex, Edges, Grid, Universe,
    fingerprint::{Fingerprint, LARGEST_SPACESHIP},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Extinct {
        /// The first empty generation.
        since: u64,
    },
    Still {
        /// The first generation that equals the next.
        since: u64,
    },
    Oscillator {
        /// The first generation of the cycle.
        since: u64,
        period: u64,
    },
    /// The whole world repeats in another place, clear of dead edges.
    Spaceship {
        /// The first generation of the cycle.
        since: u64,
        period: u64,
        shift: [i64; 3],
    },
}

impl Verdict {
    /// `extinct`, `still`, `oscillator` or `spaceship`.
    pub fn kind(self) -> &'static str {
        match self {
            Self::Extinct { .. } => "extinct",
            Self::Still { .. } => "still",
            Self::Oscillator { .. } => "oscillator",
            Self::Spaceship { .. } => "spaceship",
        }
    }

    /// The first generation of the cycle, or the first empty one.
    pub fn since(self) -> u64 {
        let (Self::Extinct { since }
        | Self::Still { since }
        | Self::Oscillator { since, .. }
        | Self::Spaceship { since, .. }) = self;
        since
    }

    /// The cycle's length, unless the world is extinct.
    pub fn period(self) -> Option<u64> {
        match self {
            Self::Extinct { .. } => None,
            Self::Still { .. } => Some(1),
            Self::Oscillator { period, .. } | Self::Spaceship { period, .. } => Some(period),
        }
    }

    pub fn shift(self) -> Option<[i64; 3]> {
        if let Self::Spaceship { shift, .. } = self { Some(shift) } else { None }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Extinct { since } => write!(f, "died out at generation {since}"),
            Self::Still { since } => write!(f, "still since generation {since}"),
            Self::Oscillator { since, period } => {
                write!(f, "oscillator, period {period}, since generation {since}")
            }
            Self::Spaceship { since, period, shift: [x, y, z] } => {
                write!(f, "spaceship, period {period}, shift {x},{y},{z}, since generation {since}")
            }
        }
    }
}

/// Copies of the world from which a generation is replayed, to confirm a matching hash.
struct Checkpoints {
    stride: u64,
    newer: Universe,
    older: Option<Universe>,
}

/// The generation at which each hash was last seen. The older half is forgotten in one go.
#[derive(Default)]
struct Sightings([HashMap<u64, u64>; 2]);

impl Sightings {
    fn swap_in(&mut self, hash: u64, generation: u64) -> Option<u64> {
        let [newer, older] = &mut self.0;
        let seen = newer.insert(hash, generation).or_else(|| older.get(&hash).copied());
        if newer.len() as u64 > Watch::LONGEST_PERIOD {
            *older = mem::take(newer);
        }
        seen
    }
}

/// Finds a run's [`Verdict`] at the first generation that proves it.
///
/// It keeps about 10 MiB of hashes, two copies of the world, and up to 128 MiB of further copies.
#[derive(Default)]
pub struct Watch {
    last: Option<u64>,
    /// The latest generation that no spaceship's cycle may include.
    last_confined: Option<u64>,
    shapes: Sightings,
    worlds: Sightings,
    checkpoints: Vec<Checkpoints>,
}

impl Watch {
    pub const LONGEST_PERIOD: u64 = 100_000;
    /// The most live cells that a spaceship may have to be named one.
    pub const LARGEST_SPACESHIP: u64 = LARGEST_SPACESHIP;
    const SHORTCUT_BYTES: usize = 128 << 20;

    /// Looks at the next generation of a run. A gap in the generation numbers starts the watch
    /// anew. After an edit or a change of rule, use a new `Watch`.
    pub fn observe(&mut self, universe: &Universe) -> Option<Verdict> {
        let now = universe.generation();
        if self.last.is_none_or(|last| last.checked_add(1) != Some(now)) {
            *self = Self::starting_at(universe);
        }
        self.last = Some(now);
        if !universe.rule().birth().contains(0) && universe.is_empty() {
            return Some(Verdict::Extinct { since: now });
        }
        let print = print_of(universe);
        let same_world = self.worlds.swap_in(print.exact(), now);
        let same_shape = print.free.then(|| self.shapes.swap_in(print.shape, now)).flatten();
        if !print.free {
            self.last_confined = Some(now);
        }
        let same_shape = same_shape.filter(|&since| Some(since) > self.last_confined);
        let mut candidates = [same_shape, same_world].into_iter().flatten();
        let verdict = candidates.find_map(|since| self.confirm(since, universe));
        for level in &mut self.checkpoints {
            if now - level.newer.generation() >= level.stride {
                level.older = Some(mem::replace(&mut level.newer, universe.clone()));
            }
        }
        verdict
    }

    fn starting_at(universe: &Universe) -> Self {
        // The longest stride reaches every period. Shorter ones only shorten the replay.
        let affordable = 1 + Self::SHORTCUT_BYTES / (2 * universe.bytes());
        let strides = [Self::LONGEST_PERIOD, 64, 2048].into_iter().take(affordable);
        let level = |stride| Checkpoints { stride, newer: universe.clone(), older: None };
        Self { checkpoints: strides.map(level).collect(), ..Self::default() }
    }

    fn confirm(&self, since: u64, universe: &Universe) -> Option<Verdict> {
        let period = Some(universe.generation() - since).filter(|&p| p <= Self::LONGEST_PERIOD)?;
        let kept =
            self.checkpoints.iter().flat_map(|level| level.older.iter().chain([&level.newer]));
        let before = kept.filter(|kept| kept.generation() <= since);
        let mut then = before.max_by_key(|kept| kept.generation())?.clone();
        then.advance(since - then.generation());
        Some(match shift_between(&then, universe)? {
            [0, 0, 0] if period == 1 => Verdict::Still { since },
            [0, 0, 0] => Verdict::Oscillator { since, period },
            shift => Verdict::Spaceship { since, period, shift },
        })
    }
}

/// How far the cells of `then` have moved, if `now` has the very same ones.
pub(super) fn shift_between(then: &Universe, now: &Universe) -> Option<[i64; 3]> {
    if then.clone().at_generation(now.generation()) == *now {
        return Some([0; 3]);
    }
    let (from, to) = (print_of(then).origin, print_of(now).origin);
    let shift = [0, 1, 2].map(|axis| {
        let side = i64::from(now.size().sides()[axis]);
        let moved = (to[axis] - from[axis]) as i64;
        match now.edges() {
            Edges::Wrap => (moved + (side - 1) / 2).rem_euclid(side) - (side - 1) / 2,
            _ => moved,
        }
    });
    let has_moved = match then.tree().zip(now.tree()) {
        Some((then, now)) => then.moved(shift.map(i128::from)) == *now,
        None => is_moved(then.grid(), now.grid(), shift),
    };
    has_moved.then_some(shift)
}

pub(super) fn print_of(world: &Universe) -> Fingerprint {
    world.tree().map_or_else(|| Fingerprint::of(world.grid(), world.edges()), Fingerprint::of_tree)
}

fn is_moved(then: &Grid, now: &Grid, shift: [i64; 3]) -> bool {
    let sides = now.size().sides().map(i64::from);
    let moved = |cell: CellIndex| {
        [0, 1, 2].map(|axis| (i64::from(cell[axis]) + shift[axis]).rem_euclid(sides[axis]) as u32)
    };
    then.cells().count() == now.cells().count()
        && then.cells().all(|(cell, state)| now.get(moved(cell)) == state)
}
