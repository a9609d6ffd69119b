//! Cells from a parser to a grid. The parser runs twice, first to measure and then to fill, so a
//! vast pattern is refused before memory is taken.

use super::error::{ReadError, ReadResult};
use crate::life::{ALIVE, Editor, Grid, Size, State};

/// Cells in the smallest grid that holds them.
#[derive(Clone, Debug)]
pub(super) struct Cells {
    pub grid: Grid,
    /// Where the grid's first cell lies in the file's coordinates.
    pub origin: [i64; 3],
}

#[derive(Clone, Copy)]
pub(super) struct Measure {
    min: [i64; 3],
    max: [i64; 3],
    top_state: State,
}

pub(super) enum Canvas<'a> {
    Measuring(Option<Measure>),
    Filling(Editor<'a>, [i64; 3]),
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
    pub fn draw<T>(mut parse: impl FnMut(&mut Canvas) -> ReadResult<T>) -> ReadResult<(Cells, T)> {
        let mut canvas = Canvas::Measuring(None);
        let result = parse(&mut canvas)?;
        let Canvas::Measuring(Some(measure)) = canvas else {
            return Ok((Cells { grid: Grid::new(Size::known([1; 3])), origin: [0; 3] }, result));
        };
        let grid = Grid::new(measure.size()?).with_states(u16::from(measure.top_state) + 1);
        let mut grid = grid.map_err(ReadError::new)?;
        parse(&mut Canvas::Filling(grid.edit(), measure.min))?;
        Ok((Cells { grid, origin: measure.min }, result))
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
            Self::Measuring(known) => {
                let end = [at[0].saturating_add(length - 1), at[1], at[2]];
                let old = known.unwrap_or(Measure { min: at, max: at, top_state: ALIVE });
                let new = Measure {
                    min: [0, 1, 2].map(|axis| old.min[axis].min(at[axis])),
                    max: [0, 1, 2].map(|axis| old.max[axis].max(end[axis])),
                    top_state: old.top_state.max(state),
                };
                if (new.min, new.max, new.top_state) != (old.min, old.max, old.top_state) {
                    new.size()?;
                }
                *known = Some(new);
            }
        }
        Ok(())
    }
}
