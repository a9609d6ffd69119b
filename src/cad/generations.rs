//! The generations that go into one file, and where their cells lie in CAD space.

use std::{collections::VecDeque, fmt};

use super::Export;
use crate::{
    formats::{Axes, WriteError, dying_note},
    life::{Position, Size, Universe},
};

pub(super) struct Generations<'a> {
    pub export: &'a Export,
    pub size: Size,
    pub first: u64,
    pub count: u64,
    pub done: u64,
    pub source: &'a mut dyn Iterator<Item = Universe>,
    pub notes: Vec<String>,
    /// Those that were taken from the source, and are still to be written.
    pub ahead: VecDeque<Universe>,
}

const MOST_BYTES_AHEAD: usize = 128 << 20;

impl<'a> Generations<'a> {
    pub fn new(
        export: &'a Export,
        size: Size,
        first: u64,
        count: u64,
        source: &'a mut dyn Iterator<Item = Universe>,
    ) -> Self {
        let (notes, ahead) = Default::default();
        Self { export, size, first, count, done: 0, source, notes, ahead }
    }

    /// Refuses before the work if the generations' sizes add up to more than `most`, as far as they
    /// fit in memory. Returns the first.
    pub fn look_ahead(
        &mut self,
        most: u64,
        size_of: impl Fn(&Universe) -> u64,
        refusal: impl Fn() -> Result<(), WriteError>,
    ) -> Result<Universe, WriteError> {
        let (mut total, mut bytes) = (0_u64, 0);
        while (self.ahead.len() as u64) < self.count && bytes < MOST_BYTES_AHEAD {
            let next = self.source.next().ok_or(WriteError::Cancelled)?;
            total = total.saturating_add(size_of(&next));
            if total > most {
                refusal()?;
            }
            bytes += next.grid().bytes() + std::mem::size_of::<Universe>();
            self.ahead.push_back(next);
        }
        self.ahead.front().cloned().ok_or(WriteError::Cancelled)
    }

    /// The next generation, with its index in the file.
    pub fn next_generation(&mut self) -> Result<Option<(u64, Universe)>, WriteError> {
        if self.done == self.count {
            return Ok(None);
        }
        let universe =
            self.ahead.pop_front().or_else(|| self.source.next()).ok_or(WriteError::Cancelled)?;
        // An endless world's own cells need no box, so a table of them may have any frame.
        if universe.size() != self.size && universe.tree().is_none() {
            return WriteError::refuse("the world changes its size during the run");
        }
        if self.notes.is_empty() {
            self.notes.extend(dying_note(&universe));
        }
        self.done += 1;
        Ok(Some((self.done - 1, universe)))
    }

    /// The name of a generation's layer or node.
    pub fn name(&self, index: u64) -> String {
        format!("GEN_{}", self.export.padded(self.first, index))
    }

    pub fn in_solid(&self, cell: Position, index: u64) -> [f64; 3] {
        let [x, y, z] = self.size.upright(cell).map(f64::from);
        let level = if self.export.stack { index as f64 } else { z };
        self.export.placing().place([x, y, level])
    }

    /// The same from the plot's origin, which is precise in 32 bits even on a survey's coordinates.
    pub fn on_plot(&self, cell: Position, index: u64) -> [f64; 3] {
        let (place, origin) = (self.in_solid(cell, index), self.export.placing().origin);
        [0, 1, 2].map(|axis| place[axis] - origin[axis])
    }

    pub fn in_table(&self, cell: Position, index: u64) -> [f64; 3] {
        let Export { axes, stack, every, .. } = *self.export;
        let [x, y, z] = cell.map(f64::from);
        let level = if stack { self.first as f64 + (index * every) as f64 } else { z };
        match axes {
            Axes::Cad => self.in_solid(cell, index),
            Axes::Grid => self.export.placing().place([x, y, level]),
        }
    }
}

/// A length without the noise of binary fractions: 0.3, not 0.30000000000000004.
pub(super) struct Tidy(pub f64);

impl fmt::Display for Tidy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 as i64 {
            whole if whole as f64 == self.0 => whole.fmt(f),
            _ => ((self.0 * 1e9).round() / 1e9).fmt(f),
        }
    }
}
