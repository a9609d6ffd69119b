//! The latest generations of a 2D run, for the time stack.

use std::collections::VecDeque;

use anyhow::{Result, ensure};
use voxlife::life::Grid;

const MOST_LAYERS: usize = 512;
const MOST_BYTES: usize = 32 << 20;

pub(super) struct Stack {
    /// Oldest first.
    pub layers: VecDeque<Grid>,
    pub capacity: usize,
}

impl Stack {
    /// A stack of one layer.
    pub fn of(grid: &Grid) -> Result<Self> {
        ensure!(grid.size().is_flat(), "the time stack shows a 2D run; press M for 2D");
        let capacity = (MOST_BYTES / grid.bytes()).min(MOST_LAYERS);
        ensure!(capacity > 1, "this world is too large for the time stack, whose limit is 32 MiB");
        Ok(Self { layers: [grid.clone()].into(), capacity })
    }

    pub fn push(&mut self, grid: &Grid) {
        if self.layers.len() == self.capacity {
            self.layers.pop_front();
        }
        self.layers.push_back(grid.clone());
    }
}
