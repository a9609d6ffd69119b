//! Steps one brick several generations: gathers it with its halo, runs it, and keeps the core.

#![allow(clippy::needless_range_loop, reason = "one index walks many planes in step")]

use fearless_simd::{prelude::*, u64x8};

use super::brick::{Brick, Content, FLAT_LINES, Geometry, Line};
use crate::life::{
    Neighbourhood, Rule, set_bits,
    shapes::MOST_FORKS,
    step::logic::{Table, add_bits, add_nines, add_threes, age, conway, follow, look_up},
    words::age_planes,
};

/// A rule, as the kernel wants it.
#[derive(Clone, Copy)]
pub(super) struct Law {
    rule: Rule,
    table: Table,
    /// The neighbours as bits, unless they are the whole block.
    listed: Option<u32>,
    /// One of live cells, and then the bits of dying cells' ages.
    pub planes: usize,
}

impl Law {
    pub fn of(rule: Rule) -> Self {
        let shape = rule.neighbourhood();
        let listed = (shape != Neighbourhood::Moore).then(|| shape.mask());
        Self { rule, table: Table::of(rule), listed, planes: 1 + age_planes(rule.states()) }
    }
}

/// The layers of a brick with its halo, and an empty one at each end.
pub(super) const BENCH_LAYERS: usize = 34;

/// `K` is the number of lines in a layer.
#[derive(Clone, Copy)]
pub(super) struct BrickKernel<'a, S, const K: usize> {
    pub simd: S,
    pub law: &'a Law,
}

impl<S: Simd, const K: usize> BrickKernel<'_, S, K> {
    const SHAPE: Geometry = Geometry::of(K);

    #[inline(always)]
    fn splat(self, word: u64) -> u64x8<S> {
        u64x8::splat(self.simd, word)
    }

    #[inline(always)]
    fn load(self, lines: &[Line], at: usize) -> [u64x8<S>; K] {
        let lines = &lines[at..at + K];
        let mut layer = [self.splat(0); K];
        for k in 0..K {
            layer[k] = u64x8::load_array_ref(self.simd, &lines[k].0);
        }
        layer
    }

    #[inline(always)]
    fn store(self, layer: [u64x8<S>; K], lines: &mut [Line], at: usize) {
        let lines = &mut lines[at..at + K];
        for k in 0..K {
            lines[k].0 = layer[k].to_array();
        }
    }

    #[inline(always)]
    fn union(self, layer: [u64x8<S>; K]) -> u64x8<S> {
        let mut any = layer[0];
        for k in 1..K {
            any |= layer[k];
        }
        any
    }

    #[inline(always)]
    fn words_in_use(self, line: u64x8<S>) -> u64 {
        line.simd_ne(self.splat(0)).to_bitmask()
    }

    /// Where a layer of a brick begins. An empty one is read from the slot that is always empty.
    #[inline(always)]
    fn start(self, content: Content, layer: usize) -> usize {
        let start = (content.slot * Self::SHAPE.core_layers + layer) * self.law.planes * K;
        if content.layers >> layer & 1 == 1 { start } else { 0 }
    }

    /// Steps a brick into its other slot. Returns that, and which bricks can see the change.
    #[inline(always)]
    pub fn update(
        self,
        bricks: &[Brick],
        brick: &Brick,
        generations: usize,
        lines: &mut [Line],
        bench: &mut [Line],
    ) -> (Content, u32) {
        let Geometry { halo_layers, core_layers, .. } = Self::SHAPE;
        let stride = self.law.planes * K;
        let mut filled = self.gather(bricks, brick, lines, bench);
        let mut touched = filled;
        if K == FLAT_LINES && self.law.rule == Rule::LIFE {
            let mut layer = self.load(bench, stride);
            for _ in 0..generations {
                layer = self.life(layer);
            }
            self.store(layer, bench, stride);
        } else {
            for remaining in (0..generations).rev() {
                let spare = remaining.min(halo_layers);
                let needed = ((1 << (core_layers + 2 * spare)) - 1) << (1 + halo_layers - spare);
                let reached = (filled << 1 | filled | filled >> 1) & needed;
                filled = if reached == 0 { 0 } else { self.step(bench, reached) };
                touched |= filled;
            }
        }
        let filled = (filled >> (1 + halo_layers)) as u32 & ((1 << core_layers) - 1);
        let kept = self.keep_core(brick.content, filled, lines, bench);
        for layer in set_bits(touched) {
            for at in (0..stride).step_by(K) {
                self.store([self.splat(0); K], bench, layer as usize * stride + at);
            }
        }
        kept
    }

    /// Lays a brick and its halo on the empty bench. Returns the layers there that hold a cell.
    #[inline(always)]
    fn gather(self, bricks: &[Brick], brick: &Brick, lines: &[Line], bench: &mut [Line]) -> u64 {
        let Geometry { side, halo, core, core_layers, halo_layers, .. } = Self::SHAPE;
        let zero = self.splat(0);
        let west = self.splat(Self::SHAPE.columns(0, halo));
        let east = self.splat(Self::SHAPE.columns(side - halo, halo));
        let mut filled = 0;
        for level in if K == FLAT_LINES { 1..2 } else { 0..3 } {
            let mut around = [Content::default(); 9];
            let mut layers = 0;
            for (content, &index) in around.iter_mut().zip(&brick.around[9 * level..]) {
                *content = bricks[index as usize].content;
                layers |= content.layers;
            }
            let margin = (1 << halo_layers) - 1;
            layers &= [margin << (core_layers - halo_layers), !0, margin][level];
            for layer in set_bits(layers.into()).map(|layer| layer as usize) {
                let to = 1 + halo_layers + layer + level * core_layers - core_layers;
                for plane in 0..self.law.planes {
                    let mut rows = [[zero; K]; 3];
                    for (row, three) in rows.iter_mut().zip(around.as_chunks::<3>().0) {
                        let left = self.load(lines, self.start(three[0], layer) + plane * K);
                        let middle = self.load(lines, self.start(three[1], layer) + plane * K);
                        let right = self.load(lines, self.start(three[2], layer) + plane * K);
                        for k in 0..K {
                            let shift = core as u32;
                            row[k] =
                                (left[k] >> shift) & west | middle[k] | (right[k] << shift) & east;
                        }
                    }
                    let [above, mut whole, below] = rows;
                    for k in 0..K {
                        whole[k] |= above[k].slide::<6>(zero) | zero.slide::<2>(below[k]);
                    }
                    self.store(whole, bench, (to * self.law.planes + plane) * K);
                    filled |= u64::from(self.words_in_use(self.union(whole)) != 0) << to;
                }
            }
        }
        filled
    }

    /// The line of the rows above line `k`'s, and that of the rows below.
    #[inline(always)]
    fn beside(self, layer: &[u64x8<S>; K], k: usize) -> [u64x8<S>; 2] {
        let zero = self.splat(0);
        let (first, last) = (layer[0], layer[K - 1]);
        let mut above = zero.slide::<7>(last);
        let mut below = first.slide::<1>(zero);
        if K != FLAT_LINES {
            above = last << 32 | above >> 32;
            below = first >> 32 | below << 32;
        }
        [if k > 0 { layer[k - 1] } else { above }, if k + 1 < K { layer[k + 1] } else { below }]
    }

    /// One generation of Conway's rule in 2D. Going down the lines keeps few sums in hand.
    #[inline(always)]
    fn life(self, mut layer: [u64x8<S>; K]) -> [u64x8<S>; K] {
        let zero = self.splat(0);
        let sum = {
            #[inline(always)]
            |line: u64x8<S>| add_bits(line << 1, line, line >> 1)
        };
        let (first, last) = (sum(layer[0]), sum(layer[K - 1]));
        let (mut above, mut here) = ([zero.slide::<7>(last[0]), zero.slide::<7>(last[1])], first);
        for k in 0..K {
            let below = match K - 1 - k {
                0 => [first[0].slide::<1>(zero), first[1].slide::<1>(zero)],
                1 => last,
                _ => sum(layer[k + 1]),
            };
            layer[k] = conway([above, here, below], layer[k]);
            (above, here) = (here, below);
        }
        layer
    }

    /// The total of the 3×3 square around each cell.
    #[inline(always)]
    fn squares(self, layer: [u64x8<S>; K]) -> [[u64x8<S>; 4]; K] {
        let [mut ones, mut twos] = [layer; 2];
        for k in 0..K {
            [ones[k], twos[k]] = add_bits(layer[k] << 1, layer[k], layer[k] >> 1);
        }
        let mut totals = [[layer[0]; 4]; K];
        for k in 0..K {
            let (one, two) = (self.beside(&ones, k), self.beside(&twos, k));
            totals[k] = add_threes([one[0], two[0]], [ones[k], twos[k]], [one[1], two[1]]);
        }
        totals
    }

    /// The total of those cells of the square that the low nine bits of `listed` name.
    #[inline(always)]
    fn some_of_squares(self, layer: [u64x8<S>; K], listed: u32) -> [[u64x8<S>; 4]; K] {
        let mut totals = [[layer[0]; 4]; K];
        for k in 0..K {
            let [above, below] = self.beside(&layer, k);
            let mut sums = [[above; 2]; 3];
            for (y, row) in [above, layer[k], below].into_iter().enumerate() {
                let mut terms = [row << 1, row, row >> 1];
                for x in 0..3 {
                    terms[x] &= self.splat(u64::from(listed >> (3 * y + x) & 1).wrapping_neg());
                }
                sums[y] = add_bits(terms[0], terms[1], terms[2]);
            }
            totals[k] = add_threes(sums[0], sums[1], sums[2]);
        }
        totals
    }

    /// One generation of the bench, in place, from the first to the last of some layers. Returns
    /// those that hold a cell.
    #[inline(always)]
    fn step(self, bench: &mut [Line], layers: u64) -> u64 {
        let Law { ref table, listed, planes, .. } = *self.law;
        let (first, last) = (layers.trailing_zeros() as usize, layers.ilog2() as usize);
        let zero = self.splat(0);
        let mut near = self.load(bench, (first - 1) * planes * K);
        let mut alive = self.load(bench, first * planes * K);
        let mut sums = [self.squares(near), self.squares(near), self.squares(alive)];
        let mut filled = 0;
        for layer in first..=last {
            let far = self.load(bench, (layer + 1) * planes * K);
            sums = match listed {
                None => [sums[1], sums[2], self.squares(far)],
                Some(listed) => [
                    self.some_of_squares(near, listed),
                    self.some_of_squares(alive, listed >> 9),
                    self.some_of_squares(far, listed >> 18),
                ],
            };
            let mut next = alive;
            for k in 0..K {
                let total = add_nines(sums[0][k], sums[1][k], sums[2][k]);
                next[k] = look_up::<27, _>(table, total, alive[k], zero);
            }
            if let Some(shapes) = self.law.rule.shapes.filter(|_| K == FLAT_LINES) {
                let mut ends = [zero; MOST_FORKS];
                for k in 0..K {
                    let ([up, down], own) = (self.beside(&alive, k), alive[k]);
                    let square =
                        [up << 1, up, up >> 1, own << 1, own, own >> 1, down << 1, down, down >> 1];
                    next[k] = follow(shapes, square, &mut ends);
                }
            }
            let dying = match planes {
                1 => zero,
                _ => self.age_layer(&mut bench[(layer * planes + 1) * K..], alive, &mut next),
            };
            self.store(next, bench, layer * planes * K);
            filled |= u64::from(self.words_in_use(self.union(next) | dying) != 0) << layer;
            (near, alive) = (alive, far);
        }
        filled
    }

    /// Applies the dying states to a layer. Returns the union of the new ages.
    #[inline(always)]
    fn age_layer(
        self,
        ages: &mut [Line],
        alive: [u64x8<S>; K],
        next: &mut [u64x8<S>; K],
    ) -> u64x8<S> {
        let zero = self.splat(0);
        let count = self.law.planes - 1;
        let mut any = zero;
        for k in 0..K {
            let [mut bits, mut oldest] = [[zero; 8]; 2];
            for bit in 0..count {
                bits[bit] = u64x8::load_array_ref(self.simd, &ages[bit * K + k].0);
                oldest[bit] =
                    if (self.law.rule.states() - 2) >> bit & 1 == 1 { !zero } else { zero };
            }
            next[k] = age(&mut bits[..count], &oldest, alive[k], next[k], zero);
            for bit in 0..count {
                ages[bit * K + k].0 = bits[bit].to_array();
                any |= bits[bit];
            }
        }
        any
    }

    #[inline(always)]
    fn keep_core(
        self,
        old: Content,
        filled: u32,
        lines: &mut [Line],
        bench: &[Line],
    ) -> (Content, u32) {
        let Geometry { halo, core, core_layers, halo_layers, .. } = Self::SHAPE;
        let planes = self.law.planes;
        let row = Self::SHAPE.columns(halo, core);
        let inside = u64x8::load_array(self.simd, [0, row, row, row, row, row, row, 0]);
        let mut new = Content { slot: old.slot ^ 1, layers: 0, population: 0 };
        let mut population = self.splat(0);
        let mut changes = [self.splat(0); 3];
        for layer in set_bits((filled | old.layers).into()).map(|layer| layer as usize) {
            for plane in 0..planes {
                let mut now = self.load(bench, ((1 + halo_layers + layer) * planes + plane) * K);
                let mut changed = self.load(lines, self.start(old, layer) + plane * K);
                for k in 0..K {
                    now[k] &= inside;
                    changed[k] ^= now[k];
                    if plane == 0 {
                        population += now[k].count_ones();
                    }
                }
                self.store(now, lines, ((new.slot * core_layers + layer) * planes + plane) * K);
                new.layers |= u32::from(self.words_in_use(self.union(now)) != 0) << layer;
                self.mark(&mut changes, layer, self.union(changed));
            }
        }
        new.population = population.reduce_sum() as u32;
        (new, self.seen_by(changes))
    }

    /// The bricks that can see some cell of a brick, as bits in the order of [`Brick::around`].
    #[inline(always)]
    pub fn reach(self, content: Content, lines: &[Line]) -> u32 {
        let mut marks = [self.splat(0); 3];
        for layer in set_bits(content.layers.into()).map(|layer| layer as usize) {
            for plane in 0..self.law.planes {
                let cells = self.load(lines, self.start(content, layer) + plane * K);
                self.mark(&mut marks, layer, self.union(cells));
            }
        }
        self.seen_by(marks)
    }

    /// Adds cells to those of the first layers, of all layers, and of the last layers.
    #[inline(always)]
    fn mark(self, marks: &mut [u64x8<S>; 3], layer: usize, cells: u64x8<S>) {
        let Geometry { core_layers, halo_layers, .. } = Self::SHAPE;
        if layer < halo_layers {
            marks[0] |= cells;
        }
        marks[1] |= cells;
        if layer >= core_layers - halo_layers {
            marks[2] |= cells;
        }
    }

    #[inline(always)]
    fn seen_by(self, marks: [u64x8<S>; 3]) -> u32 {
        let Geometry { halo, core, .. } = Self::SHAPE;
        let columns = [Self::SHAPE.columns(halo, halo), !0, Self::SHAPE.columns(core, halo)];
        let mut seen = 0;
        for z in if K == FLAT_LINES { 1..2 } else { 0..3 } {
            for x in 0..3 {
                let words = self.words_in_use(marks[z] & self.splat(columns[x])) as u32;
                let rows = words >> 1 & 1 | u32::from(words != 0) << 3 | words & 1 << 6;
                seen |= rows << (9 * z + x);
            }
        }
        seen
    }
}
