//! The objects of a world as it is now.

use std::{array, sync::Arc};

use super::{Effort, Object, Recogniser, separation::groups_for_now};
use crate::life::{Cell, Edges, Place, Space, State, Universe, moved, plus};

/// An object where it lies in a world.
#[derive(Clone, Debug, PartialEq)]
pub struct Sighting {
    pub object: Arc<Object>,
    /// Its live and dying cells.
    pub cells: Vec<(Place, State)>,
    pub shift: [i64; 3],
    /// Its cells at the generation when it was first seen, not cut by a world's seam.
    whole: Vec<Cell>,
    generation: u64,
    /// The place that those count from.
    origin: Place,
}

/// Cells that count from `origin`, at their places in a world.
fn placed(cells: &[Cell], origin: Place, world: &Universe) -> Vec<(Place, State)> {
    let sides = world.size().sides().map(i128::from);
    let place = |cell: &Cell| {
        let place = plus(origin, cell.at.map(i128::from));
        match world.edges() {
            Edges::Wrap => array::from_fn(|axis| place[axis].rem_euclid(sides[axis])),
            _ => place,
        }
    };
    cells.iter().map(|cell| (place(cell), cell.state)).collect()
}

impl Sighting {
    /// The same object in another generation of its world, if it is there unharmed.
    pub fn in_world(&self, world: &Universe) -> Option<Self> {
        let later = i128::from(world.generation()) - i128::from(self.generation);
        let period = i128::from(self.object.period());
        let mut space = Space::new(self.object.rule(), self.object.is_flat());
        let phase = space.phases(&self.whole, later.rem_euclid(period) as u64 + 1).pop()?;
        let flown = self.shift.map(|shift| later.div_euclid(period) * i128::from(shift));
        let cells = placed(&phase, plus(self.origin, flown), world);
        let is_there = cells.iter().all(|&(place, state)| world.get(place) == state);
        (is_there && world.rule() == self.object.rule()).then(|| Self { cells, ..self.clone() })
    }
}

/// The cells of a world that would last if they were alone, object by object.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Survey {
    pub sightings: Vec<Sighting>,
    /// The cells that are in no object: they are still changing, or lean on a wall.
    pub other_cells: u64,
}

impl Survey {
    /// The most live and dying cells that a world may have.
    pub const MOST_CELLS: u64 = 200_000;
    pub const LONGEST_PERIOD: u64 = 64;

    /// Looks at a world, unless it has too many cells or its rule has birth on 0.
    pub fn of(world: &Universe) -> Option<Self> {
        if world.rule().birth().contains(0) {
            return None;
        }
        let (cells, origin) = super::listed(world, Self::MOST_CELLS)?;
        let mut recogniser = Recogniser::new(world.rule(), world.is_flat());
        let effort =
            Effort { longest_period: Self::LONGEST_PERIOD, is_thorough: false, stop: &|| false };
        let mut sightings = Vec::new();
        for group in groups_for_now(&cells, &mut recogniser, effort) {
            for part in group.periodic.iter().flat_map(|periodic| &periodic.parts) {
                let whole: Vec<Cell> = moved(&part.cells, group.corner).collect();
                sightings.push(Sighting {
                    object: part.object.clone(),
                    cells: placed(&whole, origin, world),
                    shift: part.shift.map(i64::from),
                    whole,
                    generation: world.generation(),
                    origin,
                });
            }
        }
        let in_objects: usize = sightings.iter().map(|sighting| sighting.cells.len()).sum();
        Some(Self { sightings, other_cells: (cells.len() - in_objects) as u64 })
    }

    /// The one object, if there is nothing else.
    pub fn lone(&self) -> Option<&Sighting> {
        self.sightings.first().filter(|_| self.sightings.len() == 1 && self.other_cells == 0)
    }
}
