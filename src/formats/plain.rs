//! Plain text: a row of `.` and `O` on each line.

use std::io::{self, Write};

use super::{
    BlankLines, Choice, Legend, Pattern, ReadOptions,
    canvas::Canvas,
    error::{ReadError, ReadResult},
    text::numbered,
};
use crate::life::Grid;

pub(super) fn is_cell(letter: char) -> bool {
    matches!(letter, '.' | 'O' | 'o' | '*' | 'X' | 'x')
}

fn parts(line: &str) -> (&str, Option<&str>) {
    line.split_once(['#', '!'])
        .map_or((line, None), |(row, comment)| (row.trim_end(), Some(comment)))
}

/// Draws one row whose first cell goes to `at`. `indent` is the columns before it.
pub(super) fn draw_row(
    canvas: &mut Canvas,
    row: &str,
    at: [i64; 2],
    indent: usize,
) -> ReadResult<()> {
    for (x, letter) in row.chars().enumerate() {
        if !is_cell(letter) {
            let column = indent + x + 1;
            let cause = format!(
                "{letter:?} in column {column} is not a cell; use . for dead and O for alive"
            );
            return Err(ReadError::new(cause));
        }
        if letter != '.' {
            canvas.cell([at[0] + x as i64, at[1], 0])?;
        }
    }
    Ok(())
}

/// Whether there are two lines or more, with an empty line between each two.
fn spaced_out(numbers: impl Iterator<Item = usize> + Clone) -> bool {
    let mut gaps = numbers.clone().zip(numbers.skip(1)).peekable();
    gaps.peek().is_some() && gaps.all(|(before, after)| after > before + 1)
}

pub(super) fn read(text: &str, options: &ReadOptions) -> ReadResult<Pattern> {
    let lines = numbered(text).map(|(number, line)| (number, parts(line)));
    let rows = lines.clone().map(|(n, (row, _))| (n, row)).filter(|(_, row)| !row.is_empty());
    let indent = rows.clone().map(|(_, row)| row.len() - row.trim_start_matches([' ', '\t']).len());
    let indent = indent.min().unwrap_or(0);
    let comments = lines.clone().filter_map(|(_, (_, comment))| comment);
    let written = numbered(text).filter(|(_, line)| !line.is_empty()).map(|(number, _)| number);
    let double_spaced =
        options.blank_lines.is_none() && comments.clone().count() >= 2 && spaced_out(written);
    let dead_rows = |empty_lines: i64| match options.blank_lines {
        Some(BlankLines::Skip) => 0,
        _ if double_spaced => (empty_lines - 1).max(0) / 2,
        _ => empty_lines,
    };

    let (cells, extent) = Canvas::draw(|canvas| {
        let mut width = 0;
        let mut height = 0;
        let mut empty_lines = 0;
        for (number, (row, comment)) in lines.clone() {
            if row.is_empty() {
                // In double-spaced text a comment brings an empty line of its own.
                empty_lines += if comment.is_none() { 1 } else { -i64::from(double_spaced) };
                continue;
            }
            height += if height > 0 { dead_rows(empty_lines) } else { 0 };
            draw_row(canvas, &row[indent..], [0, height], indent).map_err(|e| e.on_line(number))?;
            width = width.max(row.len() - indent);
            height += 1;
            empty_lines = 0;
        }
        Ok([width as i64, height, 1])
    })?;
    let mut pattern = Pattern::block(cells, extent).with_comments(comments);
    if let Some(legend) = Legend::take(&mut pattern.comments)? {
        legend.give_world(&mut pattern);
    }
    let is_cells =
        |comment: &str| comment.contains('.') && comment.chars().all(|c| c == '#' || is_cell(c));
    let mut halved = lines.clone().filter(|(_, (_, comment))| comment.is_some_and(is_cells));
    pattern.notes.extend(halved.next().map(|(number, _)| {
        format!("line {number} looks like cells, but # and ! start a comment; use O for alive")
    }));
    if double_spaced {
        pattern.notes.push("the text is double-spaced, so its empty lines are dropped".into());
    } else if options.blank_lines.is_none() && spaced_out(rows.map(|(number, _)| number)) {
        let note = "every second line is empty, and is read as a dead row";
        pattern.notes.push(note.into());
        pattern.choices.push(Choice::SkipBlankLines);
    }
    Ok(pattern)
}

pub(super) fn write_rows(grid: &Grid, out: &mut dyn Write) -> io::Result<()> {
    let mut line = Vec::new();
    for y in 0..grid.size().height() {
        line.clear();
        line.extend(grid.live_row(y, 0).map(|alive| if alive { b'O' } else { b'.' }));
        line.push(b'\n');
        out.write_all(&line)?;
    }
    Ok(())
}
