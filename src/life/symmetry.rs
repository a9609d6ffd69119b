//! The 48 turns and mirror images of a cube.

use std::{array, fmt, ops::Neg, str::FromStr};

use super::{CellIndex, Grid, Neighbourhood, Size};

/// A way to turn or mirror the grid: each axis takes the place of another, perhaps reversed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Symmetry {
    /// For each axis of the result, the axis that it comes from.
    from: [usize; 3],
    reversed: [bool; 3],
}

impl Symmetry {
    pub const IDENTITY: Self = Self { from: [0, 1, 2], reversed: [false; 3] };

    /// Axis `i` of the result is axis `from[i]`, if `from` names each axis once.
    pub(crate) fn new(from: [usize; 3], reversed: [bool; 3]) -> Option<Self> {
        (0..3).all(|axis| from.contains(&axis)).then_some(Self { from, reversed })
    }

    /// Reverses an axis: 0 for x, 1 for y, and 2 for z.
    pub fn mirror(axis: usize) -> Self {
        Self { reversed: array::from_fn(|other| other == axis % 3), ..Self::IDENTITY }
    }

    /// A quarter turn about an axis. About z it takes x to y, which is clockwise on screen.
    pub fn quarter_turn(axis: usize) -> Self {
        let mut turn = Self::mirror(axis + 1);
        turn.from.swap((axis + 1) % 3, (axis + 2) % 3);
        turn
    }

    /// This one, and after it another.
    pub fn then(self, next: Self) -> Self {
        Self {
            from: next.from.map(|axis| self.from[axis]),
            reversed: array::from_fn(|axis| next.reversed[axis] != self.reversed[next.from[axis]]),
        }
    }

    /// All products of some symmetries, with the identity first.
    pub(crate) fn generated_by(generators: &[Self]) -> Vec<Self> {
        let mut members = vec![Self::IDENTITY];
        let mut next = 0;
        while let Some(&member) = members.get(next) {
            for product in generators.iter().map(|&generator| member.then(generator)) {
                members.extend(Some(product).filter(|product| !members.contains(product)));
            }
            next += 1;
        }
        members
    }

    /// Those under which cells behave as before, with the identity first.
    pub(crate) fn all_keeping(rule: super::Rule, is_flat: bool) -> Vec<Self> {
        if !rule.is_isotropic() {
            return vec![Self::IDENTITY];
        }
        let neighbourhood = rule.neighbourhood();
        // Every outline has all of the cube's symmetries.
        let near = if neighbourhood.is_wide() { Neighbourhood::Moore } else { neighbourhood };
        let offsets = near.offsets_in(Size::roomy(is_flat));
        let offsets: Vec<_> = offsets.map(|offset| offset.map(i64::from)).collect();
        let mut all = Symmetries::Full.members(is_flat);
        all.retain(|each| offsets.iter().all(|&offset| offsets.contains(&each.of_point(offset))));
        all
    }

    /// Moves a point about the origin.
    pub fn of_point<T: Copy + Neg<Output = T>>(self, point: [T; 3]) -> [T; 3] {
        array::from_fn(|axis| {
            let along = point[self.from[axis]];
            if self.reversed[axis] { -along } else { along }
        })
    }

    /// The sides of the largest box within these that it leaves in place.
    pub(crate) fn fit(self, sides: [u32; 3]) -> [u32; 3] {
        array::from_fn(|axis| sides[axis].min(sides[self.from[axis]]))
    }

    /// Moves a cell of a box with these sides, whose corner stays at the origin.
    pub(crate) fn of_cell(self, cell: CellIndex, sides: [u32; 3]) -> CellIndex {
        array::from_fn(|axis| {
            let from = self.from[axis];
            if self.reversed[axis] { sides[from] - 1 - cell[from] } else { cell[from] }
        })
    }

    /// The live and dying cells, moved, in the smallest grid that holds them. `None` if there are
    /// none, or if that grid would pass a limit.
    pub fn of_cells(self, grid: &Grid) -> Option<Grid> {
        let extent = grid.extent()?;
        let size = Size::new(self.from.map(|axis| extent.sides()[axis].into())).ok()?;
        let mut moved = Grid::new(size).with_states(grid.states).ok()?;
        let mut editor = moved.edit();
        for (cell, state) in grid.cells() {
            let within = array::from_fn(|axis| cell[axis] - extent.min[axis]);
            editor.fill(self.of_cell(within, extent.sides()), 1, state);
        }
        Some(moved)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Symmetries {
    /// Each cell is drawn by itself.
    #[default]
    None,
    /// Left and right mirror each other.
    Mirror,
    /// A mirror across each axis.
    Mirrors,
    /// Quarter turns about the upright axis, or in 2D about the middle.
    Turn,
    /// All of the cube's, or of the square's.
    Full,
}

impl Symmetries {
    pub const ALL: &[Self] = &[Self::None, Self::Mirror, Self::Mirrors, Self::Turn, Self::Full];

    pub fn name(self) -> &'static str {
        match self {
            Self::None => "none",
            Self::Mirror => "mirror",
            Self::Mirrors => "mirrors",
            Self::Turn => "turn",
            Self::Full => "full",
        }
    }

    /// Every symmetry of the group, with the identity first.
    pub(crate) fn members(self, is_flat: bool) -> Vec<Symmetry> {
        Symmetry::generated_by(&self.generators(is_flat))
    }

    /// The few symmetries from which all of the group's follow.
    pub(crate) fn generators(self, is_flat: bool) -> Vec<Symmetry> {
        let turn = Symmetry::quarter_turn(if is_flat { 2 } else { 1 });
        let tip = if is_flat { Symmetry::IDENTITY } else { Symmetry::quarter_turn(0) };
        match self {
            Self::None => vec![],
            Self::Mirror => vec![Symmetry::mirror(0)],
            Self::Mirrors => (0..3).map(Symmetry::mirror).collect(),
            Self::Turn => vec![turn],
            Self::Full => vec![turn, tip, Symmetry::mirror(0)],
        }
    }
}

impl fmt::Display for Symmetries {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Symmetries {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let named = Self::ALL.iter().find(|known| known.name().eq_ignore_ascii_case(text.trim()));
        named.copied().ok_or_else(|| format!("{text:?} is not none, mirror, mirrors, turn or full"))
    }
}
