//! Which cells are thrown as cubes, and in what colours. `debris.wgsl` moves them.

use std::sync::{Arc, OnceLock};

use bevy::{math::Affine3A, platform::collections::HashMap, prelude::*};
use rand::{RngExt, rngs::SmallRng};
use voxlife::life::{ALIVE, CellIndex, Grid, Shading, State, Universe};

use super::{cells::colouring, stage::Stage};
use crate::window::{
    draw::{Flight, FlyingCube, Lens, linear},
    prelude::*,
};

const GRAVITY: f32 = 2.6;
/// Where not all can fly, this share of the cubes is kept for those in sight.
const SHARE_IN_SIGHT: f32 = 0.75;
/// A first thinning to this many cells bounds the memory.
const MOST_CANDIDATES: u64 = 4_000_000;

/// Cubes that may still be on their way from another thread.
pub type Gathering = Arc<OnceLock<Arc<Vec<FlyingCube>>>>;

/// A window must not wait for its cubes, and a film must.
pub fn gather(waits: bool, work: impl FnOnce() -> Vec<FlyingCube> + Send + 'static) -> Gathering {
    let gathering = Gathering::default();
    let filled = gathering.clone();
    let fill = move || _ = filled.set(Arc::new(work()));
    if waits {
        fill()
    } else {
        rayon::spawn(fill)
    }
    gathering
}

/// The flight of cubes that stood in this placement, as it is after some seconds.
pub fn flight(placement: Affine3A, seconds: f32, ground: f32, heat: f32) -> Flight {
    let edges = Vec3::AXES.map(|axis| placement.transform_vector3(axis).extend(0.0));
    Flight { edges, gravity: GRAVITY, seconds, ground, heat }
}

/// A vector whose parts lie from -1 to 1.
pub fn jitter(random: &mut SmallRng) -> Vec3 {
    Vec3::from_array([(); 3].map(|()| random.random_range(-1.0..1.0)))
}

/// A cell of the grid, or of one layer of a time stack.
#[derive(Clone, Copy)]
struct ThrownCell {
    layer: u32,
    position: CellIndex,
    state: State,
}

impl ThrownCell {
    fn place(self) -> IVec3 {
        UVec3::from(self.position).as_ivec3() + IVec3::Z * self.layer as i32
    }
}

/// At most so many of some cells, evenly taken, each with the number that it stands for.
fn sample(cells: &[ThrownCell], most: usize) -> impl Iterator<Item = (ThrownCell, f32)> {
    let kept = cells.len().min(most);
    (0..kept)
        .map(move |index| (cells[index * cells.len() / kept], cells.len() as f32 / kept as f32))
}

/// The scene at the moment of a blast, for another thread to work on.
pub struct VisibleScene {
    pub packed: PackedSnapshot,
    pub stage: Stage,
    pub lens: Lens,
    pub settings: Settings,
}

impl VisibleScene {
    fn centre(&self, cell: ThrownCell) -> Vec3 {
        self.stage.world_from_cell.transform_point3(cell.place().as_vec3() + 0.5)
    }

    /// Splits cells into those that the camera sees, and those that others hide.
    fn by_sight(&self, mut cells: Vec<ThrownCell>) -> (Vec<ThrownCell>, Vec<ThrownCell>) {
        let side = self.stage.world_from_cell.matrix3.x_axis.length();
        let lens = &self.lens;
        let pixels_a_cube = side / (lens.pixel * lens.clip_from_world.w_axis.w.abs());
        let seen_at = |cell: &ThrownCell| {
            let centre = self.centre(*cell);
            let pixel =
                lens.pixel_of(centre).filter(|at| *at == at.clamp(Vec2::ZERO, lens.size))?;
            let nearness = lens.view_from_world.transform_point3(centre).z;
            Some(((pixel / pixels_a_cube.max(2.0)).as_ivec2(), nearness))
        };
        let mut nearest: HashMap<IVec2, f32> = HashMap::default();
        cells.retain(|cell| {
            let Some((patch, nearness)) = seen_at(cell) else { return false };
            let front = nearest.entry(patch).or_insert(nearness);
            *front = front.max(nearness);
            true
        });
        let is_in_front = |(patch, nearness): (IVec2, f32)| nearness > nearest[&patch] - 1.2 * side;
        cells.into_iter().partition(|cell| seen_at(cell).is_some_and(is_in_front))
    }

    /// Every cell with how much it swells. Of too many, those in sight come first, and the cubes
    /// of a sample swell, so that the whole does not turn to dust.
    fn chosen(&self, cells: Vec<ThrownCell>, most: usize) -> Vec<(ThrownCell, f32)> {
        if cells.len() <= most {
            return sample(&cells, most).collect();
        }
        let (seen, hidden) = self.by_sight(cells);
        let for_seen =
            ((most as f32 * SHARE_IN_SIGHT) as usize).max(most.saturating_sub(hidden.len()));
        let for_hidden = most - for_seen.min(seen.len());
        let seen = sample(&seen, for_seen).map(|(cell, many)| (cell, many.sqrt()));
        seen.chain(sample(&hidden, for_hidden).map(|(cell, many)| (cell, many.powf(0.2)))).collect()
    }

    /// The cubes of a world, or of a time stack's layers, still at rest. Fixed cells stay behind,
    /// and so do those outside the live cells of `mask`.
    pub fn cubes(&self, layers: &[Universe], mask: Option<&Grid>, most: usize) -> Vec<FlyingCube> {
        let grids: Vec<Grid> = layers
            .iter()
            .map(|layer| {
                let grid = mask.iter().copied().fold(layer.grid().clone(), Grid::within);
                layer
                    .site()
                    .and_then(|site| site.held_cells())
                    .into_iter()
                    .fold(grid, Grid::without)
            })
            .collect();
        let total: u64 = grids.iter().map(|grid| grid.population() + grid.dying()).sum();
        let all = (0..).zip(&grids).flat_map(|(layer, grid)| {
            grid.cells().map(move |(position, state)| ThrownCell { layer, position, state })
        });
        let is_drawn = |cell: &ThrownCell| {
            self.stage.shown.holds(cell.place())
                && (cell.state == ALIVE || self.stage.mode != Mode::Stack)
        };
        // An odd stride does not fall in step with the rows.
        let cells = all.step_by((total / MOST_CANDIDATES) as usize | 1).filter(is_drawn).collect();

        let look = &self.settings.look;
        let (rule, colouring) = (layers[0].rule(), colouring(&self.packed, &self.settings));
        let shades = look.palette().of_shades(&layers[0]);
        let shadings: Vec<Shading> = layers.iter().map(Shading::of).collect();
        let cube = |(cell, swell): (ThrownCell, f32)| {
            let colour = match colouring {
                Colouring::Health | Colouring::Age if cell.state != ALIVE => {
                    look.of_dying(rule, cell.state)
                }
                Colouring::Health => {
                    shades[usize::from(shadings[cell.layer as usize].shade(cell.position))]
                }
                other => look.map().at(along_map(&self.packed, other, cell.place().as_uvec3())),
            };
            FlyingCube {
                centre: self.centre(cell),
                side: 1.0 - 0.55 * f32::from(cell.state - 1) / f32::from(rule.states() - 1),
                velocity: Vec3::ZERO,
                delay: 0.0,
                colour: linear(colour).xyz(),
                swell,
            }
        };
        self.chosen(cells, most).into_iter().map(cube).collect()
    }
}

/// As the function of that name in `cells.wgsl`.
fn along_map(packed: &PackedSnapshot, colouring: Colouring, cell: UVec3) -> f32 {
    let volume = &packed.volume;
    let sides = volume.sides.as_vec3();
    let middle = cell.as_vec3() + 0.5;
    match colouring {
        Colouring::Age => {
            let word = (cell.z * volume.sides.y + cell.y) as usize * volume.row_words()
                + cell.x as usize / 64;
            let planes = volume.lifetimes.chunks(volume.live.len()).rev();
            (planes.fold(0, |age, plane| age << 1 | plane[word] >> (cell.x % 64) & 1) as f32)
                .log(63.0)
        }
        Colouring::Distance => middle.distance(sides / 2.0) / (0.62 * sides.max_element()),
        _ => 1.0 - (middle / sides)[if packed.game.world.stack.is_some() { 2 } else { 1 }],
    }
}
