//! What a rule is. Its spellings are in `spelling`.

use std::{ops::RangeInclusive, sync::LazyLock};

/// A set of neighbour counts, each from 0 to 26.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Counts(pub(super) u32);

impl Counts {
    /// Whether the set holds this count.
    pub fn contains(self, count: u8) -> bool {
        count < 32 && self.0 >> count & 1 == 1
    }

    /// The counts, lowest first.
    pub fn iter(self) -> impl Iterator<Item = u8> {
        (0..32).filter(move |&count| self.contains(count))
    }

    /// The same counts, with one switched on or off.
    pub fn toggled(self, count: u8) -> Self {
        Self(self.0 ^ 1 << count.min(31))
    }

    /// The counts after a slider's drag: the end of a range that is nearest to `from` goes to `to`.
    /// The other ranges stay.
    pub fn dragged(self, from: u8, to: u8) -> Self {
        let counts: Vec<u8> = self.iter().collect();
        let ranges = counts.chunk_by(|a, b| a + 1 == *b).map(|run| run[0]..=run[run.len() - 1]);
        let gap =
            |range: &RangeInclusive<u8>| from.clamp(*range.start(), *range.end()).abs_diff(from);
        let range = ranges.min_by_key(gap).unwrap_or(from..=from);
        let moves_start =
            from < *range.start() || from.abs_diff(*range.start()) < from.abs_diff(*range.end());
        let anchor = if moves_start { *range.end() } else { *range.start() };
        let others = self.iter().filter(|count| !range.contains(count));
        others.chain(anchor.min(to)..=anchor.max(to)).collect()
    }

    /// From the lowest count to the highest, unless the set is empty.
    pub fn span(self) -> Option<RangeInclusive<u8>> {
        Some(self.iter().next()?..=self.iter().last()?)
    }
}

impl FromIterator<u8> for Counts {
    /// Counts above 31 are taken as 31, which no rule accepts.
    fn from_iter<I: IntoIterator<Item = u8>>(counts: I) -> Self {
        Self(counts.into_iter().fold(0, |set, count| set | 1 << count.min(31)))
    }
}

/// Which of the 26 cells around a cell are its neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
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
}

impl Neighbourhood {
    /// Every neighbourhood.
    pub const ALL: &[Self] =
        &[Self::Moore, Self::Faces, Self::Edges, Self::Corners, Self::Hexahedral];

    /// The steps from a cell to each of its neighbours.
    pub fn offsets(self) -> impl Iterator<Item = [i32; 3]> {
        let around = (0..27).map(|index| [index % 3 - 1, index / 3 % 3 - 1, index / 9 - 1]);
        around.filter(move |&[x, y, z]: &[i32; 3]| {
            let moved = x.abs() + y.abs() + z.abs();
            match self {
                Self::Moore => moved > 0,
                Self::Faces => moved == 1,
                Self::Edges => moved == 2,
                Self::Corners => moved == 3,
                Self::Hexahedral => moved == 1 || (moved == 2 && x + y + z == 0),
            }
        })
    }

    /// The neighbours among the 27 cells of a block, as bit `x + 3y + 9z`.
    pub fn mask(self) -> u32 {
        static MASKS: LazyLock<Vec<u32>> = LazyLock::new(|| {
            let bit = |[x, y, z]: [i32; 3]| 1 << (x + 3 * y + 9 * z + 13);
            Neighbourhood::ALL.iter().map(|shape| shape.offsets().map(bit).sum()).collect()
        });
        MASKS[self as usize]
    }

    /// The highest count that can occur in a 3D world.
    pub fn most(self) -> u8 {
        self.offsets().count() as u8
    }
}

/// Why a rule was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RuleError {
    /// The text is no rule that voxlife runs.
    #[error("the rule {:?} is not supported: {}", .0, kind_of(.0))]
    Unsupported(String),
    /// A count is higher than the neighbourhood allows.
    #[error("a rule's count of {count} cannot occur: the neighbourhood has {most} cells")]
    Count {
        /// The count asked for.
        count: u32,
        /// The size of the neighbourhood.
        most: u8,
    },
    /// The number of states is not from 2 to 256.
    #[error("a rule has 2 to 256 states, not {0}")]
    States(u32),
}

/// What a rule is that voxlife cannot run.
fn kind_of(name: &str) -> &'static str {
    let name = name.to_lowercase();
    let has_digit_after = |letter| {
        name.strip_prefix(letter).is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
    };
    let is_counts =
        has_digit_after('b') || name.starts_with(|c: char| c.is_ascii_digit() || c == '/');
    let has_shapes = name.as_bytes().windows(2).any(|pair| {
        (pair[0].is_ascii_digit() || pair[0] == b'-') && b"ceaiknjqrytwz".contains(&pair[1])
    });
    match () {
        () if has_digit_after('r') && name.contains(',') => {
            "it counts over a larger range than the next cells"
        }
        () if name.starts_with("map") || is_counts && has_shapes => {
            "it is non-totalistic, and voxlife runs only rules that count neighbours"
        }
        () if is_counts && name.ends_with('h') => "it is for a hexagonal grid",
        () if is_counts || name.contains('/') => "rules look like B3/S23, 345/2/4 or 4-5/5/2/M",
        () => "it is a rule table, or a name that voxlife does not know; rules look like B3/S23",
    }
}

/// Survival counts, birth counts, a number of states and a neighbourhood.
///
/// It parses from every spelling in the manual, and displays as `B3/S23` or `4-5/5/2/M`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rule {
    pub(super) survival: Counts,
    pub(super) birth: Counts,
    pub(super) states: u16,
    pub(super) neighbourhood: Neighbourhood,
}

impl Rule {
    /// Conway's Life, B3/S23.
    pub const LIFE: Self = Self {
        survival: Counts(0b1100),
        birth: Counts(0b1000),
        states: 2,
        neighbourhood: Neighbourhood::Moore,
    };

    /// Checks that every count can occur, and that there are 2 to 256 states.
    pub fn new(
        survival: Counts,
        birth: Counts,
        states: u16,
        neighbourhood: Neighbourhood,
    ) -> Result<Self, RuleError> {
        let most = neighbourhood.most();
        if let Some(count) = survival.iter().chain(birth.iter()).find(|&count| count > most) {
            return Err(RuleError::Count { count: count.into(), most });
        }
        if !(2..=256).contains(&states) {
            return Err(RuleError::States(states.into()));
        }
        Ok(Self { survival, birth, states, neighbourhood })
    }

    /// The counts at which a live cell lives on.
    pub fn survival(self) -> Counts {
        self.survival
    }

    /// The counts at which an empty cell is born.
    pub fn birth(self) -> Counts {
        self.birth
    }

    /// The number of states: empty, alive, and the stages of dying.
    pub fn states(self) -> u16 {
        self.states
    }

    /// Which cells count as neighbours.
    pub fn neighbourhood(self) -> Neighbourhood {
        self.neighbourhood
    }
}
