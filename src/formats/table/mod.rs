//! Tables of points, heights or grids, as spreadsheets and CAD programs save them.

mod columns;
mod grid;
mod points;
mod rows;

use super::{Layout, Pattern, ReadOptions, error::ReadResult};
use crate::life::Plot;
use rows::Table;

pub(super) use rows::looks_like_row;

/// Whether a sheet's text has rows of numbers, and not only words with a number here and there.
pub(super) fn has_rows(text: &str) -> bool {
    let is_row = |line: &&str| {
        let fields = || line.split('\t').filter(|field| !field.is_empty()).map(rows::number);
        fields().flatten().count() > 1 || fields().eq([Some(1.0)])
    };
    let lines = text.lines().filter(|line| !line.trim().is_empty()).take(rows::SAMPLE_ROWS);
    lines.clone().filter(is_row).count() * 4 > lines.count().saturating_sub(8).min(20)
}

pub(super) fn read_text(text: &str, options: &ReadOptions) -> ReadResult<Pattern> {
    let Some(legend) = options.legend else { return read(text, None, options) };
    let mut options = options.clone();
    let uneven = options.pitch.and_then(Plot::if_uneven).or(legend.plot).map(|plot| plot.pitch);
    options.pitch = uneven.or(options.pitch).or(legend.pitch.map(|pitch| [pitch; 3]));
    options.plot = legend.plot.or(options.plot.filter(|_| legend.world.size.is_none()));
    let mut pattern = read(text, None, &options)?;
    legend.give_world(&mut pattern);
    Ok(pattern)
}

pub(super) fn read(
    text: &str,
    delimiter: Option<u8>,
    options: &ReadOptions,
) -> ReadResult<Pattern> {
    let table = Table::new(text, delimiter);
    let field_counts = match options.layout {
        Some(Layout::Grid) => Some(grid::field_counts(table)?),
        None if options.columns.is_none() => {
            grid::field_counts(table).ok().filter(grid::FieldCounts::shows_a_grid)
        }
        _ => None,
    };
    let pattern = match field_counts {
        Some(field_counts) => grid::read(table, &field_counts)?,
        None => points::read(table, options)?,
    };
    let comments = text.lines().map(str::trim_start);
    Ok(pattern.with_comments(
        comments.filter_map(|line| line.strip_prefix('#').or(line.strip_prefix("//"))),
    ))
}
