//! What a tree and a store have in common.

use crate::life::{Place, block::Block};

/// A node. Blocks have the highest bit set.
pub(crate) type Id = u32;
/// Empty space of any level.
pub(crate) const NOTHING: Id = 0;
pub(super) const BLOCK: Id = 1 << 31;

pub(crate) fn is_block(node: Id) -> bool {
    node & BLOCK != 0
}

/// A node's number among the blocks, or among the others. Number 0 of each is empty.
pub(super) fn number(node: Id) -> usize {
    (node & !BLOCK) as usize
}

pub(crate) trait Nodes {
    fn block(&self) -> Block;
    fn children(&self, node: Id) -> &[Id];
    fn words(&self, block: Id) -> &[u64];
}

/// A node at a place.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PlacedNode {
    pub node: Id,
    pub level: u32,
    pub corner: Place,
}

impl PlacedNode {
    /// The children that hold a cell.
    pub fn parts(self, nodes: &impl Nodes) -> impl Iterator<Item = Self> {
        let children =
            nodes.children(self.node).iter().enumerate().filter(|(_, node)| **node != NOTHING);
        children.map(move |(part, &node)| self.part(part, node))
    }

    pub fn part(self, part: usize, node: Id) -> Self {
        let level = self.level - 1;
        Self {
            node,
            level,
            corner: [0, 1, 2].map(|axis| self.corner[axis] + ((part as i128 >> axis & 1) << level)),
        }
    }

    /// Whether it shares a cell with a box, whose corners are both included.
    pub fn meets(self, [low, high]: [Place; 2]) -> bool {
        (0..3).all(|axis| {
            self.corner[axis] <= high[axis] && self.corner[axis] + (1 << self.level) > low[axis]
        })
    }
}
