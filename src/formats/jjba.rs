//! A matrix of 0 and 1 under a line `w h d`.

use std::io::{self, Write};

use super::{
    Pattern,
    canvas::Canvas,
    error::{ReadError, ReadResult},
    text::{excerpt, numbered, whole_numbers},
};
use crate::life::{Grid, Size};

pub(super) fn read(text: &str) -> ReadResult<Pattern> {
    let lines = numbered(text).map(|(number, line)| (number, line.trim_start()));
    let comments = lines.clone().filter_map(|(_, line)| line.strip_prefix('#'));
    let mut rows = lines.filter(|(_, line)| !line.is_empty() && !line.starts_with('#'));
    let (first, header) = rows.next().unwrap_or_default();
    let sides = whole_numbers::<3>(header).filter(|sides| sides.iter().all(|&side| side > 0));
    let sides =
        sides.ok_or_else(|| ReadError::at(first, "the first line must be width height depth"))?;
    Size::new(sides.map(|side| side as u64)).map_err(|error| ReadError::at(first, error))?;
    let [width, height, depth] = sides;

    let (cells, ()) = Canvas::draw(|canvas| {
        let mut count = 0;
        let mut last = first;
        for (number, row) in rows.clone() {
            let fail = |cause| Err(ReadError::at(number, cause));
            let found = row.split_whitespace().count();
            if found as i64 != width {
                return fail(format!("the row has {found} values, not {width}"));
            }
            for (x, value) in (0..).zip(row.split_whitespace()) {
                match value {
                    "0" => {}
                    "1" => canvas
                        .cell([x, count % height, count / height])
                        .map_err(|e| e.on_line(number))?,
                    _ => return fail(format!("{} is not 0 or 1", excerpt(value))),
                }
            }
            count += 1;
            last = number;
        }
        if count != height * depth {
            let cause =
                format!("there are {count} rows, but the first line promises {}", height * depth);
            return Err(ReadError::at(last, cause));
        }
        Ok(())
    })?;
    Ok(Pattern::block(cells, sides).with_comments(comments))
}

pub(super) fn write(grid: &Grid, out: &mut dyn Write) -> io::Result<()> {
    let [width, height, depth] = grid.size().sides();
    writeln!(out, "{width} {height} {depth}")?;
    let mut line = Vec::new();
    for (z, y) in (0..depth).flat_map(|z| (0..height).map(move |y| (z, y))) {
        line.clear();
        line.extend(grid.live_row(y, z).flat_map(|alive| [b'0' + u8::from(alive), b' ']));
        line.pop();
        line.push(b'\n');
        out.write_all(&line)?;
    }
    Ok(())
}
