//! Noticing what becomes of the world.

use voxlife::life::{Edges, Verdict, Watch};

use super::{Action, Game, Notice, Source, world::World};

/// A world that dies or floods within this many generations of a change did so "at once".
const AT_ONCE: u64 = 40;

impl World {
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

    /// What to try, if the world is empty or has flooded.
    pub fn advice(&self, population: u64) -> Option<&'static str> {
        let changed =
            self.timeline.edits().rfind(|&edit| edit <= self.now.generation()).unwrap_or(0);
        let cells = self.now.size().cells();
        let before =
            self.timeline.populations().iter().rfind(|(generation, _)| *generation <= changed);
        let grew = before.is_some_and(|&(_, before)| {
            population * 2 > before * 3 || population * 10 > cells * 9 && population > before
        });
        match (self.verdict_now(), &self.source) {
            (Some(Verdict::Extinct { since }), Source::Random(_))
                if (1..=AT_ONCE).contains(&since.saturating_sub(changed)) =>
            {
                Some(
                    "Everything died at once. Try a wider survive range, a lower birth range, another spawn percentage, or a preset.",
                )
            }
            (Some(Verdict::Extinct { .. }), _) => Some("The world is empty."),
            _ if grew
                && population * 2 > cells
                && self.now.generation() - changed <= AT_ONCE * 10 =>
            {
                Some(
                    "The world has flooded. Try a narrower or higher birth range, a lower top to the survive range, or a preset.",
                )
            }
            _ => None,
        }
    }
}

impl Game {
    pub(super) fn start_watching(&mut self) {
        let run = &mut self.state.run;
        (self.watch, self.watched, run.verdict) = (Watch::default(), None, None);
        // A pattern that starts at an edge was made for its box.
        run.touched_edge |= matches!(run.source, Source::Loaded { .. }) && run.is_at_edge();
        self.observe();
    }

    /// Looks at the present, if it is newer than all that the watch has seen.
    pub(super) fn observe(&mut self) {
        let run = &mut self.state.run;
        let generation = run.now.generation();
        if self.watched >= Some(generation) {
            return;
        }
        self.watched = Some(generation);
        let is_new_to_edges = matches!(run.source, Source::Loaded { .. }) && !run.touched_edge;
        let is_flying = matches!(run.verdict, Some(Verdict::Spaceship { .. }));
        if (is_new_to_edges || is_flying) && run.is_at_edge() {
            run.touched_edge = true;
            run.verdict.take_if(|_| is_flying);
            if is_new_to_edges {
                let text = format!(
                    "At generation {generation} the pattern touched a dead edge, so it now differs from an endless world."
                );
                self.notice = Some(Notice {
                    offers: vec![("Restart in a larger world", Action::Enlarge)],
                    ..Notice::info(text)
                });
            }
        }
        if run.verdict.is_none() && generation >= run.timeline.last_change() {
            run.verdict = self.watch.observe(&run.now);
            self.running &= !(self.pause_at_verdict
                && run.verdict.is_some()
                && generation > run.timeline.last_change());
        }
    }
}
