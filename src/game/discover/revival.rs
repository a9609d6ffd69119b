//! When a world that a blind move has killed is brought back without being asked.

use std::time::{Duration, Instant};

use voxlife::search::Fate;

use crate::game::{
    base::Subject,
    world::{Play, tuning::follows_its_start},
};

/// Long enough to see what the move has done.
const DELAY: Duration = Duration::from_millis(1200);

#[derive(Default)]
pub struct Revival {
    /// The world that is dead, since when, and whether a search has begun.
    dead: Option<(Subject, Instant, bool)>,
    /// The last dead world that was replaced.
    pub replaced: Option<Subject>,
    /// Whoever undoes a revival wants to see worlds die.
    is_declined: bool,
}

impl Revival {
    /// Says, once, that it is time to look for a setting that lives.
    pub fn is_due(&mut self, play: &Play, now: Instant) -> bool {
        let world = play.world();
        self.is_declined |= self.replaced == Some(world.subject());
        let is_wanted = play.last_move.is_blind
            && follows_its_start(play)
            && !(self.is_declined || world.is_flat() || play.history().is_dragging());
        let is_dead = is_wanted
            && match world.evident_fate() {
                Some(Fate::Empty) => true,
                // At range 1, many a rule is meant to fill its box.
                Some(Fate::Full) => world.now.rule().is_wide(),
                _ => false,
            };
        self.dead.take_if(|(subject, ..)| !is_dead || *subject != world.subject());
        if !is_dead {
            return false;
        }
        let (_, since, has_begun) = self.dead.get_or_insert((world.subject(), now, false));
        now >= *since + DELAY && !std::mem::replace(has_begun, true)
    }
}
