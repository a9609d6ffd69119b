//! The part of endless space that a grid shows.

use crate::life::{Place, Position, Size, SizeError};

/// A box of endless space. Each of its cells stands for a square or a cube of side 2^`scale`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Frame {
    pub origin: Place,
    pub size: Size,
    pub scale: u32,
}

impl Frame {
    pub fn at_origin(size: Size) -> Self {
        Self { origin: [0; 3], size, scale: 0 }
    }

    /// The box from one corner to another, cell for cell. In 3D it is at least two deep.
    pub fn between([low, high]: [Place; 2], is_flat: bool) -> Result<Self, SizeError> {
        let mut sides = [0, 1, 2].map(|axis| high[axis].abs_diff(low[axis]) + 1);
        sides[2] = sides[2].max(if is_flat { 1 } else { 2 });
        let size = Size::new(sides.map(|side| side.try_into().unwrap_or(u64::MAX)));
        let size = size.map_err(|error| match error {
            SizeError::TooLarge { limit, .. } => SizeError::Scattered { sides, limit },
            other => other,
        });
        Ok(Self { origin: low, size: size?, scale: 0 })
    }

    /// The first place that one of its cells stands for.
    pub fn place(self, cell: Position) -> Place {
        [0, 1, 2].map(|axis| self.origin[axis] + (i128::from(cell[axis]) << self.scale))
    }

    pub fn corners(self) -> [Place; 2] {
        let mut last = self.place(self.size.sides()).map(|beyond| beyond - 1);
        last[2] = if self.size.is_flat() { self.origin[2] } else { last[2] };
        [self.origin, last]
    }

    pub fn holds(self, [low, high]: [Place; 2]) -> bool {
        let [first, last] = self.corners();
        (0..3).all(|axis| first[axis] <= low[axis] && high[axis] <= last[axis])
    }
}

/// The least box that holds two others.
pub fn union([low, high]: [Place; 2], [from, to]: [Place; 2]) -> [Place; 2] {
    [[0, 1, 2].map(|i| low[i].min(from[i])), [0, 1, 2].map(|i| high[i].max(to[i]))]
}
