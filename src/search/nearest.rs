//! The least change that makes a random world live.

use rayon::prelude::*;

use super::{fate::Fate, setup::Setup};
use crate::life::{Counts, Preset, Rule};

const SPAWNS: [f64; 16] =
    [2.0, 4.0, 6.0, 8.0, 10.0, 12.0, 15.0, 18.0, 22.0, 26.0, 30.0, 35.0, 42.0, 50.0, 60.0, 75.0];
/// Past this many tries a preset is as good an answer, and a quicker one.
const MOST_TRIES: usize = 320;
const BATCH: usize = 16;

fn distance(from: &Setup, to: &Setup) -> u32 {
    let counts = |a: Counts, b: Counts| (0..27).filter(|&n| a.contains(n) != b.contains(n)).count();
    let rule = counts(from.rule.survival(), to.rule.survival())
        + counts(from.rule.birth(), to.rule.birth());
    let spawn = (from.soup.percent - to.soup.percent).abs();
    (rule as f64 * 10.0 + spawn + if spawn > 0.0 { 2.0 } else { 0.0 }) as u32
}

/// Counts with either end moved a little, or one end any distance.
fn ranges_near(counts: Counts, most: u8) -> Vec<Counts> {
    let far = (0..=most).map(|count| counts.dragged(count, count));
    let (low, high) = counts.span().map_or((0, 0), |span| span.into_inner());
    let around = |end: u8| end.saturating_sub(3)..=(end + 3).min(most);
    let ends = around(low).flat_map(|low| around(high).map(move |high| (low, high)));
    let inside = |(from, to): (u8, u8)| {
        (from..=to).filter(|&n| counts.contains(n) || n < low || n > high).collect()
    };
    let mut all: Vec<Counts> = far.chain(ends.map(inside)).chain([counts]).collect();
    all.sort_by_key(|counts| counts.iter().collect::<Vec<_>>());
    all.dedup();
    all
}

impl Setup {
    /// Whether it is living at generations 200 and 600, and then more than a few blinkers.
    /// A large world is tried at a smaller size.
    pub fn thrives(&self) -> bool {
        let Ok(mut world) = self.for_trial().universe() else { return false };
        let least = (world.size().cells() / 100).min(1000);
        [(25, false), (175, true), (400, true)].into_iter().all(|(steps, is_judged)| {
            (0..steps).for_each(|_| world.step());
            let population = world.grid().population();
            match is_judged {
                true => population >= least && Fate::after(world.clone(), 0) == Fate::Living,
                false => population > 0,
            }
        })
    }
}

/// The living setup that differs least in its spawn percentage and its counts. Failing that, it
/// takes the most similar rule of a living preset. `None` if nothing lives, or on `stop`.
pub fn nearest_living(from: &Setup, stop: &(dyn Fn() -> bool + Sync)) -> Option<Setup> {
    let most = from.for_trial().universe().ok()?.most_neighbours();
    let mut near = Vec::new();
    for survival in ranges_near(from.rule.survival(), most) {
        for birth in ranges_near(from.rule.birth(), most) {
            let rule = Rule::new(survival, birth, from.rule.states(), from.rule.neighbourhood());
            let Ok(rule) = rule else { continue };
            near.extend(SPAWNS.into_iter().chain([from.soup.percent]).map(|percent| {
                let mut setup = Setup { rule, ..*from };
                setup.soup.percent = percent;
                setup
            }));
        }
    }
    // Where the rule changes, only a few percentages are tried, so that the search gets further.
    let is_tried =
        |to: &Setup| to.rule == from.rule || [from.soup.percent, 26.0].contains(&to.soup.percent);
    near.retain(|to| to != from && is_tried(to));
    near.sort_by_cached_key(|to| distance(from, to));
    near.truncate(MOST_TRIES);
    let presets =
        Preset::all().iter().filter(|preset| preset.size().is_flat() == from.size.is_flat());
    let mut presets: Vec<Setup> = presets
        .flat_map(|preset| {
            (0..4).map(|next| Setup::of_preset(preset, from.soup.seed.wrapping_add(next)))
        })
        .map(|setup| Setup { size: from.size, ..setup })
        .collect();
    presets.sort_by_key(|to| {
        distance(from, to) + 5 * u32::from(to.rule.states().abs_diff(from.rule.states()))
    });
    let mut batches = near.chunks(BATCH).chain(presets.chunks(BATCH)).take_while(|_| !stop());
    batches.find_map(|batch| batch.par_iter().find_first(|to| to.thrives())).copied()
}
