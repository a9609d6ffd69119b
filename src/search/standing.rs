//! How well a form would do as a building: it rests on the ground, in one piece, and has floors.

use std::collections::HashSet;

use rayon::prelude::*;

use super::find::ramp;
use crate::life::{ALIVE, CellIndex, Grid, Massing, Region, Setup, Soup, Universe};

/// Where `voxlife run` ends by default.
const JUDGED_AT: u64 = 100;
/// Starts are tried until they add up to this many cells, but at least a few.
const CELLS_TO_TRY: u64 = 2_000_000;

/// The measures of a form. Each share runs from 0 to 1.
#[derive(Clone, Copy, Debug)]
pub struct Stance {
    /// Of all levels, in the plot's units.
    pub floor_area: f64,
    /// The share of the cells that are joined by faces to the largest piece.
    joined: f64,
    /// Whether that piece has every cell that is not fixed.
    is_one_piece: bool,
    /// The cells that rest on the ground or on a wall, for each cell of the largest floor.
    footing: f64,
    /// The share of the cells that have something under them.
    supported: f64,
    /// The share of the roofs that are level with their neighbours both ways.
    level: f64,
    /// The shares of the site's cells and of its height that it takes.
    fill: f64,
    height: f64,
    /// The share of the fixed cells, such as a core's, that it touches.
    served: f64,
    /// The number of different floors.
    setbacks: usize,
}

fn moved(mut cell: CellIndex, axis: usize, by: i32) -> CellIndex {
    cell[axis] = cell[axis].wrapping_add_signed(by);
    cell
}

/// The largest set of cells that are joined by faces.
fn largest_piece(cells: &Grid) -> Vec<CellIndex> {
    let (mut left, mut largest) = (cells.clone(), Vec::new());
    for first in cells.live_cells() {
        if left.get(first) != ALIVE {
            continue;
        }
        left.set(first, 0);
        let (mut piece, mut done) = (vec![first], 0);
        while let Some(&cell) = piece.get(done) {
            done += 1;
            for next in (0..6).map(|face| moved(cell, face / 2, if face % 2 == 0 { 1 } else { -1 }))
            {
                if left.get(next) == ALIVE {
                    left.set(next, 0);
                    piece.push(next);
                }
            }
        }
        if piece.len() > largest.len() {
            largest = piece;
        }
    }
    largest
}

impl Stance {
    /// `None` if the rule has left no cell of its own.
    pub fn of(world: &Universe) -> Option<Self> {
        let (live, site) = (world.grid().live(), world.site_or_open());
        let grown = live.clone().without(site.held_cells());
        let [top, bottom] = grown.bounds().map(|cells| [cells.min[1], cells.max[1]])?;
        let is_open = |cell: CellIndex| {
            site.open_cells()
                .map_or(cell[1] < world.size().height(), |open| open.get(cell) == ALIVE)
        };
        // y points down.
        let is_grounded = |&cell: &CellIndex| !is_open(moved(cell, 1, 1));
        let is_supported =
            |cell: &CellIndex| is_grounded(cell) || live.get(moved(*cell, 1, 1)) == ALIVE;
        let roofs = grown.bare_faces(&live, 1, false);
        let is_level = |&cell: &CellIndex| {
            [0, 2]
                .iter()
                .all(|&axis| [-1, 1].iter().any(|&by| roofs.get(moved(cell, axis, by)) == ALIVE))
        };
        let mut floors = vec![0_u32; world.size().height() as usize];
        for [_, y, _] in grown.live_cells() {
            floors[y as usize] += 1;
        }
        let is_served = |&cell: &CellIndex| {
            [(0, -1), (0, 1), (2, -1), (2, 1)]
                .iter()
                .any(|&(axis, by)| grown.get(moved(cell, axis, by)) == ALIVE)
        };
        let served = site.held_cells().map_or(1.0, |fixed| {
            fixed.live_cells().filter(is_served).count() as f64 / fixed.population().max(1) as f64
        });
        let piece = largest_piece(&live);
        let count = grown.population() as f64;
        let open = site.open_cells();
        let room_height =
            open.and_then(Grid::bounds).map_or(world.size().height(), |room| room.sides()[1]);
        Some(Self {
            floor_area: Massing::of(world, None).floor_areas.iter().sum(),
            joined: piece.len() as f64 / live.population() as f64,
            is_one_piece: piece.iter().filter(|&&cell| grown.get(cell) == ALIVE).count() as u64
                == grown.population(),
            footing: grown.live_cells().filter(is_grounded).count() as f64
                / f64::from(*floors.iter().max()?),
            supported: grown.live_cells().filter(is_supported).count() as f64 / count,
            level: roofs.live_cells().filter(is_level).count() as f64
                / roofs.population().max(1) as f64,
            fill: count / open.map_or(world.size().cells(), Grid::population) as f64,
            height: f64::from(bottom - top + 1) / f64::from(room_height),
            served,
            setbacks: floors.into_iter().filter(|&floor| floor > 0).collect::<HashSet<_>>().len(),
        })
    }

    /// From 0, for what would not stand, to 1. `wanted` is a floor area.
    pub fn score(&self, wanted: Option<f64>) -> f64 {
        let stands = f64::from(self.is_one_piece)
            * ramp(self.joined, 0.9, 1.0).max(0.1)
            * ramp(self.footing, 0.35, 0.8)
            * ramp(self.supported, 0.85, 0.97);
        let size = match wanted {
            Some(wanted) => ramp((self.floor_area / wanted).ln().abs(), 0.14, 0.02),
            None => {
                ramp(self.fill, 0.05, 0.22)
                    * ramp(self.fill, 0.8, 0.45)
                    * (0.3 + 0.7 * ramp(self.height, 0.3, 0.8))
            }
        };
        stands
            * size
            * (0.4 + 0.6 * ramp(self.served, 0.3, 0.9))
            * (0.2 + 0.8 * ramp(self.level, 0.3, 0.7))
            * (0.4 + 0.6 * ramp(self.setbacks as f64, 1.0, 8.0))
    }

    /// Forms that differ in this look different.
    pub(super) fn niche(&self) -> [u8; 5] {
        [
            self.height * 4.0,
            self.fill * 8.0,
            self.level * 5.0,
            self.setbacks as f64 / 3.0,
            self.footing * 4.0,
        ]
        .map(|mark| mark as u8)
    }

    /// One word for its shape.
    pub(super) fn kind(&self) -> &'static str {
        if self.height > 0.75 && self.fill / self.height < 0.35 {
            "tower"
        } else if self.level < 0.7 {
            "steps"
        } else {
            "blocks"
        }
    }
}

/// The start of this rule that stands best on its plot, if any stands.
pub(super) fn standing_start(setup: &Setup) -> Option<Setup> {
    let tries =
        (CELLS_TO_TRY / setup.size.cells() / if setup.rule.is_wide() { 4 } else { 1 }).clamp(6, 96);
    let judged = (0..tries).into_par_iter().filter_map(|index| {
        let percent = [1.0, 0.6, 1.4, 2.0][index as usize % 4] * setup.soup.percent;
        let soup = Soup {
            region: Region::Building,
            ..Soup::new(percent.round().clamp(1.0, 90.0), setup.soup.seed.wrapping_add(index))
        };
        let start = Setup { soup, ..setup.clone() };
        let mut world = start.universe().ok()?;
        world.advance(JUDGED_AT);
        Some((Stance::of(&world)?.score(None), start))
    });
    judged
        .filter(|(score, _)| *score > 0.0)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, start)| start)
}
