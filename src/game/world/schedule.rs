//! Changes that wait for a generation: `--add`, `--replace`, `--blast`, and cells typed into a workbook.

use anyhow::{Context, Result};
use voxlife::{
    formats::{At, Pattern, ReadOptions},
    life::{Bounds, Grid, Place, Size, Universe, plus},
};

use super::{
    blast::{Blast, Crater},
    run::{Course, Leap},
};
use crate::game::base::{Input, Merge};

#[derive(Clone)]
pub enum Change {
    Cells { merge: Merge, cells: Grid, offset: Place },
    TypedOver(Vec<(Place, bool)>),
    Blast(Blast),
}

impl Change {
    /// Reads cells for a generation of this world, and returns the pattern too, for its notes.
    /// `at` places only a pattern that has no coordinates of its own.
    pub fn read(
        input: &Input,
        options: &ReadOptions,
        merge: Merge,
        world: &Universe,
        generation: u64,
        at: Option<At>,
    ) -> Result<(Self, Pattern)> {
        let mut options = options.clone();
        options.rule = Some(world.rule());
        options.world = Some(world.size());
        options.generation = Some(generation);
        options.plot = world.plot();
        let pattern = input.read(&options)?;
        let is_live_only = merge == Merge::Replace && !pattern.could_hold_dying;
        let merge = if is_live_only { Merge::ReplaceLive } else { merge };
        let at = at.filter(|_| !pattern.has_coordinates());
        let offset = pattern.arrival_in(world, at);
        let change = Self::Cells {
            merge,
            cells: pattern.cells().clone(),
            offset: offset.context(input.name())?,
        };
        Ok((change, pattern))
    }

    /// The same change in a world of another size, if its live cells still lie inside.
    fn moved(&self, size: Size, by: Place) -> Option<Self> {
        match self {
            Self::Cells { merge, cells, offset } => {
                let offset = plus(*offset, by);
                let mut corners = cells.extent().into_iter().flat_map(Bounds::places);
                let fits = corners.all(|corner| size.index_of(plus(corner, offset)).is_some());
                fits.then(|| Self::Cells { merge: *merge, cells: cells.clone(), offset })
            }
            Self::TypedOver(cells) => {
                let moved: Vec<_> =
                    cells.iter().map(|&(cell, alive)| (plus(cell, by), alive)).collect();
                let fits =
                    moved.iter().all(|&(cell, alive)| !alive || size.index_of(cell).is_some());
                fits.then_some(Self::TypedOver(moved))
            }
            &Self::Blast(mut blast) => {
                blast.ball.centre = plus(blast.ball.centre, by);
                Some(Self::Blast(blast))
            }
        }
    }

    /// Returns the crater, if it leaves one.
    pub fn apply(&self, universe: &mut Universe) -> Option<Crater> {
        match self {
            Self::Blast(blast) => return Some(blast.apply(universe)),
            Self::Cells { merge, cells, offset } => {
                match merge {
                    Merge::Add | Merge::Site(_) => {}
                    Merge::Replace => universe.clear(),
                    Merge::ReplaceLive => universe.clear_live(),
                }
                universe.paste(cells, *offset);
            }
            Self::TypedOver(cells) => {
                universe.set(cells.iter().map(|&(cell, alive)| (cell, alive.into())));
            }
        }
        None
    }
}

#[derive(Clone, Default)]
pub struct Schedule(pub Vec<(u64, Change)>);

impl Schedule {
    pub fn has_change_at(&self, generation: u64) -> bool {
        self.0.iter().any(|(at, _)| *at == generation)
    }

    /// Makes the changes that belong to a world's generation, and returns their craters.
    pub fn apply(&self, universe: &mut Universe) -> Vec<Crater> {
        let now = universe.generation();
        let due = self.0.iter().filter(|(generation, _)| *generation == now);
        due.filter_map(|(_, change)| change.apply(universe)).collect()
    }

    /// The same changes in a world of another size, if they all fit.
    pub fn moved(&self, size: Size, by: Place) -> Option<Self> {
        let moved = self.0.iter().map(|(at, change)| Some((*at, change.moved(size, by)?)));
        moved.collect::<Option<_>>().map(Self)
    }

    /// Moves a world on as far as its next change at most, and leaves that to be made.
    pub fn approach(&self, world: &mut Universe, at_most: u64) -> u64 {
        let now = world.generation();
        let gaps = self.0.iter().filter(|(at, _)| *at > now).map(|(at, _)| at - now);
        world.leap(gaps.fold(at_most, u64::min))
    }

    /// The generation of the last change, or 0.
    pub fn last(&self) -> u64 {
        self.0.iter().map(|(generation, _)| *generation).max().unwrap_or(0)
    }
}

impl Course for Schedule {
    fn leap(&self, world: &mut Universe, at_most: u64) -> Leap {
        let generations = self.approach(world, at_most);
        let is_due = generations > 0 && self.has_change_at(world.generation());
        Leap { generations, change: is_due.then(|| self.apply(world)) }
    }
}
