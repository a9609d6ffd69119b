//! The objects of a world as it is now.

use std::{array, sync::Arc};

use super::{Effort, Object, Recogniser, separation::groups_for_now};
use crate::life::{Cell, Edges, Position, State, Universe, cells_of, moved};

/// An object where it lies in a world.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sighting {
    /// What it is.
    pub object: Arc<Object>,
    /// Its live and dying cells.
    pub cells: Vec<(Position, State)>,
    /// Its move in one period.
    pub shift: [i64; 3],
}

/// The cells of a world that would last if they were alone, object by object.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Survey {
    /// Each object.
    pub sightings: Vec<Sighting>,
    /// The cells that are in no object: they are still changing, or lean on a wall.
    pub other_cells: u64,
}

impl Survey {
    /// The most live and dying cells that a world may have.
    pub const MOST_CELLS: u64 = 200_000;
    /// The longest period that is found.
    pub const LONGEST_PERIOD: u64 = 64;

    /// Looks at a world, unless it has too many cells or its rule has birth on 0.
    pub fn of(world: &Universe) -> Option<Self> {
        let grid = world.grid();
        if world.rule().birth().contains(0) || grid.population() + grid.dying() > Self::MOST_CELLS {
            return None;
        }
        let sides = world.size().sides().map(u32::cast_signed);
        let mut cells = cells_of(grid);
        if world.edges() == Edges::Wrap {
            (0..3).for_each(|axis| unwrap(&mut cells, axis, sides[axis]));
            cells.sort_unstable();
        }
        let mut recogniser = Recogniser::new(world.rule(), world.size().is_flat());
        let effort = Effort { longest_period: Self::LONGEST_PERIOD, is_thorough: false };
        let inside =
            |cell: Cell| (array::from_fn(|i| cell.at[i].rem_euclid(sides[i]) as u32), cell.state);
        let mut sightings = Vec::new();
        for group in groups_for_now(&cells, &mut recogniser, effort) {
            sightings.extend(group.periodic.iter().flat_map(|periodic| &periodic.parts).map(
                |part| Sighting {
                    object: part.object.clone(),
                    cells: moved(&part.cells, group.corner).map(inside).collect(),
                    shift: part.shift.map(i64::from),
                },
            ));
        }
        let in_objects: usize = sightings.iter().map(|sighting| sighting.cells.len()).sum();
        Some(Self { sightings, other_cells: (cells.len() - in_objects) as u64 })
    }

    /// The one object, if there is nothing else.
    pub fn lone(&self) -> Option<&Sighting> {
        self.sightings.first().filter(|_| self.sightings.len() == 1 && self.other_cells == 0)
    }
}

/// Cuts a world that wraps at its widest gap along an axis, so that the seam parts no object.
fn unwrap(cells: &mut [Cell], axis: usize, side: i32) {
    let mut used: Vec<i32> = cells.iter().map(|cell| cell.at[axis]).collect();
    used.sort_unstable();
    used.extend(used.first().map(|first| first + side));
    let Some(gap) = used.windows(2).max_by_key(|pair| pair[1] - pair[0]) else { return };
    cells.iter_mut().filter(|cell| cell.at[axis] > gap[0]).for_each(|cell| cell.at[axis] -= side);
}
