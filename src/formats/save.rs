//! The save file, which holds a whole universe. Both directions stream. See `docs/formats.md`.

use std::{
    fmt::Display,
    io::{self, BufRead, Read, Write},
    str::FromStr,
};

use super::{
    Pattern,
    error::{ReadError, ReadResult},
    plain::{is_cell, write_rows},
    text::{after, decode, excerpt, harmless},
};
use crate::life::{
    ALIVE, ClipReader, Edges, Editor, Envelope, Grid, Part, Rule, Site, Size, Soup, Unit, Universe,
    Up, set_bits,
};

const MARK: &str = "#voxlife save";
/// A world is written in the earliest version that holds it, so that most releases open it.
const OF_A_BOX: u32 = 1;
const OF_A_SITE: u32 = 2;
/// It adds a plot's unit and the axis that is up.
const VERSION: u32 = 3;
/// A line that does not spell a random start is a comment, as it is to a reader that knows none.
const START: &str = "#start";
/// The first words of the lines that give a site's shape and its plot.
const SHAPE: &str = "shape";
const PLOT: &str = "plot";
const UNIT: &str = "unit";
const UP: &str = "up";
/// Nine planes of the widest row, four cells to a digit, fit in this.
const LONGEST_LINE: u64 = 64 << 20;

/// Whether these bytes start a save whose lines end as they were written.
pub(super) fn begins(bytes: &[u8]) -> bool {
    let end = bytes.iter().position(|byte| b"\r\n".contains(byte));
    bytes.starts_with(MARK.as_bytes()) && end.is_some_and(|end| bytes[end] == b'\n')
}

fn has_plain_rows(size: Size, rule: Rule) -> bool {
    size.is_flat() && rule.states() == 2 && size.cells() <= 4096 * 4096
}

/// Writes the save file, with the random start that the world grew from, if it had one.
pub fn write_save(
    universe: &Universe,
    comments: &[String],
    soup: Option<Soup>,
    out: &mut dyn Write,
) -> io::Result<()> {
    let version = match universe.site() {
        Some(site) if site.up() != Up::Z || site.named_unit().is_some() => VERSION,
        None if !universe.is_endless() => OF_A_BOX,
        _ => OF_A_SITE,
    };
    writeln!(out, "{MARK} {version}\n#size {}\n#rule {}", universe.size(), universe.rule())?;
    writeln!(out, "#edges {}\n#generation {}", universe.edges(), universe.generation())?;
    if let Some(soup) = soup {
        writeln!(out, "{START} {soup}")?;
    }
    for comment in comments {
        writeln!(out, "#: {}", harmless(comment))?;
    }
    if universe.is_endless() {
        universe.copy_all().write_lines(out)?;
        return writeln!(out, "#end");
    }
    let grid = universe.grid();
    if let Some(site) = universe.site() {
        if let Some(shape) = site.envelope() {
            writeln!(out, "{SHAPE} {}", shape.name())?;
        }
        if let Some(plot) = site.plot() {
            writeln!(out, "{PLOT} {plot}")?;
        }
        if let Some(unit) = site.named_unit() {
            writeln!(out, "{UNIT} {}", unit.name())?;
        }
        if site.up() == Up::Y {
            writeln!(out, "{UP} y")?;
        }
        for (part, name) in Part::ALL {
            if let Some(cells) = site.part(part) {
                write_packed_rows(cells, &format!("{name} "), out)?;
            }
        }
    } else if has_plain_rows(grid.size(), universe.rule()) {
        return write_rows(grid, out);
    }
    write_packed_rows(grid, "", out)?;
    writeln!(out, "#end")
}

fn write_packed_rows(grid: &Grid, label: &str, out: &mut dyn Write) -> io::Result<()> {
    let mut line = Vec::new();
    for (y, z) in grid.occupied_rows() {
        let rows = (0..grid.plane_count()).map(|plane| grid.row(plane, y, z));
        if rows.clone().flatten().any(|&word| word != 0) {
            line.clear();
            write!(line, "{label}{z} {y}")?;
            for row in rows {
                line.push(b' ');
                write_digits(row, &mut line)?;
            }
            line.push(b'\n');
            out.write_all(&line)?;
        }
    }
    Ok(())
}

/// Four cells to a hex digit, with `(n)` for a long run of zeros, and none at the end.
fn write_digits(row: &[u64], line: &mut Vec<u8>) -> io::Result<()> {
    let start = line.len();
    let mut zeros = 0;
    for &word in row {
        if word == 0 {
            zeros += 16;
            continue;
        }
        for digit in (0..16).map(|place| (word >> (4 * place) & 15) as usize) {
            if digit == 0 {
                zeros += 1;
                continue;
            }
            match std::mem::take(&mut zeros) {
                run @ ..4 => line.extend(&b"000"[..run]),
                run => write!(line, "({run})")?,
            }
            line.push(b"0123456789abcdef"[digit]);
        }
    }
    if line.len() == start {
        line.push(b'0');
    }
    Ok(())
}

fn read_digits(mut text: &str, width: u32, row: &mut [u64]) -> Option<()> {
    let mut place = 0_usize;
    while let Some(letter) = text.chars().next() {
        if letter == '(' {
            let (zeros, rest) = text[1..].split_once(')')?;
            place = place.checked_add(zeros.parse::<u32>().ok()? as usize)?;
            text = rest;
        } else {
            *row.get_mut(place / 16)? |= u64::from(letter.to_digit(16)?) << (place % 16 * 4);
            place += 1;
            text = &text[1..];
        }
    }
    (width.is_multiple_of(64) || row.last()? >> (width % 64) == 0).then_some(())
}

/// The lines that are not empty.
struct Lines<R> {
    input: R,
    number: usize,
    /// The present line, or `None` at the end.
    line: Option<String>,
}

impl<R: BufRead> Lines<R> {
    fn advance(&mut self) -> ReadResult<()> {
        let mut bytes = Vec::new();
        self.line = None;
        while self.line.is_none() {
            bytes.clear();
            let read = self.input.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut bytes);
            if read.map_err(|error| self.error(error))? == 0 {
                break;
            }
            self.number += 1;
            self.line = Some(decode(&bytes).trim().to_owned()).filter(|line| !line.is_empty());
        }
        Ok(())
    }

    fn error(&self, cause: impl Display) -> ReadError {
        ReadError::at(self.number, cause)
    }

    fn setting<T: FromStr<Err: Display>>(&mut self, key: &str) -> ReadResult<T> {
        self.advance()?;
        let value = self.line.as_deref().and_then(|line| after(line, key));
        let value = value.ok_or_else(|| self.error(format!("the save's {key} line is missing")))?;
        value.trim().parse().map_err(|error| self.error(format!("in {key}, {error}")))
    }
}

pub(super) fn read(input: impl BufRead) -> ReadResult<Pattern> {
    let mut lines = Lines { input, number: 0, line: None };
    let version: u32 = lines.setting(MARK)?;
    if !(OF_A_BOX..=VERSION).contains(&version) {
        let cause = format!(
            "this save has format version {version}, and this voxlife reads up to version {VERSION}; a newer voxlife opens it"
        );
        return Err(lines.error(cause));
    }
    let size: Size = lines.setting("#size")?;
    let rule: Rule = lines.setting("#rule")?;
    let mut grid =
        Grid::new(size).with_states(rule.states()).map_err(|error| lines.error(error))?;
    let edges: Edges = lines.setting("#edges")?;
    let generation: u64 = lines.setting("#generation")?;

    let mut endless =
        (edges == Edges::Endless).then(|| ClipReader::new(size.is_flat(), rule.states()));
    let plain = has_plain_rows(size, rule) && endless.is_none() && version == OF_A_BOX;
    let (mut site, mut parts) = (Site::open(size), [const { None::<Grid> }; 3]);
    let mut comments = Vec::new();
    let mut soup = None;
    let mut rows = 0;
    let mut ended = false;
    let mut planes = vec![vec![0; size.width().div_ceil(64) as usize]; grid.plane_count()];
    let mut editor = grid.edit();
    lines.advance()?;
    while let Some(line) = &lines.line {
        let drawn = if line.eq_ignore_ascii_case("#end") {
            ended = true;
            Ok(())
        } else if let Some(Ok(start)) = after(line, START).map(str::parse) {
            soup = Some(start);
            Ok(())
        } else if let Some(comment) = line.strip_prefix("#:").or(line.strip_prefix(['#', '!'])) {
            comments.push(comment.to_owned());
            Ok(())
        } else if let Some(endless) = &mut endless {
            endless
                .add(line)
                .filter(|()| !ended)
                .ok_or_else(|| format!("{} is not a node of this world", excerpt(line)))
        } else if plain {
            rows += 1;
            read_plain_row(line, rows - 1, size, &mut editor)
        } else {
            let (word, rest) = line.split_once(' ').unwrap_or((line, ""));
            let row = match (word, Part::ALL.iter().position(|(_, name)| *name == word)) {
                (SHAPE, _) => Envelope::named(rest).map(|shape| site = site.shaped(Some(shape))),
                (PLOT, _) => rest.parse().ok().map(|plot| site = site.on(Some(plot))),
                (UNIT, _) => Unit::named(rest).map(|unit| site = site.with_unit(Some(unit))),
                (UP, _) => (rest == "y").then(|| site = site.with_up(Up::Y)),
                (_, Some(part)) => {
                    let cells = parts[part].get_or_insert_with(|| Grid::new(size));
                    read_packed_row(rest, size, rule, &mut planes[..1], &mut cells.edit())
                }
                _ => read_packed_row(line, size, rule, &mut planes, &mut editor),
            };
            row.filter(|()| !ended)
                .ok_or_else(|| format!("{} is not a row of this world", excerpt(line)))
        };
        drawn.map_err(|cause| lines.error(cause))?;
        lines.advance()?;
    }
    if !(if plain { rows == size.height() } else { ended }) {
        return Err(lines.error("the save ends early; it was cut short"));
    }
    for ((part, _), cells) in Part::ALL.into_iter().zip(parts) {
        if let Some(cells) = cells {
            site = site.with(part, &cells);
        }
    }
    let universe = match endless.map(ClipReader::finish) {
        Some(cells) => Universe::endless(
            &cells.ok_or_else(|| lines.error("the save has no root"))?,
            rule,
            size,
        ),
        None => Universe::new(grid, rule, edges).and_then(|world| world.in_site(Some(site))),
    };
    let universe = universe.map_err(ReadError::new)?.at_generation(generation);
    let pattern =
        Pattern { soup, is_save: true, could_hold_dying: true, ..Pattern::whole_world(&universe) };
    Ok(pattern.with_comments(comments.iter().map(String::as_str)))
}

fn read_plain_row(line: &str, y: u32, size: Size, editor: &mut Editor) -> Result<(), String> {
    if let Some((x, letter)) = line.chars().enumerate().find(|&(_, letter)| !is_cell(letter)) {
        return Err(format!("{letter:?} in column {} is not a cell", x + 1));
    } else if line.len() != size.width() as usize {
        return Err(format!("the row has {} cells, but #size says {}", line.len(), size.width()));
    } else if y >= size.height() {
        return Err(format!("there are more rows than the {} that #size says", size.height()));
    }
    let live = (0..).zip(line.bytes()).filter(|&(_, cell)| cell != b'.');
    live.for_each(|(x, _)| editor.fill([x, y, 0], 1, ALIVE));
    Ok(())
}

fn read_packed_row(
    line: &str,
    size: Size,
    rule: Rule,
    planes: &mut [Vec<u64>],
    editor: &mut Editor,
) -> Option<()> {
    let mut fields = line.split_ascii_whitespace();
    let z = fields.next()?.parse().ok()?;
    let y = fields.next()?.parse().ok()?;
    let [_, y, z] = size.index_of([0, y, z])?;
    for plane in planes.iter_mut() {
        plane.fill(0);
        read_digits(fields.next()?, size.width(), plane)?;
    }
    let (live, ages) = planes.split_first()?;
    for (index, &word) in live.iter().enumerate() {
        let x = index as u32 * 64;
        if word != 0 {
            editor.put([x, y, z], word, ALIVE);
        }
        for bit in set_bits(ages.iter().fold(0, |any, plane| any | plane[index])) {
            let age =
                ages.iter().rev().fold(0, |age, plane| age << 1 | (plane[index] >> bit & 1) as u16);
            if !(age + 1 < rule.states() && word >> bit & 1 == 0) {
                return None;
            }
            editor.fill([x + bit, y, z], 1, age as u8 + 1);
        }
    }
    fields.next().is_none().then_some(())
}
