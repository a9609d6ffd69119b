//! What every counting method does with vectors: loading, shifting along x, and writing.

use std::marker::PhantomData;

use fearless_simd::prelude::*;

use crate::life::step::{
    logic::age,
    memory::{Across, view, view_mut},
    plan::Plan,
};
use crate::life::words::prefetch;

/// The tile's cells now, the bits of it that are cells, and where the next generation goes.
pub(super) struct TileOutput<'a, const N: usize> {
    pub alive: &'a [[u64; N]],
    pub cells: &'a [[u64; N]],
    pub next: &'a mut [[u64; N]],
    pub rows: usize,
    /// The words that the next tile will be the first to read, and those that it will write.
    pub upcoming: [*const u64; 2],
}

#[derive(Clone, Copy)]
pub(super) struct Kernel<S, V, const N: usize>(pub S, pub PhantomData<V>);

impl<S: Simd, V: SimdInt<S, Element = u64, Array = [u64; N]>, const N: usize> Kernel<S, V, N> {
    #[inline(always)]
    pub(super) fn load(self, words: &[u64; N]) -> V {
        V::load_array_ref(self.0, words)
    }

    /// Each cell's neighbour to the west, the cell, and its neighbour to the east. The masks
    /// come from vector `like`, which must lie in the same column.
    #[inline(always)]
    pub(super) fn across<const WRAP: bool>(
        self,
        plane: &Across<N>,
        i: usize,
        like: usize,
    ) -> [V; 3] {
        let middle = self.load(&plane.middle[i]);
        let starts = self.load(&plane.starts[like]);
        let ends = self.load(&plane.ends[like]);
        let mut west = (middle << 1) | ((self.load(&plane.before[i]) >> 63) & !starts);
        let mut east = (middle >> 1) | ((self.load(&plane.after[i]) << 63) & !ends);
        if WRAP {
            west |= (self.load(&plane.row_end[i]) & starts) >> plane.last_bit;
            east |= (self.load(&plane.row_start[i]) & ends) << plane.last_bit;
        }
        [west, middle, east]
    }

    /// A scratch plane's vectors one row above the tile, at it, and one row below.
    #[inline(always)]
    pub(super) fn rows<'a>(plan: &Plan, plane: &'a [u64], count: usize) -> [&'a [[u64; N]]; 3] {
        let at = 2 * plan.halo;
        let row = plan.tiling.row_words;
        [view(plane, at - row, count), view(plane, at, count), view(plane, at + row, count)]
    }

    #[inline(always)]
    pub(super) fn row_of<const K: usize>(
        self,
        planes: &[[&[[u64; N]]; 3]; K],
        row: usize,
        i: usize,
    ) -> [V; K] {
        let mut number = [self.load(&[0; N]); K];
        for (bit, plane) in number.iter_mut().zip(planes) {
            *bit = self.load(&plane[row][i]);
        }
        number
    }

    #[inline(always)]
    pub(super) fn write(self, out: TileOutput<N>, mut decide: impl FnMut(usize, V) -> V) -> V {
        let mut any = self.load(&[0; N]);
        for i in 0..out.next.len() {
            let next = decide(i, self.load(&out.alive[i])) & self.load(&out.cells[i]);
            out.upcoming.iter().for_each(|words| prefetch(words.wrapping_add(i * N)));
            out.next[i] = next.to_array();
            any |= next;
        }
        any
    }
}

impl<S: Simd, V: SimdInt<S, Element = u64, Array = [u64; N]>, const N: usize> Kernel<S, V, N> {
    /// Applies the dying states, held in `K` planes. Returns the union of the new ages.
    #[inline(always)]
    pub(super) fn age_tile<const K: usize>(
        self,
        plan: &Plan,
        alive: &[[u64; N]],
        next: &mut [[u64; N]],
        ages: &mut [&mut [u64]],
        at: usize,
    ) -> V {
        let zero = self.load(&[0; N]);
        let mut oldest = [zero; K];
        let mut planes: [&mut [[u64; N]]; K] = std::array::from_fn(|_| Default::default());
        for (bit, plane) in ages.iter_mut().enumerate().take(K) {
            oldest[bit] = if (plan.rule.states() - 2) >> bit & 1 == 1 { !zero } else { zero };
            planes[bit] = view_mut(plane, at, next.len());
        }
        let mut any = zero;
        for (i, (next, alive)) in next.iter_mut().zip(alive).enumerate() {
            let mut bits = [zero; K];
            for (bit, plane) in bits.iter_mut().zip(&planes) {
                *bit = self.load(&plane[i]);
            }
            *next = age(&mut bits, &oldest, self.load(alive), self.load(next), zero).to_array();
            for (bit, plane) in bits.into_iter().zip(&mut planes) {
                plane[i] = bit.to_array();
                any |= bit;
            }
        }
        any
    }
}
