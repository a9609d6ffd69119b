//! The sheets of an `.xlsx` or `.ods` file, cell by cell.

use std::{
    fmt::Display,
    io::{self, Cursor, Read},
    iter,
};

use calamine::{Data, Ods, Reader, Xlsx};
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
fn ods_cells(content: &str) -> u64 {
    let repeats = |tag: &str| {
        let count = tag
            .split_once("-repeated=")
            .and_then(|(_, rest)| rest.get(1..)?.split(['"', '\'']).next());
        count.and_then(|count| count.trim().parse::<u64>().ok()).unwrap_or(1).min(1 << 24)
    };
    let area = |sheet: &str| {
        let [mut row, mut column, mut rows, mut columns] = [0_u64; 4];
        for tag in sheet.split('<').map(|rest| rest.split('>').next().unwrap_or(rest)) {
            if tag.starts_with("table:table-row") {
                row += repeats(tag);
                column = 0;
            } else if tag.starts_with("table:table-cell") || tag.starts_with("table:covered") {
                column += repeats(tag);
                if tag.contains("value") || tag.contains("formula") {
                    rows = row;
                    columns = columns.max(column);
                }
            }
        }
        rows.saturating_mul(columns)
    };
    content.split("</table:table>").map(area).fold(0, u64::saturating_add)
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
        let content = io::read_to_string(archive.by_name("content.xml").map_err(damaged)?);
        if ods_cells(&content.map_err(damaged)?) > MOST_ODS_CELLS {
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
