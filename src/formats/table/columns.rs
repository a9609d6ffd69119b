//! Finding where a list of points starts, and which columns hold x, y and z.

use super::rows::{Row, SAMPLE_ROWS, Table, number};
use crate::formats::error::{ReadError, ReadResult};

pub(super) struct Columns {
    /// The first line after the title and the header.
    pub first_line: usize,
    pub x: usize,
    pub y: usize,
    pub z: Option<usize>,
    pub alive: Option<usize>,
    pub is_named: bool,
}

/// Whether a heading such as `X`, `pos_x`, `PosX` or `x (mm)` names this column.
fn names(heading: &str, column: &str) -> bool {
    heading.to_lowercase().split(|letter: char| !letter.is_alphanumeric()).any(|word| {
        let rest = word.strip_suffix(column).or(word.strip_prefix(column));
        matches!(
            rest,
            Some("" | "pos" | "position" | "point" | "coord" | "coordinate" | "loc" | "location")
        )
    })
}

/// The columns that a header names, if this row is one.
pub(super) fn named(row: &Row) -> Option<Columns> {
    let marks = usize::from(
        matches!(row.field(0), "#" | "//") && row.is_comment() && row.fields().count() > 2,
    );
    let fields = row.fields().enumerate();
    let find = |name: &str| {
        let exact = fields.clone().find(|(_, heading)| heading.eq_ignore_ascii_case(name));
        exact
            .or(fields.clone().find(|(_, heading)| names(heading, name)))
            .map(|(column, _)| column.saturating_sub(marks))
    };
    let x = find("x")?;
    let y = find("y")?;
    let z = find("z");
    let adjacent = x.abs_diff(y) <= 2 && (!row.is_comment() || row.fields().count() <= marks + 4);
    let is_header = x != y
        && (adjacent || !row.is_comment())
        && row.fields().all(|field| number(field).is_none());
    is_header.then(|| Columns {
        first_line: row.line + 1,
        x,
        y,
        z,
        alive: find("alive"),
        is_named: true,
    })
}

/// A title has words first, and no two numbers side by side.
pub(super) fn is_title(row: &Row) -> bool {
    let numeric =
        row.fields().filter(|field| !field.is_empty()).map(|field| number(field).is_some());
    numeric.clone().next() != Some(true)
        && !numeric.clone().zip(numeric.skip(1)).any(|(a, b)| a && b)
}

pub(super) fn find(table: Table) -> ReadResult<Columns> {
    let mut header = None;
    let mut first_line = None;
    let mut sampled = 0;
    let mut numeric: Vec<usize> = Vec::new();
    table.each_row(|row| {
        if first_line.is_none() && (row.is_comment() || is_title(&row)) {
            header = named(&row).or(header.take());
        } else if !row.is_comment() && !row.is_blank() {
            first_line.get_or_insert(row.line);
            numeric.resize(numeric.len().max(row.fields().count()), 0);
            for (count, field) in numeric.iter_mut().zip(row.fields()) {
                *count += usize::from(number(field).is_some());
            }
            sampled += 1;
        }
        Ok(sampled < SAMPLE_ROWS)
    })?;
    let first_line = first_line
        .ok_or_else(|| ReadError::new("the table has no rows of numbers, and so no cells"))?;
    let holds_numbers = |column: usize| numeric.get(column).is_some_and(|&count| count > 0);
    if let Some(header) = header.filter(|header| holds_numbers(header.x) && holds_numbers(header.y))
    {
        return Ok(header);
    }
    let x = (0..numeric.len()).find(|&column| holds_numbers(column)).unwrap_or(0);
    Ok(Columns {
        first_line,
        x,
        y: x + 1,
        z: Some(x + 2).filter(|&z| holds_numbers(z)),
        alive: None,
        is_named: false,
    })
}
