//! Changing a world's cells, whichever way it stores them. A site always has the last word.

use super::{Body, Universe};
use crate::life::{
    ALIVE, Bounds, Clip, EMPTY, Grid, Place, State, Tree, minus,
    tree::{Nodes, Stencil},
};

impl Universe {
    /// Whether it has a cell at every place between two corners.
    pub fn holds(&self, cells @ [low, high]: [Place; 2]) -> bool {
        match self.body {
            Body::Boxed { .. } => self.frame().holds(cells),
            Body::Endless(_) => !self.is_flat() || [low[2], high[2]] == [0; 2],
        }
    }

    /// Sets cells, no two in one place. It passes over places and states that the world lacks.
    pub fn set(&mut self, cells: impl IntoIterator<Item = (Place, State)>) {
        let is_possible = |&(place, state): &(Place, State)| {
            self.holds([place; 2]) && u16::from(state) < self.rule.states
        };
        let cells: Vec<_> = cells.into_iter().filter(is_possible).collect();
        match self.edit() {
            Body::Boxed { grid, .. } => {
                let mut editor = grid.edit();
                for (place, state) in cells {
                    editor.fill(place.map(|at| at as u32), 1, state);
                }
                self.confine();
            }
            Body::Endless(endless) => {
                let block = endless.tree().block();
                let places = Tree::of_cells(cells.iter().map(|&(place, _)| (place, ALIVE)), block);
                let states = Tree::of_cells(cells.into_iter(), block);
                endless.set_tree(endless.tree().under(&places, false).under(&states, true));
            }
        }
    }

    /// Adds a grid's live and dying cells, with its first cell at `origin`. Returns false, and does
    /// nothing, if one would fall outside. Dying states that the rule lacks are left out.
    pub fn paste(&mut self, other: &Grid, origin: Place) -> bool {
        let Body::Boxed { grid, .. } = self.edit() else {
            return self.lay(&Clip::of_grid(other, origin));
        };
        let fits = grid.paste(other, origin);
        self.confine();
        fits
    }

    /// The same for cells that know their places.
    pub fn lay(&mut self, cells: &Clip) -> bool {
        let Some(extent) = cells.extent() else { return true };
        if !self.holds(extent) {
            return false;
        }
        let mut tree = cells.in_axes(self.is_flat());
        if tree.block().planes > 1 || self.rule.states > 2 {
            tree = tree.with_states(self.rule.states, |state| state);
        }
        if let Body::Endless(endless) = self.edit() {
            endless.set_tree(endless.tree().under(&tree, true));
            return true;
        }
        let mut grid = self.grid().emptied();
        tree.copy_to(&mut grid, [0; 3]);
        self.paste(&grid, [0; 3])
    }

    /// Empties all cells between two corners.
    pub fn erase(&mut self, within @ [low, high]: [Place; 2]) {
        let last = self.frame().corners()[1];
        match self.edit() {
            Body::Endless(endless) => {
                endless.set_tree(endless.tree().cut(&[Stencil::Box(within)], false))
            }
            _ if high.into_iter().chain(minus(last, low)).any(|gap| gap < 0) => {}
            Body::Boxed { grid, .. } => {
                let [min, max] =
                    within.map(|end| [0, 1, 2].map(|i| end[i].clamp(0, last[i]) as u32));
                *grid = grid.clone().without(&Grid::of_box(grid.size(), Bounds { min, max }));
                self.confine();
            }
        }
    }

    /// The same world with only the cells between two corners.
    pub fn only(&self, within: [Place; 2]) -> Self {
        let mut only = self.clone();
        only.clear();
        only.lay(&self.copy(within));
        only
    }

    pub fn clear(&mut self) {
        match self.edit() {
            Body::Boxed { grid, .. } => *grid = grid.emptied(),
            Body::Endless(endless) => endless.set_tree(Tree::empty(endless.tree().block())),
        }
        self.confine();
    }

    /// Empties the live cells, and leaves the dying ones.
    pub fn clear_live(&mut self) {
        let states = self.rule.states;
        match self.edit() {
            _ if states == 2 => self.clear(),
            Body::Boxed { grid, .. } => {
                *grid = grid.clone().without(&*grid);
                self.confine();
            }
            Body::Endless(endless) => {
                let unless_alive = |state| if state == ALIVE { EMPTY } else { state };
                endless.set_tree(endless.tree().with_states(states, unless_alive));
            }
        }
    }
}
