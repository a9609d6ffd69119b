//! Stepping: which tiles need work, and which thread does it. The arithmetic is in `kernel`.

mod kernel;
pub(super) mod logic;
mod memory;
mod plan;
pub(super) mod reference;
#[cfg(test)]
pub(super) mod tests;

use std::{mem, sync::Arc};

use fearless_simd::{Level, dispatch, prelude::*};
use rayon::prelude::*;

use super::{Edges, Grid, Rule, words::Words};
use memory::Batch;
use plan::Plan;

/// Less work than this is done before another thread has woken.
const WORDS_WORTH_THREADS: usize = 1 << 16;

/// The width in bits of the vectors that this machine steps with.
pub fn vector_bits() -> usize {
    fn lanes<S: Simd>(_: S) -> usize {
        S::u64s::LEN
    }
    dispatch!(Level::new(), simd => lanes(simd)) * 64
}

/// What is kept from one step to the next so that a step allocates little.
pub(super) struct Stepper {
    level: Level,
    words_worth_threads: usize,
    plan: Option<Arc<Plan>>,
    /// The live plane before last, with its tiles' flags, to be written over.
    spare: Option<(Arc<Words>, Arc<Vec<bool>>)>,
}

impl Default for Stepper {
    fn default() -> Self {
        let words_worth_threads = WORDS_WORTH_THREADS;
        Self { level: Level::new(), words_worth_threads, plan: None, spare: None }
    }
}

impl Clone for Stepper {
    fn clone(&self) -> Self {
        Self { plan: self.plan.clone(), spare: None, ..*self }
    }
}

impl Stepper {
    pub fn step(&mut self, grid: &mut Grid, rule: Rule, edges: Edges) {
        let plan = match self.plan.take() {
            Some(plan) if (plan.tiling, plan.rule, plan.edges) == (grid.tiling, rule, edges) => {
                plan
            }
            _ => Arc::new(Plan::new(grid.tiling, rule, edges)),
        };
        // A snapshot may still hold the spare plane. Then it keeps it, and a fresh one is taken.
        let reusable = self.spare.take().filter(|(live, _)| Arc::strong_count(live) == 1);
        let (mut live, mut occupied) = reusable.unwrap_or_else(|| {
            let mut fresh = Grid::new(grid.size());
            (fresh.planes.remove(0), fresh.occupied)
        });
        let active = plan.active_tiles(grid);
        let (source, ages) = grid.planes.split_at_mut(1);
        let whole = Batch {
            tiles: 0..active.len(),
            live: &mut Arc::make_mut(&mut live)[..],
            // Ages depend on no neighbour's age, so they change in place.
            ages: ages.iter_mut().map(|plane| &mut **Arc::make_mut(plane)).collect(),
            occupied: Arc::make_mut(&mut occupied).as_mut_slice(),
        };
        let run = |batch| kernel::run(self.level, &plan, &source[0], &active, batch);
        let busy = active.iter().filter(|&&active| active).count();
        let worth_threads = busy * plan.tiling.tile_words(0).len() >= self.words_worth_threads;
        if worth_threads && rayon::current_num_threads() > 1 {
            // Many small batches let a fast core take over from a slow one.
            let share = busy.div_ceil(rayon::current_num_threads() * 32);
            split(whole, &plan, &active, share).into_par_iter().with_max_len(1).for_each(run);
        } else {
            run(whole);
        }
        mem::swap(&mut grid.planes[0], &mut live);
        mem::swap(&mut grid.occupied, &mut occupied);
        self.plan = Some(plan);
        self.spare = Some((live, occupied));
    }

    /// The population that the live cells of `grid` would leave under a two-state rule.
    pub fn count_next(&mut self, grid: &Grid, rule: Rule, edges: Edges) -> u64 {
        let mut trial = Grid { states: 2, planes: grid.planes[..1].to_vec(), ..grid.clone() };
        self.step(&mut trial, rule, edges);
        let population = trial.population();
        self.spare = Some((trial.planes.remove(0), trial.occupied));
        population
    }
}

/// Cuts a batch into runs that each hold `share` active tiles.
fn split<'a>(mut rest: Batch<'a>, plan: &Plan, active: &[bool], share: usize) -> Vec<Batch<'a>> {
    fn take<'a, T>(slice: &mut &'a mut [T], count: usize) -> &'a mut [T] {
        let (head, tail) = mem::take(slice).split_at_mut(count);
        *slice = tail;
        head
    }
    let cuts = (0..active.len()).filter(|&tile| active[tile]).step_by(share.max(1)).skip(1);
    let mut batches = Vec::new();
    for cut in cuts {
        let tiles = mem::replace(&mut rest.tiles.start, cut)..cut;
        let words = plan.tiling.tile_words(cut).start - plan.tiling.tile_words(tiles.start).start;
        batches.push(Batch {
            live: take(&mut rest.live, words),
            ages: rest.ages.iter_mut().map(|plane| take(plane, words)).collect(),
            occupied: take(&mut rest.occupied, tiles.len()),
            tiles,
        });
    }
    batches.push(rest);
    batches
}
