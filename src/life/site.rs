//! Where in a box cells may live, and where they must.

use std::sync::Arc;

use super::{Envelope, Grid, Place, Plot, Size, Unit, Up};

/// A kind of cell that the rule does not decide.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Part {
    /// Cells live only here.
    Room,
    /// These never live.
    Walls,
    /// These always live, even outside the room, unless they are walls.
    Fixed,
}

impl Part {
    pub const ALL: [(Self, &str); 3] =
        [(Self::Room, "room"), (Self::Walls, "wall"), (Self::Fixed, "fixed")];
}

/// The limits within a box, and the box's place in a CAD program. Cloning is cheap.
#[derive(Clone, Debug, PartialEq)]
pub struct Site(Arc<Limits>);

#[derive(Clone, Debug, PartialEq)]
struct Limits {
    size: Size,
    envelope: Option<Envelope>,
    /// By [`Part`]. None is empty.
    parts: [Option<Grid>; 3],
    plot: Option<Plot>,
    /// As the plot came in.
    up: Up,
    unit: Option<Unit>,
    /// These two follow from the rest: the cells that may live, and those that must.
    open: Option<Grid>,
    held: Option<Grid>,
}

impl Site {
    /// A site with no limits.
    pub fn open(size: Size) -> Self {
        let parts = Default::default();
        Self(
            Limits {
                size,
                envelope: None,
                parts,
                plot: None,
                up: Up::Z,
                unit: None,
                open: None,
                held: None,
            }
            .into(),
        )
    }

    fn changed(&self, change: impl FnOnce(&mut Limits)) -> Self {
        let mut new = Limits::clone(&self.0);
        change(&mut new);
        for part in &mut new.parts {
            part.take_if(|cells| cells.is_empty());
        }
        let [room, walls, fixed] = new.parts.clone();
        let core = new.envelope.and_then(|envelope| envelope.core(new.size));
        let room = room.or(new.envelope.map(|envelope| envelope.cells(new.size)));
        let but_walls = |cells: Grid| cells.without(walls.as_ref());
        new.held = fixed.into_iter().chain(core).reduce(|a, b| a.with(&b)).map(but_walls);
        new.open = room.or(walls.as_ref().map(|_| Grid::full(new.size))).map(but_walls);
        Self(new.into())
    }

    /// The same with this shape as its room, or with all the box.
    pub fn shaped(&self, envelope: Option<Envelope>) -> Self {
        self.changed(|new| (new.envelope, new.parts[Part::Room as usize]) = (envelope, None))
    }

    /// The same with the live cells of a grid of its size as one part.
    pub fn with(&self, part: Part, cells: &Grid) -> Self {
        assert_eq!(cells.size(), self.size());
        self.changed(|new| {
            new.envelope.take_if(|_| part == Part::Room);
            new.parts[part as usize] = Some(cells.live());
        })
    }

    pub fn on(&self, plot: Option<Plot>) -> Self {
        Self(Limits { plot, ..Limits::clone(&self.0) }.into())
    }

    /// The same, for a program in which this axis is up.
    pub fn with_up(&self, up: Up) -> Self {
        Self(Limits { up, ..Limits::clone(&self.0) }.into())
    }

    pub fn with_unit(&self, unit: Option<Unit>) -> Self {
        Self(Limits { unit, ..Limits::clone(&self.0) }.into())
    }

    pub fn up(&self) -> Up {
        self.0.up
    }

    /// The unit that a file or the user has named.
    pub fn named_unit(&self) -> Option<Unit> {
        self.0.unit
    }

    /// That, or else the one that suits the plot.
    pub fn unit(&self) -> Unit {
        self.0.unit.unwrap_or(Unit::suiting(self.plot().map_or([1.0; 3], |plot| plot.pitch)))
    }

    /// Whether a form in it is meant to stand, as a building does.
    pub fn is_building_plot(&self) -> bool {
        self.plot().is_some() && self.0.parts.iter().any(Option::is_some) && !self.size().is_flat()
    }

    pub fn size(&self) -> Size {
        self.0.size
    }

    pub fn envelope(&self) -> Option<Envelope> {
        self.0.envelope
    }

    pub fn plot(&self) -> Option<Plot> {
        self.0.plot
    }

    /// The cells that were given for a part.
    pub fn part(&self, part: Part) -> Option<&Grid> {
        self.0.parts[part as usize].as_ref()
    }

    /// Where cells may live, walls aside, unless that is all the box.
    pub fn room(&self) -> Option<Grid> {
        self.part(Part::Room).cloned().or(self.envelope().map(|it| it.cells(self.size())))
    }

    /// The cells that the rule may bring to life, unless that is all of them.
    pub fn open_cells(&self) -> Option<&Grid> {
        self.0.open.as_ref()
    }

    /// The cells that always live.
    pub fn held_cells(&self) -> Option<&Grid> {
        self.0.held.as_ref()
    }

    /// Whether it has a say in which cells live.
    pub fn has_limits(&self) -> bool {
        self.0.open.is_some() || self.0.held.is_some()
    }

    /// Whether it is more than a shape with a name, and so came from files or by hand.
    pub fn is_custom(&self) -> bool {
        self.0.plot.is_some() || self.0.parts.iter().any(Option::is_some)
    }

    /// Empties the cells that may not live, and brings the fixed ones to life.
    pub(super) fn confine(&self, grid: Grid) -> Grid {
        grid.within(self.open_cells()).with(self.held_cells())
    }

    /// The same for the next generation's live words from `first` on. Returns their union.
    #[inline(always)]
    pub(super) fn confine_words(&self, first: usize, words: &mut [u64]) -> u64 {
        let Limits { open, held, .. } = &*self.0;
        let mut any = 0;
        if let Some(open) = open {
            for (word, open) in words.iter_mut().zip(&open.planes[0][first..]) {
                *word &= open;
                any |= *word;
            }
        }
        if let Some(held) = held {
            for (word, held) in words.iter_mut().zip(&held.planes[0][first..]) {
                *word |= held;
                any |= *word;
            }
        }
        any
    }

    /// The same cells in another box, if they fit. A named shape fills the new box.
    pub fn moved(&self, size: Size, offset: Place) -> Option<Self> {
        let mut parts = self.0.parts.clone();
        for part in parts.iter_mut().flatten() {
            let cells = std::mem::replace(part, Grid::new(size));
            if !part.paste(&cells, offset) {
                return None;
            }
        }
        let plot = self.plot().map(|plot| plot.moved(self.size(), size, offset));
        Some(self.changed(|new| (new.size, new.parts, new.plot) = (size, parts, plot)))
    }

    /// A likeness that fills a box of another size, and stands on no plot.
    pub fn stretched(&self, size: Size) -> Self {
        if size == self.size() {
            return self.clone();
        }
        self.changed(|new| {
            new.parts.iter_mut().flatten().for_each(|part| *part = part.stretched(size));
            (new.size, new.plot) = (size, None);
        })
    }

    /// `None` if it says nothing that a bare box does not.
    pub fn if_any(self) -> Option<Self> {
        Some(self).filter(|site| site.is_custom() || site.envelope().is_some())
    }

    /// Whether both are one in memory, which is quicker to tell than that they are equal.
    pub fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}
