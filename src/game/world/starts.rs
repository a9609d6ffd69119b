//! New worlds that are made from the one in play. Edits and changes to come go along with them.

use std::{array, sync::Arc};

use anyhow::{Context, Result, bail};
use voxlife::{
    formats::At,
    life::{Grid, Place, Rule, Setup, Site, Size, Universe, minus, plus},
};

use super::{
    schedule::Schedule,
    state::{Loaded, Source, Start, World},
};

use crate::game::base::Revision;

/// Where a world's cells are carried to.
#[derive(Clone, Copy)]
struct Move {
    size: Size,
    offset: Place,
    /// The rule that replaces every other, on the way between 2D and 3D.
    rule: Option<Rule>,
}

impl Move {
    fn to_middle(of: &Universe, size: Size, rule: Option<Rule>) -> Self {
        let offset = of.extent().map_or([0; 3], |[low, high]| {
            array::from_fn(|axis| {
                (i128::from(size.sides()[axis]) - (high[axis] - low[axis] + 1)) / 2 - low[axis]
            })
        });
        Self { size, offset, rule }
    }

    /// A 2D world grows to the right and down, and a 3D one about its middle.
    fn in_place(from: Size, size: Size, rule: Option<Rule>) -> Self {
        let offset = array::from_fn(|axis| {
            if axis < 2 && size.is_flat() {
                0
            } else {
                i128::from(size.sides()[axis] / 2) - i128::from(from.sides()[axis] / 2)
            }
        });
        Self { size, offset, rule }
    }

    fn of(self, universe: &Universe) -> Option<Universe> {
        let rule = self.rule.unwrap_or(universe.rule());
        let empty = Universe::new(Grid::new(self.size), rule, universe.edges()).ok()?;
        let site = match universe.site() {
            Some(site) => Some(site.moved(self.size, self.offset)?),
            None => None,
        };
        let mut moved = empty.at_generation(universe.generation()).in_site(site).ok()?;
        moved.lay(&universe.copy_all().moved(self.offset)).then_some(moved)
    }

    fn of_source(self, source: &Source) -> Option<Source> {
        let Some(loaded) = source.loaded() else { return Some(Source::Drawn) };
        Some(Source::Loaded(Arc::new(Loaded {
            start: self.of(&loaded.start)?,
            corner: plus(loaded.corner, self.offset),
            soup: None,
            ..loaded.clone()
        })))
    }

    /// The world with its edits, and with this one of its generations as the present.
    fn of_world(self, world: &World, present: &Universe) -> Option<World> {
        let schedule = world.timeline.schedule().moved(self.size, self.offset)?;
        let mut timeline = world.timeline.carried(schedule, |edit| self.of(edit))?;
        let now = self.of(present)?;
        timeline.pin(&now);
        Some(World::on(timeline, now, self.of_source(&world.source)?))
    }

    /// The world from its last edit by hand, or else from its start under the present rule.
    fn restarting(self, world: &World) -> Option<World> {
        if world.timeline.hand_edit().is_some() || world.source.loaded().is_none() {
            return self.of_world(world, restart_of(world));
        }
        let source = self.of_source(&world.source)?;
        let rule = self.rule.unwrap_or(world.now.rule());
        let universe = source.loaded()?.start.under(rule, world.now.edges()).ok()?;
        let schedule = world.timeline.schedule().moved(self.size, self.offset)?;
        Some(World::new(Start { schedule, ..Start::new(universe, source) }))
    }
}

/// The generation that a restart goes back to.
fn restart_of(world: &World) -> &Universe {
    let past = |generation| generation <= world.now.generation();
    let edits = world.timeline.edited();
    let by_hand = edits.filter(|edit| edit.by_hand && past(edit.universe.generation())).last();
    match (by_hand, world.source.loaded()) {
        (Some(edit), _) => edit.universe,
        (None, Some(loaded)) if world.timeline.hand_edit().is_none() => &loaded.start,
        _ => world.timeline.nearest(0),
    }
}

/// A random start. A world that was random already keeps its changes to come.
pub fn reseeded(world: &World, setup: Setup) -> Result<World> {
    let size = setup.size;
    let schedule = match world.source {
        Source::Random(_) => {
            let offset = Move::in_place(world.now.size(), size, None).offset;
            world.timeline.schedule().moved(size, offset).with_context(|| {
                format!("cells that are still to come do not fit in {size}, so the size stays")
            })?
        }
        _ => Schedule::default(),
    };
    Ok(World::new(Start { schedule, ..Start::random(setup)? }))
}

/// The pattern's own start, the random start of a save, or the first drawing.
pub fn reset(world: &World) -> Result<World> {
    let World { source, now, timeline, .. } = world;
    let mut hand_edit = None;
    let as_now = |then: &Universe| {
        let bare = then.clone().in_site(None)?;
        bare.under(now.rule(), now.edges())?.in_site(now.site().cloned())
    };
    let universe = match (source.grew_from(), source.loaded()) {
        (Some(soup), _) => Setup::of(now, soup).universe()?,
        (None, Some(loaded)) => as_now(&loaded.start)?,
        (None, None) => {
            hand_edit = timeline.hand_edit_at(timeline.first());
            as_now(timeline.nearest(0))?
        }
    };
    let schedule = timeline.schedule().clone();
    let start = Start { schedule, ..Start::new(universe, source.clone()) };
    Ok(World { id: world.id, ..World::by_hand(start, hand_edit) })
}

pub fn cleared(world: &World) -> World {
    let mut empty = world.now.clone().at_generation(0);
    empty.clear();
    World::new(Start::new(empty, Source::Drawn))
}

/// A pattern or a drawing in a world of another size, and whether it had to start again.
pub fn resized(world: &World, size: Size, rule: Option<Rule>) -> Result<(World, bool)> {
    let moves =
        |cells| [Move::in_place(world.now.size(), size, rule), Move::to_middle(cells, size, rule)];
    let going_on = moves(&world.now).into_iter().find_map(|to| to.of_world(world, &world.now));
    let restarted = || moves(restart_of(world)).into_iter().find_map(|to| to.restarting(world));
    going_on.map(|world| (world, false)).or_else(|| Some((restarted()?, true))).with_context(|| {
        format!("the pattern does not fit in {size}, so the size stays {}", world.now.size())
    })
}

/// The world in a site that has grown, and has moved its cells by `offset`.
pub fn grown(world: &World, site: Site, offset: Place) -> Result<World> {
    let moved = Move { size: site.size(), offset, rule: None }.of_world(world, &world.now);
    let mut world = moved.context("the cells do not fit in the site")?;
    world.now = world.now.in_site(Some(site))?;
    Arc::make_mut(&mut world.timeline).branch(&world.now, Some(Revision::new()));
    Ok(world)
}

/// A site in a box of another size, on the ground and in the middle.
pub fn site_in(site: &Site, size: Size) -> Result<Site> {
    let [x, y, z] = array::from_fn(|axis| {
        i128::from(size.sides()[axis]) - i128::from(site.size().sides()[axis])
    });
    site.moved(size, [x / 2, if size.is_flat() { y / 2 } else { y }, z / 2]).with_context(|| {
        format!("the site does not fit in {size}, so the size stays {}", site.size())
    })
}

pub fn larger_size(size: Size) -> Result<Size> {
    let factor = if size.is_flat() { 3 } else { 2 };
    Ok(Size::new(size.sides().map(|side| if side > 1 { u64::from(side) * factor } else { 1 }))?)
}

/// The pattern, restarted in the middle of a world of this size.
pub fn centred(world: &World, size: Size) -> Result<World> {
    Move::to_middle(restart_of(world), size, None)
        .restarting(world)
        .context("the pattern and its edits do not all fit there")
}

pub fn placed(world: &World, at: At) -> Result<World> {
    let Some(Loaded { corner, .. }) = world.source.loaded() else {
        bail!("only a loaded pattern has a position");
    };
    let size = world.now.size();
    let At::Corner(x, y, z) = at else { return centred(world, size) };
    let offset = minus([x, y, z.unwrap_or(corner[2])], *corner);
    Move { size, offset, rule: None }
        .restarting(world)
        .with_context(|| format!("the pattern does not fit in {size} at {x},{y}"))
}
