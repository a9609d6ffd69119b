//! The explosion's course: which cubes fly, how fast, and for how long.

use bevy::{prelude::*, tasks::Task};
use rand::{RngExt, SeedableRng, rngs::SmallRng};
use voxlife::life::{ALIVE, Palette, Universe};

use super::{Stage, cells::DYING, shading::linear, terrain::Heightmap};
use crate::game::Snapshot;

pub const GRAVITY: Vec3 = Vec3::new(0.0, -1.3, 0.0);
const FLYING: f32 = 2.2;
const RETURNING: f32 = 1.3;

#[derive(Resource, Default)]
pub enum Explosion {
    #[default]
    Whole,
    /// The cubes are being gathered on another thread.
    Priming(Task<Option<Mesh>>),
    /// The mesh is on its way to the graphics device.
    Primed,
    Flying {
        since: f64,
    },
}

impl Explosion {
    pub fn is_under_way(&self) -> bool {
        !matches!(self, Self::Whole)
    }

    pub fn hides_scene(&self) -> bool {
        matches!(self, Self::Flying { .. })
    }
}

/// The time along the cubes' paths: forward, and then eased back to the start. `None` once over.
pub fn flight_time(elapsed: f32) -> Option<f32> {
    match (elapsed - FLYING) / RETURNING {
        ..0.0 => Some(elapsed),
        back @ ..1.0 => Some(FLYING * (1.0 - EaseFunction::CubicOut.sample_clamped(back))),
        _ => None,
    }
}

pub struct Cube {
    pub centre: Vec3,
    /// Its three edges.
    pub edges: Mat3,
    pub colour: Vec3,
}

/// A velocity away from the origin with some lift and spread, and a rate of tumbling.
pub fn launches(cubes: &[Cube]) -> impl Iterator<Item = Vec4> {
    let mut random = SmallRng::seed_from_u64(1);
    cubes.iter().map(move |cube| {
        let spread = Vec3::from_array(std::array::from_fn(|_| random.random_range(-0.16..0.16)));
        let outward = (cube.centre.normalize_or(Vec3::Y) * 0.4 + cube.centre * 0.55)
            * random.random_range(0.7..1.3);
        (outward + spread + Vec3::Y * 0.65).extend(random.random_range(-7.0..7.0))
    })
}

/// Every cell, or if there are more than `most`, an even sample of those in view.
pub fn grid_cubes(
    game: &Snapshot,
    stage: &Stage,
    clip_from_world: Mat4,
    palette: Palette,
    most: usize,
) -> Vec<Cube> {
    let world = &game.universe;
    let layers: Vec<Universe> = match &game.stack {
        Some(grids) => grids
            .iter()
            .rev()
            .filter_map(|grid| Universe::new(grid.clone(), world.rule(), world.edges()).ok())
            .collect(),
        None => vec![world.clone()],
    };
    let place =
        |layer: usize, cell: [u32; 3]| UVec3::from(cell).as_ivec3() + IVec3::Z * layer as i32;
    let centre = |at: IVec3| stage.world_from_cell.transform_point3(at.as_vec3() + 0.5);
    let total: u64 =
        layers.iter().map(|layer| layer.grid().population() + layer.grid().dying()).sum();
    let all = layers.iter().enumerate().flat_map(|(index, layer)| {
        layer.grid().cells().map(move |(cell, state)| (index, cell, state))
    });
    // A first thinning bounds the memory. An odd stride does not fall in step with the rows.
    let mut chosen: Vec<_> = all
        .step_by((total as usize / 4_000_000) | 1)
        .filter(|&(layer, cell, state)| {
            let at = place(layer, cell);
            at == at.clamp(stage.shown[0], stage.shown[1])
                && (state == ALIVE || game.stack.is_none())
        })
        .collect();
    if chosen.len() > most {
        chosen.retain(|&(layer, cell, _)| {
            let clip = clip_from_world * centre(place(layer, cell)).extend(1.0);
            clip.xy().abs().max_element() <= clip.w
        });
    }
    let (count, kept) = (chosen.len(), chosen.len().min(most));
    // The cubes of a sample grow, so that the whole does not turn to dust.
    let swell = (count as f32 / kept.max(1) as f32).powf(0.25);
    let (rule, most_neighbours) = (world.rule(), world.most_neighbours());
    let colours: Vec<Vec4> = (0..=most_neighbours)
        .map(|count| linear(palette.of_count(rule, count, most_neighbours)))
        .collect();
    let cube = |index: usize| {
        let (layer, cell, state) = chosen[index * count / kept];
        let age = f32::from(state - 1) / f32::from(rule.states() - 1);
        let (colour, side) = match state {
            ALIVE => (colours[usize::from(layers[layer].neighbours(cell))], 1.0),
            _ => (linear(DYING) * (1.0 - 0.75 * age), 0.82 - 0.4 * age),
        };
        Cube {
            centre: centre(place(layer, cell)),
            edges: Mat3::from(stage.world_from_cell.matrix3) * side * swell,
            colour: colour.xyz(),
        }
    };
    (0..kept).map(cube).collect()
}

pub fn terrain_cubes(map: &Heightmap, stage: &Stage) -> Vec<Cube> {
    let placement = map.placement(stage);
    let cube = |at: IVec3| Cube {
        centre: placement.transform_point3(at.as_vec3() + 0.5),
        edges: Mat3::from_mat4(placement),
        colour: map.colour(at).xyz() * 0.8,
    };
    map.cubes().map(cube).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::window::{packing::PackedSnapshot, tests::headless};

    #[test]
    fn time_runs_evenly_forward_then_back_to_the_start() {
        assert_eq!([0.0, 0.5, 2.0].map(flight_time), [Some(0.0), Some(0.5), Some(2.0)]);
        let back: Vec<f32> =
            (0..130).filter_map(|tick| flight_time(FLYING + tick as f32 / 100.0)).collect();
        assert!(back.is_sorted_by(|a, b| a >= b) && back[0] == FLYING && back[129] < 1e-3);
        assert_eq!(flight_time(FLYING + RETURNING + 0.01), None);
    }

    #[test]
    fn every_cube_flies_outward_and_past_the_cap_a_sample_covers_the_grid() {
        let app = headless("--size 20 --spawn 100");
        let (game, stage) =
            (&app.world().resource::<PackedSnapshot>().game, app.world().resource::<Stage>());
        let cubes = |most| grid_cubes(game, stage, Mat4::IDENTITY, Palette::Classic, most);
        let (all, sample) = (cubes(8000), cubes(999));
        assert_eq!((all.len(), sample.len()), (8000, 999));
        assert!(sample.iter().map(|cube| cube.centre).sum::<Vec3>().length() / 999.0 < 0.02);
        let outer =
            all.iter().zip(launches(&all)).filter(|(cube, _)| cube.centre.xz().length() > 0.4);
        assert!(outer.into_iter().all(|(cube, launch)| cube.centre.xz().dot(launch.xz()) > 0.0));
        assert!(GRAVITY.xz() == Vec2::ZERO && GRAVITY.y < 0.0);
    }
}
