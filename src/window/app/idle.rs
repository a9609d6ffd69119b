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
    scene::{Aim, Blasts, Corner, FrameRate, Scene},
};

pub fn plugin(app: &mut App) {
    app.insert_resource(waking_after(ASLEEP));
    app.insert_resource(Wakefulness { frames_left: 20, sampled: (0.0, 0), is_covered: false });
    app.add_systems(First, |mut served: ResMut<Messages<RequestRedraw>>| served.clear());
    // Bevy's clock reads the end of the last frame drawn, which after a sleep is long ago.
    let read_clock = |mut clock: ResMut<TimeUpdateStrategy>| {
        *clock = TimeUpdateStrategy::ManualInstant(Instant::now())
    };
    app.add_systems(First, read_clock.before(TimeSystems));
    app.add_systems(Last, (notice_activity, keep_drawing).chain());
}

const ASLEEP: Duration = Duration::from_secs(30);
/// A hidden window has no display to pace it.
const HIDDEN: Duration = Duration::from_millis(100);

fn waking_after(wait: Duration) -> WinitSettings {
    let mode = UpdateMode::reactive_low_power(wait);
    WinitSettings { focused_mode: mode, unfocused_mode: mode }
}

/// New meshes and pipelines take a few frames to show.
const FRAMES_AFTER_A_CHANGE: u32 = 4;

#[derive(Resource)]
struct Wakefulness {
    frames_left: u32,
    /// The seconds and the frames since the rate was last worked out.
    sampled: (f32, u32),
    is_covered: bool,
}

fn notice_activity(
    mut wakefulness: ResMut<Wakefulness>,
    mut events: MessageReader<WindowEvent>,
    mut intents: MessageReader<Intent>,
    connection: Res<GameConnection>,
    refinement: Res<Refinement>,
    blasts: Res<Blasts>,
    corner: Res<Corner>,
    aim: Res<Aim>,
    Scene { stage, packed, explosion, .. }: Scene,
) {
    let was_asked = events.len() + intents.read().count() > 0;
    for event in events.read() {
        if let WindowEvent::WindowOccluded(window) = event {
            wakefulness.is_covered = window.occluded;
        }
    }
    let is_moving = packed.game.world.pace.running
        || stage.is_turning
        || explosion.is_under_way()
        || blasts.are_flying()
        || corner.is_changing
        || aim.is_waiting;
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
    mut winit: ResMut<WinitSettings>,
    refinement: Res<Refinement>,
    time: Res<Time<Real>>,
) {
    let is_hidden = wakefulness.is_covered || !refinement.was_drawn;
    // Time spent asleep or hidden says nothing about the frame rate.
    if *was_awake && !is_hidden {
        let seconds = wakefulness.sampled.0 + time.delta_secs();
        let frames = wakefulness.sampled.1 + 1;
        wakefulness.sampled =
            if seconds < 0.5 && rate.0.is_some() { (seconds, frames) } else { (0.0, 0) };
        if wakefulness.sampled.1 == 0 {
            rate.0 = Some((frames as f32 / seconds.max(1e-3)).round() as u32);
        }
    }
    *winit = waking_after(if is_hidden && wakefulness.frames_left > 0 { HIDDEN } else { ASLEEP });
    *was_awake = wakefulness.frames_left > 0 && !is_hidden;
    wakefulness.frames_left = wakefulness.frames_left.saturating_sub(1);
    if *was_awake {
        redraw.write(RequestRedraw);
    }
}

#[test]
fn a_hidden_window_waits_between_frames_and_a_shown_one_does_not() {
    let mut app = crate::window::tests::headless("size=8");
    app.init_resource::<Refinement>().add_message::<RequestRedraw>().add_plugins(plugin);
    for was_drawn in [true, false, true] {
        app.world_mut().resource_mut::<Refinement>().was_drawn = was_drawn;
        app.update();
        assert_eq!(app.world().resource::<Messages<RequestRedraw>>().is_empty(), !was_drawn);
        let wait = if was_drawn { ASLEEP } else { HIDDEN };
        assert_eq!(
            app.world().resource::<WinitSettings>().focused_mode,
            waking_after(wait).focused_mode
        );
    }
}
