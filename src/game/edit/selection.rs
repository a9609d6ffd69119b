//! The selected cells, and what can be done with them.

use std::{array, collections::HashSet, path::PathBuf, sync::Arc};

use anyhow::{Context, Result, ensure};
use voxlife::{
    life::{
        Bounds, EMPTY, Edges, Frame, Grid, Neighbourhood, Position, Size, State, Symmetry, Universe,
    },
    search::{Sighting, Survey},
};

use crate::game::{
    base::{Input, Revision, Subject},
    world::{Play, Source, Start, World},
};

const MOST_CELLS: usize = 2_000_000;
/// A larger clump is taken as it is, with no look at whether it is objects.
const LARGEST_OBJECT: usize = 5000;
/// The room that cropping leaves around cells that were not selected by a box.
const MARGIN: u32 = 3;

type Cells = Vec<(Position, State)>;

#[derive(Clone, Debug)]
pub enum Selecting {
    Nothing,
    All,
    Box(Bounds),
    Cells(Vec<Position>),
    /// The object that has this cell, or else the clump.
    At(Position),
    /// An object that the camera then frames, and perhaps follows.
    Shown {
        sighting: Sighting,
        follow: bool,
    },
}

#[derive(Clone, Debug)]
pub enum SelectionEdit {
    Move([i64; 3]),
    Turn(Symmetry),
    Delete,
    /// Deletes all else.
    KeepOnly,
    Crop,
    Copy,
    Cut,
    /// Adds cells with their middle at a cell, or in the world's middle, and selects them.
    Paste(Input, Option<Position>),
    SaveAs(PathBuf),
}

#[derive(Clone)]
pub struct Selection {
    pub frame: Bounds,
    /// Without a list, it is all that lies in the frame.
    pub cells: Option<Arc<Cells>>,
    /// The object that it is, and stays with from one generation to the next.
    pub sighting: Option<Arc<Sighting>>,
    /// Asks the camera to come to it, and says whether to follow.
    pub summons: Option<(Revision, bool)>,
    /// The world without it, once it has been moved, so that it passes over other cells harmlessly.
    under: Option<Universe>,
    seen: (Subject, u64),
    /// That of the world, in which its positions count.
    seen_in: Frame,
    /// Whether it also has the cells that lie outside that.
    pub is_everything: bool,
}

fn bounds_of(cells: &Cells) -> Option<Bounds> {
    cells.iter().map(|&(cell, _)| Bounds { min: cell, max: cell }).reduce(|a, b| Bounds {
        min: array::from_fn(|i| a.min[i].min(b.min[i])),
        max: array::from_fn(|i| a.max[i].max(b.max[i])),
    })
}

fn limited(cells: impl Iterator<Item = (Position, State)>) -> Result<Cells> {
    let cells: Cells = cells.take(MOST_CELLS + 1).collect();
    ensure!(
        cells.len() <= MOST_CELLS,
        "that is too many cells: the limit for a selection is 2,000,000"
    );
    Ok(cells)
}

/// The cells that a cell touches, and those that they touch, and so on.
fn clump(grid: &Grid, first: Position) -> Result<Cells> {
    let mut found = vec![first];
    let mut seen = HashSet::from([first]);
    let mut next = 0;
    while let Some(&cell) = found.get(next).filter(|_| next <= MOST_CELLS) {
        let around = Neighbourhood::Moore
            .offsets()
            .map(|by| array::from_fn(|i| cell[i].wrapping_add_signed(by[i])));
        found.extend(around.filter(|&other| grid.get(other) != EMPTY && seen.insert(other)));
        next += 1;
    }
    limited(
        found.into_iter().map(|cell| (cell, grid.get(cell))).filter(|&(_, state)| state != EMPTY),
    )
}

impl Selection {
    fn of_box(frame: Bounds, world: &World) -> Self {
        let seen = (world.subject(), world.now.generation());
        Self {
            frame,
            cells: None,
            sighting: None,
            summons: None,
            under: None,
            seen,
            seen_in: world.now.frame(),
            is_everything: false,
        }
    }

    fn of_cells(cells: Cells, world: &World) -> Option<Self> {
        let frame = bounds_of(&cells)?;
        Some(Self { cells: Some(cells.into()), ..Self::of_box(frame, world) })
    }

    fn of_object(sighting: Sighting, world: &World) -> Option<Self> {
        let selection = Self::of_cells(sighting.cells.clone(), world)?;
        Some(Self { sighting: Some(sighting.into()), ..selection })
    }

    pub fn new(selecting: Selecting, world: &World) -> Result<Option<Self>> {
        let grid = world.now.grid();
        let last = grid.size().sides().map(|side| side - 1);
        let inside = |cell: Position| array::from_fn(|i| cell[i].min(last[i]));
        Ok(match selecting {
            Selecting::Nothing => None,
            Selecting::All if !world.now.shows_all() => {
                let frame = grid.extent().unwrap_or(Bounds { min: [0; 3], max: last });
                Some(Self { is_everything: true, ..Self::of_box(frame, world) })
            }
            Selecting::All => grid.extent().map(|frame| Self::of_box(frame, world)),
            Selecting::Box(Bounds { min, max }) => {
                let max = inside(array::from_fn(|i| max[i].max(min[i])));
                Some(Self::of_box(Bounds { min: inside(min), max }, world))
            }
            Selecting::Cells(cells) => {
                let cells = cells.into_iter().map(|cell| (cell, grid.get(cell)));
                Self::of_cells(limited(cells.filter(|&(_, state)| state != EMPTY))?, world)
            }
            Selecting::At(cell) => {
                let clump = clump(grid, cell)?;
                let survey =
                    (clump.len() <= LARGEST_OBJECT).then(|| Survey::of(&world.now)).flatten();
                let has_cell =
                    |sighting: &Sighting| sighting.cells.iter().any(|&(other, _)| other == cell);
                match survey.and_then(|survey| survey.sightings.into_iter().find(has_cell)) {
                    Some(sighting) => Self::of_object(sighting, world),
                    None => Self::of_cells(clump, world),
                }
            }
            Selecting::Shown { sighting, follow } => {
                let sighting =
                    sighting.in_world(&world.now).context("that object is no longer there")?;
                let summons = Some((Revision::new(), follow));
                Self::of_object(sighting, world).map(|selection| Self { summons, ..selection })
            }
        })
    }

    /// The selection after a step or a change: an object stays selected, and so does a box.
    pub fn carried_to(mut self, world: &World) -> Option<Self> {
        if self.is_everything && self.seen.0.world == world.id {
            return Self::new(Selecting::All, world).ok()?;
        } else if self.seen_in != world.now.frame() && self.sighting.is_none() {
            self = self.reframed(&world.now)?;
        }
        if self.seen == (world.subject(), world.now.generation())
            && self.seen_in == world.now.frame()
        {
            return Some(self);
        }
        (self.seen.0.world == world.id).then_some(())?;
        match (&self.sighting, &self.cells) {
            (Some(sighting), _) => {
                let selection = Self::of_object(sighting.in_world(&world.now)?, world)?;
                Some(Self { summons: self.summons, ..selection })
            }
            (None, None) => Some(Self::of_box(self.frame, world)),
            (None, Some(_)) => None,
        }
    }

    /// The same cells in a world's present frame, if that shows them all.
    fn reframed(mut self, now: &Universe) -> Option<Self> {
        let (old, new) = (self.seen_in, now.frame());
        let moved = |cell: Position| {
            let from_origin =
                |axis: usize| i64::try_from(old.place(cell)[axis] - new.origin[axis]).ok();
            new.size
                .position([from_origin(0)?, from_origin(1)?, from_origin(2)?])
                .filter(|_| new.scale == 0)
        };
        self.frame = Bounds { min: moved(self.frame.min)?, max: moved(self.frame.max)? };
        if let Some(cells) = &self.cells {
            self.cells = Some(Arc::new(
                cells
                    .iter()
                    .map(|&(cell, state)| Some((moved(cell)?, state)))
                    .collect::<Option<_>>()?,
            ));
        }
        self.under.iter_mut().for_each(|under| under.look_like(now));
        Some(Self { seen_in: new, ..self })
    }

    pub fn holds(&self, cell: Position) -> bool {
        (0..3).all(|i| (self.frame.min[i]..=self.frame.max[i]).contains(&cell[i]))
    }

    fn listed(&self, now: &Universe) -> Result<Arc<Cells>> {
        let in_frame =
            || limited(now.grid().cells().filter(|&(cell, _)| self.holds(cell))).map(Arc::new);
        self.cells.clone().map_or_else(in_frame, Ok)
    }

    /// The world without the selected cells.
    pub fn rest(&self, now: &Universe) -> Result<Universe> {
        if let Some(under) = &self.under {
            return Ok(under.clone());
        }
        let mut rest = now.clone();
        self.listed(now)?.iter().for_each(|&(cell, _)| _ = rest.set(cell, EMPTY));
        Ok(rest)
    }

    /// The selected cells alone, where they are.
    pub fn isolated(&self, now: &Universe) -> Result<Universe> {
        let mut only = now.clone();
        only.clear();
        self.listed(now)?.iter().for_each(|&(cell, state)| _ = only.set(cell, state));
        Ok(only)
    }

    /// The selected cells alone, in a world that is no larger than they need.
    pub fn cropped(&self, now: &Universe) -> Result<Universe> {
        let is_thin = self.frame.sides()[2] == 1 && !now.size().is_flat();
        let margin = if self.cells.is_some() || is_thin { MARGIN } else { 0 };
        let margins = [margin, margin, if now.size().is_flat() { 0 } else { margin }];
        let size = Size::new(array::from_fn(|i| (self.frame.sides()[i] + 2 * margins[i]).into()))?;
        let edges =
            if self.sighting.is_some() && now.tree().is_none() { Edges::Wrap } else { now.edges() };
        let mut world = Universe::new(Grid::new(size), now.rule(), edges)?;
        for &(cell, state) in self.listed(now)?.iter() {
            world.set(array::from_fn(|i| cell[i] - self.frame.min[i] + margins[i]), state);
        }
        Ok(world.at_generation(now.generation()))
    }

    pub fn crop(&self, play: &mut Play) -> Result<()> {
        let start = Start::new(self.cropped(play.now())?, Source::Drawn);
        play.install(World::by_hand(start, Some(Revision::new())))
    }

    /// Turns it about its middle, and then moves it as far as the world allows.
    pub fn moved(&self, play: &mut Play, turn: Symmetry, by: [i64; 3]) -> Result<Self> {
        let Bounds { min, max } = self.frame;
        let far = turn.of_point::<i64>(array::from_fn(|i| (max[i] - min[i]).into()));
        let within = |&(cell, state): &(Position, State)| {
            let image = turn.of_point::<i64>(array::from_fn(|i| (cell[i] - min[i]).into()));
            (array::from_fn(|i| (image[i] - far[i].min(0)) as u32), state)
        };
        let cells = self.listed(play.now())?.iter().map(within).collect();
        let corner = array::from_fn(|i| {
            i64::from(min[i]) + (i64::from(max[i] - min[i]) - far[i].abs()) / 2 + by[i]
        });
        let under = self.rest(play.now())?;
        Self::laid(play, under, cells, far.map(|last| last.unsigned_abs() as u32 + 1), corner)
    }

    pub fn pasted(play: &mut Play, cells: &Grid, middle: Option<Position>) -> Result<Self> {
        let tight =
            Symmetry::IDENTITY.of_cells(cells).context("the pasted pattern has no cells")?;
        let middle = middle.unwrap_or(play.now().size().sides().map(|side| side / 2));
        let sides = tight.size().sides();
        let corner = array::from_fn(|i| i64::from(middle[i]) - i64::from(sides[i] / 2));
        Self::laid(play, play.now().clone(), limited(tight.cells())?, sides, corner)
    }

    /// Lays cells, which count from the corner of a box, over a world. That becomes the present.
    fn laid(
        play: &mut Play,
        under: Universe,
        mut cells: Cells,
        sides: [u32; 3],
        corner: [i64; 3],
    ) -> Result<Self> {
        let size = under.size();
        let [width, height, depth] = sides;
        ensure!(
            (0..3).all(|i| sides[i] <= size.sides()[i]),
            "cells of {width}x{height}x{depth} do not fit in this world of {size}"
        );
        let min: Position =
            array::from_fn(|i| corner[i].clamp(0, (size.sides()[i] - sides[i]).into()) as u32);
        let mut now = under.clone();
        cells.retain_mut(|(cell, state)| {
            *cell = array::from_fn(|i| cell[i] + min[i]);
            now.set(*cell, *state)
        });
        play.pace.running = false;
        if now != *play.now() {
            play.edit(now, true);
        }
        let frame = Bounds { min, max: array::from_fn(|i| min[i] + sides[i] - 1) };
        Ok(Self {
            cells: Some(cells.into()),
            under: Some(under),
            ..Self::of_box(frame, play.world())
        })
    }
}
