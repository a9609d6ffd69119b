//! The orbit camera. It frames the grid in the part of the window that the panel leaves free.

use std::f32::consts::FRAC_PI_2;

use bevy::prelude::*;

use super::{hud, stage::Stage};
use crate::{
    game::Snapshot,
    window::{
        draw::{DrawList, Lens},
        intent::Intent,
        packing::PackedSnapshot,
        phase::Phase,
        settings::{Mode, Settings, WindowAreas},
    },
};

pub fn plugin(app: &mut App) {
    let poses = [Mode::Deep, Mode::Flat, Mode::Stack].map(|mode| [Pose::home(mode); 2]);
    app.insert_resource(Poses(poses));
    app.add_systems(Update, (steer, place_camera).chain().in_set(Phase::Camera));
}

const FIELD_OF_VIEW: f32 = 0.56;
/// An orthographic camera stands outside the terrain, and most of an explosion.
const STAND_OFF: f32 = 12.0;

#[derive(Clone, Copy, Debug, PartialEq)]
struct Pose {
    yaw: f32,
    pitch: f32,
    /// 1 frames the grid.
    zoom: f32,
    /// From the point that frames the grid to the one looked at.
    shift: Vec3,
}

impl Pose {
    fn home(mode: Mode) -> Self {
        let (yaw, pitch) = if mode == Mode::Flat { (0.0, 0.0) } else { (0.6, 0.36) };
        Self { yaw, pitch, zoom: 1.0, shift: Vec3::ZERO }
    }

    fn rotation(self) -> Quat {
        Quat::from_euler(EulerRot::YXZ, self.yaw, -self.pitch, 0.0)
    }
}

/// For each mode, the pose of the perspective camera and of the orthographic one.
#[derive(Resource)]
struct Poses([[Pose; 2]; 3]);

/// How the grid is framed at a zoom of 1.
struct Framing {
    /// The pixel and the point in the middle.
    centre: Vec2,
    focus: Vec3,
    pixels_a_unit: f32,
}

fn framing(stage: &Stage, areas: &WindowAreas, settings: &Settings) -> Framing {
    let mut room = areas.free;
    let (reach, below) = if stage.mode == Mode::Flat {
        // A flat world fills its corners, so it keeps clear of the HUD.
        let [top, bottom] = hud::margins(areas, settings);
        room.min.y += top;
        room.max.y -= if settings.terrain { 0.0 } else { bottom };
        (stage.half_sides().xy() + 0.03, 0.11)
    } else {
        // The ends of a long world come nearer the camera than a cube's corners do.
        (Vec2::splat(0.83 + 0.35 * stage.half_sides().max_element()), 0.19)
    };
    let below = if settings.terrain { below } else { 0.0 };
    let pixels_a_unit = (room.half_size() / (reach + Vec2::Y * below)).min_element().max(1.0);
    Framing { centre: room.center(), focus: Vec3::NEG_Y * below, pixels_a_unit }
}

/// The zoom and the middle for a pattern that would be a speck in its world.
fn close_up(stage: &Stage, game: &Snapshot, pixels_a_unit: f32) -> Option<(f32, Vec3)> {
    const CELL_PIXELS: f32 = 4.0;
    game.source.loaded().filter(|_| stage.mode != Mode::Stack)?;
    let cells = game.universe.grid().bounds()?;
    let sides = UVec3::from(cells.sides()).as_vec3();
    let to_be_seen = CELL_PIXELS * stage.sides.as_vec3().length() / 2.0 / pixels_a_unit;
    let zoom = to_be_seen.min((stage.sides.as_vec3() / sides).xy().min_element() / 2.0);
    let middle =
        stage.world_from_cell.transform_point3(UVec3::from(cells.min).as_vec3() + sides / 2.0);
    (zoom > 2.0).then_some((zoom, middle))
}

/// A world's width and height, and its pattern's name.
type Framed = (UVec2, Option<String>);

fn steer(
    mut intents: MessageReader<Intent>,
    mut poses: ResMut<Poses>,
    mut framed: Local<[Option<Framed>; 3]>,
    mut settings: ResMut<Settings>,
    stage: Res<Stage>,
    packed: Res<PackedSnapshot>,
    areas: Res<WindowAreas>,
) {
    let mode = stage.mode as usize;
    let poses = &mut poses.0[mode];
    // Another pattern or size is framed afresh. A new seed is not.
    let world = (stage.sides.xy(), packed.game.source.loaded().map(|loaded| loaded.name.clone()));
    let Framing { centre, focus, pixels_a_unit } = framing(&stage, &areas, &settings);
    if framed[mode].replace(world.clone()) != Some(world) {
        let (zoom, middle) = close_up(&stage, &packed.game, pixels_a_unit).unwrap_or((1.0, focus));
        *poses = poses.map(|pose| Pose { zoom, shift: middle - focus, ..pose });
    }
    for intent in intents.read() {
        let pose = &mut poses[usize::from(settings.orthographic[mode])];
        let rotation = pose.rotation();
        let in_world = |pixels: Vec2, zoom: f32| {
            rotation * Vec3::new(pixels.x, -pixels.y, 0.0) / (pixels_a_unit * zoom)
        };
        match *intent {
            Intent::SwitchProjection => settings.orthographic[mode] ^= true,
            Intent::Frame if stage.mode == Mode::Flat => *pose = Pose::home(Mode::Flat),
            Intent::Frame => *pose = Pose { zoom: 1.0, shift: Vec3::ZERO, ..*pose },
            Intent::Orbit(pixels) => {
                let angles = pixels * 4.0 / areas.size.y;
                pose.yaw -= angles.x;
                pose.pitch = (pose.pitch + angles.y).clamp(-FRAC_PI_2, FRAC_PI_2);
            }
            Intent::Pan(pixels) => pose.shift -= in_world(pixels, pose.zoom),
            Intent::Zoom(factor, about) => {
                let zoom = (pose.zoom * factor)
                    .clamp(0.15, (stage.sides.max_element() as f32 / 3.0).max(4.0));
                let from_centre = about.unwrap_or(centre) - centre;
                pose.shift += in_world(from_centre, pose.zoom) - in_world(from_centre, zoom);
                pose.zoom = zoom;
            }
            _ => {}
        }
        pose.shift = pose.shift.clamp_length_max(4.0);
    }
}

fn place_camera(
    mut lens: ResMut<Lens>,
    mut list: ResMut<DrawList>,
    poses: Res<Poses>,
    stage: Res<Stage>,
    areas: Res<WindowAreas>,
    settings: Res<Settings>,
) {
    let orthographic = settings.orthographic[stage.mode as usize];
    let pose = poses.0[stage.mode as usize][usize::from(orthographic)];
    let Framing { centre, focus, pixels_a_unit } = framing(&stage, &areas, &settings);
    let half = areas.size / (pixels_a_unit * pose.zoom) / 2.0;
    let distance = if orthographic { STAND_OFF } else { half.y / (FIELD_OF_VIEW / 2.0).tan() };
    let projection = match orthographic {
        true => Mat4::orthographic_rh(-half.x, half.x, -half.y, half.y, 4.0 * STAND_OFF, 0.0),
        false => {
            Mat4::perspective_infinite_reverse_rh(FIELD_OF_VIEW, half.x / half.y, distance / 200.0)
        }
    };
    let off_centre = (centre / areas.size * 2.0 - 1.0) * Vec2::new(1.0, -1.0);
    let back = pose.rotation() * Vec3::Z;
    let eye = focus + pose.shift + back * distance;
    let view_from_world = Mat4::from_rotation_translation(pose.rotation(), eye).inverse();
    *lens = Lens {
        clip_from_world: Mat4::from_translation(off_centre.extend(0.0))
            * projection
            * view_from_world,
        view_from_world,
        eye: eye.extend(1.0),
        back: back.extend(0.0),
        pixel: 2.0 / (projection.y_axis.y * areas.size.y),
        orthographic: orthographic.into(),
        size: areas.size,
    };
    list.lens = *lens;
}
