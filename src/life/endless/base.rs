//! HashLife's smallest problem: the block in the middle of four or eight, a few generations on.
//!
//! The blocks are laid in one row of bits, and stepped whole. Errors creep in from the rim by one
//! cell a generation, and do not reach the middle.

#![allow(clippy::needless_range_loop, reason = "one index walks many planes in step")]

use bytemuck::{cast, cast_slice, cast_slice_mut};
use fearless_simd::{Level, dispatch, prelude::*, u32x16, u64x8};

use crate::life::{
    Neighbourhood, Rule,
    shapes::MOST_FORKS,
    step::logic::{Table, add_bits, add_nines, add_threes, age, conway, follow, look_up},
    vectors,
};

/// A block has at most nine planes of eight words.
pub(super) const MOST_WORDS: usize = 72;

pub(super) struct Base {
    level: Level,
    rule: Rule,
    table: Table,
    /// The neighbours as bits, unless they are the whole block.
    listed: Option<u32>,
}

/// Each word with the bits that lie this far before it in the row. The row's ends join.
#[inline(always)]
fn shifted<S: Simd, const W: usize>(row: &[u64x8<S>; W], k: usize, bits: u32) -> [u64x8<S>; 2] {
    let (before, after) =
        (row[(k + W - 1) % W].slide::<7>(row[k]), row[k].slide::<1>(row[(k + 1) % W]));
    [row[k] << bits | before >> (64 - bits), row[k] >> bits | after << (64 - bits)]
}

impl Base {
    pub fn new(rule: Rule) -> Self {
        let listed =
            (rule.neighbourhood() != Neighbourhood::Moore).then(|| rule.neighbourhood().mask());
        Self { level: vectors::level(), rule, table: Table::of(rule), listed }
    }

    pub fn is_life(&self) -> bool {
        self.rule == Rule::LIFE
    }

    /// Conway's rule in 2D, with a row in each lane.
    #[inline(always)]
    pub fn life(&self, blocks: [&[u64; 4]; 4], generations: u32) -> [u64; 4] {
        dispatch!(self.level, simd => {
            let mut halves = [u32x16::splat(simd, 0); 2];
            for half in 0..2 {
                let (left, right): ([u16; 16], [u16; 16]) = (cast(*blocks[2 * half]), cast(*blocks[2 * half + 1]));
                let mut rows = [0; 16];
                for row in 0..16 {
                    rows[row] = u32::from(left[row]) | u32::from(right[row]) << 16;
                }
                halves[half] = u32x16::load_array(simd, rows);
            }
            let [mut top, mut bottom] = halves;
            for _ in 0..generations {
                let (t, b) = (add_bits(top << 1, top, top >> 1), add_bits(bottom << 1, bottom, bottom >> 1));
                top = conway([[b[0].slide::<15>(t[0]), b[1].slide::<15>(t[1])], t, [t[0].slide::<1>(b[0]), t[1].slide::<1>(b[1])]], top);
                bottom = conway([[t[0].slide::<15>(b[0]), t[1].slide::<15>(b[1])], b, [b[0].slide::<1>(t[0]), b[1].slide::<1>(t[1])]], bottom);
            }
            let (rows, mut middle) = ((top.slide::<8>(bottom) >> 8).to_array(), [0_u16; 16]);
            for row in 0..16 {
                middle[row] = rows[row] as u16;
            }
            cast(middle)
        })
    }

    /// Any rule. `middle` is as long as a block.
    pub fn step<const N: usize>(&self, blocks: [&[u64]; N], generations: u32, middle: &mut [u64]) {
        match N {
            4 => {
                dispatch!(self.level, simd => self.step_with::<_, u16, 2, N>(simd, blocks, generations, middle))
            }
            _ => {
                dispatch!(self.level, simd => self.step_with::<_, u8, 8, N>(simd, blocks, generations, middle))
            }
        }
    }

    /// `Row` is a block's row, and `W` the vectors of all blocks' plane.
    #[inline(always)]
    fn step_with<S: Simd, Row: bytemuck::Pod, const W: usize, const N: usize>(
        &self,
        simd: S,
        blocks: [&[u64]; N],
        generations: u32,
        middle: &mut [u64],
    ) {
        let (side, count) = (8 * size_of::<Row>(), middle.len() / N);
        let layers = if N == 4 { 1 } else { side };
        let zero = u64x8::splat(simd, 0);
        let mut planes = [[zero; W]; 9];
        for plane in 0..count {
            let mut words = [[0_u64; 8]; W];
            let rows: &mut [Row] = cast_slice_mut(words.as_flattened_mut());
            for part in 0..N {
                let own: &[Row] = cast_slice(&blocks[part][plane * N..][..N]);
                for row in 0..side * layers {
                    let [y, z] =
                        [row % side + (part >> 1 & 1) * side, row / side + (part >> 2) * side];
                    rows[(z * 2 * side + y) * 2 + (part & 1)] = own[row];
                }
            }
            for k in 0..W {
                planes[plane][k] = u64x8::load_array(simd, words[k]);
            }
        }

        for _ in 0..generations {
            let mut next = self.next(&planes[0], 2 * side as u32, zero);
            for k in (0..W).filter(|_| count > 1) {
                let [mut ages, mut oldest] = [[zero; 8]; 2];
                for bit in 0..count - 1 {
                    ages[bit] = planes[bit + 1][k];
                    oldest[bit] =
                        if (self.rule.states() - 2) >> bit & 1 == 1 { !zero } else { zero };
                }
                next[k] = age(&mut ages[..count - 1], &oldest, planes[0][k], next[k], zero);
                for bit in 0..count - 1 {
                    planes[bit + 1][k] = ages[bit];
                }
            }
            planes[0] = next;
        }

        for plane in 0..count {
            let mut words = [[0_u64; 8]; W];
            for k in 0..W {
                words[k] = (planes[plane][k] >> (side / 2) as u32).to_array();
            }
            let rows: &[Row] = cast_slice(words.as_flattened());
            let own: &mut [Row] = cast_slice_mut(&mut middle[plane * N..][..N]);
            for row in 0..side * layers {
                own[row] = rows[((row / side + layers / 2) * 2 * side + row % side + side / 2) * 2];
            }
        }
    }

    /// The live cells of the next generation, as if there were two states.
    #[inline(always)]
    fn next<S: Simd, const W: usize>(
        &self,
        live: &[u64x8<S>; W],
        width: u32,
        zero: u64x8<S>,
    ) -> [u64x8<S>; W] {
        let mut next = *live;
        if let Some(shapes) = self.rule.shapes {
            let mut ends = [zero; MOST_FORKS];
            for k in 0..W {
                let ([up, down], own) = (shifted(live, k, width), live[k]);
                next[k] = follow(
                    shapes,
                    [up << 1, up, up >> 1, own << 1, own, own >> 1, down << 1, down, down >> 1],
                    &mut ends,
                );
            }
            return next;
        }

        // The totals of the square round each cell, as the layers behind, at and before it count them.
        let mut squares = [[[zero; 4]; W]; 3];
        for layer in (0..3).filter(|&layer| layer == 1 || W > 2 && self.listed.is_some()) {
            for k in 0..W {
                let [up, down] = shifted(live, k, width);
                let mut sums = [[zero; 2]; 3];
                for (y, row) in [up, live[k], down].into_iter().enumerate() {
                    let mut terms = [row << 1, row, row >> 1];
                    if let Some(listed) = self.listed {
                        for x in 0..3 {
                            terms[x] &= zero
                                | u64::from(listed >> (9 * layer + 3 * y + x) & 1).wrapping_neg();
                        }
                    }
                    sums[y] = add_bits(terms[0], terms[1], terms[2]);
                }
                squares[layer][k] = add_threes(sums[0], sums[1], sums[2]);
            }
        }
        let [near, far] = if self.listed.is_some() { [0, 2] } else { [1, 1] };
        for k in 0..W {
            let [mut before, mut after] = [[zero; 4]; 2];
            // A layer of 3D is half a vector.
            for bit in (0..4).filter(|_| W > 2) {
                before[bit] = squares[near][(k + W - 1) % W][bit].slide::<4>(squares[near][k][bit]);
                after[bit] = squares[far][k][bit].slide::<4>(squares[far][(k + 1) % W][bit]);
            }
            next[k] = look_up::<27, _>(
                &self.table,
                add_nines(before, squares[1][k], after),
                live[k],
                zero,
            );
        }
        next
    }
}
