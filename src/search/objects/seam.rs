//! Laying out the cells of a world that wraps, so that its seams part no object.

use std::{array, collections::HashMap};

use super::clusters::touching;
use crate::life::{Cell, Edges, Offset, Place, Universe, minus};

/// In a fuller world there are no separate objects to keep whole.
const MOST_CELLS: usize = 50_000;
const MOST_LOOKS: u64 = 20_000_000;

/// A world's cells, sorted, and the place that they count from. Those of a wrapped one may lie
/// outside it. `None` if they are more than `most`, or too far apart.
pub(in crate::search) fn listed(world: &Universe, most: u64) -> Option<(Vec<Cell>, Place)> {
    if world.whole_population() + world.whole_dying() > most.into() || world.span() > 1 << 29 {
        return None;
    }
    let [origin, _] = world.extent().unwrap_or_default();
    let cell = |(place, state)| Cell { at: minus(place, origin).map(|at| at as i32), state };
    let mut cells: Vec<Cell> = world.cells().map(cell).collect();
    if world.edges() == Edges::Wrap {
        let sides = world.size().sides().map(u32::cast_signed);
        let gaps = [0, 1, 2].map(|axis| cut_at_widest_gap(&mut cells, axis, sides[axis]));
        let reach = touching(world.rule());
        let looks =
            cells.len() as u64 * (2 * reach as u64 + 1).pow(if world.is_flat() { 2 } else { 3 });
        if (0..3).any(|axis| sides[axis] > 1 && gaps[axis] <= reach)
            && cells.len() <= MOST_CELLS
            && looks <= MOST_LOOKS
        {
            rejoin(&mut cells, sides, reach);
        }
        cells.sort_unstable();
    }
    Some((cells, origin))
}

/// Returns the gap's width.
fn cut_at_widest_gap(cells: &mut [Cell], axis: usize, side: i32) -> i32 {
    let mut used: Vec<i32> = cells.iter().map(|cell| cell.at[axis]).collect();
    used.sort_unstable();
    used.extend(used.first().map(|first| first + side));
    let Some(gap) = used.windows(2).max_by_key(|pair| pair[1] - pair[0]) else { return side };
    cells.iter_mut().filter(|cell| cell.at[axis] > gap[0]).for_each(|cell| cell.at[axis] -= side);
    gap[1] - gap[0]
}

/// Where no straight cut misses every object, each cluster is gathered on one side of it.
fn rejoin(cells: &mut [Cell], sides: [i32; 3], reach: i32) {
    let inside = |at: Offset| -> Offset { array::from_fn(|i| at[i].rem_euclid(sides[i])) };
    let mut unplaced: HashMap<Offset, usize> =
        cells.iter().map(|cell| inside(cell.at)).zip(0..).collect();
    let [xs, ys, zs] = sides.map(|side| if side > 1 { -reach..=reach } else { 0..=0 });
    let mut steps = Vec::new();
    zs.for_each(|z| ys.clone().for_each(|y| steps.extend(xs.clone().map(|x| [x, y, z]))));
    for first in 0..cells.len() {
        let mut waiting = Vec::from_iter(unplaced.remove(&inside(cells[first].at)));
        while let Some(placed) = waiting.pop() {
            for step in &steps {
                let at = array::from_fn(|i| cells[placed].at[i] + step[i]);
                if let Some(next) = unplaced.remove(&inside(at)) {
                    cells[next].at = at;
                    waiting.push(next);
                }
            }
        }
    }
}
