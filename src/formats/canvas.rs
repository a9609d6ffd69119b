//! Cells from a parser to a grid. The parser runs twice, first to measure and then to fill, so a
//! vast pattern is refused before memory is taken.

use super::error::{ReadError, ReadResult};
use crate::life::{
    ALIVE, Block, Editor, Frame, Grid, Size, SizeError, State, Tree,
    tree::{Builder, Nodes},
};

/// Cells that span more than this stay in a tree, where they may.
const LARGEST_GRID: u64 = 1 << 26;
/// In blocks of 16×16.
const MOST_BLOCKS: u64 = 1 << 23;

/// Cells in the smallest grid that holds them.
#[derive(Clone, Debug)]
pub(super) struct Cells {
    pub grid: Grid,
    /// Where the grid's first cell lies in the file's coordinates.
    pub origin: [i64; 3],
    /// The same cells, counted from the same origin, if they came as a tree.
    pub tree: Option<Tree>,
}

impl Cells {
    pub fn of_grid(grid: Grid, origin: [i64; 3]) -> Self {
        Self { grid, origin, tree: None }
    }

    /// The grid gets the cells too, unless they are vast.
    pub fn of_tree(tree: Tree) -> Self {
        let frame = tree.extent().map(|extent| Frame::between(extent, true));
        let is_small =
            frame.is_some_and(|frame| frame.is_ok_and(|frame| frame.size.cells() <= LARGEST_GRID));
        let mut cells =
            Self { grid: Grid::new(Size::known([1; 3])), origin: [0; 3], tree: Some(tree) };
        _ = is_small.then(|| cells.fill_grid());
        cells
    }

    /// Whether they are only in the tree.
    pub fn is_vast(&self) -> bool {
        self.tree.as_ref().is_some_and(|tree| !tree.is_empty()) && self.grid.is_empty()
    }

    pub fn fill_grid(&mut self) -> Result<(), SizeError> {
        let Some((tree, extent)) = self
            .tree
            .as_ref()
            .filter(|_| self.is_vast())
            .and_then(|tree| Some((tree, tree.extent()?)))
        else {
            return Ok(());
        };
        let Frame { origin, size, .. } = Frame::between(extent, true)?;
        let refusal = |limit| SizeError::TooLarge { sides: size.sides().map(u64::from), limit };
        if tree.spread() > MOST_BLOCKS.into() {
            return Err(refusal("8,388,608 squares of 16×16 that hold a cell"));
        } else if origin.iter().any(|at| at.abs() > 1 << 60) {
            return Err(refusal("a distance of 2⁶⁰ from the origin"));
        }
        let mut grid =
            Grid::new(size).with_states(((1 << (tree.block().planes - 1)) + 1).min(256))?;
        tree.copy_to(&mut grid, origin);
        self.tree = Some(tree.moved(origin.map(|at| -at)));
        (self.grid, self.origin) =
            (grid, [0, 1, 2].map(|axis| self.origin[axis] + origin[axis] as i64));
        Ok(())
    }
}

#[derive(Clone, Copy)]
pub(super) struct Measure {
    min: [i64; 3],
    max: [i64; 3],
    top_state: State,
}

pub(super) enum Canvas<'a> {
    /// With the blocks that a tree may yet take, if the cells may be vast.
    Measuring(Option<Measure>, Option<u64>),
    Filling(Editor<'a>, [i64; 3]),
    Building(&'a mut Builder),
}

impl Measure {
    fn size(&self) -> ReadResult<Size> {
        let sides = [0, 1, 2].map(|axis| self.max[axis].abs_diff(self.min[axis]).saturating_add(1));
        let size = Size::new(sides).map_err(ReadError::new)?;
        size.check_states(u16::from(self.top_state) + 1).map_err(ReadError::new)?;
        Ok(size)
    }
}

impl Canvas<'_> {
    /// Runs `parse` twice. It must draw the same cells both times.
    pub fn draw<T>(parse: impl FnMut(&mut Canvas) -> ReadResult<T>) -> ReadResult<(Cells, T)> {
        Self::draw_any(false, parse)
    }

    /// The same for cells that may be vast, if they are 2D.
    pub fn draw_any<T>(
        may_be_vast: bool,
        mut parse: impl FnMut(&mut Canvas) -> ReadResult<T>,
    ) -> ReadResult<(Cells, T)> {
        let mut canvas = Canvas::Measuring(None, may_be_vast.then_some(4 * MOST_BLOCKS));
        let result = parse(&mut canvas)?;
        let Canvas::Measuring(Some(measure), blocks_left) = canvas else {
            return Ok((Cells::of_grid(Grid::new(Size::known([1; 3])), [0; 3]), result));
        };
        if blocks_left.is_some()
            && !measure.size().is_ok_and(|size| size.cells() <= 4 * LARGEST_GRID)
        {
            let mut builder =
                Builder::new(Block::new(true, u16::from(measure.top_state) + 1), [0; 3]);
            parse(&mut Canvas::Building(&mut builder))?;
            return Ok((Cells::of_tree(builder.finish()), result));
        }
        let grid = Grid::new(measure.size()?).with_states(u16::from(measure.top_state) + 1);
        let mut grid = grid.map_err(ReadError::new)?;
        parse(&mut Canvas::Filling(grid.edit(), measure.min))?;
        Ok((Cells::of_grid(grid, measure.min), result))
    }

    pub fn cell(&mut self, at: [i64; 3]) -> ReadResult<()> {
        self.run(at, 1, ALIVE)
    }

    /// Draws `length` cells along x, where `length` is at least 1 and the state is not empty.
    #[inline]
    pub fn run(&mut self, at: [i64; 3], length: i64, state: State) -> ReadResult<()> {
        match self {
            Self::Filling(editor, origin) => {
                editor.fill([0, 1, 2].map(|i| (at[i] - origin[i]) as u32), length as u32, state);
            }
            Self::Building(builder) => {
                builder.run(at.map(i128::from), length as u64, state);
                if builder.bytes() > 512 << 20 {
                    return Err(ReadError::new(
                        "the pattern is too large: the limit is 512 MiB of cells",
                    ));
                }
            }
            Self::Measuring(known, blocks_left) => {
                let end = [at[0].saturating_add(length - 1), at[1], at[2]];
                let old = known.unwrap_or(Measure { min: at, max: at, top_state: ALIVE });
                let new = Measure {
                    min: [0, 1, 2].map(|axis| old.min[axis].min(at[axis])),
                    max: [0, 1, 2].map(|axis| old.max[axis].max(end[axis])),
                    top_state: old.top_state.max(state),
                };
                // Long runs would fill a tree, so they must fit a grid.
                let was_free = blocks_left.is_some();
                *blocks_left = blocks_left.and_then(|left| left.checked_sub(length as u64 / 16));
                if blocks_left.is_none()
                    && (was_free
                        || (new.min, new.max, new.top_state) != (old.min, old.max, old.top_state))
                {
                    new.size()?;
                }
                *known = Some(new);
            }
        }
        Ok(())
    }
}
