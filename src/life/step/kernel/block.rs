//! Counting the 3×3×3 block around each cell, as a separable sum: each axis adds three of the last.
//!
//! ```text
//!   three layers   along z    ones, twos   along x    nine_1 … nine_8   along y    total
//!     0 or 1      ────────►     0 to 3    ────────►       0 to 9       ────────►  0 to 27
//! ```
//!
//! A plane's name ends in the value of the bit that it holds. The total includes the cell itself.

use fearless_simd::prelude::*;

use super::vectors::{Kernel, TileOutput};
use crate::life::step::{
    logic::{add_bits, add_nines, add_threes, look_up},
    memory::{Across, Work, gather, planes, view, view_mut},
};

impl<S: Simd, V: SimdInt<S, Element = u64, Array = [u64; N]>, const N: usize> Kernel<S, V, N> {
    #[inline(always)]
    pub(super) fn block<const WRAP: bool>(
        self,
        work: Work,
        tile: usize,
        mut scratch: &mut [u64],
        out: TileOutput<N>,
    ) -> V {
        let plan = work.plan;
        let [ones, twos, nine_1, nine_2, nine_4, nine_8] = planes(&mut scratch, plan.scratch_words);
        gather(
            work,
            tile,
            #[inline(always)]
            |[near, middle, far], at| {
                let count = middle.len() / N;
                let from = [view(near, 0, count), view(middle, 0, count), view(far, 0, count)];
                let to = (view_mut(ones, at, count), view_mut(twos, at, count));
                for i in 0..count {
                    let sum = add_bits(
                        self.load(&from[0][i]),
                        self.load(&from[1][i]),
                        self.load(&from[2][i]),
                    );
                    to.0[i] = sum[0].to_array();
                    to.1[i] = sum[1].to_array();
                }
                for i in count * N..middle.len() {
                    [ones[at + i], twos[at + i]] = add_bits(near[i], middle[i], far[i]);
                }
            },
        );

        let table = &plan.table;
        let zero = self.load(&[0; N]);
        let count = out.next.len();
        let at = plan.halo;
        let wide = count + 2 * plan.halo / N;
        let ones = Across::new(plan, ones, wide);
        let twos = Across::new(plan, twos, wide);
        let to = [
            view_mut(nine_1, at, wide),
            view_mut(nine_2, at, wide),
            view_mut(nine_4, at, wide),
            view_mut(nine_8, at, wide),
        ];
        for i in 0..wide {
            let one = self.across::<WRAP>(&ones, i, i);
            let two = self.across::<WRAP>(&twos, i, i);
            let sum = add_threes([one[0], two[0]], [one[1], two[1]], [one[2], two[2]]);
            to[0][i] = sum[0].to_array();
            to[1][i] = sum[1].to_array();
            to[2][i] = sum[2].to_array();
            to[3][i] = sum[3].to_array();
        }

        let sums = [
            Self::rows(plan, nine_1, count),
            Self::rows(plan, nine_2, count),
            Self::rows(plan, nine_4, count),
            Self::rows(plan, nine_8, count),
        ];
        self.write(
            out,
            #[inline(always)]
            |i, alive| look_up::<27, _>(table, self.twenty_seven(&sums, i), alive, zero),
        )
    }

    #[inline(always)]
    fn twenty_seven(self, sums: &[[&[[u64; N]]; 3]; 4], i: usize) -> [V; 5] {
        add_nines(self.row_of(sums, 0, i), self.row_of(sums, 1, i), self.row_of(sums, 2, i))
    }
}
