//! A workbook that runs the rule by itself, with a sheet of formulas for each generation.

use std::io::{self, Seek, Write};

use super::{
    formula::{Formulas, address},
    generations::Generations,
    xlsx::{CellStyle, CellValue, Package, SheetLayout, SheetWriter},
};
use crate::{
    formats::{
        WriteError, harmless,
        sheets::{self, SheetKind, place},
    },
    life::{ALIVE, Site, Size, Universe},
};

/// Over all generations. It keeps the file within what voxlife reads, and a spreadsheet usable.
pub(super) const MOST_CELLS: u64 = 1_000_000;
const MOST_GENERATIONS: u64 = 1000;

pub(super) fn check(start: &Universe, generations: u64, every: u64) -> Result<(), WriteError> {
    let size = start.size();
    if start.rule().states() > 2 {
        WriteError::refuse(
            "a workbook holds only 0 and 1, so it cannot run a rule with dying states",
        )
    } else if start.rule().has_shapes() {
        WriteError::refuse(
            "a workbook's formulas count neighbours, so they cannot run a rule of shapes",
        )
    } else if every > 1 && generations > 1 {
        WriteError::refuse(
            "a workbook computes each generation from the one before, so it cannot skip any",
        )
    } else if size.width() > 16_383
        || (u64::from(size.height()) + 1) * u64::from(size.depth()) > 1 << 20
    {
        WriteError::refuse(
            "the world is too large: the limit for a sheet is 16,384 columns and 1,048,576 rows",
        )
    } else if generations > MOST_GENERATIONS || size.cells() * generations > MOST_CELLS {
        let fit = (MOST_CELLS / size.cells()).min(MOST_GENERATIONS);
        WriteError::refuse(format!(
            "the limit for a workbook is 1,000 generations and 1,000,000 cells over all of them; at {size}, {fit} fit"
        ))
    } else {
        let last = SheetKind::Grid.name(start.generation().saturating_add(generations));
        Formulas::new(start, &last).check(generations.saturating_sub(1))
    }
}

fn grid_layout(size: Size) -> SheetLayout {
    let last @ (_, last_column) = place(size, size.sides().map(|side| side - 1));
    let width = if size.width() > 100 { 4.3 } else { 3.5 };
    SheetLayout { widths: vec![(0, 0, 6.7), (1, last_column, width)], board: Some(last) }
}

fn grid_sheet(
    sheet: &mut SheetWriter,
    universe: &Universe,
    before: Option<&Universe>,
) -> io::Result<()> {
    let size = universe.size();
    let expected = before.cloned().map(|mut universe| {
        universe.step();
        universe
    });
    let formulas =
        Formulas::new(universe, &SheetKind::Grid.name(universe.generation().saturating_sub(1)));
    for cell @ [x, y, z] in size.indices() {
        let (row, column) = place(size, cell);
        let state = universe.grid().get(cell);
        if x == 0 && y == 0 {
            sheet.put(
                (row - 1, 0),
                CellValue::Text(&sheets::layer_label(size, z)),
                CellStyle::Ruler,
            )?;
            for x in (0..size.width()).filter(|_| z == 0) {
                sheet.put((0, x as u16 + 1), CellValue::Number(x.into()), CellStyle::Ruler)?;
            }
        }
        if x == 0 {
            sheet.put((row, 0), CellValue::Number(y.into()), CellStyle::Ruler)?;
        }
        // A cell that was edited in the run, or that the site decides, is written as if typed over.
        if universe.forced(cell).is_some()
            || expected.as_ref().is_none_or(|expected| expected.grid().get(cell) != state)
        {
            sheet.put((row, column), CellValue::Number(state.into()), CellStyle::Plain)?;
            continue;
        }
        let text = formulas.of(cell);
        sheet.put((row, column), CellValue::Formula(&text, state.into()), CellStyle::Plain)?;
    }
    Ok(())
}

fn list_sheet(sheet: &mut SheetWriter, universe: &Universe, run: &Generations) -> io::Result<()> {
    let size = universe.size();
    let generation = universe.generation();
    let source = SheetKind::Grid.name(generation);
    for (column, name) in (0..).zip(["x", "y", "z", "alive"]).filter(|_| !size.is_flat()) {
        sheet.put((0, column), CellValue::Text(name), CellStyle::Plain)?;
    }
    let (first_row, columns, scale) =
        if size.is_flat() { (0, 2, run.placement.plot.pitch[2]) } else { (1, 3, 1.0) };
    let times = if scale == 1.0 { String::new() } else { format!("*{scale}") };
    for (row, cell) in (first_row..).zip(size.indices()) {
        for (column, value) in
            (0..columns).zip(run.in_table(run.frame.place(cell), 0).map(|at| at.1))
        {
            sheet.put((row, column), CellValue::Number(value), CellStyle::Plain)?;
        }
        let result = f64::from(universe.grid().get(cell) == ALIVE) * scale;
        let formula = format!("'{source}'!{}{times}", address(size, cell));
        sheet.put((row, columns), CellValue::Formula(&formula, result), CellStyle::Plain)?;
    }
    Ok(())
}

/// Everything here is written as a string, which no spreadsheet takes for a formula.
fn about_sheet(sheet: &mut SheetWriter, universe: &Universe, run: &Generations) -> io::Result<()> {
    let (site, is_endless) = (universe.site(), run.start.is_endless());
    let version = if site.is_some() || is_endless { sheets::VERSION } else { sheets::OF_A_BOX };
    let [x, y, z] = run.frame.origin;
    let more = [
        is_endless.then(|| (sheets::ORIGIN, format!("{x},{y},{z}"))),
        site.and_then(Site::envelope).map(|shape| (sheets::SHAPE, shape.name().into())),
        universe.plot().map(|plot| (sheets::PLOT, plot.to_string())),
    ];
    let rows = [ (sheets::MARK, version.to_string()),
        (sheets::SIZE, universe.size().to_string()),
        (sheets::RULE, universe.rule().to_string()),
        (sheets::EDGES, run.start.edges().to_string()),
        ("To edit", "Type 0 or 1 over any cell of a Gen sheet, and all later generations follow.".into()),
        ("To go back", "Open this file in voxlife, or save an XYZ sheet as CSV for a CAD program.".into()),
        ("Formulas", if universe.rule().is_wide() { "The numbers in MATCH are the totals at which life starts and stops: first for an empty cell, then for a live one." } else { "The digits in MID give the next state for each neighbour count: first for an empty cell, then for a live one." }.into()),
    ];
    let comments = run
        .export
        .comments
        .iter()
        .take(10_000)
        .map(|comment| (sheets::COMMENT, harmless(comment).chars().take(8000).collect()));

    for (row, (key, value)) in
        (0..).zip(rows.into_iter().chain(more.into_iter().flatten()).chain(comments))
    {
        sheet.put((row, 0), CellValue::Text(key), CellStyle::Bold)?;
        sheet.put((row, 1), CellValue::Text(&value), CellStyle::Plain)?;
    }
    Ok(())
}

pub(super) fn write(
    run: &mut Generations,
    out: &mut (impl Write + Seek),
) -> Result<(), WriteError> {
    let mut book = Package::new(out);
    let mut before = None::<Universe>;
    while let Some((_, universe)) = run.next_generation()? {
        if before.as_ref().is_some_and(|before| {
            (before.rule(), before.edges(), before.site())
                != (universe.rule(), universe.edges(), universe.site())
        }) {
            let at = universe.generation();
            return WriteError::refuse(format!(
                "a workbook runs one rule in one site, and this run changes at generation {at}"
            ));
        }
        let [grid, list] =
            [SheetKind::Grid, SheetKind::List].map(|sheet| sheet.name(universe.generation()));
        book.add_sheet(grid, &grid_layout(run.frame.size), |sheet| {
            grid_sheet(sheet, &universe, before.as_ref())
        })?;
        book.add_sheet(list, &SheetLayout::default(), |sheet| list_sheet(sheet, &universe, run))?;
        before = Some(universe);
    }
    if let Some(last) = before {
        for (part, name) in sheets::PARTS {
            if let Some(cells) = last.site().and_then(|site| site.part(part)) {
                let cells = Universe::new(cells.clone(), last.rule(), last.edges())
                    .or_else(WriteError::refuse)?;
                book.add_sheet(name.into(), &grid_layout(run.frame.size), |sheet| {
                    grid_sheet(sheet, &cells, None)
                })?;
            }
        }
        let layout = SheetLayout { widths: vec![(0, 0, 18.7), (1, 1, 100.7)], board: None };
        book.add_sheet(sheets::ABOUT.into(), &layout, |sheet| about_sheet(sheet, &last, run))?;
    }
    Ok(book.finish()?)
}
