//! Cells as a sorted list, for shapes that belong to no box.

use std::{
    array,
    cmp::Ordering,
    hash::{Hash, Hasher},
};

use super::{Grid, Size, SizeError, State, Symmetry};

/// How far a cell lies from its shape's own origin. It is small, since a census sorts millions.
pub(crate) type Offset = [i32; 3];

/// A live or dying cell. Cells sort layer by layer and row by row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Cell {
    pub at: Offset,
    pub state: State,
}

impl Cell {
    #[inline]
    fn key(&self) -> u128 {
        let [x, y, z] = self.at.map(|value| u128::from((value ^ i32::MIN).cast_unsigned()));
        z << 96 | y << 64 | x << 32 | u128::from(self.state)
    }
}

impl Ord for Cell {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        self.key().cmp(&other.key())
    }
}

impl PartialOrd for Cell {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Hash for Cell {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        let [x, y, z] = self.at;
        hasher.write_i32(x ^ y << 9 ^ z << 18 ^ i32::from(self.state) << 26);
    }
}

/// The least and the greatest coordinates. Both are 0 if there are no cells.
pub(crate) fn corners(cells: &[Cell]) -> [Offset; 2] {
    let first = cells.first().map_or([0; 3], |cell| cell.at);
    cells.iter().fold([first; 2], |[min, max], Cell { at, .. }| {
        [array::from_fn(|i| min[i].min(at[i])), array::from_fn(|i| max[i].max(at[i]))]
    })
}

pub(crate) fn moved(cells: &[Cell], by: Offset) -> impl Iterator<Item = Cell> + '_ {
    cells.iter().map(move |&cell| Cell { at: array::from_fn(|i| cell.at[i] + by[i]), ..cell })
}

/// The cells with their corner at the origin.
pub(crate) fn normalised(cells: &[Cell]) -> Vec<Cell> {
    moved(cells, corners(cells)[0].map(|least| -least)).collect()
}

/// The cells turned or mirrored, sorted, with their corner at the origin.
pub(crate) fn turned(cells: &[Cell], symmetry: Symmetry) -> Vec<Cell> {
    let turn = |&cell: &Cell| Cell {
        at: symmetry.of_point(cell.at.map(i64::from)).map(|value| value as i32),
        ..cell
    };
    let mut image = normalised(&cells.iter().map(turn).collect::<Vec<_>>());
    image.sort_unstable();
    image
}

pub(crate) fn cells_of(grid: &Grid) -> Vec<Cell> {
    grid.cells().map(|(at, state)| Cell { at: at.map(u32::cast_signed), state }).collect()
}

/// The cells in the smallest grid that holds them.
pub(crate) fn grid_of(cells: &[Cell]) -> Result<Grid, SizeError> {
    let [min, max] = corners(cells);
    let size = Size::new(array::from_fn(|i| u64::from(max[i].abs_diff(min[i])) + 1))?;
    let top_state = cells.iter().fold(1, |top, cell| cell.state.max(top));
    let mut grid = Grid::new(size).with_states(u16::from(top_state) + 1)?;
    let mut editor = grid.edit();
    for cell in cells {
        editor.fill(array::from_fn(|i| cell.at[i].abs_diff(min[i])), 1, cell.state);
    }
    Ok(grid)
}
