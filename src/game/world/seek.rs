//! Going to another generation, a step at a time, so that the way can be shown and given up.

use std::sync::Arc;

use voxlife::life::Universe;

use super::{
    state::World,
    trail::{Trail, Wanted},
};

/// In cells. A smaller world gains nothing, and its chart would lose detail.
const WORTH_SKIPPING: u64 = 1 << 22;

/// The world's present stays as it is until the seek arrives.
pub struct Seek {
    pub target: u64,
    from: u64,
    pub walker: Universe,
    /// What will stand behind the target.
    pub trail: Trail,
}

impl Seek {
    /// `length` is that of the trail.
    pub fn new(world: &World, target: u64, wanted: Wanted, length: u64) -> Self {
        let needed = target.saturating_sub(length - 1);
        let nearest = world.timeline.nearest(needed);
        let present_is_nearer = (nearest.generation()..=needed).contains(&world.now.generation());
        let walker = if present_is_nearer { world.now.clone() } else { nearest.clone() };
        Self {
            target,
            from: walker.generation(),
            trail: Trail::from(walker.grid(), wanted),
            walker,
        }
    }

    pub fn has_arrived(&self) -> bool {
        self.walker.generation() >= self.target
    }

    /// Says whether the step left a copy behind, as `Timeline::advance` does.
    pub fn step(&mut self, world: &mut World) -> bool {
        if self.trail.length == 1 && self.walker.size().cells() >= WORTH_SKIPPING {
            let before_target = self.target - self.walker.generation() - 1;
            world.timeline.skip(&mut self.walker, before_target);
        }
        let took_memory = Arc::make_mut(&mut world.timeline).advance(&mut self.walker);
        self.trail.push(self.walker.grid());
        took_memory
    }

    pub fn share(&self) -> f32 {
        (self.walker.generation() - self.from) as f32 / (self.target - self.from).max(1) as f32
    }
}
