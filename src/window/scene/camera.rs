//! The orbit camera.

use std::f32::consts::{FRAC_PI_2, TAU};

use bevy::prelude::*;
use voxlife::life::Bounds;

use super::{
    framing::{FIELD_OF_VIEW, Framing, Pose},
    ray::Ray,
    stage::Stage,
    view::{Scene, Status},
};
use crate::window::{
    draw::{DrawList, Lens},
    prelude::*,
};

pub fn plugin(app: &mut App) {
    let options = app.world().resource::<SceneOptions>();
    let asked = |mode| {
        let home = Pose::home(mode);
        let [yaw, pitch] =
            options.view.map_or([home.yaw, home.pitch], |view| view.map(f32::to_radians));
        let shift = options.pan.unwrap_or_default().into();
        [Pose { yaw, pitch, zoom: options.zoom.unwrap_or(1.0), shift }; 2]
    };
    let poses = [Mode::Deep, Mode::Flat, Mode::Stack].map(asked);
    let is_placed = options.zoom.is_some() || options.pan.is_some();
    let camera = OrbitCamera {
        poses,
        shown: poses[0][0],
        is_placed,
        is_untouched: options.view.is_none(),
        framed: default(),
    };
    app.world_mut().spawn((Name::new("Camera"), camera));
    app.add_systems(
        Update,
        (fit_viewport, frame_new_world, steer, drift, attend_selection, place_camera)
            .chain()
            .in_set(Phase::Camera),
    );
}

/// An orthographic camera stands outside the terrain, and most of an explosion.
const STAND_OFF: f32 = 12.0;
const SECONDS_A_TURN: f32 = 30.0;
const SECONDS_AN_IDLE_TURN: f32 = 70.0;
/// Following closes this share of the gap in a second.
const FOLLOWING: f32 = 0.85;
/// A pattern whose cells are smaller than this many pixels starts close up.
const LEAST_CELL_PIXELS: f32 = 4.0;

#[derive(Component)]
pub struct OrbitCamera {
    /// For each mode, the pose of the perspective camera and of the orthographic one.
    poses: [[Pose; 2]; 3],
    /// The pose of the last frame.
    pub shown: Pose,
    /// Whether the next world that comes is to leave the camera where it is.
    is_placed: bool,
    /// Until the user first aims it, the camera circles a running form.
    is_untouched: bool,
    /// For each mode, the width, height and name of the world that was last framed.
    framed: [Option<(UVec2, Option<String>)>; 3],
}

impl OrbitCamera {
    /// Puts every camera there, whatever world comes next.
    pub fn place(&mut self, pose: Pose) {
        self.poses = [[pose; 2]; 3];
        self.is_placed = true;
    }

    fn pose(&mut self, mode: Mode, settings: &Settings) -> &mut Pose {
        &mut self.poses[mode as usize][usize::from(settings.orthographic[mode as usize])]
    }
}

/// Tells the game the shape of the view, which a canvas fills.
fn fit_viewport(mut intents: MessageWriter<Intent>, mut told: Local<f64>, areas: Res<WindowAreas>) {
    let aspect = f64::from(areas.free.width() / areas.free.height().max(1.0));
    if std::mem::replace(&mut *told, aspect) != aspect {
        intents.write(WorldAction::MoveViewport(ViewportMove::Aspect(aspect)).into());
    }
}

/// Another pattern or size is framed afresh. A new seed is not.
fn frame_new_world(
    mut camera: Single<&mut OrbitCamera>,
    Scene { stage, packed, settings, areas, .. }: Scene,
) {
    let mode = stage.mode as usize;
    let name = packed.game.world.source.loaded().map(|loaded| loaded.name.clone());
    let world = (stage.sides.xy(), name.clone());
    // An endless world's frame changes its size all the time, and does the framing itself.
    let is_endless = packed.game.world.now.is_endless();
    let (world, name) = if is_endless { ((UVec2::ZERO, world.1), None) } else { (world, name) };
    let is_new = camera.framed[mode].replace(world.clone()) != Some(world);
    if std::mem::take(&mut camera.is_placed) || !is_new {
        return;
    }
    let framing = Framing::new(&stage, &areas, &settings);
    let to_be_seen =
        LEAST_CELL_PIXELS * stage.sides.as_vec3().length() / 2.0 / framing.pixels_a_unit;
    camera.poses[mode] = camera.poses[mode].map(|pose| {
        let close = name.as_ref().and_then(|_| framing.on_cells(pose, &stage, &packed));
        let close = close.map(|close| Pose { zoom: to_be_seen.min(close.zoom / 1.6), ..close });
        close.filter(|close| close.zoom > 2.0).unwrap_or(Pose {
            zoom: 1.0,
            shift: Vec3::ZERO,
            ..pose
        })
    });
}

/// The zoom that takes the eye the same share of the way to the nearest cube, and not through it.
fn slowed(factor: f32, ray: Ray, focus: Vec3, stage: &Stage, packed: &PackedSnapshot) -> f32 {
    let to_focus = stage.world_from_cell.inverse().transform_point3(focus).distance(ray.origin);
    let hit = ray
        .first_cube(packed.game.world.view.grid(), stage.shown)
        .filter(|_| stage.mode == Mode::Deep);
    let to_cube =
        hit.map_or(to_focus, |(cell, _)| (cell.as_vec3() + 0.5).distance(ray.origin) - 2.0);
    1.0 / (1.0 - (1.0 - factor.recip()) * (to_cube / to_focus).clamp(0.0, 1.0))
}

/// What an intent does to the frame of an endless world, if it is not the camera's. In 3D the
/// camera can go closer than the frame, for as long as that shows single cells.
fn viewport_move(
    intent: &Intent,
    pose: Pose,
    framing: &Framing,
    stage: &Stage,
    world: &WorldView,
) -> Option<ViewportMove> {
    if !world.now.is_endless() {
        return None;
    }
    let in_heights = |pixels: Vec2| {
        let in_world = pose.rotation() * Vec3::new(pixels.x, -pixels.y, 0.0)
            / (framing.pixels_a_unit * pose.zoom);
        (stage.world_from_cell.inverse().transform_vector3(in_world) / stage.rows_in_view)
            .as_dvec3()
            .to_array()
    };
    let is_close = pose.zoom > 1.001;
    match *intent {
        Intent::Pan(pixels) if !is_close => Some(ViewportMove::Pan(in_heights(-pixels))),
        Intent::Zoom(factor, about)
            if !is_close
                && (factor < 1.0 || stage.mode == Mode::Flat || world.view.area.scale > 0) =>
        {
            Some(ViewportMove::Zoom(
                factor.into(),
                in_heights(about.unwrap_or(framing.centre) - framing.centre),
            ))
        }
        Intent::Frame | Intent::Home => Some(ViewportMove::Follow(true)),
        _ => None,
    }
}

fn steer(
    mut commands: Commands,
    mut intents: MessageReader<Intent>,
    mut camera: Single<&mut OrbitCamera>,
    mut settings: ResMut<Settings>,
    stage: Single<&Stage>,
    packed: Res<PackedSnapshot>,
    areas: Res<WindowAreas>,
    lens: Res<Lens>,
) {
    let framing = Framing::new(&stage, &areas, &settings);
    for intent in intents.read() {
        camera.is_untouched &= !matches!(
            intent,
            Intent::Orbit(_) | Intent::Pan(_) | Intent::Turn(_) | Intent::FaceCamera
        );
        let pose = camera.pose(stage.mode, &settings);
        if let Some(viewport_move) =
            viewport_move(intent, *pose, &framing, &stage, &packed.game.world)
        {
            commands.write_message(Intent::from(WorldAction::MoveViewport(viewport_move)));
            *pose = match intent {
                Intent::Home => Pose::home(stage.mode),
                _ => Pose { zoom: 1.0, shift: Vec3::ZERO, ..*pose },
            };
            settings.look.follow = false;
            continue;
        }
        let rotation = pose.rotation();
        let in_world = |pixels: Vec2, zoom: f32| {
            rotation * Vec3::new(pixels.x, -pixels.y, 0.0) / (framing.pixels_a_unit * zoom)
        };
        match *intent {
            Intent::SwitchProjection => settings.orthographic[stage.mode as usize] ^= true,
            Intent::Home => *pose = Pose::home(stage.mode),
            Intent::Frame => {
                let is_elsewhere = |close: &Pose| {
                    (close.zoom / pose.zoom).ln().abs() > 0.1
                        || close.shift.distance(pose.shift) * close.zoom > 0.1
                };
                let close = framing.on_cells(*pose, &stage, &packed).filter(is_elsewhere);
                *pose = close.unwrap_or(Pose { zoom: 1.0, shift: Vec3::ZERO, ..*pose });
            }
            Intent::Orbit(pixels) => {
                let angles = pixels * 4.0 / areas.size.y;
                pose.yaw -= angles.x;
                pose.pitch = (pose.pitch + angles.y).clamp(-FRAC_PI_2, FRAC_PI_2);
            }
            Intent::Pan(pixels) => pose.shift -= in_world(pixels, pose.zoom),
            Intent::Zoom(mut factor, about) => {
                let about = about.unwrap_or(framing.centre);
                if factor > 1.0 && lens.orthographic == 0 {
                    let ray = Ray::through(about, &lens, stage.world_from_cell);
                    factor = slowed(factor, ray, framing.focus + pose.shift, &stage, &packed);
                }
                let zoom = (pose.zoom * factor)
                    .clamp(0.15, (stage.sides.max_element() as f32 / 3.0).max(4.0));
                let from_centre = about - framing.centre;
                pose.shift += in_world(from_centre, pose.zoom) - in_world(from_centre, zoom);
                pose.zoom = zoom;
            }
            _ => {}
        }
        pose.shift = pose.shift.clamp_length_max(4.0);
        let takes_over =
            matches!(intent, Intent::Home | Intent::Frame | Intent::Pan(_) | Intent::Zoom(..));
        if takes_over && settings.look.follow {
            settings.look.follow = false;
        }
    }
}

/// The turntable, and following the cells.
fn drift(
    mut camera: Single<&mut OrbitCamera>,
    time: Res<Time<Real>>,
    status: Res<Status>,
    Scene { stage, packed, settings, areas, .. }: Scene,
) {
    let seconds = time.delta_secs().min(0.25);
    let idles = camera.is_untouched
        && *status != Status::Picture
        && stage.mode == Mode::Deep
        && settings.tool.orbits()
        && packed.game.world.pace.running;
    let pose = camera.pose(stage.mode, &settings);
    if settings.look.turntable {
        pose.yaw += TAU * seconds / SECONDS_A_TURN;
    } else if idles {
        pose.yaw += TAU * seconds / SECONDS_AN_IDLE_TURN;
    }
    let framing = Framing::new(&stage, &areas, &settings);
    let follows = settings.look.follow && !stage.is_canvas;
    let wanted = follows.then(|| framing.on_cells(*pose, &stage, &packed));
    // Stopping short lets a paused window rest.
    let is_far = |to: &Pose| {
        (to.zoom / pose.zoom).ln().abs() + to.shift.distance(pose.shift) * to.zoom > 0.02
    };
    if let Some(wanted) = wanted.flatten().filter(is_far) {
        // The cells must not outgrow the view, so it widens sooner than it narrows.
        let haste = if wanted.zoom < pose.zoom { 3.0 } else { 1.0 };
        *pose = pose.toward(wanted, 1.0 - (1.0 - FOLLOWING).powf(seconds * haste));
    }
    if follows {
        pose.zoom = pose.zoom.min(framing.closest_zoom(*pose, &stage, &packed));
    }
}

/// Goes to an object that was chosen in a list, and stays with it until the user looks elsewhere.
fn attend_selection(
    mut intents: MessageReader<Intent>,
    mut camera: Single<&mut OrbitCamera>,
    mut answered: Local<Revision>,
    mut is_following: Local<bool>,
    mut settings: ResMut<Settings>,
    stage: Single<&Stage>,
    packed: Res<PackedSnapshot>,
    areas: Res<WindowAreas>,
    time: Res<Time<Real>>,
) {
    let looks_elsewhere =
        |intent: &&Intent| matches!(intent, Intent::Home | Intent::Frame | Intent::Pan(_));
    *is_following &= intents.read().filter(looks_elsewhere).count() == 0;
    let Some(Selection { corners, summons: Some((id, follow)), .. }) = packed.game.edit.selection
    else {
        return;
    };
    let view = &packed.game.world.view;
    let [min, max] = corners.map(|end| view.size().index_of(view.area.cell(end).map(i128::from)));
    let Some(frame) = min.zip(max).map(|(min, max)| Bounds { min, max }) else { return };
    let pose = camera.pose(stage.mode, &settings);
    let radius = UVec3::from(frame.sides()).as_vec3().length();
    let close = Framing::new(&stage, &areas, &settings).on_box(*pose, &stage, frame, radius);
    if std::mem::replace(&mut *answered, id) != id {
        *pose = Pose { zoom: (close.zoom * 0.6).max(1.0), ..close };
        *is_following = follow;
        settings.look.follow = false;
    } else if *is_following {
        // At speed, easing would leave it behind.
        let is_far = close.shift.distance(pose.shift) * pose.zoom > 0.5;
        pose.shift = pose
            .shift
            .lerp(close.shift, if is_far { 0.7 } else { (time.delta_secs() * 4.0).min(1.0) });
    }
}

fn place_camera(
    mut lens: ResMut<Lens>,
    mut list: ResMut<DrawList>,
    mut camera: Single<&mut OrbitCamera>,
    Scene { stage, settings, areas, explosion, .. }: Scene,
) {
    let orthographic = settings.orthographic[stage.mode as usize];
    let pose = *camera.pose(stage.mode, &settings);
    camera.shown = pose;
    let Framing { centre, focus, pixels_a_unit, .. } = Framing::new(&stage, &areas, &settings);
    let half = areas.size / (pixels_a_unit * explosion.widened(pose.zoom)) / 2.0;
    let distance = if orthographic { STAND_OFF } else { half.y / (FIELD_OF_VIEW / 2.0).tan() };
    let projection = if orthographic {
        Mat4::orthographic_rh(-half.x, half.x, -half.y, half.y, 4.0 * STAND_OFF, 0.0)
    } else {
        Mat4::perspective_infinite_reverse_rh(FIELD_OF_VIEW, half.x / half.y, distance / 200.0)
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
