//! Dying states: a binary counter for each cell, a plane to a bit.

use fearless_simd::prelude::*;

use super::vectors::Kernel;
use crate::life::step::{logic::age, memory::view_mut, plan::Plan};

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
