//! What a front end sees of the world in play. It shares the game's cells, and never changes.

use std::sync::Arc;

use voxlife::life::{Grid, Universe, Verdict};

use super::{pace::Pace, play::Play, state::Source, timeline::Timeline};
use crate::game::base::{Revision, Subject};

#[derive(Clone)]
pub struct WorldView {
    pub now: Universe,
    pub population: u64,
    pub source: Source,
    pub timeline: Arc<Timeline>,
    /// Changes when the timeline would replay otherwise.
    pub subject: Subject,
    /// Changes when there may be other cells to draw.
    pub drawn: Revision,
    /// Steps taken since the game began.
    pub steps: u64,
    pub pace: Pace,
    pub verdict: Option<Verdict>,
    /// Whether a dead edge had a part in the verdict.
    boxed_in: bool,
    pub advice: Option<&'static str>,
    /// The time stack's generations, oldest first, while it is shown.
    pub stack: Option<Vec<Grid>>,
    /// Six bit planes of each cell's age, while those are counted.
    pub ages: Option<Arc<Vec<u64>>>,
    /// The next generation, while births are shown.
    pub next: Option<Grid>,
    /// The generation that a long seek is on its way to.
    pub seeking: Option<u64>,
    pub can_undo: bool,
    pub can_redo: bool,
}

impl WorldView {
    pub fn of(play: &mut Play) -> Self {
        let (population, next) = play.counted();
        let world = play.world();
        Self {
            now: world.now.clone(),
            population,
            source: world.source.clone(),
            timeline: world.timeline.clone(),
            subject: world.subject(),
            drawn: play.drawn,
            steps: play.steps,
            pace: play.pace,
            verdict: world.verdict_now(),
            boxed_in: world.touched_edge,
            advice: world.advice(population),
            stack: play.trail.stack.clone().map(Vec::from),
            ages: play.trail.ages.clone(),
            next,
            seeking: play.seek.as_ref().map(|seek| seek.target),
            can_undo: play.history.can_undo(),
            can_redo: play.history.can_redo(),
        }
    }

    /// The verdict in words.
    pub fn verdict_text(&self) -> Option<String> {
        let place = if self.boxed_in { ", inside this box" } else { "" };
        self.verdict.map(|verdict| format!("{verdict}{place}"))
    }
}
