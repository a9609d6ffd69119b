//! Which cells around a cell are its neighbours.

use super::Size;

/// The outline of a neighbourhood of any range *r*.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outline {
    /// Each offset is at most *r*.
    Cube,
    /// The offsets sum to at most *r*.
    Diamond,
    /// Their squares sum to at most *r*² + *r*.
    Ball,
    /// Their squares sum to at most *r*².
    SmallBall,
}

impl Outline {
    pub const ALL: [Self; 4] = [Self::Cube, Self::Diamond, Self::Ball, Self::SmallBall];

    /// The letter that follows `N` in a rule.
    pub(super) fn letter(self) -> &'static str {
        match self {
            Self::Cube => "M",
            Self::Diamond => "N",
            Self::Ball => "C",
            Self::SmallBall => "2",
        }
    }

    /// How far it reaches along one axis, at these offsets along the other two.
    pub(crate) fn reach(self, range: u32, [a, b]: [u32; 2]) -> Option<u32> {
        match self {
            Self::Cube => (a.max(b) <= range).then_some(range),
            Self::Diamond => range.checked_sub(a + b),
            Self::Ball => (range * range + range).checked_sub(a * a + b * b).map(u32::isqrt),
            Self::SmallBall => (range * range).checked_sub(a * a + b * b).map(u32::isqrt),
        }
    }
}

/// Which cells count as neighbours. There are two families: some of the 26 next cells, and all
/// cells within a range. Each has a stepper of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Neighbourhood {
    /// All 26.
    Moore,
    /// The 6 that share a face.
    Faces,
    /// The 12 that share only an edge.
    Edges,
    /// The 8 that share only a corner.
    Corners,
    /// The 12 that touch in a packing of spheres.
    Hexahedral,
    /// All within an outline of this range. [`within`](Self::within) makes one.
    Wide(Outline, u32),
}

impl Neighbourhood {
    /// Those among the 26 next cells.
    pub const NEAR: &[Self] =
        &[Self::Moore, Self::Faces, Self::Edges, Self::Corners, Self::Hexahedral];
    pub const LONGEST_RANGE: u32 = 500;
    pub const LONGEST_DEEP_RANGE: u32 = 32;

    /// The cells within a range, under their usual name if they have one.
    pub fn within(outline: Outline, range: u32) -> Self {
        match (outline, range) {
            (Outline::Cube, 1) => Self::Moore,
            (Outline::Diamond | Outline::SmallBall, 1) => Self::Faces,
            _ => Self::Wide(outline, range),
        }
    }

    /// Whether it is of the family that has a range.
    pub fn is_wide(self) -> bool {
        matches!(self, Self::Wide(..))
    }

    /// The largest offset of a neighbour along an axis.
    pub fn range(self) -> u32 {
        if let Self::Wide(_, range) = self { range } else { 1 }
    }

    /// Its outline, or the one that is most like it.
    pub fn outline(self) -> Outline {
        match self {
            Self::Wide(outline, _) => outline,
            Self::Faces => Outline::Diamond,
            _ => Outline::Cube,
        }
    }

    /// The range along each axis of a world. An axis of length 1 has no neighbours along it.
    pub(crate) fn ranges_in(self, size: Size) -> [u32; 3] {
        size.sides().map(|side| if side > 1 { self.range() } else { 0 })
    }

    /// The steps from a cell to each of its neighbours in a world of this shape.
    pub fn offsets_in(self, size: Size) -> impl Iterator<Item = [i32; 3]> {
        let [xs, ys, zs] =
            self.ranges_in(size).map(|range| -range.cast_signed()..=range.cast_signed());
        let rows = zs.flat_map(move |z| ys.clone().map(move |y| (y, z)));
        rows.flat_map(move |(y, z)| xs.clone().map(move |x| [x, y, z]))
            .filter(move |&offset| self.holds(offset))
    }

    /// The same in 3D.
    pub fn offsets(self) -> impl Iterator<Item = [i32; 3]> {
        self.offsets_in(Size::roomy(false))
    }

    fn holds(self, offset @ [x, y, z]: [i32; 3]) -> bool {
        let [a, b, c] = offset.map(i32::unsigned_abs);
        let moved = a + b + c;
        match self {
            Self::Moore => moved > 0,
            Self::Faces => moved == 1,
            Self::Edges => moved == 2,
            Self::Corners => moved == 3,
            Self::Hexahedral => moved == 1 || (moved == 2 && x + y + z == 0),
            Self::Wide(outline, range) => moved > 0 && outline.reach(range, [b, c]) >= Some(a),
        }
    }

    /// The neighbours among the 27 cells of a block, as bit `x + 3y + 9z`. A wide one has none.
    pub fn mask(self) -> u32 {
        static MASKS: std::sync::LazyLock<Vec<u32>> = std::sync::LazyLock::new(|| {
            let bit = |[x, y, z]: [i32; 3]| 1 << (x + 3 * y + 9 * z + 13);
            Neighbourhood::NEAR.iter().map(|near| near.offsets().map(bit).sum()).collect()
        });
        Self::NEAR.iter().position(|near| *near == self).map_or(0, |index| MASKS[index])
    }

    /// The highest count that can occur in a world of this shape: 8 for 2D Life.
    pub fn most_in(self, size: Size) -> u32 {
        let Self::Wide(outline, range) = self else { return self.offsets_in(size).count() as u32 };
        let [across, down, deep] = self.ranges_in(size);
        let both_ways = |offset: u32| 1 + offset.min(1);
        let rows = (0..=deep).flat_map(|z| (0..=down).map(move |y| [y, z]));
        let cells = |row @ [y, z]: [u32; 2]| {
            Some((2 * outline.reach(range, row)?.min(across) + 1) * both_ways(y) * both_ways(z))
        };
        rows.filter_map(cells).sum::<u32>() - 1
    }

    /// The same in 3D.
    pub fn most(self) -> u32 {
        self.most_in(Size::roomy(false))
    }
}
