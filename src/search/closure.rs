//! Whether a 3D form hides its inside. It is looked at along some rays from each of the six walls.

use crate::life::{ALIVE, Grid};

/// The rays along each side of a wall.
const RAYS: usize = 16;
/// A box is closed if this share of the rays meet a cell at once.
pub(super) const CLOSED_BOX: f64 = 0.85;

/// How deep each ray from a wall gets, if it meets a live cell in the first `reach` sixteenths.
fn depths(grid: &Grid, wall: usize, reach: u32) -> [[Option<f64>; RAYS]; RAYS] {
    let (axis, is_far) = (wall / 2, wall % 2 == 1);
    let [along, up, across] = [0, 1, 2].map(|next| (axis + next) % 3);
    let sides = grid.size().sides();
    let place = |ray: usize, axis: usize| (2 * ray as u32 + 1) * sides[axis] / (2 * RAYS as u32);
    let deepest = (sides[along] * reach).div_ceil(16);
    std::array::from_fn(|row| {
        std::array::from_fn(|column| {
            let mut cell = [0; 3];
            (cell[up], cell[across]) = (place(row, up), place(column, across));
            let depth = (0..deepest).step_by(sides[along].div_ceil(64) as usize).find(|&depth| {
                cell[along] = if is_far { sides[along] - 1 - depth } else { depth };
                grid.get(cell) == ALIVE
            });
            depth.map(|depth| f64::from(depth) / f64::from(sides[along]))
        })
    })
}

/// The share of the rays that meet a live cell within a sixteenth of the way. In 2D it is 0.
pub(super) fn wall_cover(grid: &Grid) -> f64 {
    if grid.size().is_flat() {
        return 0.0;
    }
    let met = (0..6).flat_map(|wall| depths(grid, wall, 1)).flatten().flatten().count();
    met as f64 / (6 * RAYS * RAYS) as f64
}

/// Whether the live cells are a closed box.
pub fn covers_walls(grid: &Grid) -> bool {
    wall_cover(grid) >= CLOSED_BOX
}

/// Whether the live cells are a closed box, or a large round body with no holes or dents.
pub fn is_closed(grid: &Grid) -> bool {
    if grid.size().is_flat() {
        return false;
    }
    let (mut met, mut dents) = (0, 0);
    for wall in (0..6).map(|wall| depths(grid, wall, 8)) {
        for row in wall {
            met += row.iter().flatten().count();
            // A round body is nowhere deeper than the line between two points beside it.
            let is_dent = |three: &&[Option<f64>]| match three {
                [Some(before), here, Some(after)] => {
                    here.is_none_or(|here| here > before.midpoint(*after) + 0.03)
                }
                _ => false,
            };
            dents += row.windows(3).filter(is_dent).count();
        }
    }
    let is_large = 2 * met > 6 * RAYS * RAYS;
    is_large && dents * 100 < met || covers_walls(grid)
}

#[test]
fn a_box_and_a_ball_are_closed_until_they_have_holes() {
    use crate::life::{Ball, Soup};

    let size = "48".parse().unwrap();
    let ball = |centre, radius| Grid::of_balls(size, [0; 3], &[Ball { centre, radius }]);
    let pierced = |mut grid: Grid| {
        for (axis, end) in (0..3).flat_map(|axis| [(axis, 2), (axis, 45)]) {
            grid = grid
                .without(&ball(std::array::from_fn(|it| if it == axis { end } else { 24 }), 13));
        }
        grid
    };
    let (full, round) = (Soup::new(100.0, 1).grid(size), ball([24; 3], 22));
    assert!(is_closed(&full) && is_closed(&round));
    assert!(!is_closed(&pierced(full)) && !is_closed(&pierced(round)));
    assert!(!is_closed(&ball([24; 3], 8)) && !is_closed(&Soup::new(20.0, 1).grid(size)));
}
