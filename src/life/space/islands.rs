//! Endless space under a rule with a range. Cells that lie together share a box with dead edges.
//!
//! Boxes never overlap, and no cell is within the range of its box's rim, so each box does what
//! endless space would. When a cell comes too near, all boxes are drawn anew.

use std::{array, collections::BTreeMap};

use crate::life::{Cell, Edges, Grid, Offset, Rule, Size, step::Stepper};

/// Past this, the cells count as having exploded.
const MOST_BYTES: usize = 512 << 20;

struct Island {
    corner: Offset,
    grid: Grid,
    stepper: Stepper,
}

pub(crate) struct Islands {
    rule: Rule,
    /// The range along each axis.
    ranges: Offset,
    islands: Vec<Island>,
    is_overgrown: bool,
    is_still: bool,
    work: u64,
}

/// The least and the greatest corner.
type Extent = [Offset; 2];

fn union([min, max]: Extent, [from, to]: Extent) -> Extent {
    [array::from_fn(|i| min[i].min(from[i])), array::from_fn(|i| max[i].max(to[i]))]
}

fn overlap([min, max]: Extent, [from, to]: Extent) -> bool {
    (0..3).all(|i| min[i] <= to[i] && from[i] <= max[i])
}

impl Islands {
    pub fn new(rule: Rule, is_flat: bool) -> Self {
        let ranges = rule.neighbourhood().ranges_in(Size::roomy(is_flat)).map(u32::cast_signed);
        Self { rule, ranges, islands: Vec::new(), is_overgrown: false, is_still: false, work: 0 }
    }

    pub fn population(&self) -> u64 {
        if self.is_overgrown {
            u32::MAX.into()
        } else {
            self.islands.iter().map(|island| island.grid.population()).sum()
        }
    }

    /// Whether the cells took too much memory, and were dropped.
    pub fn is_overgrown(&self) -> bool {
        self.is_overgrown
    }

    pub fn is_asleep(&self) -> bool {
        self.is_still || self.islands.iter().all(|island| island.grid.is_empty())
    }

    /// In units of about a layer of a brick.
    pub fn work(&self) -> u64 {
        self.work
    }

    pub fn bytes(&self) -> usize {
        self.islands.iter().map(|island| 2 * island.grid.bytes()).sum()
    }

    pub fn reset(&mut self, cells: &[Cell], most_bytes: usize) -> bool {
        (self.work, self.is_still) = (0, false);
        self.settle(cells, most_bytes.min(MOST_BYTES));
        !self.is_overgrown
    }

    /// Boxes that hold the cells with room to move, and do not overlap.
    fn boxes(&self, cells: &[Cell]) -> Vec<Extent> {
        let room = self.ranges.map(|range| range + range.min(3).max(range / 2));
        let side = 4 * self.ranges[0];
        let mut blocks: BTreeMap<Offset, Extent> = BTreeMap::new();
        let block_of = |cell: &Cell| cell.at.map(|value| value.div_euclid(side));
        for run in cells.chunk_by(|a, b| block_of(a) == block_of(b)) {
            let extent = run.iter().fold([run[0].at; 2], |all, cell| union(all, [cell.at; 2]));
            blocks
                .entry(block_of(&run[0]))
                .and_modify(|all| *all = union(*all, extent))
                .or_insert(extent);
        }
        let mut boxes: Vec<Extent> = Vec::new();
        for [min, max] in blocks.into_values() {
            let mut own =
                [array::from_fn(|i| min[i] - room[i]), array::from_fn(|i| max[i] + room[i])];
            while let Some(other) = boxes.iter().rposition(|&other| overlap(own, other)) {
                own = union(own, boxes.swap_remove(other));
            }
            boxes.push(own);
        }
        boxes
    }

    fn settle(&mut self, cells: &[Cell], most_bytes: usize) {
        let boxes = self.boxes(cells);
        let mut bytes = 0;
        let mut island = |&[corner, last]: &Extent| {
            let size =
                Size::new(array::from_fn(|i| u64::from(last[i].abs_diff(corner[i])) + 1)).ok()?;
            bytes += size.cells() as usize / 4;
            let grid = (bytes <= most_bytes).then(|| Grid::new(size))?;
            Some(Island {
                corner,
                grid: grid.with_states(self.rule.states()).ok()?,
                stepper: Stepper::default(),
            })
        };
        let islands: Option<Vec<Island>> = boxes.iter().map(&mut island).collect();
        self.is_overgrown = islands.is_none();
        self.islands = islands.unwrap_or_default();
        let mut editors: Vec<_> =
            self.islands.iter_mut().map(|island| island.grid.edit()).collect();
        let mut home = 0;
        for cell in cells.iter().take_while(|_| !self.is_overgrown) {
            let holds = |extent: &Extent| overlap(*extent, [cell.at; 2]);
            if !holds(&boxes[home]) {
                home = boxes.iter().position(holds).unwrap_or(home);
            }
            editors[home].fill(
                array::from_fn(|i| cell.at[i].abs_diff(boxes[home][0][i])),
                1,
                cell.state,
            );
        }
    }

    pub fn step(&mut self) {
        let mut needs_room = false;
        self.is_still = true;
        for Island { grid, stepper, .. } in &mut self.islands {
            let before = grid.clone();
            stepper.advance(grid, self.rule, Edges::Dead, 1);
            self.is_still &= before == *grid;
            self.work += 1 + before.bytes() as u64 / 512;
            let sides = grid.size().sides();
            needs_room |= grid.extent().is_none_or(|cells| {
                let ranges = self.ranges.map(i32::cast_unsigned);
                (0..3).any(|i| cells.min[i] < ranges[i] || cells.max[i] + ranges[i] >= sides[i])
            });
        }
        if needs_room {
            self.settle(&self.cells(), MOST_BYTES);
        }
    }

    pub fn cells(&self) -> Vec<Cell> {
        let mut cells = Vec::new();
        for Island { corner, grid, .. } in &self.islands {
            let placed = |(at, state): ([u32; 3], _)| Cell {
                at: array::from_fn(|i| corner[i] + at[i].cast_signed()),
                state,
            };
            cells.extend(grid.cells().map(placed));
        }
        cells.sort_unstable();
        cells
    }
}
