//! A grid with its rule, edges and generation.

mod blasting;
mod cycle;
mod editing;
mod neighbours;
mod reading;

use std::fmt;

use cycle::Cycle;

use super::{
    ALIVE, CellIndex, EMPTY, Edges, Grid, Outgrown, Part, Plot, Rule, Site, Size, SizeError, State,
    Tree,
    block::Block,
    endless::Endless,
    step::{Stepper, check_range, reference},
    tree::Nodes,
};
use crate::life::Clip;

/// A world that can be stepped. Cloning is cheap, as for a [`Grid`].
///
/// It is read and edited by [`Place`](super::Place), with a box's first cell at 0,0,0. An endless
/// world has a size too: that of the box which its start was placed in.
#[derive(Clone)]
pub struct Universe {
    body: Body,
    rule: Rule,
    generation: u64,
    cycle: Cycle,
}

#[derive(Clone)]
enum Body {
    Boxed { grid: Grid, edges: Edges, stepper: Stepper, site: Option<Site> },
    Endless(Box<Endless>),
}

fn check(size: Size, rule: Rule, edges: Edges) -> Result<(), SizeError> {
    check_range(size, rule.neighbourhood)?;
    match edges {
        _ if rule.is_only_2d() && !size.is_flat() => Err(SizeError::Shapes),
        Edges::Endless if rule.birth.contains(0) => Err(SizeError::BirthOnNone),
        _ => size.check_states(rule.states),
    }
}

impl Universe {
    /// A world at generation 0. Dying cells in states that the rule lacks become empty.
    pub fn new(grid: Grid, rule: Rule, edges: Edges) -> Result<Self, SizeError> {
        check(grid.size(), rule, edges)?;
        let (size, grid) = (grid.size(), grid.with_states(rule.states)?);
        let body = match edges {
            Edges::Endless => {
                let tree =
                    Tree::of_grid(&grid, [0; 3], Block::new(size.is_flat(), rule.states), [0; 3]);
                Body::Endless(Endless::new(tree, size).into())
            }
            _ => Body::Boxed { grid, edges, stepper: Stepper::default(), site: None },
        };
        Ok(Self { body, rule, generation: 0, cycle: Cycle::default() })
    }

    /// The same for an endless world whose start was placed in a box of this size. If that is flat,
    /// every z must be 0.
    pub fn endless(cells: &Clip, rule: Rule, size: Size) -> Result<Self, SizeError> {
        check(size, rule, Edges::Endless)?;
        let tree = cells.in_axes(size.is_flat());
        let tree = if tree.block().planes == 1 && rule.states == 2 {
            tree
        } else {
            tree.with_states(rule.states, |state| state)
        };
        Ok(Self {
            body: Body::Endless(Endless::new(tree, size).into()),
            rule,
            generation: 0,
            cycle: Cycle::default(),
        })
    }

    /// The same world, counted as another generation.
    pub fn at_generation(self, generation: u64) -> Self {
        Self { generation, ..self }
    }

    /// The same cells and generation under another rule and other edges. An endless world gets a box that holds it.
    pub fn under(&self, rule: Rule, edges: Edges) -> Result<Self, SizeError> {
        let world = if self.is_endless() && edges == Edges::Endless {
            Self::endless(&self.copy_all(), rule, self.size())?
        } else {
            Self::new(self.cells_in(self.enclosing_frame()?)?, rule, edges)?
        };
        let has_limits = self.site().is_some_and(Site::has_limits);
        let site = self.site().filter(|_| has_limits || edges != Edges::Endless);
        world.at_generation(self.generation).in_site(site.cloned())
    }

    /// The same world within other limits, which are stretched to its size. Cells outside them go.
    pub fn in_site(mut self, new: Option<Site>) -> Result<Self, SizeError> {
        match (self.edit(), new.and_then(Site::if_any)) {
            (Body::Boxed { grid, site, .. }, new) => {
                *site = new.map(|new| new.stretched(grid.size()))
            }
            (_, Some(_)) => return Err(SizeError::EndlessSite),
            _ => {}
        }
        self.confine();
        Ok(self)
    }

    /// Every change other than a step goes through here, since it ends any cycle.
    fn edit(&mut self) -> &mut Body {
        self.cycle = Cycle::default();
        &mut self.body
    }

    fn confine(&mut self) {
        if let Body::Boxed { grid, site: Some(site), .. } = &mut self.body {
            *grid = site.confine(grid.clone());
        }
    }

    pub fn site(&self) -> Option<&Site> {
        if let Body::Boxed { site, .. } = &self.body { site.as_ref() } else { None }
    }

    /// Its site, or else one with no limits.
    pub fn site_or_open(&self) -> Site {
        self.site().cloned().unwrap_or_else(|| Site::open(self.size()))
    }

    pub fn walls(&self) -> Option<&Grid> {
        self.site()?.part(Part::Walls)
    }

    pub fn plot(&self) -> Option<Plot> {
        self.site()?.plot()
    }

    /// The state that the site gives a cell, if the rule has no say in it.
    pub fn forced(&self, cell: CellIndex) -> Option<State> {
        let site = self.site()?;
        let is_held = site.held_cells().is_some_and(|held| held.get(cell) == ALIVE);
        let is_shut = site.open_cells().is_some_and(|open| open.get(cell) == EMPTY);
        (is_held || is_shut).then_some(is_held.into())
    }

    /// The share of the box in which cells may live.
    pub fn open_share(&self) -> f64 {
        let open = self.site().and_then(Site::open_cells);
        open.map_or(1.0, |open| open.population().max(1) as f64 / self.size().cells() as f64)
    }

    fn as_endless(&self) -> Option<&Endless> {
        if let Body::Endless(endless) = &self.body { Some(endless) } else { None }
    }

    pub fn is_endless(&self) -> bool {
        self.as_endless().is_some()
    }

    pub(super) fn tree(&self) -> Option<&Tree> {
        self.as_endless().map(Endless::tree)
    }

    pub fn size(&self) -> Size {
        match &self.body {
            Body::Boxed { grid, .. } => grid.size(),
            Body::Endless(endless) => endless.size,
        }
    }

    pub fn is_flat(&self) -> bool {
        self.size().is_flat()
    }

    pub fn rule(&self) -> Rule {
        self.rule
    }

    pub fn edges(&self) -> Edges {
        if let Body::Boxed { edges, .. } = self.body { edges } else { Edges::Endless }
    }

    pub fn generation(&self) -> u64 {
        self.generation
    }

    /// Says whether the last step was refused for want of memory.
    pub fn check_memory(&self) -> Result<(), Outgrown> {
        self.as_endless().and_then(|endless| endless.outgrown).map_or(Ok(()), Err)
    }

    /// Moves on one generation. Large worlds use the current rayon thread pool.
    pub fn step(&mut self) {
        self.advance(1);
    }

    /// Moves on many generations, which is quicker than one at a time, and at once if they repeat.
    /// An endless world stops short if memory runs out, which [`check_memory`](Self::check_memory) then says.
    pub fn advance(&mut self, mut generations: u64) {
        while generations > 0 && self.check_memory().is_ok() {
            generations -= self.leap(generations);
        }
    }

    /// This generation and every later one that there is memory for. Each is computed only when it
    /// is asked for.
    pub fn generations(mut self) -> impl Iterator<Item = Self> {
        let mut started = false;
        std::iter::from_fn(move || {
            if std::mem::replace(&mut started, true) {
                self.step();
                self.check_memory().ok()?;
            }
            Some(self.clone())
        })
    }

    /// Moves a box on one generation, cell by cell: hundreds of times slower, and plainly right.
    pub fn step_reference(&mut self) {
        let rule = self.rule;
        let Body::Boxed { grid, edges, .. } = self.edit() else { return self.step() };
        *grid = reference::step(grid, rule, *edges);
        self.confine();
        self.generation = self.generation.saturating_add(1);
    }

    /// A number of generations that loses no speed when taken at once, and is soon done.
    pub fn stride(&self) -> u64 {
        if self.is_repeating() { u64::MAX } else { self.walking_stride() }
    }

    fn walking_stride(&self) -> u64 {
        let near = self.rule.neighbourhood;
        let cost = if near.is_wide() { 4 * near.range() } else { 1 };
        match self.body {
            Body::Boxed { .. } => ((1 << 32) / self.size().cells() / u64::from(cost)).clamp(1, 32),
            Body::Endless(_) => u64::MAX,
        }
    }

    /// Moves on for a moment, by at most a stride and at most `at_most`, and returns the generations
    /// taken. Those are 0 in the middle of a long step of HashLife, and if memory has run out.
    pub fn leap(&mut self, at_most: u64) -> u64 {
        let taken = self.walk_or_jump(at_most);
        self.generation = self.generation.saturating_add(taken);
        taken
    }

    /// The same by stepping, and without counting the generations.
    fn walk(&mut self, at_most: u64) -> u64 {
        let steps = at_most.min(self.walking_stride());
        match &mut self.body {
            Body::Boxed { grid, edges, stepper, site } => {
                let site = site.as_ref().filter(|site| site.has_limits());
                stepper.advance_in(site, grid, self.rule, *edges, steps);
                steps
            }
            Body::Endless(endless) => endless.leap(self.rule, steps),
        }
    }

    pub fn bytes(&self) -> usize {
        self.tree().map_or_else(|| self.grid().bytes(), Tree::bytes)
    }
}

impl PartialEq for Universe {
    fn eq(&self, other: &Self) -> bool {
        let settings = |world: &Self| (world.rule, world.edges(), world.generation, world.size());
        settings(self) == settings(other)
            && self.site() == other.site()
            && self
                .tree()
                .map_or_else(|| self.grid() == other.grid(), |tree| Some(tree) == other.tree())
    }
}

impl fmt::Debug for Universe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Self { rule, generation, .. }, edges, size) = (self, self.edges(), self.size());
        let (population, first) = (self.population(), Vec::from_iter(self.cells().take(16)));
        write!(
            f,
            "Universe({size}, {rule}, {edges}, generation {generation}, {population} alive, from {first:?})"
        )
    }
}
