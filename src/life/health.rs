//! How a live cell is doing, and the colour that shows it.

use super::{
    Counts, Rule, Run,
    shapes::{MIDDLE, Shapes, Square, neighbours_in},
};

/// What a live cell's neighbour count means for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Health {
    /// It dies, and the nearest survival count is higher.
    Lonely,
    Surviving,
    /// It dies, and the nearest survival count is lower, is a tie, or does not exist.
    Crowded,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct HealthCounts {
    pub lonely: u64,
    pub surviving: u64,
    pub crowded: u64,
}

impl Rule {
    /// The health of a live cell with this many live neighbours.
    pub fn health(self, count: u32) -> Health {
        match self.nearest_survival(count) {
            Some([from, _]) if count < from => Health::Lonely,
            Some([_, to]) if count <= to => Health::Surviving,
            _ => Health::Crowded,
        }
    }

    pub(super) fn nearest_survival(self, count: u32) -> Option<Run> {
        self.survival.runs().min_by_key(|&[from, to]| count.clamp(from, to).abs_diff(count))
    }

    /// The health of the live cell in the middle of a square, under a rule that has shapes.
    pub(super) fn health_in(self, square: Square) -> Health {
        let count = neighbours_in(square);
        // The count may survive in another shape, which says nothing of the way to go.
        let others = self.survival.iter().filter(|&other| other != count).collect();
        if self.lives(square | MIDDLE) {
            Health::Surviving
        } else {
            Self { survival: others, ..self }.health(count)
        }
    }

    /// A two-state rule under which the live cells stay whose squares pass a test, and none is born.
    pub(super) fn sieve(stays: impl Fn(Square) -> bool) -> Self {
        Self::LIFE.with_shapes(Shapes::of(|square| square & MIDDLE != 0 && stays(square)))
    }

    /// Such rules for the lonely cells and for the surviving ones.
    pub(super) fn health_sieves(self) -> [Self; 2] {
        [(Health::Lonely, self.lonely_counts()), (Health::Surviving, self.survival)].map(
            |(health, survival)| match self.shapes {
                Some(_) => Self::sieve(|square| self.health_in(square) == health),
                None => Self { survival, birth: Counts::default(), states: 2, ..self },
            },
        )
    }

    /// The counts at which a live cell has too few neighbours.
    fn lonely_counts(self) -> Counts {
        let ends = [None].into_iter().chain(self.survival.runs().map(|[_, to]| Some(to)));
        let below = |([from, _], end): (Run, Option<u32>)| {
            Some([end.map_or(0, |end| end.midpoint(from) + 1), from.checked_sub(1)?])
        };
        Counts::of_runs(self.survival.runs().zip(ends).filter_map(below))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Palette {
    /// Blue, green, and yellow to red.
    #[default]
    Classic,
    /// Blue, white and orange, which stay apart without red or green vision.
    ColourBlind,
}

impl Palette {
    /// The colours at the lowest and the highest count of one health.
    fn ramp(self, health: Health) -> [[u8; 3]; 2] {
        match (self, health) {
            (Self::Classic, Health::Lonely) => [[62, 70, 222], [70, 178, 250]],
            (Self::Classic, Health::Surviving) => [[18, 168, 128], [160, 232, 108]],
            (Self::Classic, Health::Crowded) => [[255, 220, 96], [238, 58, 76]],
            (Self::ColourBlind, Health::Lonely) => [[28, 84, 210], [64, 156, 245]],
            (Self::ColourBlind, Health::Surviving) => [[212, 218, 224], [255, 255, 255]],
            (Self::ColourBlind, Health::Crowded) => [[250, 172, 20], [176, 68, 0]],
        }
    }

    /// The colour of a place that is seen from afar, from the thinnest at 0 to the densest at 1.
    pub fn of_density(self, share: f32) -> [u8; 3] {
        blend([[50, 150, 170], [240, 255, 225]], share)
    }

    /// One colour that stands for a whole health.
    pub fn of_health(self, health: Health) -> [u8; 3] {
        blend(self.ramp(health), 0.5)
    }

    /// The colour of a dying cell: a glow that cools from state 2 to the rule's last.
    pub fn of_dying(self, rule: Rule, state: u8) -> [u8; 3] {
        let [hot, warm, cold] = match self {
            Self::Classic => [[255, 118, 196], [156, 62, 200], [52, 34, 118]],
            Self::ColourBlind => [[214, 150, 190], [128, 76, 128], [58, 40, 70]],
        };
        let cooled = (f32::from(state.max(2)) - 1.7) / (f32::from(rule.states.max(3)) - 2.4);
        match cooled.min(1.0) * 2.0 {
            early @ ..1.0 => blend([hot, warm], early),
            late => blend([warm, cold], late - 1.0),
        }
    }

    /// The colour of a live cell with `count` neighbours, where at most `most` can occur.
    /// At range 1, each count has a colour of its own.
    pub fn of_count(self, rule: Rule, count: u32, most: u32) -> [u8; 3] {
        if rule.is_wide() {
            return self.of_wide_shade(rule.shade(count, most));
        }
        let health = rule.health(count);
        let alike = |counts: std::ops::Range<u32>| {
            counts.filter(|&other| rule.health(other) == health).count() as f32
        };
        let along = match (alike(0..count), alike(0..most.saturating_add(1)) - 1.0) {
            (_, ..=0.0) => 0.5,
            (rank, last) => (rank / last).min(1.0),
        };
        self.along(health, along)
    }

    /// The colour from 0 to 1 along one health's counts.
    pub(super) fn along(self, health: Health, along: f32) -> [u8; 3] {
        // High counts are rare, so the crowded ramp spends most of its change on the first few.
        let eased = if health == Health::Crowded { along * (1.75 - 0.75 * along) } else { along };
        blend(self.ramp(health), eased)
    }
}

fn blend([from, to]: [[u8; 3]; 2], along: f32) -> [u8; 3] {
    [0, 1, 2].map(|i| (f32::from(from[i]) * (1.0 - along) + f32::from(to[i]) * along).round() as u8)
}
