//! Several generations in one pass over a busy world, so that it goes through memory once, and
//! threads meet once, for all of them.
//!
//! A *slice* is a layer of a 3D world, or a band of a 2D one, and needs only the slices beside it.
//! Each thread takes a slab of slices. A wave runs through it, each generation one slice behind the
//! one before, while those slices are still in the core's cache. A slab needs nothing from outside,
//! so it narrows with each generation. The seams that this leaves are filled in afterwards.
//!
//! ```text
//!   generation 3   s s s ▒ ▒ ▒ ▒ s s s │ s s s ▒ ▒ ▒ ▒ s s s
//!   generation 2   s s ▒ ▒ ▒ ▒ ▒ ▒ s s │ s s ▒ ▒ ▒ ▒ ▒ ▒ s s
//!   generation 1   s ▒ ▒ ▒ ▒ ▒ ▒ ▒ ▒ s │ s ▒ ▒ ▒ ▒ ▒ ▒ ▒ ▒ s
//!                        one slab      │      the next
//! ```
//!
//! Generations take turns in the same two planes as in single steps.

use std::ops::Range;

use fearless_simd::Level;
use rayon::prelude::*;

use super::{
    kernel,
    memory::{Batch, Work},
    plan::Plan,
};

const MOST_GENERATIONS: usize = 16;
/// What a wave keeps in hand should stay in a core's second-level cache.
const CACHED_WORDS: usize = 80 << 10;
/// A few slabs each let a fast core take over from a slow one.
const SLABS_A_THREAD: usize = 4;

pub(super) struct Wave<'a> {
    level: Level,
    plan: &'a Plan,
    pub generations: usize,
    slice_tiles: usize,
    /// The slices at which slabs begin, and the number of all.
    cuts: Vec<usize>,
}

/// The two planes of a run of tiles. The second has the ages, which both share.
type Planes<'a> = [Batch<'a>; 2];

impl<'a> Wave<'a> {
    /// `None` where single steps are as good.
    pub fn new(level: Level, plan: &'a Plan, most_steps: u64, threads: usize) -> Option<Self> {
        let tiling = &plan.tiling;
        let slice_tiles = if tiling.size.is_flat() { 1 } else { tiling.bands };
        let slices = tiling.tiles() / slice_tiles;
        let cached = CACHED_WORDS / tiling.first_word(slice_tiles) / 2;
        let generations = (most_steps.min(MOST_GENERATIONS as u64) as usize)
            .min(cached.saturating_sub(2).max(4))
            .min(slices / threads / 8);
        if generations < 2 {
            return None;
        }
        let each = if threads == 1 {
            1
        } else {
            (slices / threads / (8 * generations)).min(SLABS_A_THREAD)
        };
        let slabs = threads * each;
        let cuts = (0..=slabs).map(|slab| slab * slices / slabs).collect();
        Some(Self { level, plan, generations, slice_tiles, cuts })
    }

    pub fn run(&self, present: Batch, spare: Batch) {
        let mut planes = [present, spare];
        let mut rest = planes.each_mut().map(Batch::borrowed);
        let slab = |&cut: &usize| {
            rest.each_mut().map(|rest| rest.cut(cut * self.slice_tiles, &self.plan.tiling))
        };
        let slabs: Vec<Planes> = self.cuts[1..].iter().map(slab).collect();
        slabs.into_par_iter().with_max_len(1).for_each(|slab| self.sweep(slab));

        let slices = self.cuts[self.cuts.len() - 1];
        for generation in 1..=self.generations {
            let seams = self
                .cuts
                .iter()
                .map(|cut| cut.saturating_sub(generation)..slices.min(cut + generation));
            let (work, mut rest) = self.turn(&mut planes, generation);
            let seams: Vec<Batch> = seams.map(|seam| self.part(&mut rest, seam)).collect();
            seams
                .into_par_iter()
                .with_max_len(1)
                .for_each(|seam| kernel::run(self.level, work, seam));
        }
    }

    fn sweep(&self, mut slab: Planes) {
        let Range { start, end } = slab[0].tiles;
        let (start, end) = (start / self.slice_tiles, end / self.slice_tiles);
        for front in start..end {
            for generation in
                (1..=self.generations).take_while(|generation| front + 1 >= start + 2 * generation)
            {
                let slice = front + 1 - generation;
                if slice + generation < end {
                    let (work, mut rest) = self.turn(&mut slab, generation);
                    kernel::run(self.level, work, self.part(&mut rest, slice..slice + 1));
                }
            }
        }
    }

    /// The plane that a generation is made from, and the one that it goes to.
    fn turn<'b>(
        &'b self,
        [present, spare]: &'b mut Planes,
        generation: usize,
    ) -> (Work<'b>, Batch<'b>) {
        let first = self.plan.tiling.first_word(present.tiles.start);
        let mut next = spare.borrowed();
        let source = if generation % 2 == 1 {
            &*present.live
        } else {
            next.occupied = present.occupied;
            std::mem::replace(&mut next.live, present.live)
        };
        (Work { plan: self.plan, source, first, active: None }, next)
    }

    /// Cuts some slices out of a batch, and drops those before them.
    fn part<'b>(&self, rest: &mut Batch<'b>, slices: Range<usize>) -> Batch<'b> {
        rest.cut(slices.start * self.slice_tiles, &self.plan.tiling);
        rest.cut(slices.end * self.slice_tiles, &self.plan.tiling)
    }
}
