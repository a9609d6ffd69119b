//! The cells of one generation.

use std::{fmt, sync::Arc};

use fearless_simd::dispatch;

use super::{
    Bounds, CellIndex, Place, Size, SizeError, plus,
    tiling::Tiling,
    vectors,
    words::{Words, age_planes, set_bits, span_mask},
};

/// A cell's state: [`EMPTY`], [`ALIVE`], or from 2 up a stage of dying.
pub type State = u8;
/// The state of a cell that can be born.
pub const EMPTY: State = 0;
/// The state of a cell that counts as a neighbour.
pub const ALIVE: State = 1;

/// A box of cells. Cloning is cheap: clones share their cells until one of them changes.
#[derive(Clone)]
pub struct Grid {
    pub(super) tiling: Tiling,
    pub(super) states: u16,
    /// Live cells first, then the bits of each dying cell's age.
    pub(super) planes: Vec<Arc<Words>>,
    /// For each tile, false only if it is empty in every plane.
    pub(super) occupied: Arc<Vec<bool>>,
}

impl Grid {
    /// An empty grid whose cells are either empty or alive.
    pub fn new(size: Size) -> Self {
        let tiling = Tiling::new(size);
        Self {
            tiling,
            states: 2,
            planes: vec![Arc::new(Words::zeroed(tiling.plane_words()))],
            occupied: Arc::new(vec![false; tiling.tiles()]),
        }
    }

    /// The same cells with room for `states` states. Dying cells past the last become empty.
    pub(crate) fn with_states(mut self, states: u16) -> Result<Self, SizeError> {
        self.size().check_states(states)?;
        if states < self.states {
            let before = self.clone();
            let mut editor = self.edit();
            for (cell, _) in before.cells().filter(|&(_, state)| u16::from(state) >= states) {
                editor.fill(cell, 1, EMPTY);
            }
        }
        let words = self.tiling.plane_words();
        self.planes.resize_with(1 + age_planes(states), || Arc::new(Words::zeroed(words)));
        self.states = states;
        Ok(self)
    }

    /// An empty grid of the same size and states.
    pub(super) fn emptied(&self) -> Self {
        Self::new(self.size()).with_states(self.states).expect("such a grid exists already")
    }

    pub fn size(&self) -> Size {
        self.tiling.size
    }

    pub fn bytes(&self) -> usize {
        self.planes.len() * self.tiling.plane_words() * 8 + self.occupied.len()
    }

    /// A cell's state. Everything outside the grid is empty.
    pub fn get(&self, cell: CellIndex) -> State {
        let [x, y, z] = cell;
        if !self.size().contains(cell) {
            return EMPTY;
        }
        self.state_at(self.tiling.row(y, z).start + x as usize / 64, x % 64)
    }

    #[inline]
    fn state_at(&self, word: usize, bit: u32) -> State {
        let bit_of = |plane: &Words| (plane[word] >> bit & 1) as State;
        let age = self.planes[1..].iter().rev().fold(0, |age, plane| age << 1 | bit_of(plane));
        if age == 0 { bit_of(&self.planes[0]) } else { age + 1 }
    }

    /// Sets a cell. Returns false, and does nothing, if the grid has no such cell or state.
    pub fn set(&mut self, cell: CellIndex, state: State) -> bool {
        let inside = self.size().contains(cell);
        let possible = inside && u16::from(state) < self.states;
        if possible {
            self.edit().fill(cell, 1, state);
        }
        possible
    }

    /// Copies another grid's live and dying cells in, moved by `offset`. Returns false, and does
    /// nothing, if one would fall outside. Dying states that this grid lacks are left out.
    pub fn paste(&mut self, other: &Grid, offset: Place) -> bool {
        let Some(extent) = other.extent() else { return true };
        let size = self.size();
        let moved = |cell: CellIndex| size.index_of(plus(offset, cell.map(i128::from)));
        if moved(extent.min).is_none() || moved(extent.max).is_none() {
            return false;
        }
        let states = self.states;
        let mut editor = self.edit();
        for ([x, y, z], bits) in other.live_words() {
            let skip = bits.trailing_zeros();
            if let Some(cell) = moved([x + skip, y, z]) {
                editor.put(cell, bits >> skip, ALIVE);
            }
        }
        if other.states > 2 {
            for (cell, state) in other.cells().filter(|&(_, state)| state > ALIVE) {
                if let Some(cell) = moved(cell).filter(|_| u16::from(state) < states) {
                    editor.put(cell, 1, state);
                }
            }
        }
        true
    }

    pub fn population(&self) -> u64 {
        let live: &[u64] = &self.planes[0];
        dispatch!(vectors::level(), _simd => {
            let mut total = 0;
            for tile in self.occupied_tiles() {
                for word in &live[self.tiling.tile_words(tile)] {
                    total += u64::from(word.count_ones());
                }
            }
            total
        })
    }

    pub fn dying(&self) -> u64 {
        if self.states == 2 {
            return 0;
        }
        let words = self.occupied_tiles().flat_map(|tile| self.tiling.tile_words(tile));
        words.map(|word| u64::from(any_of(&self.planes[1..], word).count_ones())).sum()
    }

    pub fn is_empty(&self) -> bool {
        self.occupied_tiles().all(|tile| {
            let words = self.tiling.tile_words(tile);
            self.planes.iter().all(|plane| plane[words.clone()].iter().all(|&word| word == 0))
        })
    }

    /// The smallest box around the live cells.
    pub fn bounds(&self) -> Option<Bounds> {
        self.bounds_of(&self.planes[..1])
    }

    /// The smallest box around the live and the dying cells.
    pub fn extent(&self) -> Option<Bounds> {
        self.bounds_of(&self.planes)
    }

    fn bounds_of(&self, planes: &[Arc<Words>]) -> Option<Bounds> {
        let row_words = self.tiling.row_words;
        let mut min = [u32::MAX; 3];
        let mut max = [0; 3];
        let mut include = |axis: usize, value: u32| {
            min[axis] = min[axis].min(value);
            max[axis] = max[axis].max(value);
        };
        let mut columns = vec![0; row_words];
        for (y, z) in self.occupied_rows() {
            let mut any = 0;
            for plane in planes {
                for (column, word) in columns.iter_mut().zip(&plane[self.tiling.row(y, z)]) {
                    *column |= word;
                    any |= word;
                }
            }
            if any != 0 {
                include(1, y);
                include(2, z);
            }
        }
        for (index, word) in columns.iter().enumerate().filter(|(_, word)| **word != 0) {
            include(0, index as u32 * 64 + word.trailing_zeros());
            include(0, index as u32 * 64 + word.ilog2());
        }
        (min[0] != u32::MAX).then_some(Bounds { min, max })
    }

    /// The live cells, layer by layer and row by row.
    pub fn live_cells(&self) -> impl Iterator<Item = CellIndex> + '_ {
        let words = self.live_words();
        words.flat_map(|([x, y, z], bits)| set_bits(bits).map(move |bit| [x + bit, y, z]))
    }

    /// The live and the dying cells, layer by layer and row by row.
    pub fn cells(&self) -> impl Iterator<Item = (CellIndex, State)> + '_ {
        self.words_of(&self.planes).flat_map(move |([x, y, z], bits)| {
            let word = self.tiling.row(y, z).start + x as usize / 64;
            set_bits(bits).map(move |bit| ([x + bit, y, z], self.state_at(word, bit)))
        })
    }

    /// The number of bit planes: one of live cells, then those of each dying cell's state less 1,
    /// lowest bit first.
    pub fn plane_count(&self) -> usize {
        self.planes.len()
    }

    /// A copy of one bit plane for a renderer, empty if there is no such plane. Each row is
    /// `ceil(width / 64)` words with x = 0 in the lowest bit. Rows follow by y, then by z.
    pub fn packed(&self, plane: usize) -> Vec<u64> {
        let used = self.tiling.row_words * self.size().height() as usize;
        let layers = self.planes.get(plane).map(|plane| plane.chunks(self.tiling.layer_words));
        layers.into_iter().flatten().map(|layer| &layer[..used]).collect::<Vec<_>>().concat()
    }

    pub(crate) fn row(&self, plane: usize, y: u32, z: u32) -> &[u64] {
        &self.planes[plane][self.tiling.row(y, z)]
    }

    pub(crate) fn live_row(&self, y: u32, z: u32) -> impl Iterator<Item = bool> + '_ {
        let row = self.row(0, y, z);
        (0..self.size().width() as usize).map(|x| row[x / 64] >> (x % 64) & 1 == 1)
    }

    /// The x of each live cell in a row.
    pub(crate) fn live_in_row(&self, y: u32, z: u32) -> impl Iterator<Item = u32> + '_ {
        let words = (0..).step_by(64).zip(self.row(0, y, z));
        words.flat_map(|(x, &word)| set_bits(word).map(move |bit| x + bit))
    }

    /// The y and z of every row that may hold a cell.
    pub(crate) fn occupied_rows(&self) -> impl Iterator<Item = (u32, u32)> + '_ {
        self.occupied_tiles().flat_map(|tile| {
            let (rows, z) = self.tiling.tile_rows(tile);
            rows.map(move |y| (y, z))
        })
    }

    #[inline]
    pub(super) fn occupied_tiles(&self) -> impl Iterator<Item = usize> + '_ {
        self.occupied.iter().enumerate().filter(|(_, occupied)| **occupied).map(|(tile, _)| tile)
    }

    fn live_words(&self) -> impl Iterator<Item = (CellIndex, u64)> + '_ {
        self.words_of(&self.planes[..1])
    }

    /// The words that are not zero in the union of some planes, with the place of their first bit.
    pub(super) fn words_of<'a>(
        &'a self,
        planes: &'a [Arc<Words>],
    ) -> impl Iterator<Item = (CellIndex, u64)> + 'a {
        let lines = self.occupied_tiles().flat_map(move |tile| {
            let words = self.tiling.tile_words(tile);
            let any =
                move |plane: &Words, at: usize| plane[at..at + 8].iter().fold(0, |a, b| a | b);
            words.step_by(8).filter(move |&at| planes.iter().any(|plane| any(plane, at) != 0))
        });
        lines.flat_map(|at| at..at + 8).filter_map(move |word| {
            let bits = any_of(planes, word);
            let Tiling { row_words, layer_words, .. } = self.tiling;
            (bits != 0).then(|| {
                let within = word % layer_words;
                let place = [within % row_words * 64, within / row_words, word / layer_words];
                (place.map(|value| value as u32), bits)
            })
        })
    }

    /// Every change of cells, other than a step or a random start, goes through here.
    pub(crate) fn edit(&mut self) -> Editor<'_> {
        Editor {
            tiling: self.tiling,
            planes: self.planes.iter_mut().map(|plane| &mut **Arc::make_mut(plane)).collect(),
            occupied: Arc::make_mut(&mut self.occupied).as_mut_slice(),
        }
    }
}

#[inline]
fn any_of(planes: &[Arc<Words>], word: usize) -> u64 {
    planes.iter().fold(0, |any, plane| any | plane[word])
}

/// Writes cells that the caller knows to be inside the grid, in states that it has.
pub(crate) struct Editor<'a> {
    tiling: Tiling,
    planes: Vec<&'a mut [u64]>,
    occupied: &'a mut [bool],
}

impl Editor<'_> {
    #[inline]
    pub fn fill(&mut self, [x, y, z]: CellIndex, length: u32, state: State) {
        for index in x as usize / 64..(x + length).div_ceil(64) as usize {
            self.write(index, y, z, span_mask(index, x, x + length), state);
        }
    }

    /// Sets the cells that `bits` marks, with its lowest bit at the cell.
    #[inline]
    pub fn put(&mut self, [x, y, z]: CellIndex, bits: u64, state: State) {
        let wide = u128::from(bits) << (x % 64);
        self.write(x as usize / 64, y, z, wide as u64, state);
        if wide >> 64 != 0 {
            self.write(x as usize / 64 + 1, y, z, (wide >> 64) as u64, state);
        }
    }

    /// Sets bits of one plane, and leaves the others as they are.
    pub fn mark(&mut self, plane: usize, [x, y, z]: CellIndex, bits: u64) {
        let (wide, word) =
            (u128::from(bits) << (x % 64), self.tiling.row(y, z).start + x as usize / 64);
        self.planes[plane][word] |= wide as u64;
        if wide >> 64 != 0 {
            self.planes[plane][word + 1] |= (wide >> 64) as u64;
        }
        self.occupied[self.tiling.tile_of(y, z)] = true;
    }

    /// The same for a flat block of 16×16 cells, whose x and y are multiples of 16.
    pub fn mark_block(&mut self, plane: usize, x: u32, y: u32, block: &[u64; 4]) {
        let stride = self.tiling.row_words;
        let column = &mut self.planes[plane][y as usize * stride + x as usize / 64..];
        for row in 0..16 {
            column[row * stride] |= (block[row / 4] >> (row % 4 * 16) & 0xffff) << (x % 64);
        }
        self.occupied[self.tiling.tile_of(y, 0)] = true;
        self.occupied[self.tiling.tile_of(y + 15, 0)] = true;
    }

    /// Replaces words of one plane, from a cell that begins one.
    pub fn copy_words(&mut self, plane: usize, [x, y, z]: CellIndex, words: &[u64]) {
        let first = self.tiling.row(y, z).start + x as usize / 64;
        self.planes[plane][first..][..words.len()].copy_from_slice(words);
        self.occupied[self.tiling.tile_of(y, z)] = true;
    }

    #[inline]
    fn write(&mut self, index: usize, y: u32, z: u32, mask: u64, state: State) {
        let word = self.tiling.row(y, z).start + index;
        let code = if state > ALIVE { u32::from(state - 1) << 1 } else { state.into() };
        for (bit, plane) in self.planes.iter_mut().enumerate() {
            plane[word] =
                if code >> bit & 1 == 1 { plane[word] | mask } else { plane[word] & !mask };
        }
        self.occupied[self.tiling.tile_of(y, z)] = true;
    }
}

impl PartialEq for Grid {
    /// Grids are equal when their sizes and cells are, whatever states they have room for.
    fn eq(&self, other: &Self) -> bool {
        let same = |plane: usize| match (self.planes.get(plane), other.planes.get(plane)) {
            (Some(ours), Some(theirs)) => Arc::ptr_eq(ours, theirs) || ours[..] == theirs[..],
            (ours, theirs) => ours.or(theirs).is_none_or(|only| only.iter().all(|&word| word == 0)),
        };
        self.size() == other.size() && (0..self.planes.len().max(other.planes.len())).all(same)
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let first: Vec<_> = self.cells().take(16).collect();
        write!(f, "Grid({}, {} alive, from {first:?})", self.size(), self.population())
    }
}
