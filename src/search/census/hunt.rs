//! The soup search. Soups are numbered, and a census always holds the first so many, so it does
//! not depend on the threads.

use std::sync::{
    Arc,
    atomic::{AtomicU64, Ordering},
};

use rayon::prelude::*;

use super::{
    Census, CensusError, Soups, Unsettled,
    follower::{Follower, Patience},
    soups::SoupMaker,
};
use crate::{
    formats::code,
    life::{Cell, Rule, Symmetry, turned},
    search::{Object, objects::Group},
};

/// Soups that a thread takes at a time.
const HANDFUL: u64 = 8;
/// If none of the first so many settles, the search ends.
const TRIAL: u64 = 256;
/// Soups between two looks at the whole census.
const ROUND: u64 = 1 << 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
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

/// What one thread found in a round, with the soups' numbers.
#[derive(Default)]
struct ThreadFinds {
    objects: Vec<(u64, Arc<Object>)>,
    unsettled: Vec<u64>,
    stopped_at: Option<u64>,
}

/// A search through soups, on the current rayon thread pool.
pub struct Hunt {
    soups: Soups,
    soup_maker: SoupMaker,
    census: Census,
    /// The cells of the census's objects.
    cells: u64,
    followers: Vec<Follower>,
}

impl Hunt {
    const MOST_CELLS: u64 = 8_000_000;

    pub fn new(soups: Soups) -> Result<Self, CensusError> {
        let mut census = Census::new(soups.rule, soups.is_flat)?;
        if soups.region.is_some_and(|side| !(1..=soups.longest_side()).contains(&side)) {
            return Err(CensusError::Side(soups.longest_side()));
        }
        census.searches.push((soups.explicit(), 0));
        Ok(Self {
            soups,
            soup_maker: SoupMaker::new(soups),
            census,
            cells: 0,
            followers: Vec::new(),
        })
    }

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
        let parts: Vec<ThreadFinds> = (self.followers.par_iter_mut().with_max_len(1))
            .map(|follower| {
                let mut part = ThreadFinds::default();
                let mut cells = Vec::new();
                while let from = next.fetch_add(HANDFUL, Ordering::Relaxed)
                    && from < end
                {
                    for number in from..end.min(from + HANDFUL) {
                        self.soup_maker.fill(number, &mut cells);
                        match follower.follow(&cells, patience(&cells, rule, is_flat), stop) {
                            Ok(groups) => part.objects.extend(
                                groups
                                    .iter()
                                    .flat_map(Group::objects)
                                    .map(|object| (number, object.clone())),
                            ),
                            Err(Unsettled::Stopped) => {
                                return ThreadFinds { stopped_at: Some(number), ..part };
                            }
                            Err(_) => part.unsettled.push(number),
                        }
                    }
                }
                part
            })
            .collect();
        // Soups after one that was stopped are left out, and run again if the search goes on.
        let done = parts.iter().filter_map(|part| part.stopped_at).fold(end, u64::min);
        self.census.searches[0].1 = done;
        let mut objects: Vec<_> = parts.iter().flat_map(|part| &part.objects).collect();
        objects.sort_by_key(|(number, _)| *number);
        for (number, object) in objects.into_iter().take_while(|(number, _)| *number < done) {
            self.census.count(object, Some(*number));
        }
        let unsettled = parts.iter().flat_map(|part| &part.unsettled);
        self.census.unsettled += unsettled.filter(|&&number| number < done).count() as u64;
        let mut cells = Vec::new();
        for tally in self.census.tallies.values_mut().filter(|tally| tally.soup.is_none()) {
            self.soup_maker.fill(tally.soup_number.unwrap_or_default(), &mut cells);
            tally.soup =
                Some(code::of_any_cells(&turned(&cells, Symmetry::IDENTITY), rule, is_flat));
            self.cells += tally.object.population() + 20;
        }
    }
}

fn patience(soup: &[Cell], rule: Rule, is_flat: bool) -> Patience {
    let cells = soup.len() as u64;
    if rule.is_wide() {
        let (population, work) = (100 + 6 * cells, 20_000 + 20 * cells);
        return Patience {
            generations: 1100,
            population,
            work,
            first_thorough: 128,
            has_last_look: false,
        };
    }
    let (generations, room, work, first_thorough) =
        if is_flat { (50_000, 6000, 300_000, 8192) } else { (2000, 600, 6000, 256) };
    let (population, work) = (room + 4 * cells, work + 20 * cells);
    Patience { generations, population, work, first_thorough, has_last_look: false }
}
