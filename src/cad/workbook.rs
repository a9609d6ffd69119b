//! A workbook that runs the rule by itself, with a sheet of formulas for each generation.

use std::io::{self, Write};

use rust_xlsxwriter::{
    ConditionalFormatCell, ConditionalFormatCellRule, Format, FormatAlign, Formula, Workbook,
    Worksheet, XlsxError, utility::row_col_to_cell,
};

use super::generations::Generations;
use crate::{
    formats::{
        WriteError, harmless,
        sheets::{self, Sheet, place},
    },
    life::{ALIVE, Counts, Neighbourhood, Position, Size, Universe},
};

/// Over all generations. It keeps the file within what voxlife reads, and a spreadsheet usable.
const MOST_CELLS: u64 = 1_000_000;
const MOST_GENERATIONS: u64 = 1000;

pub(super) fn check(start: &Universe, generations: u64, every: u64) -> Result<(), WriteError> {
    let size = start.size();
    if start.rule().states() > 2 {
        WriteError::refuse(
            "a workbook holds only 0 and 1, so it cannot run a rule with dying states",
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
        Ok(())
    }
}

fn address(size: Size, cell: Position) -> String {
    let (row, column) = place(size, cell);
    row_col_to_cell(row, column)
}

/// The ranges that hold a cell and its neighbours, each as often as it counts.
fn block_around(universe: &Universe, cell: Position) -> Vec<String> {
    let size = universe.size();
    let shape = universe.rule().neighbourhood();
    let step = |axis: usize, by| universe.edges().neighbour(cell[axis], by, size.sides()[axis]);
    if shape != Neighbourhood::Moore {
        let cells =
            shape.offsets().filter_map(|[x, y, z]| Some([step(0, x)?, step(1, y)?, step(2, z)?]));
        return cells.chain([cell]).map(|cell| address(size, cell)).collect();
    }
    let [xs, ys, zs] =
        [0, 1, 2].map(|axis| (-1..=1).filter_map(|by| step(axis, by)).collect::<Vec<_>>());
    let mut ranges = Vec::new();
    for &z in &zs {
        for ys in ys.chunk_by(|a, b| a + 1 == *b) {
            for xs in xs.chunk_by(|a, b| a + 1 == *b) {
                let last = [xs[xs.len() - 1], ys[ys.len() - 1], z];
                ranges.push(format!(
                    "{}:{}",
                    address(size, [xs[0], ys[0], z]),
                    address(size, last)
                ));
            }
        }
    }
    ranges
}

/// The rule as digits: for each count, the next state of an empty cell, then the same for a live one.
fn outcomes(universe: &Universe) -> String {
    let rule = universe.rule();
    let counts = 0..=universe.most_neighbours();
    let digits =
        |set: Counts| counts.clone().map(move |count| if set.contains(count) { '1' } else { '0' });
    digits(rule.birth()).chain(digits(rule.survival())).collect()
}

fn grid_sheet(
    sheet: &mut Worksheet,
    universe: &Universe,
    before: Option<&Universe>,
) -> Result<(), XlsxError> {
    let size = universe.size();
    let ruler = Format::new()
        .set_font_color("#6B7280")
        .set_background_color("#EEF0F3")
        .set_align(FormatAlign::Center);
    let (last_row, last_column) = place(size, size.sides().map(|side| side - 1));
    sheet.set_name(Sheet::Grid.name(universe.generation()))?.set_freeze_panes(1, 1)?;
    sheet
        .set_column_range_width(1, last_column, if size.width() > 100 { 3.6 } else { 2.8 })?
        .set_column_width(0, 6)?;
    for (value, format) in [
        (1, Format::new().set_background_color("#2FBF71")),
        (0, Format::new().set_font_color("#D0D4DA")),
    ] {
        let shading =
            ConditionalFormatCell::new().set_rule(ConditionalFormatCellRule::EqualTo(value));
        sheet.add_conditional_format(1, 1, last_row, last_column, &shading.set_format(format))?;
    }
    for x in 0..size.width() {
        sheet.write_with_format(0, x as u16 + 1, x, &ruler)?;
    }
    let expected = before.cloned().map(|mut universe| {
        universe.step();
        universe
    });
    let table = outcomes(universe);
    let weight = universe.most_neighbours();
    let source = format!("'{}'!", Sheet::Grid.name(universe.generation().saturating_sub(1)));
    for cell @ [x, y, z] in size.positions() {
        let (row, column) = place(size, cell);
        let state = universe.grid().get(cell);
        if x == 0 && y == 0 {
            sheet.write_with_format(row - 1, 0, sheets::layer_label(size, z), &ruler)?;
        }
        if x == 0 {
            sheet.write_with_format(row, 0, y, &ruler)?;
        }
        // A cell that was edited in the run is written as if typed over.
        if expected.as_ref().is_none_or(|expected| expected.grid().get(cell) != state) {
            sheet.write(row, column, state)?;
            continue;
        }
        let block = block_around(universe, cell).join(&format!(",{source}"));
        let text = format!(
            "VALUE({}\"{table}\",1+SUM({source}{block})+{weight}*{source}{},1))",
            sheets::LOOK_UP,
            address(size, cell)
        );
        sheet.write_formula(row, column, Formula::new(text).set_result(state.to_string()))?;
    }
    Ok(())
}

fn list_sheet(
    sheet: &mut Worksheet,
    universe: &Universe,
    run: &Generations,
) -> Result<(), XlsxError> {
    let size = universe.size();
    let generation = universe.generation();
    let source = Sheet::Grid.name(generation);
    sheet.set_name(Sheet::List.name(generation))?;
    if !size.is_flat() {
        sheet.write_row(0, 0, ["x", "y", "z", "alive"])?;
    }
    let (first_row, columns, scale) =
        if size.is_flat() { (0, 2, run.export.pitch) } else { (1, 3, 1.0) };
    let times = if scale == 1.0 { String::new() } else { format!("*{scale}") };
    for (row, cell) in (first_row..).zip(size.positions()) {
        sheet.write_row(row, 0, run.in_table(cell, 0).into_iter().take(columns))?;
        let result = f64::from(universe.grid().get(cell) == ALIVE) * scale;
        let formula = Formula::new(format!("'{source}'!{}{times}", address(size, cell)));
        sheet.write_formula(row, columns as u16, formula.set_result(result.to_string()))?;
    }
    Ok(())
}

/// Everything here is written as a string, which no spreadsheet takes for a formula.
fn about_sheet(
    sheet: &mut Worksheet,
    universe: &Universe,
    comments: &[String],
) -> Result<(), XlsxError> {
    let rows = [
        (sheets::MARK, sheets::VERSION.to_string()),
        (sheets::SIZE, universe.size().to_string()),
        (sheets::RULE, universe.rule().to_string()),
        (sheets::EDGES, universe.edges().to_string()),
        ("To edit", "Type 0 or 1 over any cell of a Gen sheet, and all later generations follow.".into()),
        ("To go back", "Open this file in voxlife, or save an XYZ sheet as CSV for a CAD program.".into()),
        ("Formulas", "The digits in MID give the next state for each neighbour count: first for an empty cell, then for a live one.".into()),
    ];
    let comments = comments
        .iter()
        .take(10_000)
        .map(|comment| (sheets::COMMENT, harmless(comment).chars().take(8000).collect()));
    sheet.set_name(sheets::ABOUT)?.set_column_width(0, 18)?.set_column_width(1, 100)?;
    for (row, (key, value)) in (0..).zip(rows.into_iter().chain(comments)) {
        sheet
            .write_string_with_format(row, 0, key, &Format::new().set_bold())?
            .write_string(row, 1, value)?;
    }
    Ok(())
}

pub(super) fn write(run: &mut Generations, out: &mut impl Write) -> Result<(), WriteError> {
    let failed = |error: XlsxError| WriteError::Io(io::Error::other(error));
    let mut book = Workbook::new();
    let mut before = None::<Universe>;
    while let Some((_, universe)) = run.next_generation()? {
        if before.as_ref().is_some_and(|before| {
            (before.rule(), before.edges()) != (universe.rule(), universe.edges())
        }) {
            let at = universe.generation();
            return WriteError::refuse(format!(
                "a workbook runs one rule, and this run changes it at generation {at}"
            ));
        }
        grid_sheet(book.add_worksheet(), &universe, before.as_ref()).map_err(failed)?;
        list_sheet(book.add_worksheet(), &universe, run).map_err(failed)?;
        before = Some(universe);
    }
    if let Some(last) = before {
        about_sheet(book.add_worksheet(), &last, &run.export.comments).map_err(failed)?;
    }
    Ok(out.write_all(&book.save_to_buffer().map_err(failed)?)?)
}
