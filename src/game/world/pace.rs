//! Whether the world steps by itself, and how fast.

use std::{fmt, time::Duration};

use voxlife::life::Rule;

/// The intervals that faster and slower move between, in milliseconds. 0 is top speed.
pub const INTERVALS: [u64; 11] = [0, 5, 10, 20, 35, 60, 100, 200, 400, 1000, 2000];

/// Shorter jumps would be slower than top speed.
pub const FIRST_JUMP: u32 = 8;
pub const LONGEST_JUMP: u32 = 50;
pub const LAST_GENERATION: u64 = 1_000_000_000_000_000_000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pace {
    pub running: bool,
    pub interval: Duration,
    /// Beyond top speed, an endless world takes 2 to this power of generations a frame.
    pub jump: u32,
    pub pause_at_verdict: bool,
}

impl Default for Pace {
    fn default() -> Self {
        Self {
            running: true,
            interval: Duration::from_millis(100),
            jump: 0,
            pause_at_verdict: false,
        }
    }
}

impl Pace {
    /// Under a wide rule a whole form changes in a step, and needs more time to be seen.
    pub fn suiting(rule: Rule) -> Self {
        let usual = Self::default();
        Self { interval: usual.interval * if rule.is_wide() { 2 } else { 1 }, ..usual }
    }

    pub fn faster(&mut self, is_endless: bool) {
        if is_endless && self.interval.is_zero() {
            self.jump = (self.jump + 1).clamp(FIRST_JUMP, LONGEST_JUMP);
        }
        let now = self.interval.as_millis() as u64;
        let next = INTERVALS.into_iter().rfind(|&other| other < now);
        self.interval = Duration::from_millis(next.unwrap_or(0));
    }

    pub fn slower(&mut self) {
        if self.jump > 0 {
            self.jump = if self.jump > FIRST_JUMP { self.jump - 1 } else { 0 };
            return;
        }
        let now = self.interval.as_millis() as u64;
        let next = INTERVALS.into_iter().find(|&other| other > now);
        self.interval = Duration::from_millis(next.unwrap_or(now));
    }
}

impl fmt::Display for Pace {
    /// The speed in words.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.interval.as_millis() {
            0 if self.jump > 0 => write!(f, "2^{}/frame", self.jump),
            0 => f.write_str("top speed"),
            milliseconds => write!(f, "{milliseconds} ms"),
        }
    }
}
