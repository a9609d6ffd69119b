//! What is on screen: the viewport, the trail behind the present, and the cells that are drawn.

use std::mem;

use anyhow::Result;
use voxlife::life::{Count, Grid, Universe};

use super::Play;
use crate::game::{
    base::{Revision, WorldId},
    world::{
        World,
        trail::{Trail, Wanted},
        viewport::{Area, View, Viewport, ViewportMove},
    },
};

/// What is drawn of the present.
#[derive(Clone)]
pub struct Drawn {
    pub view: View,
    pub population: Count,
    /// The next generation, while births are shown.
    pub next: Option<Grid>,
}

impl Drawn {
    pub fn of(now: &Universe, viewport: &Viewport, shows_births: bool) -> Self {
        let next = if shows_births { now.clone().generations().nth(1) } else { None };
        Self {
            view: View::of(now, viewport.area),
            population: now.whole_population(),
            next: next.map(|next| View::of(&next, viewport.area).grid().clone()),
        }
    }
}

pub(super) struct Screen {
    pub viewport: Viewport,
    /// The world and the generation that the viewport was last aimed at.
    aimed_at: (WorldId, u64),
    pub wanted: Wanted,
    pub trail: Trail,
    shows_births: bool,
    /// Changes whenever there may be other cells to draw.
    revision: Revision,
    drawn: Option<Drawn>,
}

impl Screen {
    pub fn on(world: &World) -> Self {
        let viewport = Viewport::on(&world.now);
        Self {
            viewport,
            aimed_at: (world.id, world.now.generation()),
            wanted: Wanted::default(),
            trail: Trail::new(&world.now, viewport.area, Wanted::default()),
            shows_births: false,
            revision: Revision::new(),
            drawn: None,
        }
    }

    pub fn redraw(&mut self) {
        (self.revision, self.drawn) = (Revision::new(), None);
    }

    pub fn drawn(&mut self, now: &Universe) -> Drawn {
        self.drawn.get_or_insert_with(|| Drawn::of(now, &self.viewport, self.shows_births)).clone()
    }

    /// A trail of what is wanted, which starts at this generation.
    pub fn trail_from(&self, start: &Universe) -> Trail {
        Trail::new(start, self.viewport.area, self.wanted)
    }
}

impl Play {
    pub fn area(&self) -> Area {
        self.screen.viewport.area
    }

    /// Changes whenever there may be other cells to draw.
    pub fn revision(&self) -> Revision {
        self.screen.revision
    }

    pub fn move_viewport(&mut self, change: ViewportMove) {
        self.screen.viewport.take(change);
        self.aim_and_redraw();
    }

    pub fn show_births(&mut self, show: bool) {
        self.screen.shows_births = show;
        self.screen.redraw();
    }

    pub fn shows_stack(&self) -> bool {
        self.screen.wanted.stack
    }

    pub fn show_stack(&mut self, stack: bool) -> Result<()> {
        Wanted { stack, ages: false }.check(self.area().frame.size)?;
        self.screen.wanted.stack = stack;
        self.retrace(self.now().generation());
        Ok(())
    }

    /// A world that is too large goes without ages, until one comes that is not.
    pub fn count_ages(&mut self, ages: bool) -> Result<()> {
        self.screen.wanted.ages = ages;
        self.retrace(self.now().generation());
        Wanted { stack: false, ages }.check(self.area().frame.size)
    }

    /// Builds the trail anew, behind this generation.
    pub(super) fn retrace(&mut self, target: u64) {
        self.screen.trail = self.screen.trail_from(self.now());
        self.screen.redraw();
        self.set_out_for(target);
    }

    /// Aims the viewport at the present, and says whether that gave another area.
    pub(super) fn aim(&mut self) -> bool {
        let (Screen { viewport, aimed_at, trail, wanted, .. }, world) =
            (&mut self.screen, &self.worlds.shown);
        let now = world.now.generation();
        let (id, then) = mem::replace(aimed_at, (world.id, now));
        if id != world.id {
            *viewport = viewport.anew();
        }
        if id != world.id || !world.now.is_endless() {
            self.pace.jump = 0;
        }
        let past = world.timeline.foot_of_stack(now, trail.length).filter(|_| wanted.stack);
        viewport.aim(&world.now, then != now, trail.length > 1, past)
    }

    pub(super) fn aim_and_redraw(&mut self) {
        if !self.aim() {
            return;
        }
        self.screen.redraw();
        if self.screen.trail.length > 1 {
            // A seek under way starts again, so that its trail is of the new area.
            self.retrace(self.destination());
        }
    }
}
