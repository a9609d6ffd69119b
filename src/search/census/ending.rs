//! The true end of one start.

use std::{array, collections::HashMap};

use super::{
    Census, CensusError,
    follower::{Follower, Patience},
};
use crate::{
    life::{ALIVE, Cell, Offset, Space, Universe, corners, moved, normalised},
    search::{
        Unsettled,
        objects::{Group, listed},
    },
};

/// What becomes of some cells in endless space.
#[derive(Clone, Debug)]
pub struct Ending {
    /// The first generation, counted from the start, that is nothing but the census's objects.
    pub settled: Result<u64, Unsettled>,
    /// How far the cells were followed.
    pub followed: u64,
    /// The live cells at that generation.
    pub population: u64,
    /// The objects, or none if it did not settle.
    pub census: Census,
}

impl Ending {
    pub const MOST_CELLS: u64 = 8_000_000;
    pub const MOST_GENERATIONS: u64 = 1_000_000_000;

    /// Follows a world's cells for at most some generations. If `is_flat`, they must be too.
    pub fn of(
        world: &Universe,
        is_flat: bool,
        generations: u64,
        stop: &dyn Fn() -> bool,
    ) -> Result<Self, CensusError> {
        let rule = world.rule();
        let mut census = Census::new(rule, is_flat)?;
        let (cells, _) = listed(world, Self::MOST_CELLS).ok_or(CensusError::TooManyCells)?;
        let start = normalised(&cells);
        if is_flat && corners(&start)[1][2] > 0 {
            return Err(CensusError::NotFlat);
        }
        let patience = Patience {
            generations: generations.min(Self::MOST_GENERATIONS),
            population: Self::MOST_CELLS,
            work: u64::MAX,
            first_thorough: 0,
            has_last_look: true,
        };
        let mut follower = Follower::new(rule, is_flat);
        let groups = follower.follow(&start, patience, stop);
        let (followed, population) = (follower.generation, follower.space.population());
        let settled = groups.and_then(|groups| {
            let since = Ash::new(&groups, followed, &mut follower.space).since(
                &start,
                &mut follower.space,
                stop,
            )?;
            groups.iter().flat_map(Group::objects).for_each(|object| census.count(object, None));
            Ok(since)
        });
        census.unsettled = settled.is_err().into();
        Ok(Self { settled, followed, population, census })
    }
}

/// The objects at the end, which can be run backwards as easily as forwards.
struct Ash {
    generation: u64,
    shapes: Vec<ObjectGroup>,
}

/// All objects that are in the same phase and face the same way.
struct ObjectGroup {
    phases: Vec<Vec<Cell>>,
    populations: Vec<u64>,
    shift: Offset,
    corners: Vec<Offset>,
}

impl Ash {
    fn new(groups: &[Group], generation: u64, space: &mut Space) -> Self {
        let mut shapes = HashMap::new();
        for group in groups {
            for part in group.periodic.iter().flat_map(|periodic| &periodic.parts) {
                let shape = shapes.entry(normalised(&part.cells)).or_insert_with_key(|cells| {
                    let phases = space.phases(cells, part.object.period());
                    let live = |phase: &Vec<Cell>| {
                        phase.iter().filter(|cell| cell.state == ALIVE).count() as u64
                    };
                    ObjectGroup {
                        populations: phases.iter().map(live).collect(),
                        phases,
                        shift: part.shift,
                        corners: Vec::new(),
                    }
                });
                let within = corners(&part.cells)[0];
                shape.corners.push(array::from_fn(|i| group.corner[i] + within[i]));
            }
        }
        Self { generation, shapes: shapes.into_values().collect() }
    }

    /// Each shape with its phase at a generation, and the whole periods from the end to then.
    fn at(&self, generation: u64) -> impl Iterator<Item = (&ObjectGroup, usize, i32)> {
        let later = generation as i32 - self.generation as i32;
        self.shapes.iter().map(move |shape| {
            let period = shape.phases.len() as i32;
            (shape, later.rem_euclid(period) as usize, later.div_euclid(period))
        })
    }

    fn cells_at(&self, generation: u64) -> Vec<Cell> {
        let mut cells = Vec::new();
        for (shape, phase, periods) in self.at(generation) {
            for corner in &shape.corners {
                cells.extend(moved(
                    &shape.phases[phase],
                    array::from_fn(|i| corner[i] + periods * shape.shift[i]),
                ));
            }
        }
        cells.sort_unstable();
        cells
    }

    /// Replays the run, to find from when on it is these objects.
    fn since(
        &self,
        start: &[Cell],
        space: &mut Space,
        stop: &dyn Fn() -> bool,
    ) -> Result<u64, Unsettled> {
        let mut since = 0;
        // Long leaps find the last doubt roughly, and single steps from there find it exactly.
        for stride in [space.stride(), 1] {
            space.reset(start, usize::MAX);
            let (known, mut now, mut is_equal) = (since, 0, false);
            while now < self.generation {
                if stop() {
                    return Err(Unsettled::Stopped);
                }
                if now >= known {
                    let shapes = self.at(now).map(|(shape, phase, _)| {
                        shape.populations[phase] * shape.corners.len() as u64
                    });
                    is_equal = shapes.sum::<u64>() == space.population()
                        && (is_equal || self.cells_at(now) == space.cells());
                    since = if is_equal { since } else { now + 1 };
                }
                now += space.leap(if now < known { known - now } else { stride });
            }
        }
        Ok(since)
    }
}
