//! Bare tables of numbers, as CAD importers want them.

use std::io::Write;

use super::generations::{Generations, Tidy};
use crate::{
    formats::{Layout, WriteError, check_listing},
    life::ALIVE,
};

/// A coordinate that counts cells is exact however far out.
fn spelled((cells, value): (i128, f64)) -> String {
    if cells as f64 == value { cells.to_string() } else { Tidy(value).to_string() }
}

pub(super) fn write(
    run: &mut Generations,
    separator: u8,
    out: &mut impl Write,
) -> Result<(), WriteError> {
    let gap = char::from(separator);
    while let Some((index, world)) = run.next_world()? {
        if run.export.layout == Layout::Points {
            check_listing(&world)?;
            for (place, _) in world.cells().filter(|(_, state)| *state == ALIVE) {
                let [x, y, z] = run.in_table(place, index).map(spelled);
                writeln!(out, "{x}{gap}{y}{gap}{z}")?;
            }
            continue;
        }
        let grid = world.cells_in(run.frame).or_else(WriteError::refuse)?;
        for y in 0..grid.size().height() {
            if run.export.layout == Layout::Grid {
                let cells =
                    grid.live_row(y, 0).flat_map(|alive| [separator, b'0' + u8::from(alive)]);
                out.write_all(&cells.skip(1).chain([b'\n']).collect::<Vec<_>>())?;
                continue;
            }
            for (x, alive) in (0..).zip(grid.live_row(y, 0)) {
                let [x, y, _] = run.in_table(run.frame.place([x, y, 0]), index).map(spelled);
                let height = Tidy(f64::from(alive) * run.placement.plot.pitch[2]);
                writeln!(out, "{x}{gap}{y}{gap}{height}")?;
            }
        }
    }
    Ok(())
}
