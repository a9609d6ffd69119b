//! Running cells alone until they come back.

use std::array;

use crate::life::{ALIVE, Cell, Offset, Space, corners, moved};

const MOST_CELLS: usize = 1 << 18;
const MOST_CELLS_OF_ALL_PHASES: usize = 1 << 22;

pub(super) struct Phases {
    /// The sorted cells of each generation, from the start.
    pub phases: Vec<Vec<Cell>>,
    pub shift: Offset,
}

impl Phases {
    /// The cycle of sorted cells whose corner is at the origin, if they are a phase of one.
    pub fn of(
        start: &[Cell],
        longest: u64,
        space: &mut Space,
        stop: &dyn Fn() -> bool,
    ) -> Option<Self> {
        if start.len() > MOST_CELLS {
            return None;
        }
        let population = start.iter().filter(|cell| cell.state == ALIVE).count() as u64;
        let longest = longest.min((MOST_CELLS_OF_ALL_PHASES / start.len().max(1)) as u64);
        space.reset(start, usize::MAX);
        for period in 1..=longest {
            space.leap(1);
            if space.population() == population {
                let now = space.cells();
                let shift = corners(&now)[0];
                if moved(start, shift).eq(now) {
                    return Some(Self { phases: space.phases(start, period), shift });
                }
            }
            // What has grown this much is an explosion, and would only waste time.
            if space.is_asleep()
                || space.population() > 8 * population + 256
                || period % 16 == 0 && stop()
            {
                break;
            }
        }
        None
    }

    pub fn velocity(&self) -> [f64; 3] {
        self.shift.map(|moved| f64::from(moved) / self.phases.len() as f64)
    }

    /// The corners of a box that always holds the cells, as it moves at their velocity.
    pub fn envelope(&self) -> [[f64; 3]; 2] {
        let velocity = self.velocity();
        let mut all = [[f64::INFINITY; 3], [f64::NEG_INFINITY; 3]];
        for (time, phase) in (0..).zip(&self.phases) {
            let [min, max] = corners(phase).map(|corner| -> [f64; 3] {
                array::from_fn(|i| f64::from(corner[i]) - velocity[i] * f64::from(time))
            });
            all = [
                array::from_fn(|i| all[0][i].min(min[i])),
                array::from_fn(|i| all[1][i].max(max[i])),
            ];
        }
        all
    }
}
