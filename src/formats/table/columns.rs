//! Finding where a list of points starts, and which columns hold x, y and z.

use super::rows::{Row, SAMPLE_ROWS, Table, number};
use crate::formats::{
    Choice, ReadOptions,
    error::{ReadError, ReadResult},
};

/// Coordinates are looked for among this many columns.
const MOST_COLUMNS: usize = 1000;

pub(super) struct Columns {
    /// The first line after the title and the header.
    pub first_line: usize,
    pub x: usize,
    pub y: usize,
    pub z: Option<usize>,
    pub alive: Option<usize>,
    pub is_named: bool,
    /// The number of points that a line of its own promises.
    pub promised: Option<usize>,
    /// Words for a choice of columns that could be wrong, and the likeliest other.
    pub doubt: Option<(String, Option<Choice>)>,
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
        promised: None,
        doubt: None,
    })
}

/// A title has words first, and no two numbers side by side.
pub(super) fn is_title(row: &Row) -> bool {
    let numeric =
        row.fields().filter(|field| !field.is_empty()).map(|field| number(field).is_some());
    numeric.clone().next() != Some(true)
        && !numeric.clone().zip(numeric.skip(1)).any(|(a, b)| a && b)
}

/// Whether a row gives the units of the coordinates, such as `mm`, `[m]` or `-`.
fn has_units(row: &Row, header: &Columns) -> bool {
    const UNITS: &str = "- nm um µm μm mm cm dm m km in ft yd mi mil px deg ° cell unit pixel voxel inch inche foot feet";
    let is_unit = |field: &str| {
        let word = field.trim_matches(['[', ']', '<', '>', '.', ' ']).to_lowercase();
        let word = word.trim_start_matches("in ").trim_end_matches('s');
        word.is_empty()
            || word.ends_with("meter")
            || word.ends_with("metre")
            || UNITS.split(' ').any(|unit| unit == word)
    };
    [header.x, header.y].into_iter().chain(header.z).all(|column| is_unit(row.field(column)))
}

/// Whether a row numbers its columns from 0 and has an empty corner, as pandas heads its index.
fn is_index_heading(row: &Row) -> bool {
    let mut numbers = row.fields().skip(1).zip(0..);
    row.field(0).is_empty()
        && row.fields().count() > 2
        && numbers.all(|(field, n)| field == n.to_string())
}

#[derive(Default)]
struct Sample {
    header: Option<Columns>,
    /// The fields of the last row above the numbers.
    headings: Vec<String>,
    promised: Option<usize>,
    first_line: Option<usize>,
    rows: Vec<Vec<Option<f64>>>,
}

impl Sample {
    fn of(table: Table) -> ReadResult<Self> {
        let mut sample = Self::default();
        table.each_row(|row| {
            let is_top = sample.first_line.is_none();
            let count =
                row.field(0).parse().ok().filter(|_| row.fields().skip(1).all(str::is_empty));
            if is_top && count.is_some() && sample.promised.is_none() {
                sample.promised = count;
            } else if let Some(header) =
                sample.header.as_mut().filter(|header| is_top && has_units(&row, header))
            {
                header.first_line = row.line + 1;
            } else if is_top && (row.is_comment() || is_title(&row) || is_index_heading(&row)) {
                sample.header = named(&row).or(sample.header.take());
                if !row.is_comment() && !row.is_blank() {
                    sample.headings = row.fields().map(str::to_lowercase).collect();
                }
            } else if !row.is_comment() && !row.is_blank() {
                sample.first_line.get_or_insert(row.line);
                sample.rows.push(row.fields().take(MOST_COLUMNS).map(number).collect());
            }
            Ok(sample.rows.len() < SAMPLE_ROWS)
        })?;
        Ok(sample)
    }

    fn column(&self, index: usize) -> impl Iterator<Item = Option<f64>> {
        self.rows.iter().map(move |row| row.get(index).copied().flatten())
    }

    fn holds_numbers(&self, index: usize) -> bool {
        self.column(index).any(|value| value.is_some())
    }

    /// Whether a column goes 0, 1, 2… or 1, 2, 3…
    fn counts_rows(&self, index: usize) -> bool {
        let counts_from =
            |first: u32| self.column(index).zip(first..).all(|(value, n)| value == Some(n.into()));
        self.rows.len() > 1 && (counts_from(0) || counts_from(1))
    }

    /// Whether the headings call a column an index. R leaves that heading out altogether.
    fn is_headed_as_index(&self, index: usize) -> bool {
        const NAMES: [&str; 13] = [
            "",
            "id",
            "index",
            "idx",
            "i",
            "n",
            "no",
            "nr",
            "row",
            "number",
            "point",
            "vertex",
            "unnamed: 0",
        ];
        let is_name = |heading: &String| {
            NAMES.contains(&heading.trim_end_matches('.')) || heading.ends_with("id")
        };
        match self.headings.len() {
            count if count == self.rows[0].len() => self.headings.get(index).is_some_and(is_name),
            count => count + 1 == self.rows[0].len() && count > 1 && self.counts_rows(index),
        }
    }
}

fn spelled(first: usize, has_z: bool) -> String {
    if has_z {
        format!("columns {}, {} and {} are read as x, y and z", first + 1, first + 2, first + 3)
    } else {
        format!("columns {} and {} are read as x and y", first + 1, first + 2)
    }
}

/// The columns of a table that does not name them.
fn guessed(sample: &Sample, first_line: usize) -> Columns {
    let first = (0..MOST_COLUMNS).find(|&column| sample.holds_numbers(column)).unwrap_or(0);
    let width = (first..MOST_COLUMNS).take_while(|&column| sample.holds_numbers(column)).count();
    // Six columns are more often a point and its colour, and three are how voxlife writes points.
    let is_index = width > 2 && sample.is_headed_as_index(first)
        || [4, 5, 7].contains(&width) && sample.rows.len() > 2 && sample.counts_rows(first);
    let x = first + usize::from(is_index);
    let has_z = sample.holds_numbers(x + 2);
    let other =
        |first: usize| Some(Choice::Columns { first, has_z: sample.holds_numbers(first + 2) });
    let starts_like_a_heading = sample.headings.is_empty()
        && sample.rows[0].iter().zip(0..).all(|(value, n)| *value == Some(n.into()));
    let doubt = if is_index {
        Some((
            format!("column {} numbers the rows, so {}", first + 1, spelled(x, has_z)),
            other(first),
        ))
    } else if width > 3 || width == 3 && sample.rows.len() > 4 && sample.counts_rows(first) {
        Some((spelled(x, has_z), other(first + 1)))
    } else {
        let note = format!("line {first_line} could number the columns, but is read as a point");
        starts_like_a_heading.then_some((note, None))
    };
    let z = has_z.then_some(x + 2);
    Columns { first_line, x, y: x + 1, z, alive: None, is_named: false, promised: None, doubt }
}

pub(super) fn find(table: Table, options: &ReadOptions) -> ReadResult<Columns> {
    let mut sample = Sample::of(table)?;
    let first_line = sample
        .first_line
        .ok_or_else(|| ReadError::new("the table has no rows of numbers, and so no cells"))?;
    let mut header = sample.header.take();
    if let Some(header) = header.as_mut().filter(|_| {
        sample.headings.len() + 1 == sample.rows[0].len() && sample.is_headed_as_index(0)
    }) {
        let columns = [&mut header.x, &mut header.y]
            .into_iter()
            .chain(&mut header.z)
            .chain(&mut header.alive);
        columns.for_each(|column| *column += 1);
    }
    let header =
        header.filter(|header| sample.holds_numbers(header.x) && sample.holds_numbers(header.y));
    let mut columns = header.unwrap_or_else(|| guessed(&sample, first_line));
    if let Some((x, y, z)) = options.columns {
        columns = Columns { x, y, z, is_named: true, doubt: None, ..columns };
    }
    let first_line = if sample.promised.is_some() { first_line } else { columns.first_line };
    Ok(Columns { first_line, promised: sample.promised, ..columns })
}
