//! Blasts: emptying a ball of cells, and its images in a symmetric world.

use std::array;

use super::{Body, Universe};
use crate::life::{Ball, Grid, Place, Soup, Symmetry, tree::Stencil};

/// A larger endless world is taken to have lost its symmetry.
const MOST_COMPARED: u64 = 1 << 20;

/// Moves a place about a middle, which is given twice over since it may lie between cells.
fn image(symmetry: Symmetry, place: Place, twice_middle: Place) -> Place {
    let moved = symmetry.of_point(array::from_fn(|axis| 2 * place[axis] - twice_middle[axis]));
    array::from_fn(|axis| (moved[axis] + twice_middle[axis]) / 2)
}

impl Universe {
    /// Empties these balls. Fixed cells stay.
    pub fn blast(&mut self, balls: &[Ball]) {
        match self.edit() {
            Body::Boxed { grid, .. } => {
                *grid = grid.clone().without(&Grid::of_balls(grid.size(), [0; 3], balls));
                self.confine();
            }
            Body::Endless(endless) => {
                let balls: Vec<_> = balls.iter().copied().map(Stencil::Ball).collect();
                endless.set_tree(endless.tree().cut(&balls, false));
            }
        }
    }

    /// A ball, and then its other images if the cells still have the symmetry of their start.
    pub fn images_of(&self, ball: Ball, start: Soup) -> Vec<Ball> {
        let is_flat = self.size().is_flat();
        let (corner, sides) = start.region_in(self.size());
        let twice_middle = array::from_fn(|axis| i128::from(2 * corner[axis] + sides[axis] - 1));
        let mut balls = vec![ball];
        let generators = start.symmetry.generators(is_flat);
        let is_listed = self.population() <= MOST_COMPARED || !self.is_endless();
        if is_listed
            && generators.into_iter().all(|symmetry| self.has_symmetry(symmetry, twice_middle))
        {
            for symmetry in start.symmetry.members(is_flat) {
                let other = Ball { centre: image(symmetry, ball.centre, twice_middle), ..ball };
                if !balls.contains(&other) {
                    balls.push(other);
                }
            }
        }
        balls
    }

    fn has_symmetry(&self, symmetry: Symmetry, twice_middle: Place) -> bool {
        self.cells().all(|(cell, state)| self.get(image(symmetry, cell, twice_middle)) == state)
    }
}
