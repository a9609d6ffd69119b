//! A snapshot with its cells packed for the shader. The game's thread does the packing.

use std::sync::Arc;

use bevy::prelude::*;
use voxlife::{
    life::{Grid, Shade, Shading, Universe},
    search::is_closed,
};

use crate::game::{Revision, Snapshot, WorldView};

/// With cells this few and far between, a box around each beats marching through the gaps.
const MOST_BOXES: u64 = 40_000;
const CELLS_TO_A_BOX: u64 = 300;
const BRICK: usize = 8;
/// In a larger world, cubes are too small to be seen growing.
const MOST_GROWING_BYTES: usize = 4 << 20;
const SAMPLES: usize = 1000;

/// What the scene shows.
#[derive(Resource, Clone)]
pub struct PackedSnapshot {
    pub game: Snapshot,
    pub volume: Arc<Volume>,
}

#[derive(Default)]
pub struct Volume {
    drawn: Revision,
    /// The world's size, or the time stack's, whose newest generation is layer 0.
    pub sides: UVec3,
    pub live: Vec<u64>,
    /// The live cells of the generation before, if cubes can grow from those. Else empty.
    pub before: Vec<u64>,
    /// The planes of the live cells' shades, if the engine gives any, and those of `before`.
    pub shades: Vec<u64>,
    pub shades_before: Vec<u64>,
    /// Six planes of the live cells' ages. May be empty.
    pub lifetimes: Arc<Vec<u64>>,
    /// The cells that are dying or about to be born, then the planes of their ages. May be empty.
    pub faint: Vec<u64>,
    /// A bit for each brick that holds a cell. Empty if too few are bare to be worth skipping.
    pub bricks: Vec<u64>,
    /// Boxes that cover every cell: the first cell of each, and one past its last.
    pub boxes: Vec<[UVec3; 2]>,
    /// A box round each row of bricks, for framing.
    pub hull: Vec<[UVec3; 2]>,
    /// The shades of some live cells, for the colour of cubes too small to tell apart.
    pub sampled_shades: Vec<Shade>,
    /// Those cells, for framing.
    pub sampled_cells: Vec<UVec3>,
    /// Whether the rule has grown a form that hides its inside.
    pub is_closed: bool,
}

impl PackedSnapshot {
    /// A function that packs snapshots, and packs again only when the cells have changed.
    pub fn packer() -> impl FnMut(Snapshot) -> Self {
        let mut last: Option<(Arc<Volume>, Snapshot)> = None;
        move |game| {
            let volume = match last.take() {
                Some((same, _)) if same.drawn == game.world.drawn => same,
                earlier => {
                    let before = earlier.filter(|(_, earlier)| can_grow(earlier, &game));
                    Arc::new(Volume::of(&game, before.as_ref().map(|(volume, _)| &**volume)))
                }
            };
            last = Some((volume.clone(), game.clone()));
            Self { game, volume }
        }
    }
}

/// Whether one snapshot is the next generation of a running one, with time to show the change.
fn can_grow(earlier: &Snapshot, game: &Snapshot) -> bool {
    let looks = |world: &WorldView| {
        let planes = Shading::plane_count(world.now.rule());
        (world.subject.world, planes, world.view.area, world.stack.is_none())
    };
    let (earlier, world) = (&earlier.world, &game.world);
    earlier.now.generation().checked_add(1) == Some(world.now.generation())
        && looks(earlier) == looks(world)
        && world.view.grid().bytes() <= MOST_GROWING_BYTES
        && world.view.area.scale == 0
        && world.pace.running
        && !world.pace.interval.is_zero()
        && world.stack.is_none()
}

fn faint_planes(grid: &Grid, next: Option<&Grid>, live: &[u64]) -> Vec<u64> {
    if grid.plane_count() == 1 && next.is_none() {
        return Vec::new();
    }
    let mut planes = next.map_or_else(|| vec![0; live.len()], |next| next.packed(0));
    planes.iter_mut().zip(live).for_each(|(born, alive)| *born &= !alive);
    for ages in (1..grid.plane_count()).map(|plane| grid.packed(plane)) {
        planes.iter_mut().zip(&ages).for_each(|(any, age)| *any |= age);
        planes.extend(ages);
    }
    planes
}

/// Each plane of shades, over the whole world or the whole time stack.
fn shade_planes(game: &Snapshot, present: &Shading) -> Vec<u64> {
    let world = &game.world.now;
    let past =
        game.world.stack.iter().flatten().rev().skip(1).filter(|_| !present.planes().is_empty());
    let past: Vec<_> = past
        .filter_map(|grid| Universe::new(grid.clone(), world.rule(), world.edges().of_a_box()).ok())
        .map(|layer| Shading::of(&layer))
        .collect();
    let planes = (0..present.planes().len()).flat_map(|plane| {
        let layers = [present].into_iter().chain(&past);
        layers.map(move |layer| {
            layer.planes().get(plane).unwrap_or(&present.planes()[plane]).packed(0)
        })
    });
    planes.collect::<Vec<_>>().concat()
}

impl Volume {
    fn of(game: &Snapshot, before: Option<&Self>) -> Self {
        let shading = game.world.view.shading();
        let grid = game.world.view.grid();
        let mut sides = UVec3::from(grid.size().sides());
        let (live, faint) = match &game.world.stack {
            Some(layers) => {
                sides.z = layers.len() as u32;
                (layers.iter().rev().flat_map(|layer| layer.packed(0)).collect(), Vec::new())
            }
            None => {
                let live = grid.packed(0);
                let faint = faint_planes(grid, game.world.next.as_ref(), &live);
                (live, faint)
            }
        };
        let ages = game.world.ages.clone().filter(|_| game.world.stack.is_none());
        let mut volume = Self {
            drawn: game.world.drawn,
            sides,
            live,
            faint,

            shades: shade_planes(game, &shading),
            shades_before: before.map(|before| before.shades.clone()).unwrap_or_default(),

            before: before.map(|before| before.live.clone()).unwrap_or_default(),
            lifetimes: ages.unwrap_or_default(),
            is_closed: game.world.is_random_only
                && game.world.now.generation() > 0
                && is_closed(grid),
            ..default()
        };
        volume.sample(&game.world.view.cells, &shading);
        if sides.z == 1 {
            volume.boxes.push([UVec3::ZERO, sides]);
            volume.hull = volume.boxes.clone();
        } else {
            volume.find_empty_space(game.world.stack.is_none().then(|| grid.population()));
        }
        volume
    }

    /// The cells in the box round all that is drawn.
    pub fn room(&self) -> f32 {
        let ends = self
            .hull
            .iter()
            .copied()
            .reduce(|[low, high], [from, to]| [low.min(from), high.max(to)]);
        ends.map_or(0.0, |[low, high]| (high - low).as_vec3().element_product())
    }

    pub fn row_words(&self) -> usize {
        self.sides.x.div_ceil(64) as usize
    }

    fn sample(&mut self, world: &Universe, shading: &Shading) {
        let row_words = self.row_words();
        let height = self.sides.y as usize;
        let present = &self.live[..row_words * height * world.size().depth() as usize];
        let stretch = present.len().div_ceil(SAMPLES) | 1;
        let firsts = present.chunks(stretch).enumerate().filter_map(|(number, words)| {
            let index = number * stretch + words.iter().position(|&word| word != 0)?;
            // Starting from a different bit each time keeps the sample off the rim.
            let from = number as u32 * 23 % 64;
            let x = index % row_words * 64
                + (present[index].rotate_right(from).trailing_zeros() + from) as usize % 64;
            Some(
                [x, index / row_words % height, index / row_words / height]
                    .map(|value| value as u32),
            )
        });
        let cells: Vec<[u32; 3]> = firsts.collect();
        self.sampled_shades = cells.iter().map(|&cell| shading.shade(cell)).collect();
        self.sampled_cells = cells.into_iter().map(UVec3::from).collect();
    }

    /// Each row of live cells, of faint ones and of those before, with its y and z.
    fn rows(&self) -> impl Iterator<Item = (usize, usize, &[u64])> {
        let height = self.sides.y as usize;
        let planes = [
            &self.live[..],
            &self.faint[..self.faint.len().min(self.live.len())],
            &self.before[..],
        ];
        let layers = planes
            .into_iter()
            .flat_map(move |plane| plane.chunks(self.row_words() * height).enumerate());
        layers.flat_map(|(z, layer)| {
            layer.chunks(self.row_words()).enumerate().map(move |(y, row)| (y, z, row))
        })
    }

    fn find_empty_space(&mut self, population: Option<u64>) {
        let row_words = self.row_words();
        let bands = (self.sides.y as usize).div_ceil(BRICK);
        // Rows are folded in blocks of 8×8, which leaves each brick one byte.
        let mut folded = vec![0_u64; row_words * bands * (self.sides.z as usize).div_ceil(BRICK)];
        self.rows().for_each(|(y, z, row)| {
            let into = &mut folded[(z / BRICK * bands + y / BRICK) * row_words..][..row_words];
            into.iter_mut().zip(row).for_each(|(any, word)| *any |= word);
        });
        let mut bricks = vec![0; folded.len().div_ceil(8)];
        let mut low = UVec3::MAX;
        let mut high = UVec3::ZERO;
        let mut filled = 0;
        for (index, _) in folded
            .iter()
            .flat_map(|word| word.to_le_bytes())
            .enumerate()
            .filter(|&(_, any)| any != 0)
        {
            bricks[index / 64] |= 1 << (index % 64);
            let x = index % (row_words * 8);
            let row = index / (row_words * 8);
            let corner =
                UVec3::new(x as u32, (row % bands) as u32, (row / bands) as u32) * BRICK as u32;
            match self.hull.last_mut().filter(|[first, _]| first.yz() == corner.yz()) {
                Some([_, end]) => *end = corner + BRICK as u32,
                None => self.hull.push([corner, corner + BRICK as u32]),
            }
            low = low.min(corner);
            high = high.max(corner + BRICK as u32);
            filled += 1;
        }
        if filled == 0 {
            return;
        }
        let room = (high - low).as_u64vec3().element_product();
        let count =
            |words: &[u64]| words.iter().map(|word| u64::from(word.count_ones())).sum::<u64>();
        let few = MOST_BOXES.min(room / CELLS_TO_A_BOX);
        if population.is_none_or(|cells| cells <= few)
            && self.rows().map(|(.., row)| count(row)).sum::<u64>() <= few
        {
            self.boxes = self.drawn_cells().map(|cell| [cell, cell + 1]).collect();
            return;
        }
        self.boxes.push([low, high.min(self.sides)]);
        if filled * 2 * (BRICK as u64).pow(3) < room {
            self.bricks = bricks;
        }
    }

    fn drawn_cells(&self) -> impl Iterator<Item = UVec3> {
        self.rows().flat_map(|(y, z, row)| {
            let words = (0..).step_by(64).zip(row).filter(|(_, word)| **word != 0);
            let xs = words.flat_map(|(x, word)| {
                (0..64).filter(move |bit| word >> bit & 1 == 1).map(move |bit| x + bit)
            });
            xs.map(move |x| UVec3::new(x, y as u32, z as u32))
        })
    }
}
