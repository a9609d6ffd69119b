//! The slices from which a solid is built.

use crate::life::{Grid, Size};

/// The Y and X of a layer's cells, in order.
pub(super) type Layer = Vec<[i32; 2]>;

/// One horizontal layer of a world as it stands in a solid.
pub(super) fn layer(grid: &Grid, level: u32) -> Layer {
    let size: Size = grid.size();
    let place = |cell| size.upright(cell).map(|value| value as i32);
    let mut cells: Layer = if size.is_flat() {
        grid.live_cells().map(place).map(|[x, y, _]| [y, x]).collect()
    } else {
        let y = size.height() - 1 - level;
        let rows = (0..size.depth()).flat_map(|z| grid.live_in_row(y, z).map(move |x| [x, y, z]));
        rows.map(place).map(|[x, y, _]| [y, x]).collect()
    };
    cells.sort_unstable();
    cells
}
