//! The backdrop, the sun, and the ground that takes the shadow.

use bevy::prelude::*;

use super::{heightmap::Heightmap, view::Scene};
use crate::window::{
    draw::{DrawList, Ground, Lens, Sunlight, linear},
    prelude::*,
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, (place_sun, lay_ground).chain().in_set(Phase::Draw));
}

/// Unless it is placed, the sun keeps to the camera's left, so that form reads from any side.
const SUN_TO_THE_LEFT: f32 = 0.95;
const SUN_ELEVATION: f32 = 0.92;
/// The pool of light on the ground at night.
const MOONLIGHT: Vec3 = Vec3::new(0.03, 0.044, 0.085);

pub fn luminance(colour: Vec4) -> f32 {
    LinearRgba::from_vec4(colour).luminance()
}

/// Whether dark marks show on it better than light ones.
pub fn is_light(background: Background) -> bool {
    luminance(linear(background.colour())) > 0.4
}

/// The radius within which the cubes of the explosion lie.
fn scattered_radius(seconds: f32) -> f32 {
    1.2 + 1.4 * seconds.min(1.8)
}

fn place_sun(
    mut list: ResMut<DrawList>,
    lens: Res<Lens>,
    Scene { stage, packed, settings, explosion, .. }: Scene,
) {
    let right = lens.view_from_world.row(0).xyz();
    let following = [(-right.z).atan2(right.x) - SUN_TO_THE_LEFT, SUN_ELEVATION];
    let [azimuth, elevation] = settings.look.sun.map_or(following, |sun| sun.map(f32::to_radians));
    let toward = Quat::from_euler(EulerRot::YXZ, azimuth, -elevation, 0.0) * Vec3::Z;
    let boxes = packed.volume.boxes.iter().copied();
    let [low, high] = boxes
        .reduce(|[low, high], [from, to]| [low.min(from), high.max(to)])
        .unwrap_or([UVec3::ZERO, stage.sides])
        .map(|corner| stage.world_from_cell.transform_point3(corner.as_vec3()));
    list.backdrop = linear(settings.look.background.colour());
    let bounce = (luminance(list.backdrop) * 1.2).sqrt().min(1.0)
        * f32::from(settings.look.background != Background::Night);
    let (centre, radius) = match explosion.seconds() {
        Some(seconds) => (Vec3::ZERO, scattered_radius(seconds)),
        None => (low.midpoint(high), low.distance(high) * 0.51),
    };
    list.sunlight = Sunlight { toward, centre, radius, bounce };
}

fn lay_ground(
    mut list: ResMut<DrawList>,
    map: Single<&Heightmap>,
    Scene { stage, packed, settings, explosion, .. }: Scene,
) {
    let Sunlight { toward, centre, radius, .. } = list.sunlight;
    let level = map.ground_level(&stage);
    let has_cells = !explosion.hides_scene() && !packed.volume.boxes.is_empty();
    let fill = (packed.game.world.view.grid().population() as f32 / packed.volume.room().max(1.0))
        .min(0.3);
    let cells = centre.extend(radius * fill.cbrt() * f32::from(has_cells));
    // The disc reaches from under the grid to the far end of its shadow.
    let cast = (toward.with_y(0.0) * level / toward.y.max(0.1)).clamp_length_max(3.0);
    let ground = |least_radius: f32, light: Vec4| {
        let scattered = explosion.seconds().map_or(0.0, |seconds| scattered_radius(seconds) * 1.25);
        let radius = (least_radius + cast.length() * 0.9).max(scattered);
        Ground { disc: (cast * 0.6).with_y(level).extend(radius), cells, light }
    };
    let ground = match settings.look.background {
        Background::Studio => Some(ground(2.3, Vec4::W * 0.8)),
        Background::Night => Some(ground(0.85, MOONLIGHT.extend(0.0))),
        // A colour of one's own stays plain, until cubes need something to land on.
        Background::Plain(_) if explosion.hides_scene() => Some(ground(2.3, Vec4::W * 0.8)),
        _ => None,
    };
    list.ground = ground.filter(|_| stage.mode != Mode::Flat);
}
