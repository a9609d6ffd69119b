//! A finished tree.

use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;

use super::{
    nodes::{BLOCK, Id, NOTHING, Nodes, PlacedNode, is_block, number},
    store::NodeStore,
};
use crate::life::{EMPTY, Place, State, block::Block};

/// The cells of an endless world. Cloning is cheap.
#[derive(Clone, Debug)]
pub struct Tree {
    pub(super) nodes: Arc<Frozen>,
    /// Where the root's middle lies. A move changes nothing else.
    pub(super) middle: Place,
}

/// Children come before their parents, in an order that depends only on the cells. The root is last.
#[derive(Debug)]
pub(super) struct Frozen {
    pub block: Block,
    pub level: u32,
    pub branches: Vec<Id>,
    pub blocks: Vec<u64>,
    /// The corners of the live cells, and those of all cells, from the middle. Worked out once.
    pub corners: [OnceLock<Option<[Place; 2]>>; 2],
}

impl PartialEq for Frozen {
    fn eq(&self, other: &Self) -> bool {
        (self.block, self.level, &self.branches, &self.blocks)
            == (other.block, other.level, &other.branches, &other.blocks)
    }
}

impl Nodes for Tree {
    fn block(&self) -> Block {
        self.nodes.block
    }

    fn children(&self, node: Id) -> &[Id] {
        let arity = 1 << self.block().axes();
        &self.nodes.branches[node as usize * arity..][..arity]
    }

    fn words(&self, block: Id) -> &[u64] {
        &self.nodes.blocks[number(block) * self.block().words()..][..self.block().words()]
    }
}

impl Frozen {
    fn copy(&mut self, store: &NodeStore, node: Id, copies: &mut FxHashMap<Id, Id>) -> Id {
        if node == NOTHING {
            return NOTHING;
        } else if let Some(&copy) = copies.get(&node) {
            return copy;
        }
        let copy = if is_block(node) {
            self.blocks.extend(store.words(node));
            BLOCK | (self.blocks.len() / self.block.words() - 1) as Id
        } else {
            let mut children = [NOTHING; 8];
            for (copy, &child) in children.iter_mut().zip(store.children(node)) {
                *copy = self.copy(store, child, copies);
            }
            self.branches.extend(&children[..1 << self.block.axes()]);
            (self.branches.len() >> self.block.axes()) as Id - 1
        };
        copies.insert(node, copy);
        copy
    }
}

impl Tree {
    /// Places are 128-bit numbers.
    pub(crate) const HIGHEST_LEVEL: u32 = 122;

    /// A copy of a node of a store, less any empty rim.
    pub(crate) fn of(store: &mut NodeStore, mut root: Id, mut level: u32, middle: Place) -> Self {
        let block = store.block();
        while level > block.level() + 1
            && let Some(inner) = store.unpadded(root)
        {
            (root, level) = (inner, level - 1);
        }
        let mut nodes = Frozen {
            block,
            level,
            branches: vec![NOTHING; 1 << block.axes()],
            blocks: vec![0; block.words()],
            corners: Default::default(),
        };
        nodes.copy(store, root, &mut FxHashMap::default());
        Self { nodes: nodes.into(), middle }
    }

    pub(crate) fn empty(block: Block) -> Self {
        Self::of(&mut NodeStore::new(block), NOTHING, block.level() + 1, [0; 3])
    }

    pub(crate) fn root(&self) -> PlacedNode {
        let Frozen { block, level, ref branches, .. } = *self.nodes;
        let corner = [0, 1, 2]
            .map(|axis| self.middle[axis] - (i128::from(axis < block.axes()) << (level - 1)));
        PlacedNode { node: (branches.len() >> block.axes()) as Id - 1, level, corner }
    }

    pub(crate) fn middle(&self) -> Place {
        self.middle
    }

    pub fn is_flat(&self) -> bool {
        self.block().is_flat
    }

    pub fn is_empty(&self) -> bool {
        self.root().node == NOTHING
    }

    pub fn bytes(&self) -> usize {
        4 * self.nodes.branches.len() + 8 * self.nodes.blocks.len()
    }

    pub fn moved(&self, by: Place) -> Self {
        Self {
            nodes: self.nodes.clone(),
            middle: [0, 1, 2].map(|axis| self.middle[axis] + by[axis]),
        }
    }

    /// A value for each node, from its words or from its children's values.
    pub(crate) fn fold<T>(
        &self,
        of_block: impl FnMut(&[u64]) -> T,
        mut of_children: impl FnMut(u32, &mut dyn Iterator<Item = (usize, &T)>) -> T,
    ) -> Folded<T> {
        let Frozen { block, ref branches, ref blocks, .. } = *self.nodes;
        let mut values = Folded {
            blocks: blocks.chunks(block.words()).map(of_block).collect(),
            branches: Vec::new(),
        };
        let mut levels = Vec::new();
        for children in branches.chunks(1 << block.axes()) {
            let mut filled =
                children.iter().enumerate().filter(|(_, child)| **child != NOTHING).peekable();
            let below = filled.peek().filter(|(_, child)| !is_block(**child));
            let level = below.map_or(block.level(), |(_, child)| levels[**child as usize]) + 1;
            let value =
                of_children(level, &mut filled.map(|(part, &child)| (part, values.of(child))));
            levels.push(level);
            values.branches.push(value);
        }
        values
    }

    /// Puts the nodes into a store, with each block as `convert` makes it, and returns the root.
    pub(crate) fn convert_into(
        &self,
        store: &mut NodeStore,
        mut convert: impl FnMut(&[u64], &mut NodeStore) -> Id,
    ) -> Id {
        let Frozen { block, ref branches, ref blocks, .. } = *self.nodes;
        let blocks = blocks.chunks(block.words()).map(|words| convert(words, store)).collect();
        let mut copies = Folded { blocks, branches: vec![NOTHING] };
        for children in branches.chunks(1 << block.axes()).skip(1) {
            let copied: [Id; 8] = std::array::from_fn(|part| {
                children.get(part).map_or(NOTHING, |&child| *copies.of(child))
            });
            copies.branches.push(store.join(&copied[..children.len()]));
        }
        *copies.of(self.root().node)
    }

    pub(crate) fn copy_into(&self, store: &mut NodeStore) -> Id {
        self.convert_into(store, |words, store| store.add_block(words))
    }

    /// The blocks that hold a cell and meet a box, if one is given.
    pub(crate) fn blocks(
        &self,
        within: Option<[Place; 2]>,
    ) -> impl Iterator<Item = (Place, &[u64])> {
        let mut waiting = vec![self.root()];
        std::iter::from_fn(move || {
            loop {
                let square = waiting.pop()?;
                if is_block(square.node) {
                    return Some((square.corner, self.words(square.node)));
                }
                waiting.extend(
                    square
                        .parts(self)
                        .filter(|part| within.is_none_or(|within| part.meets(within))),
                );
            }
        })
    }

    pub(crate) fn get(&self, place: Place) -> State {
        let mut near = self.blocks(Some([place; 2])).flat_map(|block| self.cells_of(block));
        near.find(|(other, _)| *other == place).map_or(EMPTY, |(_, state)| state)
    }

    /// The live and the dying cells, in no order.
    pub fn cells(&self) -> impl Iterator<Item = (Place, State)> {
        self.blocks(None).flat_map(|block| self.cells_of(block))
    }

    /// The same, layer by layer and row by row.
    pub fn sorted_cells(&self) -> impl Iterator<Item = (Place, State)> {
        // Only one slab of blocks at a time is taken apart.
        let axis = self.block().axes() - 1;
        let mut blocks: Vec<_> = self.blocks(None).collect();
        blocks.sort_unstable_by_key(|(corner, _)| std::cmp::Reverse(corner[axis]));
        let slab = move || {
            let level = blocks.last()?.0[axis];
            let slab = blocks.split_off(blocks.partition_point(|(corner, _)| corner[axis] > level));
            let mut cells: Vec<_> =
                slab.into_iter().flat_map(|block| self.cells_of(block)).collect();
            cells.sort_unstable_by_key(|&([x, y, z], _)| [z, y, x]);
            Some(cells)
        };
        std::iter::from_fn(slab).flatten()
    }

    fn cells_of(&self, (corner, words): (Place, &[u64])) -> impl Iterator<Item = (Place, State)> {
        self.block()
            .cells(words)
            .map(move |(at, state)| ([0, 1, 2].map(|i| corner[i] + at[i] as i128), state))
    }
}

pub(crate) struct Folded<T> {
    blocks: Vec<T>,
    branches: Vec<T>,
}

impl<T> Folded<T> {
    pub fn of(&self, node: Id) -> &T {
        if is_block(node) { &self.blocks[number(node)] } else { &self.branches[number(node)] }
    }
}
