//! The selected cells, and what can be done with them.

use std::{array, collections::HashSet, path::PathBuf, sync::Arc};

use anyhow::{Context, Result, ensure};
use voxlife::{
    life::{
        CellIndex, Clip, EMPTY, Edges, Frame, Grid, Neighbourhood, Place, State, Symmetry,
        Universe, minus, plus,
    },
    search::{Sighting, Survey},
};

use crate::game::{
    base::{Input, Revision, Subject},
    world::{Play, Source, Start, World},
};

/// A click looks this many cells around, in 3D and in 2D.
const CLICK_REACH: [u32; 2] = [128, 1024];
const LARGEST_CLUMP: usize = 2_000_000;
/// A larger clump is taken as it is, with no look at whether it is objects.
const LARGEST_OBJECT: usize = 5000;
/// The room that cropping leaves around cells that were not selected by a box.
const MARGIN: u32 = 3;

/// An endless world is not cropped to a box of more cells than this.
const LARGEST_CROP: u64 = 1 << 26;

#[derive(Clone, Debug)]
pub enum Selecting {
    Nothing,
    All,
    /// All between two corners.
    Box([Place; 2]),
    Cells(Vec<Place>),
    /// The object that has this cell, or else the clump.
    At(Place),
    /// An object that the camera then frames, and perhaps follows.
    Shown {
        sighting: Sighting,
        follow: bool,
    },
}

#[derive(Clone, Debug)]
pub enum SelectionEdit {
    Move(Place),
    Turn(Symmetry),
    Delete,
    /// Deletes all else.
    KeepOnly,
    Crop,
    Copy,
    Cut,
    /// Adds cells with their middle at a cell, or in the middle of the view, and selects them.
    Paste(Input, Option<Place>),
    SaveAs(PathBuf),
}

#[derive(Clone)]
pub struct Selection {
    pub corners: [Place; 2],
    /// Without these, it is all that lies between its corners.
    pub cells: Option<Clip>,
    /// The object that it is, and stays with from one generation to the next.
    pub sighting: Option<Arc<Sighting>>,
    /// Asks the camera to come to it, and says whether to follow.
    pub summons: Option<(Revision, bool)>,
    /// The world without it, once it has been moved, so that it passes over other cells harmlessly.
    under: Option<Universe>,
    seen: (Subject, u64),
}

/// The cells that a cell touches, and those that they touch, and so on.
fn clump(world: &Universe, frame: Frame, first: Place) -> Result<Vec<(Place, State)>> {
    let grid = world.cells_in(frame)?;
    let mut found: Vec<CellIndex> =
        frame.cell(first).filter(|&cell| grid.get(cell) != EMPTY).into_iter().collect();
    let mut seen: HashSet<CellIndex> = found.iter().copied().collect();
    let mut next = 0;
    while let Some(&cell) = found.get(next) {
        ensure!(next < LARGEST_CLUMP, "a click takes up to 2,000,000 cells; drag a box round more");
        let around = Neighbourhood::Moore
            .offsets()
            .map(|by| array::from_fn(|i| cell[i].wrapping_add_signed(by[i])));
        found.extend(around.filter(|&other| grid.get(other) != EMPTY && seen.insert(other)));
        next += 1;
    }
    Ok(found.into_iter().map(|cell| (frame.place(cell), grid.get(cell))).collect())
}

/// The nearest place that a world has.
fn inside(place: Place, world: &Universe) -> Place {
    let [first, last] = world.frame().corners();
    let is_free = |axis: usize| world.is_endless() && (axis < 2 || !world.is_flat());
    array::from_fn(|i| if is_free(i) { place[i] } else { place[i].clamp(first[i], last[i]) })
}

fn in_order([a, b]: [Place; 2]) -> [Place; 2] {
    voxlife::life::union([a; 2], [b; 2])
}

impl Selection {
    fn of_box(corners: [Place; 2], world: &World) -> Self {
        let seen = (world.subject(), world.now.generation());
        Self { corners, cells: None, sighting: None, summons: None, under: None, seen }
    }

    fn of_cells(cells: &[(Place, State)], world: &World) -> Option<Self> {
        let cells = Clip::of_cells(cells);
        let around = Self::of_box(cells.extent()?, world);
        Some(Self { cells: Some(cells), ..around })
    }

    fn of_object(sighting: Sighting, world: &World) -> Option<Self> {
        let selection = Self::of_cells(&sighting.cells, world)?;
        Some(Self { sighting: Some(sighting.into()), ..selection })
    }

    fn at(place: Place, world: &World) -> Result<Option<Self>> {
        let now = &world.now;
        let (frame, near) = if now.is_endless() {
            let frame =
                Frame::around([place; 2], CLICK_REACH[usize::from(now.is_flat())], now.is_flat())?;
            (frame, now.only(frame.corners()))
        } else {
            (now.frame(), now.clone())
        };
        let clump = clump(&near, frame, place)?;
        let survey = (clump.len() <= LARGEST_OBJECT).then(|| Survey::of(&near)).flatten();
        let has_cell =
            |sighting: &Sighting| sighting.cells.iter().any(|&(other, _)| other == place);
        Ok(match survey.and_then(|survey| survey.sightings.into_iter().find(has_cell)) {
            Some(sighting) => Self::of_object(sighting, world),
            None => Self::of_cells(&clump, world),
        })
    }

    pub fn new(selecting: Selecting, world: &World) -> Result<Option<Self>> {
        let now = &world.now;
        Ok(match selecting {
            Selecting::Nothing => None,
            Selecting::All => now.extent().map(|corners| Self::of_box(corners, world)),
            Selecting::Box(corners) => {
                Some(Self::of_box(in_order(corners).map(|end| inside(end, now)), world))
            }
            Selecting::Cells(places) => {
                let cells = places.into_iter().map(|place| (place, now.get(place)));
                Self::of_cells(&Vec::from_iter(cells.filter(|&(_, state)| state != EMPTY)), world)
            }
            Selecting::At(place) => Self::at(place, world)?,
            Selecting::Shown { sighting, follow } => {
                let sighting = sighting.in_world(now).context("that object is no longer there")?;
                let summons = Some((Revision::new(), follow));
                Self::of_object(sighting, world).map(|selection| Self { summons, ..selection })
            }
        })
    }

    /// The selection after a step or a change: an object stays selected, and so does a box.
    pub fn carried_to(self, world: &World) -> Option<Self> {
        if self.seen == (world.subject(), world.now.generation()) {
            return Some(self);
        } else if self.seen.0.world != world.id {
            return None;
        }
        match (&self.sighting, &self.cells) {
            (Some(sighting), _) => {
                let selection = Self::of_object(sighting.in_world(&world.now)?, world)?;
                Some(Self { summons: self.summons, ..selection })
            }
            (None, None) => Some(Self::of_box(self.corners, world)),
            (None, Some(_)) => None,
        }
    }

    fn clip(&self, now: &Universe) -> Clip {
        self.cells.clone().unwrap_or_else(|| now.copy(self.corners))
    }

    /// The world without the selected cells.
    pub fn rest(&self, now: &Universe) -> Universe {
        let mut rest = now.clone();
        match (&self.under, &self.cells) {
            (Some(under), _) => rest = under.clone(),
            (None, Some(cells)) => rest.set(cells.cells().map(|(place, _)| (place, EMPTY))),
            (None, None) => rest.erase(self.corners),
        }
        rest
    }

    /// The selected cells alone, where they are.
    pub fn isolated(&self, now: &Universe) -> Universe {
        let mut only = now.clone();
        only.clear();
        only.lay(&self.clip(now));
        only
    }

    /// The selected cells alone, in a world that is no larger than they need.
    pub fn cropped(&self, now: &Universe) -> Result<Universe> {
        let is_thin = self.corners[0][2] == self.corners[1][2] && !now.is_flat();
        let margin = if self.cells.is_some() || is_thin { MARGIN } else { 0 };
        let frame = Frame::around(self.corners, margin, now.is_flat());
        if now.is_endless() && !frame.as_ref().is_ok_and(|frame| frame.size.cells() <= LARGEST_CROP)
        {
            return Ok(self.isolated(now));
        }
        let Frame { origin, size } = frame?;
        let edges =
            if self.sighting.is_some() && !now.is_endless() { Edges::Wrap } else { now.edges() };
        let mut world = Universe::new(Grid::new(size), now.rule(), edges)?;
        world.lay(&self.clip(now).moved(minus([0; 3], origin)));
        Ok(world.at_generation(now.generation()))
    }

    pub fn crop(&self, play: &mut Play) -> Result<()> {
        let start = Start::new(self.cropped(play.now())?, Source::Drawn);
        play.install(World::by_hand(start, Some(Revision::new())))
    }

    /// Turns it about its middle, and then moves it as far as the world allows.
    pub fn moved(&self, play: &mut Play, turn: Symmetry, by: Place) -> Result<Self> {
        let [low, high] = self.corners;
        let turned @ [first, last] = in_order(self.corners.map(|end| turn.of_point(end)));
        let corner =
            array::from_fn(|i| low[i] + (high[i] - low[i] - (last[i] - first[i])) / 2 + by[i]);
        let mut cells = self.clip(play.now());
        if turn != Symmetry::IDENTITY {
            cells = cells.turned(turn);
        }
        Self::laid(play, self.rest(play.now()), &cells, turned, corner)
    }

    pub fn pasted(play: &mut Play, cells: &Clip, middle: Option<Place>) -> Result<Self> {
        let around @ [low, high] = cells.extent().context("the pasted pattern has no cells")?;
        let area = play.area();
        let middle =
            middle.unwrap_or(area.place(area.frame.size.sides().map(|side| (side / 2).into())));
        let corner = array::from_fn(|i| middle[i] - (high[i] - low[i] + 1) / 2);
        Self::laid(play, play.now().clone(), cells, around, corner)
    }

    /// Lays cells over a world, with the box `around` them at a corner, or as near as it fits.
    /// That becomes the present.
    fn laid(
        play: &mut Play,
        under: Universe,
        cells: &Clip,
        around: [Place; 2],
        corner: Place,
    ) -> Result<Self> {
        let reach = minus(around[1], around[0]);
        let last = inside(plus(inside(corner, &under), reach), &under);
        let corners = [minus(last, reach), last];
        let [width, height, depth] = reach.map(|reach| reach + 1);
        ensure!(
            under.holds(corners),
            "cells of {width}x{height}x{depth} do not fit in this world of {}",
            under.size()
        );
        let cells = cells.moved(minus(corners[0], around[0]));
        let mut now = under.clone();
        now.lay(&cells);
        play.pace.running = false;
        if now != *play.now() {
            play.edit(now, true);
        }
        Ok(Self { cells: Some(cells), under: Some(under), ..Self::of_box(corners, play.world()) })
    }
}
