//! Golly's macrocell format: a quadtree in which equal squares are written once. It is read as a
//! tree, and never expanded.

use std::{
    collections::HashMap,
    io::{self, Write},
};

use super::{
    Legend, Pattern, ReadOptions,
    canvas::Cells,
    error::{ReadError, ReadResult},
    golly::{RuleLine, check_boundary, differences, topology},
    rle,
    runs::Letters,
    text::{after, excerpt, numbered, whole_numbers},
};
use crate::life::{ALIVE, Clip, EMPTY, Quad, QuadWriter, Quadtree, State, Universe, minus};

const LEAF_LEVEL: u32 = 3;
const HIGHEST_LEVEL: u32 = 120;

struct Node {
    square: Quad,
    is_used: bool,
}

/// The generations that Golly has recorded. Each is a root of its own.
#[derive(Clone, Copy)]
struct RecordedFrames {
    frames: usize,
    first: u64,
    step: u64,
}

impl RecordedFrames {
    /// From words such as `5 0 2^2`.
    fn of(text: &str) -> Option<Self> {
        let [frames, first, base, power] =
            whole_numbers::<4>(&text.replace('^', " "))?.map(i64::unsigned_abs);
        Some(Self {
            frames: frames as usize,
            first,
            step: base.checked_pow(power.try_into().ok()?)?,
        })
    }

    fn frame_at(self, generation: u64) -> Option<usize> {
        let since =
            generation.checked_sub(self.first).filter(|since| since.is_multiple_of(self.step))?;
        since.checked_div(self.step)?.try_into().ok()
    }
}

fn leaf(line: &str) -> Option<Vec<([usize; 2], State)>> {
    let letters = line
        .split('$')
        .enumerate()
        .flat_map(|(y, row)| row.chars().enumerate().map(move |(x, letter)| ([x, y], letter)));
    let cells = letters
        .filter(|(_, letter)| *letter != '.')
        .map(|(at @ [x, y], letter)| (letter == '*' && x.max(y) < 8).then_some((at, ALIVE)));
    cells.collect()
}

fn state(number: i64, letters: Letters) -> Option<State> {
    match (State::try_from(number).ok()?, letters) {
        (number, Letters::TwoStates) => Some(number.min(ALIVE)),
        (number, Letters::OddAlive) => Some(number % 2),
        (number, Letters::States(count)) => (u16::from(number) < count).then_some(number),
    }
}

fn square(
    line: &str,
    nodes: &mut [Node],
    letters: Letters,
    tree: &mut Quadtree,
) -> Result<Quad, String> {
    let fault = |cause: &str| format!("{} {cause}", excerpt(line));
    if line.starts_with(['.', '*', '$']) {
        let cells = leaf(line).ok_or_else(|| fault("is not a square of 8×8 cells"))?;
        return Ok(tree.leaf(LEAF_LEVEL, &cells));
    }
    let damaged = || fault("is not a node of this tree");
    let [level, numbers @ ..] = whole_numbers::<5>(line).ok_or_else(damaged)?;
    let level = match u32::try_from(level) {
        Ok(1) => {
            let cell = |at: usize| Some(([at & 1, at >> 1], state(numbers[at], letters)?));
            let cells: Option<Vec<_>> = (0..4).map(cell).collect();
            return Ok(
                tree.leaf(1, &cells.ok_or_else(|| fault("has a state that the rule lacks"))?)
            );
        }
        Ok(level @ 2..=HIGHEST_LEVEL) => level,
        Ok(2..) => return Err("the tree is too large: the limit is 120 levels".into()),
        _ => return Err(damaged()),
    };
    let mut quarters = [None; 4];
    for (quarter, number) in quarters.iter_mut().zip(numbers).filter(|(_, number)| *number != 0) {
        let child = nodes.get_mut((number as usize).wrapping_sub(1));
        let child = child.filter(|child| child.square.level + 1 == level).ok_or_else(damaged)?;
        (*quarter, child.is_used) = (Some(child.square), true);
    }
    Ok(tree.join(level, quarters))
}

pub(super) fn read(text: &str, options: &ReadOptions) -> ReadResult<Pattern> {
    let lines = numbered(text).map(|(number, line)| (number, line.trim_start()));
    let lines = lines.filter(|(_, line)| !line.is_empty() && !line.starts_with(['[', '!']));
    let tagged = |tag| {
        lines.clone().filter_map(move |(number, line)| Some((number, after(line, tag)?.trim())))
    };
    let rule_line = RuleLine::read(tagged("#R ").next(), options)?;
    let mut tree =
        Quadtree::new(if let Letters::States(states) = rule_line.letters { states } else { 2 });
    let mut nodes: Vec<Node> = Vec::new();
    let mut last_line = 1;
    for (number, line) in lines.clone().filter(|(_, line)| !line.starts_with('#')) {
        let square = square(line, &mut nodes, rule_line.letters, &mut tree)
            .map_err(|cause| ReadError::at(number, cause))?;
        let has_boundary = rule_line.letters == Letters::OddAlive
            && whole_numbers::<5>(line).is_some_and(|it| it[0] == 1 && it[1..].contains(&6));
        check_boundary(has_boundary.then_some(number), options)?;
        nodes.push(Node { square, is_used: false });
        last_line = number;
    }
    let frames: Vec<usize> = tagged("#FRAME ")
        .filter_map(|(_, it)| usize::try_from(whole_numbers::<2>(it)?[1]).ok()?.checked_sub(1))
        .collect();
    let timeline = tagged("#FRAMES ").next().and_then(|(_, it)| RecordedFrames::of(it));
    let generation =
        tagged("#G ").next().map_or(Some(0), |(_, it)| it.replace(',', "").parse().ok());
    let shown =
        timeline.zip(generation).and_then(|(it, generation)| frames.get(it.frame_at(generation)?));
    let last = nodes
        .len()
        .checked_sub(1)
        .ok_or_else(|| ReadError::new("the tree has no nodes, and so no cells"))?;
    let index =
        shown.copied().filter(|&index| index < last && frames.contains(&last)).unwrap_or(last);
    let is_cut_short = timeline.is_some_and(|it| it.frames > frames.len())
        || (0..last).any(|index| !nodes[index].is_used && !frames.contains(&index));
    // Golly's 0,0 is at the root's middle, one row up.
    let clip = tree.finish(nodes[index].square).moved([0, 1, 0]);
    let [low, high] = clip.extent().unwrap_or_default();
    let mut cells = Cells::of_clip(clip.moved(minus([0; 3], low)));
    if !options.may_be_vast || rule_line.world.is_some() {
        cells.fill_grid().map_err(|error| ReadError::at(last_line, error))?;
    }
    let pattern = rule_line.pattern(cells, [low[0], low[1]], minus(high, low).map(|gap| gap + 1));
    let comments = ["#C", "#D", "#N"].into_iter().flat_map(tagged);
    let mut pattern = pattern.with_comments(comments.map(|(_, comment)| comment));
    pattern.take_placement()?;
    if let Some((line, generation)) = tagged("#G ").next() {
        let unusable = |_| {
            ReadError::at(
                line,
                format!("{} is not a generation that can be used", excerpt(generation)),
            )
        };
        pattern.generation = generation.replace(',', "").parse().map_err(unusable)?;
    }
    if let Some(RecordedFrames { frames, .. }) = timeline {
        pattern.notes.push(format!(
            "it has a timeline of {frames} frames, and this is generation {}",
            pattern.generation
        ));
    }
    if is_cut_short {
        pattern
            .notes
            .push("some nodes are not part of the last, so the file may be cut short".into());
    }
    Ok(pattern)
}

struct Writer<'a> {
    has_dying: bool,
    out: &'a mut dyn Write,
    numbers: HashMap<String, usize>,
}

impl Writer<'_> {
    /// The number of a line, which is written if it is new.
    fn line(&mut self, line: String) -> io::Result<usize> {
        if let Some(&number) = self.numbers.get(&line) {
            return Ok(number);
        }
        writeln!(self.out, "{line}")?;
        self.numbers.insert(line, self.numbers.len() + 1);
        Ok(self.numbers.len())
    }

    fn part(
        &mut self,
        states: &[[State; 16]; 16],
        [x, y]: [usize; 2],
        level: u32,
    ) -> io::Result<usize> {
        if level == 0 {
            return Ok(states[y][x].into());
        } else if level == LEAF_LEVEL && !self.has_dying {
            let row = |row: &[State; 16]| {
                let letters: String = row[x..x + 8]
                    .iter()
                    .map(|&state| if state == EMPTY { '.' } else { '*' })
                    .collect();
                letters.trim_end_matches('.').to_owned() + "$"
            };
            let rows: String = states[y..y + 8].iter().map(row).collect();
            return if rows.contains('*') {
                self.line(rows.trim_end_matches('$').to_owned() + "$")
            } else {
                Ok(0)
            };
        }
        let (half, mut numbers) = (1 << (level - 1), [0; 4]);
        for (at, number) in numbers.iter_mut().enumerate() {
            *number = self.part(states, [x + (at & 1) * half, y + (at >> 1) * half], level - 1)?;
        }
        self.quarters(level, numbers)
    }
}

impl QuadWriter for Writer<'_> {
    fn cells(&mut self, rows: &[[State; 16]; 16]) -> io::Result<usize> {
        self.part(rows, [0; 2], rows.len().ilog2())
    }

    fn quarters(&mut self, level: u32, numbers: [usize; 4]) -> io::Result<usize> {
        match numbers {
            [0, 0, 0, 0] => Ok(0),
            [a, b, c, d] => self.line(format!("{level} {a} {b} {c} {d}")),
        }
    }
}

/// Writes a 2D world, and returns notes on what Golly will miss.
pub(super) fn write(
    universe: &Universe,
    comments: &[String],
    out: &mut dyn Write,
) -> io::Result<Vec<String>> {
    let (rule, size) = (universe.rule(), universe.size());
    let world = (!universe.is_endless()).then_some((size, universe.edges()));
    let mut notes = differences(rule, world);
    if rule.is_wide() {
        notes.push(
            "Golly opens no macrocell under a rule with a range; .rle holds this world for it"
                .into(),
        );
    }
    let suffix = world.map(topology).unwrap_or_default();
    writeln!(out, "[M2] (voxlife)\n#R {}{suffix}", rle::spelled(rule, &mut notes))?;
    writeln!(out, "#G {}", universe.generation())?;
    for comment in comments {
        writeln!(out, "#C {comment}")?;
    }
    let cells = if universe.is_endless() {
        writeln!(out, "#C {}", Legend::of_place(universe))?;
        universe.copy_all()
    } else {
        let middle = [size.width() / 2, size.height() / 2 + 1, 0].map(i128::from);
        Clip::of_grid(universe.grid(), minus([0; 3], middle))
    };
    let has_dying = rule.states() > 2;
    if cells.write_quads(&mut Writer { has_dying, out, numbers: HashMap::new() })? == 0 {
        writeln!(out, "{}", if has_dying { "1 0 0 0 0" } else { "$" })?;
    }
    Ok(notes)
}
