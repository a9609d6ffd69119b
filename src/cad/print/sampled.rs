//! A skin round a field that is sampled several times a cell: the smooth style, and struts.

use std::ops::Range;

use super::{
    Emit,
    layer::{PrintLayer, RowRun, extent},
    marching::{SampleLattice, SampleSlice},
    model::PrintModel,
    parts::{self, Contact},
};
use crate::formats::WriteError;

const MOST_CELLS: usize = 1 << 26;
const WIDEST: usize = 1 << 20;
/// The cells by which a field reaches past those that make it.
const MARGIN: i32 = 3;
/// The gap between a body's last slice and the empty one that closes it, in steps.
pub(super) const LID: f64 = 1.0 / 32.0;
/// The radius of a plate's corners, in cells.
const ROUNDING: f32 = 1.5;

/// A slice that is being drawn. Places are Y and X in samples.
pub(super) struct SliceDraft<'a> {
    lattice: &'a SampleLattice,
    pub values: Vec<f32>,
}

impl SliceDraft<'_> {
    pub fn blank(&self, value: f32) -> Self {
        Self { lattice: self.lattice, values: vec![value; self.values.len()] }
    }

    /// Changes the samples within `reach` of a place, given their Y and X from that place.
    pub fn around(&mut self, place: [i32; 2], reach: i32, change: impl Fn(&mut f32, [i32; 2])) {
        let [row, column] = [0, 1].map(|i| place[i] - self.lattice.first[i]);
        for y in -reach..=reach {
            let first = (row + y) as usize * self.lattice.columns + (column - reach) as usize;
            self.values[first..]
                .iter_mut()
                .zip(-reach..=reach)
                .for_each(|(value, x)| change(value, [y, x]));
        }
    }
}

pub(super) trait Field {
    /// The samples from one cell to the next, along every axis.
    fn density(&self) -> i32;

    /// The slices that can hold anything, counted from the middle of the first layer.
    fn slices(&self) -> Range<i32>;

    /// Overwrites a sheet with values that are positive inside.
    fn draw(&self, slice: i32, sheet: &mut SliceDraft);
}

pub(super) struct Sampled<'a> {
    field: Box<dyn Field + 'a>,
    model: &'a PrintModel,
    lattice: SampleLattice,
    layer_height: f64,
    /// The samples inside, from the plate's if there is one, as they are to be printed.
    pub pile: Vec<PrintLayer>,
}

impl<'a> Sampled<'a> {
    pub fn check(model: &PrintModel) -> Result<[Range<i32>; 2], WriteError> {
        let plate = model.plate.as_ref().map(PrintLayer::rectangle);
        let [ys, xs] = extent(model.layers.iter().chain(&plate));
        let area = ys.len() * xs.len();
        if area > WIDEST || area * model.layers.len() > MOST_CELLS {
            return WriteError::refuse(
                "the limit for struts and smooth skins is a box of 400³ cells, and 1024² across",
            );
        }
        Ok([ys, xs])
    }

    pub fn new(
        field: Box<dyn Field + 'a>,
        model: &'a PrintModel,
        [pitch, layer_height]: [f64; 2],
        one_piece: bool,
        proceed: impl Fn() -> Result<(), WriteError>,
    ) -> Result<Self, WriteError> {
        let density = field.density();
        let ranges = Self::check(model)?
            .map(|cells| (cells.start - MARGIN) * density..(cells.end + MARGIN) * density);
        let lattice = SampleLattice {
            first: [ranges[0].start, ranges[1].start],
            rows: ranges[0].len(),
            columns: ranges[1].len(),
            step: pitch / f64::from(density),
        };
        let mut sampled = Self { field, model, lattice, layer_height, pile: Vec::new() };
        let mut pile: Vec<PrintLayer> =
            sampled.plate().iter().map(|values| sampled.inside(values)).collect();
        let mut sheet = sampled.sheet();
        for slice in sampled.field.slices() {
            proceed()?;
            sampled.field.draw(slice, &mut sheet);
            pile.push(sampled.inside(&sheet.values));
        }
        sampled.pile = if one_piece {
            parts::one_piece(&pile, Contact::Edge, model.plate.is_some())
        } else {
            pile
        };
        Ok(sampled)
    }

    pub fn sheet(&self) -> SliceDraft<'_> {
        SliceDraft {
            lattice: &self.lattice,
            values: vec![-1.0; self.lattice.rows * self.lattice.columns],
        }
    }

    fn inside(&self, values: &[f32]) -> PrintLayer {
        let rows = (0..).zip(values.chunks(self.lattice.columns));
        rows.flat_map(|(y, row)| {
            (0..)
                .zip(row)
                .filter(|(_, value)| **value > 0.0)
                .map(move |(x, _)| RowRun::cell([y, x]))
        })
        .collect()
    }

    /// A rectangle with round corners.
    fn plate(&self) -> Option<Vec<f32>> {
        let plate = self.model.plate.as_ref()?;
        let past_core = |axis: usize, sample: usize| {
            let at = (self.lattice.first[axis] + sample as i32) as f32
                / self.field.density() as f32
                + 0.5;
            (plate[axis].start as f32 - at).max(at - plate[axis].end as f32) + ROUNDING
        };
        let SampleLattice { rows, columns, .. } = self.lattice;
        let value = |index| {
            ROUNDING
                - past_core(0, index / columns)
                    .max(0.0)
                    .hypot(past_core(1, index % columns).max(0.0))
        };
        Some((0..rows * columns).map(value).collect())
    }

    fn height(&self, slice: i32) -> f64 {
        (self.model.first_level as f64 + f64::from(slice) / f64::from(self.field.density()))
            * self.layer_height
    }

    /// The slices that belong to some of the model's layers. Neighbouring bands share one.
    pub fn slices_of(&self, levels: Range<usize>) -> Range<i32> {
        let all = self.field.slices();
        let density = self.field.density();
        let floor = |level: usize| (level as i32 * density - density / 2).max(all.start);
        floor(levels.start)..if levels.end < self.model.layers.len() {
            floor(levels.end) + 1
        } else {
            all.end
        }
    }

    /// Emits the skin of a plate of this thickness, and of some slices. `trim` may cut each back.
    pub fn skin(
        &self,
        base: Option<f64>,
        slices: Range<i32>,
        trim: impl Fn(i32, &mut SliceDraft),
        emit: &mut Emit,
    ) -> Result<(), WriteError> {
        let lid = LID * self.lattice.step;
        let floor = self.height(slices.start);
        let mut last =
            SampleSlice { height: floor - base.unwrap_or(0.0) - lid, values: self.sheet().values };
        let mut add = |height: f64, values: Vec<f32>| {
            let slice = SampleSlice { height, values };
            self.lattice.march([&last, &slice], emit)?;
            last = slice;
            Ok::<_, WriteError>(())
        };
        let mut top = floor - lid;
        if let Some((thickness, plate)) = base.zip(self.plate()) {
            add((floor - thickness).min(top - lid), plate.clone())?;
            add(top, plate)?;
        }
        let first = self.field.slices().start - i32::from(self.model.plate.is_some());
        for slice in slices {
            let mut sheet = self.sheet();
            self.field.draw(slice, &mut sheet);
            let drawn = self.inside(&sheet.values);
            let wanted = &self.pile[(slice - first) as usize];
            for (samples, value) in [(drawn.without(wanted), -1.0), (wanted.without(&drawn), 1.0)] {
                samples.cells().for_each(|[y, x]| {
                    sheet.values[y as usize * self.lattice.columns + x as usize] = value
                });
            }
            trim(slice, &mut sheet);
            top = self.height(slice);
            add(top, sheet.values)?;
        }
        add(top + lid, self.sheet().values)
    }
}
