//! The cubes of the explosion: which fly, and how fast. `debris.wgsl` moves them.

use std::sync::{Arc, OnceLock};

use bevy::prelude::*;
use rand::{RngExt, SeedableRng, rngs::SmallRng};
use voxlife::life::{ALIVE, Shading, Universe};

use super::{
    cells::colouring,
    explosion::{Explosion, flight_time},
    heightmap::Heightmap,
    stage::Stage,
};
use crate::window::{
    draw::{Debris, DebrisCorner, DrawList, Lens, cube_corners, device::Device, linear},
    prelude::*,
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, (prime, fly).chain().after(Phase::Stage).before(Phase::Camera));
}

/// More cubes than these would be a haze, in which no arc could be followed.
const MOST_CUBES: usize = 40_000;
const MOST_CUBES_IN_SOFTWARE: usize = 7000;
const GRAVITY: f32 = 2.6;
/// The side of the chunks that fly together at first, in the world's units.
const CHUNK: f32 = 0.24;

struct Cube {
    centre: Vec3,
    /// Its three edges.
    edges: Mat3,
    colour: Vec3,
}

/// A velocity away from the middle with some lift, and a delay while the blast spreads.
fn launches(cubes: &[Cube]) -> impl Iterator<Item = Vec4> {
    let spread =
        |random: &mut SmallRng| Vec3::from_array([(); 3].map(|()| random.random_range(-1.0..1.0)));
    let mut own = SmallRng::seed_from_u64(1);
    cubes.iter().map(move |cube| {
        let chunk = (cube.centre / CHUNK).floor();
        let mut shared =
            SmallRng::seed_from_u64(chunk.dot(Vec3::new(1.0, 101.0, 10_007.0)).to_bits().into());
        let middle = (chunk + 0.5) * CHUNK;
        let outward = (middle.with_y(0.0).normalize_or_zero() * 0.3 + middle.with_y(0.0) * 0.85)
            * shared.random_range(0.6..1.35);
        let lift = 1.45 + 0.35 * middle.y + 0.4 * shared.random_range(-1.0..1.0);
        let scatter = spread(&mut shared) * 0.1 + spread(&mut own) * 0.035;
        (outward + Vec3::Y * lift + scatter).extend(0.16 * middle.length())
    })
}

/// Every cell, or if there are more than `most`, an even sample of those in view.
fn grid_cubes(
    packed: &PackedSnapshot,
    stage: &Stage,
    clip_from_world: Mat4,
    settings: &Settings,
    most: usize,
) -> Vec<Cube> {
    let game = &packed.game;
    let palette = settings.look.palette();
    let world = &game.world.now;
    let layers: Vec<Universe> = match &game.world.stack {
        Some(grids) => grids
            .iter()
            .rev()
            .filter_map(|grid| {
                Universe::new(grid.clone(), world.rule(), world.edges().of_a_box()).ok()
            })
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
                && (state == ALIVE || game.world.stack.is_none())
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
    let colours: Vec<Vec4> = palette.of_shades(world).into_iter().map(linear).collect();
    let shadings: Vec<Shading> = layers.iter().map(Shading::of).collect();
    let cube = |index: usize| {
        let (layer, cell, state) = chosen[index * count / kept];
        let age = f32::from(state - 1) / f32::from(rule.states() - 1);
        let colour = match colouring(packed, settings) {
            Colouring::Health | Colouring::Age if state != ALIVE => {
                linear(settings.look.of_dying(rule, state))
            }
            Colouring::Health => colours[usize::from(shadings[layer].shade(cell))],
            other => linear(settings.look.map().at(along_map(
                packed,
                other,
                place(layer, cell).as_uvec3(),
            ))),
        };
        let side = 1.0 - 0.55 * age;
        Cube {
            centre: centre(place(layer, cell)),
            edges: Mat3::from(stage.world_from_cell.matrix3) * side * swell,
            colour: colour.xyz(),
        }
    };
    (0..kept).map(cube).collect()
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
    mut explosion: Single<&mut Explosion>,
    mut list: ResMut<DrawList>,
    lens: Res<Lens>,
    packed: Res<PackedSnapshot>,
    stage: Single<&Stage>,
    settings: Res<Settings>,
    device: Res<Device>,
) {
    let is_asked = intents.read().filter(|intent| matches!(intent, Intent::Explode)).count() > 0;
    let is_filmed = explosion.hides_scene() && list.debris.is_none();
    if !is_filmed && (!is_asked || explosion.is_under_way()) {
        return;
    }
    let clip_from_world = lens.clip_from_world;
    let packed = packed.clone();
    let stage = stage.clone();
    let settings = settings.clone();

    let most = if device.is_software { MOST_CUBES_IN_SOFTWARE } else { MOST_CUBES };
    let gather =
        move || Arc::new(corners(&grid_cubes(&packed, &stage, clip_from_world, &settings, most)));
    if is_filmed {
        list.debris = Some(Debris { corners: gather(), flight: Vec4::ZERO });
        return;
    }
    let gathered = Arc::<OnceLock<_>>::default();
    **explosion = Explosion::Priming(gathered.clone());
    rayon::spawn(move || _ = gathered.set(gather()));
}

fn fly(
    mut explosion: Single<&mut Explosion>,
    mut list: ResMut<DrawList>,
    map: Single<&Heightmap>,
    stage: Single<&Stage>,
    settings: Res<Settings>,
    time: Res<Time<Real>>,
) {
    let now = time.elapsed_secs_f64();
    let flying = |since: f64| {
        let seconds = flight_time((now - since) as f32);
        seconds
            .map_or(Explosion::Whole, |seconds| Explosion::Flying { since: Some(since), seconds })
    };
    match &**explosion {
        Explosion::Priming(gathered) => {
            let Some(corners) = gathered.get().cloned() else { return };
            **explosion = if corners.is_empty() { Explosion::Whole } else { flying(now) };
            list.debris = Some(Debris { corners, flight: Vec4::ZERO });
        }
        &Explosion::Flying { since: Some(since), .. } => **explosion = flying(since),
        _ => {}
    }
    let ground = map.ground_level(&stage, &settings);
    let in_flight = list.debris.take().zip(explosion.seconds());
    list.debris = in_flight.map(|(debris, seconds)| Debris {
        flight: Vec4::new(GRAVITY, seconds, ground, 0.0),
        ..debris
    });
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::window::tests::headless;

    #[test]
    fn every_cube_flies_outward_and_past_the_cap_a_sample_covers_the_grid() {
        let mut app = headless("size=20 spawn=100");
        let stage = &crate::window::scene::the::<Stage>(&mut app).clone();
        let packed = app.world().resource::<PackedSnapshot>();
        let cubes = |most| grid_cubes(packed, stage, Mat4::IDENTITY, &Settings::default(), most);
        let all = cubes(8000);
        let sample = cubes(999);
        assert_eq!((all.len(), sample.len()), (8000, 999));
        assert!(sample.iter().map(|cube| cube.centre).sum::<Vec3>().length() / 999.0 < 0.02);
        let outer =
            all.iter().zip(launches(&all)).filter(|(cube, _)| cube.centre.xz().length() > 0.4);
        assert!(outer.into_iter().all(|(cube, launch)| cube.centre.xz().dot(launch.xz()) > 0.0));
        assert!(launches(&all).all(|launch| launch.y > 0.0), "every cube flies an arc");
    }
}
