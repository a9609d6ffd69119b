//! A search for rules worth a look, after MAP-Elites: it keeps the best find of each niche, and
//! breeds from them all, so that no one sort crowds out the rest.

use std::collections::BTreeMap;

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};
use rayon::prelude::*;

use super::{
    breeding::Breeder,
    find::Find,
    judge::{judge, judge_building},
};
use crate::life::{Description, Edges, Grid, Preset, Region, Rule, Setup, Site, Size};

/// A round's tries all see the same archive, which makes them independent of the thread count.
const ROUND: u64 = 16;
const LEAST_SCORE: f64 = 0.3;

type Signal<'a> = &'a (dyn Fn() -> bool + Sync);

/// A search that goes on for as long as it is asked to.
pub struct Explorer {
    breeder: Breeder,
    /// Its size and edges are those of every try.
    world: Setup,
    /// Each with whether it is living.
    parents: Vec<(Setup, bool)>,
    /// Whether only relatives of the parents are wanted.
    keeps_to_family: bool,
    only_living: bool,
    /// On a plot, the floor area that is wanted, in the plot's units.
    floor_area: Option<f64>,
    known: Vec<Rule>,
    archive: BTreeMap<(String, [u8; 5]), Find>,
    tried: u64,
}

impl Explorer {
    /// A search of all rules in worlds of this size. Without `edges` it tries both.
    pub fn new(size: Size, edges: Option<Edges>, seed: u64) -> Self {
        let usual = Preset::default_for(size).setup(0);
        let world = Setup { size, edges: edges.unwrap_or_default(), ..usual };
        let fitted = |(mut parent, is_living): (Setup, bool)| {
            if let Region::Centre(side) = &mut parent.soup.region {
                *side += (parent.size.width() + size.width()) % 2;
            }
            let fitted = Setup { size, edges: edges.unwrap_or(parent.edges), site: None, ..parent };
            // A smaller world needs a shorter range to show as much.
            let range = parent.rule.range();
            let shorter = (range * size.width()).div_ceil(parent.size.width()).max(3);
            (fitted.at_range(range.min(shorter)).unwrap_or(fitted), is_living)
        };
        let suited = ancestors().filter(|(parent, _)| parent.size.is_flat() == size.is_flat());
        let parents: Vec<_> = suited.map(fitted).collect();
        let presets = Preset::all().iter().map(Preset::rule);
        Self {
            breeder: Breeder {
                random: Xoshiro256PlusPlus::seed_from_u64(seed),
                keeps_edges: edges.is_some(),
            },
            world,
            known: parents.iter().map(|(parent, _)| parent.rule).chain(presets).collect(),
            parents,
            keeps_to_family: false,
            only_living: false,
            floor_area: None,
            archive: BTreeMap::new(),
            tried: 0,
        }
    }

    /// The same search, inside a site.
    pub fn in_site(mut self, site: Option<&Site>) -> Self {
        self.world.site = site.map(|site| site.stretched(self.world.size));
        for (parent, _) in &mut self.parents {
            parent.site.clone_from(&self.world.site);
        }
        self
    }

    /// A search among the relatives of one setup, in its world.
    pub fn around(parent: Setup, seed: u64) -> Self {
        let all = Self::new(parent.size, Some(parent.edges), seed);
        let site = parent.site.clone();
        Self {
            known: vec![parent.rule],
            parents: vec![(parent, true)],
            keeps_to_family: true,
            ..all
        }
        .in_site(site.as_ref())
    }

    /// The same search, for living finds alone.
    pub fn only_living(mut self) -> Self {
        self.parents.retain(|&(_, is_living)| is_living);
        Self { only_living: true, ..self }
    }

    /// The same search on a plot, for buildings of about this floor area: in m², or in ft² if the
    /// plot is in feet or inches.
    pub fn near_floor_area(self, area: Option<f64>) -> Self {
        let share = self.world.site.as_ref().map_or(1.0, |site| site.unit().for_buildings().1);
        Self { floor_area: area.map(|area| area / (share * share)), ..self }
    }

    /// On a plot, the search is for buildings.
    fn plot(&self) -> Option<&Site> {
        self.world.site.as_ref().filter(|site| site.is_building_plot())
    }

    /// The percentage of the plot that the wanted floor area takes.
    fn wanted_percent(&self) -> Option<f64> {
        let site = self.plot()?;
        let ([x, y, _], cells) =
            (site.plot()?.pitch, site.open_cells().map_or(site.size().cells(), Grid::population));
        Some(100.0 * self.floor_area? / (x * y * cells as f64))
    }

    pub fn tried(&self) -> u64 {
        self.tried
    }

    fn candidate(&mut self) -> Setup {
        if self.plot().is_some() {
            let like = self
                .parents
                .first()
                .filter(|_| self.keeps_to_family)
                .map_or(&self.world, |(parent, _)| parent);
            return self.breeder.building(like, self.wanted_percent(), self.keeps_to_family);
        }
        let Self { breeder, parents, archive, .. } = self;
        let source = breeder.random.random_range(0..10);
        let found = breeder.random.random_range(0..archive.len().max(1));
        match archive.values().nth(found) {
            Some(find) if source < 2 => breeder.child(&find.setup),
            _ if parents.is_empty() || source == 9 && !self.keeps_to_family => {
                breeder.stranger(&self.world)
            }
            _ => {
                let mut child = breeder.pick(parents).0;
                // A family that has shown nothing yet is searched further out.
                let reach = if archive.is_empty() { (self.tried / 128).min(3) } else { 0 };
                for _ in 0..=breeder.random.random_range(0..=reach) {
                    child = breeder.child(&child);
                }
                child
            }
        }
    }

    fn wants(&self, find: &Find) -> bool {
        let rival = self.archive.get(&find.niche());
        find.score > rival.map_or(LEAST_SCORE, |rival| rival.score)
            && (find.sort.is_living() || !self.only_living || find.stance.is_some())
    }

    /// Makes this many more tries on the current rayon pool, unless `stop` says otherwise.
    pub fn search(&mut self, tries: u64, stop: Signal) {
        self.run(tries, stop, stop);
    }

    /// Begins tries until it is `enough`, and finishes those unless `stop` says otherwise. On a slow
    /// machine a good try outlasts a short search, so cutting it off would find nothing.
    pub fn search_until(&mut self, enough: Signal, stop: Signal) {
        self.run(u64::MAX, &|| enough() || stop(), stop);
    }

    fn run(&mut self, tries: u64, enough: Signal, stop: Signal) {
        let end = self.tried.saturating_add(tries);
        while self.tried < end && !enough() {
            let count = ROUND.min(end - self.tried);
            let round: Vec<Setup> = (0..count).map(|_| self.candidate()).collect();
            let wanted = |find: &Find| self.wants(find);
            let attempt = |setup: &Setup| {
                if self.plot().is_some() {
                    return judge_building(setup, self.floor_area);
                }
                let trial =
                    Some(setup.for_trial()).filter(|trial| !self.known.contains(&trial.rule))?;
                let find = judge(&trial, &wanted, stop)?;
                // A large world is tried small first, and then confirmed as it is.
                if trial == *setup { Some(find) } else { judge(setup, &wanted, stop) }
            };
            let begun = round.par_iter().with_max_len(1).filter(|_| !enough());
            let finds: Vec<Find> = begun.filter_map(attempt).collect();
            for find in finds {
                if self.wants(&find) {
                    self.archive.insert(find.niche(), find);
                }
            }
            self.tried += count;
        }
    }

    /// The best find with another rule than these, and as far as possible with another look and
    /// name. While there are such, at least every second one has two states, and five in six
    /// stand free of the walls.
    pub fn best_beside(&self, chosen: &[Find]) -> Option<Find> {
        let is_plain = |find: &Find| find.setup.rule.states() == 2;
        let wants_plain = chosen.iter().filter(|find| is_plain(find)).count() * 2 <= chosen.len();
        let at_walls = chosen.iter().filter(|find| !find.traits.stands_free).count();
        let wants_free = (at_walls + 1) * 6 > chosen.len() + 1;
        let worth = |find: &Find| {
            let kin = chosen.iter().filter(|other| other.sort == find.sort);
            let unlikeness =
                |other: &Find| 1.0 - 0.65 * (-other.traits.distance(&find.traits) * 1.5).exp();
            let is_namesake = chosen.iter().any(|other| other.name() == find.name());
            let is_suited = is_plain(find) || !wants_plain;
            let has_room = find.traits.stands_free || !wants_free || find.stance.is_some();
            ((has_room, is_suited, !is_namesake), kin.map(unlikeness).product::<f64>() * find.score)
        };
        // Buildings differ most by their starts.
        let is_same = |a: &Find, b: &Find| {
            a.setup.rule == b.setup.rule && (a.stance.is_none() || a.setup == b.setup)
        };
        let is_new = |find: &&Find| chosen.iter().all(|other| !is_same(find, other));
        let ranked = self.archive.values().filter(is_new).map(|find| (worth(find), find.clone()));
        ranked
            .max_by(|(a, _), (b, _)| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)))
            .map(|(_, find)| find)
    }

    /// Up to this many finds, each the best beside those before it.
    pub fn finds(&self, count: usize) -> Vec<Find> {
        let mut chosen = Vec::new();
        while let Some(next) = self.best_beside(&chosen).filter(|_| chosen.len() < count) {
            chosen.push(next);
        }
        chosen
    }
}

/// Finds of long searches, chosen by their pictures, and whether each is living and no form. A short
/// search breeds from them.
fn ancestors() -> impl Iterator<Item = (Setup, bool)> {
    let lines = include_str!("ancestors.txt").lines().filter_map(|line| line.split_once(' '));
    lines.map(|(kind, flags)| {
        let setup = flags.parse::<Description>().ok().and_then(|world| world.setup());
        (setup.expect("every search reads them"), kind == "living")
    })
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicU32, Ordering};

    use rayon::ThreadPoolBuilder;

    use super::*;

    #[test]
    fn searches_that_are_each_shorter_than_a_try_still_find_a_rule() {
        let mut explorer = Explorer::new("64x64".parse().unwrap(), None, 1).only_living();
        ThreadPoolBuilder::new().num_threads(1).build().unwrap().install(|| {
            for _ in 0..300 {
                // The time is up as soon as one try has begun.
                let asked = AtomicU32::new(0);
                explorer.search_until(&|| asked.fetch_add(1, Ordering::Relaxed) >= 2, &|| false);
            }
        });
        assert_eq!(explorer.tried(), 300 * ROUND);
        assert!(explorer.best_beside(&[]).is_some());
    }
}
