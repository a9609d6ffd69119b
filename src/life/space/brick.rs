//! The bricks that endless space is made of, and where a cell's bit lies in one.
//!
//! A brick owns its *core*. To be stepped it borrows a *halo* from the bricks around it. Errors
//! creep in from the halo's rim by one cell a generation, so after as many generations as the
//! halo is wide, the core is still exact.
//!
//! ```text
//!    ┌───┬───────────┬───┐                 side   halo   core          lines a layer
//!    │   │   halo    │   │ word 0    2D     64     8     48 × 48       8
//!    ├───┼───────────┼───┤           3D     32     4     24 × 24 × 24  2
//!    │   │           │   │ words
//!    │   │   core    │   │ 1 to 6    Rows are dealt out to a layer's 512-bit lines in turn,
//!    │   │           │   │           so the rows above and below a line's are nearly always
//!    ├───┼───────────┼───┤           the lines before and after it, and need no shuffle.
//!    │   │           │   │ word 7
//!    └───┴───────────┴───┘
//! ```

use crate::life::Offset;

pub(super) const FLAT_LINES: usize = 8;
pub(super) const DEEP_LINES: usize = 2;

#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(super) struct Line(pub [u64; 8]);

#[derive(Clone, Default)]
pub(super) struct Brick {
    pub place: Offset,
    /// The bricks at `x + 3y + 9z`, counted from the corner. Brick 0 stands for a missing one.
    pub around: [u32; 27],
    pub content: Content,
    pub is_awake: bool,
    pub is_used: bool,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Content {
    /// Each brick has two slots of lines, and is stepped from one into the other.
    pub slot: usize,
    /// The layers that hold a cell, as bits. The lines of the others are stale.
    pub layers: u32,
    pub population: u32,
}

#[derive(Clone, Copy)]
pub(super) struct Geometry {
    pub lines: usize,
    pub side: usize,
    pub halo: usize,
    pub core: usize,
    pub core_layers: usize,
    pub halo_layers: usize,
}

impl Geometry {
    pub const fn of(lines: usize) -> Self {
        match lines {
            FLAT_LINES => {
                Self { lines, side: 64, halo: 8, core: 48, core_layers: 1, halo_layers: 0 }
            }
            _ => Self { lines, side: 32, halo: 4, core: 24, core_layers: 24, halo_layers: 4 },
        }
    }

    /// The bits of a word that lie in `count` columns, from `first` on.
    pub const fn columns(self, first: usize, count: usize) -> u64 {
        let row = ((1 << count) - 1) << first;
        if self.side == 64 { row } else { row | row << 32 }
    }

    /// A point's brick, and its layer, line and bit there. The origin is in the middle of a brick.
    #[inline(always)]
    pub fn locate(self, at: Offset) -> (Offset, [usize; 3]) {
        let sides = [self.core, self.core, self.core_layers].map(|side| side as i32);
        let shifted = [0, 1, 2].map(|axis| at[axis] + sides[axis] / 2);
        let place = [0, 1, 2].map(|axis| shifted[axis].div_euclid(sides[axis]));
        let [x, y, z] = [0, 1, 2].map(|axis| (shifted[axis] - place[axis] * sides[axis]) as usize);
        let row = y + self.halo;
        (place, [z, row % self.lines, row / self.lines * self.side + x + self.halo])
    }

    /// The reverse of [`locate`](Self::locate).
    #[inline(always)]
    pub fn point(self, place: Offset, [layer, line, bit]: [usize; 3]) -> Offset {
        let sides = [self.core, self.core, self.core_layers].map(|side| side as i32);
        let row = bit / self.side * self.lines + line;
        let within = [bit % self.side - self.halo, row - self.halo, layer];
        [0, 1, 2].map(|axis| place[axis] * sides[axis] + within[axis] as i32 - sides[axis] / 2)
    }
}
