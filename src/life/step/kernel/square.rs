//! Counting the 3×3 square around each cell of a 2D world: three along x, then three of those
//! along y. The total includes the cell itself. Conway's rule needs no table.

use fearless_simd::prelude::*;

use super::vectors::{Kernel, TileOutput};
use crate::life::{
    Rule,
    shapes::MOST_FORKS,
    step::{
        logic::{add_bits, add_threes, conway, follow, look_up},
        memory::{Across, Work, gather, planes, view_mut},
    },
};

impl<S: Simd, V: SimdInt<S, Element = u64, Array = [u64; N]>, const N: usize> Kernel<S, V, N> {
    #[inline(always)]
    pub(super) fn square<const WRAP: bool>(
        self,
        work: Work,
        tile: usize,
        mut scratch: &mut [u64],
        out: TileOutput<N>,
    ) -> V {
        let plan = work.plan;
        let [cells, ones, twos] = planes(&mut scratch, plan.scratch_words);
        let in_place = work.in_place(tile);
        if in_place.is_none() {
            gather(
                work,
                tile,
                #[inline(always)]
                |[_, layer, _], at| {
                    cells[at..][..layer.len()].copy_from_slice(layer);
                },
            );
        }
        let plane = in_place.unwrap_or(cells);

        let count = out.next.len();
        let wide = count + 2 * plan.halo / N;
        let table = &plan.table;
        let zero = self.load(&[0; N]);
        if plan.rule == Rule::LIFE && Self::has_columns(plan) {
            return self.life_by_columns::<WRAP>(plan, plane, out);
        }
        let cells = Across::new(plan, plane, wide);
        if let Some(shapes) = plan.rule.shapes {
            let [to_west, to_east] =
                [&mut *ones, &mut *twos].map(|plane| view_mut(plane, plan.halo, wide));
            for i in 0..wide {
                let [west, _, east] = self.across::<WRAP>(&cells, i, i);
                (to_west[i], to_east[i]) = (west.to_array(), east.to_array());
            }
            let columns = [
                Self::rows(plan, ones, count),
                Self::rows(plan, plane, count),
                Self::rows(plan, twos, count),
            ];
            let mut ends = [zero; MOST_FORKS];
            return self.write(
                out,
                #[inline(always)]
                |i, _| {
                    let [[a, b, c], [d, e, f], [g, h, k]] = [
                        self.row_of(&columns, 0, i),
                        self.row_of(&columns, 1, i),
                        self.row_of(&columns, 2, i),
                    ];
                    follow(shapes, [a, b, c, d, e, f, g, h, k], &mut ends)
                },
            );
        }
        let to = (view_mut(ones, plan.halo, wide), view_mut(twos, plan.halo, wide));
        for i in 0..wide {
            let [west, middle, east] = self.across::<WRAP>(&cells, i, i);
            let sum = add_bits(west, middle, east);
            to.0[i] = sum[0].to_array();
            to.1[i] = sum[1].to_array();
        }

        let sums = [Self::rows(plan, ones, count), Self::rows(plan, twos, count)];
        if plan.rule == Rule::LIFE {
            return self.write(
                out,
                #[inline(always)]
                |i, alive| conway(self.threes(&sums, i), alive),
            );
        }
        self.write(
            out,
            #[inline(always)]
            |i, alive| {
                let [above, here, below] = self.threes(&sums, i);
                let [one, two, four, eight] = add_threes(above, here, below);
                look_up::<9, _>(table, [one, two, four, eight, zero], alive, zero)
            },
        )
    }

    #[inline(always)]
    fn threes(self, sums: &[[&[[u64; N]]; 3]; 2], i: usize) -> [[V; 2]; 3] {
        [self.row_of(sums, 0, i), self.row_of(sums, 1, i), self.row_of(sums, 2, i)]
    }
}
