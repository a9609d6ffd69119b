//! Makes a tree of cells that come in any order.

use rustc_hash::FxHashMap;

use super::{
    frozen::Tree,
    nodes::{Id, NOTHING},
    store::NodeStore,
};
use crate::life::{Grid, Place, State, block::Block};

pub(crate) struct Builder {
    block: Block,
    middle: Place,
    /// Where each block's words begin. Blocks count from the middle.
    starts: FxHashMap<Place, usize>,
    words: Vec<u64>,
}

impl Builder {
    /// `middle` is that of the tree to come.
    pub fn new(block: Block, middle: Place) -> Self {
        Self { block, middle, starts: FxHashMap::default(), words: Vec::new() }
    }

    pub fn bytes(&self) -> usize {
        8 * self.words.len() + 64 * self.starts.len()
    }

    /// Adds the bits of a word to one plane, along x from a place.
    pub fn put(&mut self, plane: usize, at: Place, bits: u64) {
        let (block, side) = (self.block, self.block.side());
        let [mut x, y, z] = [0, 1, 2].map(|axis| at[axis] - self.middle[axis]);
        let row = (y as usize & (side - 1)) + (z as usize & (side - 1)) * side;
        let mut bits = u128::from(bits) << (x as usize & (side - 1));
        while bits != 0 {
            if bits as usize & ((1 << side) - 1) != 0 {
                let start = *self
                    .starts
                    .entry([x, y, z].map(|at| at >> block.level()))
                    .or_insert(self.words.len());
                self.words.resize(self.words.len().max(start + block.words()), 0);
                block.put(&mut self.words[start..], plane, row, bits as u64);
            }
            (x, bits) = (x + side as i128, bits >> side);
        }
    }

    /// Adds empty cells' new states, along x from a place.
    pub fn run(&mut self, [x, y, z]: Place, length: u64, state: State) {
        for done in (0..length).step_by(64) {
            let bits = u64::MAX >> (64 - (length - done).min(64));
            Block::planes_of(state)
                .for_each(|plane| self.put(plane, [x + i128::from(done), y, z], bits));
        }
    }

    /// Adds the cells of a grid whose first cell lies at `origin`. It must have no more planes.
    pub fn add_grid(&mut self, grid: &Grid, origin: Place) {
        for (plane, words) in grid.planes.chunks(1).enumerate() {
            for (at, bits) in grid.words_of(words) {
                self.put(plane, [0, 1, 2].map(|axis| origin[axis] + i128::from(at[axis])), bits);
            }
        }
    }

    pub fn finish(self) -> Tree {
        let mut store = NodeStore::new(self.block);
        let block = |(&at, &start): (&Place, &usize)| {
            (at, store.add_block(&self.words[start..][..self.block.words()]))
        };
        let blocks = self.starts.iter().map(block).collect();
        Tree::of_blocks(&mut store, blocks, self.middle)
    }
}

impl Tree {
    /// A tree of blocks of a store, whose places count in blocks from the middle.
    pub(crate) fn of_blocks(
        store: &mut NodeStore,
        mut nodes: Vec<(Place, Id)>,
        middle: Place,
    ) -> Self {
        let block = super::Nodes::block(store);
        let (axes, mut level) = (block.axes(), block.level());
        let part = |at: Place| (0..axes).map(|axis| (at[axis] as usize & 1) << axis).sum::<usize>();
        while nodes.iter().any(|(at, _)| at.iter().any(|at| !(-1..=0).contains(at))) {
            let mut parents: FxHashMap<Place, [Id; 8]> = FxHashMap::default();
            for (at, node) in nodes {
                parents.entry(at.map(|at| at >> 1)).or_default()[part(at)] = node;
            }
            nodes = parents
                .into_iter()
                .map(|(at, children)| (at, store.join(&children[..1 << axes])))
                .collect();
            level += 1;
        }
        let mut children = [NOTHING; 8];
        for (at, node) in nodes {
            children[part(at.map(|at| at + 1))] = node;
        }
        let root = store.join(&children[..1 << axes]);
        Self::of(store, root, level + 1, middle)
    }

    pub(crate) fn of_cells(cells: impl Iterator<Item = (Place, State)>, block: Block) -> Self {
        let mut builder = Builder::new(block, [0; 3]);
        cells.for_each(|(place, state)| builder.run(place, 1, state));
        builder.finish()
    }

    pub(crate) fn of_grid(grid: &Grid, origin: Place, block: Block, middle: Place) -> Self {
        let mut builder = Builder::new(block, middle);
        builder.add_grid(grid, origin);
        builder.finish()
    }
}
