//! The cells of a print, layer by layer from the bottom, and the plate that they stand on.

use std::ops::Range;

use super::{
    PrintUse,
    layer::{PrintLayer, RowRun, extent},
    parts::{self, Contact},
};
use crate::{
    cad::{Export, Style, generations::Generations},
    formats::WriteError,
    life::{CellIndex, Health, Shading, Universe},
};

const MOST_RUNS: usize = 1 << 26;
/// The cells by which a plate sticks out, at least.
const RIM: i32 = 2;
const LARGEST_PLATE: usize = 1 << 24;
/// In degrees. It is reckoned from cells, so it has some to spare for the skin's own weight.
const TILT: f64 = 18.0;

/// In one 3MF.
pub(in crate::cad) const MOST_TRIANGLES: usize = 1 << 24;

pub(in crate::cad) fn too_many_triangles<T>() -> Result<T, WriteError> {
    WriteError::refuse("the limit for one .3mf is 16,777,216 triangles")
}

/// The faces of a world's cubes that touch no other. Each takes two triangles or more.
fn bare_faces(universe: &Universe) -> u64 {
    let grid = universe.grid();
    let in_row = |(y, z): (u32, u32)| {
        let beside = |y: Option<u32>, z: Option<u32>| y.zip(z).map(|(y, z)| grid.row(0, y, z));
        let others = [beside(y.checked_sub(1), Some(z)), beside(Some(y), z.checked_sub(1))];
        let axes = if grid.size().is_flat() { 1 } else { 2 };
        let in_word = |(index, &word): (usize, &u64)| {
            let across = others[..axes].iter().map(|row| word & !row.map_or(0, |row| row[index]));
            across
                .chain([word & !(word << 1) & !1])
                .map(|bare| u64::from(bare.count_ones()))
                .sum::<u64>()
        };
        grid.row(0, y, z).iter().enumerate().map(in_word).sum::<u64>()
    };
    2 * grid.occupied_rows().map(in_row).sum::<u64>()
}

#[derive(Clone)]
pub(super) struct PrintModel {
    /// The first and the last are not empty.
    pub layers: Vec<PrintLayer>,
    /// The cells of each layer that are lonely, and that are crowded, if those were asked for.
    pub unwell: [Vec<PrintLayer>; 2],
    /// The first layer's place in the world.
    pub first_level: usize,
    /// The ranges of Y and X.
    pub plate: Option<[Range<i32>; 2]>,
}

/// One horizontal layer of a world as it stands in a solid.
fn layer(universe: &Universe, level: u32, keeps: impl Fn(CellIndex) -> bool) -> PrintLayer {
    let size = universe.size();
    let rows = (0..size.upright_sides()[1]).map(|away| {
        if size.is_flat() {
            (size.height() - 1 - away, 0)
        } else {
            (size.height() - 1 - level, away)
        }
    });
    let cells = rows.flat_map(|(y, z)| universe.grid().live_in_row(y, z).map(move |x| [x, y, z]));
    cells
        .filter(|&cell| keeps(cell))
        .map(|cell| size.upright(cell))
        .map(|[x, y, _]| RowRun::cell([y as i32, x as i32]))
        .collect()
}

/// The Y, X and level of the cells' middle.
fn centre(layers: &[PrintLayer]) -> [f64; 3] {
    let mut sums = [0.0; 3];
    let mut cells = 0.0;
    for (level, layer) in layers.iter().enumerate() {
        for run in &layer.0 {
            let middle = [f64::from(run.y), f64::from(run.start + run.end - 1) / 2.0, level as f64];
            (0..3).for_each(|i| sums[i] += middle[i] * run.length() as f64);
            cells += run.length() as f64;
        }
    }
    sums.map(|sum| sum / cells)
}

impl PrintModel {
    pub fn of(run: &mut Generations, purpose: PrintUse) -> Result<Self, WriteError> {
        let with_health = purpose == PrintUse::Bodies { by_health: true };
        if purpose != PrintUse::OneBody && !run.export.one_piece {
            let frame = run.frame;
            let faces = |world: &Universe| world.cropped(frame).as_ref().map_or(0, bare_faces);
            run.look_ahead(MOST_TRIANGLES as u64 / 2, faces, too_many_triangles)?;
        }
        let mut model =
            Self { layers: Vec::new(), unwell: Default::default(), first_level: 0, plate: None };
        let mut runs = 0;
        while let Some((_, universe)) = run.next_generation()? {
            let shading = with_health.then(|| Shading::of(&universe));
            for level in 0..run.frame.size.upright_sides()[2] {
                let all = layer(&universe, level, |_| true);
                runs += all.0.len();
                if runs > MOST_RUNS {
                    return WriteError::refuse(
                        "the limit for a print is 67,108,864 runs of cells along X",
                    );
                }
                model.layers.push(all);
                for (layers, health) in
                    model.unwell.iter_mut().zip([Health::Lonely, Health::Crowded])
                {
                    let unwell = |shading: &Shading| {
                        layer(&universe, level, |cell| shading.health(cell) == health)
                    };
                    layers.push(shading.as_ref().map(unwell).unwrap_or_default());
                }
            }
        }
        if runs == 0 {
            return WriteError::refuse("there are no live cells to make a solid of");
        }
        model.trim();
        Ok(model)
    }

    /// The model in one piece and on its plate, if the export asks for those.
    pub fn finished(self, export: &Export) -> Result<Self, WriteError> {
        let mut model = self;
        if export.one_piece {
            // A plate must not go under a loose speck, and leave the body in the air.
            let body = parts::largest(&model.layers, Contact::Corner);
            model.drop_lowest(body.iter().take_while(|layer| layer.is_empty()).count());
        }
        if export.one_piece && export.style != Style::Struts {
            let plate = export.base.map(|_| PrintLayer::rectangle(&extent(&model.layers[..1])));
            let pile: Vec<PrintLayer> = plate.iter().chain(&model.layers).cloned().collect();
            model.layers = parts::one_piece(&pile, Contact::Corner, plate.is_some())
                .split_off(plate.iter().len());
            model.trim();
        }
        if let Some(thickness) = export.base {
            model.add_plate(export.rise() / export.pitch, thickness / export.pitch)?;
        }
        Ok(model)
    }

    fn drop_lowest(&mut self, count: usize) {
        self.first_level += count;
        for layers in self.unwell.iter_mut().chain([&mut self.layers]) {
            layers.drain(..count);
        }
    }

    /// Drops the empty layers at both ends.
    fn trim(&mut self) {
        while self.layers.pop_if(|layer| layer.is_empty()).is_some() {}
        self.drop_lowest(self.layers.iter().take_while(|layer| layer.is_empty()).count());
    }

    /// A plate that reaches far enough round the centre of mass, with and without loose parts.
    /// Its own weight only helps. Both lengths are in pitches.
    fn add_plate(&mut self, layer_height: f64, thickness: f64) -> Result<(), WriteError> {
        let mut plate = extent(&self.layers[..1]).map(|range| range.start - RIM..range.end + RIM);
        for centre in [centre(&self.layers), centre(&parts::largest(&self.layers, Contact::Corner))]
        {
            let reach = ((centre[2] + 0.5) * layer_height + thickness) * TILT.to_radians().tan();
            for (range, middle) in plate.iter_mut().zip(centre) {
                let [low, high] = [(middle - reach).floor(), (middle + reach).ceil() + 1.0];
                *range = range.start.min(low as i32)..range.end.max(high as i32);
            }
        }
        if plate[0].len().saturating_mul(plate[1].len()) > LARGEST_PLATE {
            return WriteError::refuse("the limit for a base plate is 4096² cells");
        }
        self.plate = Some(plate);
        Ok(())
    }

    /// The cells of one health. Those that fill a cavity count as surviving.
    pub fn of_health(&self, health: Health) -> Vec<PrintLayer> {
        let [lonely, crowded] = &self.unwell;
        let pick = |(level, all): (usize, &PrintLayer)| match health {
            Health::Lonely => all.without(&all.without(&lonely[level])),
            Health::Crowded => all.without(&all.without(&crowded[level])),
            Health::Surviving => all.without(&lonely[level]).without(&crowded[level]),
        };
        self.layers.iter().enumerate().map(pick).collect()
    }
}
