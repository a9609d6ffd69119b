//! What becomes of a world, in one of six words.

use super::{closure::covers_walls, shape::Shape};
use crate::life::{Edges, Grid, Universe};

/// A world is frozen if it is nearly the same after this many steps, which most periods divide.
pub(super) const LAG: u64 = 12;
const LARGEST_TRIAL: u64 = 1 << 22;
pub(super) const MOST_FILL: f64 = 0.75;
pub(super) const LEAST_CHANGE: f64 = 0.02;
/// The cells of a form touch this much more than chance would have them.
pub(super) const LEAST_COHESION: f64 = 0.35;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Fate {
    Empty,
    /// Under 2% of its cells differ 12 steps on.
    Frozen,
    /// It is a shape that keeps changing.
    Living,
    /// Its cells make no form. At range 1 they must also lie in over 75% of its blocks of 4³.
    Noise,
    /// Over two thirds of its cells are alive.
    Full,
    /// In half of its generations or more, a skin covers the walls of its 3D box.
    Closed,
}

impl Fate {
    /// What a forecast says: the fate 200 generations on.
    pub fn of(world: Universe) -> Self {
        Self::after(world, 200)
    }

    /// An endless world is tried in a box that wraps, where no wall stops a spaceship.
    pub fn after(mut world: Universe, steps: u64) -> Self {
        if world.is_endless() {
            let all = world.enclosing_frame().ok().filter(|all| all.size.cells() <= LARGEST_TRIAL);
            let cells = world.cells_in(all.unwrap_or(world.frame()));
            world = cells
                .and_then(|cells| Universe::new(cells, world.rule(), Edges::Wrap))
                .unwrap_or(world);
        }
        let mut earlier: Option<Grid> = None;
        let mut left = steps;
        while left > 0 {
            let stride = if left.is_multiple_of(LAG) { LAG } else { left % LAG };
            world.advance(stride);
            left -= stride;
            // From here on it only repeats.
            if earlier.replace(world.grid().clone()).is_some_and(|then| then == *world.grid()) {
                break;
            }
        }
        let now = Shape::live(world.grid());
        let (blocks, share) = (now.blocks(), world.open_share());
        // At range 1, even gliders and ornaments are specks.
        let is_spread =
            blocks.fill() / share > if world.rule().is_wide() { 0.0 } else { MOST_FILL };
        if now.count() * 1.5 > world.size().cells() as f64 * share {
            return Self::Full;
        } else if is_spread && now.cohesion(&blocks) < LEAST_COHESION {
            return Self::Noise;
        }
        let mut closed_steps = 0;
        for _ in 0..LAG {
            world.step();
            closed_steps += u64::from(covers_walls(world.grid()));
        }
        match now.change_to(&Shape::live(world.grid())) {
            _ if now.count() == 0.0 => Self::Empty,
            _ if 2 * closed_steps >= LAG => Self::Closed,
            ..LEAST_CHANGE => Self::Frozen,
            _ => Self::Living,
        }
    }

    /// What such a world does. Every message uses these words.
    pub fn in_words(self) -> &'static str {
        match self {
            Self::Empty => "dies out",
            Self::Frozen => "freezes",
            Self::Living => "lives on",
            Self::Noise => "turns to noise",
            Self::Full => "fills up",
            Self::Closed => "closes up",
        }
    }
}
