//! A random start of upright boxes that stand on the ground and lean on each other, as the wings
//! and towers of a building do. Like every start, its arithmetic may never change.

use super::{ALIVE, Grid, Size, words::scramble};

const MOST_BOXES: usize = 400;

/// Where a box begins along one axis of the ground, and its length.
type Span = [i64; 2];

pub(super) fn grid(size: Size, percent: f64, seed: u64) -> Grid {
    let mut count = scramble(seed);
    let mut between = |least: i64, most: i64| {
        count = count.wrapping_add(1);
        least + (scramble(count) % (most - least + 1).max(1) as u64) as i64
    };
    let [width, height, depth] = size.sides().map(i64::from);
    let ground = [width, depth];
    let usual = (if size.is_flat() { width } else { width.min(depth) } * 34 / 100).max(3);
    let wanted = (size.cells() as f64 * percent.clamp(0.0, 100.0) / 100.0) as u64;
    let mut grid = Grid::new(size);
    let mut boxes: Vec<[Span; 2]> = Vec::new();
    while grid.population() < wanted && boxes.len() < MOST_BOXES {
        let mut lengths = [usual * between(65, 110) / 100, usual * between(80, 260) / 100];
        // A long box is a low wing, and a square one may be a tower.
        let tallest =
            22 + 85 * lengths[0].min(lengths[1]).pow(2) / lengths[0].max(lengths[1]).pow(2);
        let levels = (height * between(15, tallest) / 100).max(2).min(height);
        lengths.rotate_left(between(0, 1) as usize);
        let host = boxes.get(between(0, boxes.len() as i64 - 1) as usize).copied();
        let spans @ [[x, across], [z, away]] = [0, 1].map(|axis| {
            let length = lengths[axis].max(2).min(ground[axis]);
            let room = ground[axis] - length;
            let first = match host.map(|host| host[axis]) {
                Some([first, own]) => between(first - length + 2, first + own - 2),
                None => between(0, room),
            };
            [first.clamp(0, room), length]
        });
        let mut editor = grid.edit();
        for z in z..z + away {
            for y in height - levels..height {
                editor.fill([x, y, z].map(|at| at as u32), across as u32, ALIVE);
            }
        }
        boxes.push(spans);
    }
    grid
}
