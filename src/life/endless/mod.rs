//! Endless worlds: a tree of all cells, and what steps it.

mod base;
mod direct;
mod hashlife;
mod race;
mod sheet;
#[cfg(test)]
mod tests;

use std::sync::OnceLock;

use super::{Grid, Rule, Size, tree::Tree};
pub use race::Outgrown;
use race::Race;

pub(super) struct Endless {
    tree: Tree,
    /// The box that the start was placed in.
    pub size: Size,
    /// The cells in that box, once they have been asked for.
    pub in_box: OnceLock<Grid>,
    race: Race,
    pub outgrown: Option<Outgrown>,
}

impl Clone for Endless {
    fn clone(&self) -> Self {
        Self { outgrown: self.outgrown, ..Self::new(self.tree.clone(), self.size) }
    }
}

impl Endless {
    /// The tree has room for just the rule's states.
    pub fn new(tree: Tree, size: Size) -> Self {
        Self { tree, size, in_box: OnceLock::new(), race: Race::default(), outgrown: None }
    }

    pub fn tree(&self) -> &Tree {
        &self.tree
    }

    pub fn set_tree(&mut self, tree: Tree) {
        (self.tree, self.in_box, self.outgrown) = (tree, OnceLock::new(), None);
        self.race.unload();
    }

    pub fn leap(&mut self, rule: Rule, at_most: u64) -> u64 {
        let leapt = self.race.leap(&self.tree, rule, at_most);
        self.outgrown = leapt.as_ref().err().copied();
        let Ok((tree, taken @ 1..)) = leapt else { return 0 };
        (self.tree, self.in_box) = (tree, OnceLock::new());
        taken
    }
}
