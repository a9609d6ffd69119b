//! What becomes of a world, in one of four words.

use super::shape::Shape;
use crate::life::{Grid, Universe};

/// A world is frozen if it is nearly the same after this many steps, which most periods divide.
pub(super) const LAG: u64 = 12;
pub(super) const MOST_FILL: f64 = 0.75;
pub(super) const LEAST_CHANGE: f64 = 0.02;

/// How a world looks after a while.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Fate {
    /// It has no live cells.
    Empty,
    /// Under 2% of its cells differ 12 steps on.
    Frozen,
    /// It is a shape that keeps changing.
    Living,
    /// Over 75% of its blocks of 4³ cells hold a live one.
    Full,
}

impl Fate {
    /// The generations that a forecast looks ahead.
    pub const HORIZON: u64 = 200;

    /// What the world is after this many steps.
    pub fn after(mut world: Universe, steps: u64) -> Self {
        let mut earlier: Option<Grid> = None;
        let mut left = steps;
        while left > 0 {
            let stride = if left.is_multiple_of(LAG) { LAG } else { left % LAG };
            (0..stride).for_each(|_| world.step());
            left -= stride;
            // From here on it only repeats.
            if earlier.replace(world.grid().clone()).is_some_and(|then| then == *world.grid()) {
                break;
            }
        }
        let now = Shape::live(world.grid());
        if now.blocks().fill() > MOST_FILL {
            return Self::Full;
        }
        (0..LAG).for_each(|_| world.step());
        match now.change_to(&Shape::live(world.grid())) {
            _ if now.count() == 0.0 => Self::Empty,
            ..LEAST_CHANGE => Self::Frozen,
            _ => Self::Living,
        }
    }

    /// Its name, such as `living`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Empty => "empty",
            Self::Frozen => "frozen",
            Self::Living => "living",
            Self::Full => "full",
        }
    }
}
