//! Reading `.xlsx`: any sheet as a table, or the workbook of a run with what was typed into it.

use std::{
    fmt::Display,
    io::{self, Cursor, Read},
    iter,
    str::FromStr,
};

use calamine::{DataRef, Reader, Xlsx};
use zip::ZipArchive;

use super::{
    Choice, Layout, Pattern, ReadOptions, TypedOver,
    error::{INPUT_LIMIT, ReadError, ReadResult, too_large},
    sheets::{self, Sheet},
    table,
    text::{after, excerpt},
};
use crate::life::{ALIVE, Grid, Position, Size, Universe};

struct Book<'a>(Xlsx<Cursor<&'a [u8]>>);

fn damaged(error: impl Display) -> ReadError {
    ReadError::new(format!("it is not a whole .xlsx workbook ({error})"))
}

/// A zip file may understate its sizes, so they are counted too.
fn check_unzipped_size(bytes: &[u8]) -> ReadResult<()> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    if archive.decompressed_size().is_some_and(|size| size > INPUT_LIMIT.into()) {
        return Err(too_large());
    }
    let mut left = INPUT_LIMIT;
    for index in 0..archive.len() {
        let mut entry = archive.by_index(index).map_err(damaged)?.take(left + 1);
        let length = io::copy(&mut entry, &mut io::sink()).map_err(damaged)?;
        left = left.checked_sub(length).ok_or_else(too_large)?;
    }
    Ok(())
}

impl Book<'_> {
    /// Calls `visit` with each cell's row, column, text and formula.
    fn each_cell(
        &mut self,
        sheet: &str,
        mut visit: impl FnMut(u32, u32, String, Option<String>) -> ReadResult<()>,
    ) -> ReadResult<()> {
        let mut cells = self.0.worksheet_cells_reader(sheet).map_err(damaged)?;
        while let Some(cell) = cells.next_cell_with_formula().map_err(damaged)? {
            let text = match cell.value {
                DataRef::Empty => String::new(),
                DataRef::Error(error) => format!("error {error}"),
                DataRef::DateTime(_) | DataRef::DateTimeIso(_) => "a date".into(),
                value => calamine::Data::from(value).to_string(),
            };
            visit(cell.pos.0, cell.pos.1, text, cell.formula)?;
        }
        Ok(())
    }

    /// A sheet as tab-separated text with a line for each row.
    fn text(&mut self, sheet: &str) -> ReadResult<String> {
        let mut lines = String::new();
        let mut at = (0, 0);
        self.each_cell(sheet, |row, column, text, formula| {
            if text.is_empty() && formula.is_none() {
                return Ok(());
            }
            let breaks = row.saturating_sub(at.0) as usize;
            let tabs = column.saturating_sub(if breaks > 0 { 0 } else { at.1 }) as usize;
            if (lines.len() + breaks + tabs + text.len()) as u64 > INPUT_LIMIT {
                return Err(too_large());
            }
            lines.extend(iter::repeat_n('\n', breaks).chain(iter::repeat_n('\t', tabs)));
            lines.push_str(&text.replace(['\t', '\n', '\r'], " ").replace('"', "'"));
            at = (row, column);
            Ok(())
        })?;
        Ok(lines)
    }

    /// The cells of a `Gen` sheet that hold something other than the rule's formula.
    fn typed_cells(
        &mut self,
        sheet: &str,
        size: Size,
        is_start: bool,
    ) -> ReadResult<Vec<(Position, bool)>> {
        let mut computed = Grid::new(size);
        let mut live = Grid::new(size);
        self.each_cell(sheet, |row, column, text, formula| {
            let fail = |what| {
                Err(ReadError::at(
                    row as usize + 1,
                    format!("{} in column {} {what}", excerpt(&text), column + 1),
                ))
            };
            match (sheets::cell_at(size, row, column), text.trim()) {
                (None, "1") if column > 0 && row > 0 => return fail("lies outside the world"),
                (None, _) => {}
                (Some(cell), _)
                    if !is_start
                        && formula.is_some_and(|formula| formula.contains(sheets::LOOK_UP)) =>
                {
                    computed.set(cell, ALIVE);
                }
                (Some(_), "" | "0" | "false") => {}
                (Some(cell), "1" | "true") => _ = live.set(cell, ALIVE),
                _ => return fail("is not 0 or 1"),
            }
            Ok(())
        })?;
        Ok(size
            .positions()
            .filter(|&cell| computed.get(cell) != ALIVE)
            .map(|cell| (cell, live.get(cell) == ALIVE))
            .collect())
    }
}

fn in_sheet(sheet: &str) -> impl Fn(ReadError) -> ReadError {
    move |error| ReadError {
        cause: format!("in sheet {}, {}", super::harmless(&excerpt(sheet)), error.cause),
        ..error
    }
}

fn setting<T: FromStr<Err: Display>>(about: &str, key: &str) -> ReadResult<T> {
    let found = (1..)
        .zip(about.lines())
        .find_map(|(row, line)| Some((row, after(line, key)?.strip_prefix('\t')?)));
    let (row, value) =
        found.ok_or_else(|| ReadError::new(format!("the row {key:?} is missing")))?;
    value.split('\t').next().unwrap_or(value).parse().map_err(|error| ReadError::at(row, error))
}

/// The empty world that the `About` sheet describes.
fn described_world(about: &str) -> ReadResult<Universe> {
    let version: u32 = setting(about, sheets::MARK)?;
    if version != sheets::VERSION {
        return Err(ReadError::at(
            1,
            format!("the workbook's version is {version}; a newer voxlife opens it"),
        ));
    }
    let size: Size = setting(about, sheets::SIZE)?;
    if size.cells() > 1 << 22 {
        return Err(ReadError::new(format!("the size {size} is too large for a workbook")));
    }
    Universe::new(Grid::new(size), setting(about, sheets::RULE)?, setting(about, sheets::EDGES)?)
        .map_err(ReadError::new)
}

/// Steps from the first sheet to `start`, so that stale cached results cannot mislead.
fn read_run(book: &mut Book, mut universe: Universe, start: Option<u64>) -> ReadResult<Pattern> {
    let names = book.0.sheet_names();
    let mut sheets: Vec<(u64, &String)> =
        names.iter().filter_map(|name| Some((Sheet::Grid.generation_in(name)?, name))).collect();
    sheets.sort();
    let &(first, _) = sheets
        .first()
        .ok_or_else(|| ReadError::new("the workbook has no Gen sheet, and so no cells"))?;
    let start = start
        .filter(|start| sheets.iter().any(|(generation, _)| generation == start))
        .unwrap_or(first);
    universe = universe.at_generation(first);
    let mut typed_over = Vec::new();
    for (index, &(generation, name)) in (0..).zip(&sheets) {
        if generation - first != index {
            let missing = Sheet::Grid.name(first + index);
            return Err(ReadError::new(format!("the sheet {missing:?} is missing")));
        }
        let cells =
            book.typed_cells(name, universe.size(), generation == first).map_err(in_sheet(name))?;
        if generation > start {
            typed_over.extend((!cells.is_empty()).then_some(TypedOver { generation, cells }));
            continue;
        }
        if generation > first {
            universe.step();
        }
        cells.into_iter().for_each(|(cell, alive)| _ = universe.set(cell, alive.into()));
    }
    Ok(Pattern { typed_over, ..Pattern::whole_world(&universe) })
}

pub(super) fn read(bytes: &[u8], options: &ReadOptions) -> ReadResult<Pattern> {
    check_unzipped_size(bytes)?;
    let mut book = Book(Xlsx::new(Cursor::new(bytes)).map_err(damaged)?);
    let names = book.0.sheet_names();
    let chosen = options.sheet.as_ref().map(|wanted| {
        let listed = names.iter().take(12).cloned().collect::<Vec<_>>().join(", ");
        let missing =
            || ReadError::new(format!("there is no sheet {wanted:?}; its sheets include {listed}"));
        names.iter().find(|name| name.eq_ignore_ascii_case(wanted.trim())).ok_or_else(missing)
    });
    let chosen = chosen.transpose()?.or_else(|| names.get(options.sheet_index?));
    let about = if names.iter().any(|name| name == sheets::ABOUT) {
        book.text(sheets::ABOUT)?
    } else {
        String::new()
    };
    let world = about
        .starts_with(sheets::MARK)
        .then(|| described_world(&about).map_err(in_sheet(sheets::ABOUT)));
    let world = world.transpose()?;

    let start = chosen.and_then(|name| Sheet::Grid.generation_in(name));
    if let Some(world) = world.clone().filter(|_| chosen.is_none() || start.is_some()) {
        let comments =
            about.lines().filter_map(|line| line.strip_prefix(sheets::COMMENT)?.strip_prefix('\t'));
        return Ok(
            read_run(&mut book, world, start.or(options.generation))?.with_comments(comments)
        );
    }
    for name in chosen.map_or(&names[..], std::slice::from_ref) {
        let text = book.text(name)?;
        if text.trim().is_empty() {
            continue;
        }
        let listed = Sheet::List.generation_in(name).zip(world.as_ref());
        let heights = listed.filter(|(_, world)| world.size().is_flat()).map(|_| Layout::Heights);
        let options = ReadOptions { layout: options.layout.or(heights), ..options.clone() };
        let mut pattern = table::read(&text, Some(b'\t'), &options).map_err(in_sheet(name))?;
        if let Some((generation, world)) = listed {
            pattern.rule = Some(world.rule());
            pattern.edges = Some(world.edges());
            pattern.generation = generation;
        } else if options.sheet.is_none() && names.len() > 1 {
            let index = names.iter().position(|other| other == name).unwrap_or(0);
            pattern.notes.push(super::harmless(&format!("of its sheets, {name:?} is read")));
            pattern.choices.push(Choice::Sheet((index + 1) % names.len()));
        }
        return Ok(pattern);
    }
    Err(ReadError::new("the sheet is empty"))
}
