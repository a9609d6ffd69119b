//! Changes that wait for a generation: `--add`, `--replace`, and cells typed into a workbook.

use anyhow::{Context, Result};
use voxlife::{
    formats::{At, ReadOptions},
    life::{Grid, Position, Universe},
};

use super::Input;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Merge {
    Add,
    Replace,
}

#[derive(Clone)]
pub enum Change {
    Cells { merge: Merge, cells: Grid, offset: [i64; 3] },
    TypedOver(Vec<(Position, bool)>),
}

impl Change {
    /// Reads cells for a generation of this world, and returns the reader's notes too.
    /// `at` places only a pattern that has no coordinates of its own.
    pub fn read(
        input: &Input,
        options: &ReadOptions,
        merge: Merge,
        world: &Universe,
        generation: u64,
        at: Option<At>,
    ) -> Result<(Self, Vec<String>)> {
        let mut options = options.clone();
        (options.rule, options.world, options.generation) =
            (Some(world.rule()), Some(world.size()), Some(generation));
        let pattern = input.read(&options)?;
        let offset = pattern.fit(world.size(), at.filter(|_| !pattern.has_coordinates()));
        let change = Self::Cells {
            merge,
            cells: pattern.cells().clone(),
            offset: offset.context(input.name())?,
        };
        Ok((change, pattern.notes))
    }

    pub fn apply(&self, universe: &mut Universe) {
        match self {
            Self::Cells { merge, cells, offset } => {
                if *merge == Merge::Replace {
                    universe.clear();
                }
                universe.paste(cells, *offset);
            }
            Self::TypedOver(cells) => {
                cells.iter().for_each(|&(cell, alive)| _ = universe.set(cell, alive.into()))
            }
        }
    }
}

#[derive(Clone, Default)]
pub struct Schedule(pub Vec<(u64, Change)>);

impl Schedule {
    /// Makes the changes that belong to a world's generation, and says whether there were any.
    pub fn apply(&self, universe: &mut Universe) -> bool {
        let now = universe.generation();
        let due = self.0.iter().filter(|(generation, _)| *generation == now);
        due.map(|(_, change)| change.apply(universe)).count() > 0
    }

    /// The generation of the last change, or 0.
    pub fn last(&self) -> u64 {
        self.0.iter().map(|(generation, _)| *generation).max().unwrap_or(0)
    }

    /// This generation and every later one, with the changes made.
    pub fn generations(&self, mut universe: Universe) -> impl Iterator<Item = Universe> {
        (0..).map(move |index: u64| {
            if index > 0 {
                universe.step();
            }
            self.apply(&mut universe);
            universe.clone()
        })
    }
}
