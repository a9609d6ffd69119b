//! The objects of a world as it is now.

use std::{array, sync::Arc};

use super::{Effort, Object, Recogniser, separation::groups_for_now};
use crate::life::{Cell, Place, Position, Space, State, Universe, moved};

/// An object where it lies in a world.
#[derive(Clone, Debug, PartialEq)]
pub struct Sighting {
    pub object: Arc<Object>,
    /// Its live and dying cells.
    pub cells: Vec<(Position, State)>,
    pub shift: [i64; 3],
    /// Its cells at the generation when it was first seen, not cut by a world's seam.
    whole: Vec<Cell>,
    generation: u64,
    /// That of the frame in which it was seen.
    origin: Place,
}

impl Sighting {
    fn new(object: Arc<Object>, whole: Vec<Cell>, shift: [i64; 3], world: &Universe) -> Self {
        let sides = world.size().sides().map(u32::cast_signed);
        let inside =
            |cell: &Cell| (array::from_fn(|i| cell.at[i].rem_euclid(sides[i]) as u32), cell.state);
        let cells = whole.iter().map(inside).collect();
        Self {
            object,
            cells,
            shift,
            whole,
            generation: world.generation(),
            origin: world.frame().origin,
        }
    }

    /// The same object in another generation of its world, if it is there unharmed.
    pub fn in_world(&self, world: &Universe) -> Option<Self> {
        let later = i128::from(world.generation()) - i128::from(self.generation);
        let period = i128::from(self.object.period());
        let mut space = Space::new(self.object.rule(), self.object.is_flat());
        let phase = space.phases(&self.whole, later.rem_euclid(period) as u64 + 1).pop()?;
        let sides = world.size().sides().map(i128::from);
        let frame = world.frame();
        let flown: Place = array::from_fn(|i| {
            later.div_euclid(period) * i128::from(self.shift[i]) + self.origin[i] - frame.origin[i]
        });
        let is_in_frame = |cell: &Cell| {
            (0..3).all(|i| (0..sides[i]).contains(&(flown[i] + i128::from(cell.at[i]))))
        };
        (world.tree().is_none() || frame.scale == 0 && phase.iter().all(is_in_frame))
            .then_some(())?;
        let flown = array::from_fn(|i| (flown[i] % sides[i]) as i32);
        let now = Self::new(self.object.clone(), moved(&phase, flown).collect(), self.shift, world);
        let is_there = now.cells.iter().all(|&(cell, state)| world.grid().get(cell) == state);
        (is_there && world.rule() == self.object.rule()).then_some(Self {
            whole: self.whole.clone(),
            generation: self.generation,
            origin: self.origin,
            ..now
        })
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
        let grid = world.grid();
        if world.rule().birth().contains(0)
            || world.frame().scale > 0
            || grid.population() + grid.dying() > Self::MOST_CELLS
        {
            return None;
        }
        let cells = super::unwrapped(world);
        let mut recogniser = Recogniser::new(world.rule(), world.size().is_flat());
        let effort =
            Effort { longest_period: Self::LONGEST_PERIOD, is_thorough: false, stop: &|| false };
        let mut sightings = Vec::new();
        for group in groups_for_now(&cells, &mut recogniser, effort) {
            for part in group.periodic.iter().flat_map(|periodic| &periodic.parts) {
                let whole = moved(&part.cells, group.corner).collect();
                sightings.push(Sighting::new(
                    part.object.clone(),
                    whole,
                    part.shift.map(i64::from),
                    world,
                ));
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
