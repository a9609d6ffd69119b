//! A grid with its rule, edges and generation.

mod blasting;
mod framing;
mod neighbours;

use std::fmt;

use super::{
    ALIVE, Bounds, Count, EMPTY, Edges, Engine, Frame, Grid, Outgrown, Part, Place, Plot, Position,
    Rule, Site, Size, SizeError, State, Tree,
    block::Block,
    endless::Endless,
    step::{Stepper, check_range, reference},
    tree::Nodes,
};

/// A world that can be stepped. Cloning is cheap, as for a [`Grid`].
///
/// An endless world has all its cells in its [`tree`](Self::tree). Its grid, its size and its
/// positions are those of a [`Frame`], which at first is the box that the start was placed in.
#[derive(Clone)]
pub struct Universe {
    body: Body,
    rule: Rule,
    generation: u64,
}

#[derive(Clone)]
enum Body {
    Boxed { grid: Grid, edges: Edges, stepper: Stepper, site: Option<Site> },
    Endless(Box<Endless>),
}

fn check(size: Size, rule: Rule, edges: Edges) -> Result<(), SizeError> {
    check_range(size, rule.neighbourhood)?;
    match edges {
        _ if rule.has_shapes() && !size.is_flat() => Err(SizeError::Shapes),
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
                Body::Endless(Endless::new(tree, rule.states, size).into())
            }
            _ => Body::Boxed { grid, edges, stepper: Stepper::default(), site: None },
        };
        Ok(Self { body, rule, generation: 0 })
    }

    /// The same for an endless world. `home` has as many axes as the tree.
    pub fn endless(tree: &Tree, rule: Rule, home: Size) -> Result<Self, SizeError> {
        check(home, rule, Edges::Endless)?;
        let tree = if tree.block().planes == 1 && rule.states == 2 {
            tree.clone()
        } else {
            tree.with_states(rule.states, |state| state)
        };
        Ok(Self {
            body: Body::Endless(Endless::new(tree, rule.states, home).into()),
            rule,
            generation: 0,
        })
    }

    /// The same world, counted as another generation.
    pub fn at_generation(self, generation: u64) -> Self {
        Self { generation, ..self }
    }

    /// The same cells and generation under other laws. An endless world gets a box that holds it.
    pub fn under(&self, rule: Rule, edges: Edges) -> Result<Self, SizeError> {
        let world = match self.tree() {
            Some(tree) if edges == Edges::Endless => {
                Self::endless(tree, rule, self.home())?.framed(self.frame())?
            }
            _ => Self::new(self.shown_whole()?.grid().clone(), rule, edges)?,
        };
        let has_limits = self.site().is_some_and(Site::has_limits);
        let site = self.site().filter(|_| has_limits || edges != Edges::Endless);
        world.at_generation(self.generation).in_site(site.cloned())
    }

    /// The same world within other limits, which are stretched to its size. Cells outside them go.
    pub fn in_site(mut self, new: Option<Site>) -> Result<Self, SizeError> {
        match (&mut self.body, new.and_then(Site::if_any)) {
            (Body::Boxed { grid, site, .. }, new) => {
                *site = new.map(|new| new.stretched(grid.size()))
            }
            (_, Some(_)) => return Err(SizeError::EndlessSite),
            _ => {}
        }
        self.confine();
        Ok(self)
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
        self.site().cloned().unwrap_or_else(|| Site::open(self.home()))
    }

    pub fn walls(&self) -> Option<&Grid> {
        self.site()?.part(Part::Walls)
    }

    pub fn plot(&self) -> Option<Plot> {
        self.site()?.plot()
    }

    /// The state that the site gives a cell, if the rule has no say in it.
    pub fn forced(&self, cell: Position) -> Option<State> {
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

    pub fn grid(&self) -> &Grid {
        match &self.body {
            Body::Boxed { grid, .. } => grid,
            Body::Endless(endless) => endless.grid(),
        }
    }

    fn grid_mut(&mut self) -> Option<&mut Grid> {
        match &mut self.body {
            Body::Boxed { grid, .. } => Some(grid),
            Body::Endless(endless) => endless.grid_mut(),
        }
    }

    fn as_endless(&self) -> Option<&Endless> {
        if let Body::Endless(endless) = &self.body { Some(endless) } else { None }
    }

    /// All cells of an endless world.
    pub fn tree(&self) -> Option<&Tree> {
        self.as_endless().map(Endless::tree)
    }

    /// The size of its grid.
    pub fn size(&self) -> Size {
        self.frame().size
    }

    /// The box that the start was placed in.
    pub fn home(&self) -> Size {
        self.as_endless().map_or_else(|| self.size(), |endless| endless.home)
    }

    /// The first and the last corner of the live and the dying cells.
    pub fn extent(&self) -> Option<[Place; 2]> {
        let in_grid = || self.grid().extent().map(Bounds::places);
        self.tree().map_or_else(in_grid, Tree::extent)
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
    pub fn check_room(&self) -> Result<(), Outgrown> {
        self.as_endless().and_then(|endless| endless.outgrown).map_or(Ok(()), Err)
    }

    pub fn set(&mut self, position: Position, state: State) -> bool {
        self.forced(position).is_none_or(|forced| forced == state)
            && self.grid_mut().is_some_and(|grid| grid.set(position, state))
    }

    /// Adds another grid's cells, as [`Grid::paste`] does. In an endless world `offset` counts from
    /// the frame, and cells may fall outside that.
    pub fn paste(&mut self, other: &Grid, offset: [i64; 3]) -> bool {
        let Frame { origin, scale, .. } = self.frame();
        scale == 0
            && self.paste_at(other, [0, 1, 2].map(|axis| origin[axis] + i128::from(offset[axis])))
    }

    /// The same at a place of the world itself.
    pub fn paste_at(&mut self, other: &Grid, origin: Place) -> bool {
        let endless = match &mut self.body {
            Body::Boxed { grid, .. } => {
                let fits = grid.paste(other, origin.map(|at| at.clamp(-1 << 60, 1 << 60) as i64));
                self.confine();
                return fits;
            }
            Body::Endless(endless) => endless,
        };
        let is_in_plane = |cells: Bounds| cells.lies_flat_at(origin);
        let fits = !endless.home.is_flat() || other.extent().is_none_or(is_in_plane);
        let cells = other.clone().with_states(self.rule.states).ok().filter(|_| fits);
        cells.map(|cells| endless.set_tree(endless.tree().under(&cells, origin, false))).is_some()
    }

    pub fn clear(&mut self) {
        match &mut self.body {
            Body::Boxed { grid, .. } => {
                let empty = Grid::new(grid.size()).with_states(self.rule.states);
                *grid = empty.expect("a grid of this size and these states exists already");
                self.confine();
            }
            Body::Endless(endless) => endless.set_tree(Tree::empty(endless.tree().block())),
        }
    }

    /// Empties the live cells, and leaves the dying ones.
    pub fn clear_live(&mut self) {
        match &mut self.body {
            _ if self.rule.states == 2 => self.clear(),
            Body::Boxed { grid, .. } => {
                *grid = grid.clone().without(grid);
                self.confine();
            }
            Body::Endless(endless) => {
                endless.set_tree(endless.tree().with_states(self.rule.states, |state| {
                    if state == ALIVE { EMPTY } else { state }
                }))
            }
        }
    }

    /// Moves on one generation. Large worlds use the current rayon thread pool.
    pub fn step(&mut self) {
        self.advance(1);
    }

    /// Moves on many generations, which is quicker than one at a time. An endless world stops short
    /// if it has no room, which [`check_room`](Self::check_room) then says.
    pub fn advance(&mut self, mut generations: u64) {
        if let Body::Boxed { grid, edges, stepper, site } = &mut self.body {
            let site = site.as_ref().filter(|site| site.has_limits());
            stepper.advance_in(site, grid, self.rule, *edges, generations);
            self.generation = self.generation.saturating_add(generations);
            return;
        }
        while generations > 0 && self.check_room().is_ok() {
            generations -= self.leap(generations);
        }
    }

    /// This generation and every later one that there is room for. Each is computed only when it
    /// is asked for.
    pub fn generations(mut self) -> impl Iterator<Item = Self> {
        let mut started = false;
        std::iter::from_fn(move || {
            if std::mem::replace(&mut started, true) {
                self.step();
                self.check_room().ok()?;
            }
            Some(self.clone())
        })
    }

    /// Moves a box on one generation, cell by cell: hundreds of times slower, and plainly right.
    pub fn step_reference(&mut self) {
        let Body::Boxed { grid, edges, .. } = &mut self.body else { return self.step() };
        *grid = reference::step(grid, self.rule, *edges);
        self.confine();
        self.generation = self.generation.saturating_add(1);
    }

    /// All live cells, however many.
    pub fn whole_population(&self) -> Count {
        self.tree().map_or_else(|| self.grid().population().into(), Tree::population)
    }

    /// All dying cells, however many.
    pub fn whole_dying(&self) -> Count {
        self.tree().map_or_else(|| self.grid().dying().into(), Tree::dying)
    }

    /// Whether it has no live and no dying cell.
    pub fn is_empty(&self) -> bool {
        self.tree().map_or_else(|| self.grid().is_empty(), Tree::is_empty)
    }
}

impl Engine for Universe {
    fn stride(&self) -> u64 {
        let near = self.rule.neighbourhood;
        let cost = if near.is_wide() { 4 * near.range() } else { 1 };
        match self.body {
            Body::Boxed { .. } => ((1 << 32) / self.size().cells() / u64::from(cost)).clamp(1, 32),
            Body::Endless(_) => u64::MAX,
        }
    }

    fn leap(&mut self, at_most: u64) -> u64 {
        let mut taken = at_most.min(self.stride());
        match &mut self.body {
            Body::Boxed { .. } => self.advance(taken),
            Body::Endless(endless) => {
                taken = endless.leap(self.rule, taken);
                self.generation = self.generation.saturating_add(taken);
            }
        }
        taken
    }

    fn population(&self) -> u64 {
        self.tree().map_or_else(
            || self.grid().population(),
            |tree| tree.population().try_into().unwrap_or(u64::MAX),
        )
    }

    fn bytes(&self) -> usize {
        self.as_endless().map_or_else(|| self.grid().bytes(), Endless::bytes)
    }
}

impl PartialEq for Universe {
    fn eq(&self, other: &Self) -> bool {
        let laws = |world: &Self| (world.rule, world.edges(), world.generation, world.home());
        laws(self) == laws(other)
            && self.site() == other.site()
            && self
                .tree()
                .map_or_else(|| self.grid() == other.grid(), |tree| Some(tree) == other.tree())
    }
}

impl fmt::Debug for Universe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Self { rule, generation, .. }, edges, grid) = (self, self.edges(), self.grid());
        write!(f, "Universe({rule}, {edges}, generation {generation}, {grid:?})")
    }
}
