//! Where a pattern's cells go in a world.

use std::array;

use super::pattern::{At, Coordinates, Pattern, TypedOver, near};
use crate::life::{
    Block, Bounds, Edges, Grid, Place, Rule, Site, Size, SizeError, Tree, Universe, plus,
};

/// Dead cells left around a pattern whose world is not given, in ranges of its rule.
const ROOM: i64 = 10;
const SMALLEST_FLAT_SIDE: i64 = 50;
const SMALLEST_DEEP_SIDE: i64 = 32;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FitError {
    /// Cells would lie past the far edges.
    #[error("the pattern does not fit in {}: it needs a size of {}",
        spell(.size.sides().map(i64::from)), spell(*.needed))]
    TooSmall { size: Size, needed: [i64; 3] },
    /// Cells would lie before coordinate 0.
    #[error("the pattern does not fit: it reaches {},{},{}, outside the world", .0[0], .0[1], .0[2])]
    Negative([i64; 3]),
    #[error("its site does not fit there in a world of {0}")]
    Site(Size),
    #[error(transparent)]
    Size(#[from] SizeError),
}

fn spell([width, height, depth]: [i64; 3]) -> String {
    if depth == 1 { format!("{width}×{height}") } else { format!("{width}×{height}×{depth}") }
}

impl Pattern {
    /// The first and the last corner of the cells, in the file's coordinates.
    fn span(&self) -> [[i64; 3]; 2] {
        let in_grid = || self.cells.grid.extent().map(Bounds::places);
        let extent =
            self.cells.tree.as_ref().map_or_else(in_grid, Tree::extent).unwrap_or_default();
        extent.map(|end| array::from_fn(|i| self.cells.origin[i].saturating_add(near(end[i]))))
    }

    /// What is added to the file's coordinates in a world with these sides.
    fn offset(&self, sides: [i64; 3], at: Option<At>) -> [i64; 3] {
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
            Some(At::Corner(x, y, z)) => [
                x.saturating_sub(corner[0]),
                y.saturating_sub(corner[1]),
                z.map_or(usual[2], |z| z.saturating_sub(corner[2])),
            ],
        }
    }

    /// A world with room around the pattern.
    fn roomy_size(&self, at: Option<At>) -> Result<Size, SizeError> {
        let [min, max] = self.span();
        let extent: [i64; 3] = match self.coordinates {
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
                [x, y, z.unwrap_or(self.room() * i64::from(extent[2] > 1))]
            }
            (None, Coordinates::Points) => [0; 3],
            _ => [1, 1, i64::from(extent[2] > 1)].map(|has_room| has_room * self.room()),
        };
        let needed: [i64; 3] = array::from_fn(|i| corner[i].saturating_add(extent[i]).max(1));
        let roomy = |side: i64, least: i64| side.saturating_add(self.room()).max(least) as u64;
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
            universe.paste(&self.cells.grid, offset.map(i128::from));
            universe
        };
        let lost = self.cells.grid.dying() - universe.grid().dying();
        self.note_lost(rule, lost.into());
        let shift = self.offset(size.sides().map(i64::from), at);
        let site =
            self.site.as_ref().map(|site| site.moved(size, shift).ok_or(FitError::Site(size)));
        Ok(universe.at_generation(self.generation).in_site(site.transpose()?)?)
    }

    pub fn is_flat(&self) -> bool {
        self.cells.tree.as_ref().map_or_else(|| self.cells.grid.size().is_flat(), Tree::is_flat)
    }

    /// Where the first cell of [`cells`](Self::cells) lies in an endless world that has this home.
    pub fn place_in(&self, home: Size, at: Option<At>) -> Place {
        let usual = || self.offset(home.sides().map(i64::from), at).map(i128::from);
        let offset = self.placed.filter(|_| at.is_none()).map_or_else(usual, |(_, origin)| origin);
        array::from_fn(|axis| offset[axis] + i128::from(self.cells.origin[axis]))
    }

    fn endless(&mut self, rule: Rule, home: Size, at: Option<At>) -> Result<Universe, FitError> {
        let origin = self.place_in(home, at);
        let tree =
            match self.cells.tree.as_ref().filter(|tree| {
                tree.is_flat() == home.is_flat() && (origin[2] == 0 || !home.is_flat())
            }) {
                Some(tree) => tree.moved(origin),
                None => {
                    self.cells.fill_grid()?;
                    let is_in_plane = |cells: Bounds| cells.lies_flat_at(origin);
                    if home.is_flat() && !self.cells.grid.extent().is_none_or(is_in_plane) {
                        self.fit(home, at)?;
                    }
                    let block =
                        Block { is_flat: home.is_flat(), planes: self.cells.grid.plane_count() };
                    Tree::of_grid(&self.cells.grid, origin, block, [0; 3])
                }
            };
        let universe = Universe::endless(&tree, rule, home)?.at_generation(self.generation);
        let lost = tree.dying() - universe.whole_dying();
        self.note_lost(rule, lost);
        Ok(universe)
    }

    fn note_lost(&mut self, rule: Rule, lost: crate::life::Count) {
        if lost.bits() > 0 {
            self.notes
                .push(format!("{rule} has no state for {lost} dying cells; they are left out"));
        }
    }

    fn room(&self) -> i64 {
        ROOM * self.rule.map_or(1, |rule| rule.neighbourhood().range().into())
    }

    fn shift_negative_points(&mut self, room: i64) {
        let shift = self.cells.origin.map(|first| if first < 0 { room - first } else { 0 });
        if matches!(self.coordinates, Coordinates::Points) && shift != [0; 3] {
            self.cells.origin = array::from_fn(|axis| self.cells.origin[axis] + shift[axis]);
            let [x, y, z] = shift;
            self.notes.push(format!("some points are negative, so all are shifted by {x},{y},{z}"));
        }
    }

    /// The offset at which to paste [`cells`](Self::cells) into a world, if they all lie inside.
    pub fn fit(&self, size: Size, at: Option<At>) -> Result<[i64; 3], FitError> {
        let offset = self.offset(size.sides().map(i64::from), at);
        let moved = |point: [i64; 3]| array::from_fn(|i| point[i].saturating_add(offset[i]));
        let [min, max]: [[i64; 3]; 2] = self.span().map(moved);
        match (size.position(min), size.position(max)) {
            (Some(_), Some(_)) => Ok(moved(self.cells.origin)),
            _ if self.cells.grid.is_empty() => Ok([0; 3]),
            _ if min.iter().any(|&value| value < 0) => Err(FitError::Negative(min)),
            _ => Err(FitError::TooSmall { size, needed: max.map(|last| last.saturating_add(1)) }),
        }
    }

    /// Where the first of [`cells`](Self::cells) goes when they are brought into a world. A file
    /// that knows its place goes back there, if the world has that place.
    pub fn arrival_in(&self, world: &Universe, at: Option<At>) -> Result<[i64; 3], FitError> {
        let origin = self.place_in(world.size(), at);
        let extent =
            self.cells.grid.extent().map(|cells| cells.places().map(|end| plus(end, origin)));
        if extent.is_some_and(|cells| world.holds(cells)) {
            return Ok(origin.map(|at| at.clamp(-1 << 62, 1 << 62) as i64));
        }
        self.fit(world.size(), at)
    }

    /// The [`At::Corner`] that puts the pattern where it lies in a grid that holds it alone.
    pub fn corner_in(&self, placed: &Universe) -> [i64; 3] {
        let corner =
            if let Coordinates::World { corner, .. } = self.coordinates { corner } else { [0; 3] };
        let first = self.span()[0];
        let placed = placed.extent().unwrap_or_default()[0];
        array::from_fn(|axis| corner[axis] + near(placed[axis]) - first[axis])
    }

    /// A workbook's later edits, moved as the pattern is in this world.
    pub fn typed_over(&self, world: &Universe, at: Option<At>) -> Result<Vec<TypedOver>, FitError> {
        let size = world.size();
        let offset = match world.is_endless() {
            true => array::from_fn(|i| near(self.place_in(size, at)[i]) - self.cells.origin[i]),
            false => self.offset(size.sides().map(i64::from), at),
        };
        let place = |&(cell, alive): &([i64; 3], bool)| {
            let point: [i64; 3] = array::from_fn(|i| offset[i].saturating_add(cell[i]));
            let needed = point.map(|value| value.saturating_add(1));
            match world.holds([point.map(i128::from); 2]) {
                false => alive.then_some(Err(FitError::TooSmall { size, needed })),
                true => Some(Ok((point, alive))),
            }
        };
        let sheet = |edit: &TypedOver| {
            let cells = edit.cells.iter().filter_map(place).collect::<Result<_, _>>()?;
            Ok(TypedOver { cells, ..*edit })
        };
        self.typed_over.iter().map(sheet).collect()
    }
}
