//! Boxes of cells at their places in a world.

use std::array;

use super::{CellIndex, Place, Size, SizeError};

/// Where a grid lies in a world.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Frame {
    /// The place of the grid's first cell.
    pub origin: Place,
    pub size: Size,
}

impl Frame {
    pub fn at_origin(size: Size) -> Self {
        Self { origin: [0; 3], size }
    }

    /// The box from one corner to another. In 3D it is at least two deep.
    pub fn between([low, high]: [Place; 2], is_flat: bool) -> Result<Self, SizeError> {
        let mut sides = [0, 1, 2].map(|axis| high[axis].abs_diff(low[axis]) + 1);
        sides[2] = sides[2].max(if is_flat { 1 } else { 2 });
        let size = Size::new(sides.map(|side| side.try_into().unwrap_or(u64::MAX)));
        let size = size.map_err(|error| match error {
            SizeError::TooLarge { limit, .. } => SizeError::Scattered { sides, limit },
            other => other,
        });
        Ok(Self { origin: low, size: size? })
    }

    /// The same with a margin of this many cells.
    pub fn around([low, high]: [Place; 2], margin: u32, is_flat: bool) -> Result<Self, SizeError> {
        let margin = [margin, margin, if is_flat { 0 } else { margin }].map(i128::from);
        Self::between([minus(low, margin), plus(high, margin)], is_flat)
    }

    pub fn place(self, cell: CellIndex) -> Place {
        plus(self.origin, cell.map(i128::from))
    }

    /// The cell of the grid at a place, if that lies inside.
    pub fn cell(self, place: Place) -> Option<CellIndex> {
        self.size.index_of(minus(place, self.origin))
    }

    pub fn corners(self) -> [Place; 2] {
        [self.origin, self.place(self.size.sides().map(|side| side - 1))]
    }

    pub fn holds(self, [low, high]: [Place; 2]) -> bool {
        let [first, last] = self.corners();
        (0..3).all(|axis| first[axis] <= low[axis] && high[axis] <= last[axis])
    }
}

pub fn plus(a: Place, b: Place) -> Place {
    array::from_fn(|axis| a[axis] + b[axis])
}

pub fn minus(a: Place, b: Place) -> Place {
    array::from_fn(|axis| a[axis] - b[axis])
}

/// The least box that holds two others.
pub fn union([low, high]: [Place; 2], [from, to]: [Place; 2]) -> [Place; 2] {
    [[0, 1, 2].map(|i| low[i].min(from[i])), [0, 1, 2].map(|i| high[i].max(to[i]))]
}

/// Three numbers with commas, each small enough to add to another.
pub fn parse_place(text: &str) -> Option<Place> {
    let number =
        |text: &str| text.trim().parse().ok().filter(|at: &i128| at.unsigned_abs() < 1 << 123);
    text.split(',').map(number).collect::<Option<Vec<_>>>()?.try_into().ok()
}
