//! Cells from a parser to a grid. The parser runs twice, first to measure and then to fill, so a
//! vast pattern is refused before memory is taken.

use super::error::{ReadError, ReadResult};
use crate::life::{
    ALIVE, Clip, ClipBuilder, Editor, Frame, Grid, Place, Size, SizeError, State, minus, plus,
};

/// Cells that span more than this stay out of a grid, where they may.
const LARGEST_GRID: u64 = 1 << 26;
/// Such cells may come in runs that are this long in all.
const LONGEST_RUNS: u64 = 1 << 29;

/// Cells in the smallest grid that holds them.
#[derive(Clone, Debug)]
pub(super) struct Cells {
    pub grid: Grid,
    /// Where the grid's first cell lies in the file's coordinates.
    pub origin: Place,
    /// The same cells, counted from the same origin, if they came from endless space.
    pub clip: Option<Clip>,
}

impl Cells {
    pub fn of_grid(grid: Grid, origin: Place) -> Self {
        Self { grid, origin, clip: None }
    }

    /// The grid gets the cells too, unless they are vast.
    pub fn of_clip(clip: Clip) -> Self {
        let frame = clip.extent().and_then(|extent| Frame::between(extent, true).ok());
        let mut cells =
            Self { grid: Grid::new(Size::known([1; 3])), origin: [0; 3], clip: Some(clip) };
        if frame.is_some_and(|frame| frame.size.cells() <= LARGEST_GRID) {
            // Whoever needs the grid asks again, and gets the error.
            _ = cells.fill_grid();
        }
        cells
    }

    /// Whether they are only in the clip.
    pub fn is_vast(&self) -> bool {
        self.clip.as_ref().is_some_and(|clip| !clip.is_empty()) && self.grid.is_empty()
    }

    pub fn fill_grid(&mut self) -> Result<(), SizeError> {
        if let Some(clip) = self.clip.as_ref().filter(|_| self.is_vast()) {
            let (grid, first) = clip.to_grid()?;
            let clip = Some(clip.moved(minus([0; 3], first)));
            *self = Self { grid, origin: plus(self.origin, first), clip };
        }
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
    /// With the length that runs may yet have, if the cells may be vast.
    Measuring(Option<Measure>, Option<u64>),
    Filling(Editor<'a>, [i64; 3]),
    Building(&'a mut ClipBuilder),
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
        let mut canvas = Canvas::Measuring(None, may_be_vast.then_some(LONGEST_RUNS));
        let result = parse(&mut canvas)?;
        let Canvas::Measuring(Some(measure), runs_left) = canvas else {
            return Ok((Cells::of_grid(Grid::new(Size::known([1; 3])), [0; 3]), result));
        };
        if runs_left.is_some() && !measure.size().is_ok_and(|size| size.cells() <= 4 * LARGEST_GRID)
        {
            let mut builder = ClipBuilder::new(u16::from(measure.top_state) + 1);
            parse(&mut Canvas::Building(&mut builder))?;
            return Ok((Cells::of_clip(builder.finish()), result));
        }
        let grid = Grid::new(measure.size()?).with_states(u16::from(measure.top_state) + 1);
        let mut grid = grid.map_err(ReadError::new)?;
        parse(&mut Canvas::Filling(grid.edit(), measure.min))?;
        Ok((Cells::of_grid(grid, measure.min.map(i128::from)), result))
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
                if builder.run(at.map(i128::from), length as u64, state) > 512 << 20 {
                    return Err(ReadError::new(
                        "the pattern is too large: the limit is 512 MiB of cells",
                    ));
                }
            }
            Self::Measuring(known, runs_left) => {
                let end = [at[0].saturating_add(length - 1), at[1], at[2]];
                let old = known.unwrap_or(Measure { min: at, max: at, top_state: ALIVE });
                let new = Measure {
                    min: [0, 1, 2].map(|axis| old.min[axis].min(at[axis])),
                    max: [0, 1, 2].map(|axis| old.max[axis].max(end[axis])),
                    top_state: old.top_state.max(state),
                };
                // Long runs would fill the memory, so they must fit a grid. Short ones count for nothing.
                let was_free = runs_left.is_some();
                *runs_left = runs_left.and_then(|left| left.checked_sub(length as u64 / 16 * 16));
                if runs_left.is_none()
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
