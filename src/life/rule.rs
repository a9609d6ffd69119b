//! What a rule is. Its spellings are in `spelling`.

use std::hash::{Hash, Hasher};

use super::{
    Counts, Neighbourhood, Size,
    shapes::{MIDDLE, Shapes, Square, neighbours_in},
};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RuleError {
    #[error("the rule {:?} is not supported: {}", .0, kind_of(.0))]
    Unsupported(String),
    /// A count is higher than the neighbourhood allows.
    #[error("a rule's count of {count} cannot occur: the neighbourhood has {most} cells")]
    Count { count: u32, most: u32 },
    /// The number of states is not from 2 to 256.
    #[error("a rule has 2 to 256 states, not {0}")]
    States(u32),
    #[error("the rule cannot be run: {0}")]
    Range(String),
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
    if name.starts_with("map") {
        "a MAP rule has 86, 22 or 6 digits of base 64 after MAP"
    } else if is_counts && name.ends_with('h') {
        "hexagonal rules look like B2/S34H or B2o/S2m34H"
    } else if is_counts && has_shapes {
        "one of its letters is not Hensel's for that count"
    } else if is_counts || name.contains('/') {
        "rules look like B3/S23, 345/2/4 or 4-5/5/2/M"
    } else {
        "it is a rule table, or a name that voxlife does not know; rules look like B3/S23"
    }
}

/// Whether a rule was written with the cell itself among its counts. It changes only the spelling.
#[derive(Clone, Copy, Debug)]
pub(super) struct CountsItself(pub bool);

impl PartialEq for CountsItself {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for CountsItself {}

impl Hash for CountsItself {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

/// Survival counts, birth counts, a number of states and a neighbourhood.
///
/// It parses from every spelling in the manual, and displays as `B3/S23`, `4-5/5/2/M` or
/// `R5,C0,M1,S34..58,B34..45,NM`. Its counts never include the cell itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rule {
    pub(super) survival: Counts,
    pub(super) birth: Counts,
    pub(super) states: u16,
    pub(super) neighbourhood: Neighbourhood,
    pub(super) counts_itself: CountsItself,
    /// If it matters where the neighbours lie. The counts are then those at which some shape lives.
    pub(super) shapes: Option<&'static Shapes>,
}

impl Rule {
    pub const LIFE: Self = Self {
        survival: Counts::of_bits(0b1100),
        birth: Counts::of_bits(0b1000),
        counts_itself: CountsItself(false),
        shapes: None,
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
        let range = neighbourhood.range();
        if !(1..=Neighbourhood::LONGEST_RANGE).contains(&range) {
            return Err(RuleError::Range(format!(
                "its range is {range}, and must be from 1 to 500"
            )));
        }
        let most = neighbourhood.most();
        if let Some([_, count]) = survival.runs().chain(birth.runs()).find(|&[_, to]| to > most) {
            return Err(RuleError::Count { count, most });
        }
        if !(2..=256).contains(&states) {
            return Err(RuleError::States(states.into()));
        }
        Ok(Self {
            survival,
            birth,
            states,
            neighbourhood,
            counts_itself: CountsItself(false),
            shapes: None,
        })
    }

    /// The same rule with other counts, less any that cannot occur.
    pub fn with_counts(self, survival: Counts, birth: Counts) -> Self {
        let most = self.neighbourhood.most();
        let counted =
            Self { survival: survival.up_to(most), birth: birth.up_to(most), shapes: None, ..self };
        // A count that stays keeps its shapes.
        let was_off = |square| !Self { shapes: None, ..self }.lives(square);
        let lives = |square| counted.lives(square) && (self.lives(square) || was_off(square));
        if self.shapes.is_some() { self.with_shapes(Shapes::of(lives)) } else { counted }
    }

    /// Shapes that depend only on counts give the rule of those counts.
    pub(super) fn with_shapes(self, shapes: &'static Shapes) -> Self {
        let counted = Self {
            survival: shapes.counts(true),
            birth: shapes.counts(false),
            shapes: None,
            ..self
        };
        let is_counted = (0..512).all(|square| counted.lives(square) == shapes.lives(square));
        Self { shapes: (!is_counted).then_some(shapes), ..counted }
    }

    /// Whether the middle of a square lives next, under a 2D rule of all eight neighbours.
    pub(crate) fn lives(self, square: Square) -> bool {
        let counts = if square & MIDDLE == 0 { self.birth } else { self.survival };
        self.shapes
            .map_or_else(|| counts.contains(neighbours_in(square)), |shapes| shapes.lives(square))
    }

    /// Whether it matters where the neighbours lie, as in Hensel's rules. Those are for 2D.
    pub fn has_shapes(self) -> bool {
        self.shapes.is_some()
    }

    /// Whether it means nothing in 3D.
    pub fn is_only_2d(self) -> bool {
        self.has_shapes() || self.neighbourhood == Neighbourhood::Hexagonal
    }

    /// Whether no turn or mirror changes its shapes.
    pub(crate) fn is_isotropic(self) -> bool {
        self.shapes.is_none_or(Shapes::is_isotropic)
    }

    /// The rule over another neighbourhood, with its counts at the same shares of it in such a world.
    pub fn rescaled(self, neighbourhood: Neighbourhood, size: Size) -> Result<Self, RuleError> {
        let empty = Self::new(Counts::default(), Counts::default(), self.states, neighbourhood)?;
        let [old, new] = [self.neighbourhood, neighbourhood].map(|each| each.most_in(size));
        Ok(empty.with_counts(self.survival.rescaled(old, new), self.birth.rescaled(old, new)))
    }

    /// Such as `range 5, survive 125-312, birth 147-240`. A rule of shapes has only its spelling.
    pub fn in_words(self) -> String {
        if self.has_shapes() {
            return self.to_string();
        }
        let mut parts = Vec::new();
        match self.neighbourhood {
            Neighbourhood::Moore => {}
            Neighbourhood::Wide(_, range) => parts.push(format!("range {range}")),
            near => parts.push(format!("{} neighbours", near.most())),
        }
        parts.push(format!("survive {}", self.survival.in_words()));
        parts.push(format!("birth {}", self.birth.in_words()));
        if self.states > 2 {
            parts.push(format!("{} states", self.states));
        }
        parts.join(", ")
    }

    /// Whether it is likely to be meant for 2D. Birth on few neighbours floods 3D, and a wide rule
    /// for 3D has counts that 2D cannot reach.
    pub fn suits_2d(self) -> bool {
        if !self.neighbourhood.is_wide() {
            return self.is_only_2d() || self.birth.iter().any(|count| count < 4);
        }
        let most = self.neighbourhood.most_in(Size::roomy(true));
        self.survival.runs().chain(self.birth.runs()).all(|[_, to]| to <= most)
    }

    pub fn survival(self) -> Counts {
        self.survival
    }

    pub fn birth(self) -> Counts {
        self.birth
    }

    /// The number of states: empty, alive, and the stages of dying.
    pub fn states(self) -> u16 {
        self.states
    }

    pub fn neighbourhood(self) -> Neighbourhood {
        self.neighbourhood
    }

    /// How far its neighbours lie along an axis.
    pub fn range(self) -> u32 {
        self.neighbourhood.range()
    }

    /// Whether it is of the family that has a range.
    pub fn is_wide(self) -> bool {
        self.neighbourhood.is_wide()
    }
}
