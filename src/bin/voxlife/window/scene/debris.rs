//! The cubes of the explosion: which fly, and how fast. `debris.wgsl` moves them.

use std::sync::{Arc, OnceLock};

use bevy::prelude::*;
use rand::{RngExt, SeedableRng, rngs::SmallRng};
use voxlife::life::{ALIVE, Palette, Universe};

use super::{
    cells::DYING,
    explosion::{Explosion, GRAVITY, flight_time},
    heightmap::Heightmap,
    stage::Stage,
};
use crate::{
    game::Snapshot,
    window::{
        device::Device,
        draw::{Debris, DebrisCorner, DrawList, Lens, cube_corners, linear},
        intent::Intent,
        packing::PackedSnapshot,
        phase::Phase,
        settings::Settings,
    },
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, (prime, fly).chain().in_set(Phase::Camera));
}

const MOST_CUBES: usize = 250_000;
const MOST_CUBES_IN_SOFTWARE: usize = 12_000;

struct Cube {
    centre: Vec3,
    /// Its three edges.
    edges: Mat3,
    colour: Vec3,
}

/// A velocity away from the origin with some lift and spread, and a rate of tumbling.
fn launches(cubes: &[Cube]) -> impl Iterator<Item = Vec4> {
    let mut random = SmallRng::seed_from_u64(1);
    cubes.iter().map(move |cube| {
        let spread = Vec3::from_array(std::array::from_fn(|_| random.random_range(-0.16..0.16)));
        let outward = (cube.centre.normalize_or(Vec3::Y) * 0.4 + cube.centre * 0.55)
            * random.random_range(0.7..1.3);
        (outward + spread + Vec3::Y * 0.65).extend(random.random_range(-7.0..7.0))
    })
}

/// Every cell, or if there are more than `most`, an even sample of those in view.
fn grid_cubes(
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
    let count = chosen.len();
    let kept = chosen.len().min(most);
    // The cubes of a sample grow, so that the whole does not turn to dust.
    let swell = (count as f32 / kept.max(1) as f32).powf(0.25);
    let rule = world.rule();
    let most_neighbours = world.most_neighbours();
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

fn terrain_cubes(map: &Heightmap, stage: &Stage) -> Vec<Cube> {
    let placement = map.placement(stage);
    let cube = |at: IVec3| Cube {
        centre: placement.transform_point3(at.as_vec3() + 0.5),
        edges: Mat3::from_mat4(placement),
        colour: map.colour(at).xyz() * 0.8,
    };
    map.cubes().map(cube).collect()
}

fn corners(cubes: &[Cube]) -> Vec<DebrisCorner> {
    let of_cube = |(cube, launch): (&Cube, Vec4)| {
        std::array::from_fn::<_, 8, _>(|number| DebrisCorner {
            centre: cube.centre.into(),
            arm: (cube.edges * (cube_corners()[number] - 0.5)).into(),
            launch: launch.into(),
            paint: cube.colour.extend(number as f32).into(),
        })
    };
    cubes.iter().zip(launches(cubes)).flat_map(of_cube).collect()
}

fn prime(
    mut intents: MessageReader<Intent>,
    mut explosion: ResMut<Explosion>,
    lens: Res<Lens>,
    packed: Res<PackedSnapshot>,
    stage: Res<Stage>,
    map: Res<Heightmap>,
    settings: Res<Settings>,
    device: Res<Device>,
) {
    let is_asked = intents.read().filter(|intent| matches!(intent, Intent::Explode)).count() > 0;
    if !is_asked || explosion.is_under_way() {
        return;
    }
    let clip_from_world = lens.clip_from_world;
    let game = packed.game.clone();
    let stage = stage.clone();
    let palette = settings.palette;
    let mut cubes = if settings.terrain { terrain_cubes(&map, &stage) } else { Vec::new() };
    let most = if device.is_software { MOST_CUBES_IN_SOFTWARE } else { MOST_CUBES };
    let gathered = Arc::<OnceLock<_>>::default();
    *explosion = Explosion::Priming(gathered.clone());
    rayon::spawn(move || {
        cubes.extend(grid_cubes(&game, &stage, clip_from_world, palette, most));
        _ = gathered.set(Arc::new(corners(&cubes)));
    });
}

fn fly(mut explosion: ResMut<Explosion>, mut list: ResMut<DrawList>, time: Res<Time<Real>>) {
    let now = time.elapsed_secs_f64();
    match &*explosion {
        Explosion::Whole => {}
        Explosion::Priming(gathered) => {
            let Some(corners) = gathered.get().cloned() else { return };
            let has_cubes = !corners.is_empty();
            list.debris = has_cubes.then_some(Debris { corners, flight: GRAVITY.extend(0.0) });
            *explosion =
                if has_cubes { Explosion::Flying { since: now } } else { Explosion::Whole };
        }
        Explosion::Flying { since } => {
            let flying = list.debris.take().zip(flight_time((now - since) as f32));
            list.debris = flying
                .map(|(debris, seconds)| Debris { flight: GRAVITY.extend(seconds), ..debris });
            if list.debris.is_none() {
                *explosion = Explosion::Whole;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::window::tests::headless;

    #[test]
    fn every_cube_flies_outward_and_past_the_cap_a_sample_covers_the_grid() {
        let app = headless("size=20 spawn=100");
        let game = &app.world().resource::<PackedSnapshot>().game;
        let stage = app.world().resource::<Stage>();
        let cubes = |most| grid_cubes(game, stage, Mat4::IDENTITY, Palette::Classic, most);
        let all = cubes(8000);
        let sample = cubes(999);
        assert_eq!((all.len(), sample.len()), (8000, 999));
        assert!(sample.iter().map(|cube| cube.centre).sum::<Vec3>().length() / 999.0 < 0.02);
        let outer =
            all.iter().zip(launches(&all)).filter(|(cube, _)| cube.centre.xz().length() > 0.4);
        assert!(outer.into_iter().all(|(cube, launch)| cube.centre.xz().dot(launch.xz()) > 0.0));
        assert!(GRAVITY.xz() == Vec2::ZERO && GRAVITY.y < 0.0);
    }
}
