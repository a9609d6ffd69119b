//! The window's side of the game: intents go in, the fixed timer steps it, and frames come out.

use std::{mem, sync::Arc, time::Duration};

use bevy::prelude::*;

use super::{Phase, intent::Intent, packing::PackedSnapshot, scene::Explosion};
use crate::game::{Action, Game, GameThread};

pub fn plugin(app: &mut App) {
    app.add_systems(FixedUpdate, tick);
    app.add_systems(Update, (exchange, set_timer).chain().in_set(Phase::Game));
}

/// Wakes an idle window from any thread.
#[derive(Resource, Clone)]
pub struct Waker(Arc<dyn Fn() + Send + Sync>);

impl Waker {
    pub fn new(wake: impl Fn() + Send + Sync + 'static) -> Self {
        Self(Arc::new(wake))
    }

    pub fn wake(&self) {
        self.0();
    }
}

#[derive(Resource)]
pub struct GameConnection {
    pub driver: GameThread<PackedSnapshot>,
    /// Steps that the timer has asked for since the last were sent.
    due: u64,
    /// Whether the frame has yet to show something that the user did.
    pub is_behind: bool,
    pub most_steps_a_frame: u64,
}

impl GameConnection {
    pub fn start(game: Game, waker: Waker) -> (Self, PackedSnapshot) {
        let (driver, packed) =
            GameThread::start(game, PackedSnapshot::packer(), move || waker.wake());
        (Self { driver, due: 0, is_behind: false, most_steps_a_frame: u64::MAX }, packed)
    }

    pub fn send(&mut self, action: Action) {
        self.is_behind = true;
        self.driver.send(action);
    }
}

fn tick(mut connection: ResMut<GameConnection>, packed: Res<PackedSnapshot>) {
    connection.due = if packed.game.running { connection.due.saturating_add(1) } else { 0 };
}

fn set_timer(packed: Res<PackedSnapshot>, mut timer: ResMut<Time<Fixed>>) {
    // Top speed needs no timer, and a timestep of zero panics.
    let interval = if packed.game.interval.is_zero() {
        Duration::from_millis(100)
    } else {
        packed.game.interval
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
    if let Some(newer) = connection.driver.poll() {
        *packed = newer;
    }
    if connection.driver.is_busy() {
        return;
    }
    connection.is_behind = false;
    let due = mem::take(&mut connection.due);
    let steps = if packed.game.interval.is_zero() { u64::MAX } else { due }
        .min(connection.most_steps_a_frame);
    if steps > 0 && packed.game.running && !explosion.is_under_way() {
        // Finishing within the frame means that the next one has something new to show.
        let within =
            time.delta().mul_f32(0.6).clamp(Duration::from_millis(4), Duration::from_millis(60));
        connection.driver.send(Action::Advance { steps, within });
    }
}
