//! Endless space at range 1: bricks are added wherever cells go, so there is no wall and no wrapping.
//!
//! A brick *sleeps* while neither it nor its halo changed in the last leap, since the same leap
//! would give the same cells again. So still lifes and common oscillators cost nothing.

use std::{array, collections::HashMap, mem};

use fearless_simd::{Level, Simd, dispatch};

use super::{
    brick::{Brick, Content, DEEP_LINES, FLAT_LINES, Geometry, Line},
    kernel::{BENCH_LAYERS, BrickKernel, Law},
};
use crate::life::{ALIVE, Cell, Offset, Rule, State, block::Block, set_bits, vectors};

/// Empty bricks are kept for the next cells that come by, up to about this many.
pub(super) const SPARE_BRICKS: usize = 2048;

pub(crate) struct Bricks {
    pub(super) level: Level,
    law: Law,
    shape: Geometry,
    pub(super) bricks: Vec<Brick>,
    places: HashMap<Offset, u32>,
    lines: Vec<Line>,
    bench: Vec<Line>,
    /// The bricks that were filled or woken since the last reset.
    used: Vec<u32>,
    awake: Vec<u32>,
    updates: Vec<(u32, Content, u32)>,
    /// The generations of the last leap, or 0 before the first.
    stride: usize,
    occupied: usize,
    population: u64,
    work: u64,
}

impl Bricks {
    pub fn new(rule: Rule, is_flat: bool) -> Self {
        let law = Law::of(rule);
        let shape = Geometry::of(if is_flat { FLAT_LINES } else { DEEP_LINES });
        let layer = law.planes * shape.lines;
        Self {
            level: vectors::level(),
            law,
            shape,
            bricks: vec![Brick::default()],
            places: HashMap::new(),
            lines: vec![Line::default(); 2 * shape.core_layers * layer],
            bench: vec![Line::default(); BENCH_LAYERS * layer],
            used: Vec::new(),
            awake: Vec::new(),
            updates: Vec::new(),
            stride: 0,
            occupied: 0,
            population: 0,
            work: 0,
        }
    }

    pub fn longest_leap(&self) -> usize {
        self.shape.halo
    }

    pub fn population(&self) -> u64 {
        self.population
    }

    pub fn is_asleep(&self) -> bool {
        self.occupied == 0 || self.stride > 0 && self.awake.is_empty()
    }

    /// The layers of bricks that were stepped since the last reset: a clock that every machine shares.
    pub fn work(&self) -> u64 {
        self.work
    }

    pub fn bytes(&self) -> usize {
        self.used.len() * (self.brick_lines() * size_of::<Line>() + size_of::<Brick>())
    }

    fn brick_lines(&self) -> usize {
        2 * self.shape.core_layers * self.law.planes * self.shape.lines
    }

    /// Starts anew with these cells, no two in one place. Returns false, with only some of them
    /// placed, if they need more than `most_bytes`.
    pub fn reset(&mut self, cells: &[Cell], most_bytes: usize) -> bool {
        for index in self.used.drain(..) {
            let brick = &mut self.bricks[index as usize];
            brick.content = Content { slot: brick.content.slot, ..Content::default() };
            brick.is_awake = false;
            brick.is_used = false;
        }
        if self.bricks.len() > SPARE_BRICKS {
            self.bricks.truncate(1);
            self.lines.truncate(self.brick_lines());
            self.places.clear();
        }
        self.awake.clear();
        (self.stride, self.occupied, self.population, self.work) = (0, 0, 0, 0);
        match self.shape.lines {
            FLAT_LINES => self.fill::<FLAT_LINES>(cells, most_bytes),
            _ => self.fill::<DEEP_LINES>(cells, most_bytes),
        }
    }

    fn fill<const K: usize>(&mut self, cells: &[Cell], most_bytes: usize) -> bool {
        let shape = Geometry::of(K);
        let stride = self.law.planes * K;
        let mut last: Option<(Offset, u32)> = None;
        for &Cell { at, state } in cells {
            let (place, [layer, line, bit]) = shape.locate(at);
            let index = match last {
                Some((known, index)) if known == place => index,
                _ if self.bytes() > most_bytes => return false,
                _ => last.insert((place, self.brick_at(place))).1,
            };
            let content = &mut self.bricks[index as usize].content;
            let lines = &mut self.lines[(content.slot * shape.core_layers + layer) * stride..];
            if content.layers >> layer & 1 == 0 {
                lines[..stride].fill(Line::default());
                self.occupied += usize::from(content.layers == 0);
                content.layers |= 1 << layer;
            }
            content.population += u32::from(state == ALIVE);
            self.population += u64::from(state == ALIVE);
            let planes = if state == ALIVE { 1 } else { u64::from(state - 1) << 1 };
            for plane in set_bits(planes) {
                lines[plane as usize * K + line].0[bit / 64] |= 1 << (bit % 64);
            }
        }
        true
    }

    fn brick_at(&mut self, place: Offset) -> u32 {
        let index = self.places.get(&place).copied().unwrap_or_else(|| self.add_brick(place));
        self.note_use(index);
        index
    }

    #[inline(always)]
    fn note_use(&mut self, index: u32) {
        if !mem::replace(&mut self.bricks[index as usize].is_used, true) {
            self.used.push(index);
        }
    }

    #[cold]
    fn add_brick(&mut self, place: Offset) -> u32 {
        let index = self.bricks.len() as u32;
        let content = Content { slot: 2 * index as usize, ..Content::default() };
        self.bricks.push(Brick { place, content, ..Brick::default() });
        self.lines.resize(self.bricks.len() * self.brick_lines(), Line::default());
        self.places.insert(place, index);
        for way in if self.shape.lines == FLAT_LINES { 9..18 } else { 0..27 } {
            if let Some(&other) = self.places.get(&towards(place, way)) {
                self.bricks[index as usize].around[way] = other;
                self.bricks[other as usize].around[26 - way] = index;
            }
        }
        index
    }

    #[inline(always)]
    fn wake_around(&mut self, index: u32, ways: u32) {
        for way in set_bits(ways.into()).map(|way| way as usize) {
            let brick = &self.bricks[index as usize];
            let other = match brick.around[way] {
                0 => self.add_brick(towards(brick.place, way)),
                other => other,
            };
            if !mem::replace(&mut self.bricks[other as usize].is_awake, true) {
                self.awake.push(other);
                self.note_use(other);
            }
        }
    }

    /// Moves on from 1 to [`longest_leap`](Self::longest_leap) generations.
    pub fn leap(&mut self, generations: usize) {
        // A spaceship leaves a trail of empty bricks.
        let is_flat = self.shape.lines == FLAT_LINES;
        if self.used.len() > SPARE_BRICKS + self.occupied * if is_flat { 12 } else { 30 } {
            let work = self.work;
            self.reset(&self.cells(), usize::MAX);
            self.work = work;
        }
        if is_flat {
            dispatch!(self.level, simd => self.leap_with::<_, FLAT_LINES>(simd, generations))
        } else {
            dispatch!(self.level, simd => self.leap_with::<_, DEEP_LINES>(simd, generations))
        }
    }

    #[inline(always)]
    fn leap_with<S: Simd, const K: usize>(&mut self, simd: S, generations: usize) {
        let law = self.law;
        let kernel = BrickKernel::<S, K> { simd, law: &law };
        if mem::replace(&mut self.stride, generations) != generations {
            for at in 0..self.used.len() {
                let index = self.used[at];
                let ways = kernel.reach(self.bricks[index as usize].content, &self.lines);
                self.wake_around(index, ways);
            }
        }
        let mut updates = mem::take(&mut self.updates);
        for index in self.awake.drain(..) {
            self.bricks[index as usize].is_awake = false;
            let brick = &self.bricks[index as usize];
            let (content, ways) =
                kernel.update(&self.bricks, brick, generations, &mut self.lines, &mut self.bench);
            updates.push((index, content, ways));
        }
        for (index, new, ways) in updates.drain(..) {
            let old = mem::replace(&mut self.bricks[index as usize].content, new);
            self.population =
                self.population + u64::from(new.population) - u64::from(old.population);
            self.occupied =
                self.occupied + usize::from(new.layers != 0) - usize::from(old.layers != 0);
            self.work += u64::from(new.layers.count_ones().max(1));
            self.wake_around(index, ways);
        }
        self.updates = updates;
    }

    /// Adds a block to a space that has not leapt since its reset. It must lie in one brick's core.
    pub fn add_block(&mut self, corner: Offset, block: Block, rows: &[u64]) {
        let shape = self.shape;
        let (place, [first_layer, ..]) = shape.locate(corner);
        let index = self.brick_at(place);
        let stride = self.law.planes * shape.lines;
        let content = &mut self.bricks[index as usize].content;
        let spots = Self::spots(shape, corner, block);
        for (plane, row, bits) in block.rows(rows).filter(|(.., bits)| *bits != 0) {
            let (layer, [line, bit]) =
                (first_layer + row / block.side(), spots[row % block.side()]);
            let lines = &mut self.lines[(content.slot * shape.core_layers + layer) * stride..];
            if content.layers >> layer & 1 == 0 {
                lines[..stride].fill(Line::default());
                self.occupied += usize::from(content.layers == 0);
                content.layers |= 1 << layer;
            }
            let born = if plane == 0 { bits.count_ones() } else { 0 };
            content.population += born;
            self.population += u64::from(born);
            lines[plane * shape.lines + line].0[bit / 64] |= bits << (bit % 64);
        }
    }

    /// The line and the first bit of each row of a block's layer.
    fn spots(shape: Geometry, [x, y, z]: Offset, block: Block) -> [[usize; 2]; 16] {
        let (_, [_, line, bit]) = shape.locate([x, y, z]);
        let spot = |row: usize| {
            [(line + row) % shape.lines, bit + (line + row) / shape.lines * shape.side]
        };
        array::from_fn(|row| spot(row % block.side()))
    }

    /// Calls `visit` with the corner and the words of each block that holds a cell.
    pub fn each_block(&self, block: Block, mut visit: impl FnMut(Offset, &[u64])) {
        let (shape, side) = (self.shape, block.side());
        let stride = self.law.planes * shape.lines;
        let within = |number: usize| [number % 3, number / 3 % 3, number / 9].map(|at| at * side);
        let first = shape.point([0; 3], [0, 0, shape.halo / shape.lines * shape.side + shape.halo]);
        let corner_in =
            |origin: Offset, number| array::from_fn(|i| origin[i] + within(number)[i] as i32);
        let spots: [_; 9] =
            array::from_fn(|number| Self::spots(shape, corner_in(first, number), block));
        let mut words = vec![0; block.words()];
        for brick in self.used.iter().map(|&index| &self.bricks[index as usize]) {
            let Content { slot, layers, .. } = brick.content;
            let origin = array::from_fn(|i| first[i] + brick.place[i] * shape.core as i32);
            for number in (0..if block.is_flat { 9 } else { 27 }).filter(|_| layers != 0) {
                words.fill(0);
                for depth in (0..block.layers())
                    .filter(|depth| layers >> (within(number)[2] + depth) & 1 == 1)
                {
                    let lines = &self.lines
                        [(slot * shape.core_layers + within(number)[2] + depth) * stride..]
                        [..stride];
                    for (plane, lines) in lines.chunks(shape.lines).enumerate() {
                        for (row, &[line, bit]) in spots[number % 9][..side].iter().enumerate() {
                            block.put(
                                &mut words,
                                plane,
                                depth * side + row,
                                lines[line].0[bit / 64] >> (bit % 64),
                            );
                        }
                    }
                }
                if words.iter().any(|&word| word != 0) {
                    visit(corner_in(origin, number), &words);
                }
            }
        }
    }

    /// The live and dying cells, sorted.
    pub fn cells(&self) -> Vec<Cell> {
        let mut cells = Vec::with_capacity(self.population as usize);
        for brick in self.used.iter().map(|&index| &self.bricks[index as usize]) {
            match self.shape.lines {
                FLAT_LINES => self.list::<FLAT_LINES>(brick, &mut cells),
                _ => self.list::<DEEP_LINES>(brick, &mut cells),
            }
        }
        cells.sort_unstable();
        cells
    }

    fn list<const K: usize>(&self, brick: &Brick, cells: &mut Vec<Cell>) {
        let shape = Geometry::of(K);
        let stride = self.law.planes * K;
        for layer in set_bits(brick.content.layers.into()).map(|layer| layer as usize) {
            let lines = &self.lines[(brick.content.slot * shape.core_layers + layer) * stride..];
            for line in 0..K {
                let planes = lines[line..stride].iter().step_by(K);
                let any = planes
                    .clone()
                    .fold([0; 8], |any, plane| array::from_fn(|i| any[i] | plane.0[i]));
                let words = (0..8).map(|word| u64::from(any[word] != 0) << word).sum();
                for word in set_bits(words).map(|word| word as usize) {
                    for bit in set_bits(any[word]) {
                        let ages = planes.clone().skip(1).enumerate();
                        let age: u64 =
                            ages.map(|(place, plane)| (plane.0[word] >> bit & 1) << place).sum();
                        let at = shape.point(brick.place, [layer, line, word * 64 + bit as usize]);
                        cells.push(Cell { at, state: age as State + 1 });
                    }
                }
            }
        }
    }
}

fn towards([x, y, z]: Offset, way: usize) -> Offset {
    let way = way as i32;
    [x + way % 3 - 1, y + way / 3 % 3 - 1, z + way / 9 - 1]
}
