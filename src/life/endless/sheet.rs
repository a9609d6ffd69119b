//! Steps a busy flat world in a box that grows ahead of its cells. Where most of the plane changes,
//! the box's long rows are about three times as quick as bricks.

use std::array;

use crate::life::{
    Block, Edges, Grid, Place, Rule, Size,
    step::Stepper,
    tree::{Id, NOTHING, NodeStore, Nodes, Tree},
};

/// The least room on each side of the cells in a new box, and the least that is gone on with.
const MARGIN: i128 = 128;
const THINNEST_MARGIN: u64 = 24;
/// The side of a block, of which a word of the box spans four.
const SIDE: usize = 16;
/// A world is taken up if its blocks fill this share of their extent.
const FILLED_SHARE: f64 = 0.25;
/// Bricks are the quicker once less than this share of the box is busy.
const BUSY_SHARE: f64 = 0.6;
const CHECKED_EVERY: u64 = 256;

pub(super) struct Sheet {
    rule: Rule,
    grid: Grid,
    stepper: Stepper,
    /// The tree's middle, from which the box's first cell lies a whole number of words away.
    middle: Place,
    origin: Place,
    /// The generations for which no cell can reach the edge.
    safe: u64,
    /// The generations since it was last seen to be busy.
    unchecked: u64,
    most_bytes: usize,
}

/// The origin and the cells of an empty box round an extent, unless it would take too much memory.
fn empty_box(
    [low, high]: [Place; 2],
    middle: Place,
    rule: Rule,
    most_bytes: usize,
) -> Option<(Place, Grid)> {
    let (mut origin, mut sides) = (middle, [1; 3]);
    // A row is whole vectors.
    for (axis, multiple) in [(0, 512), (1, 64)] {
        let length = high[axis] - low[axis] + 1;
        sides[axis] =
            u64::try_from(length + 2 * MARGIN).ok()?.checked_next_multiple_of(multiple)?;
        let centred = low[axis] - (i128::from(sides[axis]) - length) / 2;
        origin[axis] += (centred - middle[axis] + 32) & !63;
    }
    let size = Size::new(sides).ok().filter(|size| size.cells() <= most_bytes as u64)?;
    Some((origin, Grid::new(size).with_states(rule.states()).ok()?))
}

impl Sheet {
    /// `None` unless the tree is flat, and at least so many blocks fill much of their extent.
    pub fn new(rule: Rule, tree: &Tree, least_blocks: u128, most_bytes: usize) -> Option<Self> {
        if !tree.is_flat() || rule.is_wide() {
            return None;
        }
        let extent @ [low, high] = tree.extent()?;
        let across = |axis: usize| (high[axis] - low[axis] + 1) as f64 / SIDE as f64;
        // Counting the blocks goes through the whole tree, so a small world is told by its extent.
        if (across(0) + 2.0) * (across(1) + 2.0) < least_blocks as f64 {
            return None;
        }
        let blocks = tree.spread();
        if blocks < least_blocks || (blocks as f64) < across(0) * across(1) * FILLED_SHARE {
            return None;
        }
        let middle = tree.middle();
        let (origin, mut grid) = empty_box(extent, middle, rule, most_bytes)?;
        let mut editor = grid.edit();
        for (corner, words) in tree.blocks(None) {
            let [x, y] = [0, 1].map(|axis| (corner[axis] - origin[axis]) as u32);
            for (plane, words) in words.as_chunks::<4>().0.iter().enumerate() {
                editor.mark_block(plane, x, y, words);
            }
        }
        let safe = MARGIN as u64 / 2;
        Some(Self {
            rule,
            grid,
            stepper: Stepper::default(),
            middle,
            origin,
            safe,
            unchecked: 0,
            most_bytes,
        })
    }

    /// Returns the generations taken, which are 0 if the box cannot grow any more.
    pub fn leap(&mut self, at_most: u64) -> u64 {
        if self.safe == 0 && at_most > 0 {
            self.safe = self.make_room().unwrap_or(0);
        }
        let stride = ((1 << 30) / self.grid.size().cells()).clamp(4, 32);
        let taken = at_most.min(self.safe).min(stride);
        self.stepper.advance(&mut self.grid, self.rule, Edges::Dead, taken);
        self.safe -= taken;
        self.unchecked += taken;
        taken
    }

    /// Moves to a larger box if cells are near the edge. Returns the generations that are safe.
    fn make_room(&mut self) -> Option<u64> {
        let (cells, sides) = (self.grid.extent()?, self.grid.size().sides());
        let margin = |axis: usize| cells.min[axis].min(sides[axis] - 1 - cells.max[axis]);
        let margin = u64::from(margin(0).min(margin(1)));
        if margin >= THINNEST_MARGIN {
            return Some(margin);
        }
        let place = |cell: [u32; 3]| array::from_fn(|i| self.origin[i] + i128::from(cell[i]));
        let extent = [cells.min, cells.max].map(place);
        let (origin, mut grid) = empty_box(extent, self.middle, self.rule, self.most_bytes)?;
        let [by_x, by_y] = [0, 1].map(|axis| self.origin[axis] - origin[axis]);
        let words = cells.min[0] as usize / 64..cells.max[0] as usize / 64 + 1;
        let x = (64 * words.start as i128 + by_x) as u32;
        let mut editor = grid.edit();
        for plane in 0..self.grid.plane_count() {
            for y in cells.min[1]..=cells.max[1] {
                let row = &self.grid.row(plane, y, 0)[words.clone()];
                editor.copy_words(plane, [x, (i128::from(y) + by_y) as u32, 0], row);
            }
        }
        (self.origin, self.grid) = (origin, grid);
        Some(MARGIN as u64 / 2)
    }

    /// Whether little of the box still changes. Bricks sleep where it repeats every second step.
    pub fn has_calmed(&mut self) -> bool {
        const PATCH_ROWS: u32 = 48;
        if self.unchecked < CHECKED_EVERY {
            return false;
        }
        self.unchecked = 0;
        let mut later = self.grid.clone();
        Stepper::default().advance(&mut later, self.rule, Edges::Dead, 2);
        let mut changes = vec![0; self.grid.tiling.row_words];
        let (mut busy, mut all) = (0, 0);
        for y in 0..self.grid.size().height() {
            let words = self.grid.row(0, y, 0).iter().zip(later.row(0, y, 0));
            changes.iter_mut().zip(words).for_each(|(any, (now, later))| *any |= now ^ later);
            if y % PATCH_ROWS == PATCH_ROWS - 1 {
                busy += changes.iter().filter(|&&any| any != 0).count();
                all += changes.len();
                changes.fill(0);
            }
        }
        (busy as f64) < all as f64 * BUSY_SHARE
    }

    pub fn tree(&self) -> Tree {
        let mut store = NodeStore::new(Block::new(true, self.rule.states()));
        let sides = self.grid.size().sides().map(i128::from);
        let first = [0, 1].map(|axis| self.origin[axis] - self.middle[axis]);
        let reach = (0..2).map(|axis| (-first[axis]).max(first[axis] + sides[axis]));
        let level = reach.fold(SIDE as i128, i128::max).ilog2() + 2;
        let root = self.node(&mut store, first.map(|at| -at - (1 << (level - 1))), level);
        Tree::of(&mut store, root, level, self.middle)
    }

    /// The node whose first cell lies at a place of the box, or outside it.
    fn node(&self, store: &mut NodeStore, [x, y]: [i128; 2], level: u32) -> Id {
        let [width, height, _] = self.grid.size().sides().map(i128::from);
        let side = 1 << level;
        if x >= width || y >= height || x + side <= 0 || y + side <= 0 {
            return NOTHING;
        } else if side > SIDE as i128 {
            let half = side / 2;
            let children = [[x, y], [x + half, y], [x, y + half], [x + half, y + half]];
            let children = children.map(|corner| self.node(store, corner, level - 1));
            return store.join(&children);
        }
        let mut words = [[0; 4]; 9];
        let words = &mut words[..store.block().planes];
        let stride = self.grid.tiling.row_words;
        for (words, plane) in words.iter_mut().zip(&self.grid.planes) {
            let column = &plane[y as usize * stride + x as usize / 64..];
            for row in 0..SIDE {
                words[row / 4] |= (column[row * stride] >> (x % 64) & 0xffff) << (row % 4 * SIDE);
            }
        }
        store.add_block(words.as_flattened())
    }
}
