//! Shifting and turning a tree node by node, so that its cells are never listed.

use std::array;

use rustc_hash::FxHashMap;

use super::{
    frozen::Tree,
    nodes::{Id, NOTHING, Nodes, is_block},
    store::NodeStore,
};
use crate::life::{Place, Symmetry, block::Block, minus};

/// A part's number, from its half along each axis.
fn part_at(halves: [usize; 3]) -> usize {
    halves[0] | halves[1] << 1 | halves[2] << 2
}

fn halves_of(part: usize) -> [usize; 3] {
    [part & 1, part >> 1 & 1, part >> 2]
}

/// Cuts nodes out of their neighbours, always at the same offset.
struct Shift<'a> {
    store: &'a mut NodeStore,
    offset: Place,
    known: FxHashMap<[Id; 8], Id>,
}

impl Shift<'_> {
    /// The node that begins at the offset in the first of 2×2 or 2×2×2 nodes of this level.
    fn node(&mut self, nodes: [Id; 8], level: u32) -> Id {
        let block = self.store.block();
        let offset = self.offset.map(|at| at & ((1 << level) - 1));
        if offset == [0; 3] || nodes == [NOTHING; 8] {
            return nodes[0];
        } else if let Some(&node) = self.known.get(&nodes) {
            return node;
        }
        let node = if level == block.level() {
            self.block(nodes, offset.map(|at| at as usize))
        } else {
            let mut children = Vec::new();
            for part in 0..1 << block.axes() {
                let mut inner = [NOTHING; 8];
                for (next, node) in inner[..1 << block.axes()].iter_mut().enumerate() {
                    let quarters: [usize; 3] = array::from_fn(|axis| {
                        (offset[axis] >> (level - 1)) as usize
                            + halves_of(part)[axis]
                            + halves_of(next)[axis]
                    });
                    let parent = nodes[part_at(quarters.map(|at| at / 2))];
                    *node = self.store.children(parent)[part_at(quarters.map(|at| at % 2))];
                }
                children.push(self.node(inner, level - 1));
            }
            self.store.join(&children)
        };
        self.known.insert(nodes, node);
        node
    }

    fn block(&mut self, blocks: [Id; 8], offset: [usize; 3]) -> Id {
        let block = self.store.block();
        let (side, mut words) = (block.side(), vec![0; block.words()]);
        for (part, &node) in blocks.iter().enumerate().filter(|(_, node)| **node != NOTHING) {
            let [x, y, z] = halves_of(part).map(|half| half * side);
            for (plane, row, bits) in block.rows(self.store.words(node)) {
                let y = (y + row % side).wrapping_sub(offset[1]);
                let z = (z + row / side).wrapping_sub(offset[2]);
                if y < side && z < side {
                    block.put(&mut words, plane, y + z * side, bits << x >> offset[0]);
                }
            }
        }
        self.store.add_block(&words)
    }
}

impl Tree {
    /// The same cells at the same places, in a tree with another middle.
    pub(super) fn centred_on(&self, middle: Place) -> Self {
        if middle == self.middle {
            return self.clone();
        }
        let (axes, by) = (self.block().axes(), minus(middle, self.middle));
        let farthest = by.iter().fold(1, |most, by| by.unsigned_abs().max(most));
        let level = self.root().level.max(farthest.ilog2() + 2) + 1;
        let mut store = NodeStore::new(self.block());
        let root = self.copy_into(&mut store);
        let padded = (self.root().level..=level).fold(root, |root, _| store.padded(root));
        let mut nodes = [NOTHING; 8];
        nodes[..1 << axes].copy_from_slice(store.children(padded));
        let offset =
            array::from_fn(|axis| if axis < axes { by[axis] + (1 << (level - 1)) } else { 0 });
        let root =
            Shift { store: &mut store, offset, known: FxHashMap::default() }.node(nodes, level);
        Self::of(&mut store, root, level, middle)
    }

    /// The cells turned or mirrored about the origin. A flat tree's z must stay its z.
    pub(crate) fn turned(&self, symmetry: Symmetry) -> Self {
        let mut store = NodeStore::new(self.block());
        let root = self.turn(self.root().node, symmetry, &mut store, &mut FxHashMap::default());
        let (moved, signs) = (symmetry.of_point(self.middle), symmetry.of_point([1; 3]));
        // The middle is a corner between cells, so along a reversed axis it moves by one.
        let is_reversed = |axis: usize| signs[axis] < 0 && axis < self.block().axes();
        let middle = array::from_fn(|axis| moved[axis] + i128::from(is_reversed(axis)));
        Self::of(&mut store, root, self.root().level, middle)
    }

    fn turn(
        &self,
        node: Id,
        symmetry: Symmetry,
        store: &mut NodeStore,
        known: &mut FxHashMap<Id, Id>,
    ) -> Id {
        if node == NOTHING {
            return NOTHING;
        } else if let Some(&turned) = known.get(&node) {
            return turned;
        }
        let block = self.block();
        let image = |cell: [usize; 3], side: usize| {
            let sides = [side, side, if block.is_flat { 1 } else { side }];
            let [cell, sides] = [cell, sides].map(|three| three.map(|at| at as u32));
            symmetry.of_cell(cell, sides).map(|at| at as usize)
        };
        let turned = if is_block(node) {
            let mut words = vec![0; block.words()];
            for (cell, state) in block.cells(self.words(node)) {
                let [x, y, z] = image(cell, block.side());
                for plane in Block::planes_of(state) {
                    block.put(&mut words, plane, y + z * block.side(), 1 << x);
                }
            }
            store.add_block(&words)
        } else {
            let mut children = vec![NOTHING; 1 << block.axes()];
            for (part, &child) in self.children(node).iter().enumerate() {
                children[part_at(image(halves_of(part), 2))] =
                    self.turn(child, symmetry, store, known);
            }
            store.join(&children)
        };
        known.insert(node, turned);
        turned
    }
}
