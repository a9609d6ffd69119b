//! Which part of a world its grid shows.

use super::{Body, Universe};
use crate::life::{
    Frame, Place, SizeError, Tree,
    endless::{Endless, union},
};

impl Universe {
    pub fn frame(&self) -> Frame {
        match &self.body {
            Body::Boxed { grid, .. } => Frame::at_origin(grid.size()),
            Body::Endless(endless) => endless.frame(),
        }
    }

    /// Shows another part of an endless world. A box stays as it is.
    pub fn set_frame(&mut self, frame: Frame) -> Result<(), SizeError> {
        if let Body::Endless(endless) = &mut self.body {
            frame.size.check_states(self.rule.states)?;
            endless.set_frame(frame);
        }
        Ok(())
    }

    /// Takes another endless world's frame.
    pub fn look_like(&mut self, other: &Self) {
        if other.tree().is_some() && other.size().is_flat() == self.size().is_flat() {
            // A frame that is too large for this rule's states is not taken.
            _ = self.set_frame(other.frame());
        }
    }

    pub fn framed(mut self, frame: Frame) -> Result<Self, SizeError> {
        self.set_frame(frame).map(|()| self)
    }

    /// Whether its grid has every cell.
    pub fn shows_all(&self) -> bool {
        self.frame().scale == 0
            && self.tree().and_then(Tree::extent).is_none_or(|cells| self.frame().holds(cells))
    }

    /// A frame that shows every cell: the home, unless some have left that.
    pub fn whole_frame(&self) -> Result<Frame, SizeError> {
        self.frame_around(self.tree().and_then(Tree::extent))
    }

    /// The same world, with every cell in its grid.
    pub fn shown_whole(&self) -> Result<Self, SizeError> {
        self.clone().framed(self.whole_frame()?)
    }

    /// The home if it holds a box of cells, and otherwise that box with some room.
    pub fn frame_around(&self, cells: Option<[Place; 2]>) -> Result<Frame, SizeError> {
        let (home, is_flat) = (Frame::at_origin(self.home()), self.home().is_flat());
        let Some(cells) = cells.filter(|&cells| !home.holds(cells)) else { return Ok(home) };
        let room = [4, 4, if is_flat { 0 } else { 4 }];
        let roomy = [0, 1]
            .map(|end| [0, 1, 2].map(|axis| cells[end][axis] + room[axis] * (2 * end as i128 - 1)));
        let own = Frame::between(roomy, is_flat)?;
        let both = Frame::between(union(roomy, home.corners()), is_flat).ok();
        Ok(both
            .filter(|both| both.size.cells() <= 8 * own.size.cells().max(home.size.cells()))
            .unwrap_or(own))
    }

    /// In a frame with a scale, the cells that each of the grid's stands for.
    pub fn densities(&self) -> &[f32] {
        self.as_endless().map_or(&[], Endless::densities)
    }
}
