//! Cells that are close enough to share a neighbour.

use crate::life::{Cell, EMPTY};
use crate::sets::Sets;

/// Cells further apart than this along some axis have no neighbour in common.
pub(super) const TOUCHING: i32 = 2;

/// Splits sorted cells into sorted clusters, whose cells lie at most `reach` apart along each axis.
pub(super) fn clusters(cells: &[Cell], reach: i32, is_flat: bool) -> Vec<Vec<Cell>> {
    let mut sets = Sets::new(cells.len());
    for dz in if is_flat { 0 } else { -reach }..=0 {
        for dy in -reach..=if dz == 0 { 0 } else { reach } {
            // As the cell moves on, so does the stretch of this earlier row that it touches.
            let mut first = 0;
            for (index, &Cell { at: [x, y, z], .. }) in cells.iter().enumerate() {
                let bound = |x| Cell { at: [x, y + dy, z + dz], state: EMPTY };
                while cells[first] < bound(x - reach) {
                    first += 1;
                }
                for other in (first..index).take_while(|&at| cells[at] < bound(x + reach + 1)) {
                    sets.join(index, other);
                }
            }
        }
    }
    sets.gather(cells.iter().copied())
}
