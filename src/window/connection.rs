//! The window's side of the game: intents go in, the fixed timer steps it, and frames come out.

use std::{mem, time::Duration};

use bevy::prelude::*;

use super::{
    scene::Explosion,
    state::{
        colouring::Colouring, intent::Intent, packing::PackedSnapshot, phase::Phase,
        settings::Settings,
    },
};
use crate::game::{Action, Game, GameThread, WorldAction};

pub fn plugin(app: &mut App) {
    app.add_systems(FixedUpdate, tick);
    app.add_systems(Update, (ask_for_ages, exchange, set_timer, close).chain().in_set(Phase::Game));
}

#[derive(Resource)]
pub struct GameConnection {
    pub thread: GameThread<PackedSnapshot>,
    /// Steps that the timer has asked for since the last were sent.
    due: u64,
    /// Whether the frame has yet to show something that the user did.
    pub is_behind: bool,
    pub most_steps_a_frame: u64,
}

impl GameConnection {
    /// `wake` rouses an idle window.
    pub fn start(game: Game, wake: impl Fn() + Send + 'static) -> (Self, PackedSnapshot) {
        let (thread, packed) = GameThread::start(game, PackedSnapshot::packer(), wake);
        (Self { thread, due: 0, is_behind: false, most_steps_a_frame: u64::MAX }, packed)
    }

    pub fn send(&mut self, action: impl Into<Action>) {
        self.is_behind = true;
        self.thread.send(action);
    }
}

fn ask_for_ages(
    mut connection: ResMut<GameConnection>,
    mut asked: Local<bool>,
    settings: Res<Settings>,
) {
    let wanted = settings.colouring == Colouring::Age;
    if mem::replace(&mut *asked, wanted) != wanted {
        connection.send(WorldAction::CountAges(wanted));
    }
}

/// Only the game decides when the window closes.
fn close(
    connection: Res<GameConnection>,
    packed: Res<PackedSnapshot>,
    mut exit: MessageWriter<AppExit>,
) {
    if packed.game.has_ended {
        exit.write(AppExit::Success);
    } else if connection.thread.is_gone() {
        exit.write(AppExit::error());
    }
}

fn tick(mut connection: ResMut<GameConnection>, packed: Res<PackedSnapshot>) {
    connection.due =
        if packed.game.world.pace.running { connection.due.saturating_add(1) } else { 0 };
}

fn set_timer(packed: Res<PackedSnapshot>, mut timer: ResMut<Time<Fixed>>) {
    // Top speed needs no timer, and a timestep of zero panics.
    let interval = if packed.game.world.pace.interval.is_zero() {
        Duration::from_millis(100)
    } else {
        packed.game.world.pace.interval
    };
    if timer.timestep() != interval {
        let left_over = timer.overstep();
        timer.discard_overstep(left_over);
        timer.set_timestep(interval);
    }
}

fn exchange(
    mut intents: MessageReader<Intent>,
    mut connection: ResMut<GameConnection>,
    mut packed: ResMut<PackedSnapshot>,
    explosion: Res<Explosion>,
    time: Res<Time<Real>>,
) {
    for intent in intents.read() {
        if let Intent::Game(action) = intent {
            connection.send(action.clone());
        }
    }
    if let Some(newer) = connection.thread.poll() {
        *packed = newer;
    }
    if connection.thread.is_busy() {
        return;
    }
    connection.is_behind = false;
    let due = mem::take(&mut connection.due);
    let steps = if packed.game.world.pace.interval.is_zero() { u64::MAX } else { due }
        .min(connection.most_steps_a_frame);
    if steps > 0 && packed.game.world.pace.running && !explosion.is_under_way() {
        // Finishing within the frame means that the next one has something new to show.
        let within =
            time.delta().mul_f32(0.6).clamp(Duration::from_millis(4), Duration::from_millis(60));
        connection.thread.send(WorldAction::Advance { steps, within });
    }
}
