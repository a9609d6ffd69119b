//! Balls of cells, which a blast empties.

use std::{array, fmt, ops::Range, str::FromStr};

use super::{ALIVE, Grid, Place, Size};

/// The cells whose squared distance from the centre is at most the radius squared.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ball {
    pub centre: Place,
    pub radius: u32,
}

impl Ball {
    pub const LARGEST_RADIUS: u32 = 1_000_000;

    /// What is left of the radius squared after these offsets, unless they lead outside.
    fn slack(self, offsets: Place) -> Option<i128> {
        let radius = i128::from(self.radius);
        if offsets.iter().any(|offset| offset.abs() > radius) {
            return None;
        }
        let slack = radius * radius - offsets.iter().map(|offset| offset * offset).sum::<i128>();
        (slack >= 0).then_some(slack)
    }

    /// The x of its cells in one row.
    pub(super) fn row(self, y: i128, z: i128) -> Range<i128> {
        let [x, centre_y, centre_z] = self.centre;
        match self.slack([0, y - centre_y, z - centre_z]) {
            Some(slack) => x - slack.isqrt()..x + slack.isqrt() + 1,
            None => 0..0,
        }
    }

    /// Whether it shares a cell with a box, whose corners are both included.
    pub fn meets(self, [low, high]: [Place; 2]) -> bool {
        let to_nearest =
            |axis: usize| self.centre[axis].clamp(low[axis], high[axis]) - self.centre[axis];
        self.slack(array::from_fn(to_nearest)).is_some()
    }

    /// Whether it holds all of such a box.
    pub(super) fn holds(self, [low, high]: [Place; 2]) -> bool {
        let to_farthest =
            |axis: usize| (high[axis] - self.centre[axis]).max(self.centre[axis] - low[axis]);
        self.slack(array::from_fn(to_farthest)).is_some()
    }
}

impl FromStr for Ball {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let numbers: Result<Vec<i64>, _> = text.split(',').map(|it| it.trim().parse()).collect();
        let Ok(&[x, y, z, radius]) = numbers.as_deref() else {
            return Err("write four whole numbers, X,Y,Z,R, such as 32,32,0,9; in 2D, Z is 0");
        };
        match u32::try_from(radius) {
            Ok(radius @ ..=Self::LARGEST_RADIUS) => {
                Ok(Self { centre: [x, y, z].map(i128::from), radius })
            }
            _ => Err("the radius must be from 0 to 1,000,000"),
        }
    }
}

impl fmt::Display for Ball {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [x, y, z] = self.centre;
        write!(f, "{x},{y},{z},{}", self.radius)
    }
}

impl Grid {
    /// The cells of some balls, in a grid whose first cell lies at `origin`.
    pub fn of_balls(size: Size, origin: Place, balls: &[Ball]) -> Self {
        let mut grid = Self::new(size);
        let mut editor = grid.edit();
        let clipped = |axis: usize, span: Range<i128>| {
            let within = |at: i128| (at - origin[axis]).clamp(0, size.sides()[axis].into()) as u32;
            within(span.start)..within(span.end)
        };
        for ball in balls {
            let radius = i128::from(ball.radius);
            let across =
                |axis| clipped(axis, ball.centre[axis] - radius..ball.centre[axis] + radius + 1);
            for z in across(2) {
                for y in across(1) {
                    let xs =
                        clipped(0, ball.row(origin[1] + i128::from(y), origin[2] + i128::from(z)));
                    if !xs.is_empty() {
                        editor.fill([xs.start, y, z], xs.len() as u32, ALIVE);
                    }
                }
            }
        }
        grid
    }
}
