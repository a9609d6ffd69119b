//! The least change that makes a random world live.

use super::living::first_start;
use crate::life::{Counts, Preset, Run, Setup, Site};

const SPAWNS: [f64; 16] =
    [2.0, 4.0, 6.0, 8.0, 10.0, 12.0, 15.0, 18.0, 22.0, 26.0, 30.0, 35.0, 42.0, 50.0, 60.0, 75.0];
/// Past this many tries a preset is as good an answer, and a quicker one.
const MOST_TRIES: usize = 320;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dial {
    Survival,
    Birth,
    Spawn,
    /// The neighbourhood.
    Range,
}

impl Dial {
    /// The first that differs between two setups.
    pub fn between(a: &Setup, b: &Setup) -> Option<Self> {
        [Self::Range, Self::Survival, Self::Birth, Self::Spawn]
            .into_iter()
            .find(|dial| dial.differs(a, b))
    }

    fn differs(self, a: &Setup, b: &Setup) -> bool {
        match self {
            Self::Survival => a.rule.survival() != b.rule.survival(),
            Self::Birth => a.rule.birth() != b.rule.birth(),
            Self::Spawn => a.soup.percent != b.soup.percent,
            Self::Range => a.rule.neighbourhood() != b.rule.neighbourhood(),
        }
    }
}

/// The counts that a slider's least noticeable move spans.
fn notch(most: u32) -> u32 {
    (most / 26).max(1)
}

fn distance(from: &Setup, to: &Setup, most: u32) -> u32 {
    let only_in = |a: Counts, b: Counts| -> u32 {
        let shared = |[from, to]: Run| {
            b.runs()
                .map(move |[first, last]| (to.min(last) + 1).saturating_sub(from.max(first)))
                .sum::<u32>()
        };
        a.runs().map(|run @ [from, to]| to + 1 - from - shared(run)).sum()
    };
    let counts =
        |a: Counts, b: Counts| f64::from(only_in(a, b) + only_in(b, a)) / f64::from(notch(most));
    let rule = counts(from.rule.survival(), to.rule.survival())
        + counts(from.rule.birth(), to.rule.birth());
    let spawn = (from.soup.percent - to.soup.percent).abs().sqrt() * 3.0;
    (rule * 10.0 + spawn + if spawn > 0.0 { 2.0 } else { 0.0 }) as u32
}

/// Counts with either end moved a little, or one end any distance.
fn ranges_near(counts: Counts, most: u32) -> Vec<Counts> {
    let notch = notch(most);
    let far = (0..=most).step_by(notch as usize).map(|count| counts.dragged(count, count));
    let (low, high) = counts.span().map_or((0, 0), |span| span.into_inner());
    let around = |end: u32| {
        (-3..=3)
            .filter_map(move |steps| end.checked_add_signed(steps * notch.cast_signed()))
            .filter(move |&end| end <= most)
    };
    let ends = around(low).flat_map(|low| around(high).map(move |high| (low, high)));
    let inside = |(from, to): (u32, u32)| {
        let widened = counts.runs().chain([[from, low], [high, to]]);
        Counts::of_runs(widened.map(|[first, last]| [first.max(from), last.min(to)]))
    };
    let mut all: Vec<Counts> = far.chain(ends.map(inside)).chain([counts]).collect();
    all.sort_by_key(|counts| counts.runs().collect::<Vec<_>>());
    all.dedup();
    all
}

/// The living setup that differs least in its spawn percentage and its counts, and leaves the
/// `kept` dial alone. Failing that, it takes the most similar living preset, then another range,
/// and last a preset in its own size. `None` if nothing lives in the site, or on `stop`.
pub fn nearest_living(
    from: &Setup,
    kept: Option<Dial>,
    stop: &(dyn Fn() -> bool + Sync),
) -> Option<Setup> {
    let shape = from.rule.neighbourhood();
    let most = shape.most_in(from.size);
    let choices =
        |dial, counts| if kept == Some(dial) { vec![counts] } else { ranges_near(counts, most) };
    let births = choices(Dial::Birth, from.rule.birth());
    let mut near = Vec::new();
    for survival in choices(Dial::Survival, from.rule.survival()) {
        for &birth in &births {
            let changed = Setup { rule: from.rule.with_counts(survival, birth), ..from.clone() };
            near.extend(
                SPAWNS
                    .into_iter()
                    .chain([from.soup.percent])
                    .map(|percent| changed.with_spawn(percent)),
            );
        }
    }
    // Where the rule changes, only a few percentages are tried, so that the search gets further.
    let is_tried =
        |to: &Setup| to.rule == from.rule || [from.soup.percent, 26.0].contains(&to.soup.percent);
    let is_kept = |to: &Setup| kept.is_none_or(|dial| !dial.differs(from, to));
    near.retain(|to| to != from && is_tried(to) && is_kept(to));
    near.sort_by_cached_key(|to| distance(from, to, most));
    near.truncate(MOST_TRIES);
    let presets = Preset::all().iter().filter(|preset| from.is_like(preset));
    let presets: Vec<Setup> =
        presets.flat_map(|preset| from.starts_of(preset, shape.range(), 4)).collect();
    let with_own_dial = |mut to: Setup| {
        match kept {
            Some(Dial::Survival) => {
                to.rule = from.rule.with_counts(from.rule.survival(), to.rule.birth())
            }
            Some(Dial::Birth) => {
                to.rule = from.rule.with_counts(to.rule.survival(), from.rule.birth())
            }
            Some(Dial::Spawn) => to.soup.percent = from.soup.percent,
            _ => {}
        }
        to
    };
    let mut presets: Vec<Setup> = presets
        .iter()
        .cloned()
        .map(with_own_dial)
        .filter(|to| !presets.contains(to))
        .chain(presets.iter().cloned())
        .collect();
    presets.sort_by_key(|to| {
        (
            !is_kept(to),
            distance(from, to, most) + 5 * u32::from(to.rule.states().abs_diff(from.rule.states())),
        )
    });
    let starts = [near, presets, last_resorts(from)].into_iter().flatten();
    first_start(starts.filter(|to| to != from).take_while(|_| !stop()), Setup::thrives)
}

/// For a world that is too small for its range: each shorter range, and then a larger world.
fn last_resorts(from: &Setup) -> Vec<Setup> {
    let [wide, classic] = [Preset::wide(from.size), Preset::classic(from.size)];
    let mut setups = Vec::new();
    for range in (2..from.rule.range().min(11)).rev() {
        setups.extend(from.at_range(range));
        setups.extend(from.starts_of(wide, range, 4));
    }
    setups.extend(from.starts_of(classic, 1, 4));
    if !from.site.as_ref().is_some_and(Site::is_custom) {
        setups.extend(wide.setup(from.soup.seed).next_seeds(4));
    }
    setups
}
