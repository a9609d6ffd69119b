//! Nodes that are each stored once, with room for what HashLife learns of them.

use super::nodes::{BLOCK, Id, NOTHING, Nodes, is_block, number};
use crate::life::block::Block;

/// After its children, a node has this many words for HashLife.
const NOTES: usize = 4;

/// An open-addressed table. Each slot has the high half of a hash, and a node.
struct NodeTable {
    slots: Vec<[u32; 2]>,
    count: usize,
}

impl NodeTable {
    fn new() -> Self {
        Self { slots: vec![[0; 2]; 64], count: 0 }
    }

    #[inline(always)]
    fn home(&self, hash: u32) -> usize {
        ((u64::from(hash) * self.slots.len() as u64) >> 32) as usize
    }

    /// The node that `is_it` accepts, or else the free slot for it.
    #[inline(always)]
    fn find(&self, hash: u32, is_it: impl Fn(Id) -> bool) -> Result<Id, usize> {
        let mut slot = self.home(hash);
        loop {
            match self.slots[slot] {
                [_, NOTHING] => return Err(slot),
                [known, node] if known == hash && is_it(node) => return Ok(node),
                _ => slot = (slot + 1) & (self.slots.len() - 1),
            }
        }
    }

    #[inline(always)]
    fn insert(&mut self, slot: usize, hash: u32, node: Id) -> Id {
        self.slots[slot] = [hash, node];
        self.count += 1;
        if self.count * 8 > self.slots.len() * 5 {
            self.grow();
        }
        node
    }

    /// Slots lie in the order of their hashes, so this goes through both tables once.
    #[cold]
    fn grow(&mut self) {
        let larger =
            vec![[0; 2]; self.slots.len() * if self.slots.len() < 1 << 16 { 4 } else { 2 }];
        for [hash, node] in std::mem::replace(&mut self.slots, larger) {
            if node != NOTHING
                && let Err(slot) = self.find(hash, |_| false)
            {
                self.slots[slot] = [hash, node];
            }
        }
    }
}

#[inline(always)]
fn hash(words: impl Iterator<Item = u64>) -> u32 {
    let fold = |sum: u64, word: u64| {
        let product = u128::from(sum ^ word) * 0x9e37_79b9_7f4a_7c15;
        product as u64 ^ (product >> 64) as u64
    };
    (words.fold(0x2545_f491_4f6c_dd1d, fold).wrapping_mul(0xbf58_476d_1ce4_e5b9) >> 32) as u32
}

#[inline(always)]
fn hash_of_children(children: &[Id]) -> u32 {
    hash(children.as_chunks().0.iter().map(|&[low, high]| u64::from(low) | u64::from(high) << 32))
}

pub(crate) struct NodeStore {
    block: Block,
    branches: Vec<u32>,
    blocks: Vec<u64>,
    branch_table: NodeTable,
    block_table: NodeTable,
}

impl Nodes for NodeStore {
    fn block(&self) -> Block {
        self.block
    }

    fn children(&self, node: Id) -> &[Id] {
        let arity = 1 << self.block.axes();
        &self.branches[node as usize * (arity + NOTES)..][..arity]
    }

    #[inline(always)]
    fn words(&self, block: Id) -> &[u64] {
        &self.blocks[number(block) * self.block.words()..][..self.block.words()]
    }
}

impl NodeStore {
    pub fn new(block: Block) -> Self {
        let (branches, blocks) = (vec![0; (1 << block.axes()) + NOTES], vec![0; block.words()]);
        Self {
            block,
            branches,
            blocks,
            branch_table: NodeTable::new(),
            block_table: NodeTable::new(),
        }
    }

    pub fn bytes(&self) -> usize {
        4 * self.branches.len()
            + 8 * (self.blocks.len() + self.branch_table.slots.len() + self.block_table.slots.len())
    }

    /// `N` is the number of children.
    #[inline(always)]
    pub fn parts<const N: usize>(&self, node: Id) -> [Id; N] {
        self.branches[node as usize * (N + NOTES)..][..N].as_chunks().0[0]
    }

    #[inline(always)]
    pub fn notes<const N: usize>(&mut self, node: Id) -> &mut [u32; NOTES] {
        &mut self.branches[node as usize * (N + NOTES) + N..][..NOTES].as_chunks_mut().0[0]
    }

    /// Asks for the memory that joining these children will look at first.
    #[inline(always)]
    pub fn expect(&self, children: &[Id]) {
        let slot = self.branch_table.home(hash_of_children(children));
        crate::life::words::prefetch(self.branch_table.slots.as_ptr().wrapping_add(slot).cast());
    }

    /// The node that has these children.
    #[inline(always)]
    pub fn join(&mut self, children: &[Id]) -> Id {
        if children.iter().fold(0, |any, child| any | child) == NOTHING {
            return NOTHING;
        }
        let (hash, stride) = (hash_of_children(children), children.len() + NOTES);
        let is_it =
            |node: Id| self.branches[node as usize * stride..][..children.len()] == *children;
        self.branch_table.find(hash, is_it).unwrap_or_else(|slot| {
            self.branches.extend_from_slice(children);
            self.branches.extend_from_slice(&[0; NOTES]);
            self.branch_table.insert(slot, hash, self.branch_table.count as Id + 1)
        })
    }

    /// The block that has these words.
    #[inline(always)]
    pub fn add_block(&mut self, words: &[u64]) -> Id {
        if words.iter().fold(0, |any, word| any | word) == 0 {
            return NOTHING;
        }
        let hash = hash(words.iter().copied());
        let is_it = |block: Id| self.blocks[number(block) * words.len()..][..words.len()] == *words;
        self.block_table.find(hash, is_it).unwrap_or_else(|slot| {
            self.blocks.extend_from_slice(words);
            self.block_table.insert(slot, hash, BLOCK | (self.block_table.count as Id + 1))
        })
    }

    /// A node of twice the side, with this one in its middle.
    pub fn padded(&mut self, node: Id) -> Id {
        let arity = 1 << self.block.axes();
        let mut outer = [NOTHING; 8];
        for (part, outer) in outer[..arity].iter_mut().enumerate() {
            let mut inner = [NOTHING; 8];
            inner[arity - 1 - part] = self.children(node)[part];
            *outer = self.join(&inner[..arity]);
        }
        self.join(&outer[..arity])
    }

    /// The reverse, if all cells lie in the middle.
    pub fn unpadded(&mut self, node: Id) -> Option<Id> {
        let arity = 1 << self.block.axes();
        let mut middle = [NOTHING; 8];
        for (part, &child) in self.children(node).iter().enumerate() {
            let inner = (!is_block(child)).then(|| self.children(child))?;
            middle[part] = inner[arity - 1 - part];
            let filled = inner.iter().filter(|&&node| node != NOTHING).count();
            if filled != usize::from(middle[part] != NOTHING) {
                return None;
            }
        }
        Some(self.join(&middle[..arity]))
    }
}
