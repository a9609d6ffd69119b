//! Which cells around a cell are its neighbours.

use std::sync::LazyLock;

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
    /// Along one axis.
    Cross,
    /// Along a diagonal: the offsets are all of one size.
    Saltire,
    /// The cross and the saltire.
    Star,
}

impl Outline {
    pub const ALL: [Self; 7] = [
        Self::Cube,
        Self::Diamond,
        Self::Ball,
        Self::SmallBall,
        Self::Cross,
        Self::Saltire,
        Self::Star,
    ];

    /// The sign that follows `N` in a rule, the letter for that in a code, and its names in 3D and 2D.
    fn words(self) -> [&'static str; 4] {
        match self {
            Self::Cube => ["M", "m", "Cube", "Square"],
            Self::Diamond => ["N", "n", "Diamond", "Diamond"],
            Self::Ball => ["C", "c", "Ball", "Disc"],
            Self::SmallBall => ["2", "2", "Small ball", "Small disc"],
            Self::Cross => ["+", "p", "Cross", "Cross"],
            Self::Saltire => ["X", "x", "Saltire", "Saltire"],
            Self::Star => ["*", "t", "Star", "Star"],
        }
    }

    pub(super) fn letter(self) -> &'static str {
        self.words()[0]
    }

    pub(super) fn code_letter(self) -> &'static str {
        self.words()[1]
    }

    /// The sizes of the offsets that it holds along one axis, at these offsets along the other two.
    /// In 2D the second of those is 0. The middle counts as held.
    fn spans(self, range: u32, offsets @ [a, b]: [u32; 2], is_flat: bool) -> [Option<[u32; 2]>; 2] {
        let within = |square: u32| square.checked_sub(a * a + b * b).map(u32::isqrt);
        let reach = match self {
            _ if a.max(b) > range => None,
            Self::Cube => Some(range),
            Self::Diamond => range.checked_sub(a + b),
            Self::Ball => within(range * range + range),
            Self::SmallBall => within(range * range),
            Self::Cross | Self::Star if offsets == [0; 2] => Some(range),
            Self::Cross | Self::Star => offsets.contains(&0).then_some(0),
            Self::Saltire => (offsets == [0; 2]).then_some(0),
        };
        let is_diagonal = matches!(self, Self::Saltire | Self::Star)
            && (1..=range).contains(&a)
            && (is_flat || a == b);
        [reach.map(|reach| [0, reach]), is_diagonal.then_some([a, a])]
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
    /// In 2D, Golly's six: all but the upper right and the lower left.
    Hexagonal,
    /// All within an outline of this range. [`within`](Self::within) makes one.
    Wide(Outline, u32),
}

impl Neighbourhood {
    /// Those among the 26 next cells that suit any world.
    pub const NEAR: &[Self] =
        &[Self::Moore, Self::Faces, Self::Edges, Self::Corners, Self::Hexahedral];
    pub const LONGEST_RANGE: u32 = 500;
    pub const LONGEST_DEEP_RANGE: u32 = 32;

    /// The cells within a range, under their usual name if they have one.
    pub fn within(outline: Outline, range: u32) -> Self {
        match (outline, range) {
            (Outline::Cube, 1) => Self::Moore,
            (Outline::Diamond | Outline::SmallBall | Outline::Cross, 1) => Self::Faces,
            _ => Self::Wide(outline, range),
        }
    }

    /// Those of the same range that such a world can have, itself among them.
    pub fn alternatives(self, is_flat: bool) -> Vec<Self> {
        match self {
            Self::Wide(_, range) => {
                Outline::ALL.map(|outline| Self::within(outline, range)).to_vec()
            }
            _ => Self::NEAR.iter().copied().chain(is_flat.then_some(Self::Hexagonal)).collect(),
        }
    }

    pub fn name(self, is_flat: bool) -> &'static str {
        match self {
            Self::Moore => "All (Moore)",
            Self::Faces => "6 faces",
            Self::Edges => "12 edges",
            Self::Corners => "8 corners",
            Self::Hexahedral => "12 hexahedral",
            Self::Hexagonal => "6 hexagonal",
            Self::Wide(outline, _) => outline.words()[2 + usize::from(is_flat)],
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
            .filter(move |&offset| self.holds(offset, size.is_flat()))
    }

    /// The same in 3D.
    pub fn offsets(self) -> impl Iterator<Item = [i32; 3]> {
        self.offsets_in(Size::roomy(false))
    }

    /// What steppers and formulas compile: the runs of offsets along one axis that it holds, at
    /// these offsets along the other two. They include the middle, and go no farther than `most`.
    pub(crate) fn runs(
        self,
        offsets: [u32; 2],
        most: u32,
        is_flat: bool,
    ) -> impl Iterator<Item = [i32; 2]> {
        let spans = self.outline().spans(self.range(), offsets, is_flat).into_iter().flatten();
        let both_ways = move |[from, to]: [u32; 2]| {
            let [from, to] = [from, to.min(most)].map(u32::cast_signed);
            if from == 0 { [Some([-to, to]), None] } else { [Some([-to, -from]), Some([from, to])] }
        };
        spans.filter(move |&[from, _]| from <= most).flat_map(both_ways).flatten()
    }

    fn holds(self, offset @ [x, y, z]: [i32; 3], is_flat: bool) -> bool {
        let [a, b, c] = offset.map(i32::unsigned_abs);
        let moved = a + b + c;
        match self {
            Self::Moore => moved > 0,
            Self::Faces => moved == 1,
            Self::Edges => moved == 2,
            Self::Corners => moved == 3,
            Self::Hexahedral => moved == 1 || (moved == 2 && x + y + z == 0),
            Self::Hexagonal => z == 0 && (moved == 1 || moved == 2 && x == y),
            Self::Wide(_, range) => {
                moved > 0
                    && self.runs([b, c], range, is_flat).any(|[from, to]| (from..=to).contains(&x))
            }
        }
    }

    /// The neighbours among the 27 cells of a block, as bit `x + 3y + 9z`. A wide one has none.
    pub fn mask(self) -> u32 {
        static MASKS: LazyLock<Vec<(Neighbourhood, u32)>> = LazyLock::new(|| {
            let bit = |[x, y, z]: [i32; 3]| 1 << (x + 3 * y + 9 * z + 13);
            let all = Neighbourhood::Moore.alternatives(true).into_iter();
            all.map(|near| (near, near.offsets().map(bit).sum())).collect()
        });
        MASKS.iter().find(|(near, _)| *near == self).map_or(0, |(_, mask)| *mask)
    }

    /// The highest count that can occur in a world of this shape: 8 for 2D Life.
    pub fn most_in(self, size: Size) -> u32 {
        if !self.is_wide() {
            return self.offsets_in(size).count() as u32;
        }
        let [across, down, deep] = self.ranges_in(size);
        let both_ways = |offset: u32| 1 + offset.min(1);
        let rows = (0..=deep).flat_map(|z| (0..=down).map(move |y| [y, z]));
        let cells = |row @ [y, z]: [u32; 2]| {
            let lengths =
                self.runs(row, across, size.is_flat()).map(|[from, to]| to.abs_diff(from) + 1);
            lengths.sum::<u32>() * both_ways(y) * both_ways(z)
        };
        rows.map(cells).sum::<u32>() - 1
    }

    /// The same in 3D.
    pub fn most(self) -> u32 {
        self.most_in(Size::roomy(false))
    }
}
