//! Which parts of a cycle need each other.
//!
//! A *piece* is cells that are neighbours, or parent and child, in some phase. Pieces can still
//! need each other in one way: together they crowd a place where some alone would cause a birth.

use std::array;

use super::cycle::Phases;
use crate::{
    life::{ALIVE, Cell, Counts, EMPTY, Offset, Rule},
    sets::Sets,
};

/// Choices of partner that are tried before all of a place's pieces are simply joined.
const MOST_CHOICES: u32 = 400;

/// A place where nothing is born, though cells of several pieces are at it or next to it.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Gap {
    /// The dying cell that lies there.
    owner: Option<usize>,
    neighbours: Vec<usize>,
}

/// The first phase of each part that runs alone as it does in company.
pub(super) fn independent_parts(
    cycle: &Phases,
    rule: Rule,
    is_flat: bool,
    stop: &dyn Fn() -> bool,
) -> Option<Vec<Vec<Cell>>> {
    let (mut pieces, mut gaps) = pieces_and_gaps(cycle, rule, is_flat, stop)?;
    for gap in &mut gaps {
        gap.owner.iter_mut().chain(&mut gap.neighbours).for_each(|cell| *cell = pieces.find(*cell));
        gap.neighbours.sort_unstable();
    }
    gaps.retain(|gap| {
        gap.owner.iter().chain(&gap.neighbours).any(|&piece| piece != gap.neighbours[0])
    });
    gaps.sort_unstable();
    gaps.dedup();
    // Every piece has a cell in the first phase, and those have the lowest numbers.
    let first = &cycle.phases[0];
    let mut parts = Sets::new(first.len());
    (0..first.len()).for_each(|cell| parts.join(cell, pieces.find(cell)));
    let mut choices = if first.len() < 2000 { MOST_CHOICES } else { 0 };
    Some(finest(parts, &gaps, rule.birth(), &mut choices).gather(first.iter().copied()))
}

/// Cells are numbered through all phases in turn.
fn pieces_and_gaps(
    cycle: &Phases,
    rule: Rule,
    is_flat: bool,
    stop: &dyn Fn() -> bool,
) -> Option<(Sets, Vec<Gap>)> {
    let offsets: Vec<Offset> =
        rule.neighbourhood().offsets().filter(|at| !is_flat || at[2] == 0).collect();
    let fewest_parents = rule.birth().iter().next().map_or(usize::MAX, |count| count as usize);
    let mut pieces = Sets::new(cycle.phases.iter().map(Vec::len).sum());
    let mut gaps = Vec::new();
    let mut base = 0;
    for (time, phase) in cycle.phases.iter().enumerate() {
        if stop() {
            return None;
        }
        let (next, next_base, shift) = match cycle.phases.get(time + 1) {
            Some(next) => (next, base + phase.len(), [0; 3]),
            None => (&cycle.phases[0], 0, cycle.shift),
        };
        // Each place, with whether a cell is only next to it, and that cell.
        let mut marks: Vec<(Offset, bool, usize)> = Vec::new();
        for (number, cell) in (base..).zip(phase) {
            marks.push((cell.at, false, number));
            if cell.state == ALIVE {
                marks.extend(
                    offsets.iter().map(|by| (array::from_fn(|i| cell.at[i] + by[i]), true, number)),
                );
            }
        }
        marks.sort_unstable();
        for marks in marks.chunk_by(|a, b| a.0 == b.0) {
            let (place, is_only_beside, number) = marks[0];
            let owner = (!is_only_beside).then_some(number);
            let neighbours = marks[usize::from(owner.is_some())..].iter().map(|mark| mark.2);
            if owner.is_none() && marks.len() < fewest_parents {
                continue;
            }
            let at = array::from_fn(|i| place[i] - shift[i]);
            let found = next.partition_point(|cell| *cell < Cell { at, state: EMPTY });
            let child = next.get(found).filter(|cell| cell.at == at).map(|_| next_base + found);
            if let Some(child) = child {
                pieces.join(child, number);
            }
            if owner.map_or(child.is_some(), |owner| phase[owner - base].state == ALIVE) {
                neighbours.for_each(|neighbour| pieces.join(neighbour, number));
            } else if neighbours.len() >= fewest_parents {
                gaps.push(Gap { owner, neighbours: neighbours.collect() });
            }
        }
        base += phase.len();
    }
    Some((pieces, gaps))
}

impl Gap {
    /// A part that alone would cause a birth here, and the other parts that could prevent it.
    fn needy(&self, parts: &mut Sets, birth: Counts) -> Option<(usize, Vec<usize>)> {
        let owner = self.owner.map(|piece| parts.find(piece));
        let mut around: Vec<_> = self.neighbours.iter().map(|&piece| parts.find(piece)).collect();
        around.sort_unstable();
        let mut runs = around.chunk_by(usize::eq);
        let needy = runs.find(|run| Some(run[0]) != owner && birth.contains(run.len() as u32))?[0];
        around.dedup();
        around.retain(|&part| part != needy && Some(part) != owner);
        Some((needy, around.into_iter().chain(owner).collect()))
    }
}

/// Joins parts until none is needy, leaving as many as it can.
fn finest(mut parts: Sets, gaps: &[Gap], birth: Counts, choices: &mut u32) -> Sets {
    loop {
        let mut open = None;
        let mut has_joined = false;
        for gap in gaps {
            match gap.needy(&mut parts, birth) {
                Some((needy, partners)) if partners.len() == 1 || *choices == 0 => {
                    for partner in partners {
                        parts.join(needy, partner);
                    }
                    has_joined = true;
                }
                choice => open = open.or(choice),
            }
        }
        if has_joined {
            continue;
        }
        let Some((needy, partners)) = open else { return parts };
        let with = |partner| {
            *choices = choices.saturating_sub(1);
            let mut joined = parts.clone();
            joined.join(needy, partner);
            finest(joined, gaps, birth, choices)
        };
        return partners.into_iter().map(with).max_by_key(Sets::count).unwrap_or(parts);
    }
}
