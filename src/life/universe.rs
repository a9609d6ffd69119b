//! A grid with its rule, edges and generation.

use std::fmt;

use super::{
    ALIVE, Bounds, Count, EMPTY, Edges, Engine, Frame, Grid, Health, HealthCounts, Outgrown, Part,
    Place, Plot, Position, Rule, Site, Size, SizeError, State, Tree,
    block::Block,
    endless::{Endless, union},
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

    pub fn frame(&self) -> Frame {
        match &self.body {
            Body::Boxed { grid, .. } => Frame::at_origin(grid.size()),
            Body::Endless(endless) => endless.frame(),
        }
    }

    /// Shows another part of an endless world. A box stays as it is.
    pub fn set_frame(&mut self, frame: Frame) -> Result<(), SizeError> {
        if let Body::Endless(endless) = &mut self.body {
            frame.size.check_states(self.rule.states)?;
            endless.set_frame(frame);
        }
        Ok(())
    }

    /// Takes another endless world's frame.
    pub fn look_like(&mut self, other: &Self) {
        if other.tree().is_some() && other.size().is_flat() == self.size().is_flat() {
            // A frame that is too large for this rule's states is not taken.
            _ = self.set_frame(other.frame());
        }
    }

    pub fn framed(mut self, frame: Frame) -> Result<Self, SizeError> {
        self.set_frame(frame).map(|()| self)
    }

    /// The first and the last corner of the live and the dying cells.
    pub fn extent(&self) -> Option<[Place; 2]> {
        let in_grid = || self.grid().extent().map(Bounds::places);
        self.tree().map_or_else(in_grid, Tree::extent)
    }

    /// Whether its grid has every cell.
    pub fn shows_all(&self) -> bool {
        self.frame().scale == 0
            && self.tree().and_then(Tree::extent).is_none_or(|cells| self.frame().holds(cells))
    }

    /// A frame that shows every cell: the home, unless some have left that.
    pub fn whole_frame(&self) -> Result<Frame, SizeError> {
        self.frame_around(self.tree().and_then(Tree::extent))
    }

    /// The same world, with every cell in its grid.
    pub fn shown_whole(&self) -> Result<Self, SizeError> {
        self.clone().framed(self.whole_frame()?)
    }

    /// The home if it holds a box of cells, and otherwise that box with some room.
    pub fn frame_around(&self, cells: Option<[Place; 2]>) -> Result<Frame, SizeError> {
        let (home, is_flat) = (Frame::at_origin(self.home()), self.home().is_flat());
        let Some(cells) = cells.filter(|&cells| !home.holds(cells)) else { return Ok(home) };
        let room = [4, 4, if is_flat { 0 } else { 4 }];
        let roomy = [0, 1]
            .map(|end| [0, 1, 2].map(|axis| cells[end][axis] + room[axis] * (2 * end as i128 - 1)));
        let own = Frame::between(roomy, is_flat)?;
        let both = Frame::between(union(roomy, home.corners()), is_flat).ok();
        Ok(both
            .filter(|both| both.size.cells() <= 8 * own.size.cells().max(home.size.cells()))
            .unwrap_or(own))
    }

    /// In a frame with a scale, the cells that each of the grid's stands for.
    pub fn densities(&self) -> &[f32] {
        self.as_endless().map_or(&[], Endless::densities)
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

    /// The live neighbours of one cell. For many cells, [`Shading`](super::Shading) is far quicker.
    pub fn neighbours(&self, position: Position) -> u32 {
        if self.rule.neighbourhood.is_wide() {
            let offsets = self.rule.neighbourhood.offsets_in(self.size());
            let cells =
                offsets.filter_map(|offset| self.edges().beside(position, offset, self.size()));
            return cells.filter(|&cell| self.grid().get(cell) == ALIVE).count() as u32;
        }
        (self.block_around(position) & self.rule.neighbourhood.mask()).count_ones()
    }

    /// Whether an empty cell there would be born.
    pub fn gives_birth(&self, position: Position) -> bool {
        match self.rule.shapes {
            _ if self.forced(position).is_some() => false,
            Some(shapes) => shapes.lives(self.block_around(position) as usize >> 9 & 0b111_101_111),
            None => self.rule.birth.contains(self.neighbours(position)),
        }
    }

    /// The health of a live cell there.
    pub fn health_at(&self, position: Position) -> Health {
        match self.rule.shapes {
            Some(_) => self.rule.health_in(self.block_around(position) as usize >> 9 & 511),
            None => self.rule.health(self.neighbours(position)),
        }
    }

    /// The live cells of the block round a cell, as bit `x + 3y + 9z`.
    fn block_around(&self, position: Position) -> u32 {
        let tiling = self.grid().tiling;
        let live = &self.grid().planes[0][..];
        let [xs, ys, zs] = [0, 1, 2].map(|axis| {
            [-1, 0, 1]
                .map(|step| self.edges().neighbour(position[axis], step, self.size().sides()[axis]))
        });
        let mut block = 0;
        for (row, (y, z)) in zs.into_iter().flat_map(|z| ys.map(|y| (y, z))).enumerate() {
            let Some((y, z)) = y.zip(z) else { continue };
            let words = &live[tiling.row(y, z)];
            for (column, x) in xs.into_iter().enumerate() {
                block |=
                    x.map_or(0, |x| words[x as usize / 64] >> (x % 64) & 1) << (row * 3 + column);
            }
        }
        block as u32
    }

    /// The highest neighbour count that can occur in a world of this shape: 8 for 2D Life.
    pub fn most_neighbours(&self) -> u32 {
        self.rule.neighbourhood.most_in(self.size())
    }

    /// Counts the live cells of its grid by health. It borrows the stepper's spare grid, hence `&mut`.
    pub fn health(&mut self) -> HealthCounts {
        let [lonely, surviving] = self.rule.health_sieves().map(|sieve| match &mut self.body {
            Body::Boxed { grid, edges, stepper, .. } => stepper.count_next(grid, sieve, *edges),
            Body::Endless(endless) => {
                Stepper::sifted(endless.grid(), sieve, Edges::Dead).population()
            }
        });
        HealthCounts { lonely, surviving, crowded: self.grid().population() - lonely - surviving }
    }

    /// All live cells that are lonely, surviving and crowded, unless that needs too much memory.
    pub fn whole_health(&mut self) -> Option<[Count; 3]> {
        let Some(tree) = self.tree() else {
            let HealthCounts { lonely, surviving, crowded } = self.health();
            return Some([lonely, surviving, crowded].map(Count::from));
        };
        let [lonely, surviving] = self.rule.health_sieves().map(|sieve| {
            let mut trial = Self::endless(tree, sieve, self.home()).ok()?;
            trial.step();
            trial.check_room().ok().map(|()| trial.whole_population())
        });
        let (lonely, surviving) = (lonely?, surviving?);
        let crowded = tree.population() - lonely - surviving;
        Some([lonely, surviving, crowded])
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
