//! What lies beyond a world's rim.

use std::{fmt, str::FromStr};

use super::{CellIndex, Size};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Edges {
    /// Cells that are always dead.
    #[default]
    Dead,
    /// The opposite side of the world.
    Wrap,
    /// There is no rim. The box is only where the start lies.
    Endless,
}

impl Edges {
    /// Those of a box that shows a part of a world with these edges.
    pub fn of_a_box(self) -> Self {
        if self == Self::Endless { Self::Dead } else { self }
    }

    /// The coordinate one step along an axis of this length, if there is a cell there.
    #[inline]
    pub(crate) fn neighbour(self, at: u32, step: i32, length: u32) -> Option<u32> {
        match at.checked_add_signed(step).filter(|&next| next < length) {
            None if self == Self::Wrap && length > 1 => Some(if step < 0 { length - 1 } else { 0 }),
            inside => inside,
        }
    }

    /// The same for any number of steps. The division would slow the stepper of range 1.
    #[inline]
    pub(crate) fn along(self, at: u32, steps: i32, length: u32) -> Option<u32> {
        match at.checked_add_signed(steps).filter(|&next| next < length) {
            None if self == Self::Wrap && length > 1 => {
                Some((i64::from(at) + i64::from(steps)).rem_euclid(length.into()) as u32)
            }
            inside => inside,
        }
    }

    /// The cell at an offset from another, if there is one.
    #[inline]
    pub(crate) fn beside(self, cell: CellIndex, offset: [i32; 3], size: Size) -> Option<CellIndex> {
        let along = |axis: usize| self.along(cell[axis], offset[axis], size.sides()[axis]);
        Some([along(0)?, along(1)?, along(2)?])
    }
}

impl FromStr for Edges {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.trim().to_lowercase().as_str() {
            "dead" => Ok(Self::Dead),
            "wrap" => Ok(Self::Wrap),
            "endless" => Ok(Self::Endless),
            _ => Err(format!("edges are dead, wrap or endless, not {text:?}")),
        }
    }
}

impl fmt::Display for Edges {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Dead => "dead",
            Self::Wrap => "wrap",
            Self::Endless => "endless",
        })
    }
}
