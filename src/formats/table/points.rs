//! Tables with a point on each row: the points and heights layouts.

use std::array;

use super::{
    columns::{self, Columns},
    rows::{Row, Table, number},
};
use crate::{
    formats::{
        Choice, Layout, Pattern, ReadOptions, Up,
        canvas::Canvas,
        error::{ReadError, ReadResult},
        pattern::Coordinates,
        text::excerpt,
    },
    life::{Size, plus},
};

/// CAD programs round to a few decimals. Further from a cell than this, in cells, is a real move.
const TOLERANCE: f64 = 0.01;
/// In cells. Farther out, a number with a decimal point could not tell one cell from the next.
const FARTHEST: f64 = 1e15;
/// Fewer rows than this that fill a rectangle are taken as points without asking.
const ROWS_TO_BE_HEIGHTS: usize = 16;

#[derive(Clone, Copy)]
struct RowPoint {
    at: [i64; 3],
    line: u32,
    alive: bool,
}

/// For each axis, what is added before rounding: a half, if most points lie on halves. Else those
/// would go either way, and tear a body apart.
fn shifts(table: Table, columns: &Columns, options: &ReadOptions) -> ReadResult<[f64; 3]> {
    let mut votes = [0_i64; 3];
    if options.snap {
        table.each_row(|row| {
            for (axis, column) in
                [Some(columns.x), Some(columns.y), columns.z].into_iter().enumerate()
            {
                let (pitch, origin) = options.ruler(axis);
                let cells = column
                    .and_then(|column| number(row.field(column)))
                    .map(|value| (value - origin) / pitch);
                votes[axis] += cells
                    .map_or(0, |cells| if (cells - cells.round()).abs() > 0.4 { 1 } else { -1 });
            }
            Ok(true)
        })?;
    }
    Ok(votes.map(|vote| if vote > 0 { 0.5 } else { 0.0 }))
}

fn coordinate(
    row: &Row,
    column: usize,
    axis: usize,
    shift: f64,
    options: &ReadOptions,
) -> ReadResult<i64> {
    let name = ["x", "y", "z"][axis];
    let field = row.field(column);
    let fail = |cause: String| ReadError::at(row.line, cause);
    let value = number(field).ok_or_else(|| match field {
        "" => fail(format!("{name} is missing")),
        _ => fail(format!("{name} is {}, which is not a number", excerpt(field))),
    })?;
    let (pitch, origin) = options.ruler(axis);
    let is_height = name == "z" && options.layout == Some(Layout::Heights);
    let cells = if is_height && value == 1.0 { 1.0 } else { (value - origin) / pitch };
    if cells.is_nan() || cells.abs() > FARTHEST {
        return Err(fail(format!(
            "{name} is {field}, far past the limit of 10¹⁵ cells from the origin"
        )));
    }
    if (cells - cells.round()).abs() > TOLERANCE && !options.snap {
        let cause = format!("{name} is {field}, which lies between cells at a pitch of {pitch}");
        return Err(fail(cause).offering(&[Choice::Snap]));
    }
    Ok((cells + shift + 0.5).floor() as i64)
}

fn point(
    row: &Row,
    columns: &Columns,
    shifts: [f64; 3],
    options: &ReadOptions,
) -> ReadResult<RowPoint> {
    let x = coordinate(row, columns.x, 0, shifts[0], options)?;
    let y = coordinate(row, columns.y, 1, shifts[1], options)?;
    let z = columns.z.map_or(Ok(0), |column| coordinate(row, column, 2, shifts[2], options))?;
    let alive = columns.alive.map_or(Ok(true), |column| super::grid::is_alive(row, column))?;
    Ok(RowPoint { at: [x, y, z], line: row.line as u32, alive })
}

/// Whether a row's label says that a spreadsheet has worked it out from the others.
fn is_summary(row: &Row, columns: &Columns) -> bool {
    const LABELS: [&str; 7] =
        ["total", "totals", "grand total", "subtotal", "sum", "average", "mean"];
    let mut labels = row.fields().take(columns.x).map(|field| field.trim_end_matches(':'));
    labels.any(|label| LABELS.iter().any(|known| label.eq_ignore_ascii_case(known)))
}

fn corners(points: &[RowPoint]) -> [[i64; 3]; 2] {
    let along = |axis: usize| points.iter().map(move |point| point.at[axis]);
    [
        array::from_fn(|axis| along(axis).min().unwrap_or(0)),
        array::from_fn(|axis| along(axis).max().unwrap_or(0)),
    ]
}

/// Whether x and y cover a rectangle exactly once, with no z but 0 and 1.
fn could_be_heights(points: &[RowPoint]) -> bool {
    let [min, max] = corners(points);
    let [width, height] = [0, 1].map(|axis| max[axis] - min[axis] + 1);
    if points.len() < ROWS_TO_BE_HEIGHTS
        || min[2] < 0
        || max[2] > 1
        || width.saturating_mul(height) != points.len() as i64
    {
        return false;
    }
    let mut seen = vec![false; points.len()];
    points.iter().all(|&RowPoint { at: [x, y, _], .. }| {
        let index = (y - min[1]) * width + x - min[0];
        !std::mem::replace(&mut seen[index as usize], true)
    })
}

fn flatten_heights(points: &mut [RowPoint]) -> ReadResult<()> {
    for point in points {
        if !matches!(point.at[2], 0 | 1) {
            let cause = format!("a height is 0 or 1, not {}", point.at[2]);
            return Err(ReadError::at(point.line as usize, cause));
        }
        point.alive &= std::mem::take(&mut point.at[2]) == 1;
    }
    Ok(())
}

/// CAD counts up from the world's bottom. Without a world, the highest point is its top.
fn turn_from_cad(points: &mut [RowPoint], up: Up, world: Option<Size>) {
    for point in points.iter_mut() {
        point.at = up.to_z(point.at);
    }
    let [min, max] = corners(points);
    let flat = world.map_or(min[2] == 0 && max[2] == 0, Size::is_flat);
    let top = world.map_or(max[if flat { 1 } else { 2 }], |size| i64::from(size.height()) - 1);
    for RowPoint { at, .. } in points {
        *at = Size::from_upright(*at, top, flat);
    }
}

/// The pitch at which the points' longest side has this many cells.
fn fitting_pitch(table: Table, columns: &Columns, cells: u32) -> ReadResult<f64> {
    let mut spans = [(f64::MAX, f64::MIN); 3];
    table.each_row(|row| {
        for (span, column) in spans.iter_mut().zip([Some(columns.x), Some(columns.y), columns.z]) {
            if let Some(value) = column
                .filter(|_| row.line >= columns.first_line)
                .and_then(|column| number(row.field(column)))
            {
                *span = (span.0.min(value), span.1.max(value));
            }
        }
        Ok(true)
    })?;
    let longest = spans.iter().map(|(min, max)| max - min).fold(0.0, f64::max);
    Ok(if longest > 0.0 { longest / f64::from(cells.max(2) - 1) } else { 1.0 })
}

pub(super) fn read(table: Table, options: &ReadOptions) -> ReadResult<Pattern> {
    let columns = columns::find(table, options)?;
    let Some(cells) = options.fit else { return read_columns(table, &columns, options) };
    let pitch = Some([fitting_pitch(table, &columns, cells)?; 3]);
    let pattern = read_columns(
        table,
        &columns,
        &ReadOptions { pitch, plot: None, snap: true, ..options.clone() },
    )?;
    Ok(Pattern::tight(pattern.cells))
}

fn read_columns(table: Table, columns: &Columns, options: &ReadOptions) -> ReadResult<Pattern> {
    let shifts = shifts(table, columns, options)?;
    let mut points = Vec::new();
    let mut first_summary = None;
    table.each_row(|row| {
        if row.line >= columns.first_line && !row.is_blank() && !row.is_comment() {
            if is_summary(&row, columns) {
                first_summary.get_or_insert(row.line);
                return Ok(true);
            }
            if columns.z.is_none()
                && !columns.is_named
                && number(row.field(columns.y + 1)).is_some()
            {
                return Err(ReadError::at(row.line, "this row has a z, but those above have none"));
            }
            points.push(point(&row, columns, shifts, options)?);
        }
        Ok(true)
    })?;
    let is_heights = options.layout == Some(Layout::Heights);
    if is_heights {
        flatten_heights(&mut points)?;
    } else if options.layout.is_none()
        && columns.z.is_some()
        && columns.alive.is_none()
        && could_be_heights(&points)
    {
        let cause =
            "the rows fill a rectangle with z = 0 and 1, so they could be points or heights";
        let choices = [Layout::Heights, Layout::Points].map(Choice::Layout);
        return Err(ReadError::new(cause).offering(&choices));
    }
    let has_cad_axes = options.has_cad_axes();
    if has_cad_axes {
        turn_from_cad(&mut points, options.up.unwrap_or_default(), options.world);
    }

    let (mut cells, ()) = Canvas::draw(|canvas| {
        let mut live = points.iter().filter(|point| point.alive);
        live.try_for_each(|point| canvas.cell(point.at).map_err(|e| e.on_line(point.line as usize)))
    })?;
    let (mut notes, choices): (Vec<_>, Vec<_>) = columns.doubt.clone().into_iter().unzip();
    let choices = choices.into_iter().flatten().collect();
    if shifts != [0.0; 3] {
        notes.push("the points lie on halves, so they are moved by half a cell".into());
    }
    notes.extend(first_summary.map(|line| format!("totals, as on line {line}, are left out")));
    notes.extend(columns.promised.filter(|&promised| promised != points.len()).map(|promised| {
        format!("the first line promises {promised} points, but there are {}", points.len())
    }));
    let merged = points.iter().filter(|point| point.alive).count() as u64 - cells.grid.population();
    if merged > 0 {
        notes.push(format!("{merged} of the points fall on the same cell as another"));
    }
    let [min, max] = corners(&points);
    let fills_box =
        (0..3).map(|axis| (max[axis] + 1) as f64).product::<f64>() == points.len() as f64;
    // Heights that are brought into a world keep their coordinates, as a workbook's list has them.
    let is_part = options.generation.is_some() && min != [0; 3];
    if is_part || !(is_heights || columns.alive.is_some() && min == [0; 3] && fills_box) {
        return Ok(Pattern {
            notes,
            choices,
            has_cad_axes,
            ..Pattern::new(cells, Coordinates::Points)
        });
    }
    let shift = min.map(|first| (-first).max(0));
    let size = Size::new(array::from_fn(|axis| (max[axis] + shift[axis] + 1) as u64))
        .map_err(ReadError::new)?;
    cells.origin = plus(cells.origin, shift.map(i128::from));
    let mut pattern = Pattern {
        notes,
        choices,
        ..Pattern::new(cells, Coordinates::World { size, corner: [0; 3] })
    };
    let note =
        || format!("some points are negative, so all are shifted by {},{}", shift[0], shift[1]);
    pattern.notes.extend((shift != [0; 3]).then(note));
    Ok(pattern)
}
