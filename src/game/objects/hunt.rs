//! The hunt: soups under one rule, searched in the background until it is stopped.

use std::time::Duration;

use anyhow::Result;
use voxlife::{
    life::{Palette, Rule},
    search::{Hunt, Kind},
};

use super::specimen::Specimen;
use crate::game::base::Progress;

const BETWEEN_REPORTS: Duration = Duration::from_millis(600);
const MOST_LISTED: [(Kind, usize); 3] =
    [(Kind::Spaceship, 40), (Kind::Oscillator, 8), (Kind::Still, 4)];

/// What a hunt has found so far.
pub struct HuntResults {
    pub rule: Rule,
    pub soups: u64,
    pub unsettled: u64,
    pub kinds: usize,
    /// Spaceships in the order that they came, and then the rarest of the others.
    pub specimens: Vec<Specimen>,
    /// Why it ended by itself.
    pub halt: Option<String>,
}

/// Reports now and then, and returns the last results if the hunt ends by itself.
pub fn run(
    mut hunt: Hunt,
    palette: Palette,
    progress: &Progress,
    report: impl Fn(HuntResults),
) -> Result<HuntResults> {
    let mut specimens = Vec::new();
    let mut patience = BETWEEN_REPORTS;
    loop {
        let done = hunt.census().soups();
        let halt = hunt.search(u64::MAX, &progress.stop_after(patience)).err();
        // A soup that was stopped starts again, so a slow one needs longer.
        patience = if hunt.census().soups() == done { patience * 2 } else { BETWEEN_REPORTS };
        let results = HuntResults {
            halt: halt.map(|halt| halt.to_string()),
            ..results_of(&hunt, palette, &specimens)?
        };
        if halt.is_some() || progress.is_cancelled() {
            return Ok(results);
        }
        specimens.clone_from(&results.specimens);
        report(results);
    }
}

fn results_of(hunt: &Hunt, palette: Palette, earlier: &[Specimen]) -> Result<HuntResults> {
    let census = hunt.census();
    let tallies = census.tallies();
    let mut specimens = Vec::new();
    for (kind, most) in MOST_LISTED {
        let mut of_kind: Vec<_> =
            tallies.iter().filter(|tally| tally.object.kind() == kind).collect();
        // What is listed keeps its place where it can, so that nothing moves under the pointer.
        of_kind.sort_by_cached_key(|tally| {
            let place =
                earlier.iter().position(|listed| listed.object.code() == tally.object.code());
            (if kind == Kind::Spaceship { 0 } else { tally.count }, place.unwrap_or(usize::MAX))
        });
        for tally in of_kind.into_iter().take(most) {
            let specimen = Specimen::new(&tally.object, tally.count, palette, earlier)?;
            specimens.push(Specimen { soup: tally.soup.clone(), ..specimen });
        }
    }
    let (soups, unsettled) = (census.soups().unwrap_or(0), census.unsettled());
    Ok(HuntResults {
        rule: census.rule(),
        soups,
        unsettled,
        kinds: tallies.len(),
        specimens,
        halt: None,
    })
}
