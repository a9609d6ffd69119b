//! All that a front end draws. It shares the game's cells, and never changes.

use std::{sync::Arc, time::Duration};

use voxlife::life::{Grid, Universe, Verdict};

use super::{Game, Notice, Source, timeline::Timeline};

#[derive(Clone)]
pub struct Snapshot {
    pub universe: Universe,
    pub population: u64,
    pub source: Source,
    pub timeline: Arc<Timeline>,
    /// Changes when another world comes into play.
    pub world_id: u64,
    /// Changes when there may be other cells to draw.
    pub revision: u64,
    /// Steps taken since the game began.
    pub steps: u64,
    pub running: bool,
    pub interval: Duration,
    pub pause_at_verdict: bool,
    pub verdict: Option<Verdict>,
    /// Whether a dead edge had a part in the verdict.
    pub boxed_in: bool,
    pub advice: Option<&'static str>,
    pub notice: Option<Notice>,
    pub can_undo: bool,
    pub can_redo: bool,
    /// Whether either mode's world, and whether this one, has edits that were not saved.
    pub unsaved: bool,
    pub unsaved_here: bool,
    /// The time stack's generations, oldest first, while it is shown.
    pub stack: Option<Vec<Grid>>,
    /// The next generation, while births are shown.
    pub next: Option<Grid>,
}

impl Game {
    pub fn snapshot(&self) -> Snapshot {
        let run = &self.state.run;
        let population = run.now.grid().population();
        let next = self.show_births.then(|| run.now.clone().generations().nth(1)).flatten();
        Snapshot {
            universe: run.now.clone(),
            population,
            source: run.source.clone(),
            timeline: run.timeline.clone(),
            world_id: run.id,
            revision: self.revision,
            steps: self.steps,
            running: self.running,
            interval: self.interval,
            pause_at_verdict: self.pause_at_verdict,
            verdict: run.verdict_now(),
            boxed_in: run.touched_edge,
            advice: run.advice(population),
            notice: self.notice.clone(),
            can_undo: self.history.can_undo(),
            can_redo: self.history.can_redo(),
            unsaved: run.unsaved || self.state.parked.as_ref().is_some_and(|other| other.unsaved),
            unsaved_here: run.unsaved,
            stack: self.stack.as_ref().map(|stack| stack.layers.iter().cloned().collect()),
            next: next.map(|next| next.grid().clone()),
        }
    }
}

impl Snapshot {
    /// The verdict in words.
    pub fn verdict_text(&self) -> Option<String> {
        let place = if self.boxed_in { ", inside this box" } else { "" };
        self.verdict.map(|verdict| format!("{verdict}{place}"))
    }

    /// The speed in words.
    pub fn pace(&self) -> String {
        if self.interval.is_zero() {
            "top speed".into()
        } else {
            format!("{} ms", self.interval.as_millis())
        }
    }
}
