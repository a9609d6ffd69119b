//! Actions that change the present of the world in play.

use anyhow::{Context, Result, ensure};
use voxlife::{
    formats::ReadOptions,
    life::{Edges, Grid, Position, Rule, State, Universe},
};

use super::{Change, Game, Input, Merge, Notice};

impl Game {
    fn edit_cells(&mut self, edit: impl FnOnce(&mut Universe)) {
        self.change(|state| {
            state.run.edit(edit);
            state.run.unsaved = true;
        });
    }

    pub(super) fn set_laws(&mut self, rule: Rule, edges: Edges) -> Result<()> {
        let now = &self.state.run.now;
        if (rule, edges) == (now.rule(), now.edges()) {
            return Ok(());
        }
        // With no cells to keep, a slider would seem to do nothing.
        if let Some(soup) = self.state.run.source.soup().filter(|_| now.grid().population() == 0) {
            return self.sow(soup, now.size(), rule, edges);
        }
        (self.limit)(now.size(), rule.states())?;
        let changed =
            Universe::new(now.grid().clone(), rule, edges)?.at_generation(now.generation());
        self.change(|state| state.run.edit(|now| *now = changed));
        Ok(())
    }

    pub(super) fn paint(&mut self, cells: &[Position], alive: bool) {
        let (now, state) = (&self.state.run.now, State::from(alive));
        let inside = |cell: Position| now.size().position(cell.map(i64::from)).is_some();
        if cells.iter().any(|&cell| inside(cell) && now.grid().get(cell) != state) {
            // A lone cell would die before its neighbours were drawn.
            self.running = false;
            self.edit_cells(|now| cells.iter().for_each(|&cell| _ = now.set(cell, state)));
        }
    }

    pub(super) fn stamp(&mut self, cells: &Grid, offset: [i64; 3]) -> Result<()> {
        let mut stamped = self.state.run.now.clone();
        ensure!(stamped.paste(cells, offset), "the stamp does not fit in the world there");
        self.edit_cells(|now| *now = stamped);
        Ok(())
    }

    pub(super) fn import(
        &mut self,
        input: &Input,
        options: &ReadOptions,
        merge: Merge,
        generation: Option<u64>,
    ) -> Result<()> {
        let run = &self.state.run;
        let target = generation.unwrap_or(run.now.generation());
        let (change, mut notes) = Change::read(input, options, merge, &run.now, target, None)?;
        let reached = run.timeline.replay(target).next().filter(|then| then.generation() == target);
        let mut then = reached
            .with_context(|| format!("this run no longer goes back to generation {target}"))?;
        change.apply(&mut then);
        self.running &= generation.is_none();
        self.edit_cells(|now| *now = then);
        let verb = if merge == Merge::Add {
            "Added the cells of"
        } else {
            "Replaced the cells with those of"
        };
        notes.insert(0, format!("{verb} {} at generation {target}", input.name()));
        self.notice = Some(Notice::info(notes.join("; ") + "."));
        Ok(())
    }
}
