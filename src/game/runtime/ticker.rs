//! Turns the time that passes into generations, for every front end.

use std::time::Duration;

use crate::game::world::{Pace, WorldAction};

#[derive(Default)]
pub struct Ticker {
    owed: Duration,
}

impl Ticker {
    pub fn pass(&mut self, time: Duration, pace: Pace) {
        self.owed = if pace.running { self.owed.saturating_add(time) } else { Duration::ZERO };
    }

    /// The time until the next generation is due.
    pub fn wait(&self, pace: Pace) -> Duration {
        pace.interval.saturating_sub(self.owed)
    }

    /// Asks for the generations that are due. What is left of an interval counts towards the next.
    pub fn take(&mut self, pace: Pace, most: u64, within: Duration) -> Option<WorldAction> {
        let (owed, interval) = (self.owed.as_nanos(), pace.interval.as_nanos());
        self.owed = Duration::from_nanos(owed.checked_rem(interval).unwrap_or(0) as u64);
        let steps = owed.checked_div(interval).map_or(most, |due| most.min(due as u64));
        (pace.running && steps > 0).then_some(WorldAction::Advance { steps, within })
    }
}

#[test]
fn frames_of_33_ms_give_50_generations_a_second_at_an_interval_of_20() {
    let pace = Pace { interval: Duration::from_millis(20), ..Pace::default() };
    let mut ticker = Ticker::default();
    let steps = (0..1000).map(|_| {
        ticker.pass(Duration::from_millis(33), pace);
        match ticker.take(pace, u64::MAX, Duration::MAX) {
            Some(WorldAction::Advance { steps, .. }) => steps,
            _ => 0,
        }
    });
    assert_eq!(steps.sum::<u64>(), 33 * 50);
}
