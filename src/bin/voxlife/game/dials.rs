//! What each position of the rule's bars and of the spawn slider stands for.

use voxlife::life::Counts;

/// The places along the spawn slider that are forecast.
pub const SPAWN_MARKS: usize = 27;
/// Places along the slider with their percentages. Half of it lies where most rules are decided.
const SPAWN_SCALE: [[f64; 2]; 5] =
    [[0.0, 0.0], [0.15, 8.0], [0.67, 32.0], [0.87, 60.0], [1.0, 100.0]];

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
    pub fn click(self, counts: Counts, count: u8) -> Counts {
        match self {
            Self::Ranges => counts.dragged(count, count),
            Self::SingleCounts => counts.toggled(count),
        }
    }
}

fn along_scale(value: f64, from: usize, to: usize) -> f64 {
    let value = value.clamp(0.0, SPAWN_SCALE[4][from]);
    let index = SPAWN_SCALE[1..4].iter().filter(|point| point[from] < value).count();
    let [low, high] = [SPAWN_SCALE[index], SPAWN_SCALE[index + 1]];
    low[to] + (high[to] - low[to]) * (value - low[from]) / (high[from] - low[from])
}

/// The percentage at a place from 0 to 1, to a tenth.
pub fn spawn_at(place: f64) -> f64 {
    (along_scale(place, 0, 1) * 10.0).round() / 10.0
}

pub fn place_of_spawn(percent: f64) -> f64 {
    along_scale(percent, 1, 0)
}

pub fn spawn_at_mark(mark: usize) -> f64 {
    spawn_at((mark as f64 + 0.5) / SPAWN_MARKS as f64).round()
}
