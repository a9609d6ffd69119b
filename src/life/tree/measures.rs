//! What can be said of a tree's cells without going through them one by one.

use super::{
    frozen::{Folded, Tree},
    nodes::Nodes,
};
use crate::life::{Place, minus, plus, words::scramble};

/// A number of cells. The largest tree has fewer than 2³⁸⁴.
pub type Count = bnum::types::U512;

/// More cells than these are not listed to be compared.
const MOST_COMPARED: u128 = 1 << 22;

impl Tree {
    /// The sum over each node's blocks, up to the largest `u128`.
    fn sums(&self, of_block: impl Fn(&[u64]) -> u32) -> Folded<u128> {
        self.fold(
            |words| of_block(words).into(),
            |_, parts| parts.fold(0_u128, |sum, (_, part)| sum.saturating_add(*part)),
        )
    }

    fn count(&self, of_block: impl Fn(&[u64]) -> u32) -> Count {
        match *self.sums(&of_block).of(self.root().node) {
            u128::MAX => {
                let counts = self.fold(
                    |words| of_block(words).into(),
                    |_, parts| parts.map(|(_, part)| *part).sum::<Count>(),
                );
                *counts.of(self.root().node)
            }
            count => count.into(),
        }
    }

    fn live_in(&self, words: &[u64]) -> u32 {
        words[..self.block().plane_words()].iter().map(|word| word.count_ones()).sum()
    }

    fn all_in(&self, words: &[u64]) -> u32 {
        (0..self.block().plane_words()).map(|word| self.block().any(words, word).count_ones()).sum()
    }

    pub fn population(&self) -> Count {
        self.count(|words| self.live_in(words))
    }

    pub fn dying(&self) -> Count {
        self.count(|words| self.all_in(words) - self.live_in(words))
    }

    /// The live and the dying cells of each node.
    pub(crate) fn fillings(&self) -> Folded<u128> {
        self.sums(|words| self.all_in(words))
    }

    /// The live and the dying cells, up to the largest `u128`.
    pub fn filling(&self) -> u128 {
        *self.fillings().of(self.root().node)
    }

    /// The blocks that hold a cell, counting equal ones each time.
    pub(crate) fn spread(&self) -> u128 {
        *self.sums(|_| 1).of(self.root().node)
    }

    /// The first and the last corner of the live cells.
    pub fn bounds(&self) -> Option<[Place; 2]> {
        self.corners(1)
    }

    /// The same with the dying cells.
    pub fn extent(&self) -> Option<[Place; 2]> {
        self.corners(self.block().planes)
    }

    fn corners(&self, planes: usize) -> Option<[Place; 2]> {
        let find = || Some(self.find_corners(planes)?.map(|corner| minus(corner, self.middle)));
        let corners = self.nodes.corners[usize::from(planes > 1)].get_or_init(find);
        corners.map(|corners| corners.map(|corner| plus(corner, self.middle)))
    }

    fn find_corners(&self, planes: usize) -> Option<[Place; 2]> {
        let (block, root) = (self.block(), self.root());
        let of_block = |words: &[u64]| {
            let rows =
                block.rows(&words[..planes * block.plane_words()]).filter(|(.., bits)| *bits != 0);
            let marks = rows.fold([0; 3], |[xs, ys, zs], (_, row, bits)| {
                [xs | bits, ys | 1 << (row % block.side()), zs | 1 << (row / block.side())]
            });
            marks.map(|marks| marks as u16)
        };
        let marks =
            self.fold(of_block, |_, parts| [parts.fold(0, |any, (_, marks)| any | marks[0]); 3]);

        // Going down, only the nodes in the outermost slice matter.
        let end = |axis: usize, is_last: bool| {
            let (mut slice, mut at) = (vec![root.node], root.corner[axis]);
            for level in (block.level()..root.level).rev() {
                let half = |side: usize| {
                    let parts =
                        slice.iter().flat_map(|&node| self.children(node).iter().enumerate());
                    let parts = parts.filter(|&(part, &node)| {
                        part >> axis & 1 == side && node != 0 && marks.of(node)[0] != 0
                    });
                    let mut nodes: Vec<_> = parts.map(|(_, &node)| node).collect();
                    nodes.sort_unstable();
                    nodes.dedup();
                    (!nodes.is_empty()).then_some((side, nodes))
                };
                let (side, nodes) = half(is_last.into()).or_else(|| half((!is_last).into()))?;
                (slice, at) = (nodes, at + ((side as i128) << level));
            }
            let marks = slice.iter().fold(0, |any, &node| any | marks.of(node)[axis]);
            Some(at + i128::from(if is_last { marks.ilog2() } else { marks.trailing_zeros() }))
        };
        let corner = |is_last| Some([end(0, is_last)?, end(1, is_last)?, end(2, is_last)?]);
        Some([corner(false)?, corner(true)?])
    }

    /// A hash of the cells where they lie, which holds among the generations of one run.
    pub(crate) fn hash(&self) -> u64 {
        let words = self
            .nodes
            .blocks
            .iter()
            .copied()
            .chain(self.nodes.branches.iter().map(|&node| node.into()));
        words.fold(0, |hash, word| scramble(hash ^ word).wrapping_add(1))
    }
}

impl PartialEq for Tree {
    /// Vast trees that were made in different ways may count as unequal.
    fn eq(&self, other: &Self) -> bool {
        if self.middle == other.middle && self.block() == other.block() {
            return self.nodes == other.nodes;
        }
        let cells = self.filling();
        cells == other.filling()
            && cells <= MOST_COMPARED
            && self.sorted_cells().eq(other.sorted_cells())
    }
}
