//! What is drawn from the generations before the present: the time stack, and each cell's age.

use std::{collections::VecDeque, sync::Arc};

use anyhow::{Result, ensure};
use voxlife::life::{Grid, Size, Universe};

use super::viewport::{Area, View};

const MOST_LAYERS: usize = 512;
const MOST_STACK_BYTES: usize = 32 << 20;
/// Ages count up to 63 and stay there, so they never depend on more of the past than that.
const AGE_PLANES: usize = 6;
const MOST_AGED_CELLS: u64 = 512 * 512 * 512;
/// In cells. A smaller world gains nothing, and its chart would lose detail.
pub const WORTH_LEAPING: u64 = 1 << 22;

/// Which parts of a trail are wanted.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Wanted {
    pub stack: bool,
    pub ages: bool,
}

pub struct Trail {
    /// Oldest first.
    pub stack: Option<VecDeque<Grid>>,
    /// For each cell, the generations in a row that it has lived, as bit planes, lowest first.
    pub ages: Option<Arc<Vec<u64>>>,
    /// The generations that it looks back on, the present among them.
    pub length: u64,
    most_layers: usize,
    area: Area,
}

/// The layers that a time stack of this size has room for.
fn most_layers(size: Size) -> usize {
    let [width, height, _] = size.sides().map(|side| side as usize);
    (MOST_STACK_BYTES / (width.next_multiple_of(64) / 8 * height)).min(MOST_LAYERS)
}

impl Wanted {
    /// Says why a world cannot have such a trail.
    pub fn check(self, size: Size) -> Result<()> {
        ensure!(!self.stack || size.is_flat(), "the time stack shows a 2D run; press M for 2D");
        ensure!(
            !self.stack || most_layers(size) > 1,
            "this world is too large for the time stack, whose limit is 32 MiB"
        );
        let [width, height, depth] = size.sides().map(u64::from);
        ensure!(
            !self.ages || width.next_multiple_of(64) * height * depth <= MOST_AGED_CELLS,
            "this world is too large to colour by age; the limit is 512³ cells"
        );
        Ok(())
    }

    /// The parts that a world can have.
    pub fn possible(self, size: Size) -> Self {
        Self {
            stack: self.stack && Self { ages: false, ..self }.check(size).is_ok(),
            ages: self.ages && Self { stack: false, ..self }.check(size).is_ok(),
        }
    }
}

impl Trail {
    /// A trail that starts here, with those of the wanted parts that are possible.
    pub fn new(world: &Universe, area: Area, wanted: Wanted) -> Self {
        let Wanted { stack, ages } = wanted.possible(area.frame.size);
        let most_layers = if stack { most_layers(area.frame.size) } else { 1 };
        let mut trail = Self {
            stack: stack.then(VecDeque::new),
            ages: ages.then(Arc::default),
            length: (most_layers as u64).max(if ages { (1 << AGE_PLANES) - 1 } else { 1 }),
            most_layers,
            area,
        };
        trail.add(world);
        trail
    }

    /// How many of the wanted generations can be taken at once, with nothing missed from the screen.
    pub fn longest_leap(&self, world: &Universe, wanted: u64) -> u64 {
        if world.is_endless() || world.is_repeating() {
            wanted.saturating_sub(self.length - 1).max(1)
        } else if self.length == 1 && world.size().cells() >= WORTH_LEAPING {
            wanted
        } else {
            1
        }
    }

    /// Takes the world as it is some generations on. After a leap, the trail starts anew.
    pub fn push(&mut self, world: &Universe, generations: u64) {
        let wanted = Wanted { stack: self.stack.is_some(), ages: self.ages.is_some() };
        match generations {
            0 => {}
            1 => self.add(world),
            _ => *self = Self::new(world, self.area, wanted),
        }
    }

    fn add(&mut self, world: &Universe) {
        if self.length == 1 {
            return;
        }
        let view = View::of(world, self.area);
        let grid = view.grid();
        if let Some(layers) = &mut self.stack {
            if layers.len() == self.most_layers {
                layers.pop_front();
            }
            layers.push_back(grid.live());
        }
        if let Some(ages) = &mut self.ages {
            let live = grid.packed(0);
            let ages = Arc::make_mut(ages);
            ages.resize(AGE_PLANES * live.len(), 0);
            let mut carries = vec![!0; live.len()];
            for plane in ages.chunks_mut(live.len()) {
                for (bits, carry) in plane.iter_mut().zip(&mut carries) {
                    *bits ^= *carry;
                    *carry &= !*bits;
                }
            }
            // A count that has run over is put back to its highest.
            for plane in ages.chunks_mut(live.len()) {
                for ((bits, over), alive) in plane.iter_mut().zip(&carries).zip(&live) {
                    *bits = (*bits | over) & alive;
                }
            }
        }
    }
}
