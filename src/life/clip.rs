//! Cells that have been taken out of a world, or are on their way into one.

use super::{
    Block, Count, Frame, Grid, Place, SizeError, State, Symmetry, Tree,
    tree::{Builder, Nodes},
};

/// The most blocks that are gone through one by one.
const MOST_BLOCKS: u128 = 1 << 23;

/// Any number of cells, each at its place. Cloning and moving are cheap.
#[derive(Clone, Debug, PartialEq)]
pub struct Clip(pub(super) Tree);

impl Clip {
    /// The cells of a grid whose first cell lies at `origin`.
    pub fn of_grid(grid: &Grid, origin: Place) -> Self {
        let is_flat = grid.size().is_flat() && origin[2] == 0;
        Self(Tree::of_grid(grid, origin, Block { is_flat, planes: grid.plane_count() }, [0; 3]))
    }

    /// No two of the cells may lie in one place.
    pub fn of_cells(cells: &[(Place, State)]) -> Self {
        let is_flat = cells.iter().all(|([.., z], _)| *z == 0);
        let top_state = cells.iter().fold(1, |top, cell| cell.1.max(top));
        Self(Tree::of_cells(cells.iter().copied(), Block::new(is_flat, u16::from(top_state) + 1)))
    }

    /// The first and the last corner of the live and the dying cells.
    pub fn extent(&self) -> Option<[Place; 2]> {
        self.0.extent()
    }

    pub fn is_flat(&self) -> bool {
        self.0.is_flat()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The number of live and dying cells.
    pub fn count(&self) -> Count {
        self.0.population() + self.dying()
    }

    pub fn dying(&self) -> Count {
        self.0.dying()
    }

    /// Whether the cells are so scattered that going through them would take too long.
    pub(crate) fn is_vast(&self) -> bool {
        self.0.spread() > MOST_BLOCKS
    }

    /// The smallest grid that holds the cells, and the place of its first cell.
    pub(crate) fn to_grid(&self) -> Result<(Grid, Place), SizeError> {
        let Frame { origin, size } = Frame::between(self.extent().unwrap_or_default(), true)?;
        if self.is_vast() {
            let limit = "8,388,608 squares of 16×16 that hold a cell";
            return Err(SizeError::TooLarge { sides: size.sides().map(u64::from), limit });
        }
        let mut grid =
            Grid::new(size).with_states(((1 << (self.0.block().planes - 1)) + 1).min(256))?;
        self.0.copy_to(&mut grid, origin);
        Ok((grid, origin))
    }

    /// The live and the dying cells, in no order.
    pub fn cells(&self) -> impl Iterator<Item = (Place, State)> {
        self.0.cells()
    }

    pub fn moved(&self, by: Place) -> Self {
        Self(self.in_axes(self.0.is_flat() && by[2] == 0).moved(by))
    }

    /// Turned or mirrored about the origin.
    pub fn turned(&self, symmetry: Symmetry) -> Self {
        let keeps_plane = symmetry.of_point([0, 0, 1])[2] != 0;
        Self(self.in_axes(self.0.is_flat() && keeps_plane).turned(symmetry))
    }

    /// Its tree, with two axes or three. For two, every z must be 0.
    pub(super) fn in_axes(&self, is_flat: bool) -> Tree {
        if is_flat == self.0.is_flat() {
            return self.0.clone();
        }
        Tree::of_cells(self.cells(), Block { is_flat, ..self.0.block() })
    }
}

/// Gathers flat cells that may lie any distance apart.
pub(crate) struct ClipBuilder(Builder);

impl ClipBuilder {
    pub fn new(states: u16) -> Self {
        Self(Builder::new(Block::new(true, states), [0; 3]))
    }

    /// Adds cells along x from a place, and returns the memory that all take so far.
    pub fn run(&mut self, at: Place, length: u64, state: State) -> usize {
        self.0.run(at, length, state);
        self.0.bytes()
    }

    pub fn finish(self) -> Clip {
        Clip(self.0.finish())
    }
}
