//! The explosion, which throws the cubes of the grid and of the terrain.

use std::sync::Arc;

use bevy::{math::Affine3A, prelude::*};
use rand::{RngExt, SeedableRng, rngs::SmallRng};
use voxlife::life::Universe;

use super::{
    debris::{Gathering, VisibleScene, flight, gather, jitter},
    explosion::{Explosion, flight_time},
    heightmap::Heightmap,
    light::is_light,
    stage::Stage,
    terrain::glass,
    view::Scene,
};
use crate::window::{
    draw::{Debris, DrawList, Flash, FlyingCube, Lens, device::Device},
    prelude::*,
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Thrown>();
    app.add_systems(Update, (prime, keep_time).chain().after(Phase::Stage).before(Phase::Camera));
    app.add_systems(Update, draw_explosion.in_set(Phase::Draw));
}

/// On a card, that is every cube of a world of 80³.
const MOST_CUBES: usize = 512_000;
const MOST_CUBES_IN_SOFTWARE: usize = 11_000;
/// The side of the chunks that fly together at first, in the world's units.
const CHUNK: f32 = 0.2;
const FLASH_SECONDS: f32 = 0.6;
const FLASH_RADIUS: f32 = 1.9;

/// The cubes of the explosion that is under way.
#[derive(Resource, Default)]
struct Thrown(Option<(Gathering, Arc<Vec<FlyingCube>>)>);

/// Gives each cube a velocity away from the origin with some lift, and a delay while the blast spreads.
fn launch(mut cubes: Vec<FlyingCube>) -> Vec<FlyingCube> {
    let mut own = SmallRng::seed_from_u64(1);
    for cube in &mut cubes {
        let chunk = (cube.centre / CHUNK).floor();
        let mut shared =
            SmallRng::seed_from_u64(chunk.dot(Vec3::new(1.0, 101.0, 10_007.0)).to_bits().into());
        let middle = (chunk + 0.5) * CHUNK;
        let outward = (middle * 1.1 + middle.normalize() * 0.3) * shared.random_range(0.65..1.35);
        let apart = (cube.centre - middle) * 1.1 + jitter(&mut own) * 0.05;
        let lift = (1.3 + 0.6 * outward.y + 0.25 * shared.random_range(-1.0..1.0)).max(0.3);
        cube.velocity = outward.with_y(lift) + apart;
        cube.delay = 0.06 * middle.length();
    }
    cubes
}

fn terrain_cubes(map: &Heightmap, stage: &Stage, is_light: bool) -> Vec<FlyingCube> {
    let placement = map.placement(stage);
    let mut random = SmallRng::seed_from_u64(2);
    let cube = |place: IVec3| {
        let centre = placement.transform_point3(place.as_vec3() + 0.5);
        let outward = centre.with_y(0.0) * 1.6 + centre.with_y(0.0).normalize_or_zero() * 0.35;
        let lift = 0.8 + 0.7 * place.y as f32 / map.peak() as f32 + random.random_range(0.0..0.7);
        FlyingCube {
            centre,
            side: 1.0,
            velocity: outward * random.random_range(0.7..1.3)
                + Vec3::Y * lift
                + jitter(&mut random) * 0.04,
            delay: 0.08 * centre.length(),
            colour: glass(map, place, is_light).xyz(),
            swell: 1.0,
        }
    };
    map.cubes().map(cube).collect()
}

/// The world, or each layer of its time stack with the newest first.
fn layers(game: &Snapshot) -> Vec<Universe> {
    let world = &game.world.view.cells;
    let Some(grids) = &game.world.stack else { return vec![world.clone()] };
    let layer = |grid: &voxlife::life::Grid| {
        Universe::new(grid.clone(), world.rule(), world.edges().of_a_box()).ok()
    };
    grids.iter().rev().filter_map(layer).collect()
}

fn prime(
    mut intents: MessageReader<Intent>,
    mut explosion: Single<&mut Explosion>,
    mut thrown: ResMut<Thrown>,
    map: Single<&Heightmap>,
    stage: Single<&Stage>,
    packed: Res<PackedSnapshot>,
    settings: Res<Settings>,
    lens: Res<Lens>,
    device: Res<Device>,
) {
    let is_asked = intents.read().filter(|intent| matches!(intent, Intent::Explode)).count() > 0;
    let is_filmed = explosion.hides_scene() && thrown.0.is_none();
    if !is_filmed && (!is_asked || explosion.is_under_way()) {
        return;
    }
    let terrain = if stage.has_terrain {
        terrain_cubes(&map, &stage, is_light(settings.look.background))
    } else {
        Vec::new()
    };
    let scene = VisibleScene {
        packed: packed.clone(),
        stage: stage.clone(),
        lens: *lens,
        settings: settings.clone(),
    };
    // A film has time for more than a window has.
    let most = match (device.is_software, is_filmed) {
        (true, false) => MOST_CUBES_IN_SOFTWARE,
        (true, true) => 4 * MOST_CUBES_IN_SOFTWARE,
        (false, _) => MOST_CUBES,
    };
    let grid =
        gather(is_filmed, move || launch(scene.cubes(&layers(&scene.packed.game), None, most)));
    thrown.0 = Some((grid, Arc::new(terrain)));
    if !is_filmed {
        **explosion = Explosion::Priming;
    }
}

fn keep_time(
    mut explosion: Single<&mut Explosion>,
    mut thrown: ResMut<Thrown>,
    time: Res<Time<Real>>,
) {
    let now = time.elapsed_secs_f64();
    let is_gathered = thrown.0.as_ref().is_some_and(|(grid, _)| grid.get().is_some());
    let since = match **explosion {
        Explosion::Priming if is_gathered => Some(now),
        Explosion::Flying { since, .. } => since,
        _ => None,
    };
    if let Some(elapsed) = since.map(|since| (now - since) as f32) {
        let flying = |seconds| Explosion::Flying { since, seconds };
        **explosion = flight_time(elapsed).map_or(Explosion::Whole, flying);
    }
    if !explosion.is_under_way() {
        thrown.0 = None;
    }
}

fn draw_explosion(
    mut list: ResMut<DrawList>,
    mut farthest: Local<f32>,
    thrown: Res<Thrown>,
    map: Single<&Heightmap>,
    Scene { stage, explosion, .. }: Scene,
) {
    let (Some(seconds), Some((grid, terrain))) = (explosion.seconds(), &thrown.0) else {
        *farthest = 0.0;
        return;
    };
    // The cubes come back with no second flash.
    *farthest = farthest.max(seconds);
    let heat = (-9.0 * *farthest).exp();
    if *farthest < FLASH_SECONDS {
        let ball = Vec3::ZERO.extend(FLASH_RADIUS);
        list.flashes.push(Flash { ball, age: seconds / FLASH_SECONDS, padding: Vec3::ZERO });
    }
    let ground = map.ground_level(&stage);
    let groups = [
        (grid.get(), stage.world_from_cell, false),
        (Some(terrain), Affine3A::from_mat4(map.placement(&stage)), true),
    ];
    for (cubes, placement, is_glass) in groups {
        if let Some(cubes) = cubes.filter(|cubes| !cubes.is_empty()).cloned() {
            let flight = flight(placement, seconds, ground, heat);
            list.debris.push(Debris { cubes, flight, is_glass, casts_shadow: !is_glass });
        }
    }
}
