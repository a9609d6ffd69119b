//! Any generation of a snapshot's timeline, for a film. It keeps no more than one.

use anyhow::Result;
use voxlife::life::Universe;

use super::snapshot::Snapshot;
use crate::game::{
    base::{Progress, Revision},
    world::{
        blast::Crater,
        play::Drawn,
        run::Course,
        trail::{Trail, Wanted},
        viewport::ViewportMove,
    },
};

pub struct Replay {
    shown: Snapshot,
    wanted: Wanted,
    walk: Option<(Universe, Trail)>,
}

impl Replay {
    /// `aspect` is the film's width over its height.
    pub fn new(mut of: Snapshot, wanted: Wanted, aspect: f64) -> Result<Self> {
        of.world.viewport.take(ViewportMove::Aspect(aspect));
        of.world.viewport.aim(&of.world.now, false, false, None);
        Wanted { ages: false, ..wanted }.check(of.world.view.size())?;
        Ok(Self { shown: of, wanted, walk: None })
    }

    /// The snapshot as it is at a generation. `None` once the job is cancelled.
    pub fn at(&mut self, generation: u64, job: &Progress) -> Option<Snapshot> {
        let timeline = self.shown.world.timeline.clone();
        let generation = generation.max(timeline.first());
        if self.walk.as_ref().is_some_and(|(now, _)| now.generation() == generation) {
            return Some(self.shown.clone());
        }
        self.walk.take_if(|(now, _)| now.generation() > generation);
        let (now, trail) = self.walk.get_or_insert_with(|| {
            let area = self.shown.world.viewport.area;
            let length = Trail::new(&self.shown.world.now, area, self.wanted).length;
            let start = if length == 1 && self.shown.world.now.generation() == generation {
                &self.shown.world.now
            } else {
                timeline.nearest(generation.saturating_sub(length - 1))
            };
            (start.clone(), Trail::new(start, area, self.wanted))
        });
        while now.generation() < generation {
            if job.is_cancelled() {
                return None;
            }
            let leap = timeline.leap(now, trail.longest_leap(now, generation - now.generation()));
            for crater in leap.change.into_iter().flatten() {
                let known = &mut self.shown.world.craters;
                let is_same = |other: &Crater| {
                    other.generation() == crater.generation() && other.balls == crater.balls
                };
                if !known.iter().any(is_same) {
                    known.push(crater);
                }
            }
            now.check_memory().ok()?;
            trail.push(now, leap.generations);
        }
        let world = &mut self.shown.world;
        let past = world
            .timeline
            .foot_of_stack(generation, trail.length)
            .filter(|_| trail.stack.is_some());
        let needs_another_trail =
            world.viewport.aim(now, true, trail.length > 1, past) && trail.length > 1;
        world.now = now.clone();
        if needs_another_trail {
            self.walk = None;
            let follows = std::mem::take(&mut world.viewport.follows);
            let snapshot = self.at(generation, job);
            self.shown.world.viewport.follows = follows;
            return snapshot;
        }
        let drawn = Drawn::of(now, &world.viewport, world.next.is_some());
        (world.view, world.next) = (drawn.view, drawn.next);
        (world.population, world.whole_population) = (now.population(), drawn.population);
        world.drawn = Revision::new();
        world.stack = trail.stack.clone().map(Vec::from);
        world.ages = trail.ages.clone();
        Some(self.shown.clone())
    }
}
