//! Sizes of worlds, and places in them.

use std::{fmt, str::FromStr};

use super::words::{age_planes, row_and_layer_words};

/// Which cell of a grid is meant, counted from its first. In a box, that is the cell's [`Place`] too.
pub type CellIndex = [u32; 3];

const MAX_CELLS: u128 = 2048 * 2048 * 2048;
const MAX_BYTES: u64 = 4 << 30;

/// A world's width, height and depth, known to be within the limits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size([u32; 3]);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SizeError {
    #[error("{0:?} is not a size; write WxHxD, WxH, or N for a cube")]
    Spelling(String),
    #[error("every side of a size must be at least 1")]
    Zero,
    #[error("a world of {}×{}×{} is too large: the limit is {limit}", .sides[0], .sides[1], .sides[2])]
    TooLarge { sides: [u64; 3], limit: &'static str },
    /// A rule reaches too far for a 3D world.
    #[error("a range of {0} is too long for a 3D world: the limit is 32")]
    Range(u32),
    #[error("this rule depends on the shapes of 2D, so it needs a world of depth 1")]
    Shapes,
    #[error(
        "a rule with birth on 0 would fill endless space at once; choose dead or wrapped edges"
    )]
    BirthOnNone,
    #[error("a site needs a box, so choose dead or wrapped edges")]
    EndlessSite,
    /// An endless world has cells too far apart for any box.
    #[error("the cells span {}×{}×{}, which is too large for a box: the limit is {limit}", .sides[0], .sides[1], .sides[2])]
    Scattered { sides: [u128; 3], limit: &'static str },
}

/// Where a cell is in a world, box or endless: x right, y down, z away.
pub type Place = [i128; 3];

impl Size {
    pub const MAX_SIDE: u32 = 1 << 24;

    /// Checks a size against the limits for a two-state world.
    pub fn new(sides: [u64; 3]) -> Result<Self, SizeError> {
        let too_large = |limit| Err(SizeError::TooLarge { sides, limit });
        if sides.contains(&0) {
            return Err(SizeError::Zero);
        }
        if sides.iter().any(|&side| side > Self::MAX_SIDE.into()) {
            return too_large("16,777,216 cells a side");
        }
        if sides.iter().map(|&side| u128::from(side)).product::<u128>() > MAX_CELLS {
            return too_large("2048³ cells");
        }
        let size = Self(sides.map(|side| side as u32));
        size.check_states(2).map(|()| size)
    }

    pub(crate) const fn known(sides: [u32; 3]) -> Self {
        Self(sides)
    }

    /// Stands for any 2D or 3D world where only the number of axes matters.
    pub const fn roomy(is_flat: bool) -> Self {
        Self([2, 2, if is_flat { 1 } else { 2 }])
    }

    /// Checks the limit again for a rule with this many states, since dying states take memory.
    pub fn check_states(self, states: u16) -> Result<(), SizeError> {
        let [_, layer_words] = row_and_layer_words(self.width(), self.height());
        let plane_bytes = layer_words as u64 * u64::from(self.depth()) * 8;
        if plane_bytes * (2 + age_planes(states.max(2)) as u64) > MAX_BYTES {
            return Err(SizeError::TooLarge {
                sides: self.0.map(u64::from),
                limit: "4 GiB of grids, counting row padding and dying states",
            });
        }
        Ok(())
    }

    pub fn sides(self) -> [u32; 3] {
        self.0
    }

    pub fn width(self) -> u32 {
        self.0[0]
    }

    pub fn height(self) -> u32 {
        self.0[1]
    }

    pub fn depth(self) -> u32 {
        self.0[2]
    }

    pub fn is_flat(self) -> bool {
        self.depth() == 1
    }

    /// Of the sides that are longer than 1.
    pub fn shortest_side(self) -> u32 {
        self.0.into_iter().filter(|&side| side > 1).min().unwrap_or(1)
    }

    /// The number of cells, live or not.
    pub fn cells(self) -> u64 {
        self.0.iter().map(|&side| u64::from(side)).product()
    }

    /// A cell's place in a solid, where Z is up: a 3D world stands as on screen, a 2D one lies flat.
    pub(crate) fn upright_place(self, [x, y, z]: Place) -> Place {
        let up = i128::from(self.height()) - 1 - y;
        if self.is_flat() { [x, up, z] } else { [x, z, up] }
    }

    /// The same for a cell of the box.
    pub(crate) fn upright(self, cell: CellIndex) -> [u32; 3] {
        self.upright_place(cell.map(i128::from)).map(|at| at as u32)
    }

    /// The reverse, in a world whose top row lies at this height.
    pub(crate) fn from_upright([x, y, z]: [i64; 3], top: i64, is_flat: bool) -> [i64; 3] {
        if is_flat { [x, top - y, z] } else { [x, top - z, y] }
    }

    /// The sides as a solid has them, where Z is up.
    pub fn upright_sides(self) -> [u32; 3] {
        if self.is_flat() { self.0 } else { [self.width(), self.depth(), self.height()] }
    }

    pub fn contains(self, cell: CellIndex) -> bool {
        (0..3).all(|axis| cell[axis] < self.0[axis])
    }

    /// The cell at a place, if that lies inside.
    pub fn index_of(self, place: Place) -> Option<CellIndex> {
        let inside = (0..3).all(|axis| (0..i128::from(self.0[axis])).contains(&place[axis]));
        inside.then(|| place.map(|value| value as u32))
    }

    /// Every cell, row by row and layer by layer.
    pub fn indices(self) -> impl Iterator<Item = CellIndex> {
        let [width, height, depth] = self.sides();
        (0..depth)
            .flat_map(move |z| (0..height).flat_map(move |y| (0..width).map(move |x| [x, y, z])))
    }
}

impl FromStr for Size {
    type Err = SizeError;

    fn from_str(text: &str) -> Result<Self, SizeError> {
        let sides: Result<Vec<u64>, _> =
            text.split(['x', 'X', '×']).map(|side| side.trim().parse()).collect();
        match sides.as_deref() {
            Ok(&[side]) => Self::new([side; 3]),
            Ok(&[width, height]) => Self::new([width, height, 1]),
            Ok(&[width, height, depth]) => Self::new([width, height, depth]),
            _ => Err(SizeError::Spelling(text.into())),
        }
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}x{}", self.0[0], self.0[1], self.0[2])
    }
}

/// A box of cells, with both corners included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds {
    pub min: CellIndex,
    pub max: CellIndex,
}

impl Bounds {
    pub fn sides(self) -> [u32; 3] {
        [0, 1, 2].map(|axis| self.max[axis] - self.min[axis] + 1)
    }

    /// Its first and its last corner.
    pub fn places(self) -> [Place; 2] {
        [self.min, self.max].map(|at| at.map(i128::from))
    }

    /// Whether it lies at a z of 0, once its grid's first cell is at `origin`.
    pub(crate) fn lies_flat_at(self, origin: Place) -> bool {
        self.places().map(|at| origin[2] + at[2]) == [0; 2]
    }

    /// Whether the box reaches a world's rim. An axis of length 1 has no rim.
    pub fn touches_rim(self, size: Size) -> bool {
        (0..3).any(|axis| {
            let last = size.0[axis] - 1;
            last > 0 && (self.min[axis] == 0 || self.max[axis] == last)
        })
    }
}
