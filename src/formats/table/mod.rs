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
    let pattern = match options.layout {
        Some(Layout::Grid) => grid::read(table)?,
        None if grid::is_one(table) => grid::read(table)?,
        _ => points::read(table, options)?,
    };
    let comments = text.lines().map(str::trim_start);
    Ok(pattern.with_comments(
        comments.filter_map(|line| line.strip_prefix('#').or(line.strip_prefix("//"))),
    ))
}
