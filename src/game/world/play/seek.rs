//! Going to another generation in leaps, so that the way can be shown and given up.

use std::{sync::Arc, time::Instant};

use voxlife::life::Universe;

use crate::game::world::{
    state::World,
    trail::{Trail, Wanted},
    viewport::Area,
};

/// The world's present stays as it is until the seek arrives.
pub struct Seek {
    pub target: u64,
    from: u64,
    pub started: Instant,
    pub walker: Universe,
    /// What will stand behind the target.
    pub trail: Trail,
}

impl Seek {
    /// `length` is that of the trail.
    pub fn new(
        world: &World,
        target: u64,
        area: Area,
        wanted: Wanted,
        length: u64,
        started: Instant,
    ) -> Self {
        let needed = target.saturating_sub(length - 1);
        let nearest = world.timeline.nearest(needed);
        let present_is_nearer = (nearest.generation()..=needed).contains(&world.now.generation());
        let walker = if present_is_nearer { world.now.clone() } else { nearest.clone() };

        Self {
            target,
            started,
            from: walker.generation(),
            trail: Trail::new(&walker, area, wanted),
            walker,
        }
    }

    pub fn has_arrived(&self) -> bool {
        self.walker.generation() >= self.target
    }

    /// Says whether the step left a copy behind, as `Timeline::advance` does.
    pub fn step(&mut self, world: &mut World) -> bool {
        let at_most = self.trail.longest_leap(&self.walker, self.target - self.walker.generation());
        let from = self.walker.generation();
        let took_memory = Arc::make_mut(&mut world.timeline).advance(&mut self.walker, at_most);
        self.trail.push(&self.walker, self.walker.generation() - from);
        took_memory
    }

    pub fn share(&self) -> f32 {
        (self.walker.generation() - self.from) as f32 / (self.target - self.from).max(1) as f32
    }
}
