//! The cubes that a blast throws out of its crater, whenever the run passes it.

use bevy::{math::Affine3A, prelude::*};
use rand::{RngExt, SeedableRng, rngs::SmallRng};
use voxlife::life::{Ball, Grid};

use super::{
    debris::{Gathering, VisibleScene, flight, gather, jitter},
    heightmap::Heightmap,
    view::{Scene, Status},
};
use crate::window::{
    draw::{Debris, DrawList, Flash, FlyingCube, Lens, device::Device},
    prelude::*,
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Blasts>();
    app.add_systems(Update, (throw, draw_blasts).chain().in_set(Phase::Draw));
}

const MOST_CUBES: usize = 60_000;
const MOST_CUBES_IN_SOFTWARE: usize = 2500;
const MOST_IN_FLIGHT: usize = 4;
/// The world waits this long, so that the crater is seen before the rule gets at it.
const PAUSE_SECONDS: f32 = 0.55;
const FLASH_SECONDS: f32 = 0.45;
/// The cubes shrink away between these times.
const FADING: [f32; 2] = [1.5, 2.2];

struct Spray {
    cubes: Gathering,
    placement: Affine3A,
    /// The middle and the radius of the ball that was aimed at.
    ball: Vec4,
    seconds: f32,
}

#[derive(Resource, Default)]
pub struct Blasts {
    sprays: Vec<Spray>,
    /// The world and the generation of the last frame, and the craters that lay behind it.
    shown: (WorldId, u64),
    passed: Vec<Revision>,
    pub has_had_one: bool,
}

impl Blasts {
    pub fn are_flying(&self) -> bool {
        !self.sprays.is_empty()
    }

    pub fn hold_the_world(&self) -> bool {
        self.sprays.iter().any(|spray| spray.seconds < PAUSE_SECONDS)
    }
}

/// Sends each cube out of the nearest crater, and away from the middle of the world.
fn launch(mut cubes: Vec<FlyingCube>, balls: &[Vec4], is_flat: bool) -> Vec<FlyingCube> {
    let mut random = SmallRng::seed_from_u64(3);
    for cube in &mut cubes {
        let distance = |ball: &&Vec4| ball.xyz().distance_squared(cube.centre);
        let Some(ball) = balls.iter().min_by(|a, b| distance(a).total_cmp(&distance(b))) else {
            break;
        };
        let out = if is_flat { Vec3::Z } else { ball.xyz().normalize_or(Vec3::Y) };
        let apart = (cube.centre - ball.xyz()) / ball.w;
        let speed = random.random_range(0.45..1.35);
        cube.velocity =
            (out * 1.05 + apart * 0.65 + jitter(&mut random) * 0.2) * speed + Vec3::Y * 0.55;
    }
    cubes
}

fn spray(crater: &Crater, scene: VisibleScene, most: usize, waits: bool) -> Option<Spray> {
    let Area { frame, scale } = scene.packed.game.world.view.area;
    if scale > 0 || scene.stage.mode == Mode::Stack {
        return None;
    }
    let before = crater.before.cropped(frame).ok()?;
    let placement = scene.stage.world_from_cell;
    let in_world = |ball: &Ball| {
        let cell =
            Vec3::from([0, 1, 2].map(|axis| (ball.centre[axis] - frame.origin[axis]) as f32));
        let radius = (ball.radius as f32 + 0.5) * placement.matrix3.x_axis.length();
        placement.transform_point3(cell + 0.5).extend(radius)
    };
    let balls: Vec<Vec4> = crater.balls.iter().map(in_world).collect();
    let (ball, in_cells) = (balls[0], crater.balls.clone());
    let cubes = gather(waits, move || {
        let mask = Grid::of_balls(frame.size, frame.origin, &in_cells);
        launch(scene.cubes(&[before], Some(&mask), most), &balls, frame.size.is_flat())
    });
    Some(Spray { cubes, placement, ball, seconds: 0.0 })
}

fn throw(
    mut blasts: ResMut<Blasts>,
    lens: Res<Lens>,
    device: Res<Device>,
    status: Res<Status>,
    time: Res<Time<Real>>,
    Scene { stage, packed, settings, .. }: Scene,
) {
    for spray in blasts.sprays.iter_mut().filter(|spray| spray.cubes.get().is_some()) {
        spray.seconds += time.delta_secs();
    }
    blasts.sprays.retain(|spray| spray.seconds < FADING[1]);

    let world = &packed.game.world;
    let now = world.now.generation();
    let (id, then) = std::mem::replace(&mut blasts.shown, (world.subject.world, now));
    let since = if id == world.subject.world { then } else { now };
    let passed = world.craters.iter().filter(|crater| crater.generation() <= now);
    let earlier = std::mem::replace(&mut blasts.passed, passed.clone().map(|it| it.id).collect());
    let new = passed.filter(|crater| crater.generation() >= since && !earlier.contains(&crater.id));

    let is_filmed = *status == Status::Picture;
    let most = if device.is_software && !is_filmed { MOST_CUBES_IN_SOFTWARE } else { MOST_CUBES };
    for crater in new.rev().take(MOST_IN_FLIGHT) {
        let scene = VisibleScene {
            packed: packed.clone(),
            stage: stage.clone(),
            lens: *lens,
            settings: settings.clone(),
        };
        blasts.sprays.extend(spray(crater, scene, most, is_filmed));
        blasts.has_had_one = true;
    }
    let surplus = blasts.sprays.len().saturating_sub(MOST_IN_FLIGHT);
    blasts.sprays.drain(..surplus);
}

fn draw_blasts(
    mut list: ResMut<DrawList>,
    blasts: Res<Blasts>,
    map: Single<&Heightmap>,
    Scene { stage, .. }: Scene,
) {
    let ground = map.ground_level(&stage);
    for &Spray { ref cubes, placement, ball, seconds } in &blasts.sprays {
        if seconds < FLASH_SECONDS {
            let ball = ball.with_w((ball.w * 3.5).min(1.5));
            list.flashes.push(Flash { ball, age: seconds / FLASH_SECONDS, padding: Vec3::ZERO });
        }
        let Some(cubes) = cubes.get().filter(|cubes| !cubes.is_empty()).cloned() else { continue };
        let left = ((FADING[1] - seconds) / (FADING[1] - FADING[0])).min(1.0);
        let placement = placement * Affine3A::from_scale(Vec3::splat(left));
        let flight = flight(placement, seconds, ground, (-5.0 * seconds).exp());
        list.debris.push(Debris { cubes, flight, is_glass: false, casts_shadow: false });
    }
}
