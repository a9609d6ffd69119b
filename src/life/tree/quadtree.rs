//! Flat cells as squares that each have four quarters, for files such as Golly's macrocell.

use std::io;

use rustc_hash::FxHashMap;

use super::{Id, NOTHING, NodeStore, Nodes, Tree, is_block};
use crate::life::{Clip, EMPTY, State, block::Block};

const BLOCK_LEVEL: u32 = 4;

/// A square whose side is 2 to the power of its level.
#[derive(Clone, Copy)]
pub(crate) struct Quad {
    pub level: u32,
    /// Below the level of a block, this is a block with the square in its corner.
    id: Id,
}

/// Builds cells square by square, and never expands them.
pub(crate) struct Quadtree(NodeStore);

impl Quadtree {
    pub fn new(states: u16) -> Self {
        Self(NodeStore::new(Block::new(true, states)))
    }

    /// A square of 16×16 cells at most.
    pub fn leaf(&mut self, level: u32, cells: &[([usize; 2], State)]) -> Quad {
        let block = self.0.block();
        let mut words = vec![0; block.words()];
        for &([x, y], state) in cells {
            for plane in Block::planes_of(state) {
                block.put(&mut words, plane, y, 1 << x);
            }
        }
        Quad { level, id: self.0.add_block(&words) }
    }

    /// The quarters are of the level below, and come row by row.
    pub fn join(&mut self, level: u32, quarters: [Option<Quad>; 4]) -> Quad {
        let children = quarters.map(|quarter| quarter.map_or(NOTHING, |quarter| quarter.id));
        if level > BLOCK_LEVEL {
            return Quad { level, id: self.0.join(&children) };
        }
        let (block, half) = (self.0.block(), 1 << (level - 1));
        let mut words = vec![0; block.words()];
        for (quarter, child) in children.into_iter().enumerate() {
            let (right, down) = ((quarter & 1) * half, (quarter >> 1) * half);
            for (plane, row, bits) in
                block.rows(self.0.words(child)).filter(|(.., bits)| *bits != 0)
            {
                block.put(&mut words, plane, row + down, bits << right);
            }
        }
        Quad { level, id: self.0.add_block(&words) }
    }

    /// The cells of a square whose middle is at 0,0.
    pub fn finish(mut self, Quad { level, id }: Quad) -> Clip {
        if level > BLOCK_LEVEL {
            return Clip(Tree::of(&mut self.0, id, level, [0; 3]));
        }
        let (root, half) = (self.0.join(&[NOTHING, NOTHING, NOTHING, id]), 1 << (level - 1));
        Clip(Tree::of(&mut self.0, root, BLOCK_LEVEL + 1, [-half, -half, 0]))
    }
}

/// Writes squares down, and gives each a number. That of an empty one is 0.
pub(crate) trait QuadWriter {
    fn cells(&mut self, rows: &[[State; 16]; 16]) -> io::Result<usize>;

    fn quarters(&mut self, level: u32, numbers: [usize; 4]) -> io::Result<usize>;
}

impl Clip {
    /// Gives a writer each different square of flat cells once, after its quarters. Returns the
    /// number of the whole.
    pub(crate) fn write_quads(&self, writer: &mut impl QuadWriter) -> io::Result<usize> {
        let mut numbers = FxHashMap::from_iter([(NOTHING, 0)]);
        write_quad(
            &self.0,
            Quad { level: self.0.root().level, id: self.0.root().node },
            &mut numbers,
            writer,
        )
    }
}

fn write_quad(
    tree: &Tree,
    Quad { level, id }: Quad,
    numbers: &mut FxHashMap<Id, usize>,
    writer: &mut impl QuadWriter,
) -> io::Result<usize> {
    if let Some(&number) = numbers.get(&id) {
        return Ok(number);
    }
    let number = if is_block(id) {
        let mut rows = [[EMPTY; 16]; 16];
        for ([x, y, _], state) in tree.block().cells(tree.words(id)) {
            rows[y][x] = state;
        }
        writer.cells(&rows)?
    } else {
        let mut quarters = [0; 4];
        for (quarter, &id) in quarters.iter_mut().zip(tree.children(id)) {
            *quarter = write_quad(tree, Quad { level: level - 1, id }, numbers, writer)?;
        }
        writer.quarters(level, quarters)?
    };
    numbers.insert(id, number);
    Ok(number)
}
