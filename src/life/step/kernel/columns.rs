//! Conway's rule by walking down each column of vectors. The sums of the rows above stay in
//! registers, where a pass along the rows would store and load them.
//!
//! Where a row is no whole number of vectors, its last column overlaps the one before.

use fearless_simd::prelude::*;

use super::vectors::{Kernel, TileOutput};
use crate::life::step::{
    logic::{add_bits, conway},
    memory::{view, view_mut},
    plan::Plan,
};
use crate::life::words::prefetch;

impl<S: Simd, V: SimdInt<S, Element = u64, Array = [u64; N]>, const N: usize> Kernel<S, V, N> {
    /// Whether rows are wide enough that little work is done twice.
    #[inline(always)]
    pub(super) fn has_columns(plan: &Plan) -> bool {
        let row = plan.tiling.row_words;
        row >= N && 4 * row.next_multiple_of(N) <= 5 * row
    }

    #[inline(always)]
    fn load_at(self, words: &[u64], at: usize) -> V {
        self.load(&view(words, at, 1)[0])
    }

    #[inline(always)]
    pub(super) fn life_by_columns<const WRAP: bool>(
        self,
        plan: &Plan,
        plane: &[u64],
        mut out: TileOutput<N>,
    ) -> V {
        let stride = plan.tiling.row_words;
        let mut any = self.load(&[0; N]);
        for column in (0..stride).step_by(N).map(|column| column.min(stride - N)) {
            any |= if column == 0 || column == stride - N {
                self.column::<true, WRAP>(plan, plane, column, &mut out)
            } else {
                self.column::<false, false>(plan, plane, column, &mut out)
            };
        }
        any
    }

    /// Only a column at the `EDGE` has row ends to mask or to wrap.
    #[inline(always)]
    fn column<const EDGE: bool, const WRAP: bool>(
        self,
        plan: &Plan,
        plane: &[u64],
        column: usize,
        out: &mut TileOutput<N>,
    ) -> V {
        let stride = plan.tiling.row_words;
        let last_bit = (plan.tiling.size.width() - 1) % 64;
        let next = &mut out.next.as_flattened_mut()[..out.rows * stride];
        let length = next.len() + 2 * stride;
        let zero = self.load(&[0; N]);
        let [mut cells, mut starts, mut ends] = [!zero, zero, zero];
        if EDGE {
            cells = self.load_at(out.cells.as_flattened(), column);
            starts = self.load_at(&plan.row_starts, plan.halo + column);
            ends = self.load_at(&plan.row_starts, plan.halo + column + 1);
        }
        // Rows of one length let the compiler check bounds once, and not in the loop.
        let rows_from = {
            #[inline(always)]
            |word: usize| plane[word - stride..][..length].chunks_exact(stride)
        };
        let top = 2 * plan.halo;
        let beside = rows_from(top + column - 1).zip(rows_from(top + column + 1));
        let mut rows = rows_from(top + column).zip(beside).zip(rows_from(top));
        let sum = {
            #[inline(always)]
            |((middle, (before, after)), whole): ((&[u64], (&[u64], &[u64])), &[u64])| {
                let own = self.load_at(middle, 0);
                let mut west = (own << 1) | ((self.load_at(before, 0) & !starts) >> 63);
                let mut east = (own >> 1) | ((self.load_at(after, 0) & !ends) << 63);
                if WRAP {
                    west |= V::splat(self.0, whole[stride - 1] >> last_bit) & starts;
                    east |= V::splat(self.0, whole[0] << last_bit) & ends;
                }
                (add_bits(west, own, east), own)
            }
        };
        let Some((first, second)) = rows.next().zip(rows.next()) else { return zero };
        let (mut above, _) = sum(first);
        let (mut here, mut alive) = sum(second);
        let (mut any, mut upcoming) = (zero, out.upcoming);
        for (to, row) in next.chunks_exact_mut(stride).zip(rows) {
            let (below, own) = sum(row);
            let lives = conway([above, here, below], alive) & cells;
            view_mut(to, column, 1)[0] = lives.to_array();
            any |= lives;
            for words in &mut upcoming {
                prefetch(*words);
                *words = words.wrapping_add(N);
            }
            above = here;
            here = below;
            alive = own;
        }
        out.upcoming = upcoming;
        any
    }
}
