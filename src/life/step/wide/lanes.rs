//! A number for each of the 64 cells of a word, in vectors of 8, 16 or 32 bits a lane.
//!
//! Everything here is inlined into a caller compiled for one instruction set.

use std::ops::{Deref, DerefMut};

use fearless_simd::{prelude::*, u8x64, u16x32, u32x16};

use crate::life::Run;

#[derive(Clone, Copy)]
pub(super) struct Vectors<V, const K: usize>([V; K]);

pub(super) type Bytes<S> = Vectors<u8x64<S>, 1>;
pub(super) type Shorts<S> = Vectors<u16x32<S>, 2>;
pub(super) type Longs<S> = Vectors<u32x16<S>, 4>;

pub(super) trait Sums<S: Simd>: Copy {
    type LaneValue: Copy + Default;

    fn zero(simd: S) -> Self;
    /// Minus 1 for each set bit, which is what a mask is as a number.
    fn negated_bits(simd: S, word: u64) -> Self;
    fn load(simd: S, lanes: &[Self::LaneValue], at: usize) -> Self;
    fn store(self, lanes: &mut [Self::LaneValue], at: usize);
    fn plus(self, other: Self) -> Self;
    fn minus(self, other: Self) -> Self;
    /// Each number plus all before it, and plus the carry. Returns the next carry too. Sums wrap.
    fn accumulated(self, simd: S, carry: Self) -> [Self; 2];
    /// A bit for each number that lies in the run.
    fn within(self, simd: S, run: Run) -> u64;
}

macro_rules! sums {
    ($name:ident, $vector:ident, $lane:ty, $count:literal, $($shift:literal)*, $masks:pat => $joined:expr) => {
        impl<S: Simd> Sums<S> for $name<S> {
            type LaneValue = $lane;

            #[inline(always)]
            fn zero(simd: S) -> Self {
                Self([$vector::splat(simd, 0); $count])
            }

            #[inline(always)]
            fn negated_bits(simd: S, word: u64) -> Self {
                let mut all = Self::zero(simd);
                for i in 0..$count {
                    let mask = <$vector<S> as SimdBase<S>>::Mask::from_bitmask(
                        simd,
                        word >> (i * 64 / $count),
                    );
                    all.0[i] = mask.to_vector().cast_unsigned();
                }
                all
            }

            #[inline(always)]
            fn load(simd: S, lanes: &[$lane], at: usize) -> Self {
                let arrays = lanes[at..at + 64].as_chunks().0;
                let mut all = Self::zero(simd);
                for i in 0..$count {
                    all.0[i] = $vector::load_array_ref(simd, &arrays[i]);
                }
                all
            }

            #[inline(always)]
            fn store(self, lanes: &mut [$lane], at: usize) {
                let arrays = lanes[at..at + 64].as_chunks_mut().0;
                for i in 0..$count {
                    self.0[i].store_array(&mut arrays[i]);
                }
            }

            #[inline(always)]
            fn plus(mut self, other: Self) -> Self {
                for i in 0..$count {
                    self.0[i] += other.0[i];
                }
                self
            }

            #[inline(always)]
            fn minus(mut self, other: Self) -> Self {
                for i in 0..$count {
                    self.0[i] -= other.0[i];
                }
                self
            }

            #[inline(always)]
            fn accumulated(mut self, simd: S, carry: Self) -> [Self; 2] {
                let mut carry = carry.0[0];
                // Reading a lane by its index would make the compiler take the vector apart.
                let last_lane = u8x64::from_fn(simd, |byte| (64 - $count + byte % size_of::<$lane>()) as u8);
                for i in 0..$count {
                    let mut sums = self.0[i];
                    $(sums += sums.shift_elements_right::<$shift>(0);)*
                    self.0[i] = sums + carry;
                    carry += sums.swizzle_dyn(last_lane);
                }
                [self, Self([carry; $count])]
            }

            #[inline(always)]
            fn within(self, simd: S, [from, to]: Run) -> u64 {
                let (from, length) = (
                    $vector::splat(simd, from as $lane),
                    $vector::splat(simd, (to - from) as $lane),
                );
                let mut masks = [from.simd_le(length); $count];
                for i in 0..$count {
                    masks[i] = (self.0[i] - from).simd_le(length);
                }
                // As bytes, since the bits of wider lanes take PEXT, which is slow before Zen 3.
                let $masks = masks;
                $joined.to_bitmask()
            }
        }

        impl<S: Simd> Widen<Self> for $name<S> {
            #[inline(always)]
            fn widened(self) -> Self {
                self
            }
        }
    };
}

sums!(Bytes, u8x64, u8, 1, 1 2 4 8 16 32, [all] => all);
sums!(Shorts, u16x32, u16, 2, 1 2 4 8 16, [low, high] => low.narrow(high));
sums!(Longs, u32x16, u32, 4, 1 2 4 8, [a, b, c, d] => a.narrow(b).narrow(c.narrow(d)));

/// The same numbers in lanes that are at least as wide.
pub(super) trait Widen<T> {
    fn widened(self) -> T;
}

impl<S: Simd> Widen<Shorts<S>> for Bytes<S> {
    #[inline(always)]
    fn widened(self) -> Shorts<S> {
        let (low, high) = self.0[0].simd.widen_u8x64(self.0[0]);
        Vectors([low, high])
    }
}

/// Zeroed lanes that start on a cache line.
pub(super) struct Lanes<L> {
    buffer: Vec<L>,
    start: usize,
}

impl<L: Copy + Default> Lanes<L> {
    pub fn zeroed(count: usize) -> Self {
        let buffer = vec![L::default(); count + 64];
        Self { start: buffer.as_ptr().addr().wrapping_neg() % 64 / size_of::<L>(), buffer }
    }
}

impl<L> Deref for Lanes<L> {
    type Target = [L];

    fn deref(&self) -> &[L] {
        &self.buffer[self.start..]
    }
}

impl<L> DerefMut for Lanes<L> {
    fn deref_mut(&mut self) -> &mut [L] {
        &mut self.buffer[self.start..]
    }
}
