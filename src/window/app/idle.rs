//! Frames are drawn only while something moves, so a paused window takes almost no CPU.

use std::time::{Duration, Instant};

use bevy::{
    prelude::*,
    time::{TimeSystems, TimeUpdateStrategy},
    window::{RequestRedraw, WindowEvent},
    winit::{UpdateMode, WinitSettings},
};

use super::refining::Refinement;
use crate::window::{
    connection::GameConnection,
    prelude::*,
    scene::{FrameRate, Scene},
};

pub fn plugin(app: &mut App) {
    let asleep = UpdateMode::reactive_low_power(Duration::from_secs(30));
    app.insert_resource(WinitSettings { focused_mode: asleep, unfocused_mode: asleep });
    app.insert_resource(Wakefulness { frames_left: 20, sampled: (0.0, 0) });
    app.add_systems(First, |mut served: ResMut<Messages<RequestRedraw>>| served.clear());
    // Bevy's clock reads the end of the last frame drawn, which after a sleep is long ago.
    let read_clock = |mut clock: ResMut<TimeUpdateStrategy>| {
        *clock = TimeUpdateStrategy::ManualInstant(Instant::now())
    };
    app.add_systems(First, read_clock.before(TimeSystems));
    app.add_systems(Last, (notice_activity, keep_drawing).chain());
}

/// New meshes and pipelines take a few frames to show.
const FRAMES_AFTER_A_CHANGE: u32 = 4;

#[derive(Resource)]
struct Wakefulness {
    frames_left: u32,
    /// The seconds and the frames since the rate was last worked out.
    sampled: (f32, u32),
}

fn notice_activity(
    mut wakefulness: ResMut<Wakefulness>,
    mut events: MessageReader<WindowEvent>,
    mut intents: MessageReader<Intent>,
    connection: Res<GameConnection>,
    refinement: Res<Refinement>,
    Scene { stage, packed, explosion, .. }: Scene,
) {
    let was_asked = events.read().count() + intents.read().count() > 0;
    let is_moving = packed.game.world.pace.running || stage.is_turning || explosion.is_under_way();
    if was_asked
        || is_moving
        || packed.is_changed()
        || connection.is_behind
        || !refinement.is_finished
    {
        wakefulness.frames_left = wakefulness.frames_left.max(FRAMES_AFTER_A_CHANGE);
    }
}

fn keep_drawing(
    mut wakefulness: ResMut<Wakefulness>,
    mut was_awake: Local<bool>,
    mut rate: ResMut<FrameRate>,
    mut redraw: MessageWriter<RequestRedraw>,
    packed: Res<PackedSnapshot>,
    time: Res<Time<Real>>,
) {
    // Time spent asleep or refining says nothing about the frame rate.
    if *was_awake && packed.game.world.pace.running {
        let seconds = wakefulness.sampled.0 + time.delta_secs();
        let frames = wakefulness.sampled.1 + 1;
        wakefulness.sampled =
            if seconds < 0.5 && rate.0.is_some() { (seconds, frames) } else { (0.0, 0) };
        if wakefulness.sampled.1 == 0 {
            rate.0 = Some((frames as f32 / seconds.max(1e-3)).round() as u32);
        }
    }
    *was_awake = wakefulness.frames_left > 0;
    if *was_awake {
        wakefulness.frames_left -= 1;
        redraw.write(RequestRedraw);
    }
}
