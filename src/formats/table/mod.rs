//! Tables of points, heights or grids, as spreadsheets and CAD programs save them.

mod columns;
mod grid;
mod points;
mod rows;

use super::{Layout, Pattern, ReadOptions, error::ReadResult};
use rows::Table;

pub(super) use rows::looks_like_row;

pub(super) fn read(
    text: &str,
    delimiter: Option<u8>,
    options: &ReadOptions,
) -> ReadResult<Pattern> {
    let table = Table::new(text, delimiter);
    let census = match options.layout {
        Some(Layout::Grid) => Some(grid::census(table)?),
        None => grid::census(table).ok().filter(grid::Census::shows_a_grid),
        _ => None,
    };
    let pattern = match census {
        Some(census) => grid::read(table, &census)?,
        None => points::read(table, options)?,
    };
    let comments = text.lines().map(str::trim_start);
    Ok(pattern.with_comments(
        comments.filter_map(|line| line.strip_prefix('#').or(line.strip_prefix("//"))),
    ))
}
