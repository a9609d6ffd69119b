//! Parts that touch in some phase, and yet do not need each other.
//!
//! Under S38, say, a cell may survive on 3 neighbours alone and on 8 in company. Only running the
//! parts alone tells.

use super::{clusters::clusters, cycle::Phases};
use crate::life::{Cell, Space, moved};

/// Every way to halve the clumps of a phase is tried, so there must be few.
const MOST_CLUMPS: usize = 8;
const LONGEST_PERIOD: usize = 32;
const MOST_CELLS: usize = 2000;

/// The phases of two halves of one phase, if for this many steps they run alone as they do together.
fn run_apart(
    cycle: &Phases,
    time: usize,
    halves: &[Vec<Cell>; 2],
    steps: usize,
    space: &mut Space,
) -> Option<[Vec<Vec<Cell>>; 2]> {
    let period = cycle.phases.len();
    let whole_at = |time: usize| {
        let laps = (time / period) as i32;
        moved(&cycle.phases[time % period], cycle.shift.map(|step| step * laps))
    };
    let runs = halves.each_ref().map(|half| space.phases(half, steps as u64 + 1));
    let is_whole = |step: usize| {
        let mut both = [&runs[0][step][..], &runs[1][step]].concat();
        both.sort_unstable();
        whole_at(time + step).eq(both)
    };
    (1..=steps).all(is_whole).then_some(runs)
}

/// The first phase as each clump that runs alone, and the rest. It is for wide rules, under which
/// a cell has too many neighbours to trace.
pub(super) fn loose_clumps(
    cycle: &Phases,
    range: u32,
    is_flat: bool,
    space: &mut Space,
    stop: &dyn Fn() -> bool,
) -> Option<Vec<Vec<Cell>>> {
    let (first, period) = (&cycle.phases[0], cycle.phases.len());
    let without = |cells: &[Cell], clump: &[Cell]| -> Vec<Cell> {
        cells.iter().filter(|cell| clump.binary_search(cell).is_err()).copied().collect()
    };
    let mut parts = Vec::new();
    let mut rest = first.clone();
    for clump in clusters(first, range.cast_signed(), is_flat) {
        if stop() {
            return None;
        }
        let halves = [without(first, &clump), clump];
        let mut is_loose = |steps| run_apart(cycle, 0, &halves, steps, space);
        let runs = (halves[1].len() < rest.len())
            .then(|| is_loose(1).and_then(|_| is_loose(period)))
            .flatten();
        if runs
            .is_some_and(|[_, own]| moved(&halves[1], cycle.shift).eq(own[period].iter().copied()))
        {
            let [_, clump] = halves;
            rest = without(&rest, &clump);
            parts.push(clump);
        }
    }
    // Clumps that each can be spared may not all be spared at once.
    let others = without(first, &rest);
    let is_sound =
        parts.len() < 2 || run_apart(cycle, 0, &[others, rest.clone()], period, space).is_some();
    parts.push(rest);
    Some(if is_sound { parts } else { vec![first.clone()] })
}

/// The first phase in two parts that run alone as they do together, if there are such.
pub(super) fn halves(cycle: &Phases, is_flat: bool, space: &mut Space) -> Option<Vec<Vec<Cell>>> {
    let period = cycle.phases.len();
    if !(2..=LONGEST_PERIOD).contains(&period) || cycle.phases[0].len() > MOST_CELLS {
        return None;
    }
    let mut runs_apart = |time: usize, halves: &[Vec<Cell>; 2], steps: usize| {
        run_apart(cycle, time, halves, steps, space)
    };
    for (time, phase) in cycle.phases.iter().enumerate() {
        let clumps = clusters(phase, 1, is_flat);
        let choices = if clumps.len() <= MOST_CLUMPS { 1_u32 << (clumps.len() - 1) } else { 0 };
        for choice in 1..choices {
            let halves = [0, 1].map(|side| {
                let own = clumps.iter().zip(0..).filter(|(_, index)| choice >> index & 1 == side);
                let mut cells: Vec<Cell> = own.flat_map(|(clump, _)| clump).copied().collect();
                cells.sort_unstable();
                cells
            });
            let runs = runs_apart(time, &halves, 1).and_then(|_| runs_apart(time, &halves, period));
            let comes_back = |runs: &[Vec<Vec<Cell>>; 2]| {
                moved(&halves[0], cycle.shift).eq(runs[0][period].iter().copied())
            };
            if let Some(runs) = runs.filter(comes_back) {
                let back = cycle.shift.map(|step| -step);
                return Some(runs.map(|run| moved(&run[period - time], back).collect()).into());
            }
        }
    }
    None
}
