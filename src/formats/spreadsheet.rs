//! The sheets of an `.xlsx` or `.ods` file, cell by cell.

use std::{
    io::{BufRead, BufReader, Cursor},
    iter,
};

use calamine::{Data, Ods, Reader, Xlsx};
use quick_xml::events::Event;

use super::{
    archive::{self, damaged},
    error::{INPUT_LIMIT, ReadError, ReadResult, too_large},
};

/// An `.ods` file is read whole, and a few bytes of it can repeat a cell a billion times.
const MOST_ODS_CELLS: u64 = 1 << 23;

type InMemory<'a> = Cursor<&'a [u8]>;

pub(super) enum Book<'a> {
    Xlsx(Box<Xlsx<InMemory<'a>>>),
    Ods(Box<Ods<InMemory<'a>>>),
}

/// The cells that an `.ods` file's values reach over all its sheets, and the bytes of their text.
fn ods_extent(content: impl BufRead) -> quick_xml::Result<[u64; 2]> {
    let (mut reader, mut buffer) = (quick_xml::Reader::from_reader(content), Vec::new());
    let [mut all, mut bytes, mut row, mut column, mut rows, mut columns] = [0_u64; 6];
    // How often the present row and cell are repeated.
    let [mut down, mut across] = [1_u64; 2];
    loop {
        buffer.clear();
        let length = match reader.read_event_into(&mut buffer)? {
            Event::Start(tag) | Event::Empty(tag) => {
                let attributes = || tag.attributes().flatten();
                let counts = attributes()
                    .filter(|it| it.key.0.ends_with("-repeated") || it.key.0.ends_with(":c"));
                let count = counts
                    .map(|it| it.value.trim().parse().unwrap_or(u64::MAX))
                    .max()
                    .unwrap_or(1)
                    .min(1 << 30);
                let has_value = attributes()
                    .any(|it| it.key.0.contains("value") || it.key.0.contains("formula"));
                match tag.local_name().as_ref() {
                    "table-row" => (row, column, down, across) = (row + count, 0, count, 1),
                    "table-cell" | "covered-table-cell" => {
                        (column, across) = (column + count, count)
                    }
                    _ => {}
                }
                if has_value && tag.local_name().as_ref().ends_with("table-cell") {
                    (rows, columns) = (row, columns.max(column));
                }
                let texts = attributes()
                    .filter(|it| it.key.0.ends_with("-value") || it.key.0.ends_with("formula"));
                let spaces = if tag.local_name().as_ref() == "s" { count } else { 0 };
                spaces + texts.map(|it| it.value.len() as u64).sum::<u64>()
            }
            Event::Text(text) => text.trim().len() as u64,
            Event::GeneralRef(_) => 1,
            Event::End(tag) if tag.local_name().as_ref() == "table" => {
                all = all.saturating_add(rows.saturating_mul(columns));
                [row, rows, columns, down, across] = [0, 0, 0, 1, 1];
                0
            }
            Event::Eof => return Ok([all.saturating_add(rows.saturating_mul(columns)), bytes]),
            _ => 0,
        };
        bytes = bytes.saturating_add(length.saturating_mul(down * across));
    }
}

fn shown(value: Data) -> String {
    match value {
        Data::Error(error) => format!("error {error}"),
        Data::DateTime(_) | Data::DateTimeIso(_) => "a date".into(),
        value => value.to_string(),
    }
}

impl<'a> Book<'a> {
    pub fn open(bytes: &'a [u8]) -> ReadResult<Self> {
        let mut archive = archive::open(bytes)?;
        let has = |name| archive.index_for_name(name).is_some();
        let is_ods = has("content.xml");
        if !is_ods && !has("[Content_Types].xml") && !has("xl/workbook.xml") {
            return Err(ReadError::new("it is a zip archive; unpack it, and open a file from it"));
        }

        if !is_ods {
            return Ok(Self::Xlsx(Box::new(Xlsx::new(Cursor::new(bytes)).map_err(damaged)?)));
        }
        let content = BufReader::new(archive.by_name("content.xml").map_err(damaged)?);
        let [cells, text] = ods_extent(content).map_err(damaged)?;
        if cells > MOST_ODS_CELLS || text > INPUT_LIMIT / 2 {
            return Err(ReadError::new(
                "it is too large: the limit for .ods is 8,388,608 cells and 256 MiB of text; save it as CSV",
            ));
        }
        Ok(Self::Ods(Box::new(Ods::new(Cursor::new(bytes)).map_err(damaged)?)))
    }

    pub fn sheet_names(&self) -> Vec<String> {
        match self {
            Self::Xlsx(book) => book.sheet_names(),
            Self::Ods(book) => book.sheet_names(),
        }
    }

    /// Calls `visit` with each cell's row, column, text and formula, row by row.
    pub fn each_cell(
        &mut self,
        sheet: &str,
        mut visit: impl FnMut(u32, u32, String, Option<String>) -> ReadResult<()>,
    ) -> ReadResult<()> {
        match self {
            Self::Xlsx(book) => {
                let mut cells = book.worksheet_cells_reader(sheet).map_err(damaged)?;
                while let Some(cell) = cells.next_cell_with_formula().map_err(damaged)? {
                    visit(cell.pos.0, cell.pos.1, shown(cell.value.into()), cell.formula)?;
                }
            }
            Self::Ods(book) => {
                let values = book.worksheet_range(sheet).map_err(damaged)?;
                let formulas = book.worksheet_formula(sheet).map_err(damaged)?;
                let (top, left) = values.start().unwrap_or_default();
                for (down, across, value) in values.used_cells() {
                    let at = (top + down as u32, left + across as u32);
                    let formula = formulas.get_value(at).filter(|formula| !formula.is_empty());
                    visit(at.0, at.1, shown(value.clone()), formula.cloned())?;
                }
            }
        }
        Ok(())
    }

    /// A sheet as tab-separated text with a line for each row.
    pub fn text(&mut self, sheet: &str) -> ReadResult<String> {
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
            lines.push_str(&text.replace(['\t', '\n', '\r'], " "));
            at = (row, column);
            Ok(())
        })?;
        Ok(lines)
    }
}
