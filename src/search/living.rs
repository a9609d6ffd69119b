//! The one search for a start that lives. `starts.rs` and `nearest.rs` list what it is to try.

use rayon::prelude::*;

use super::{closure::is_closed, fate::Fate};
use crate::life::Setup;

const LARGEST_BATCH: usize = 16;

/// The first of some starts that passes a test, whatever the number of threads.
pub fn first_start(
    starts: impl IntoIterator<Item = Setup>,
    test: impl Fn(&Setup) -> bool + Sync,
) -> Option<Setup> {
    let mut starts = starts.into_iter().peekable();
    let mut tried = 0;
    while starts.peek().is_some() {
        // An early one usually passes, so only a long search tries many at once.
        let batch: Vec<Setup> = starts.by_ref().take((tried / 2).clamp(1, LARGEST_BATCH)).collect();
        tried += batch.len();
        if let Some(found) = batch.into_par_iter().find_first(&test) {
            return Some(found);
        }
    }
    None
}

impl Setup {
    /// Whether it is living at generations 200 and 600, and then more than a few blinkers.
    /// A large world is tried at a smaller size.
    pub fn thrives(&self) -> bool {
        let Ok(mut world) = self.for_trial().universe() else { return false };
        let least = (world.size().cells() / 100).min(1000);
        // Most starts that fail are empty by now.
        world.advance(25);
        if world.grid().population() == 0 {
            return false;
        }
        [175, 400].into_iter().all(|steps| {
            world.advance(steps);
            world.grid().population() >= least && Fate::after(world.clone(), 0) == Fate::Living
        })
    }

    /// Whether it is living, and shows every health, at each of these generations.
    pub(super) fn keeps_three_colours(&self, generations: &[u64]) -> bool {
        let Ok(mut world) = self.universe() else { return false };
        generations.iter().all(|generation| {
            world.advance(generation - world.generation());
            let health = world.health();
            let least = health.lonely.min(health.surviving).min(health.crowded);
            least > 0 && Fate::after(world.clone(), 0) == Fate::Living
        })
    }

    /// Whether its first minute is seldom a closed form, which the window would cut open.
    pub(super) fn stays_open(&self) -> bool {
        let Ok(world) = self.universe() else { return false };
        world.generations().take(120).filter(|world| is_closed(world.grid())).nth(12).is_none()
    }

    /// Whether its seed lives on from both ends of the spawn slider too.
    pub(super) fn takes_any_spawn(&self) -> bool {
        [5.0, 10.0, 70.0].into_iter().all(|percent| {
            self.with_spawn(percent).universe().is_ok_and(|world| Fate::of(world) == Fate::Living)
        })
    }
}

#[test]
fn the_search_keeps_to_the_order_and_ends_with_the_starts() {
    let setup = crate::life::Preset::launch().setup(0);
    for first in [0, 1, 5, 40, 99] {
        let found = first_start(setup.next_seeds(100), |start| start.soup.seed >= first);
        assert_eq!(found.unwrap().soup.seed, first);
    }
    assert_eq!(first_start(setup.next_seeds(100), |_| false), None);
}
