//! Going to another generation, a step at a time, so that the way can be shown and given up.

use std::sync::Arc;

use voxlife::life::Universe;

use super::{stack::Stack, world::World};

/// The world's present stays as it is until the seek arrives.
pub(super) struct Seek {
    pub target: u64,
    from: u64,
    pub walker: Universe,
    /// The time stack that will stand under the target.
    pub stack: Option<Stack>,
}

impl Seek {
    /// `layers` is the time stack's capacity, if it is shown.
    pub fn new(world: &World, target: u64, layers: Option<usize>) -> Self {
        let needed = target.saturating_sub(layers.map_or(0, |layers| layers as u64 - 1));
        let nearest = world.timeline.nearest(needed);
        let present_is_nearer = (nearest.generation()..=needed).contains(&world.now.generation());
        let walker = if present_is_nearer { world.now.clone() } else { nearest.clone() };
        let stack = layers.and_then(|_| Stack::of(walker.grid()).ok());
        Self { target, from: walker.generation(), walker, stack }
    }

    pub fn has_arrived(&self) -> bool {
        self.walker.generation() >= self.target
    }

    /// Says whether the step left a copy behind, as `Timeline::advance` does.
    pub fn step(&mut self, world: &mut World) -> bool {
        let took_memory = Arc::make_mut(&mut world.timeline).advance(&mut self.walker);
        if let Some(stack) = &mut self.stack {
            stack.push(self.walker.grid());
        }
        took_memory
    }

    pub fn share(&self) -> f32 {
        (self.walker.generation() - self.from) as f32 / (self.target - self.from).max(1) as f32
    }
}
