//! Reading a workbook: any sheet as a table, or the workbook of a run with what was typed into it.

use std::{collections::HashMap, fmt::Display, str::FromStr};

use super::{
    Choice, Layout, Pattern, ReadOptions, TypedOver,
    error::{ReadError, ReadResult},
    sheets::{self, SheetKind},
    spreadsheet::Book,
    table,
    text::{after, excerpt},
};
use crate::life::{ALIVE, CellIndex, Envelope, Grid, Site, Size, Universe, parse_place};

/// Where the cells of a `Gen` sheet lie by their labels, whatever was inserted around them.
#[derive(Default)]
struct Labels {
    /// The row and column of the first layer's label.
    corner: Option<(u32, u32)>,
    xs: HashMap<u32, i128>,
    z: i128,
    /// The last row that has a label, and its y.
    row: Option<(u32, i128)>,
    labelled_rows: u64,
}

impl Labels {
    /// Takes note of a label, and says whether this is one.
    fn take(&mut self, row: u32, column: u32, text: &str) -> bool {
        let layer = sheets::layer_of(text);
        if layer.is_some() {
            self.corner.get_or_insert((row, column));
        }
        match (self.corner, layer, text.parse()) {
            (Some((_, left)), Some(z), _) if column == left => self.z = z.into(),
            (Some((top, _)), _, Ok(x)) if row == top => {
                self.xs.insert(column, x);
            }
            (Some((_, left)), _, Ok(y)) if column == left => {
                self.row = Some((row, y));
                self.labelled_rows += 1;
            }
            _ => return false,
        }
        true
    }

    fn cell(&self, row: u32, column: u32, size: Size) -> Option<CellIndex> {
        let (_, y) = self.row.filter(|(labelled, _)| *labelled == row)?;
        size.index_of([*self.xs.get(&column)?, y, self.z])
    }
}

/// The cells of a `Gen` sheet that hold something other than the rule's formula.
fn typed_cells(
    book: &mut Book,
    sheet: &str,
    size: Size,
    is_start: bool,
) -> ReadResult<Vec<(CellIndex, bool)>> {
    let mut computed = Grid::new(size);
    let mut live = Grid::new(size);
    let mut labels = Labels::default();
    book.each_cell(sheet, |row, column, text, formula| {
        if labels.take(row, column, text.trim()) {
            return Ok(());
        }
        let fail = |cause| Err(ReadError::at(row as usize + 1, cause));
        match (labels.cell(row, column, size), text.trim()) {
            (None, "1") => return fail(sheets::unlabelled(column)),
            (None, _) => {}
            (Some(cell), _)
                if !is_start
                    && formula.is_some_and(|formula| {
                        sheets::LOOK_UPS.iter().any(|call| formula.contains(call))
                    }) =>
            {
                computed.set(cell, ALIVE);
            }
            (Some(_), "" | "0" | "false") => {}
            (Some(cell), "1" | "true") => {
                live.set(cell, ALIVE);
            }
            _ => return fail(format!("{} in column {} is not 0 or 1", excerpt(&text), column + 1)),
        }
        Ok(())
    })?;
    if labels.xs.len() as u64 * labels.labelled_rows != size.cells() {
        return Err(ReadError::new("a row or column, or its label, has been deleted or copied"));
    }
    let typed = size.indices().filter(|&cell| computed.get(cell) != ALIVE);
    Ok(typed.map(|cell| (cell, live.get(cell) == ALIVE)).collect())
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

fn optional<T>(about: &str, key: &str, parse: impl Fn(&str) -> Option<T>) -> ReadResult<Option<T>> {
    let Ok(text) = setting::<String>(about, key) else { return Ok(None) };
    let misread = || ReadError::new(format!("the {key} {} is not understood", excerpt(&text)));
    parse(text.trim()).map(Some).ok_or_else(misread)
}

fn site(book: &mut Book, about: &str, size: Size) -> ReadResult<Site> {
    let shape = optional(about, sheets::SHAPE, Envelope::named)?;
    let plot = optional(about, sheets::PLOT, |text| text.parse().ok())?;
    let mut site = Site::open(size).shaped(shape).on(plot);
    for (part, name) in sheets::PARTS {
        if book.sheet_names().iter().any(|sheet| sheet == name) {
            let mut cells = Grid::new(size);
            for (cell, alive) in typed_cells(book, name, size, true).map_err(in_sheet(name))? {
                cells.set(cell, alive.into());
            }
            site = site.with(part, &cells);
        }
    }
    Ok(site)
}

/// The empty world that the `About` sheet describes.
fn described_world(about: &str) -> ReadResult<Universe> {
    let version: u32 = setting(about, sheets::MARK)?;
    if !(sheets::OF_A_BOX..=sheets::VERSION).contains(&version) {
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
    let names = book.sheet_names();
    let mut sheets: Vec<(u64, &String)> = names
        .iter()
        .filter_map(|name| Some((SheetKind::Grid.generation_in(name)?, name)))
        .collect();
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
            let missing = SheetKind::Grid.name(first + index);
            return Err(ReadError::new(format!("the sheet {missing:?} is missing")));
        }
        let mut cells = typed_cells(book, name, universe.size(), generation == first)
            .map_err(in_sheet(name))?;
        cells.retain(|&(cell, _)| universe.forced(cell).is_none());
        if generation > start {
            let cells: Vec<_> =
                cells.iter().map(|&(cell, alive)| (cell.map(i128::from), alive)).collect();
            if !cells.is_empty() {
                typed_over.push(TypedOver { generation, cells });
            }
            continue;
        }
        if generation > first {
            universe.step();
        }
        universe.set(cells.into_iter().map(|(cell, alive)| (cell.map(i128::from), alive.into())));
    }
    Ok(Pattern { typed_over, ..Pattern::whole_world(&universe) })
}

pub(super) fn read(bytes: &[u8], options: &ReadOptions) -> ReadResult<Pattern> {
    let mut book = Book::open(bytes)?;
    let names = book.sheet_names();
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

    let start = chosen.and_then(|name| SheetKind::Grid.generation_in(name));
    if let Some(world) = world.clone().filter(|_| chosen.is_none() || start.is_some()) {
        let comments =
            about.lines().filter_map(|line| line.strip_prefix(sheets::COMMENT)?.strip_prefix('\t'));
        let size = world.size();
        let world = world.in_site(Some(site(&mut book, &about, size)?)).map_err(ReadError::new)?;
        let origin = optional(&about, sheets::ORIGIN, |text| {
            parse_place(text).filter(|&at| world.holds([at; 2]))
        })?;
        let mut pattern = read_run(&mut book, world, start.or(options.generation))?;
        pattern.placed = pattern.placed.map(|_| (size, origin.unwrap_or_default()));
        return Ok(pattern.with_comments(comments));
    }
    for name in chosen.map_or(&names[..], std::slice::from_ref) {
        // In a table's text, a quote would open a field.
        let text = book.text(name)?.replace('"', "'");
        // A cover sheet has words, and a number here and there.
        if !table::has_rows(&text) && (chosen.is_none() || text.trim().is_empty()) {
            continue;
        }
        let listed = SheetKind::List.generation_in(name).zip(world.as_ref());
        let heights = listed.filter(|(_, world)| world.is_flat()).map(|_| Layout::Heights);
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
    Err(ReadError::new(if chosen.is_some() {
        "the sheet is empty"
    } else {
        "no sheet has rows of numbers"
    }))
}
