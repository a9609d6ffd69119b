//! Endless space, with no wall and no wrapping, for rules without birth on 0.

mod brick;
mod bricks;
mod islands;
mod kernel;
#[cfg(test)]
mod tests;

use super::{Cell, Rule};
use bricks::Bricks;
use islands::Islands;

/// Each family of rules has a space of its own.
pub(crate) enum Space {
    Near(Box<Bricks>),
    Wide(Islands),
}

macro_rules! either {
    ($space:expr, $method:ident($($argument:expr),*)) => {
        match $space {
            Space::Near(bricks) => bricks.$method($($argument),*),
            Space::Wide(islands) => islands.$method($($argument),*),
        }
    };
}

impl Space {
    pub fn new(rule: Rule, is_flat: bool) -> Self {
        if rule.is_wide() {
            Self::Wide(Islands::new(rule, is_flat))
        } else {
            Self::Near(Bricks::new(rule, is_flat).into())
        }
    }

    pub fn is_asleep(&self) -> bool {
        either!(self, is_asleep())
    }

    /// What was stepped since the last reset: a clock that every machine shares.
    pub fn work(&self) -> u64 {
        either!(self, work())
    }

    /// Starts anew with these cells, no two in one place. Returns false, without all of them
    /// placed, if they need more than `most_bytes`.
    pub fn reset(&mut self, cells: &[Cell], most_bytes: usize) -> bool {
        either!(self, reset(cells, most_bytes))
    }

    /// The live and dying cells, sorted.
    pub fn cells(&self) -> Vec<Cell> {
        either!(self, cells())
    }

    /// Starts anew, and gives the cells of the first `count` generations.
    pub fn phases(&mut self, start: &[Cell], count: u64) -> Vec<Vec<Cell>> {
        self.reset(start, usize::MAX);
        let later = (1..count).map(|_| {
            self.leap(1);
            self.cells()
        });
        [start.to_vec()].into_iter().chain(later).collect()
    }

    /// A number of generations that loses no speed when taken at once.
    pub fn stride(&self) -> u64 {
        if let Self::Near(bricks) = self { bricks.longest_leap() as u64 } else { 4 }
    }

    pub fn leap(&mut self, at_most: u64) -> u64 {
        let taken = at_most.min(self.stride());
        match self {
            _ if taken == 0 => {}
            Self::Near(bricks) => bricks.leap(taken as usize),
            Self::Wide(islands) => (0..taken).for_each(|_| islands.step()),
        }
        taken
    }

    pub fn population(&self) -> u64 {
        either!(self, population())
    }

    pub fn bytes(&self) -> usize {
        either!(self, bytes())
    }
}
