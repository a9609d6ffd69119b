//! The formula that gives a cell of a workbook from the sheet before.

use super::xlsx;
use crate::{
    formats::{
        WriteError,
        sheets::{LOOK_UPS, place},
    },
    life::{CellIndex, Counts, Neighbourhood, Size, Universe},
};

/// Excel's limits.
const MOST_ARGUMENTS: usize = 255;
const LONGEST_FORMULA: usize = 8192;
/// Of all formulas. It keeps the file within what voxlife reads.
const MOST_LETTERS: u64 = 320_000_000;

pub(super) fn address(size: Size, cell: CellIndex) -> String {
    let (row, column) = place(size, cell);
    xlsx::address(row, column)
}

pub(super) struct Formulas<'a> {
    universe: &'a Universe,
    source: String,
    /// The neighbourhood with its middle, as rectangles of offsets: z, the ys, and the xs.
    rectangles: Vec<(i32, [i32; 2], [i32; 2])>,
    /// The next state for a total, in which a live cell counts for more than all its neighbours.
    table: String,
}

impl<'a> Formulas<'a> {
    pub fn new(universe: &'a Universe, sheet: &str) -> Self {
        let (rule, most) = (universe.rule(), universe.most_neighbours());
        let shape = rule.neighbourhood();
        let [across, down, deep] = shape.ranges_in(universe.size()).map(u32::cast_signed);
        let mut rectangles: Vec<(i32, [i32; 2], [i32; 2])> = Vec::new();
        for (z, y) in (-deep..=deep).flat_map(|z| (-down..=down).map(move |y| (z, y))) {
            for xs in
                shape.runs([y, z].map(i32::unsigned_abs), across.unsigned_abs(), universe.is_flat())
            {
                match rectangles.last_mut() {
                    Some((layer, [_, last], same)) if (*layer, *last + 1, *same) == (z, y, xs) => {
                        *last = y
                    }
                    _ => rectangles.push((z, [y; 2], xs)),
                }
            }
        }
        let live = rule.survival().up_to(most).runs().map(|run| run.map(|count| count + most + 1));
        let lives = Counts::of_runs(rule.birth().up_to(most).runs().chain(live));
        let table = if shape.is_wide() {
            lives.runs().map(|[from, to]| format!(",{from},{}", to + 1)).collect()
        } else {
            (0..2 * most + 2).map(|total| if lives.contains(total) { '1' } else { '0' }).collect()
        };
        Self { universe, source: format!("'{sheet}'!"), rectangles, table }
    }

    /// The ranges that hold a cell and its neighbours, each as often as it counts.
    fn ranges(&self, cell: CellIndex) -> Vec<String> {
        let (size, edges, shape) =
            (self.universe.size(), self.universe.edges(), self.universe.rule().neighbourhood());
        if !shape.is_wide() && shape != Neighbourhood::Moore {
            let cells = shape.offsets().filter_map(|offset| edges.beside(cell, offset, size));
            return cells.chain([cell]).map(|cell| address(size, cell)).collect();
        }
        let along = |axis: usize, [from, to]: [i32; 2]| -> Vec<u32> {
            (from..=to).filter_map(|by| edges.along(cell[axis], by, size.sides()[axis])).collect()
        };
        let mut ranges = Vec::new();
        for &(z, ys, xs) in &self.rectangles {
            let (xs, ys) = (along(0, xs), along(1, ys));
            for z in along(2, [z; 2]) {
                for ys in ys.chunk_by(|a, b| a + 1 == *b) {
                    for xs in xs.chunk_by(|a, b| a + 1 == *b) {
                        let [first, last] =
                            [[xs[0], ys[0], z], [xs[xs.len() - 1], ys[ys.len() - 1], z]];
                        ranges.push(format!("{}:{}", address(size, first), address(size, last)));
                    }
                }
            }
        }
        ranges
    }

    pub fn of(&self, cell: CellIndex) -> String {
        let Self { universe, source, table, .. } = self;
        let sums: Vec<_> = self
            .ranges(cell)
            .chunks(MOST_ARGUMENTS)
            .map(|ranges| format!("SUM({source}{})", ranges.join(&format!(",{source}"))))
            .collect();
        let total = format!(
            "{}+{}*{source}{}",
            sums.join("+"),
            universe.most_neighbours(),
            address(universe.size(), cell)
        );
        let [digits, bounds] = LOOK_UPS;
        if universe.rule().is_wide() {
            format!("1-MOD({bounds}{total},{{-1{table}}},1),2)")
        } else {
            format!("VALUE({digits}\"{table}\",1+{total},1))")
        }
    }

    /// Refuses a range whose formulas are too long, for this many sheets of them.
    pub fn check(&self, sheets: u64) -> Result<(), WriteError> {
        let size = self.universe.size();
        // A formula is longest in the middle, or where the world wraps, at a corner.
        let cells = [size.sides().map(|side| side / 2), size.sides().map(|side| side - 1)];
        let longest = cells.map(|cell| self.of(cell).len()).into_iter().fold(0, usize::max);
        let fit = MOST_LETTERS / (longest as u64 * size.cells());
        if sheets > 0 && longest * 11 / 10 > LONGEST_FORMULA {
            WriteError::refuse(
                "at this range a formula would pass a spreadsheet's limit of 8,192 characters",
            )
        } else if sheets > fit {
            WriteError::refuse(format!(
                "at this range, the limit for a workbook of {size} is {fit} steps"
            ))
        } else {
            Ok(())
        }
    }
}
