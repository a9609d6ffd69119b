//! The orbit camera. It frames the grid in the part of the window that the panel leaves free.

use std::f32::consts::FRAC_PI_2;

use bevy::{
    camera::{ScalingMode, SubCameraView},
    core_pipeline::tonemapping::{DebandDither, Tonemapping},
    light::cluster::ClusterConfig,
    prelude::*,
    render::view::NoIndirectDrawing,
};

use super::{
    hud,
    stage::{Mode, Stage, place_grid},
};
use crate::game::Snapshot;
use crate::window::{
    Phase,
    intent::Intent,
    packing::PackedSnapshot,
    settings::{SceneOptions, Settings, WindowAreas},
};

pub fn plugin(app: &mut App) {
    app.insert_resource(OrbitCamera::new(app.world().resource::<SceneOptions>().orthographic));
    app.add_systems(Startup, spawn_camera);
    app.add_systems(Update, (steer, place_camera).chain().after(place_grid).in_set(Phase::Arrange));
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
}

#[derive(Resource, Clone, Debug, PartialEq)]
pub struct OrbitCamera {
    mode: Mode,
    /// For each mode, whether it is orthographic, and the pose of each projection.
    modes: [(bool, [Pose; 2]); 3],
}

impl OrbitCamera {
    fn new(orthographic: Option<bool>) -> Self {
        let start = |mode| (orthographic.unwrap_or(mode == Mode::Flat), [Pose::home(mode); 2]);
        Self { mode: Mode::Deep, modes: [Mode::Deep, Mode::Flat, Mode::Stack].map(start) }
    }

    pub fn is_orthographic(&self) -> bool {
        self.modes[self.mode as usize].0
    }

    fn pose(&self) -> Pose {
        self.modes[self.mode as usize].1[usize::from(self.is_orthographic())]
    }

    pub fn rotation(&self) -> Quat {
        Quat::from_euler(EulerRot::YXZ, self.pose().yaw, -self.pose().pitch, 0.0)
    }
}

fn spawn_camera(mut commands: Commands) {
    let plain = (
        Msaa::Off,
        Tonemapping::None,
        DebandDither::Disabled,
        ClusterConfig::None,
        NoIndirectDrawing,
    );
    commands.spawn((Camera3d::default(), plain));
}

/// How the grid is framed at a zoom of 1.
struct Framing {
    /// The pixel and the point in the middle.
    centre: Vec2,
    focus: Vec3,
    pixels_a_unit: f32,
}

fn framing(stage: &Stage, screen: &WindowAreas, settings: &Settings) -> Framing {
    let mut room = screen.free;
    let (reach, below) = if stage.mode == Mode::Flat {
        // A flat world fills its corners, so it keeps clear of the HUD.
        let [top, bottom] = hud::margins(screen, settings);
        (room.min.y, room.max.y) =
            (room.min.y + top, room.max.y - if settings.terrain { 0.0 } else { bottom });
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
    game.source.input().filter(|_| stage.mode != Mode::Stack)?;
    let cells = game.universe.grid().bounds()?;
    let sides = UVec3::from(cells.sides()).as_vec3();
    let to_be_seen = CELL_PIXELS * stage.sides.as_vec3().length() / 2.0 / pixels_a_unit;
    let zoom = to_be_seen.min((stage.sides.as_vec3() / sides).xy().min_element() / 2.0);
    let middle =
        stage.world_from_cell.transform_point3(UVec3::from(cells.min).as_vec3() + sides / 2.0);
    (zoom > 2.0).then_some((zoom, middle))
}

/// A world's width and height, and its pattern's name.
type Subject = (UVec2, Option<String>);

fn steer(
    mut intents: MessageReader<Intent>,
    mut current: ResMut<OrbitCamera>,
    mut worlds: Local<[Option<Subject>; 3]>,
    (stage, packed): (Res<Stage>, Res<PackedSnapshot>),
    (screen, settings): (Res<WindowAreas>, Res<Settings>),
) {
    let mut orbit = OrbitCamera { mode: stage.mode, ..*current };
    let mode = stage.mode as usize;
    // Another pattern or size is framed afresh. A new seed is not.
    let world = Some((stage.sides.xy(), packed.game.source.input().map(|input| input.name())));
    let Framing { centre, focus, pixels_a_unit } = framing(&stage, &screen, &settings);
    if std::mem::replace(&mut worlds[mode], world.clone()) != world {
        let close = close_up(&stage, &packed.game, pixels_a_unit)
            .map(|(zoom, middle)| (zoom, middle - focus));
        orbit.modes[mode]
            .1
            .iter_mut()
            .for_each(|pose| (pose.zoom, pose.shift) = close.unwrap_or((1.0, Vec3::ZERO)));
    }
    for intent in intents.read() {
        let (mut pose, rotation) = (orbit.pose(), orbit.rotation());
        let in_world = |pixels: Vec2, zoom: f32| {
            rotation * Vec3::new(pixels.x, -pixels.y, 0.0) / (pixels_a_unit * zoom)
        };
        match *intent {
            Intent::SwitchProjection => {
                orbit.modes[mode].0 ^= true;
                continue;
            }
            Intent::Frame if stage.mode == Mode::Flat => pose = Pose::home(Mode::Flat),
            Intent::Frame => (pose.zoom, pose.shift) = (1.0, Vec3::ZERO),
            Intent::Orbit(pixels) => {
                let angles = pixels * 4.0 / screen.size.y;
                (pose.yaw, pose.pitch) =
                    (pose.yaw - angles.x, (pose.pitch + angles.y).clamp(-FRAC_PI_2, FRAC_PI_2));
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
        let (orthographic, poses) = &mut orbit.modes[mode];
        poses[usize::from(*orthographic)] = pose;
    }
    current.set_if_neq(orbit);
}

fn place_camera(
    camera: Single<(&mut Camera, &mut Transform, &mut Projection)>,
    (orbit, stage): (Res<OrbitCamera>, Res<Stage>),
    (screen, settings): (Res<WindowAreas>, Res<Settings>),
) {
    let (mut camera, mut transform, mut projection) = camera.into_inner();
    let Framing { centre, focus, pixels_a_unit } = framing(&stage, &screen, &settings);
    let height = screen.size.y / (pixels_a_unit * orbit.pose().zoom);
    let distance = if orbit.is_orthographic() {
        STAND_OFF
    } else {
        height / 2.0 / (FIELD_OF_VIEW / 2.0).tan()
    };
    *projection = if orbit.is_orthographic() {
        let scaling_mode = ScalingMode::FixedVertical { viewport_height: height };
        OrthographicProjection {
            scaling_mode,
            far: 4.0 * STAND_OFF,
            ..OrthographicProjection::default_3d()
        }
        .into()
    } else {
        let near = distance / 200.0;
        PerspectiveProjection {
            fov: FIELD_OF_VIEW,
            near,
            near_clip_plane: Vec4::new(0.0, 0.0, -1.0, -near),
            ..default()
        }
        .into()
    };
    let eye = focus + orbit.pose().shift + orbit.rotation() * Vec3::Z * distance;
    *transform = Transform::from_translation(eye).with_rotation(orbit.rotation());
    let size = screen.size.as_uvec2();
    camera.sub_camera_view =
        Some(SubCameraView { full_size: size, size, offset: screen.size / 2.0 - centre });
}
