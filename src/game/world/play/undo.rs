//! Undo and redo, and the memory budget that they share with the timeline.

use std::{
    collections::{HashSet, VecDeque},
    mem,
    sync::Arc,
};

use crate::game::base::WorldId;
use crate::game::world::state::{World, Worlds};

const BUDGET: usize = 256 << 20;
/// Each step of undo also holds a chart's worth of numbers.
const MOST_STEPS: usize = 1000;
/// Below this many copies scrubbing gets slow, so old undo steps go first.
const COMFORTABLE_COPIES: usize = 6;

#[derive(Clone, Copy, Default, PartialEq)]
enum Gesture {
    #[default]
    None,
    /// Steps and jumps in a row are one step of undo.
    Travel,
    /// A drag that has changed nothing yet.
    Held,
    Dragging,
}

pub struct History {
    undo: VecDeque<Worlds>,
    redo: VecDeque<Worlds>,
    gesture: Gesture,
    travelled_while_held: bool,
    pub budget: usize,
    /// The world whose losses have been mentioned, and whether they reached its timeline.
    mentioned: Option<(WorldId, bool)>,
}

impl Default for History {
    fn default() -> Self {
        Self {
            undo: VecDeque::new(),
            redo: VecDeque::new(),
            gesture: Gesture::None,
            travelled_while_held: false,
            budget: BUDGET,
            mentioned: None,
        }
    }
}

impl History {
    pub fn can_undo(&self) -> bool {
        !self.undo.is_empty()
    }

    /// The world that undo would bring back.
    pub fn last(&self) -> Option<&World> {
        self.undo.back().map(|worlds| &worlds.shown)
    }

    pub fn can_redo(&self) -> bool {
        !self.redo.is_empty()
    }

    pub fn hold(&mut self, held: bool) {
        self.gesture = match (held, self.gesture) {
            (true, gesture) => {
                self.travelled_while_held = gesture == Gesture::Travel;
                Gesture::Held
            }
            (false, Gesture::Held) if self.travelled_while_held => Gesture::Travel,
            (false, Gesture::Travel) => Gesture::Travel,
            (false, _) => Gesture::None,
        };
    }

    pub fn is_held(&self) -> bool {
        matches!(self.gesture, Gesture::Held | Gesture::Dragging)
    }

    pub fn is_dragging(&self) -> bool {
        self.gesture == Gesture::Dragging
    }

    /// Makes the next change a step of undo of its own, even amid a drag.
    pub fn interrupt(&mut self) {
        if self.gesture == Gesture::Dragging {
            self.gesture = Gesture::Held;
        }
    }

    fn push(&mut self, worlds: &Worlds) {
        self.redo.clear();
        self.undo.push_back(worlds.without_copies());
        if self.undo.len() > MOST_STEPS {
            self.undo.pop_front();
        }
    }

    pub fn remember_change(&mut self, worlds: &Worlds) {
        if self.gesture != Gesture::Dragging {
            self.push(worlds);
        }
        self.gesture = if self.is_held() { Gesture::Dragging } else { Gesture::None };
    }

    pub fn remember_travel(&mut self, worlds: &Worlds) {
        match self.gesture {
            Gesture::None => {
                self.push(worlds);
                self.gesture = Gesture::Travel;
            }
            Gesture::Held if !mem::replace(&mut self.travelled_while_held, true) => {
                self.push(worlds)
            }
            _ => {}
        }
    }

    /// Undoes, or with `forward` redoes. Says whether there was anything to do.
    pub fn swap(&mut self, worlds: &mut Worlds, forward: bool) -> bool {
        let (from, to) = if forward {
            (&mut self.redo, &mut self.undo)
        } else {
            (&mut self.undo, &mut self.redo)
        };
        let Some(other) = from.pop_back() else { return false };
        to.push_back(mem::replace(worlds, other).without_copies());
        self.gesture = Gesture::None;
        true
    }

    /// The memory of all kept generations. The worlds in play are not history, and do not count.
    pub fn bytes(&self, worlds: &Worlds) -> usize {
        let steps = self.undo.iter().chain(&self.redo).chain([worlds]);
        let all = steps.flat_map(Worlds::both);
        let present = |world: &World| {
            let mut kept = world.timeline.kept();
            kept.find(|kept| kept.generation() == world.now.generation()).map(Arc::as_ptr)
        };
        let mut seen: HashSet<_> = worlds.both().filter_map(present).collect();
        let kept = all
            .flat_map(|world| world.timeline.kept())
            .filter(|kept| seen.insert(Arc::as_ptr(kept)));
        kept.map(|kept| kept.bytes()).sum()
    }

    /// Frees memory, cheapest loss first. Returns words for a loss that the user would notice.
    pub fn keep_budget(
        &mut self,
        worlds: &mut Worlds,
        displaced: &mut Vec<World>,
    ) -> Option<String> {
        let mut reached_timeline = None;
        while self.bytes(worlds) > self.budget {
            let timeline = Arc::make_mut(&mut worlds.shown.timeline);

            if timeline.copies() > COMFORTABLE_COPIES
                || self.undo.len() <= 1 && timeline.copies() > 0
            {
                timeline.thin();
            } else if self.undo.pop_front().or_else(|| self.redo.pop_front()).is_some() {
                reached_timeline.get_or_insert(false);
            } else if shorten(worlds, displaced) {
                reached_timeline = Some(true);
            } else {
                break;
            }
        }
        let loss = (worlds.shown.id, reached_timeline?);
        let is_news = self.mentioned.is_none_or(|earlier| loss.1 && earlier != loss);
        self.mentioned = Some(loss).filter(|_| is_news).or(self.mentioned);
        let what = if loss.1 {
            "the earliest generations can no longer be reached"
        } else {
            "the oldest undo steps are forgotten"
        };
        is_news.then(|| format!("History has filled its {} MiB, so {what}.", self.budget >> 20))
    }
}

/// Cuts an end off a timeline, and says whether one could be cut.
fn shorten(worlds: &mut Worlds, displaced: &mut Vec<World>) -> bool {
    let before = worlds.without_copies();
    let forget_start =
        |world: &mut World| Arc::make_mut(&mut world.timeline).forget_start(&world.now);
    let is_shorter = worlds.parked.as_mut().is_some_and(forget_start)
        || forget_start(&mut worlds.shown)
        || Arc::make_mut(&mut worlds.shown.timeline).forget_end(&worlds.shown.now);
    displaced.extend(before.losing(worlds, |_| true));
    is_shorter
}
