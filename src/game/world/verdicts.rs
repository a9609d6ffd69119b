//! Noticing what becomes of the world.

use std::collections::HashSet;

use voxlife::{
    life::{Edges, Verdict, Watch},
    search::{Fate, covers_walls},
};

use super::{
    state::{Source, World},
    trail::WORTH_LEAPING,
};
use crate::game::base::Progress;

/// A world that dies or floods within this many generations of a change did so "at once".
const AT_ONCE: u64 = 40;

impl World {
    /// Whether it is a pattern that has yet to touch a dead edge.
    fn is_new_to_edges(&self) -> bool {
        !self.touched_edge && self.source.loaded().is_some_and(|loaded| loaded.soup.is_none())
    }

    fn is_flying(&self) -> bool {
        matches!(self.verdict, Some(Verdict::Spaceship { .. }))
    }

    /// The same verdict from its true first generation, which leaps may have passed over.
    fn dated(&self, mut verdict: Verdict) -> Verdict {
        let (job, mut back) = (Progress::default(), 8);
        loop {
            let from = verdict.since().saturating_sub(back).max(self.timeline.last_change());
            let mut watch = Watch::default();
            let run = self.timeline.replay_while(from, &job);
            let mut run = run.take_while(|then| then.generation() <= self.now.generation());
            match run.find_map(|then| watch.observe(&then)) {
                Some(earlier) if earlier.since() < verdict.since() => verdict = earlier,
                _ => return verdict,
            }
            back *= 2;
        }
    }

    fn is_at_edge(&self) -> bool {
        let size = self.now.size();
        self.now.edges() == Edges::Dead
            && self.now.grid().bounds().is_some_and(|cells| cells.touches_rim(size))
    }

    /// The verdict, once the present has reached it.
    pub fn verdict_now(&self) -> Option<Verdict> {
        // A world that was cleared for drawing has not died.
        let is_blank = |verdict: &Verdict| {
            matches!((verdict, &self.source), (Verdict::Extinct { since: 0 }, Source::Drawn))
        };
        self.verdict
            .filter(|verdict| verdict.since() <= self.now.generation() && !is_blank(verdict))
    }

    /// What has become of it, where that is plain to see. No forecast may say otherwise.
    pub fn evident_fate(&self) -> Option<Fate> {
        match self.verdict_now() {
            Some(Verdict::Extinct { .. }) => Some(Fate::Empty),
            _ if self.advice(self.now.population()).is_some() => Some(Fate::Full),
            Some(Verdict::Still { .. })
                if !self.now.is_endless() && covers_walls(self.now.grid()) =>
            {
                Some(Fate::Closed)
            }
            Some(Verdict::Still { .. }) => Some(Fate::Frozen),
            _ => None,
        }
    }

    /// Words for a world that is empty or has flooded.
    pub fn advice(&self, population: u64) -> Option<&'static str> {
        let changed =
            self.timeline.edits().rfind(|&edit| edit <= self.now.generation()).unwrap_or(0);
        let cells = self.now.size().cells();
        let before =
            self.timeline.populations().iter().rfind(|(generation, _)| *generation <= changed);
        let grew = before.is_some_and(|&(_, before)| {
            population.saturating_mul(2) > before.saturating_mul(3)
                || population.saturating_mul(10) > cells * 9 && population > before
        });
        // A form under a wide rule may swell past a half for a step, and then thin again.
        let is_flooded =
            population.saturating_mul(10) > cells * if self.now.rule().is_wide() { 9 } else { 5 };
        match (self.verdict_now(), &self.source) {
            (Some(Verdict::Extinct { since }), Source::Random(_))
                if (1..=AT_ONCE).contains(&since.saturating_sub(changed)) =>
            {
                Some("Everything died at once.")
            }
            (Some(Verdict::Extinct { .. }), _) => Some("The world is empty."),
            _ if self.now.is_endless() => None,
            _ if grew && is_flooded && self.now.generation() - changed <= AT_ONCE * 10 => {
                Some("The world has flooded.")
            }
            _ => None,
        }
    }
}

/// Follows one world from its last change.
#[derive(Default)]
pub struct Watcher {
    watch: Watch,
    /// The latest generation that the watch has been shown.
    watched: Option<u64>,
    /// The populations after the last leaps, and every such row of them so far. A watch needs each
    /// generation, so leaps end once a row comes again.
    populations: [u64; 3],
    rows: HashSet<[u64; 3]>,
    may_have_settled: bool,
}

/// What one look at the world brought.
#[derive(Default)]
pub struct News {
    /// Whether a loaded pattern has just touched a dead edge for the first time.
    pub touched_edge: bool,
    /// Whether stepping has just led to a verdict.
    pub verdict: bool,
}

impl Watcher {
    /// Forgets the verdict of a world that has just been changed.
    pub fn anew(world: &mut World) -> Self {
        world.verdict = None;
        // A pattern that starts at an edge was made for its box.
        world.touched_edge |= world.source.loaded().is_some() && world.is_at_edge();
        Self::default()
    }

    /// Whether generations may go by unseen, with no verdict and no touch of an edge missed.
    pub fn allows_leaps(&self, world: &World) -> bool {
        let may_touch =
            world.now.edges() == Edges::Dead && (world.is_new_to_edges() || world.is_flying());
        !may_touch && (world.verdict.is_some() || !self.may_have_settled)
    }

    /// Looks at the present, if it is newer than all that the watch has seen.
    pub fn observe(&mut self, world: &mut World) -> News {
        let mut news = News::default();
        let generation = world.now.generation();
        if self.watched >= Some(generation) {
            return news;
        }
        if self.watched.replace(generation).is_some_and(|last| generation - last > 1) {
            self.populations = [self.populations[1], self.populations[2], world.now.population()];
            if self.rows.len() as u64 > Watch::LONGEST_PERIOD {
                self.rows.clear();
            }
            self.may_have_settled |= !self.rows.insert(self.populations);
        }
        let (is_new_to_edges, is_flying) = (world.is_new_to_edges(), world.is_flying());
        if (is_new_to_edges || is_flying) && world.is_at_edge() {
            world.touched_edge = true;
            world.verdict.take_if(|_| is_flying);
            news.touched_edge = is_new_to_edges;
        }
        let last_change = world.timeline.last_change();
        if world.verdict.is_none() && generation >= last_change {
            let has_leapt = !self.rows.is_empty()
                && !world.now.is_endless()
                && world.now.size().cells() >= WORTH_LEAPING;
            let verdict = self.watch.observe(&world.now);
            world.verdict = verdict.map(|late| if has_leapt { world.dated(late) } else { late });
            news.verdict = world.verdict.is_some() && generation > last_change;
        }
        news
    }
}
