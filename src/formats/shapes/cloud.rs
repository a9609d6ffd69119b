//! A file with no faces. Its points are read as the rows of a table are.

use std::fmt::Write;

use super::Mesh;
use crate::formats::{
    Layout, Pattern, ReadOptions,
    error::{ReadError, ReadResult},
    table,
};

pub(super) fn read(cloud: &Mesh, options: &ReadOptions) -> ReadResult<Pattern> {
    let mut rows = String::from("x y z\n");
    for [x, y, z] in &cloud.corners {
        _ = writeln!(rows, "{x} {y} {z}");
    }
    let options = ReadOptions {
        layout: Some(Layout::Points),
        columns: None,
        up: cloud.up.or(options.up),
        ..options.clone()
    };
    table::read(&rows, Some(b' '), &options).map_err(|error| match error.line {
        Some(row) => ReadError {
            line: None,
            cause: format!("at point {}, {}", row - 1, error.cause),
            ..error
        },
        None => error,
    })
}
