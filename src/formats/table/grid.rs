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
        sheets,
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

/// A row that numbers the columns below it, as a workbook's `Gen` sheet, pandas and R have one.
struct Ruler {
    line: usize,
    /// Whether the first column holds the rows' labels.
    has_corner: bool,
    /// The x of each column. One that was inserted has none.
    xs: Vec<Option<i64>>,
}

impl Ruler {
    fn of(row: &Row) -> Option<Self> {
        let count =
            |field: &str| field.trim_start_matches(char::is_alphabetic).trim().parse::<i64>().ok();
        let has_corner = count(row.field(0)).is_none() || row.field(0).contains('=');
        let first = row
            .fields()
            .skip(has_corner.into())
            .find_map(count)
            .filter(|first| (0..=1).contains(first))?;
        let x_of = |(column, field)| {
            count(field).filter(|_| column > 0 || !has_corner)?.checked_sub(first)
        };
        let xs: Vec<_> = row.fields().enumerate().map(x_of).collect();
        let is_in_order = xs.iter().flatten().zip(0..).all(|(&x, next)| x == next);
        let has_words =
            row.fields().zip(&xs).skip(1).any(|(field, x)| x.is_none() && !field.is_empty());
        let ruler = Self { line: row.line, has_corner, xs };
        (is_in_order && !has_words && ruler.width() > 2).then_some(ruler)
    }

    fn width(&self) -> usize {
        self.xs.iter().flatten().count()
    }
}

/// A title has a few words, and perhaps a number.
fn is_heading(row: &Row) -> bool {
    let filled = row.fields().filter(|field| !field.is_empty()).count();
    is_title(row) && filled < 3 && (0..row.fields().count()).any(|x| is_alive(row, x).is_err())
}

/// What a sheet's fields hold, below any title.
#[derive(Default)]
pub(super) struct FieldCounts {
    width: usize,
    fields: usize,
    zeros: usize,
    strays: usize,
    has_header: bool,
    ruler: Option<Ruler>,
}

pub(super) fn field_counts(table: Table) -> ReadResult<FieldCounts> {
    let mut counts = FieldCounts::default();
    table.each_row(|row| {
        let is_top = counts.fields == 0;
        counts.has_header |= is_top && named(&row).is_some();
        if is_top && counts.ruler.is_none() && !row.is_comment() {
            counts.ruler = Ruler::of(&row);
            if counts.ruler.is_some() {
                return Ok(true);
            }
        }
        if !(row.is_comment() || is_top && (is_heading(&row) || row.is_blank())) {
            let first = counts.ruler.as_ref().map_or(0, |ruler| ruler.has_corner.into());
            let width = row.fields().count();
            counts.width = counts.width.max(width);
            counts.fields += width;
            counts.zeros += row.fields().filter(|field| number(field) == Some(0.0)).count();
            counts.strays += (first..width).filter(|&x| is_alive(&row, x).is_err()).count();
        }
        // A long list of points shows itself soon.
        Ok(counts.fields < 100_000 || counts.strays == 0 && counts.width >= COLUMNS_TO_BE_A_GRID)
    })?;
    Ok(counts)
}

impl FieldCounts {
    /// A wide sheet with a rare stray value is a grid with a typo, and must not pass for points.
    pub fn shows_a_grid(&self) -> bool {
        let is_plain = self.width >= COLUMNS_TO_BE_A_GRID && self.strays * 30 <= self.fields;
        let is_ruled = self.ruler.as_ref().is_some_and(|ruler| match ruler.width() {
            ..4 => ruler.has_corner && self.strays == 0 && self.zeros > 0,
            4 => self.strays == 0,
            _ => self.strays * 8 <= self.fields,
        });
        !self.has_header && self.fields > 0 && (is_ruled || is_plain)
    }
}

/// Draws the live cells, and returns the sides of the sheet. Where dead cells are written as 0,
/// empty rows and line ends are only spacing.
fn walk(table: Table, counts: &FieldCounts, canvas: &mut Canvas) -> ReadResult<[i64; 3]> {
    let ruler = counts.ruler.as_ref();
    let is_labelled = ruler.is_some_and(|ruler| ruler.has_corner);
    let spells_dead = counts.zeros > 0 && !is_labelled;
    let mut sides = [ruler.map_or(0, Ruler::width) as i64, 0, 1];
    let mut next = None::<[i64; 2]>;
    let mut last_line = 0;
    let mut first_label = None;
    table.each_row(|row| {
        let empty_lines = row.line.saturating_sub(std::mem::replace(&mut last_line, row.line) + 1);
        let is_top = next.is_none()
            && (is_heading(&row) || ruler.is_some_and(|ruler| row.line <= ruler.line));
        if row.is_comment() || is_top || row.is_blank() && (spells_dead || is_labelled) {
            return Ok(true);
        }
        let [mut y, z] = next.unwrap_or_default();
        let mut has_place = true;
        if is_labelled {
            // A row lies where its label says, whatever was inserted or deleted above it.
            match (number(row.field(0)), row.field(0)) {
                (Some(label @ 0.0..1e9), _) => {
                    y = label as i64 - *first_label.get_or_insert(label.min(1.0) as i64)
                }
                (_, "") => has_place = false,
                _ if row.fields().skip(1).all(str::is_empty) => {
                    next = Some([0, z + 1]);
                    return Ok(true);
                }
                _ => {}
            }
        } else if !spells_dead && next.is_some() {
            y += empty_lines as i64;
        }
        for column in usize::from(is_labelled)..row.fields().count() {
            let x =
                ruler.map_or(Some(column as i64), |ruler| ruler.xs.get(column).copied().flatten());
            match (x.filter(|_| has_place && y >= 0), is_alive(&row, column)?) {
                (None, true) => {
                    return Err(ReadError::at(row.line, sheets::unlabelled(column as u32)));
                }
                (None, false) => {}
                (Some(x), alive) => {
                    if alive {
                        canvas.cell([x, y, z]).map_err(|error| error.on_line(row.line))?;
                    }
                    if !(spells_dead && row.field(column).is_empty()) {
                        sides = [sides[0].max(x + 1), sides[1].max(y + 1), z + 1];
                    }
                }
            }
        }
        next = Some([y + i64::from(has_place), z]);
        Ok(true)
    })?;
    Ok(sides)
}

pub(super) fn read(table: Table, counts: &FieldCounts) -> ReadResult<Pattern> {
    let (cells, sides) = Canvas::draw(|canvas| walk(table, counts, canvas))?;
    if sides.contains(&0) {
        return Err(ReadError::new("the table has no cells"));
    }
    let size = Size::new(sides.map(|side| side as u64)).map_err(ReadError::new)?;
    Ok(Pattern::new(cells, Coordinates::World { size, corner: [0; 3] }))
}
