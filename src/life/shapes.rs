//! Rules of 2D that depend on where a cell's neighbours lie, and not only on how many they are.

use std::{
    collections::HashMap,
    sync::{LazyLock, Mutex, PoisonError},
};

use super::Counts;

/// The live cells of a 3×3 square, as bit `x + 3y`.
pub(crate) type Square = usize;
pub(crate) const MIDDLE: Square = 1 << 4;

/// No function of nine bits needs more forks than this, with its two ends.
pub(super) const MOST_FORKS: usize = 143;

/// A choice between two earlier forks, by one cell of the square. Forks 0 and 1 are dead and alive.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Fork {
    pub cell: u8,
    pub ways: [u8; 2],
}

/// For each square, whether its middle lives next.
#[derive(Debug, PartialEq, Eq, Hash)]
pub(crate) struct Shapes {
    table: [u64; 8],
    /// The same as a decision diagram, which vectors of cells can follow. Its last fork decides.
    pub(super) forks: Vec<Fork>,
}

pub(super) fn neighbours_in(square: Square) -> u32 {
    (square & !MIDDLE).count_ones()
}

/// A square after each turn and mirror.
pub(super) fn images(square: Square) -> impl Iterator<Item = Square> {
    (0..8).map(move |turn| {
        let image = |cell: usize| {
            let [x, y] = [(cell % 3, 1), (cell / 3, 2)]
                .map(|(at, bit)| if turn & bit == 0 { at } else { 2 - at });
            if turn < 4 { x + 3 * y } else { y + 3 * x }
        };
        (0..9).map(|cell| (square >> cell & 1) << image(cell)).sum()
    })
}

fn diagram(lives: impl Fn(Square) -> bool) -> Vec<Fork> {
    let mut forks = Vec::new();
    let mut ends: Vec<u8> = (0..512).map(|square| u8::from(lives(square))).collect();
    for cell in 0..9 {
        let fork = |&ways: &[u8; 2]| {
            let fork = Fork { cell, ways };
            if ways[0] == ways[1] && cell < 8 {
                return ways[0];
            }
            let known = forks.iter().position(|other| *other == fork);
            if known.is_none() {
                forks.push(fork);
            }
            2 + known.unwrap_or(forks.len() - 1) as u8
        };
        ends = ends.as_chunks().0.iter().map(fork).collect();
    }
    forks
}

impl Shapes {
    /// Each different table is stored once and for good, which lets a rule be `Copy`.
    pub fn of(lives: impl Fn(Square) -> bool) -> &'static Self {
        static KNOWN: LazyLock<Mutex<HashMap<[u64; 8], &Shapes>>> = LazyLock::new(Mutex::default);
        let table = std::array::from_fn(|word| {
            (0..64).map(|bit| u64::from(lives(word * 64 + bit)) << bit).sum()
        });
        let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
        known
            .entry(table)
            .or_insert_with(|| Box::leak(Box::new(Self { table, forks: diagram(lives) })))
    }

    pub fn lives(&self, square: Square) -> bool {
        self.table[square / 64] >> (square % 64) & 1 == 1
    }

    /// The counts at which some shape keeps a cell alive, or with `is_alive` false gives it birth.
    pub(super) fn counts(&self, is_alive: bool) -> Counts {
        let squares = (0..512).filter(|square| (square & MIDDLE != 0) == is_alive);
        squares.filter(|&square| self.lives(square)).map(neighbours_in).collect()
    }

    /// Whether no turn or mirror changes it.
    pub fn is_isotropic(&self) -> bool {
        (0..512).all(|square| images(square).all(|image| self.lives(image) == self.lives(square)))
    }
}
