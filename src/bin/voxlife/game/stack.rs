//! The latest generations of a 2D run, for the time stack.

use std::collections::VecDeque;

use anyhow::{Result, ensure};
use voxlife::life::Grid;

use super::world::World;

const MOST_LAYERS: usize = 512;
const MOST_BYTES: usize = 32 << 20;

pub(super) struct Stack {
    /// Oldest first.
    pub layers: VecDeque<Grid>,
    capacity: usize,
}

impl Stack {
    pub fn up_to_now(run: &World) -> Result<Self> {
        ensure!(run.is_flat(), "the time stack shows a 2D run; press M for 2D");
        let capacity = (MOST_BYTES / run.now.grid().bytes()).min(MOST_LAYERS);
        ensure!(capacity > 1, "this world is too large for the time stack, whose limit is 32 MiB");
        let now = run.now.generation();
        let from = now.saturating_sub(capacity as u64 - 1).max(run.timeline.first());
        let layers = run.timeline.replay(from).take((now - from) as usize + 1);
        Ok(Self { layers: layers.map(|universe| universe.grid().clone()).collect(), capacity })
    }

    pub fn push(&mut self, grid: &Grid) {
        if self.layers.len() == self.capacity {
            self.layers.pop_front();
        }
        self.layers.push_back(grid.clone());
    }
}
