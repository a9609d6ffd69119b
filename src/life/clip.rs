//! Cells that have been taken out of a world, or are on their way into one.

use super::{Block, Count, Grid, Place, State, Symmetry, Tree, tree::Nodes};

/// Any number of cells, each at its place. Cloning and moving are cheap.
#[derive(Clone, Debug, PartialEq)]
pub struct Clip(pub(crate) Tree);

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

    /// The number of live and dying cells.
    pub fn count(&self) -> Count {
        self.0.population() + self.0.dying()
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
