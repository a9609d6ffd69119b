//! Gosper's HashLife, in 2D and 3D: what becomes of each node is worked out once.
//!
//! A node's *future* is its middle half, some generations on. A node of level *n* can look 2ⁿ⁻²
//! generations ahead, in two strides of half that:
//!
//! ```text
//!   4×4 grandchildren ─► 3×3 overlapping nodes ─► their futures ─► 2×2 overlapping nodes
//!                                                                  ─► their futures, joined
//! ```
//!
//! For a shorter step, the first stride takes no time.

use std::time::Instant;

use rustc_hash::FxHashMap;

use super::base::{Base, MOST_WORDS};
use crate::life::{
    Place, Rule,
    tree::{Id, NOTHING, NodeStore, Nodes, Tree, is_block},
};

// A node's notes. A future is noted as one more than its number, so that 0 is none.
const FARTHEST: usize = 0;
const NEARER: usize = 1;
const NEARER_POWER: usize = 2;
const MIDDLE: usize = 3;

/// Why a step was left unfinished. What it learnt is kept for the next try.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Unfinished {
    Late,
    Full,
}

pub(super) struct HashLife {
    store: NodeStore,
    base: Base,
    root: Id,
    level: u32,
    middle: Place,
    most_bytes: usize,
    /// The step under way is 2 to this power.
    power: u32,
    deadline: Instant,
    futures: u32,
    halt: Unfinished,
}

/// The place of a corner of a 2×2×2 box, in a larger box of this side.
const fn corner(part: usize, side: usize) -> usize {
    (part & 1) + (part >> 1 & 1) * side + (part >> 2) * side * side
}

#[inline(always)]
fn around<const N: usize>(nodes: &[Id], first: usize, side: usize) -> [Id; N] {
    std::array::from_fn(|part| nodes[first + corner(part, side)])
}

impl HashLife {
    pub fn new(rule: Rule, tree: &Tree, most_bytes: usize) -> Self {
        let (store, base) = (NodeStore::new(tree.block()), Base::new(rule));
        let deadline = Instant::now();
        Self {
            store,
            base,
            root: NOTHING,
            level: 0,
            middle: [0; 3],
            most_bytes,
            power: 0,
            deadline,
            futures: 0,
            halt: Unfinished::Late,
        }
    }

    /// Goes on from other cells, with all that it has learnt.
    pub fn load(&mut self, tree: &Tree) {
        (self.root, self.level, self.middle) =
            (tree.copy_into(&mut self.store), tree.root().level, tree.middle());
    }

    pub fn tree(&mut self) -> Tree {
        Tree::of(&mut self.store, self.root, self.level, self.middle)
    }

    pub fn bytes(&self) -> usize {
        self.store.bytes()
    }

    /// Drops the nodes that the present does not need, and their futures too if those take much.
    pub fn collect_garbage(&mut self) {
        let mut kept = NodeStore::new(self.store.block());
        let mut copies = FxHashMap::default();
        let root = if kept.block().is_flat {
            self.keep::<4>(self.root, &mut kept, &mut copies)
        } else {
            self.keep::<8>(self.root, &mut kept, &mut copies)
        };
        (self.store, self.root) = (kept, root);
    }

    fn keep<const N: usize>(
        &mut self,
        node: Id,
        kept: &mut NodeStore,
        copies: &mut FxHashMap<Id, Id>,
    ) -> Id {
        if node == NOTHING || is_block(node) {
            return kept.add_block(self.store.words(node));
        } else if let Some(&copy) = copies.get(&node) {
            return copy;
        }
        let children = self.store.parts::<N>(node).map(|child| self.keep::<N>(child, kept, copies));
        let copy = kept.join(&children);
        copies.insert(node, copy);
        let future = self.store.notes::<N>(node)[FARTHEST];
        if future != 0 && kept.bytes() < self.most_bytes / 6 {
            kept.notes::<N>(copy)[FARTHEST] = self.keep::<N>(future - 1, kept, copies) + 1;
        }
        copy
    }

    /// Moves on 2 to the `power` generations.
    pub fn step(&mut self, power: u32, deadline: Instant) -> Result<(), Unfinished> {
        (self.power, self.deadline) = (power, deadline);
        let lowest = self.store.block().level() + 1;
        let (mut root, mut level) = (self.root, self.level);
        while level > lowest
            && let Some(inner) = self.store.unpadded(root)
        {
            (root, level) = (inner, level - 1);
        }
        // No cell can leave the middle half in the time.
        let wanted = (level + 2).max(power + 3);
        if wanted > Tree::HIGHEST_LEVEL + 2 {
            return Err(Unfinished::Full);
        }
        let root = (level..wanted).fold(root, |root, _| self.store.padded(root));
        let future = if self.store.block().is_flat {
            self.future::<4>(root, wanted)
        } else {
            self.future::<8>(root, wanted)
        };
        (self.root, self.level) = (future.ok_or(self.halt)?, wanted - 1);
        Ok(())
    }

    #[inline(always)]
    fn future<const N: usize>(&mut self, node: Id, level: u32) -> Option<Id> {
        if node == NOTHING {
            return Some(NOTHING);
        }
        let notes = *self.store.notes::<N>(node);
        let known = if self.power + 2 >= level {
            notes[FARTHEST]
        } else {
            notes[NEARER] * u32::from(notes[NEARER_POWER] == self.power)
        };
        known.checked_sub(1).or_else(|| self.work_out::<N>(node, level))
    }

    #[inline(never)]
    fn work_out<const N: usize>(&mut self, node: Id, level: u32) -> Option<Id> {
        let power = self.power.min(level - 2);
        let future = if level == if N == 4 { 5 } else { 4 } {
            self.step_blocks::<N>(node, 1 << power)
        } else {
            self.stride_twice::<N>(node, level)?
        };
        let notes = self.store.notes::<N>(node);
        if power == level - 2 {
            notes[FARTHEST] = future + 1;
        } else {
            (notes[NEARER], notes[NEARER_POWER]) = (future + 1, power);
        }
        Some(future)
    }

    #[inline(always)]
    fn step_blocks<const N: usize>(&mut self, node: Id, generations: u32) -> Id {
        let blocks = self.store.parts::<N>(node).map(|block| self.store.words(block));
        if N == 4 && self.base.is_life() {
            let middle = self
                .base
                .life(std::array::from_fn(|part| &blocks[part].as_chunks().0[0]), generations);
            return self.store.add_block(&middle);
        }
        let middle = &mut [0; MOST_WORDS][..blocks[0].len()];
        self.base.step(blocks, generations, middle);
        self.store.add_block(middle)
    }

    /// A node's middle half as it is now.
    fn middle<const N: usize>(&mut self, node: Id, level: u32) -> Id {
        if let Some(known) =
            self.store.notes::<N>(node)[MIDDLE].checked_sub(u32::from(node != NOTHING))
        {
            return known;
        }
        let children = self.store.parts::<N>(node);
        let middle = if level == if N == 4 { 5 } else { 4 } {
            self.step_blocks::<N>(node, 0)
        } else {
            let inner: [Id; N] =
                std::array::from_fn(|part| self.store.parts::<N>(children[part])[N - 1 - part]);
            self.store.join(&inner)
        };
        self.store.notes::<N>(node)[MIDDLE] = middle + 1;
        middle
    }

    fn may_go_on(&mut self) -> Option<()> {
        let is_full = self.store.bytes() > self.most_bytes;
        self.halt = if is_full { Unfinished::Full } else { Unfinished::Late };
        (!is_full && Instant::now() < self.deadline).then_some(())
    }

    #[inline(always)]
    fn stride_twice<const N: usize>(&mut self, node: Id, level: u32) -> Option<Id> {
        self.futures = self.futures.wrapping_add(1);
        if self.futures.is_multiple_of(if N == 4 { 1024 } else { 64 }) {
            self.may_go_on()?;
        }
        let children = self.store.parts::<N>(node);
        let mut fine = [NOTHING; 64];
        for (part, &child) in children.iter().enumerate() {
            for (inner, grandchild) in self.store.parts::<N>(child).into_iter().enumerate() {
                fine[2 * corner(part, 4) + corner(inner, 4)] = grandchild;
            }
        }

        let count = if N == 4 { 9 } else { 27 };
        let first = |at: usize| at % 3 + at / 3 % 3 * 4 + at / 9 * 16;
        let child_at = |at: usize| (0..N).find(|&part| 2 * corner(part, 3) == at);
        // All are looked up before any is followed, so that their waits for memory overlap.
        (0..count)
            .filter(|&at| child_at(at).is_none())
            .for_each(|at| self.store.expect(&around::<N>(&fine, first(at), 4)));
        let mut halfway = [NOTHING; 27];
        for (at, node) in halfway[..count].iter_mut().enumerate() {
            *node = child_at(at).map_or_else(
                || self.store.join(&around::<N>(&fine, first(at), 4)),
                |part| children[part],
            );
        }
        for node in &mut halfway[..count] {
            *node = if self.power + 2 >= level {
                self.future::<N>(*node, level - 1)?
            } else {
                self.middle::<N>(*node, level - 1)
            };
        }

        (0..N).for_each(|part| self.store.expect(&around::<N>(&halfway, corner(part, 3), 3)));
        let mut parts: [Id; N] =
            std::array::from_fn(|part| self.store.join(&around::<N>(&halfway, corner(part, 3), 3)));
        for part in &mut parts {
            *part = self.future::<N>(*part, level - 1)?;
        }
        Some(self.store.join(&parts))
    }
}
