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
        pattern::Frame,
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

/// Calls `draw` with each live cell, and returns the sides of the sheet.
fn walk(table: Table, mut draw: impl FnMut([i64; 3]) -> ReadResult<()>) -> ReadResult<[i64; 3]> {
    let (mut sides, mut ruled) = ([0, 0, 1], false);
    let (mut next, mut last_line) = (None::<[i64; 2]>, 0);
    table.each_row(|row| {
        let empty_lines =
            row.line.saturating_sub(std::mem::replace(&mut last_line, row.line) + 1) as i64;
        let has_words = || {
            is_title(&row)
                && !row.is_blank()
                && (0..row.fields().count()).any(|x| is_alive(&row, x).is_err())
        };
        if row.is_comment() {
            return Ok(true);
        } else if next.is_none() && is_ruler(&row) {
            ruled = true;
            return Ok(true);
        } else if next.is_none()
            && has_words()
            && row.fields().filter(|field| !field.is_empty()).count() < 3
        {
            return Ok(true);
        }
        let [y, z] = match next {
            Some([_, z]) if ruled && number(row.field(0)).is_none() => {
                next = Some([0, z + i64::from(!row.is_blank())]);
                return Ok(true);
            }
            Some([y, z]) => [y + empty_lines, z],
            None => [0, 0],
        };
        let skipped = usize::from(ruled);
        let width = row.fields().count().saturating_sub(skipped);
        for x in 0..width {
            if is_alive(&row, x + skipped)? {
                draw([x as i64, y, z]).map_err(|error| error.on_line(row.line))?;
            }
        }
        sides = [sides[0].max(width as i64), sides[1].max(y + 1), z + 1];
        next = Some([y + 1, z]);
        Ok(true)
    })?;
    Ok(sides)
}

pub(super) fn is_one(table: Table) -> bool {
    let (mut has_header, mut has_ruler) = (false, false);
    let top = table.each_row(|row| {
        has_header |= named(&row).is_some();
        has_ruler |= is_ruler(&row);
        Ok(row.is_comment() || is_title(&row))
    });
    let is_wide = |sides: [i64; 3]| sides[0] >= COLUMNS_TO_BE_A_GRID as i64;
    top.is_ok() && !has_header && (has_ruler || walk(table, |_| Ok(())).is_ok_and(is_wide))
}

pub(super) fn read(table: Table) -> ReadResult<Pattern> {
    let (cells, sides) = Canvas::draw(|canvas| walk(table, |cell| canvas.cell(cell)))?;
    if sides.contains(&0) {
        return Err(ReadError::new("the table has no cells"));
    }
    let size = Size::new(sides.map(|side| side as u64)).map_err(ReadError::new)?;
    Ok(Pattern::new(cells, Frame::World { size, corner: [0; 3] }))
}
