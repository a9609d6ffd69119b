//! The run-length body that RLE and RLE3 share.

use std::io::{self, Write};

use super::{
    canvas::{Canvas, Cells},
    error::{ReadError, ReadResult},
};
use crate::life::{ALIVE, CellIndex, EMPTY, Grid, Place, State};

/// What the letters of a body stand for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Letters {
    /// `b` and `.` are dead, and the rest alive.
    TwoStates,
    /// Golly's History and Super rules, where the odd states are alive.
    OddAlive,
    /// `A` is alive and `B` on are dying, up to this many states.
    States(u16),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Dialect {
    Rle,
    /// `/` starts a layer.
    Rle3,
    /// States over 24 begin with `a` to `j`, where RLE has `p` to `y`.
    MCell,
}

pub(super) struct RleBody {
    pub cells: Cells,
    /// The sides that the text covers, dead cells included.
    pub extent: [i64; 3],
    /// The last line, if the closing `!` is missing.
    pub unfinished: Option<usize>,
    /// Words for states that mean something else in their own program.
    pub doubt: Option<&'static str>,
    /// The first line with a boundary cell of a History rule.
    pub boundary: Option<usize>,
}

const HIGHER_STATES: &str =
    "the file has more states than the rule, and all but state 0 are read as alive";

/// No box is this long, and sums of such counts cannot overflow.
const FARTHEST_IN_A_BOX: i64 = 1 << 40;
pub(super) const FARTHEST: i64 = 1 << 59;

pub(super) fn read<'a>(
    lines: impl Iterator<Item = (usize, &'a str)> + Clone,
    letters: Letters,
    dialect: Dialect,
    may_be_vast: bool,
) -> ReadResult<RleBody> {
    let lines = lines.filter(|(_, line)| !line.trim_start().starts_with('#'));
    let tags = lines.clone().flat_map(|(_, line)| line.bytes()).take_while(|&tag| tag != b'!');
    let mut tags = tags.filter(u8::is_ascii_alphabetic);
    let shouted = dialect != Dialect::MCell
        && tags.clone().all(|tag| tag == b'B' || tag == b'O')
        && (letters == Letters::TwoStates
            || matches!(letters, Letters::States(..=15)) && tags.any(|tag| tag == b'O'));

    let (mut doubt, mut boundary) = (None, None);
    let farthest = if may_be_vast { FARTHEST } else { FARTHEST_IN_A_BOX };
    let (cells, (extent, unfinished)) = Canvas::draw_any(may_be_vast, |canvas| {
        let mut at = [0_i64; 3];
        let mut extent = [1_i64; 3];
        let mut count = None::<i64>;
        let mut prefix = 0_u16;
        let mut last = 0;
        for (number, line) in lines.clone() {
            last = number;
            for (column, tag) in line.chars().enumerate() {
                let stray = |what: &str| {
                    ReadError::at(number, format!("{tag:?} in column {} {what}", column + 1))
                };
                match tag {
                    '0'..='9' => {
                        count = Some((count.unwrap_or(0) * 10 + (tag as i64 - 48)).min(farthest))
                    }
                    ' ' | '\t' => {}
                    'a'..='j' if prefix == 0 && dialect == Dialect::MCell => {
                        prefix = tag as u16 - b'`' as u16
                    }
                    'p'..='y'
                        if prefix == 0
                            && matches!(letters, Letters::States(26..) | Letters::OddAlive) =>
                    {
                        prefix = tag as u16 - b'o' as u16;
                    }
                    _ if count == Some(0) => return Err(stray("follows a count of 0")),
                    _ if prefix > 0 && !tag.is_ascii_uppercase() => {
                        return Err(stray("cannot end a state"));
                    }
                    '!' => return Ok((extent, None)),
                    '$' => at = [0, at[1] + count.take().unwrap_or(1), at[2]],
                    '/' if dialect == Dialect::Rle3 => {
                        at = [0, 0, at[2] + count.take().unwrap_or(1)]
                    }
                    '.' | 'a'..='z' | 'A'..='Z' => {
                        let letter = if shouted { tag.to_ascii_lowercase() } else { tag };
                        let state = state(letter, prefix, letters)
                            .ok_or_else(|| stray("is a state that the rule lacks"))?;
                        match (letter, prefix, letters) {
                            ('F', 0, Letters::OddAlive) => boundary = boundary.or(Some(number)),
                            ('B'..='X', _, Letters::TwoStates) => doubt = Some(HIGHER_STATES),
                            _ => {}
                        }
                        let length = count.take().unwrap_or(1);
                        if state != EMPTY {
                            canvas.run(at, length, state).map_err(|error| error.on_line(number))?;
                        }
                        at[0] += length;
                        prefix = 0;
                        extent = [extent[0].max(at[0]), extent[1].max(at[1] + 1), at[2] + 1];
                    }
                    _ => return Err(stray("is not part of RLE")),
                }
                if at.iter().any(|&value| value >= farthest) || count == Some(farthest) {
                    return Err(ReadError::at(
                        number,
                        "the pattern is too large: the limit is 16,777,216 cells a side",
                    ));
                }
            }
        }
        if count.is_some() || prefix > 0 {
            return Err(ReadError::at(
                last,
                "the file ends in the middle of a run; it was cut short",
            ));
        }
        Ok((extent, Some(last)))
    })?;
    Ok(RleBody { cells, extent, unfinished, doubt, boundary })
}

impl RleBody {
    /// A body with no `!` that falls short of its header along `axis` was cut off.
    pub fn check_end(
        &self,
        header_line: usize,
        axis: usize,
        promised: i64,
    ) -> ReadResult<Option<String>> {
        match self.unfinished {
            Some(line) if self.extent[axis] < promised || line == 0 => Err(ReadError::at(
                line.max(header_line),
                "the cells end early, with no !; the file was cut short",
            )),
            line => {
                Ok(line.map(|_| "the closing ! is missing, so the file may be cut short".into()))
            }
        }
    }
}

fn state(tag: char, prefix: u16, letters: Letters) -> Option<State> {
    let numbered = || prefix * 24 + (tag as u16 - 64);
    match (tag, letters) {
        ('b' | '.', _) => Some(EMPTY),
        ('o', _) | (_, Letters::TwoStates) => Some(ALIVE),
        ('A'..='X', Letters::OddAlive) => Some((numbered() % 2) as State),
        ('A'..='X', Letters::States(states)) if numbered() < states => Some(numbered() as State),
        _ => None,
    }
}

/// Writes runs in lines of at most 70 characters.
struct RunWriter<'a> {
    out: &'a mut dyn Write,
    line: String,
}

impl RunWriter<'_> {
    fn run(&mut self, length: i128, tag: &str) -> io::Result<()> {
        if length == 0 {
            return Ok(());
        }
        let count = if length > 1 { length.to_string() } else { String::new() };
        if self.line.len() + count.len() + tag.len() > 70 {
            writeln!(self.out, "{}", self.line)?;
            self.line.clear();
        }
        self.line.extend([&count, tag]);
        Ok(())
    }
}

pub(super) fn write(
    grid: &Grid,
    corner: CellIndex,
    many_states: bool,
    out: &mut dyn Write,
) -> io::Result<()> {
    let cells = grid.cells().map(|(at, state)| (at.map(i128::from), state));
    write_cells(cells, corner.map(i128::from), many_states, out)
}

/// The cells come layer by layer and row by row.
pub(super) fn write_cells(
    cells: impl Iterator<Item = (Place, State)>,
    corner: Place,
    many_states: bool,
    out: &mut dyn Write,
) -> io::Result<()> {
    let tag = |state: State| match (state, many_states) {
        (_, false) => String::from(if state == EMPTY { "b" } else { "o" }),
        (EMPTY, true) => ".".into(),
        (..=24, true) => char::from(64 + state).into(),
        _ => [b'o' + (state - 1) / 24, b'A' + (state - 1) % 24].map(char::from).iter().collect(),
    };
    let tags: Vec<String> = (0..=State::MAX).map(tag).collect();
    let mut writer = RunWriter { out, line: String::new() };
    let mut at = corner;
    let mut cells = cells.peekable();
    let is_empty = cells.peek().is_none();
    while let Some(([x, y, z], state)) = cells.next() {
        let mut length = 1;
        while cells.next_if_eq(&([x + length, y, z], state)).is_some() {
            length += 1;
        }
        if z > at[2] {
            writer.run(z - at[2], "/")?;
            at = corner;
        }
        if y > at[1] {
            writer.run(y - at[1], "$")?;
            at = corner;
        }
        writer.run(x - at[0], &tags[0])?;
        writer.run(length, &tags[usize::from(state)])?;
        at = [x + length, y, z];
    }
    // A line of only `!` would read as a comment.
    writer.run(is_empty.into(), &tags[0])?;
    writer.run(1, "!")?;
    writeln!(writer.out, "{}", writer.line)
}
