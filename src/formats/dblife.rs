//! David Bell's dblife: plain rows in which a number repeats the `.` or `O` after it.

use super::{
    Pattern, ReadOptions,
    canvas::Canvas,
    error::{ReadError, ReadResult},
    text::numbered,
};
use crate::life::ALIVE;

/// A line such as `5k10h@!`, which only moves that program's cursor.
fn is_command(line: &str) -> bool {
    line.contains('@') && line.chars().all(|c| c.is_ascii_digit() || "hjkl@!".contains(c))
}

/// A row's runs, each with whether it is alive.
fn runs(row: &str) -> Option<Vec<(i64, bool)>> {
    let run = |text: &str| {
        let count = text.strip_suffix(['.', 'O', 'o', '*'])?;
        let length = if count.is_empty() {
            1
        } else {
            count.parse::<u32>().ok().filter(|_| !count.starts_with(['0', '+']))?
        };
        Some((length.into(), !text.ends_with('.')))
    };
    row.split_inclusive(['.', 'O', 'o', '*']).map(run).collect()
}

/// Whether some lines, which are no comments, are its rows.
pub(super) fn is_dblife<'a>(lines: impl Iterator<Item = &'a str> + Clone) -> bool {
    let mut rows = lines.filter(|line| !is_command(line));
    rows.clone().take(3).all(|row| runs(row).is_some())
        && rows.clone().any(|row| row.contains('O'))
        && rows.any(|row| row.contains(|c: char| c.is_ascii_digit()) && runs(row).is_some())
}

pub(super) fn read(text: &str, _: &ReadOptions) -> ReadResult<Pattern> {
    let lines = numbered(text).map(|(number, line)| (number, line.trim_start()));
    let rows = lines.clone().filter(|(_, line)| !line.starts_with(['!', '#']) && !is_command(line));
    let (cells, sides) = Canvas::draw(|canvas| {
        let mut sides = [1; 3];
        for (y, (number, row)) in (0..).zip(rows.clone().skip_while(|(_, row)| row.is_empty())) {
            let unsound = || ReadError::at(number, "this is not a row of dblife, such as 3.O2.4O");
            let mut x = 0;
            for (length, is_alive) in runs(row).ok_or_else(unsound)? {
                if is_alive {
                    canvas.run([x, y, 0], length, ALIVE).map_err(|error| error.on_line(number))?;
                }
                x += length;
                sides = [sides[0].max(x), y + 1, 1];
            }
        }
        Ok(sides)
    })?;
    let comments = lines.filter_map(|(_, line)| line.strip_prefix(['!', '#']));
    Ok(Pattern { is_unbounded: true, ..Pattern::block(cells, sides).with_comments(comments) })
}
