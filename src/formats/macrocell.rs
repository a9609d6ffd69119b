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
    golly::{RuleLine, check_boundary, differences},
    rle,
    runs::Letters,
    text::{after, excerpt, numbered, whole_numbers},
};
use crate::life::{
    ALIVE, Block, EMPTY, Edges, State, Tree, Universe,
    tree::{Id, NOTHING, Nodes, Store, is_block},
};

const LEAF_LEVEL: u32 = 3;
const BLOCK_LEVEL: u32 = 4;
const HIGHEST_LEVEL: u32 = 120;

/// A square whose side is 2 to the power of its level.
struct Node {
    level: u32,
    /// Below the level of a block, this is a block with the square in its corner.
    id: Id,
    is_used: bool,
}

/// The generations that Golly has recorded. Each is a root of its own.
#[derive(Clone, Copy)]
struct Timeline {
    frames: usize,
    first: u64,
    step: u64,
}

impl Timeline {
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

fn block_of(cells: impl IntoIterator<Item = ([usize; 2], State)>, store: &mut Store) -> Id {
    let block = store.block();
    let mut words = vec![0; block.words()];
    for ([x, y], state) in cells {
        Block::planes_of(state).for_each(|plane| block.put(&mut words, plane, y, 1 << x));
    }
    store.add_block(&words)
}

fn leaf(line: &str, store: &mut Store) -> Option<Id> {
    let letters = line
        .split('$')
        .enumerate()
        .flat_map(|(y, row)| row.chars().enumerate().map(move |(x, letter)| ([x, y], letter)));
    let cells = letters
        .filter(|(_, letter)| *letter != '.')
        .map(|(at @ [x, y], letter)| (letter == '*' && x.max(y) < 8).then_some((at, ALIVE)));
    Some(block_of(cells.collect::<Option<Vec<_>>>()?, store))
}

fn state(number: i64, letters: Letters) -> Option<State> {
    match (State::try_from(number).ok()?, letters) {
        (number, Letters::TwoStates) => Some(number.min(ALIVE)),
        (number, Letters::OddAlive) => Some(number % 2),
        (number, Letters::States(count)) => (u16::from(number) < count).then_some(number),
    }
}

fn node(
    line: &str,
    nodes: &mut [Node],
    letters: Letters,
    store: &mut Store,
) -> Result<(u32, Id), String> {
    let fault = |cause: &str| format!("{} {cause}", excerpt(line));
    if line.starts_with(['.', '*', '$']) {
        return Ok((
            LEAF_LEVEL,
            leaf(line, store).ok_or_else(|| fault("is not a square of 8×8 cells"))?,
        ));
    }
    let damaged = || fault("is not a node of this tree");
    let [level, quarters @ ..] = whole_numbers::<5>(line).ok_or_else(damaged)?;
    let level = match u32::try_from(level) {
        Ok(1) => {
            let cell = |quarter: usize| {
                Some(([quarter & 1, quarter >> 1], state(quarters[quarter], letters)?))
            };
            let cells = (0..4).map(cell).collect::<Option<Vec<_>>>();
            return Ok((
                1,
                block_of(cells.ok_or_else(|| fault("has a state that the rule lacks"))?, store),
            ));
        }
        Ok(level @ 2..=HIGHEST_LEVEL) => level,
        Ok(2..) => return Err("the tree is too large: the limit is 120 levels".into()),
        _ => return Err(damaged()),
    };
    let mut children = [NOTHING; 4];
    for (id, number) in children.iter_mut().zip(quarters).filter(|(_, number)| *number != 0) {
        let child = nodes
            .get_mut((number as usize).wrapping_sub(1))
            .filter(|child| child.level + 1 == level)
            .ok_or_else(damaged)?;
        (*id, child.is_used) = (child.id, true);
    }
    if level > BLOCK_LEVEL {
        return Ok((level, store.join(&children)));
    }
    let (block, half) = (store.block(), 1 << (level - 1));
    let mut words = vec![0; block.words()];
    for (quarter, child) in children.into_iter().enumerate() {
        for (plane, row, bits) in block.rows(store.words(child)).filter(|(.., bits)| *bits != 0) {
            block.put(
                &mut words,
                plane,
                row + (quarter >> 1) * half,
                bits << ((quarter & 1) * half),
            );
        }
    }
    Ok((level, store.add_block(&words)))
}

pub(super) fn read(text: &str, options: &ReadOptions) -> ReadResult<Pattern> {
    let lines = numbered(text).map(|(number, line)| (number, line.trim_start()));
    let lines = lines.filter(|(_, line)| !line.is_empty() && !line.starts_with(['[', '!']));
    let tagged = |tag| {
        lines.clone().filter_map(move |(number, line)| Some((number, after(line, tag)?.trim())))
    };
    let rule_line = RuleLine::read(tagged("#R ").next(), options)?;
    let mut store = Store::new(Block::new(
        true,
        if let Letters::States(states) = rule_line.letters { states } else { 2 },
    ));
    let mut nodes: Vec<Node> = Vec::new();
    let mut last_line = 1;
    for (number, line) in lines.clone().filter(|(_, line)| !line.starts_with('#')) {
        let (level, id) = node(line, &mut nodes, rule_line.letters, &mut store)
            .map_err(|cause| ReadError::at(number, cause))?;
        let has_boundary = rule_line.letters == Letters::OddAlive
            && whole_numbers::<5>(line).is_some_and(|it| it[0] == 1 && it[1..].contains(&6));
        check_boundary(has_boundary.then_some(number), options)?;
        nodes.push(Node { level, id, is_used: false });
        last_line = number;
    }
    let frames: Vec<usize> = tagged("#FRAME ")
        .filter_map(|(_, it)| usize::try_from(whole_numbers::<2>(it)?[1]).ok()?.checked_sub(1))
        .collect();
    let timeline = tagged("#FRAMES ").next().and_then(|(_, it)| Timeline::of(it));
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
    let root = &nodes[index];
    // Golly's 0,0 is at the root's middle, one row up.
    let half = 1 << (root.level - 1);
    let (id, level, middle) = match root.level {
        ..=BLOCK_LEVEL => {
            (store.join(&[NOTHING, NOTHING, NOTHING, root.id]), BLOCK_LEVEL + 1, -half)
        }
        level => (root.id, level, 0),
    };
    let tree = Tree::of(&mut store, id, level, [middle, middle + 1, 0]);
    let [low, high] = tree.extent().unwrap_or_default();
    let mut cells = Cells::of_tree(tree.moved(low.map(|at| -at)));
    if !options.may_be_vast || rule_line.world.is_some() {
        cells.fill_grid().map_err(|error| ReadError::at(last_line, error))?;
    }
    let near = |at: i128| at.clamp(-1 << 59, 1 << 59) as i64;
    let pattern = rule_line.pattern(
        cells,
        [near(low[0]), near(low[1])],
        [0, 1, 2].map(|axis| near(high[axis] - low[axis] + 1)),
    );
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
    if let Some(Timeline { frames, .. }) = timeline {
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
    tree: &'a Tree,
    out: &'a mut dyn Write,
    numbers: HashMap<String, usize>,
    written: HashMap<Id, usize>,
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

    fn quarters(
        &mut self,
        level: u32,
        mut quarter: impl FnMut(&mut Self, usize) -> io::Result<usize>,
    ) -> io::Result<usize> {
        match [quarter(self, 0)?, quarter(self, 1)?, quarter(self, 2)?, quarter(self, 3)?] {
            [0, 0, 0, 0] => Ok(0),
            [a, b, c, d] => self.line(format!("{level} {a} {b} {c} {d}")),
        }
    }

    fn part_of_block(
        &mut self,
        states: &[[State; 16]; 16],
        [x, y]: [usize; 2],
        level: u32,
    ) -> io::Result<usize> {
        if level == 0 {
            return Ok(states[y][x].into());
        } else if level == LEAF_LEVEL && self.tree.block().planes == 1 {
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
        let half = 1 << (level - 1);
        self.quarters(level, |writer, quarter| {
            writer.part_of_block(
                states,
                [x + (quarter & 1) * half, y + (quarter >> 1) * half],
                level - 1,
            )
        })
    }

    fn node(&mut self, node: Id, level: u32) -> io::Result<usize> {
        if let Some(&number) = self.written.get(&node) {
            return Ok(number);
        }
        let tree = self.tree;
        let number = if is_block(node) {
            let mut states = [[EMPTY; 16]; 16];
            tree.block()
                .cells(tree.words(node))
                .for_each(|([x, y, _], state)| states[y][x] = state);
            self.part_of_block(&states, [0; 2], level)?
        } else {
            self.quarters(level, |writer, quarter| {
                writer.node(tree.children(node)[quarter], level - 1)
            })?
        };
        self.written.insert(node, number);
        Ok(number)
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
    if rule.neighbourhood().is_wide() {
        notes.push(
            "Golly opens no macrocell under a rule with a range; .rle holds this world for it"
                .into(),
        );
    }
    let shape = |(_, edges)| {
        format!(
            ":{}{},{}",
            if edges == Edges::Wrap { 'T' } else { 'P' },
            size.width(),
            size.height()
        )
    };
    writeln!(
        out,
        "[M2] (voxlife)\n#R {}{}",
        rle::spelled(rule, &mut notes),
        world.map(shape).unwrap_or_default()
    )?;
    writeln!(out, "#G {}", universe.generation())?;
    comments.iter().try_for_each(|comment| writeln!(out, "#C {comment}"))?;
    if world.is_none() {
        writeln!(
            out,
            "#C {}",
            Legend::of_place(universe, universe.extent().unwrap_or_default()[0])
        )?;
    }
    let middle = [size.width() / 2, size.height() / 2 + 1, 0].map(i128::from);
    let of_grid =
        || Tree::of_grid(universe.grid(), [0; 3], Block::new(true, rule.states()), middle);
    let tree = &universe.tree().cloned().unwrap_or_else(of_grid);
    let mut writer = Writer { tree, out, numbers: HashMap::new(), written: [(NOTHING, 0)].into() };
    if writer.node(tree.root().node, tree.root().level)? == 0 {
        writeln!(out, "{}", if rule.states() > 2 { "1 0 0 0 0" } else { "$" })?;
    }
    Ok(notes)
}
