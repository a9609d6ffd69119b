//! The generations that go into one file, and where their cells lie in CAD space.

use std::{collections::VecDeque, fmt};

use super::Export;
use crate::{
    formats::{Axes, Format, Holds, Legend, WriteError},
    life::{CellIndex, Frame, Place, Placement, Universe, minus},
};

pub(super) struct Generations<'a> {
    pub export: &'a Export,
    format: Format,
    /// The first of them, as it came.
    pub start: Universe,
    /// The box that their cells are taken from.
    pub frame: Frame,
    pub placement: Placement,
    pub count: u64,
    done: u64,
    source: &'a mut dyn Iterator<Item = Universe>,
    /// Those that were taken from the source, and are still to be written.
    ahead: VecDeque<Universe>,
    pub notes: Vec<String>,
    /// The settings that the file has no room for.
    pub lost: Option<Legend>,
}

const MOST_BYTES_AHEAD: usize = 128 << 20;

impl<'a> Generations<'a> {
    pub fn new(
        export: &'a Export,
        format: Format,
        frame: Frame,
        count: u64,
        source: &'a mut dyn Iterator<Item = Universe>,
    ) -> Result<Self, WriteError> {
        let start = source.next().ok_or(WriteError::Cancelled)?;
        let placement = export.placement(format, &start, frame);
        let (ahead, notes) = (VecDeque::from([start.clone()]), Vec::new());
        Ok(Self {
            export,
            format,
            start,
            frame,
            placement,
            count,
            done: 0,
            source,
            ahead,
            notes,
            lost: None,
        })
    }

    /// All that brings the file back as its world.
    pub fn legend(&self) -> Legend {
        let Legend { pitch, rise, plot, .. } = self.export.spacing();
        Legend { pitch, rise, plot, ..Legend::of_frame(&self.start, self.placement.frame) }
    }

    /// The same for a print. Of a stack, that is no world of its run.
    pub fn print_legend(&self) -> Legend {
        if self.export.stack { self.export.spacing() } else { self.legend() }
    }

    /// What a drawing or a model says of itself: the comments, and then the legend.
    pub fn remarks(&self) -> Vec<String> {
        self.export.comments.iter().cloned().chain([self.legend().to_string()]).collect()
    }

    /// Refuses before the work if the generations' sizes add up to more than `most`, as far as they
    /// fit in memory.
    pub fn look_ahead(
        &mut self,
        most: u64,
        size_of: impl Fn(&Universe) -> u64,
        refusal: impl Fn() -> Result<(), WriteError>,
    ) -> Result<(), WriteError> {
        let (mut total, mut bytes) = (0_u64, 0);
        for index in 0..self.count as usize {
            if index == self.ahead.len() {
                self.ahead.push_back(self.source.next().ok_or(WriteError::Cancelled)?);
            }
            total = total.saturating_add(size_of(&self.ahead[index]));
            bytes += self.ahead[index].bytes() + std::mem::size_of::<Universe>();
            if total > most {
                return refusal();
            } else if bytes > MOST_BYTES_AHEAD {
                break;
            }
        }
        Ok(())
    }

    /// The next generation as it came, with its index in the file.
    pub fn next_world(&mut self) -> Result<Option<(u64, Universe)>, WriteError> {
        if self.done == self.count {
            return Ok(None);
        }
        let world =
            self.ahead.pop_front().or_else(|| self.source.next()).ok_or(WriteError::Cancelled)?;
        if world.size() != self.start.size() {
            return WriteError::refuse("the world changes its size during the run");
        }
        if self.notes.is_empty()
            && !self.format.holds(Holds::DyingCells)
            && world.whole_dying().bits() > 0
        {
            self.notes.push("only live cells are written, not dying ones".into());
        }
        self.done += 1;
        Ok(Some((self.done - 1, world)))
    }

    /// The same as a box of the frame's size.
    pub fn next_generation(&mut self) -> Result<Option<(u64, Universe)>, WriteError> {
        let Some((index, world)) = self.next_world()? else { return Ok(None) };
        Ok(Some((index, world.cropped(self.frame).or_else(WriteError::refuse)?)))
    }

    /// The name of a generation's layer or node.
    pub fn name(&self, index: u64) -> String {
        format!("GEN_{}", self.export.padded(self.start.generation(), index))
    }

    /// A place in cells along CAD's axes. In a stack, each generation lies one level up.
    fn upright(&self, place: Place, index: u64) -> Place {
        let [x, y, z] = self.placement.upright(place);
        [x, y, if self.export.stack { index.into() } else { z }]
    }

    pub fn in_solid(&self, cell: CellIndex, index: u64) -> [f64; 3] {
        self.placement.plot.place(self.upright(self.frame.place(cell), index).map(|at| at as f64))
    }

    /// The same from the plot's origin, which is precise in 32 bits even on a survey's coordinates.
    pub fn on_plot(&self, cell: CellIndex, index: u64) -> [f64; 3] {
        let (place, origin) = (self.in_solid(cell, index), self.placement.plot.origin);
        [0, 1, 2].map(|axis| place[axis] - origin[axis])
    }

    /// Each coordinate of a place in a table: in cells, and in the table's units.
    pub fn in_table(&self, place: Place, index: u64) -> [(i128, f64); 3] {
        let Export { axes, stack, every, .. } = *self.export;
        let [x, y, z] = minus(place, self.placement.frame.origin);
        let generation = i128::from(self.start.generation()) + i128::from(index * every);
        let cells = match axes {
            Axes::Cad => self.upright(place, index),
            Axes::Grid => [x, y, if stack { generation } else { z }],
        };
        let point = self.placement.plot.place(cells.map(|at| at as f64));
        [0, 1, 2].map(|axis| (cells[axis], point[axis]))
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
