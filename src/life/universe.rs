//! A grid with its rule, edges and generation.

use std::fmt;

use super::{
    Counts, Edges, Editor, Engine, Grid, HealthCounts, Position, Rule, Size, SizeError, State,
    step::{Stepper, check_range, reference},
};

/// A world that can be stepped. Cloning is cheap, as for a [`Grid`].
#[derive(Clone)]
pub struct Universe {
    grid: Grid,
    rule: Rule,
    edges: Edges,
    generation: u64,
    stepper: Stepper,
}

impl Universe {
    /// A world at generation 0. Dying cells in states that the rule lacks become empty.
    pub fn new(grid: Grid, rule: Rule, edges: Edges) -> Result<Self, SizeError> {
        check_range(grid.size(), rule.neighbourhood)?;
        let grid = grid.with_states(rule.states)?;
        Ok(Self { grid, rule, edges, generation: 0, stepper: Stepper::default() })
    }

    /// The same world, counted as another generation.
    pub fn at_generation(self, generation: u64) -> Self {
        Self { generation, ..self }
    }

    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    pub fn size(&self) -> Size {
        self.grid.size()
    }

    pub fn rule(&self) -> Rule {
        self.rule
    }

    pub fn edges(&self) -> Edges {
        self.edges
    }

    pub fn generation(&self) -> u64 {
        self.generation
    }

    pub fn set(&mut self, position: Position, state: State) -> bool {
        self.grid.set(position, state)
    }

    /// Adds another grid's cells, as [`Grid::paste`] does.
    pub fn paste(&mut self, other: &Grid, offset: [i64; 3]) -> bool {
        self.grid.paste(other, offset)
    }

    pub(super) fn edit(&mut self) -> Editor<'_> {
        self.grid.edit()
    }

    pub fn clear(&mut self) {
        let empty = Grid::new(self.size()).with_states(self.rule.states);
        self.grid = empty.expect("a grid of this size and these states exists already");
    }

    /// Moves on one generation. Large worlds use the current rayon thread pool.
    pub fn step(&mut self) {
        self.advance(1);
    }

    /// Moves on many generations, which in a large, busy world is quicker than one at a time.
    pub fn advance(&mut self, generations: u64) {
        self.stepper.advance(&mut self.grid, self.rule, self.edges, generations);
        self.generation = self.generation.saturating_add(generations);
    }

    /// This generation and every later one. Each is computed only when it is asked for.
    pub fn generations(mut self) -> impl Iterator<Item = Self> {
        let mut started = false;
        std::iter::repeat_with(move || {
            if std::mem::replace(&mut started, true) {
                self.step();
            }
            self.clone()
        })
    }

    /// Moves on one generation, cell by cell: hundreds of times slower, and plainly right.
    pub fn step_reference(&mut self) {
        self.grid = reference::step(&self.grid, self.rule, self.edges);
        self.generation = self.generation.saturating_add(1);
    }

    /// The live neighbours of one cell. For many cells, [`Shading`](super::Shading) is far quicker.
    pub fn neighbours(&self, position: Position) -> u32 {
        if self.rule.neighbourhood.is_wide() {
            let offsets = self.rule.neighbourhood.offsets_in(self.size());
            let cells =
                offsets.filter_map(|offset| self.edges.beside(position, offset, self.size()));
            return cells.filter(|&cell| self.grid.get(cell) == super::ALIVE).count() as u32;
        }
        let tiling = self.grid.tiling;
        let live = &self.grid.planes[0][..];
        let [xs, ys, zs] = [0, 1, 2].map(|axis| {
            [-1, 0, 1]
                .map(|step| self.edges.neighbour(position[axis], step, self.size().sides()[axis]))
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
        (block as u32 & self.rule.neighbourhood.mask()).count_ones()
    }

    /// The highest neighbour count that can occur in a world of this shape: 8 for 2D Life.
    pub fn most_neighbours(&self) -> u32 {
        self.rule.neighbourhood.most_in(self.size())
    }

    /// Counts the live cells by health. It borrows the stepper's spare grid, hence `&mut`.
    pub fn health(&mut self) -> HealthCounts {
        let rule = self.rule;
        let mut count = |survival: Counts| {
            let sieve = Rule { survival, birth: Counts::default(), states: 2, ..rule };
            self.stepper.count_next(&self.grid, sieve, self.edges)
        };
        let lonely = count(rule.lonely_counts());
        let surviving = count(rule.survival);
        HealthCounts { lonely, surviving, crowded: self.grid.population() - lonely - surviving }
    }
}

impl Engine for Universe {
    fn stride(&self) -> u64 {
        let near = self.rule.neighbourhood;
        let cost = if near.is_wide() { 4 * near.range() } else { 1 };
        ((1 << 32) / self.size().cells() / u64::from(cost)).clamp(1, 32)
    }

    fn leap(&mut self, at_most: u64) -> u64 {
        let taken = at_most.min(self.stride());
        self.advance(taken);
        taken
    }

    fn population(&self) -> u64 {
        self.grid.population()
    }

    fn bytes(&self) -> usize {
        self.grid.bytes()
    }
}

impl PartialEq for Universe {
    fn eq(&self, other: &Self) -> bool {
        (self.rule, self.edges, self.generation, &self.grid)
            == (other.rule, other.edges, other.generation, &other.grid)
    }
}

impl fmt::Debug for Universe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { grid, rule, edges, generation, .. } = self;
        write!(f, "Universe({rule}, {edges}, generation {generation}, {grid:?})")
    }
}
