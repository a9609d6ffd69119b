//! Counting up to twelve single neighbours. Those to the west are added up where they lie, and so
//! are those to the east, so that only two sums are shifted along x, and not each neighbour.
//!
//! ```text
//!   to the west, 0 to 4 ──► shifted east ──┐
//!   in line, up to six single bits ────────┼──► total, 0 to 12
//!   to the east, 0 to 4 ──► shifted west ──┘
//! ```

use fearless_simd::prelude::*;

use super::vectors::{Kernel, TileOutput};
use crate::life::step::{
    logic::{add_columns, add_four, look_up},
    memory::{Across, Work, gather, planes, view_mut},
    plan::Plan,
};

impl<S: Simd, V: SimdInt<S, Element = u64, Array = [u64; N]>, const N: usize> Kernel<S, V, N> {
    /// `SIDE` neighbours lie on each side, and at most `MIDDLE` in line. With `MIRRORED`, both sides
    /// have the same ones.
    #[inline(always)]
    pub(super) fn listed<
        const WRAP: bool,
        const SIDE: usize,
        const MIDDLE: usize,
        const MIRRORED: bool,
    >(
        self,
        work: Work,
        tile: usize,
        [west, middle, east]: &[Vec<[i32; 2]>; 3],
        mut scratch: &mut [u64],
        out: TileOutput<N>,
    ) -> V {
        let plan = work.plan;
        let count = out.next.len();
        let layers = Self::layers(work, tile, planes(&mut scratch, plan.scratch_words));
        let [west_planes, east_planes] = [(); 2].map(|()| planes(&mut scratch, plan.scratch_words));
        let west = self.side::<SIDE>(plan, layers, west, west_planes, count);
        let east =
            if MIRRORED { west } else { self.side::<SIDE>(plan, layers, east, east_planes, count) };
        let west = [
            Across::inner(plan, west[0], count),
            Across::inner(plan, west[1], count),
            Across::inner(plan, west[2], count),
        ];
        let east = [
            Across::inner(plan, east[0], count),
            Across::inner(plan, east[1], count),
            Across::inner(plan, east[2], count),
        ];
        let middle: [_; MIDDLE] = Self::terms(plan, layers, middle, count);
        let zero = self.load(&[0; N]);
        let table = &plan.table;
        self.write(
            out,
            #[inline(always)]
            |i, alive| {
                let mut sums = [[zero; 3]; 2];
                for bit in 0..=SIDE.ilog2() as usize {
                    sums[0][bit] = self.across::<WRAP>(&west[bit], i, i)[0];
                    sums[1][bit] = self.across::<WRAP>(&east[bit], i, i)[2];
                }
                let mut bits = [zero; 6];
                for (bit, term) in bits.iter_mut().zip(&middle) {
                    *bit = self.load(&term[i]);
                }
                let [one, two, four, eight] = add_columns(sums[0], sums[1], bits);
                look_up::<12, _>(table, [one, two, four, eight, zero], alive, zero)
            },
        )
    }

    /// The tile in the layers before, at and after its own, each laid out as a scratch plane.
    #[inline(always)]
    fn layers<'a>(work: Work<'a>, tile: usize, mut copies: [&'a mut [u64]; 3]) -> [&'a [u64]; 3] {
        let tiling = &work.plan.tiling;
        let beside = tile
            .checked_sub(tiling.bands)
            .zip(Some(tile + tiling.bands).filter(|&far| far < tiling.tiles()));
        if let Some((near, far)) = beside
            && let [Some(near), Some(own), Some(far)] =
                [near, tile, far].map(|tile| work.in_place(tile))
        {
            return [near, own, far];
        }
        gather(
            work,
            tile,
            #[inline(always)]
            |from, at| {
                for (copy, from) in copies.iter_mut().zip(from) {
                    copy[at..][..from.len()].copy_from_slice(from);
                }
            },
        );
        copies.map(|copy| &*copy)
    }

    /// A view of each neighbour in a column, and then of nothing.
    #[inline(always)]
    fn terms<'a, const K: usize>(
        plan: &'a Plan,
        layers: [&'a [u64]; 3],
        column: &[[i32; 2]],
        count: usize,
    ) -> [&'a [[u64; N]]; K] {
        let mut terms = [&plan.nothing[..]; K];
        for (term, &[y, z]) in terms.iter_mut().zip(column) {
            let row = plan.tiling.row_words;
            *term = &layers[(z + 1) as usize][2 * plan.halo + (y + 1) as usize * row - row..];
        }
        let mut views = [&[][..]; K];
        for (view, term) in views.iter_mut().zip(terms) {
            *view = &term.as_chunks().0[..count];
        }
        views
    }

    /// The sum of one side's neighbours, as a scratch plane for each bit.
    #[inline(always)]
    fn side<'a, const SIDE: usize>(
        self,
        plan: &'a Plan,
        layers: [&'a [u64]; 3],
        column: &[[i32; 2]],
        [ones, twos, fours]: [&'a mut [u64]; 3],
        count: usize,
    ) -> [&'a [u64]; 3] {
        if SIDE == 1 {
            // A face's neighbour lies in the cell's own row.
            return [layers[1]; 3];
        }
        let terms: [_; SIDE] = Self::terms(plan, layers, column, count);
        let at = 2 * plan.halo;
        let to = [view_mut(ones, at, count), view_mut(twos, at, count), view_mut(fours, at, count)];
        for i in 0..count {
            let mut bits = [self.load(&[0; N]); 4];
            for (bit, term) in bits.iter_mut().zip(&terms) {
                *bit = self.load(&term[i]);
            }
            let sum = add_four(bits);
            for bit in 0..=SIDE.ilog2() as usize {
                to[bit][i] = sum[bit].to_array();
            }
        }
        [ones, twos, fours]
    }
}
