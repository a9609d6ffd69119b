//! Bare tables of numbers, as CAD importers want them.

use std::io::Write;

use super::generations::{Generations, Tidy};
use crate::formats::{Layout, WriteError};

pub(super) fn write(
    run: &mut Generations,
    separator: u8,
    out: &mut impl Write,
) -> Result<(), WriteError> {
    let gap = char::from(separator);
    while let Some((index, universe)) = run.next_generation()? {
        let grid = universe.grid();
        let mut point = |point: [f64; 3]| {
            let [x, y, z] = point.map(Tidy);
            writeln!(out, "{x}{gap}{y}{gap}{z}")
        };
        let rows = 0..grid.size().height();
        match run.export.layout {
            Layout::Points => {
                grid.live_cells().try_for_each(|cell| point(run.in_table(cell, index)))?
            }
            Layout::Heights => {
                for y in rows {
                    for (x, alive) in (0..).zip(grid.live_row(y, 0)) {
                        let [x, y, _] = run.in_table([x, y, 0], index);
                        point([x, y, f64::from(alive) * run.export.pitch])?;
                    }
                }
            }
            Layout::Grid => {
                for y in rows {
                    let cells =
                        grid.live_row(y, 0).flat_map(|alive| [separator, b'0' + u8::from(alive)]);
                    out.write_all(&cells.skip(1).chain([b'\n']).collect::<Vec<_>>())?;
                }
            }
        }
    }
    Ok(())
}
