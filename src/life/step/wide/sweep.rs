//! Adds up wide neighbourhoods, one axis at a time, as it sweeps through a slab of slices.
//!
//! ```text
//!   bits ──────────► columns ──────────► strips ──────────► totals ──► sieves ──► bits
//!        across the slices:      down the rows:     along x:
//!        add the slice that      a running sum, or  shifted loads
//!        enters, take away       for a round shape  of the strips
//!        the one that leaves     a sum of taps
//! ```
//!
//! A cube has one layer of columns and one strip, so its cost does not grow with its range. Any
//! other outline is columns of several shapes: a layer for each shape, and a strip for each
//! distance along x. Columns and strips are bytes where they fit, which doubles the lanes.

use std::{marker::PhantomData, ops::Range};

use fearless_simd::{Level, Simd, dispatch};

use super::{
    Sieve,
    lanes::{Bytes, Lanes, Longs, Shorts, Sums, Widen},
    plan::{Plan, Summing, Taps},
};
use crate::life::{Edges, words::span_mask};

/// The words that share one look at a tap.
const GROUP: usize = 4;

/// `planes` hold just these slices, one plane for each sieve. Only the first `rows` of each are written.
pub(super) fn run(
    level: Level,
    plan: &Plan,
    source: &[u64],
    slices: Range<usize>,
    rows: usize,
    sieves: &[Sieve],
    planes: &mut [&mut [u64]],
) {
    macro_rules! with {
        ($part:ident, $total:ident) => {
            dispatch!(level, simd => {
                let sweep = Sweep::<_, $part<_>, $total<_>> { simd, plan, source, sieves, rows, first: slices.start, lanes: PhantomData };
                sweep.slab(slices, planes)
            })
        };
    }
    match plan.most + 1 {
        ..=0xff => with!(Bytes, Bytes),
        _ if plan.has_small_parts() => with!(Bytes, Shorts),
        0x100..=0xffff => with!(Shorts, Shorts),
        _ => with!(Longs, Longs),
    }
}

/// `P` holds a part of a total, and `T` a whole one.
#[derive(Clone, Copy)]
struct Sweep<'a, S, P, T> {
    simd: S,
    plan: &'a Plan,
    source: &'a [u64],
    sieves: &'a [Sieve],
    rows: usize,
    /// The slice at which the planes begin.
    first: usize,
    lanes: PhantomData<(P, T)>,
}

impl<S: Simd, P: Sums<S> + Widen<T>, T: Sums<S>> Sweep<'_, S, P, T> {
    #[inline(always)]
    fn slab(self, slices: Range<usize>, planes: &mut [&mut [u64]]) {
        let plan = self.plan;
        let band = plan.band_rows * plan.pitch;
        let mut columns = Lanes::zeroed(plan.columns.len() * plan.layer_lanes + GROUP * 64);
        let (parts, strip) = match &plan.summing {
            Summing::Cube => (0, plan.row_lanes + band),
            Summing::Taps(taps) => (taps.strips.len() * band, 0),
        };
        let (mut parts, mut strip) = (Lanes::zeroed(parts), Lanes::zeroed(strip));
        let mut totals = Lanes::zeroed(plan.band_rows * plan.row_lanes);
        for (layer, runs) in columns.chunks_mut(plan.layer_lanes).zip(&plan.columns) {
            for offset in runs.iter().flat_map(|&[from, to]| from as isize..=to as isize) {
                self.slide(layer, Some(slices.start as isize - 1 + offset), None);
            }
        }
        for slice in slices {
            for (layer, runs) in columns.chunks_mut(plan.layer_lanes).zip(&plan.columns) {
                for run in runs {
                    let [first, last] = run.map(|offset| slice as isize + offset as isize);
                    self.slide(layer, Some(last), Some(first - 1));
                }
            }
            for top in (0..self.rows).step_by(plan.band_rows) {
                let totals = &mut totals[..plan.band_rows.min(self.rows - top) * plan.row_lanes];
                let columns = &columns[top * plan.row_lanes..];
                match &plan.summing {
                    Summing::Cube => self.cube(top == 0, columns, &mut strip, totals),
                    Summing::Taps(taps) => self.tapped(taps, columns, &mut parts, totals),
                }
                self.sift(totals.as_chunks().0, slice, top, planes);
            }
        }
    }

    /// Moves a layer of columns on by one slice.
    #[inline(always)]
    fn slide(self, layer: &mut [P::LaneValue], entering: Option<isize>, leaving: Option<isize>) {
        let Self { simd, plan, .. } = self;
        let halo = plan.ranges[1];
        let rows =
            if plan.edges == Edges::Wrap { plan.rows } else { plan.rows.min(self.rows + halo) };
        let used = rows * plan.tiling.row_words;
        let words = |slice: Option<isize>| {
            Some(&self.source[plan.inside(slice?, plan.slices)? * plan.slice_words..][..used])
        };
        let own = layer[halo * plan.row_lanes..].as_chunks_mut::<64>().0;
        match (words(entering), words(leaving)) {
            (Some(entering), Some(leaving)) => {
                for ((lanes, &entering), &leaving) in own.iter_mut().zip(entering).zip(leaving) {
                    P::load(simd, lanes, 0)
                        .minus(P::negated_bits(simd, entering))
                        .plus(P::negated_bits(simd, leaving))
                        .store(lanes, 0);
                }
            }
            (Some(entering), None) => {
                for (lanes, &entering) in own.iter_mut().zip(entering) {
                    P::load(simd, lanes, 0).minus(P::negated_bits(simd, entering)).store(lanes, 0);
                }
            }
            (None, Some(leaving)) => {
                for (lanes, &leaving) in own.iter_mut().zip(leaving) {
                    P::load(simd, lanes, 0).plus(P::negated_bits(simd, leaving)).store(lanes, 0);
                }
            }
            (None, None) => {}
        }
        if plan.edges == Edges::Wrap && leaving.is_some() {
            repeat_round(
                layer,
                halo * plan.row_lanes,
                plan.rows * plan.row_lanes,
                halo * plan.row_lanes,
            );
        }
    }

    /// Fills the margins of a strip's row, where the world wraps.
    #[inline(always)]
    fn wrap<L: Copy>(self, row: &mut [L]) {
        if self.plan.edges == Edges::Wrap {
            repeat_round(
                row,
                self.plan.margin,
                self.plan.tiling.size.width() as usize,
                self.plan.ranges[0],
            );
        }
    }

    /// The totals of a band of rows. `scratch` carries the running sum on to the next band.
    #[inline(always)]
    fn cube(
        self,
        is_first: bool,
        columns: &[P::LaneValue],
        scratch: &mut [T::LaneValue],
        totals: &mut [T::LaneValue],
    ) {
        let Self { simd, plan, .. } = self;
        let &Plan { row_lanes, pitch, margin, ranges: [across, down, _], .. } = plan;
        let (running, strip) = scratch.split_at_mut(row_lanes);
        let running = running.as_chunks_mut::<64>().0;
        let strip = &mut strip[..totals.len() / row_lanes * pitch];
        if is_first {
            running.fill([T::LaneValue::default(); 64]);
            for row in columns.chunks_exact(row_lanes).take(2 * down) {
                for (sum, entering) in running.iter_mut().zip(row.as_chunks::<64>().0) {
                    T::load(simd, sum, 0).plus(P::load(simd, entering, 0).widened()).store(sum, 0);
                }
            }
        }
        let rows = columns
            .chunks_exact(row_lanes)
            .zip(columns[2 * down * row_lanes..].chunks_exact(row_lanes));
        for (lanes, (leaving, entering)) in strip.chunks_exact_mut(pitch).zip(rows) {
            let columns = leaving.as_chunks::<64>().0.iter().zip(entering.as_chunks::<64>().0);
            for ((lanes, running), (leaving, entering)) in lanes[margin..]
                .as_chunks_mut::<64>()
                .0
                .iter_mut()
                .zip(running.iter_mut())
                .zip(columns)
            {
                let sum = T::load(simd, running, 0).plus(P::load(simd, entering, 0).widened());
                sum.store(lanes, 0);
                sum.minus(P::load(simd, leaving, 0).widened()).store(running, 0);
            }
        }
        for lanes in strip.chunks_exact_mut(pitch) {
            self.wrap(lanes);
            // Beyond a dead edge there is nothing to add.
            let skipped = if plan.edges == Edges::Wrap { 0 } else { margin };
            let mut carry = T::zero(simd);
            let (summed, beyond) = lanes[skipped..].split_at_mut(pitch - 2 * skipped);
            for lanes in summed.as_chunks_mut::<64>().0 {
                let sums;
                [sums, carry] = T::load(simd, lanes, 0).accumulated(simd, carry);
                sums.store(lanes, 0);
            }
            for lanes in beyond.as_chunks_mut::<64>().0 {
                carry.store(lanes, 0);
            }
        }
        for (lanes, totals) in strip.chunks_exact(pitch).zip(totals.chunks_exact_mut(row_lanes)) {
            let (before, last) = (
                lanes[margin - across - 1..].as_chunks::<64>().0,
                lanes[margin + across..].as_chunks::<64>().0,
            );
            for (total, (before, last)) in
                totals.as_chunks_mut::<64>().0.iter_mut().zip(before.iter().zip(last))
            {
                T::load(simd, last, 0).minus(T::load(simd, before, 0)).store(total, 0);
            }
        }
    }

    /// The totals of a band of rows, for any outline.
    #[inline(always)]
    fn tapped(
        self,
        taps: &Taps,
        columns: &[P::LaneValue],
        strips: &mut [P::LaneValue],
        totals: &mut [T::LaneValue],
    ) {
        let Self { simd, plan, .. } = self;
        let &Plan { row_lanes, pitch, margin, .. } = plan;
        let (band, rows) = (plan.band_rows * pitch, totals.len() / row_lanes);
        for (strip, taps) in strips.chunks_mut(band).zip(&taps.strips) {
            // Rows of columns lie end to end, so a group may run on into the next.
            let (mut row, mut x) = (0, 0);
            while row < rows {
                let near = &columns[row * row_lanes + x..];
                let mut sums = [P::zero(simd); GROUP];
                for &tap in taps {
                    let lanes = &near[tap..][..GROUP * 64];
                    for (word, sum) in sums.iter_mut().enumerate() {
                        *sum = sum.plus(P::load(simd, lanes, word * 64));
                    }
                }
                for sum in sums {
                    if row < rows {
                        sum.store(strip, row * pitch + margin + x);
                    }
                    (row, x) = if x + 64 < row_lanes { (row, x + 64) } else { (row + 1, 0) };
                }
            }
            for row in 0..rows {
                self.wrap(&mut strip[row * pitch..]);
            }
        }
        for (row, totals) in totals.chunks_exact_mut(row_lanes).enumerate() {
            let (pairs, single) = totals.as_chunks_mut::<128>();
            for (pair, lanes) in pairs.iter_mut().enumerate() {
                self.add_shifts::<2>(&strips[row * pitch + pair * 128..], taps, lanes);
            }
            if !single.is_empty() {
                self.add_shifts::<1>(&strips[row * pitch + row_lanes - 64..], taps, single);
            }
        }
    }

    #[inline(always)]
    fn add_shifts<const WORDS: usize>(
        self,
        strips: &[P::LaneValue],
        taps: &Taps,
        totals: &mut [T::LaneValue],
    ) {
        let mut sums = [T::zero(self.simd); WORDS];
        for &shift in &taps.shifts {
            let lanes = &strips[shift..][..WORDS * 64];
            for (word, sum) in sums.iter_mut().enumerate() {
                *sum = sum.plus(P::load(self.simd, lanes, word * 64).widened());
            }
        }
        for (word, sum) in sums.into_iter().enumerate() {
            sum.store(totals, word * 64);
        }
    }

    /// Writes a band of rows in each plane.
    #[inline(always)]
    fn sift(
        self,
        totals: &[[T::LaneValue; 64]],
        slice: usize,
        top: usize,
        planes: &mut [&mut [u64]],
    ) {
        let Self { simd, plan, .. } = self;
        let row_words = plan.tiling.row_words;
        let alive = &self.source[slice * plan.slice_words + top * row_words..];
        let last_cells = span_mask(row_words - 1, 0, plan.tiling.size.width());
        for (sieve, plane) in self.sieves.iter().zip(planes) {
            let words = &mut plane[(slice - self.first) * plan.slice_words + top * row_words..]
                [..totals.len()];
            words.fill(0);
            for (runs, flip) in [(&sieve.live, 0), (&sieve.empty, !0)] {
                for &run in runs {
                    for ((word, total), alive) in words.iter_mut().zip(totals).zip(alive) {
                        *word |= (alive ^ flip) & T::load(simd, total, 0).within(simd, run);
                    }
                }
            }
            if last_cells != !0 {
                words.chunks_exact_mut(row_words).for_each(|row| row[row_words - 1] &= last_cells);
            }
        }
    }
}

/// Repeats the `length` lanes from `start` for `extra` lanes to either side.
#[inline(always)]
fn repeat_round<L: Copy>(lanes: &mut [L], start: usize, length: usize, extra: usize) {
    let mut done = 0;
    while done < extra {
        let count = length.min(extra - done);
        lanes.copy_within(start..start + count, start + length + done);
        lanes.copy_within(start + length - count..start + length, start - done - count);
        done += count;
    }
}
