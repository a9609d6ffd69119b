//! Steps tiles with vectors of any width.
//!
//! A tile is copied to scratch planes between the rows above and below it, so edges are settled
//! once and the long loops have no branches. Those loops run straight across row ends: a
//! neighbour in y is a fixed number of words away, and a mask stops carries in x at a row's end.
//!
//! ```text
//!      a layer of the world                      a scratch plane
//!   ┌────────────────────────┐             ┌────────────────────────┐
//!   │ the tile above         │             │ margin                 │  a shift in x reads into it
//!   │ · · · its last row · · │ ──────────► │ halo row               │  `plan.halo` words each
//!   ├────────────────────────┤             ├────────────────────────┤
//!   │ word 0 │ word 1 │ …    │             │                        │
//!   │ the tile: 32 to 64 rows│ ──────────► │ the tile's rows,       │  north is `row_words` back,
//!   │ of `row_words` words   │             │ end to end             │  and south as many ahead
//!   ├────────────────────────┤             ├────────────────────────┤
//!   │ · · its first row  · · │ ──────────► │ halo row               │  zeros beyond a dead edge
//!   │ the tile below         │             │ margin                 │
//!   └────────────────────────┘             └────────────────────────┘
//! ```
//!
//! `block`, `square` and `listed` are the ways to count. Everything is inlined into `run`, which
//! is compiled once for each instruction set.

#![allow(clippy::needless_range_loop, reason = "one index walks many planes in step")]

mod block;
mod columns;
mod listed;
mod square;
mod vectors;

use std::{cell::RefCell, marker::PhantomData};

use fearless_simd::{Level, dispatch, prelude::*, u64x2, u64x4, u64x8};

use super::{
    memory::{Batch, Work, view, view_mut},
    plan::Counting,
};
use crate::life::{Edges, words::Words};
use vectors::{Kernel, TileOutput};

const SCRATCH_PLANES: usize = 9;

thread_local!(static SCRATCH: RefCell<Words> = RefCell::default());

pub(super) fn run(level: Level, work: Work, batch: Batch) {
    let plan = work.plan;
    #[inline(always)]
    fn at_native_width<S: Simd>(simd: S, work: Work, batch: Batch, scratch: &mut [u64]) {
        match const { S::u64s::LEN } {
            8 => Kernel::<S, u64x8<S>, 8>(simd, PhantomData).batch(work, batch, scratch),
            4 => Kernel::<S, u64x4<S>, 4>(simd, PhantomData).batch(work, batch, scratch),
            _ => Kernel::<S, u64x2<S>, 2>(simd, PhantomData).batch(work, batch, scratch),
        }
    }
    SCRATCH.with_borrow_mut(|scratch| {
        if scratch.len() < SCRATCH_PLANES * plan.scratch_words {
            *scratch = Words::zeroed(SCRATCH_PLANES * plan.scratch_words);
        }
        dispatch!(level, simd => at_native_width(simd, work, batch, scratch));
    });
}

impl<S: Simd, V: SimdInt<S, Element = u64, Array = [u64; N]>, const N: usize> Kernel<S, V, N> {
    #[inline(always)]
    fn batch(self, work: Work, mut batch: Batch, scratch: &mut [u64]) {
        let plan = work.plan;
        let tiling = &plan.tiling;
        let base = tiling.first_word(batch.tiles.start);
        let wraps = plan.edges == Edges::Wrap && tiling.size.width() > 1;
        for (tile, occupied) in batch.tiles.clone().zip(batch.occupied) {
            let is_active = work.active.is_none_or(|active| active[tile]);
            if !is_active && !*occupied {
                continue;
            }
            let words = tiling.tile_words(tile);
            let at = words.start - base;
            let count = words.len() / N;
            let next = view_mut(batch.live, at, count);
            if !is_active {
                next.fill([0; N]);
                *occupied = false;
                continue;
            }
            let alive = view(work.from(words.start), 0, count);
            let last_band = (tile + 1) % tiling.bands == 0;
            let unread = words.end + if tiling.size.is_flat() { 0 } else { tiling.layer_words };
            let upcoming = [
                work.source.as_ptr().wrapping_add(unread - work.first),
                next.as_ptr_range().end.cast(),
            ];
            let output = TileOutput {
                upcoming,
                rows: tiling.tile_rows(tile).0.len(),
                alive,
                cells: view(&plan.cells[usize::from(last_band)], 0, count),
                next,
            };
            let mut any = if wraps {
                self.tile::<true>(work, tile, scratch, output)
            } else {
                self.tile::<false>(work, tile, scratch, output)
            };
            if let Some(site) = &plan.site {
                let next = &mut batch.live[at..at + words.len()];
                any = V::splat(self.0, site.confine_words(words.start, next));
            }
            let next = view_mut(batch.live, at, count);
            let ages = &mut batch.ages[..];
            any |= match ages.len() {
                0 => any,
                1 => self.age_tile::<1>(plan, alive, next, ages, at),
                2 => self.age_tile::<2>(plan, alive, next, ages, at),
                3 => self.age_tile::<3>(plan, alive, next, ages, at),
                4 => self.age_tile::<4>(plan, alive, next, ages, at),
                5 => self.age_tile::<5>(plan, alive, next, ages, at),
                6 => self.age_tile::<6>(plan, alive, next, ages, at),
                7 => self.age_tile::<7>(plan, alive, next, ages, at),
                _ => self.age_tile::<8>(plan, alive, next, ages, at),
            };
            *occupied = any.to_array() != [0; N];
        }
    }

    /// Steps a tile as if there were two states. Returns the union of its new words.
    #[inline(always)]
    fn tile<const WRAP: bool>(
        self,
        work: Work,
        tile: usize,
        scratch: &mut [u64],
        out: TileOutput<N>,
    ) -> V {
        match &work.plan.counting {
            Counting::Block => self.block::<WRAP>(work, tile, scratch, out),
            Counting::Square => self.square::<WRAP>(work, tile, scratch, out),
            Counting::Listed(columns @ [west, _, east]) => match west.len() {
                1 => self.listed::<WRAP, 1, 4, true>(work, tile, columns, scratch, out),
                _ if west == east => {
                    self.listed::<WRAP, 4, 4, true>(work, tile, columns, scratch, out)
                }
                _ => self.listed::<WRAP, 3, 6, false>(work, tile, columns, scratch, out),
            },
        }
    }
}
