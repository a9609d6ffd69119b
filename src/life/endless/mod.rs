//! Endless worlds: a tree of all cells, and a grid of those in a frame.

mod base;
mod direct;
mod frame;
mod hashlife;
mod race;
#[cfg(test)]
mod tests;

use std::sync::{Arc, OnceLock};

use super::{ALIVE, Grid, Place, Rule, Size, tree::Tree};
pub use frame::{Frame, union};
pub use race::Outgrown;
use race::Race;

/// A frame's cells.
#[derive(Clone)]
struct View {
    grid: Grid,
    /// For a frame with a scale, the cells that each of its own stands for.
    densities: Arc<[f32]>,
}

/// The tree and the view each follow from the other, when they are first asked for.
pub(super) struct Endless {
    /// The cells before any edit of the view.
    unedited: Tree,
    tree: OnceLock<Tree>,
    view: OnceLock<View>,
    states: u16,
    /// The box that the start was placed in.
    pub home: Size,
    frame: Frame,
    race: Race,
    pub outgrown: Option<Outgrown>,
}

impl Clone for Endless {
    fn clone(&self) -> Self {
        let tree = self.tree().clone();
        Self {
            unedited: tree.clone(),
            tree: tree.into(),
            view: self.view.clone(),
            race: Race::default(),
            ..*self
        }
    }
}

impl Endless {
    /// The tree has room for just these states.
    pub fn new(tree: Tree, states: u16, home: Size) -> Self {
        let (frame, race) = (Frame::at_origin(home), Race::default());
        Self {
            unedited: tree.clone(),
            tree: tree.into(),
            view: OnceLock::new(),
            states,
            home,
            frame,
            race,
            outgrown: None,
        }
    }

    pub fn tree(&self) -> &Tree {
        self.tree.get_or_init(|| self.unedited.under(self.grid(), self.frame.origin, true))
    }

    pub fn set_tree(&mut self, tree: Tree) {
        (self.unedited, self.tree, self.view) = (tree.clone(), tree.into(), OnceLock::new());
        self.outgrown = None;
        self.race.unload();
    }

    fn view(&self) -> &View {
        self.view.get_or_init(|| {
            let Frame { origin, size, scale } = self.frame;
            let mut grid = Grid::new(size)
                .with_states(self.states)
                .expect("a frame is checked when it is set");
            if scale == 0 {
                self.unedited.copy_to(&mut grid, origin);
                return View { grid, densities: Arc::default() };
            }
            let densities = self.unedited.densities(origin, size, scale);
            let mut editor = grid.edit();
            size.positions()
                .zip(&densities)
                .filter(|(_, cells)| **cells > 0.0)
                .for_each(|(at, _)| editor.fill(at, 1, ALIVE));
            View { grid, densities: densities.into() }
        })
    }

    pub fn grid(&self) -> &Grid {
        &self.view().grid
    }

    pub fn densities(&self) -> &[f32] {
        &self.view().densities
    }

    /// `None` if the frame does not show single cells.
    pub fn grid_mut(&mut self) -> Option<&mut Grid> {
        (self.frame.scale == 0).then(|| self.view())?;
        (self.tree, self.outgrown) = (OnceLock::new(), None);
        self.race.unload();
        self.view.get_mut().map(|view| &mut view.grid)
    }

    pub fn frame(&self) -> Frame {
        self.frame
    }

    /// A frame with a scale moves to the nearest place where its cells are nodes of the tree.
    pub fn set_frame(&mut self, mut frame: Frame) {
        let middle = self.unedited.middle();
        let snapped = |axis: usize| {
            middle[axis] + ((frame.origin[axis] - middle[axis]) >> frame.scale << frame.scale)
        };
        let origin: Place = [0, 1, 2].map(snapped);
        frame.origin = origin;
        if frame != self.frame {
            (self.unedited, self.frame, self.view) = (self.tree().clone(), frame, OnceLock::new());
        }
    }

    pub fn leap(&mut self, rule: Rule, at_most: u64) -> u64 {
        let before = self.tree().clone();
        let leapt = self.race.leap(&before, rule, at_most);
        self.outgrown = leapt.as_ref().err().copied();
        let Ok((tree, taken @ 1..)) = leapt else { return 0 };
        (self.unedited, self.tree, self.view) = (tree.clone(), tree.into(), OnceLock::new());
        taken
    }

    pub fn bytes(&self) -> usize {
        self.tree().bytes()
            + self.view.get().map_or(0, |view| view.grid.bytes() + 4 * view.densities.len())
    }
}
