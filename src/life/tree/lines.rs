//! A tree as lines of text, which a save file holds. See `docs/formats.md`.

use std::io::{self, Write};

use super::{Id, NOTHING, NodeStore, Nodes, Tree, is_block};
use crate::life::{Clip, Place, block::Block, parse_place};

impl Clip {
    /// Writes any number of cells in little room. [`ClipReader`] reads them.
    pub(crate) fn write_lines(&self, out: &mut dyn Write) -> io::Result<()> {
        let ([x, y, z], root) = (self.0.middle(), self.0.root().node);
        let number = write_node(&self.0, root, &mut Default::default(), out)?;
        writeln!(out, "root {number} {x},{y},{z}")
    }
}

/// Returns the node's line, counted from 1, or 0 for nothing.
fn write_node(
    tree: &Tree,
    node: Id,
    lines: &mut rustc_hash::FxHashMap<Id, usize>,
    out: &mut dyn Write,
) -> io::Result<usize> {
    if let Some(&line) = lines.get(&node).or((node == NOTHING).then_some(&0)) {
        return Ok(line);
    } else if is_block(node) {
        write!(out, "b")?;
        for word in tree.words(node) {
            write!(out, " {word:x}")?;
        }
    } else {
        let children = tree.children(node).iter().map(|&child| write_node(tree, child, lines, out));
        let children = children.collect::<io::Result<Vec<_>>>()?;
        write!(out, "n")?;
        for child in &children {
            write!(out, " {child}")?;
        }
    }
    writeln!(out)?;
    lines.insert(node, lines.len() + 1);
    Ok(lines.len())
}

pub(crate) struct ClipReader {
    store: NodeStore,
    states: u16,
    /// Each line's node, with its level.
    nodes: Vec<(Id, u32)>,
    root: Option<((Id, u32), Place)>,
}

impl ClipReader {
    pub fn new(is_flat: bool, states: u16) -> Self {
        let block = Block::new(is_flat, states);
        Self {
            store: NodeStore::new(block),
            states,
            nodes: vec![(NOTHING, block.level() + 1)],
            root: None,
        }
    }

    /// `None` if the line is unsound.
    pub fn add(&mut self, line: &str) -> Option<()> {
        let block = self.store.block();
        let mut fields = line.split_ascii_whitespace();
        let earlier = |field: &str| self.nodes.get(field.parse::<usize>().ok()?).copied();
        let node = match fields.next().filter(|_| self.root.is_none())? {
            "b" => {
                let words: Vec<u64> =
                    fields.map(|word| u64::from_str_radix(word, 16).ok()).collect::<Option<_>>()?;
                if words.len() != block.words() || !block.is_sound(&words, self.states) {
                    return None;
                }
                (self.store.add_block(&words), block.level())
            }
            "n" => {
                let (children, levels): (Vec<_>, Vec<_>) =
                    fields.map(earlier).collect::<Option<_>>()?;
                let mut levels = levels
                    .into_iter()
                    .zip(&children)
                    .filter(|(_, child)| **child != NOTHING)
                    .map(|(level, _)| level);
                let level = levels.next().filter(|&level| level < Tree::HIGHEST_LEVEL + 2)?;
                if children.len() != 1 << block.axes() || levels.any(|other| other != level) {
                    return None;
                }
                (self.store.join(&children), level + 1)
            }
            "root" => {
                let root = earlier(fields.next()?).filter(|(_, level)| *level > block.level())?;
                self.root = Some((
                    root,
                    parse_place(fields.next()?).filter(|at| at[2] == 0 || !block.is_flat)?,
                ));
                return Some(());
            }
            _ => return None,
        };
        self.nodes.push(node);
        Some(())
    }

    pub fn finish(mut self) -> Option<Clip> {
        let ((root, level), middle) = self.root?;
        Some(Clip(Tree::of(&mut self.store, root, level, middle)))
    }
}
