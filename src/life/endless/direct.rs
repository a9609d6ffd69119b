//! Steps a tree's cells one generation after another, in the space that the census uses.

use crate::life::{
    Cell, Place, Rule, Space,
    block::Block,
    tree::{Builder, NodeStore, Nodes, Tree},
};

/// A space counts in 32 bits, and cells need room to move.
const WIDEST: i128 = 1 << 29;

pub(super) struct Direct {
    space: Space,
    block: Block,
    middle: Place,
    /// The place that is the space's origin.
    anchor: Place,
    /// The generations for which no cell can pass the space's numbers.
    room: u64,
}

impl Direct {
    /// `None` if the cells lie too far apart, or would take more than `most_bytes`.
    pub fn new(rule: Rule, tree: &Tree, most_bytes: usize) -> Option<Self> {
        let (block, middle) = (tree.block(), tree.middle());
        let [low, high] = tree.extent().unwrap_or([middle; 2]);
        if !(0..3).all(|axis| high[axis] - low[axis] < WIDEST) {
            return None;
        }
        if tree.spread() >= (most_bytes / (16 * block.words())) as u128 {
            return None;
        }
        // A brick is three blocks wide, and has the origin in its middle.
        let anchor = [0, 1, 2].map(|axis| {
            if axis < block.axes() {
                middle[axis]
                    + ((low[axis] - middle[axis]) >> block.level() << block.level())
                    + block.side() as i128 / 2
            } else {
                middle[axis]
            }
        });
        let point = |at: Place| [0, 1, 2].map(|axis| (at[axis] - anchor[axis]) as i32);

        let mut space = Space::new(rule, block.is_flat);
        if let Space::Near(bricks) = &mut space {
            for (corner, words) in tree.blocks(None) {
                bricks.add_block(point(corner), block, words);
                if bricks.bytes() > most_bytes {
                    return None;
                }
            }
        } else {
            if tree.filling() >= (most_bytes / size_of::<Cell>()) as u128 {
                return None;
            }
            let mut cells: Vec<_> =
                tree.cells().map(|(at, state)| Cell { at: point(at), state }).collect();
            cells.sort_unstable();
            if !space.reset(&cells, most_bytes) {
                return None;
            }
        }
        Some(Self { space, block, middle, anchor, room: WIDEST as u64 / u64::from(rule.range()) })
    }

    /// Whether it can go on as it is.
    pub fn has_memory(&self, most_bytes: usize) -> bool {
        self.room >= self.space.stride() && self.space.bytes() <= most_bytes && !self.is_overgrown()
    }

    fn is_overgrown(&self) -> bool {
        matches!(&self.space, Space::Wide(islands) if islands.is_overgrown())
    }

    pub fn leap(&mut self, at_most: u64) -> u64 {
        let taken = self.space.leap(at_most);
        self.room -= taken;
        // Under a rule with a range, sleep means that no cell changes any more.
        if matches!(self.space, Space::Wide(_)) && self.space.is_asleep() && !self.is_overgrown() {
            at_most
        } else {
            taken
        }
    }

    /// `None` if the cells took too much memory, and were dropped.
    pub fn tree(&self) -> Option<Tree> {
        let place = |at: [i32; 3]| [0, 1, 2].map(|axis| self.anchor[axis] + i128::from(at[axis]));
        let Space::Near(bricks) = &self.space else {
            let mut builder = Builder::new(self.block, self.middle);
            self.space
                .cells()
                .into_iter()
                .for_each(|cell| builder.run(place(cell.at), 1, cell.state));
            return (!self.is_overgrown()).then(|| builder.finish());
        };
        let (mut store, mut blocks) = (NodeStore::new(self.block), Vec::new());
        bricks.each_block(self.block, |corner, words| {
            let at = [0, 1, 2]
                .map(|axis| (place(corner)[axis] - self.middle[axis]) >> self.block.level());
            blocks.push((at, store.add_block(words)));
        });
        Some(Tree::of_blocks(&mut store, blocks, self.middle))
    }
}
