//! Stepping under a rule with a range: which slices need work, and which thread does it.
//!
//! A *slice* is a layer of a 3D world, or a row of a 2D one. `sweep` adds up the neighbours, and a
//! [`Sieve`] turns each total into a bit.

mod lanes;
mod plan;
mod sweep;

use std::{mem, ops::Range, sync::Arc};

use fearless_simd::Level;
use rayon::prelude::*;

use super::{WORDS_WORTH_THREADS, logic::age};
use crate::life::{
    Edges, Grid, Neighbourhood, Rule, Run, Size, SizeError, tiling::Tiling, vectors,
};
pub(in crate::life) use plan::Plan;

/// A word takes about this many times as long as at range 1.
const COST: usize = 8;
/// The sums of all threads together stay within this, unless one thread needs more.
const SHARED_BYTES: u64 = 256 << 20;

/// Refuses a world whose sums would take too long or too much memory.
pub(in crate::life) fn check_range(
    size: Size,
    neighbourhood: Neighbourhood,
) -> Result<(), SizeError> {
    let range = neighbourhood.range();
    if !size.is_flat() && range > Neighbourhood::LONGEST_DEEP_RANGE {
        return Err(SizeError::Range(range));
    }
    if neighbourhood.is_wide()
        && Plan::new(Tiling::new(size), neighbourhood, Edges::Dead).scratch_bytes() > 1 << 30
    {
        let limit = "1 GiB for the sums of one layer, at this range";
        return Err(SizeError::TooLarge { sides: size.sides().map(u64::from), limit });
    }
    Ok(())
}

/// The totals at which a cell's bit is set. A total counts the cell itself.
pub(in crate::life) struct Sieve {
    live: Vec<Run>,
    empty: Vec<Run>,
}

impl Sieve {
    /// From the neighbour counts for a live cell and for any other, of which `most` is the highest.
    pub fn new(
        live: impl Iterator<Item = Run>,
        empty: impl Iterator<Item = Run>,
        most: u32,
    ) -> Self {
        let possible = |[from, to]: Run| (from <= most).then_some([from, to.min(most)]);
        Self {
            live: live.filter_map(possible).map(|run| run.map(|count| count + 1)).collect(),
            empty: empty.filter_map(possible).collect(),
        }
    }

    pub fn of(rule: Rule, plan: &Plan) -> Self {
        Self::new(rule.survival().runs(), rule.birth().runs(), plan.most)
    }
}

/// How the work is done.
#[derive(Clone, Copy)]
pub(super) struct Hardware {
    pub level: Level,
    pub words_worth_threads: usize,
}

/// The runs of slices in which a sieve can set a bit.
fn active_slices(plan: &Plan, grid: &Grid, sieves: &[Sieve], needed: Needed) -> Vec<Range<usize>> {
    let fills_nothing = sieves.iter().flat_map(|sieve| &sieve.empty).all(|&[from, _]| from > 0);
    let mut is_active = vec![!fills_nothing; plan.slices];
    let range = plan.ranges[2] as isize;
    let mut last = 0..0;
    for tile in grid.occupied_tiles() {
        let (rows, z) = plan.tiling.tile_rows(tile);
        let own = if plan.tiling.size.is_flat() { rows } else { z..z + 1 };
        if mem::replace(&mut last, own.clone()) != own {
            let near = own.start as isize - range..own.end as isize + range;
            near.filter_map(|slice| plan.inside(slice, plan.slices))
                .for_each(|slice| is_active[slice] = true);
        }
    }
    let mut start = 0;
    let runs = is_active[..needed.slices].chunk_by(bool::eq).map(|run| {
        start += run.len();
        (run[0], start - run.len()..start)
    });
    runs.filter_map(|(is_active, slices)| is_active.then_some(slices)).collect()
}

/// Writes a whole plane for each sieve.
pub(super) fn sift_into(
    hardware: Hardware,
    plan: &Plan,
    grid: &Grid,
    sieves: &[Sieve],
    mut whole_planes: Vec<&mut [u64]>,
) {
    let needed = Needed::of(plan, grid);
    let mut planes: Vec<&mut [u64]> = whole_planes.iter_mut().map(|plane| &mut **plane).collect();
    let active = active_slices(plan, grid, sieves, needed);
    let busy: usize = active.iter().map(Range::len).sum();
    let is_large = busy * plan.slice_words * COST >= hardware.words_worth_threads;
    let affordable = (SHARED_BYTES / plan.scratch_bytes()).max(1) as usize;
    let threads = if is_large { rayon::current_num_threads().min(affordable) } else { 1 };
    // A slab pays for its first sums, so there is one for each thread and no more.
    let longest = busy.div_ceil(threads).max(1);
    let mut slabs = Vec::new();
    let mut done = 0;
    for run in active {
        for start in run.clone().step_by(longest) {
            let slices = start..run.end.min(start + longest);
            let parts = planes.iter_mut().map(|plane| {
                let (skipped, rest) =
                    mem::take(plane).split_at_mut((start - done) * plan.slice_words);
                skipped.fill(0);
                let part;
                (part, *plane) = rest.split_at_mut(slices.len() * plan.slice_words);
                part
            });
            let parts: Vec<_> = parts.collect();
            done = slices.end;
            slabs.push((slices, parts));
        }
    }
    for rest in planes {
        rest.fill(0);
    }
    let run = |(slices, mut parts): (Range<usize>, Vec<&mut [u64]>)| {
        sweep::run(hardware.level, plan, &grid.planes[0], slices, needed.rows, sieves, &mut parts);
    };
    if threads > 1 {
        slabs.into_par_iter().with_max_len(1).for_each(run);
    } else {
        slabs.into_iter().for_each(run);
    }
    for plane in whole_planes {
        needed.complete(plan, plane);
    }
}

/// For each sieve, the cells that pass it.
pub(in crate::life) fn sift(
    grid: &Grid,
    neighbourhood: Neighbourhood,
    edges: Edges,
    sieves: &[Sieve],
) -> Vec<Grid> {
    let hardware = Hardware { level: vectors::level(), words_worth_threads: WORDS_WORTH_THREADS };
    let mut grids: Vec<_> = sieves.iter().map(|_| Grid::new(grid.size())).collect();
    let planes = grids.iter_mut().map(|sifted| {
        Arc::make_mut(&mut sifted.occupied).fill(true);
        &mut Arc::make_mut(&mut sifted.planes[0])[..]
    });
    sift_into(
        hardware,
        &Plan::new(grid.tiling, neighbourhood, edges),
        grid,
        sieves,
        planes.collect(),
    );
    grids
}

/// Applies the dying states to `next`, and flags the tiles that then hold a cell.
pub(super) fn finish(grid: &mut Grid, next: &mut [u64], occupied: &mut [bool]) {
    let Grid { tiling, states, planes, occupied: was_occupied } = grid;
    let tiling: &Tiling = tiling;
    let (live, ages) = planes.split_at_mut(1);
    let mut ages: Vec<&mut [u64]> =
        ages.iter_mut().map(|plane| &mut Arc::make_mut(plane)[..]).collect();
    let count = ages.len();
    let oldest: [u64; 8] =
        std::array::from_fn(|bit| u64::from((*states - 2) >> bit & 1).wrapping_neg());
    for (tile, occupied) in occupied.iter_mut().enumerate() {
        let words = tiling.tile_words(tile);
        let mut any = 0;
        for word in words.clone().take(if count > 0 && was_occupied[tile] { usize::MAX } else { 0 })
        {
            let mut bits = [0; 8];
            bits.iter_mut().zip(&ages).for_each(|(bit, plane)| *bit = plane[word]);
            next[word] = age(&mut bits[..count], &oldest, live[0][word], next[word], 0);
            for (bit, plane) in bits.into_iter().zip(&mut ages) {
                plane[word] = bit;
                any |= bit;
            }
        }
        *occupied = next[words].iter().fold(any, |any, word| any | word) != 0;
    }
}

/// The slices and the rows that must be worked out. A 3D world that is its own mirror image in y
/// or z stays so, and then the others mirror these.
#[derive(Clone, Copy)]
struct Needed {
    pub slices: usize,
    pub rows: usize,
}

/// Whether the parts of some words read the same backwards. Most worlds fail at the first cell.
fn is_palindrome(words: &[u64], part: usize) -> bool {
    let parts = words.chunks_exact(part);
    parts.clone().take(parts.len() / 2).zip(parts.rev()).all(|(a, b)| a.iter().eq(b))
}

/// Copies the first `known` parts over their mirror images.
fn mirror(words: &mut [u64], part: usize, known: usize) {
    let (first, rest) = words.split_at_mut(known * part);
    for (to, from) in rest.chunks_exact_mut(part).rev().zip(first.chunks_exact(part)) {
        to.iter_mut().zip(from).for_each(|(to, from)| *to = *from);
    }
}

impl Needed {
    pub fn of(plan: &Plan, grid: &Grid) -> Self {
        let (live, row_words) = (&grid.planes[0], plan.tiling.row_words);
        let is_deep = !plan.tiling.size.is_flat();
        let half_if =
            |is_mirrored: bool, all: usize| if is_mirrored { all.div_ceil(2) } else { all };
        let mut layers = live.chunks_exact(plan.slice_words);
        Self {
            slices: half_if(is_deep && is_palindrome(live, plan.slice_words), plan.slices),
            rows: half_if(
                is_deep
                    && layers
                        .all(|layer| is_palindrome(&layer[..plan.rows * row_words], row_words)),
                plan.rows,
            ),
        }
    }

    pub fn complete(self, plan: &Plan, plane: &mut [u64]) {
        let row_words = plan.tiling.row_words;
        if self.rows < plan.rows {
            for layer in plane.chunks_exact_mut(plan.slice_words).take(self.slices) {
                mirror(&mut layer[..plan.rows * row_words], row_words, self.rows);
            }
        }
        if self.slices < plan.slices {
            mirror(plane, plan.slice_words, self.slices);
        }
    }
}
