//! What each position of the rule's bars and of the spawn slider stands for.

use voxlife::life::Counts;

/// The places along the spawn slider that are forecast.
pub const SPAWN_MARKS: usize = 27;
/// Places along the slider with their percentages. Half of it lies where most rules are decided.
const SPAWN_SCALE: [[f64; 2]; 5] =
    [[0.0, 0.0], [0.15, 8.0], [0.67, 32.0], [0.87, 60.0], [1.0, 100.0]];

/// Places along a wide rule's bar with their shares of the neighbourhood. Little lives above a half.
const SHARE_SCALE: [[f64; 2]; 3] = [[0.0, 0.0], [0.88, 0.55], [1.0, 1.0]];

/// The counts along one of the rule's bars.
#[derive(Clone, Copy)]
pub struct CountScale {
    pub most: u32,
}

impl CountScale {
    /// Whether each count has a place and a mark of its own.
    pub fn is_discrete(self) -> bool {
        (self.most as usize) < SPAWN_MARKS
    }

    pub fn marks(self) -> usize {
        SPAWN_MARKS.min(self.most as usize + 1)
    }

    /// The count at a place from 0 to 1.
    pub fn count_at(self, place: f64) -> u32 {
        if self.is_discrete() {
            ((place * self.marks() as f64) as u32).min(self.most)
        } else {
            ((along_scale(&SHARE_SCALE, place, 0, 1) * f64::from(self.most)).round() as u32).max(1)
        }
    }

    pub fn place_of(self, count: u32) -> f64 {
        if self.is_discrete() {
            (f64::from(count) + 0.5) / self.marks() as f64
        } else {
            along_scale(&SHARE_SCALE, f64::from(count) / f64::from(self.most), 1, 0)
        }
    }

    pub fn count_at_mark(self, mark: usize) -> u32 {
        self.count_at((mark as f64 + 0.5) / self.marks() as f64)
    }
}

/// What a click on a count does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Handling {
    /// It moves the nearest end of a range there.
    #[default]
    Ranges,
    /// It switches that count on or off.
    SingleCounts,
}

impl Handling {
    pub fn click(self, counts: Counts, count: u32) -> Counts {
        match self {
            Self::Ranges => counts.dragged(count, count),
            Self::SingleCounts => counts.toggled(count),
        }
    }
}

fn along_scale(scale: &[[f64; 2]], value: f64, from: usize, to: usize) -> f64 {
    let last = scale.len() - 1;
    let value = value.clamp(0.0, scale[last][from]);
    let index = scale[1..last].iter().filter(|point| point[from] < value).count();
    let [low, high] = [scale[index], scale[index + 1]];
    low[to] + (high[to] - low[to]) * (value - low[from]) / (high[from] - low[from])
}

/// The percentage at a place from 0 to 1, to a tenth.
pub fn spawn_at(place: f64) -> f64 {
    (along_scale(&SPAWN_SCALE, place, 0, 1) * 10.0).round() / 10.0
}

pub fn place_of_spawn(percent: f64) -> f64 {
    along_scale(&SPAWN_SCALE, percent, 1, 0)
}

pub fn spawn_at_mark(mark: usize) -> f64 {
    spawn_at((mark as f64 + 0.5) / SPAWN_MARKS as f64).round()
}
