//! The neighbours of a world's cells, and the health that follows from them.

use super::{Body, Universe};
use crate::life::{ALIVE, CellIndex, Count, Edges, Health, HealthCounts, step::Stepper};

impl Universe {
    /// The live neighbours of one cell. For many cells, [`Shading`](crate::life::Shading) is far quicker.
    pub fn neighbours(&self, cell: CellIndex) -> u32 {
        if self.rule.is_wide() {
            let offsets = self.rule.neighbourhood.offsets_in(self.size());
            let cells = offsets.filter_map(|offset| self.edges().beside(cell, offset, self.size()));
            return cells.filter(|&cell| self.grid().get(cell) == ALIVE).count() as u32;
        }
        (self.block_around(cell) & self.rule.neighbourhood.mask()).count_ones()
    }

    /// Whether an empty cell there would be born.
    pub fn gives_birth(&self, cell: CellIndex) -> bool {
        match self.rule.shapes {
            _ if self.forced(cell).is_some() => false,
            Some(shapes) => shapes.lives(self.block_around(cell) as usize >> 9 & 0b111_101_111),
            None => self.rule.birth.contains(self.neighbours(cell)),
        }
    }

    /// The health of a live cell there.
    pub fn health_at(&self, cell: CellIndex) -> Health {
        match self.rule.shapes {
            Some(_) => self.rule.health_in(self.block_around(cell) as usize >> 9 & 511),
            None => self.rule.health(self.neighbours(cell)),
        }
    }

    /// The live cells of the block round a cell, as bit `x + 3y + 9z`.
    fn block_around(&self, cell: CellIndex) -> u32 {
        let tiling = self.grid().tiling;
        let live = &self.grid().planes[0][..];
        let [xs, ys, zs] = [0, 1, 2].map(|axis| {
            [-1, 0, 1]
                .map(|step| self.edges().neighbour(cell[axis], step, self.size().sides()[axis]))
        });
        let mut block = 0;
        for (row, (y, z)) in zs.into_iter().flat_map(|z| ys.map(|y| (y, z))).enumerate() {
            let Some((y, z)) = y.zip(z) else { continue };
            let words = &live[tiling.row(y, z)];
            for (column, x) in xs.into_iter().enumerate() {
                block |=
                    x.map_or(0, |x| words[x as usize / 64] >> (x % 64) & 1) << (row * 3 + column);
            }
        }
        block as u32
    }

    /// The highest neighbour count that can occur in a world of this shape: 8 for 2D Life.
    pub fn most_neighbours(&self) -> u32 {
        self.rule.neighbourhood.most_in(self.size())
    }

    /// Counts the live cells of its box by health. It borrows the stepper's spare grid, hence `&mut`.
    pub fn health(&mut self) -> HealthCounts {
        let [lonely, surviving] = self.rule.health_sieves().map(|sieve| match &mut self.body {
            Body::Boxed { grid, edges, stepper, .. } => stepper.count_next(grid, sieve, *edges),
            Body::Endless(_) => Stepper::sifted(self.grid(), sieve, Edges::Dead).population(),
        });
        HealthCounts { lonely, surviving, crowded: self.grid().population() - lonely - surviving }
    }

    /// All live cells that are lonely, surviving and crowded, unless that needs too much memory.
    pub fn whole_health(&mut self) -> Option<[Count; 3]> {
        let Some(tree) = self.tree() else {
            let HealthCounts { lonely, surviving, crowded } = self.health();
            return Some([lonely, surviving, crowded].map(Count::from));
        };
        let [lonely, surviving] = self.rule.health_sieves().map(|sieve| {
            let mut trial = Self::endless(&self.copy_all(), sieve, self.size()).ok()?;
            trial.step();
            trial.check_memory().ok().map(|()| trial.whole_population())
        });
        let (lonely, surviving) = (lonely?, surviving?);
        let crowded = tree.population() - lonely - surviving;
        Some([lonely, surviving, crowded])
    }
}
