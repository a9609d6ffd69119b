//! Tables that show the world itself, as 0 or empty, and 1.

use super::{
    columns::{is_title, named},
    rows::{Row, Table, number},
};
use crate::{
    formats::{
        Pattern,
        canvas::Canvas,
        error::{ReadError, ReadResult},
        pattern::Coordinates,
        text::excerpt,
    },
    life::Size,
};

/// A narrower sheet of 0 and 1 could be points.
const COLUMNS_TO_BE_A_GRID: usize = 5;

pub(super) fn is_alive(row: &Row, column: usize) -> ReadResult<bool> {
    let field = row.field(column);
    match (field.to_lowercase().as_str(), number(field)) {
        ("" | "false", _) | (_, Some(0.0)) => Ok(false),
        ("true", _) | (_, Some(1.0)) => Ok(true),
        _ => Err(ReadError::at(
            row.line,
            format!("{} in column {} is not 0 or 1", excerpt(field), column + 1),
        )),
    }
}

/// The row of x coordinates atop a workbook's `Gen` sheet, which survives saving it as CSV.
fn is_ruler(row: &Row) -> bool {
    let mut coordinates = row.fields().skip(1).zip(0..);
    number(row.field(0)).is_none()
        && row.fields().count() > COLUMNS_TO_BE_A_GRID
        && coordinates.all(|(field, x)| number(field) == Some(f64::from(x)))
}

/// A title has a few words, and perhaps a number.
fn is_heading(row: &Row) -> bool {
    let filled = row.fields().filter(|field| !field.is_empty()).count();
    is_title(row) && filled < 3 && (0..row.fields().count()).any(|x| is_alive(row, x).is_err())
}

/// What a sheet's fields hold, below any title.
#[derive(Default)]
pub(super) struct Census {
    width: usize,
    fields: usize,
    zeros: usize,
    strays: usize,
    has_header: bool,
    has_ruler: bool,
}

pub(super) fn census(table: Table) -> ReadResult<Census> {
    let mut census = Census::default();
    table.each_row(|row| {
        let is_top = census.fields == 0;
        census.has_header |= is_top && named(&row).is_some();
        census.has_ruler |= is_top && is_ruler(&row);
        if !(row.is_comment() || is_top && (is_heading(&row) || row.is_blank())) {
            let width = row.fields().count();
            census.width = census.width.max(width);
            census.fields += width;
            census.zeros += row.fields().filter(|field| number(field) == Some(0.0)).count();
            census.strays += (0..width).filter(|&x| is_alive(&row, x).is_err()).count();
        }
        // A long list of points shows itself soon.
        Ok(census.fields < 100_000 || census.strays == 0 && census.width >= COLUMNS_TO_BE_A_GRID)
    })?;
    Ok(census)
}

impl Census {
    /// A wide sheet with a rare stray value is a grid with a typo, and must not pass for points.
    pub fn shows_a_grid(&self) -> bool {
        let is_plain = self.width >= COLUMNS_TO_BE_A_GRID && self.strays * 30 <= self.fields;
        !self.has_header && (self.has_ruler || is_plain)
    }
}

/// Draws the live cells, and returns the sides of the sheet. Where dead cells are written as 0,
/// empty rows and line ends are only spacing.
fn walk(table: Table, census: &Census, canvas: &mut Canvas) -> ReadResult<[i64; 3]> {
    let ruled = census.has_ruler;
    let spells_dead = census.zeros > 0 && !census.has_ruler;
    let mut sides = [0, 0, 1];
    let mut next = None::<[i64; 2]>;
    let mut last_line = 0;
    table.each_row(|row| {
        let empty_lines = row.line.saturating_sub(std::mem::replace(&mut last_line, row.line) + 1);
        let is_top = next.is_none() && (is_heading(&row) || ruled && is_ruler(&row));
        if row.is_comment() || is_top || row.is_blank() && (spells_dead || ruled) {
            return Ok(true);
        }
        let [y, z] = match next {
            Some([_, z]) if ruled && number(row.field(0)).is_none() => {
                next = Some([0, z + 1]);
                return Ok(true);
            }
            Some([y, z]) if spells_dead || ruled => [y, z],
            Some([y, z]) => [y + empty_lines as i64, z],
            None => [0, 0],
        };
        let columns = usize::from(ruled)..row.fields().count();
        for (x, column) in (0..).zip(columns) {
            if is_alive(&row, column)? {
                canvas.cell([x, y, z]).map_err(|error| error.on_line(row.line))?;
            }
            if !(spells_dead && row.field(column).is_empty()) {
                sides = [sides[0].max(x + 1), sides[1].max(y + 1), z + 1];
            }
        }
        next = Some([y + 1, z]);
        Ok(true)
    })?;
    Ok(sides)
}

pub(super) fn read(table: Table, census: &Census) -> ReadResult<Pattern> {
    let (cells, sides) = Canvas::draw(|canvas| walk(table, census, canvas))?;
    if sides.contains(&0) {
        return Err(ReadError::new("the table has no cells"));
    }
    let size = Size::new(sides.map(|side| side as u64)).map_err(ReadError::new)?;
    Ok(Pattern::new(cells, Coordinates::World { size, corner: [0; 3] }))
}
