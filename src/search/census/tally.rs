//! Counts of objects, and adding them up.

use std::{collections::HashMap, sync::Arc};

use super::Soups;
use crate::{
    life::{Neighbourhood, Rule, SizeError},
    search::Object,
};

/// Why a census cannot be taken, read or added to another.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum CensusError {
    /// All of endless space would come alive.
    #[error("{0} has birth on 0, which fills endless space, so it has no separate objects")]
    BirthOnZero(Rule),
    /// The rule's range is too long for 3D.
    #[error("{}", SizeError::Range(*.0))]
    Range(u32),
    /// Cells in several layers were to run in 2D.
    #[error("the cells lie in several layers, so they cannot run in 2D")]
    NotFlat,
    /// The start has more than [`Ending::MOST_CELLS`](super::Ending::MOST_CELLS).
    #[error("there are too many cells: the limit for a census is 8,000,000")]
    TooManyCells,
    /// A soup's side is not from 1 to this.
    #[error("the side of a soup must be from 1 to {0}")]
    Side(u32),
    /// Two censuses differ in their rule or their dimensions, which are given in words.
    #[error("it is a census of {1}, and the others are of {0}")]
    Unlike(String, String),
    /// Two censuses hold soups of the same series.
    #[error("it counts the soups of seed {0} a second time; give each search its own seed")]
    SameSoups(u64),
    /// Some text is no census of soups, for this reason.
    #[error("it is not a census of soups: {0}")]
    Unreadable(String),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Tally {
    pub object: Arc<Object>,
    pub count: u64,
    /// The first soup that gave one, as a code that opens as a pattern.
    pub soup: Option<String>,
    pub(super) soup_number: Option<u64>,
}

/// The objects that one start, or many soups, ended as.
#[derive(Clone, Debug, PartialEq)]
pub struct Census {
    pub(super) rule: Rule,
    pub(super) is_flat: bool,
    /// Each series, with how many of its first soups were run.
    pub(super) searches: Vec<(Soups, u64)>,
    pub(super) unsettled: u64,
    pub(super) tallies: HashMap<String, Tally>,
}

impl Census {
    pub(super) fn new(rule: Rule, is_flat: bool) -> Result<Self, CensusError> {
        if rule.birth().contains(0) {
            return Err(CensusError::BirthOnZero(rule));
        }
        let range = rule.range();
        if !is_flat && range > Neighbourhood::LONGEST_DEEP_RANGE {
            return Err(CensusError::Range(range));
        }
        Ok(Self { rule, is_flat, searches: Vec::new(), unsettled: 0, tallies: HashMap::new() })
    }

    pub fn rule(&self) -> Rule {
        self.rule
    }

    pub fn is_flat(&self) -> bool {
        self.is_flat
    }

    /// The number of soups, unless it is the census of one given start.
    pub fn soups(&self) -> Option<u64> {
        self.searches.iter().map(|(_, count)| *count).reduce(u64::saturating_add)
    }

    /// The starts that were given up on. Their objects are not counted.
    pub fn unsettled(&self) -> u64 {
        self.unsettled
    }

    /// Each object, the commonest first.
    pub fn tallies(&self) -> Vec<&Tally> {
        let mut all: Vec<_> = self.tallies.values().collect();
        all.sort_by_key(|tally| (!tally.count, tally.object.population(), tally.object.code()));
        all
    }

    pub(super) fn count(&mut self, object: &Arc<Object>, soup_number: Option<u64>) {
        match self.tallies.get_mut(object.code()) {
            Some(tally) => tally.count += 1,
            None => self.add(Tally { object: object.clone(), count: 1, soup: None, soup_number }),
        }
    }

    pub(super) fn add(&mut self, tally: Tally) {
        match self.tallies.get_mut(tally.object.code()) {
            Some(known) => {
                known.count = known.count.saturating_add(tally.count);
                known.soup_number = known.soup_number.min(tally.soup_number);
            }
            None => {
                self.tallies.insert(tally.object.code().into(), tally);
            }
        }
    }

    /// Adds a census of other soups under the same rule.
    pub fn merge(&mut self, other: Self) -> Result<(), CensusError> {
        let words =
            |census: &Self| format!("{} in {}D", census.rule, if census.is_flat { 2 } else { 3 });
        if (self.rule, self.is_flat) != (other.rule, other.is_flat) {
            return Err(CensusError::Unlike(words(self), words(&other)));
        }
        let is_counted = |soups: &Soups| self.searches.iter().any(|(known, _)| known == soups);
        if let Some((soups, _)) = other.searches.iter().find(|(soups, _)| is_counted(soups)) {
            return Err(CensusError::SameSoups(soups.seed));
        }
        self.searches.extend(other.searches);
        self.unsettled = self.unsettled.saturating_add(other.unsettled);
        other.tallies.into_values().for_each(|tally| self.add(tally));
        Ok(())
    }
}
