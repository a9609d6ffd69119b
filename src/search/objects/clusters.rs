//! Cells that are close enough to share a neighbour.

use crate::{
    life::{Cell, EMPTY, Rule},
    sets::Sets,
};

/// Cells further apart than this along some axis have no neighbour in common.
pub(super) fn touching(rule: Rule) -> i32 {
    2 * rule.range().cast_signed()
}

/// Splits sorted cells into sorted clusters, whose cells lie at most `reach` apart along each axis.
pub(super) fn clusters(cells: &[Cell], reach: i32, is_flat: bool) -> Vec<Vec<Cell>> {
    let mut sets = Sets::new(cells.len());
    for dz in if is_flat { 0 } else { -reach }..=0 {
        for dy in -reach..=if dz == 0 { 0 } else { reach } {
            // As the cell moves on, so does the stretch of this earlier row that it touches.
            let (mut first, mut end) = (0, 0);
            for (index, &Cell { at: [x, y, z], .. }) in cells.iter().enumerate() {
                let bound = |x| Cell { at: [x, y + dy, z + dz], state: EMPTY };
                while cells[first] < bound(x - reach) {
                    first += 1;
                }
                while end < index && cells[end] < bound(x + reach + 1) {
                    end += 1;
                }
                // Each cell of the stretch is within reach of one of its ends, and so joins that.
                if first < end {
                    sets.join(index, first);
                    sets.join(index, end - 1);
                }
            }
        }
    }
    sets.gather(cells.iter().copied())
}
