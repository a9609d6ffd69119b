//! Actions that put another world in play.

use std::{array, mem};

use anyhow::{Context, Result, bail};
use voxlife::{
    formats::{At, ReadOptions},
    life::{Edges, Grid, Preset, Rule, Size, Soup, Universe},
};

use super::{Action, Game, Input, Notice, Source, Start, fresh_seed, world::World};

/// The same cells in a world of another size, moved by `offset`, if they fit.
fn moved(world: &Universe, size: Size, rule: Rule, offset: [i64; 3]) -> Option<Universe> {
    let mut moved =
        Universe::new(Grid::new(size), rule, world.edges()).ok()?.at_generation(world.generation());
    moved.paste(world.grid(), offset).then_some(moved)
}

fn centred(world: &Universe, size: Size, rule: Rule) -> Option<Universe> {
    let offset = world.grid().extent().map_or([0; 3], |cells| {
        array::from_fn(|i| {
            (i64::from(size.sides()[i]) - i64::from(cells.sides()[i])) / 2 - i64::from(cells.min[i])
        })
    });
    moved(world, size, rule, offset)
}

/// A 2D world grows to the right and down, and a 3D one about its middle.
fn refitted(world: &Universe, size: Size, rule: Rule) -> Option<Universe> {
    let (old, new) = (world.size().sides().map(i64::from), size.sides().map(i64::from));
    let offset =
        array::from_fn(|i| if i < 2 && size.is_flat() { 0 } else { new[i] / 2 - old[i] / 2 });
    moved(world, size, rule, offset).or_else(|| centred(world, size, rule))
}

impl Game {
    fn install(&mut self, start: Start) -> Result<()> {
        (self.limit)(start.universe.size(), start.universe.rule().states())?;
        let notice = Notice::of_notes(&start.notes);
        self.change(|state| {
            let old = mem::replace(&mut state.run, World::new(start));
            if old.is_flat() != state.run.is_flat() {
                state.parked = Some(old.shelved());
            }
        });
        self.notice = notice.or(self.notice.take());
        Ok(())
    }

    pub(super) fn sow(&mut self, soup: Soup, size: Size, rule: Rule, edges: Edges) -> Result<()> {
        (self.limit)(size, rule.states())?;
        self.install(Start::random(soup, size, rule, edges)?)
    }

    fn resow(&mut self, soup: Soup) -> Result<()> {
        let now = &self.state.run.now;
        self.sow(soup, now.size(), now.rule(), now.edges())
    }

    /// The rule for a world of this size that brings none.
    fn usual_rule(&self, size: Size) -> Rule {
        if size.is_flat() { Rule::LIFE } else { self.state.deep_rule }
    }

    pub(super) fn set_soup(&mut self, soup: Soup) -> Result<()> {
        match self.state.run.source {
            Source::Random(_) => self.resow(soup),
            _ => bail!("this world is not random; choose a random start first"),
        }
    }

    pub(super) fn random_start(&mut self) -> Result<()> {
        let World { source, now, .. } = &self.state.run;
        let suited = Preset::all().iter().find(|preset| preset.rule() == now.rule());
        let mut soup =
            source.soup().unwrap_or(suited.unwrap_or(Preset::default_for(now.size())).soup(0));
        soup.seed = fresh_seed();
        self.resow(soup)
    }

    pub(super) fn use_preset(&mut self, preset: &Preset) -> Result<()> {
        self.sow(preset.soup(fresh_seed()), preset.size(), preset.rule(), preset.edges())
    }

    pub(super) fn reset(&mut self) -> Result<()> {
        let run = &self.state.run;
        let start = match &run.source {
            Source::Random(_) => return self.random_start(),
            Source::Loaded { start, .. } => start,
            Source::Drawn => run.timeline.nearest(0),
        };
        let universe = Universe::new(start.grid().clone(), run.now.rule(), run.now.edges())?
            .at_generation(start.generation());
        let (schedule, id, unsaved) = (run.timeline.schedule().clone(), run.id, run.unsaved);
        self.install(Start { schedule, ..Start::new(universe, run.source.clone()) })?;
        let run = &mut self.state.run;
        (run.id, run.unsaved) = (id, unsaved && matches!(run.source, Source::Drawn));
        Ok(())
    }

    pub(super) fn clear(&mut self) -> Result<()> {
        let mut empty = self.state.run.now.clone().at_generation(0);
        empty.clear();
        self.running = false;
        self.install(Start::new(empty, Source::Drawn))
    }

    pub(super) fn resize(&mut self, size: Size) -> Result<()> {
        let World { source, now, unsaved, .. } = self.state.run.clone();
        if size == now.size() {
            return Ok(());
        }
        let rule =
            if size.is_flat() == now.size().is_flat() { now.rule() } else { self.usual_rule(size) };
        (self.limit)(size, rule.states())?;
        size.check_states(rule.states())?;
        let too_small =
            || format!("the pattern does not fit in {size}, so the size stays {}", now.size());
        let start = match source {
            Source::Random(soup) => return self.sow(soup, size, rule, now.edges()),
            Source::Drawn => {
                Start::new(refitted(&now, size, rule).with_context(too_small)?, Source::Drawn)
            }
            Source::Loaded { input, pattern, start, .. } => {
                let start = refitted(&start, size, rule).with_context(too_small)?;
                let (universe, notes) = match refitted(&now, size, rule) {
                    Some(universe) => (universe, Vec::new()),
                    None => (
                        start.clone(),
                        vec!["the pattern has outgrown this size, so it starts again".into()],
                    ),
                };
                Start { notes, ..Start::new(universe, Source::loaded(input, pattern, &start)) }
            }
        };
        self.install(start)?;
        self.state.run.unsaved = unsaved;
        Ok(())
    }

    pub(super) fn enlarge(&mut self) -> Result<()> {
        let World { source: Source::Loaded { input, pattern, start, .. }, now, .. } =
            self.state.run.clone()
        else {
            bail!("only a loaded pattern can be restarted in a larger world");
        };
        let factor = if now.size().is_flat() { 3 } else { 2 };
        let size = Size::new(
            now.size().sides().map(|side| if side > 1 { u64::from(side) * factor } else { 1 }),
        )?;
        (self.limit)(size, now.rule().states())?;
        let larger = centred(&start, size, now.rule())
            .context("a larger world would pass the limit of 4 GiB")?;
        self.install(Start::new(larger.clone(), Source::loaded(input, pattern, &larger)))
    }

    pub(super) fn switch_mode(&mut self) -> Result<()> {
        if self.state.parked.is_none() {
            return match self.state.run.is_flat() {
                true => self.use_preset(&Preset::all()[0]),
                false => self.open(&Input::gosper_gun(), &ReadOptions::default()),
            };
        }
        let verdict = self.state.parked.as_ref().and_then(|run| run.verdict);
        self.change(|state| {
            if let Some(other) = state.parked.replace(state.run.shelved()) {
                state.run = other;
            }
        });
        self.state.run.verdict = verdict;
        Ok(())
    }

    pub(super) fn open(&mut self, input: &Input, options: &ReadOptions) -> Result<()> {
        let mut pattern = input.read(options)?;
        pattern.rule = options.rule.or(pattern.rule);
        let choices = pattern.choices.clone();
        self.install(Start::loaded(input.clone(), pattern, None, None, |size| {
            self.usual_rule(size)
        })?)?;
        let again = Action::Open(input.clone(), options.clone());
        self.notice = self.notice.take().map(|notice| notice.offering(&choices, &again));
        Ok(())
    }

    pub(super) fn place(&mut self, at: At) -> Result<()> {
        let World { source: Source::Loaded { input, pattern, .. }, now, .. } = &self.state.run
        else {
            bail!("only a loaded pattern has a position");
        };
        let mut pattern = (**pattern).clone();
        (pattern.rule, pattern.edges) = (Some(now.rule()), Some(now.edges()));
        self.install(Start::loaded(input.clone(), pattern, Some(now.size()), Some(at), |_| {
            now.rule()
        })?)
    }
}
