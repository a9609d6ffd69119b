//! What each setting within one click would give.

use std::time::{Duration, Instant};

use rayon::prelude::*;
use voxlife::{
    life::{Counts, Setup, Size, SizeError, Universe},
    search::Fate,
};

use super::dials::{CountScale, Handling, SPAWN_MARKS, spawn_at_mark};
use crate::game::base::{Progress, Subject};

/// Cells that are running are forecast anew this often.
const REFRESH: Duration = Duration::from_secs(3);

/// What was run in place of the world.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Basis {
    /// Its present cells where they live on, and else its own random start, as a change of rule does.
    Start,
    /// Its present cells.
    Cells,
    /// A random start in a world of this size, since its own is too large.
    Smaller(Size),
}

#[derive(Debug)]
pub struct Forecast {
    pub basis: Basis,
    pub present: Fate,
    /// For a click on each mark of a bar.
    pub survival: Vec<Fate>,
    pub birth: Vec<Fate>,
    /// For each mark of the spawn slider. Empty if the world has none.
    pub spawn: Vec<Fate>,
}

/// All that a forecast depends on.
#[derive(Clone, PartialEq)]
pub struct Query {
    pub handling: Handling,
    pub setup: Setup,
    pub has_spawn: bool,
    /// Whether a form has grown from the start.
    pub is_grown: bool,
    pub evident: Option<Fate>,
    /// The world and the generation, if a change of rule would keep their cells.
    pub cells: Option<(Subject, u64)>,
}

impl Query {
    pub fn answer(self, now: Universe, progress: &Progress) -> Option<Forecast> {
        let trial = self.setup.for_trial();
        let (basis, start) = match self.cells {
            Some(_) if now.is_endless() && now.span() <= trial.size.width().into() => {
                (Basis::Cells, now.clone())
            }
            _ if trial.size != now.size() => (Basis::Smaller(trial.size), trial.universe().ok()?),
            Some(_) => (Basis::Cells, now.clone()),
            None => (Basis::Start, trial.universe().ok()?),
        };
        let fate = |world: Result<Universe, SizeError>| match world {
            _ if progress.is_cancelled() => None,
            // It is refused since it would fill all of space at once.
            Err(SizeError::BirthOnNone) => Some(Fate::Full),
            world => world.ok().map(Fate::of),
        };
        let rule = start.rule();
        let grown = Some(&now).filter(|_| basis == Basis::Start && self.is_grown);
        let with = |survival: Counts, birth: Counts| {
            let from = |cells: &Universe| {
                fate(cells.under(rule.with_counts(survival, birth), cells.edges()))
            };
            grown.and_then(from).filter(|&fate| fate == Fate::Living).or_else(|| from(&start))
        };
        let scale = CountScale { most: start.most_neighbours() };
        let counts = || (0..scale.marks()).into_par_iter().map(|mark| scale.count_at_mark(mark));
        let click = |counts, count| self.handling.click(counts, count);
        let reseeded = |mark| fate(trial.with_spawn(spawn_at_mark(mark)).universe());
        let marks = if self.has_spawn { SPAWN_MARKS } else { 0 };
        Some(Forecast {
            basis,
            present: self.evident.or_else(|| with(rule.survival(), rule.birth()))?,
            survival: counts()
                .map(|n| with(click(rule.survival(), n), rule.birth()))
                .collect::<Option<_>>()?,
            birth: counts()
                .map(|n| with(rule.survival(), click(rule.birth(), n)))
                .collect::<Option<_>>()?,
            spawn: (0..marks).into_par_iter().map(reseeded).collect::<Option<_>>()?,
        })
    }
}

#[derive(Default)]
pub struct Forecaster {
    /// Nothing is forecast while no front end shows it.
    pub handling: Option<Handling>,
    asked: Option<(Query, Instant)>,
}

impl Forecaster {
    /// Whether this query must be worked on now. If so, it counts as asked.
    pub fn takes_up(
        &mut self,
        query: &Query,
        is_running: bool,
        now: Instant,
        is_current: &mut bool,
    ) -> bool {
        let any_generation =
            |query: &Query| Query { cells: query.cells.map(|(of, _)| (of, 0)), ..query.clone() };
        let is_due = match &self.asked {
            Some((asked, _)) if asked == query => false,
            Some((asked, at)) if any_generation(asked) == any_generation(query) => {
                !is_running || *is_current && now >= *at + REFRESH
            }
            _ => {
                *is_current = false;
                true
            }
        };
        if is_due {
            self.asked = Some((query.clone(), now));
        }
        is_due
    }
}
