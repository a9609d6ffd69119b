//! `--benchmark`: counts frames and generations, prints their rates, and quits.

use std::{
    io::{self, Write},
    time::Duration,
};

use bevy::{prelude::*, window::RequestRedraw};
use serde_json::json;

use crate::window::{connection::GameConnection, state::PackedSnapshot};

pub fn plugin(length: Duration) -> impl Fn(&mut App) {
    move |app| {
        app.insert_resource(FrameCount { length, frames: 0, started: None });
        app.add_systems(Startup, |mut connection: ResMut<GameConnection>| {
            connection.most_steps_a_frame = 1
        });
        app.add_systems(Last, count);
    }
}

/// Shaders are compiled in the first frames.
const WARM_UP: (u32, Duration) = (15, Duration::from_secs(1));

#[derive(Resource)]
struct FrameCount {
    length: Duration,
    frames: u32,
    /// The time and the game's step count at the end of the warm-up.
    started: Option<(Duration, u64)>,
}

fn count(
    mut count: ResMut<FrameCount>,
    packed: Res<PackedSnapshot>,
    time: Res<Time<Real>>,
    mut redraw: MessageWriter<RequestRedraw>,
    mut exit: MessageWriter<AppExit>,
) {
    redraw.write(RequestRedraw);
    count.frames += 1;
    match count.started {
        None if count.frames >= WARM_UP.0 && time.elapsed() >= WARM_UP.1 => {
            count.started = Some((time.elapsed(), packed.game.world.steps));
            count.frames = 0;
        }
        Some((started, steps)) if time.elapsed() - started >= count.length => {
            let seconds = (time.elapsed() - started).as_secs_f64();
            let rates = json!({
                "frames_per_second": f64::from(count.frames) / seconds,
                "generations_per_second": (packed.game.world.steps - steps) as f64 / seconds,
            });
            _ = writeln!(io::stdout(), "{rates}");
            count.length = Duration::MAX;
            exit.write(AppExit::Success);
        }
        _ => {}
    }
}
