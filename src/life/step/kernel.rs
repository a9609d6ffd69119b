//! Steps tiles with vectors of any width.
//!
//! A tile is copied to scratch planes between the rows above and below it, so edges are settled
//! once and the long loops have no branches. Those loops run straight across row ends: a
//! neighbour in y is a fixed number of words away, and a mask stops carries in x at a row's end.
//!
//! Everything is inlined into `run`, which is compiled once for each instruction set.

#![allow(clippy::needless_range_loop, reason = "one index walks many planes in step")]

use std::{cell::RefCell, marker::PhantomData};

use fearless_simd::{Level, dispatch, prelude::*, u64x2, u64x4, u64x8};

use super::{
    Job,
    logic::{add_bits, add_nines, add_threes, add_twelve, age, conway, look_up},
    memory::{Across, Work, gather, planes, prefetch, view, view_mut},
    plan::{Counting, Plan},
};
use crate::life::{
    Edges, Rule,
    words::{LINE, Words},
};

const SCRATCH_PLANES: usize = 9;

thread_local!(static SCRATCH: RefCell<Words> = RefCell::default());

pub(super) fn run(level: Level, plan: &Plan, source: &[u64], active: &[bool], job: Job) {
    #[inline(always)]
    fn at_native_width<S: Simd>(simd: S, work: Work, job: Job, scratch: &mut [u64]) {
        match const { S::u64s::LEN } {
            8 => Kernel::<S, u64x8<S>, 8>(simd, PhantomData).job(work, job, scratch),
            4 => Kernel::<S, u64x4<S>, 4>(simd, PhantomData).job(work, job, scratch),
            _ => Kernel::<S, u64x2<S>, 2>(simd, PhantomData).job(work, job, scratch),
        }
    }
    SCRATCH.with_borrow_mut(|scratch| {
        if scratch.len() < SCRATCH_PLANES * plan.scratch_words {
            *scratch = Words::zeroed(SCRATCH_PLANES * plan.scratch_words);
        }
        let work = Work { plan, source, active };
        dispatch!(level, simd => at_native_width(simd, work, job, scratch));
    });
}

/// The tile's cells now, the bits of it that are cells, and where the next generation goes.
struct Output<'a, const N: usize> {
    alive: &'a [[u64; N]],
    cells: &'a [[u64; N]],
    next: &'a mut [[u64; N]],
    /// The words that the next tile will be the first to read, and those that it will write.
    upcoming: [*const u64; 2],
}

#[derive(Clone, Copy)]
struct Kernel<S, V, const N: usize>(S, PhantomData<V>);

impl<S: Simd, V: SimdInt<S, Element = u64, Array = [u64; N]>, const N: usize> Kernel<S, V, N> {
    #[inline(always)]
    fn load(self, words: &[u64; N]) -> V {
        V::load_array_ref(self.0, words)
    }

    #[inline(always)]
    fn job(self, work: Work, mut job: Job, scratch: &mut [u64]) {
        let Work { plan, source, active } = work;
        let layout = &plan.layout;
        let base = layout.tile_words(job.tiles.start).start;
        let wraps = plan.edges == Edges::Wrap && layout.size.width() > 1;
        for (tile, occupied) in job.tiles.clone().zip(job.occupied) {
            if !active[tile] && !*occupied {
                continue;
            }
            let words = layout.tile_words(tile);
            let (at, count) = (words.start - base, words.len() / N);
            let next = view_mut(job.live, at, count);
            if !active[tile] {
                next.fill([0; N]);
                *occupied = false;
                continue;
            }
            let alive = view(source, words.start, count);
            let last_band = (tile + 1) % layout.bands == 0;
            let unread = words.end + if layout.size.is_flat() { 0 } else { layout.layer_words };
            let upcoming = [source.as_ptr().wrapping_add(unread), next.as_ptr_range().end.cast()];
            let output = Output {
                upcoming,
                alive,
                cells: view(&plan.cells[usize::from(last_band)], 0, count),
                next,
            };
            let mut any = match wraps {
                true => self.tile::<true>(work, tile, scratch, output),
                false => self.tile::<false>(work, tile, scratch, output),
            };
            let (next, ages) = (view_mut(job.live, at, count), &mut job.ages[..]);
            any |= match ages.len() {
                0 => any,
                1 => self.age_tile::<1>(plan, alive, next, ages, at),
                2 => self.age_tile::<2>(plan, alive, next, ages, at),
                3 => self.age_tile::<3>(plan, alive, next, ages, at),
                4 => self.age_tile::<4>(plan, alive, next, ages, at),
                5 => self.age_tile::<5>(plan, alive, next, ages, at),
                6 => self.age_tile::<6>(plan, alive, next, ages, at),
                7 => self.age_tile::<7>(plan, alive, next, ages, at),
                _ => self.age_tile::<8>(plan, alive, next, ages, at),
            };
            *occupied = any.to_array() != [0; N];
        }
    }

    /// Steps a tile as if there were two states. Returns the union of its new words.
    #[inline(always)]
    fn tile<const WRAP: bool>(
        self,
        work: Work,
        tile: usize,
        scratch: &mut [u64],
        out: Output<N>,
    ) -> V {
        match &work.plan.counting {
            Counting::Block => self.block::<WRAP>(work, tile, scratch, out),
            Counting::Square => self.square::<WRAP>(work, tile, scratch, out),
            Counting::Listed(offsets) => self.listed::<WRAP>(work, tile, offsets, scratch, out),
        }
    }

    /// Each cell's neighbour to the west, the cell, and its neighbour to the east. The masks
    /// come from vector `like`, which must lie in the same column.
    #[inline(always)]
    fn across<const WRAP: bool>(self, plane: &Across<N>, i: usize, like: usize) -> [V; 3] {
        let middle = self.load(&plane.middle[i]);
        let (starts, ends) = (self.load(&plane.starts[like]), self.load(&plane.ends[like]));
        let mut west = (middle << 1) | ((self.load(&plane.before[i]) & !starts) >> 63);
        let mut east = (middle >> 1) | ((self.load(&plane.after[i]) & !ends) << 63);
        if WRAP {
            west |= (self.load(&plane.row_end[i]) & starts) >> plane.last_bit;
            east |= (self.load(&plane.row_start[i]) & ends) << plane.last_bit;
        }
        [west, middle, east]
    }

    /// A scratch plane's vectors one row above the tile, at it, and one row below.
    #[inline(always)]
    fn rows<'a>(plan: &Plan, plane: &'a [u64], count: usize) -> [&'a [[u64; N]]; 3] {
        let (at, row) = (2 * plan.halo, plan.layout.row_words);
        [view(plane, at - row, count), view(plane, at, count), view(plane, at + row, count)]
    }

    #[inline(always)]
    fn row_of<const K: usize>(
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
    fn write(self, out: Output<N>, mut decide: impl FnMut(usize, V) -> V) -> V {
        let mut any = self.load(&[0; N]);
        for i in 0..out.next.len() {
            let next = decide(i, self.load(&out.alive[i])) & self.load(&out.cells[i]);
            out.upcoming.iter().for_each(|words| prefetch(words.wrapping_add(i * N)));
            out.next[i] = next.to_array();
            any |= next;
        }
        any
    }

    #[inline(always)]
    fn block<const WRAP: bool>(
        self,
        work: Work,
        tile: usize,
        mut scratch: &mut [u64],
        out: Output<N>,
    ) -> V {
        let plan = work.plan;
        let [ones, twos, a, b, c, d] = planes(&mut scratch, plan.scratch_words);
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
                    (to.0[i], to.1[i]) = (sum[0].to_array(), sum[1].to_array());
                }
                for i in count * N..middle.len() {
                    [ones[at + i], twos[at + i]] = add_bits(near[i], middle[i], far[i]);
                }
            },
        );

        let (count, at) = (out.next.len(), plan.halo);
        let wide = count + 2 * plan.halo / N;
        let (ones, twos) = (Across::new(plan, ones, wide), Across::new(plan, twos, wide));
        let to = [
            view_mut(a, at, wide),
            view_mut(b, at, wide),
            view_mut(c, at, wide),
            view_mut(d, at, wide),
        ];
        for i in 0..wide {
            let (one, two) = (self.across::<WRAP>(&ones, i, i), self.across::<WRAP>(&twos, i, i));
            let sum = add_threes([one[0], two[0]], [one[1], two[1]], [one[2], two[2]]);
            (to[0][i], to[1][i]) = (sum[0].to_array(), sum[1].to_array());
            (to[2][i], to[3][i]) = (sum[2].to_array(), sum[3].to_array());
        }

        let rows = |plane| Self::rows(plan, plane, count);
        let sums = [rows(a), rows(b), rows(c), rows(d)];
        let (table, zero) = (plan.table, self.load(&[0; N]));
        if table.stays_below_16() {
            return self.write(
                out,
                #[inline(always)]
                |i, alive| {
                    let [one, two, four, eight, sixteen] = self.twenty_seven(&sums, i);
                    look_up(&table, [one, two, four, eight, zero], alive, zero) & !sixteen
                },
            );
        }
        self.write(
            out,
            #[inline(always)]
            |i, alive| look_up(&table, self.twenty_seven(&sums, i), alive, zero),
        )
    }

    #[inline(always)]
    fn twenty_seven(self, sums: &[[&[[u64; N]]; 3]; 4], i: usize) -> [V; 5] {
        add_nines(self.row_of(sums, 0, i), self.row_of(sums, 1, i), self.row_of(sums, 2, i))
    }

    #[inline(always)]
    fn square<const WRAP: bool>(
        self,
        work: Work,
        tile: usize,
        mut scratch: &mut [u64],
        out: Output<N>,
    ) -> V {
        let plan = work.plan;
        let [cells, ones, twos] = planes(&mut scratch, plan.scratch_words);
        // An inner tile lies between its halo rows already.
        let start = plan.layout.tile_words(tile).start.checked_sub(2 * plan.halo);
        let in_place = start.and_then(|start| work.source.get(start..start + plan.scratch_words));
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
        let cells = in_place.unwrap_or(cells);

        let count = out.next.len();
        let wide = count + 2 * plan.halo / N;
        let cells = Across::new(plan, cells, wide);
        if plan.rule == Rule::LIFE && plan.layout.row_words.is_multiple_of(LINE) {
            return self.life_by_columns::<WRAP>(plan, &cells, out);
        }
        let to = (view_mut(ones, plan.halo, wide), view_mut(twos, plan.halo, wide));
        for i in 0..wide {
            let [west, middle, east] = self.across::<WRAP>(&cells, i, i);
            let sum = add_bits(west, middle, east);
            (to.0[i], to.1[i]) = (sum[0].to_array(), sum[1].to_array());
        }

        let sums = [Self::rows(plan, ones, count), Self::rows(plan, twos, count)];
        if plan.rule == Rule::LIFE {
            return self.write(
                out,
                #[inline(always)]
                |i, alive| conway(self.nine(&sums, i), alive),
            );
        }
        let (table, zero) = (plan.table, self.load(&[0; N]));
        self.write(
            out,
            #[inline(always)]
            |i, alive| {
                let [one, two, four, eight] = self.nine(&sums, i);
                look_up(&table, [one, two, four, eight, zero], alive, zero)
            },
        )
    }

    /// Where rows are whole cache lines, walking down each column keeps the sums in registers.
    #[inline(always)]
    fn life_by_columns<const WRAP: bool>(
        self,
        plan: &Plan,
        cells: &Across<N>,
        out: Output<N>,
    ) -> V {
        let stride = plan.layout.row_words / N;
        let (rows, mut any) = (out.next.len() / stride, self.load(&[0; N]));
        for column in 0..stride {
            let cells_of_row = self.load(&out.cells[column]);
            let (mut above, mut here, mut alive) = ([any; 2], [any; 2], any);
            for row in 0..rows + 2 {
                let at = row * stride + column;
                let [west, middle, east] = self.across::<WRAP>(cells, at, column);
                let below = add_bits(west, middle, east);
                if row >= 2 {
                    let next = conway(add_threes(above, here, below), alive) & cells_of_row;
                    out.next[(row - 2) * stride + column] = next.to_array();
                    any |= next;
                    out.upcoming.iter().for_each(|words| {
                        prefetch(words.wrapping_add((column * rows + row - 2) * N))
                    });
                }
                (above, here, alive) = (here, below, middle);
            }
        }
        any
    }

    #[inline(always)]
    fn nine(self, sums: &[[&[[u64; N]]; 3]; 2], i: usize) -> [V; 4] {
        add_threes(self.row_of(sums, 0, i), self.row_of(sums, 1, i), self.row_of(sums, 2, i))
    }

    #[inline(always)]
    fn listed<const WRAP: bool>(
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
                (to.0[i], to.1[i]) = (west.to_array(), east.to_array());
            }
        }

        let mut terms = [view(&plan.nothing, 0, count); 12];
        for (term, &[x, y, z]) in terms.iter_mut().zip(offsets) {
            let plane = &layers[(z + 1) as usize][(x + 1) as usize];
            *term = Self::rows(plan, plane, count)[(y + 1) as usize];
        }
        let (table, zero) = (plan.table, self.load(&[0; N]));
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

    /// Applies the dying states, held in `K` planes. Returns the union of the new ages.
    #[inline(always)]
    fn age_tile<const K: usize>(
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
