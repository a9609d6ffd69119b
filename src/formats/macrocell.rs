//! Golly's macrocell format: a quadtree in which equal squares are written once. A few lines can
//! describe a vast world, so the tree is measured before any of it is drawn.

use super::{
    Pattern, ReadOptions,
    canvas::Cells,
    error::{ReadError, ReadResult},
    golly::Laws,
    runs::Letters,
    text::{after, excerpt, numbered, whole_numbers},
};
use crate::life::{ALIVE, Editor, Grid, Size, State};

const LEAF_LEVEL: u32 = 3;
const HIGHEST_LEVEL: u32 = 120;
/// Drawing more squares of 8×8 than this would take longer than a file should.
const MOST_LEAVES: u64 = 1 << 25;

enum Content {
    /// A byte for each row, with the lowest x in the lowest bit.
    Leaf([u8; 8]),
    /// A square of 2×2, in a file with more than two states.
    States([State; 4]),
    /// The nodes to the north-west, north-east, south-west and south-east, counted from 1.
    Quarters([usize; 4]),
}

/// A square whose side is 2 to the power of its level.
struct Node {
    level: u32,
    content: Content,
    /// The first and the last corner of its live cells.
    bounds: Option<[[i128; 2]; 2]>,
    leaves: u64,
}

fn around(boxes: impl Iterator<Item = [[i128; 2]; 2]>) -> Option<[[i128; 2]; 2]> {
    boxes.reduce(|[low, high], [from, to]| {
        [[low[0].min(from[0]), low[1].min(from[1])], [high[0].max(to[0]), high[1].max(to[1])]]
    })
}

fn corner_of(quarter: usize, level: u32) -> [i128; 2] {
    [quarter & 1, quarter >> 1].map(|far| (far as i128) << (level - 1))
}

fn leaf(line: &str) -> Option<Node> {
    let mut rows = [0; 8];
    let mut cells = Vec::new();
    for (y, row) in line.split('$').enumerate() {
        for (x, letter) in row.chars().enumerate().filter(|(_, letter)| *letter != '.') {
            *rows.get_mut(y).filter(|_| letter == '*' && x < 8)? |= 1 << x;
            cells.push([[x as i128, y as i128]; 2]);
        }
    }
    let bounds = around(cells.into_iter());
    Some(Node { level: LEAF_LEVEL, content: Content::Leaf(rows), bounds, leaves: 1 })
}

fn states(numbers: [i64; 4], letters: Letters) -> Option<Node> {
    let mut states = [0; 4];
    for (state, number) in states.iter_mut().zip(numbers) {
        *state = match (State::try_from(number).ok()?, letters) {
            (number, Letters::TwoStates) => number.min(ALIVE),
            (number, Letters::OddAlive) => number % 2,
            (number, Letters::States(count)) => (u16::from(number) < count).then_some(number)?,
        };
    }
    let bounds = around((0..4).filter(|&at| states[at] != 0).map(|at| [corner_of(at, 1); 2]));
    Some(Node { level: 1, content: Content::States(states), bounds, leaves: 1 })
}

fn branch(line: &str, nodes: &[Node], letters: Letters) -> Result<Node, String> {
    let damaged = || format!("{} is not a node of this tree", excerpt(line));
    let [level, quarters @ ..] = whole_numbers::<5>(line).ok_or_else(damaged)?;
    let level = match u32::try_from(level) {
        Ok(1) => {
            return states(quarters, letters)
                .ok_or_else(|| format!("{} has a state that the rule lacks", excerpt(line)));
        }
        Ok(level @ 2..=HIGHEST_LEVEL) => level,
        Ok(4..) => return Err("the tree is too large: the limit is 120 levels".into()),
        _ => return Err(damaged()),
    };
    let quarters = quarters.map(|number| number as usize);
    let mut boxes = Vec::new();
    let mut leaves = 0_u64;
    for (quarter, number) in quarters.into_iter().enumerate().filter(|(_, number)| *number != 0) {
        let child =
            nodes.get(number - 1).filter(|child| child.level + 1 == level).ok_or_else(damaged)?;
        let [x, y] = corner_of(quarter, level);
        boxes.extend(child.bounds.map(|ends| ends.map(|end| [end[0] + x, end[1] + y])));
        leaves = leaves.saturating_add(child.bounds.map_or(0, |_| child.leaves));
    }
    Ok(Node {
        level,
        content: Content::Quarters(quarters),
        bounds: around(boxes.into_iter()),
        leaves,
    })
}

fn draw(node: &Node, [x, y]: [i128; 2], nodes: &[Node], editor: &mut Editor) {
    match node.content {
        _ if node.bounds.is_none() => {}
        Content::Leaf(rows) => {
            for (down, row) in (0..).zip(rows).filter(|(_, row)| *row != 0) {
                let skip = row.trailing_zeros();
                editor.put(
                    [(x + i128::from(skip)) as u32, (y + down) as u32, 0],
                    (row >> skip).into(),
                    ALIVE,
                );
            }
        }
        Content::States(states) => {
            for (quarter, state) in states.into_iter().enumerate().filter(|(_, state)| *state != 0)
            {
                let [right, down] = corner_of(quarter, 1);
                editor.fill([(x + right) as u32, (y + down) as u32, 0], 1, state);
            }
        }
        Content::Quarters(quarters) => {
            for (quarter, number) in
                quarters.into_iter().enumerate().filter(|(_, number)| *number != 0)
            {
                let [right, down] = corner_of(quarter, node.level);
                draw(&nodes[number - 1], [x + right, y + down], nodes, editor);
            }
        }
    }
}

pub(super) fn read(text: &str, options: &ReadOptions) -> ReadResult<Pattern> {
    let lines = numbered(text).map(|(number, line)| (number, line.trim_start()));
    let lines = lines.filter(|(_, line)| !line.is_empty() && !line.starts_with(['[', '!']));
    let tagged = |tag| {
        lines.clone().filter_map(move |(number, line)| Some((number, after(line, tag)?.trim())))
    };
    let laws = Laws::read(tagged("#R ").next(), options)?;
    let mut nodes: Vec<Node> = Vec::new();
    let mut is_used = Vec::new();
    let mut last_line = 1;
    for (number, line) in lines.clone().filter(|(_, line)| !line.starts_with('#')) {
        let node = match line.starts_with(['.', '*', '$']) {
            true => {
                leaf(line).ok_or_else(|| format!("{} is not a square of 8×8 cells", excerpt(line)))
            }
            false => branch(line, &nodes, laws.letters),
        };
        let node = node.map_err(|cause| ReadError::at(number, cause))?;
        if let Content::Quarters(quarters) = node.content {
            quarters
                .iter()
                .filter(|&&child| child != 0)
                .for_each(|child| is_used[child - 1] = true);
        }
        is_used.push(false);
        nodes.push(node);
        last_line = number;
    }
    let root =
        nodes.last().ok_or_else(|| ReadError::new("the tree has no nodes, and so no cells"))?;
    let [low, high] = root.bounds.unwrap_or_default();
    let sides = [0, 1].map(|axis| u64::try_from(high[axis] - low[axis] + 1).unwrap_or(u64::MAX));
    let size =
        Size::new([sides[0], sides[1], 1]).map_err(|error| ReadError::at(last_line, error))?;
    if root.leaves > MOST_LEAVES {
        return Err(ReadError::at(
            last_line,
            "the tree is too large: the limit is 33,554,432 squares of 8×8",
        ));
    }
    let states = if let Letters::States(states) = laws.letters { states } else { 2 };
    let mut grid = Grid::new(size).with_states(states).map_err(ReadError::new)?;
    draw(root, low.map(|first| -first), &nodes, &mut grid.edit());
    // Golly's 0,0 is at the root's middle, one row up.
    let half = 1 << (root.level - 1);
    let corner = [low[0] - half, low[1] - half + 1].map(|at| at.clamp(-1 << 40, 1 << 40) as i64);
    let pattern = laws.pattern(Cells { grid, origin: [0; 3] }, corner, size.sides().map(i64::from));
    let comments = ["#C", "#D", "#N"].into_iter().flat_map(tagged);
    let mut pattern = pattern.with_comments(comments.map(|(_, comment)| comment));
    if let Some((line, generation)) = tagged("#G ").next() {
        let unusable = |_| {
            ReadError::at(
                line,
                format!("{} is not a generation that can be used", excerpt(generation)),
            )
        };
        pattern.generation = generation.replace(',', "").parse().map_err(unusable)?;
    }
    if is_used.iter().filter(|&&used| !used).count() > 1 {
        pattern
            .notes
            .push("some nodes are not part of the last, so the file may be cut short".into());
    }
    Ok(pattern)
}
