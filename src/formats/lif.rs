//! Life 1.05, which is blocks of rows, and Life 1.06, which is one `x y` a line.

use super::{
    Pattern, ReadOptions,
    canvas::Canvas,
    error::{ReadError, ReadResult},
    pattern::file_rule,
    plain::{draw_row, is_cell},
    text::{after, excerpt, numbered, whole_numbers},
};
use crate::life::Rule;

pub(super) fn read(text: &str, options: &ReadOptions) -> ReadResult<Pattern> {
    let (cells, (rule, comments)) = Canvas::draw_any(options.may_be_vast, |canvas| {
        let mut rule = None;
        let mut comments = Vec::new();
        let mut next_row = [0, 0];
        for (number, whole) in numbered(text) {
            let line = whole.trim_start();
            let pair = |text: &str| {
                let cause = || format!("{} is not two whole numbers, x and y", excerpt(text));
                whole_numbers::<2>(text).ok_or_else(|| ReadError::at(number, cause()))
            };
            let tag = |tag| after(line, tag).filter(|rest| !rest.starts_with(char::is_alphabetic));
            if let Some(place) = tag("#P") {
                next_row = if place.is_empty() { [0, 0] } else { pair(place)? };
            } else if let Some(name) = tag("#R") {
                rule = Some(file_rule(name, number, options)?);
            } else if tag("#N") == Some("") {
                rule = Some(Rule::LIFE);
            } else if let Some(comment) = tag("#D").or(tag("#C")).or(tag("#N")).or(after(line, "#"))
            {
                if after(line, "#Life 1.0").is_none() {
                    comments.push(comment);
                }
            } else if line.starts_with(is_cell) {
                let indent = whole.len() - line.len();
                draw_row(canvas, line, next_row, indent).map_err(|e| e.on_line(number))?;
                next_row[1] += 1;
            } else if !line.is_empty() {
                let [x, y] = pair(line)?;
                canvas.cell([x, y, 0]).map_err(|error| error.on_line(number))?;
            }
        }
        Ok((rule, comments))
    })?;
    if cells.grid.is_empty() && !cells.is_vast() {
        return Err(ReadError::new("the file has no cells"));
    }
    Ok(Pattern { rule, is_unbounded: true, ..Pattern::tight(cells).with_comments(comments) })
}
