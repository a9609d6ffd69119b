//! A run: a world's generations one after another, with the changes that come from outside.

use voxlife::life::Universe;

use super::blast::Crater;

/// What one leap has done.
pub struct Leap {
    /// It is 0 if a long step of an endless world is still under way.
    pub generations: u64,
    /// If the schedule then changed the world, the craters that this left.
    pub change: Option<Vec<Crater>>,
}

/// What happens to a world besides its rule: a schedule, or a timeline with the user's edits.
pub trait Course {
    /// Moves a world on for a moment, by at most this many generations. It stops at the next
    /// change, and makes it.
    fn leap(&self, world: &mut Universe, at_most: u64) -> Leap;

    /// Moves a world on by this many generations, and says whether it got there. It stops short if
    /// memory runs out, or if `goes_on`, which is asked after each leap, says so.
    fn go_on(
        &self,
        world: &mut Universe,
        mut generations: u64,
        mut goes_on: impl FnMut(&Universe) -> bool,
    ) -> bool {
        while generations > 0 {
            generations = generations.saturating_sub(self.leap(world, generations).generations);
            if !goes_on(world) || world.check_memory().is_err() {
                return false;
            }
        }
        true
    }

    /// A world at generation `from`, and at every this-many-th after it, until it stops short.
    fn run(
        &self,
        mut world: Universe,
        from: u64,
        every: u64,
        mut goes_on: impl FnMut(&Universe) -> bool,
    ) -> impl Iterator<Item = Universe> {
        let gaps =
            [from.saturating_sub(world.generation())].into_iter().chain(std::iter::repeat(every));
        gaps.map_while(move |gap| self.go_on(&mut world, gap, &mut goes_on).then(|| world.clone()))
    }
}
