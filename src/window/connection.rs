//! The window's side of the game: intents go in, the fixed timer steps it, and frames come out.

use std::{mem, time::Duration};

use bevy::prelude::*;

use super::{
    prelude::*,
    scene::{Blasts, Explosion},
};

pub fn plugin(app: &mut App) {
    app.init_state::<Playback>();
    app.add_systems(PreUpdate, (poll_game, follow_the_game).chain());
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

    fn take_news(&mut self, packed: &mut ResMut<PackedSnapshot>) {
        if let Some(newer) = self.thread.poll() {
            **packed = newer;
        }
        self.is_behind &= self.thread.is_busy();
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
    next.set(if explosion.is_under_way() || blasts.hold_the_world() {
        Playback::Exploding
    } else if packed.game.world.pace.running {
        Playback::Running
    } else {
        Playback::Paused
    });
}

/// Steps the world on the fixed timer. The game's thread does the work, so that no frame waits for
/// it. Ticks that find it busy add up, and go with the next.
fn step_world(
    mut connection: ResMut<GameConnection>,
    packed: Res<PackedSnapshot>,
    time: Res<Time<Fixed>>,
    frame: Res<Time<Real>>,
) {
    let GameConnection { thread, ticker, most_steps_a_frame, .. } = &mut *connection;
    let pace = packed.game.world.pace;
    ticker.pass(time.delta(), pace);
    if thread.is_busy() {
        return;
    }
    // Finishing within the frame means that the next one has something new to show.
    let within =
        frame.delta().mul_f32(0.6).clamp(Duration::from_millis(4), Duration::from_millis(60));
    if let Some(step) = ticker.take(pace, *most_steps_a_frame, within) {
        thread.send(step);
    }
}

fn set_timer(packed: Res<PackedSnapshot>, mut timer: ResMut<Time<Fixed>>) {
    // At top speed the timer ticks in every frame. A timestep of zero panics.
    let interval = packed.game.world.pace.interval.max(Duration::from_millis(2));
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
) {
    for intent in intents.read() {
        if let Intent::Game(action) = intent {
            connection.send(action.clone());
        }
    }
    connection.take_news(&mut packed);
}

/// Before the timer ticks, so that it finds the game idle if it can.
fn poll_game(mut connection: ResMut<GameConnection>, mut packed: ResMut<PackedSnapshot>) {
    connection.take_news(&mut packed);
}
