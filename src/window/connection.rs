//! The window's side of the game: intents go in, the fixed timer steps it, and frames come out.

use std::{mem, time::Duration};

use bevy::prelude::*;

use super::{
    prelude::*,
    scene::{Blasts, Explosion},
};

pub fn plugin(app: &mut App) {
    app.init_state::<Playback>();
    app.add_systems(PreUpdate, follow_the_game);
    app.add_systems(FixedUpdate, step_world.run_if(in_state(Playback::Running)));
    app.add_systems(Update, (ask_for_ages, exchange, set_timer, close).chain().in_set(Phase::Game));
}

#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Playback {
    #[default]
    Paused,
    Running,
    /// The world waits until its cubes are back, and for a moment after a blast.
    Exploding,
}

#[derive(Resource)]
pub struct GameConnection {
    pub thread: GameThread<PackedSnapshot>,
    ticker: Ticker,
    /// Whether the frame has yet to show something that the user did.
    pub is_behind: bool,
    pub most_steps_a_frame: u64,
}

impl GameConnection {
    /// `wake` rouses an idle window.
    pub fn start(game: Game, wake: impl Fn() + Send + 'static) -> (Self, PackedSnapshot) {
        let (thread, packed) = GameThread::start(game, PackedSnapshot::packer(), wake);
        (Self { thread, ticker: default(), is_behind: false, most_steps_a_frame: u64::MAX }, packed)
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
    let wanted = settings.look.colouring == Colouring::Age;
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

fn follow_the_game(
    packed: Res<PackedSnapshot>,
    explosion: Single<&Explosion>,
    blasts: Res<Blasts>,
    mut next: ResMut<NextState<Playback>>,
) {
    next.set(match packed.game.world.pace.running {
        _ if explosion.is_under_way() || blasts.hold_the_world() => Playback::Exploding,
        true => Playback::Running,
        false => Playback::Paused,
    });
}

/// One generation a tick. The game's thread takes the step, so that no frame waits for it.
fn step_world(
    mut connection: ResMut<GameConnection>,
    packed: Res<PackedSnapshot>,
    time: Res<Time<Fixed>>,
) {
    connection.ticker.pass(time.delta(), packed.game.world.pace);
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
    state: Res<State<Playback>>,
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
    // Finishing within the frame means that the next one has something new to show.
    let within =
        time.delta().mul_f32(0.6).clamp(Duration::from_millis(4), Duration::from_millis(60));
    let GameConnection { thread, ticker, most_steps_a_frame, .. } = &mut *connection;
    let tick = ticker.take(packed.game.world.pace, *most_steps_a_frame, within);
    tick.filter(|_| *state == Playback::Running).into_iter().for_each(|tick| thread.send(tick));
}
