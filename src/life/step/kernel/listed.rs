//! Counting up to twelve single neighbours. The three layers are each copied as they are, shifted
//! west and shifted east, so that every neighbour is a plain view of one of nine planes.

use fearless_simd::prelude::*;

use super::vectors::{Kernel, Output};
use crate::life::step::{
    logic::{add_twelve, look_up},
    memory::{Across, Work, gather, planes, view, view_mut},
};

impl<S: Simd, V: SimdInt<S, Element = u64, Array = [u64; N]>, const N: usize> Kernel<S, V, N> {
    #[inline(always)]
    pub(super) fn listed<const WRAP: bool>(
        self,
        work: Work,
        tile: usize,
        offsets: &[[i32; 3]],
        mut scratch: &mut [u64],
        out: Output<N>,
    ) -> V {
        let plan = work.plan;
        let mut layers: [[_; 3]; 3] =
            std::array::from_fn(|_| planes(&mut scratch, plan.scratch_words));
        gather(
            work,
            tile,
            #[inline(always)]
            |from, at| {
                for ([_, middle, _], from) in layers.iter_mut().zip(from) {
                    middle[at..][..from.len()].copy_from_slice(from);
                }
            },
        );

        let count = out.next.len();
        let wide = count + 2 * plan.halo / N;
        for [west, middle, east] in &mut layers {
            let middle = Across::new(plan, middle, wide);
            let to = (view_mut(west, plan.halo, wide), view_mut(east, plan.halo, wide));
            for i in 0..wide {
                let [west, _, east] = self.across::<WRAP>(&middle, i, i);
                to.0[i] = west.to_array();
                to.1[i] = east.to_array();
            }
        }

        let mut terms = [view(&plan.nothing, 0, count); 12];
        for (term, &[x, y, z]) in terms.iter_mut().zip(offsets) {
            let plane = &layers[(z + 1) as usize][(x + 1) as usize];
            *term = Self::rows(plan, plane, count)[(y + 1) as usize];
        }
        let table = plan.table;
        let zero = self.load(&[0; N]);
        self.write(
            out,
            #[inline(always)]
            |i, alive| {
                let mut bits = [zero; 12];
                for (bit, term) in bits.iter_mut().zip(&terms) {
                    *bit = self.load(&term[i]);
                }
                let [one, two, four, eight] = add_twelve(&bits);
                look_up(&table, [one, two, four, eight, zero], alive, zero)
            },
        )
    }
}
