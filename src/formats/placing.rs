//! Where a pattern's cells go in a world.

use std::array;

use super::pattern::{At, Coordinates, Pattern, TypedOver};
use crate::life::{
    Bounds, Clip, Count, Edges, Grid, Place, Rule, Site, Size, SizeError, Universe, minus, plus,
};

/// Dead cells left around a pattern whose world is not given, in ranges of its rule.
const ROOM: i128 = 10;
const SMALLEST_FLAT_SIDE: i128 = 50;
const SMALLEST_DEEP_SIDE: i128 = 32;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FitError {
    /// Cells would lie past the far edges.
    #[error("the pattern does not fit in {}: it needs a size of {}",
        spell(.size.sides().map(i128::from)), spell(*.needed))]
    TooSmall { size: Size, needed: Place },
    /// Cells would lie before coordinate 0.
    #[error("the pattern does not fit: it reaches {},{},{}, outside the world", .0[0], .0[1], .0[2])]
    Negative(Place),
    #[error("its site does not fit there in a world of {0}")]
    Site(Size),
    #[error(transparent)]
    Size(#[from] SizeError),
}

fn spell([width, height, depth]: Place) -> String {
    if depth == 1 { format!("{width}×{height}") } else { format!("{width}×{height}×{depth}") }
}

impl Pattern {
    /// The first and the last corner of the cells, in the file's coordinates.
    fn span(&self) -> [Place; 2] {
        let in_grid = || self.cells.grid.extent().map(Bounds::places);
        let extent =
            self.cells.clip.as_ref().map_or_else(in_grid, Clip::extent).unwrap_or_default();
        extent.map(|end| plus(self.cells.origin, end))
    }

    /// What is added to the file's coordinates in a world of this size.
    fn offset(&self, size: Size, at: Option<At>) -> Place {
        let sides = size.sides().map(i128::from);
        let [min, max] = self.span();
        let centred =
            |axis: usize| (sides[axis] - (max[axis] - min[axis] + 1)).max(0) / 2 - min[axis];
        let (corner, flat) = match self.coordinates {
            Coordinates::Block(extent) => ([0; 3], extent[2] == 1),
            Coordinates::World { size, corner } => (corner, size.is_flat()),
            Coordinates::Points => ([0; 3], false),
        };
        let usual = match self.coordinates {
            Coordinates::Block(extent) if flat => {
                let inset =
                    |axis: usize| self.room().min((sides[axis] - extent[axis]) / 2).max(ROOM);
                [inset(0), inset(1), sides[2] / 2]
            }
            Coordinates::Block(extent) if (0..3).all(|axis| extent[axis] <= sides[axis]) => {
                array::from_fn(|axis| (sides[axis] - extent[axis]) / 2)
            }
            Coordinates::Block(_) => array::from_fn(centred),
            _ => [0, 0, if flat { sides[2] / 2 } else { 0 }],
        };
        match at {
            None => usual,
            Some(At::Centre) => [centred(0), centred(1), if flat { usual[2] } else { centred(2) }],
            Some(At::Corner(x, y, z)) => {
                [x - corner[0], y - corner[1], z.map_or(usual[2], |z| z - corner[2])]
            }
        }
    }

    /// A world with room around the pattern.
    fn roomy_size(&self, at: Option<At>) -> Result<Size, SizeError> {
        let [min, max] = self.span();
        let extent: Place = match self.coordinates {
            Coordinates::World { size, .. } => return Ok(size),
            Coordinates::Block(extent) => extent,
            Coordinates::Points if at == Some(At::Centre) => {
                array::from_fn(|i| max[i] - min[i] + 1)
            }
            Coordinates::Points => max.map(|last| last + 1),
        };
        let corner = match (at, self.coordinates) {
            (Some(At::Corner(x, y, z)), Coordinates::Points) => [x, y, z.unwrap_or(0)],
            (Some(At::Corner(x, y, z)), _) => {
                [x, y, z.unwrap_or(self.room() * i128::from(extent[2] > 1))]
            }
            (None, Coordinates::Points) => [0; 3],
            _ => [1, 1, i128::from(extent[2] > 1)].map(|has_room| has_room * self.room()),
        };
        let needed: Place = array::from_fn(|i| (corner[i] + extent[i]).max(1));
        let roomy = |side: i128, least: i128| {
            u64::try_from((side + self.room()).max(least)).unwrap_or(u64::MAX)
        };
        Size::new(match needed {
            [width, height, 1] => {
                [roomy(width, SMALLEST_FLAT_SIDE), roomy(height, SMALLEST_FLAT_SIDE), 1]
            }
            _ => needed.map(|side| roomy(side, SMALLEST_DEEP_SIDE)),
        })
    }

    /// The pattern in a world of its own: of the given size, or of one that suits it.
    /// `rule` is for a file that names none, and gets the world's size. Shifting is noted.
    pub fn universe(
        &mut self,
        size: Option<Size>,
        at: Option<At>,
        rule: impl FnOnce(Size) -> Rule,
    ) -> Result<Universe, FitError> {
        let home = self.home.filter(|_| size.is_none() && !matches!(at, Some(At::Corner(..))));
        let at = at.or(home.and_then(|(_, at, _)| at));
        let placed = self.placed.filter(|_| at.is_none());
        if at.is_none() && placed.is_none() {
            self.shift_negative_points(if size.is_some() { 0 } else { self.room() });
        }
        let own_size = size.or(placed.map(|(size, _)| size)).or(home.map(|(size, ..)| size));
        let roomy = own_size.map_or_else(|| self.roomy_size(at), Ok);
        let side = SMALLEST_FLAT_SIDE as u32;
        let some_size = roomy.clone().unwrap_or(Size::known([
            side,
            side,
            if self.is_flat() { 1 } else { side },
        ]));
        let rule = self.rule.unwrap_or_else(|| rule(some_size));
        let is_unbounded = self.is_unbounded && size.is_none() && !rule.birth().contains(0);
        if self.edges.map_or(is_unbounded, |edges| edges == Edges::Endless) {
            if self.site.as_ref().is_some_and(Site::has_limits) {
                return Err(SizeError::EndlessSite.into());
            }
            return self.endless(rule, some_size, at);
        }

        self.cells.fill_grid()?;
        let mut size = roomy?;
        if own_size != Some(size)
            || placed.is_some_and(|(home, _)| home == size) && self.fit(size, at).is_err()
        {
            // An endless world that has left its home needs another.
            if self.placed.take().is_some() {
                let Self { cells, coordinates, .. } = Self::tight(self.cells.clone());
                (self.cells, self.coordinates) = (cells, coordinates);
            }
            size = self.roomy_size(at)?;
        }
        let offset = self.fit(size, at)?;
        let edges = self.edges.or(home.map(|(.., edges)| edges)).unwrap_or_default();
        let universe = if offset == [0; 3] && size == self.cells.grid.size() {
            Universe::new(self.cells.grid.clone(), rule, edges)?
        } else {
            let mut universe = Universe::new(Grid::new(size), rule, edges)?;
            universe.paste(&self.cells.grid, offset);
            universe
        };
        let lost = self.cells.grid.dying() - universe.grid().dying();
        self.note_lost(rule, lost.into());
        let shift = self.offset(size, at);
        let site =
            self.site.as_ref().map(|site| site.moved(size, shift).ok_or(FitError::Site(size)));
        Ok(universe.at_generation(self.generation).in_site(site.transpose()?)?)
    }

    pub fn is_flat(&self) -> bool {
        self.cells.clip.as_ref().map_or_else(|| self.cells.grid.size().is_flat(), Clip::is_flat)
    }

    /// Where the first cell of [`cells`](Self::cells) lies in an endless world that has this home.
    pub fn place_in(&self, home: Size, at: Option<At>) -> Place {
        let own = self.placed.filter(|_| at.is_none()).map(|(_, origin)| origin);
        plus(own.unwrap_or_else(|| self.offset(home, at)), self.cells.origin)
    }

    fn endless(&mut self, rule: Rule, home: Size, at: Option<At>) -> Result<Universe, FitError> {
        let origin = self.place_in(home, at);
        let has_same_axes =
            |clip: &&Clip| clip.is_flat() == home.is_flat() && (origin[2] == 0 || !home.is_flat());
        let cells = match self.cells.clip.as_ref().filter(has_same_axes) {
            Some(clip) => clip.moved(origin),
            None => {
                self.cells.fill_grid()?;
                let origin = self.place_in(home, at);
                let is_in_plane = |cells: Bounds| cells.lies_flat_at(origin);
                if home.is_flat() && !self.cells.grid.extent().is_none_or(is_in_plane) {
                    self.fit(home, at)?;
                }
                Clip::of_grid(&self.cells.grid, origin)
            }
        };
        let universe = Universe::endless(&cells, rule, home)?.at_generation(self.generation);
        self.note_lost(rule, cells.dying() - universe.whole_dying());
        Ok(universe)
    }

    fn note_lost(&mut self, rule: Rule, lost: Count) {
        if lost.bits() > 0 {
            self.notes
                .push(format!("{rule} has no state for {lost} dying cells; they are left out"));
        }
    }

    fn room(&self) -> i128 {
        ROOM * self.rule.map_or(1, |rule| rule.range().into())
    }

    fn shift_negative_points(&mut self, room: i128) {
        let shift = self.cells.origin.map(|first| if first < 0 { room - first } else { 0 });
        if matches!(self.coordinates, Coordinates::Points) && shift != [0; 3] {
            self.cells.origin = plus(self.cells.origin, shift);
            let [x, y, z] = shift;
            self.notes.push(format!("some points are negative, so all are shifted by {x},{y},{z}"));
        }
    }

    /// The offset at which to paste [`cells`](Self::cells) into a world, if they all lie inside.
    pub fn fit(&self, size: Size, at: Option<At>) -> Result<Place, FitError> {
        let offset = self.offset(size, at);
        let [min, max] = self.span().map(|end| plus(end, offset));
        match (size.index_of(min), size.index_of(max)) {
            (Some(_), Some(_)) => Ok(plus(self.cells.origin, offset)),
            _ if self.cells.grid.is_empty() => Ok([0; 3]),
            _ if min.iter().any(|&value| value < 0) => Err(FitError::Negative(min)),
            _ => Err(FitError::TooSmall { size, needed: max.map(|last| last + 1) }),
        }
    }

    /// Where the first of [`cells`](Self::cells) goes when they are brought into a world. A file
    /// that knows its place goes back there, if the world has that place.
    pub fn arrival_in(&self, world: &Universe, at: Option<At>) -> Result<Place, FitError> {
        let origin = self.place_in(world.size(), at);
        let extent =
            self.cells.grid.extent().map(|cells| cells.places().map(|end| plus(end, origin)));
        if extent.is_some_and(|cells| world.holds(cells)) {
            return Ok(origin);
        }
        self.fit(world.size(), at)
    }

    /// The [`At::Corner`] that puts the pattern where it lies in a grid that holds it alone.
    pub fn corner_in(&self, placed: &Universe) -> Place {
        let corner =
            if let Coordinates::World { corner, .. } = self.coordinates { corner } else { [0; 3] };
        plus(corner, minus(placed.extent().unwrap_or_default()[0], self.span()[0]))
    }

    /// A workbook's later edits, moved as the pattern is in this world.
    pub fn typed_over(&self, world: &Universe, at: Option<At>) -> Result<Vec<TypedOver>, FitError> {
        let size = world.size();
        let offset = if world.is_endless() {
            minus(self.place_in(size, at), self.cells.origin)
        } else {
            self.offset(size, at)
        };
        let mut sheets = Vec::new();
        for TypedOver { generation, cells: typed } in &self.typed_over {
            let mut cells = Vec::new();
            for &(cell, is_alive) in typed {
                let place = plus(cell, offset);
                if world.holds([place; 2]) {
                    cells.push((place, is_alive));
                } else if is_alive {
                    return Err(FitError::TooSmall { size, needed: plus(place, [1; 3]) });
                }
            }
            sheets.push(TypedOver { generation: *generation, cells });
        }
        Ok(sheets)
    }
}
