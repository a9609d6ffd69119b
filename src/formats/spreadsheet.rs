//! The sheets of an `.xlsx` or `.ods` file, cell by cell.

use std::{
    fmt::Display,
    io::{self, BufRead, BufReader, Cursor, Read},
    iter,
};

use calamine::{Data, Ods, Reader, Xlsx};
use quick_xml::events::Event;
use zip::ZipArchive;

use super::error::{INPUT_LIMIT, ReadError, ReadResult, too_large};

/// An `.ods` file is read whole, and a few bytes of it can repeat a cell a billion times.
const MOST_ODS_CELLS: u64 = 1 << 23;

type Bytes<'a> = Cursor<&'a [u8]>;

pub(super) enum Book<'a> {
    Xlsx(Box<Xlsx<Bytes<'a>>>),
    Ods(Box<Ods<Bytes<'a>>>),
}

fn damaged(error: impl Display) -> ReadError {
    ReadError::new(format!("it is not a whole .xlsx or .ods workbook, or zip archive ({error})"))
}

/// A zip file may understate its sizes, so they are counted too.
fn check_unzipped_size(archive: &mut ZipArchive<Bytes>) -> ReadResult<()> {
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

/// The rows times the columns that an `.ods` file's values reach, over all its sheets.
fn ods_cells(content: impl BufRead) -> quick_xml::Result<u64> {
    let (mut reader, mut buffer) = (quick_xml::Reader::from_reader(content), Vec::new());
    let [mut all, mut row, mut column, mut rows, mut columns] = [0_u64; 5];
    loop {
        buffer.clear();
        match reader.read_event_into(&mut buffer)? {
            Event::Start(tag) | Event::Empty(tag) => {
                let attributes = || tag.attributes().flatten();
                let repeats = attributes().find(|each| each.key.0.ends_with("-repeated"));
                let repeats = repeats
                    .and_then(|count| count.value.trim().parse().ok())
                    .unwrap_or(1_u64)
                    .min(1 << 24);
                match tag.local_name().as_ref() {
                    "table-row" => (row, column) = (row + repeats, 0),
                    "table-cell" | "covered-table-cell" => column += repeats,
                    _ => continue,
                }
                if attributes()
                    .any(|each| each.key.0.contains("value") || each.key.0.contains("formula"))
                {
                    (rows, columns) = (row, columns.max(column));
                }
            }
            Event::End(tag) if tag.local_name().as_ref() == "table" => {
                all = all.saturating_add(rows.saturating_mul(columns));
                [row, rows, columns] = [0; 3];
            }
            Event::Eof => return Ok(all.saturating_add(rows.saturating_mul(columns))),
            _ => {}
        }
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
        let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
        let has = |name| archive.index_for_name(name).is_some();
        let is_ods = has("content.xml");
        if !is_ods && !has("[Content_Types].xml") && !has("xl/workbook.xml") {
            return Err(ReadError::new("it is a zip archive; unpack it, and open a file from it"));
        }
        check_unzipped_size(&mut archive)?;
        if !is_ods {
            return Ok(Self::Xlsx(Box::new(Xlsx::new(Cursor::new(bytes)).map_err(damaged)?)));
        }
        let content = BufReader::new(archive.by_name("content.xml").map_err(damaged)?);
        if ods_cells(content).map_err(damaged)? > MOST_ODS_CELLS {
            return Err(ReadError::new(
                "it is too large: the limit for .ods is 8,388,608 cells; save it as CSV",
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
