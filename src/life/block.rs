//! The blocks of cells that endless space is stored in: 16×16 in 2D, and 8×8×8 in 3D.

use super::{
    ALIVE, State,
    words::{age_planes, set_bits},
};

/// The layout of a block's words. Each plane has a bit for each cell, row by row and layer by
/// layer. The planes are those of a grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Block {
    pub is_flat: bool,
    pub planes: usize,
}

impl Block {
    pub fn new(is_flat: bool, states: u16) -> Self {
        Self { is_flat, planes: 1 + age_planes(states.max(2)) }
    }

    pub fn axes(self) -> usize {
        if self.is_flat { 2 } else { 3 }
    }

    /// The side is 2 to this power.
    pub fn level(self) -> u32 {
        if self.is_flat { 4 } else { 3 }
    }

    pub fn side(self) -> usize {
        1 << self.level()
    }

    pub fn layers(self) -> usize {
        if self.is_flat { 1 } else { 8 }
    }

    pub fn plane_words(self) -> usize {
        1 << self.axes()
    }

    pub fn words(self) -> usize {
        self.planes * self.plane_words()
    }

    /// Each row's plane, its number in that plane, and its bits.
    #[inline]
    pub fn rows(self, words: &[u64]) -> impl Iterator<Item = (usize, usize, u64)> {
        let (level, rows_level) = (self.level(), if self.is_flat { 4 } else { 6 });
        (0..(words.len() * 64) >> level).map(move |row| {
            let bits = words[row << level >> 6] >> (row << level & 63) & ((1 << self.side()) - 1);
            (row >> rows_level, row & ((1 << rows_level) - 1), bits)
        })
    }

    /// Adds the low bits of a word to a row.
    #[inline]
    pub fn put(self, words: &mut [u64], plane: usize, row: usize, bits: u64) {
        let first = row << self.level();
        words[plane * self.plane_words() + first / 64] |=
            (bits & ((1 << self.side()) - 1)) << (first % 64);
    }

    /// The live and the dying cells of one word of a plane.
    pub fn any(self, words: &[u64], word: usize) -> u64 {
        words[word..].iter().step_by(self.plane_words()).fold(0, |any, word| any | word)
    }

    /// Each live or dying cell, by its place in the block.
    pub fn cells(self, words: &[u64]) -> impl Iterator<Item = ([usize; 3], State)> {
        (0..self.plane_words()).flat_map(move |word| {
            set_bits(self.any(words, word)).map(move |bit| {
                let planes = words[word..].iter().step_by(self.plane_words()).skip(1).rev();
                let age = planes.fold(0, |age, plane| age << 1 | (plane >> bit & 1) as State);
                let (cell, last) = (word * 64 + bit as usize, self.side() - 1);
                (
                    [cell & last, cell >> self.level() & last, cell >> (2 * self.level())],
                    age + ALIVE,
                )
            })
        })
    }

    /// Whether each cell has one of so many states.
    pub fn is_sound(self, words: &[u64], states: u16) -> bool {
        (0..self.plane_words()).all(|word| {
            let planes = words[word..].iter().step_by(self.plane_words()).skip(1);
            let age = |bit: u32| {
                planes.clone().rev().fold(0, |age, plane| age << 1 | (plane >> bit & 1) as u16)
            };
            let dying = planes.clone().fold(0, |any, plane| any | plane);
            dying & words[word] == 0 && set_bits(dying).all(|bit| age(bit) + 1 < states)
        })
    }

    /// The planes in which a state has a bit.
    pub fn planes_of(state: State) -> impl Iterator<Item = usize> {
        set_bits(if state > ALIVE { u64::from(state - 1) << 1 } else { state.into() })
            .map(|plane| plane as usize)
    }
}
