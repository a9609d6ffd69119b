//! The soup search. Soups are numbered, and a census always holds the first so many, so it does
//! not depend on the threads.

use std::sync::atomic::{AtomicU64, Ordering};

use rayon::prelude::*;

use super::{
    Census, CensusError, Soups,
    follower::{Follower, Patience},
    soups::Sower,
};
use crate::{
    formats::code,
    life::{Cell, Symmetry, turned},
};

/// Soups that a thread takes at a time.
const HANDFUL: u64 = 8;
/// If none of the first so many settles, the search ends.
const TRIAL: u64 = 256;
/// Soups between two looks at the whole census.
const ROUND: u64 = 1 << 15;

/// Why a hunt cannot go on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Halt {
    /// Not one of the first soups settled.
    #[error(
        "all of the first {TRIAL} soups exploded or never settled; smaller or thinner ones may settle"
    )]
    NothingSettles,
    /// The census holds all the different objects that it may.
    #[error("the census is full: nearly every soup leaves something new")]
    Full,
}

/// A search through soups, on the current rayon thread pool.
pub struct Hunt {
    soups: Soups,
    sower: Sower,
    census: Census,
    /// The cells of the census's objects.
    cells: u64,
    followers: Vec<Follower>,
}

impl Hunt {
    const MOST_CELLS: u64 = 8_000_000;

    /// A search that has run no soup yet.
    pub fn new(soups: Soups) -> Result<Self, CensusError> {
        let mut census = Census::new(soups.rule, soups.is_flat)?;
        if soups.region.is_some_and(|side| !(1..=soups.longest_side()).contains(&side)) {
            return Err(CensusError::Side(soups.longest_side()));
        }
        census.searches.push((soups.explicit(), 0));
        Ok(Self { soups, sower: Sower::new(soups), census, cells: 0, followers: Vec::new() })
    }

    /// What has been found so far.
    pub fn census(&self) -> &Census {
        &self.census
    }

    /// Goes on until `total` soups have been run in all, or until `stop` says so.
    pub fn search(&mut self, total: u64, stop: &(dyn Fn() -> bool + Sync)) -> Result<(), Halt> {
        loop {
            let done = self.census.searches[0].1;
            if done >= total || stop() {
                return Ok(());
            } else if done == TRIAL && self.census.unsettled == TRIAL {
                return Err(Halt::NothingSettles);
            } else if self.cells > Self::MOST_CELLS {
                return Err(Halt::Full);
            }
            // Rounds start short, since a rule may leave large objects.
            let end = (done + 1).next_power_of_two().max(TRIAL).min((done / ROUND + 1) * ROUND);
            self.run(done, end.min(total), stop);
        }
    }

    fn run(&mut self, first: u64, end: u64, stop: &(dyn Fn() -> bool + Sync)) {
        let Soups { rule, is_flat, .. } = self.soups;
        self.followers.resize_with(rayon::current_num_threads(), || Follower::new(rule, is_flat));
        let next = AtomicU64::new(first);
        let empty = Census {
            searches: Vec::new(),
            unsettled: 0,
            tallies: Default::default(),
            ..self.census
        };
        let parts: Vec<Census> = (self.followers.par_iter_mut().with_max_len(1))
            .map(|follower| {
                let mut census = empty.clone();
                let mut cells = Vec::new();
                while !stop()
                    && let from = next.fetch_add(HANDFUL, Ordering::Relaxed)
                    && from < end
                {
                    for number in from..end.min(from + HANDFUL) {
                        self.sower.sow(number, &mut cells);
                        match follower.follow(&cells, patience(&cells, is_flat), &|| false) {
                            Ok(groups) => census.count(&groups, Some(number)),
                            Err(_) => census.unsettled += 1,
                        }
                    }
                }
                census
            })
            .collect();
        self.census.searches[0].1 = next.into_inner().min(end);
        for part in parts {
            self.census.unsettled += part.unsettled;
            part.tallies.into_values().for_each(|tally| self.census.add(tally));
        }
        let mut cells = Vec::new();
        for tally in self.census.tallies.values_mut().filter(|tally| tally.soup.is_none()) {
            self.sower.sow(tally.soup_number.unwrap_or_default(), &mut cells);
            tally.soup =
                Some(code::of_any_cells(&turned(&cells, Symmetry::IDENTITY), rule, is_flat));
            self.cells += tally.object.population() + 20;
        }
    }
}

fn patience(soup: &[Cell], is_flat: bool) -> Patience {
    let cells = soup.len() as u64;
    let (generations, room, work, first_thorough) =
        if is_flat { (50_000, 6000, 300_000, 8192) } else { (2000, 600, 6000, 256) };
    let (population, work) = (room + 4 * cells, work + 20 * cells);
    Patience { generations, population, work, first_thorough, has_last_look: false }
}
