//! Asking a world for its cells, whichever way it stores them.

use super::{Body, Universe};
use crate::life::{
    Bounds, Clip, Count, EMPTY, Frame, Grid, Place, SizeError, State, Tree, minus, tree::Stencil,
    union,
};

/// The empty cells that a box leaves round an endless world's, beyond the rule's range.
const MARGIN: u32 = 3;

impl Universe {
    /// The cells of its box. An endless world may have more outside that.
    pub fn grid(&self) -> &Grid {
        match &self.body {
            Body::Boxed { grid, .. } => grid,
            Body::Endless(endless) => endless.in_box.get_or_init(|| {
                self.cells_in(self.frame()).expect("a world's size is checked when it is made")
            }),
        }
    }

    /// Its box.
    pub fn frame(&self) -> Frame {
        Frame::at_origin(self.size())
    }

    pub fn cells_in(&self, frame: Frame) -> Result<Grid, SizeError> {
        let tree = match &self.body {
            Body::Boxed { grid, .. } if frame == self.frame() => return Ok(grid.clone()),
            Body::Boxed { .. } => &self.copy(frame.corners()).0,
            Body::Endless(endless) => endless.tree(),
        };
        let mut grid = Grid::new(frame.size).with_states(self.rule.states)?;
        tree.copy_to(&mut grid, frame.origin);
        Ok(grid)
    }

    /// The cells in a frame as a world of their own, with dead edges. A box's own frame gives the box.
    pub fn cropped(&self, frame: Frame) -> Result<Self, SizeError> {
        if !self.is_endless() && frame == self.frame() {
            return Ok(self.clone());
        }
        let world = Self::new(self.cells_in(frame)?, self.rule, Default::default())?;
        Ok(world.at_generation(self.generation))
    }

    /// The cells between two corners.
    pub fn copy(&self, within: [Place; 2]) -> Clip {
        Clip(self.copy_all().0.cut(&[Stencil::Box(within)], true))
    }

    pub fn get(&self, place: Place) -> State {
        let Some(tree) = self.tree() else {
            return self.frame().cell(place).map_or(EMPTY, |cell| self.grid().get(cell));
        };
        tree.get(place)
    }

    /// The live and the dying cells, layer by layer and row by row.
    pub fn cells(&self) -> Box<dyn Iterator<Item = (Place, State)> + '_> {
        match self.tree() {
            Some(tree) => Box::new(tree.sorted_cells()),
            None => {
                Box::new(self.grid().cells().map(|(cell, state)| (cell.map(i128::from), state)))
            }
        }
    }

    /// How many cells lie in each of some squares or cubes of side 2^`scale`, row by row.
    pub fn densities(&self, Frame { origin, size }: Frame, scale: u32) -> Vec<f32> {
        self.copy_all().0.densities(origin, size, scale)
    }

    pub fn copy_all(&self) -> Clip {
        self.tree().cloned().map_or_else(|| Clip::of_grid(self.grid(), [0; 3]), Clip)
    }

    /// A frame that holds every cell: its box, unless some have left that.
    pub fn enclosing_frame(&self) -> Result<Frame, SizeError> {
        self.frame_around(self.tree().and_then(Tree::extent))
    }

    /// Its box if that holds these corners, and otherwise a frame round them.
    pub fn frame_around(&self, cells: Option<[Place; 2]>) -> Result<Frame, SizeError> {
        let own = self.frame();
        let Some(cells) = cells.filter(|&cells| !own.holds(cells)) else { return Ok(own) };
        let tight = self.tight_frame(cells)?;
        let both = Frame::between(union(tight.corners(), own.corners()), self.is_flat()).ok();
        let is_compact =
            |both: &Frame| both.size.cells() <= 8 * tight.size.cells().max(own.size.cells());
        Ok(both.filter(is_compact).unwrap_or(tight))
    }

    /// The least frame round these corners in which the next generation has room too.
    pub fn tight_frame(&self, cells: [Place; 2]) -> Result<Frame, SizeError> {
        Frame::around(cells, MARGIN + self.rule.range(), self.is_flat())
    }

    /// The first and the last corner of the live and the dying cells.
    pub fn extent(&self) -> Option<[Place; 2]> {
        self.tree().map_or_else(|| self.grid().extent().map(Bounds::places), Tree::extent)
    }

    /// The same for the live cells.
    pub fn bounds(&self) -> Option<[Place; 2]> {
        self.tree().map_or_else(|| self.grid().bounds().map(Bounds::places), Tree::bounds)
    }

    /// The longest side of its extent.
    pub fn span(&self) -> u128 {
        let [low, high] = self.extent().unwrap_or_default();
        minus(high, low).into_iter().fold(0, i128::max).unsigned_abs() + 1
    }

    /// The live cells, up to the largest `u64`.
    pub fn population(&self) -> u64 {
        self.whole_population().try_into().unwrap_or(u64::MAX)
    }

    /// The live cells, however many.
    pub fn whole_population(&self) -> Count {
        self.tree().map_or_else(|| self.grid().population().into(), Tree::population)
    }

    pub fn whole_dying(&self) -> Count {
        self.tree().map_or_else(|| self.grid().dying().into(), Tree::dying)
    }

    /// Whether it has no live and no dying cell.
    pub fn is_empty(&self) -> bool {
        self.tree().map_or_else(|| self.grid().is_empty(), Tree::is_empty)
    }
}
