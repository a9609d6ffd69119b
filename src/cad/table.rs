//! Bare tables of numbers, as CAD importers want them.

use std::io::Write;

use super::{
    Export,
    generations::{Generations, Tidy},
};
use crate::{
    formats::{Axes, Layout, WriteError, check_listing},
    life::{ALIVE, Place, Size},
};

/// A place of endless space, as `Generations::in_table` gives a box's. At a pitch of 1 it is exact
/// however far out.
fn of_place(run: &Generations, home: Size, [x, y, z]: Place, index: u64) -> [String; 3] {
    let Export { axes, stack, every, .. } = *run.export;
    let up = i128::from(home.height()) - 1 - y;
    let cells = match axes {
        Axes::Grid => {
            [x, y, if stack { i128::from(run.first) + i128::from(index * every) } else { z }]
        }
        Axes::Cad if home.is_flat() => [x, up, if stack { index.into() } else { 0 }],
        Axes::Cad => [x, z, up],
    };
    let pitches = run.export.placing().pitch;
    [0, 1, 2].map(|axis| match pitches[axis] {
        1.0 => cells[axis].to_string(),
        pitch => Tidy(cells[axis] as f64 * pitch).to_string(),
    })
}

pub(super) fn write(
    run: &mut Generations,
    separator: u8,
    out: &mut impl Write,
) -> Result<(), WriteError> {
    let gap = char::from(separator);
    while let Some((index, universe)) = run.next_generation()? {
        if let Some(tree) = universe.tree().filter(|_| run.export.layout == Layout::Points) {
            check_listing(tree)?;
            let mut live = tree.sorted_cells().filter(|(_, state)| *state == ALIVE);
            live.try_for_each(|(place, _)| {
                let [x, y, z] = of_place(run, universe.home(), place, index);
                writeln!(out, "{x}{gap}{y}{gap}{z}")
            })?;
            continue;
        }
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
