//! Stepping: which tiles need work, and which thread does it. The arithmetic is in `kernel`,
//! and for rules with a range in `wide`.

mod kernel;
pub(super) mod logic;
mod memory;
mod plan;
pub(super) mod reference;
#[cfg(test)]
pub(super) mod tests;
mod wave;
mod wide;

use std::{mem, sync::Arc};

use fearless_simd::Level;
use rayon::prelude::*;

use super::{Edges, Grid, Rule, Site, vectors, words::Words};
use crate::life::Size;
use memory::{Batch, Work};
use plan::Plan;
use wave::Wave;
pub(super) use wide::{Sieve, check_range, sift};

/// Less work than this is done before another thread has woken.
const WORDS_WORTH_THREADS: usize = 1 << 16;

/// What is kept from one step to the next so that a step allocates little.
pub(super) struct Stepper {
    level: Level,
    words_worth_threads: usize,
    plan: Option<Arc<Plan>>,
    wide_plan: Option<Arc<wide::Plan>>,
    /// The live plane before last, with its tiles' flags, to be written over.
    spare: Option<(Size, Arc<Words>, Arc<Vec<bool>>)>,
}

impl Default for Stepper {
    fn default() -> Self {
        let words_worth_threads = WORDS_WORTH_THREADS;
        Self {
            level: vectors::level(),
            words_worth_threads,
            plan: None,
            wide_plan: None,
            spare: None,
        }
    }
}

impl Clone for Stepper {
    fn clone(&self) -> Self {
        Self { plan: self.plan.clone(), wide_plan: self.wide_plan.clone(), spare: None, ..*self }
    }
}

impl Stepper {
    pub fn advance(&mut self, grid: &mut Grid, rule: Rule, edges: Edges, steps: u64) {
        self.advance_in(None, grid, rule, edges, steps);
    }

    pub fn advance_in(
        &mut self,
        site: Option<&Site>,
        grid: &mut Grid,
        rule: Rule,
        edges: Edges,
        mut steps: u64,
    ) {
        if rule.is_wide() {
            return self.advance_wide(site, grid, rule, edges, steps);
        }
        let has_site = |plan: &Plan| match (&plan.site, site) {
            (Some(own), Some(site)) => own.is(site),
            (own, site) => own.is_none() && site.is_none(),
        };
        let plan = match self.plan.take() {
            Some(plan)
                if (plan.tiling, plan.rule, plan.edges) == (grid.tiling, rule, edges)
                    && has_site(&plan) =>
            {
                plan
            }
            _ => Arc::new(Plan { site: site.cloned(), ..Plan::new(grid.tiling, rule, edges) }),
        };
        while steps > 0 {
            steps -= self.pass(grid, &plan, steps) as u64;
        }
        self.plan = Some(plan);
    }

    fn advance_wide(
        &mut self,
        site: Option<&Site>,
        grid: &mut Grid,
        rule: Rule,
        edges: Edges,
        steps: u64,
    ) {
        let wanted = (grid.tiling, rule.neighbourhood(), edges);
        let plan = self
            .wide_plan
            .take()
            .filter(|plan| (plan.tiling, plan.neighbourhood, plan.edges) == wanted);
        let plan = plan
            .unwrap_or_else(|| wide::Plan::new(grid.tiling, rule.neighbourhood(), edges).into());
        let hardware =
            wide::Hardware { level: self.level, words_worth_threads: self.words_worth_threads };
        let sieves = [Sieve::of(rule, &plan)];
        for _ in 0..steps {
            let (mut live, mut occupied) = self.take_spare(grid);
            let next = &mut Arc::make_mut(&mut live)[..];
            wide::sift_into(hardware, &plan, grid, &sieves, vec![next]);
            if let Some(site) = site {
                site.confine_words(0, next);
            }
            wide::finish(grid, next, Arc::make_mut(&mut occupied).as_mut_slice());
            self.spare = Some((
                grid.size(),
                mem::replace(&mut grid.planes[0], live),
                mem::replace(&mut grid.occupied, occupied),
            ));
        }
        self.wide_plan = Some(plan);
    }

    fn take_spare(&mut self, grid: &Grid) -> (Arc<Words>, Arc<Vec<bool>>) {
        // A snapshot may still hold the spare plane. Then it keeps it, and a fresh one is taken.
        match self.spare.take() {
            Some((size, live, occupied))
                if size == grid.size() && Arc::strong_count(&live) == 1 =>
            {
                (live, occupied)
            }
            _ => {
                let mut fresh = Grid::new(grid.size());
                (fresh.planes.remove(0), fresh.occupied)
            }
        }
    }

    /// Goes over the grid once, and returns the number of generations that this took it on.
    fn pass(&mut self, grid: &mut Grid, plan: &Plan, most_steps: u64) -> usize {
        let (mut live, mut occupied) = self.take_spare(grid);
        let active = plan.active_tiles(grid);
        let busy = active
            .as_ref()
            .map_or(grid.tiling.tiles(), |active| active.iter().filter(|&&active| active).count());
        let is_large = busy * plan.tiling.tile_words(0).len() >= self.words_worth_threads;
        let threads = if is_large { rayon::current_num_threads() } else { 1 };
        // A wave writes over both planes, so a snapshot must not hold this one.
        let may_wave = is_large && active.is_none() && Arc::strong_count(&grid.planes[0]) == 1;
        let wave = may_wave.then(|| Wave::new(self.level, plan, most_steps, threads)).flatten();

        let (source, ages) = grid.planes.split_at_mut(1);
        let mut whole = Batch {
            tiles: 0..plan.tiling.tiles(),
            live: &mut Arc::make_mut(&mut live)[..],
            // Ages depend on no neighbour's age, so they change in place.
            ages: ages.iter_mut().map(|plane| &mut **Arc::make_mut(plane)).collect(),
            occupied: Arc::make_mut(&mut occupied).as_mut_slice(),
        };
        let steps = wave.as_ref().map_or(1, |wave| wave.generations);
        if let Some(wave) = wave {
            let present = Batch {
                tiles: whole.tiles.clone(),
                live: &mut Arc::make_mut(&mut source[0])[..],
                ages: Vec::new(),
                occupied: Arc::make_mut(&mut grid.occupied).as_mut_slice(),
            };
            wave.run(present, whole);
        } else {
            let work = Work { plan, source: &source[0], first: 0, active: active.as_deref() };
            let run = |batch| kernel::run(self.level, work, batch);
            if threads > 1 {
                // Many small batches let a fast core take over from a slow one.
                let tiles = whole
                    .tiles
                    .clone()
                    .filter(|&tile| work.active.is_none_or(|active| active[tile]));
                let cuts = tiles
                    .step_by(busy.div_ceil(threads * 32).max(1))
                    .skip(1)
                    .chain([whole.tiles.end]);
                let batches: Vec<_> = cuts.map(|cut| whole.cut(cut, &plan.tiling)).collect();
                batches.into_par_iter().with_max_len(1).for_each(run);
            } else {
                run(whole);
            }
        }
        if steps % 2 == 1 {
            mem::swap(&mut grid.planes[0], &mut live);
            mem::swap(&mut grid.occupied, &mut occupied);
        }
        self.spare = Some((grid.size(), live, occupied));
        steps
    }

    /// What the live cells of `grid` would leave under a two-state rule.
    pub fn sifted(grid: &Grid, rule: Rule, edges: Edges) -> Grid {
        let mut trial = grid.live();
        Self::default().advance(&mut trial, rule, edges, 1);
        trial
    }

    /// The population that the live cells of `grid` would leave under a two-state rule.
    pub fn count_next(&mut self, grid: &Grid, rule: Rule, edges: Edges) -> u64 {
        let mut trial = grid.live();
        self.advance(&mut trial, rule, edges, 1);
        let population = trial.population();
        self.spare = Some((grid.size(), trial.planes.remove(0), trial.occupied));
        population
    }
}
