//! One world: where it came from, where it is now, and how it got there.

use std::sync::{
    Arc,
    atomic::{AtomicU64, Ordering},
};

use anyhow::{Context, Result};
use voxlife::{
    formats::{At, Pattern},
    life::{Edges, Rule, Size, Soup, Universe, Verdict},
};

use super::{Change, Input, Schedule, timeline::Timeline};

/// Short enough to read out and type in.
pub fn fresh_seed() -> u64 {
    rand::random_range(1000..1_000_000)
}

#[derive(Clone)]
pub enum Source {
    Random(Soup),
    Loaded {
        input: Input,
        pattern: Arc<Pattern>,
        /// The pattern as it was placed, for resets.
        start: Arc<Universe>,
        /// The position that would place it so.
        corner: [i64; 3],
    },
    Drawn,
}

/// A world at its beginning.
pub struct Start {
    pub universe: Universe,
    pub source: Source,
    pub schedule: Schedule,
    pub notes: Vec<String>,
}

impl Start {
    pub fn new(universe: Universe, source: Source) -> Self {
        Self { universe, source, schedule: Schedule::default(), notes: Vec::new() }
    }

    pub fn random(soup: Soup, size: Size, rule: Rule, edges: Edges) -> Result<Self> {
        size.check_states(rule.states())?;
        Ok(Self::new(Universe::new(soup.grid(size), rule, edges)?, Source::Random(soup)))
    }

    /// `rule` is for a pattern that names none.
    pub fn loaded(
        input: Input,
        mut pattern: Pattern,
        size: Option<Size>,
        at: Option<At>,
        rule: impl FnOnce(Size) -> Rule,
    ) -> Result<Self> {
        let universe = pattern.universe(size, at, rule).context(input.name())?;
        let typed_over = pattern.typed_over(universe.size(), at).context(input.name())?;
        let changes =
            typed_over.into_iter().map(|sheet| (sheet.generation, Change::TypedOver(sheet.cells)));
        let notes = std::mem::take(&mut pattern.notes);
        let source = Source::loaded(input, Arc::new(pattern), &universe);
        Ok(Self { universe, source, schedule: Schedule(changes.collect()), notes })
    }
}

impl Source {
    pub fn loaded(input: Input, pattern: Arc<Pattern>, start: &Universe) -> Self {
        Self::Loaded {
            input,
            corner: pattern.corner_in(start.grid()),
            pattern,
            start: Arc::new(start.clone()),
        }
    }

    pub fn comments(&self) -> &[String] {
        if let Self::Loaded { pattern, .. } = self { &pattern.comments } else { &[] }
    }

    pub fn soup(&self) -> Option<Soup> {
        if let Self::Random(soup) = self { Some(*soup) } else { None }
    }

    pub fn input(&self) -> Option<&Input> {
        if let Self::Loaded { input, .. } = self { Some(input) } else { None }
    }
}

#[derive(Clone)]
pub(super) struct World {
    /// Differs between any two worlds.
    pub id: u64,
    pub source: Source,
    pub now: Universe,
    pub timeline: Arc<Timeline>,
    pub verdict: Option<Verdict>,
    /// Whether the cells have reached a dead edge.
    pub touched_edge: bool,
    /// Whether cells were put in by hand since the last save.
    pub unsaved: bool,
}

impl World {
    pub fn new(Start { mut universe, source, schedule, .. }: Start) -> Self {
        static WORLDS: AtomicU64 = AtomicU64::new(0);
        schedule.apply(&mut universe);
        Self {
            id: WORLDS.fetch_add(1, Ordering::Relaxed),
            source,
            timeline: Arc::new(Timeline::new(&universe, schedule)),
            touched_edge: false,
            now: universe,
            verdict: None,
            unsaved: false,
        }
    }

    pub fn is_flat(&self) -> bool {
        self.now.size().is_flat()
    }

    /// Changes the present, which starts a new future.
    pub fn edit(&mut self, edit: impl FnOnce(&mut Universe)) {
        edit(&mut self.now);
        Arc::make_mut(&mut self.timeline).branch(&self.now);
    }

    /// The same run without what can be recomputed.
    pub fn shelved(&self) -> Self {
        let mut shelved = self.clone();
        Arc::make_mut(&mut shelved.timeline).shelve(&self.now);
        shelved
    }
}
