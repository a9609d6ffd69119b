//! Runs a game on a thread of its own, so that input and drawing never wait for it.

use std::{
    sync::{
        Arc, Mutex, PoisonError,
        mpsc::{self, Receiver, Sender},
    },
    thread::{self, JoinHandle},
    time::Duration,
};

use super::{action::Action, game::Game, leaving::LOST, snapshot::Snapshot};
use crate::{
    console::say,
    game::base::{Leaving, jobs::surviving},
    signals,
};

/// `None` only wakes the game, because a job has a result.
type Message = Option<Action>;
/// The newest view, and how many actions have gone into it.
type Latest<View> = Arc<Mutex<Option<(View, u64)>>>;

/// Ends the game from any thread.
#[derive(Clone)]
struct Ender {
    messages: Sender<Message>,
    worker: Arc<Mutex<Option<JoinHandle<()>>>>,
}

impl Ender {
    fn ask(&self) {
        _ = self.messages.send(Some(Action::Quit(Leaving::Forced)));
    }

    fn finish(&self) {
        self.ask();
        let mut worker = self.worker.lock().unwrap_or_else(PoisonError::into_inner);
        _ = worker.take().map(JoinHandle::join);
    }
}

/// However this is dropped, saves are finished and the world is kept first.
pub struct GameThread<View> {
    ender: Ender,
    latest: Latest<View>,
    sent: u64,
    done: u64,
}

fn next_actions(inbox: &Receiver<Message>, patience: Option<Duration>) -> Vec<Action> {
    let first = inbox.recv_timeout(patience.unwrap_or(Duration::MAX)).ok();
    first.into_iter().chain(inbox.try_iter()).flatten().collect()
}

/// A panic takes the game back to where it was before this work, and is shown as an error.
fn guarded<T>(game: &mut Game, work: impl FnOnce(&mut Game) -> T) -> Option<T> {
    let sound = game.play.worlds().clone();
    surviving(|| work(game)).map_err(|fault| game.recover(sound, &fault)).ok()
}

impl<View: Send + 'static> GameThread<View> {
    /// `prepare` turns snapshots into what the front end draws, and `wake` tells it of a new one.
    /// Returns the first view too.
    pub fn start(
        mut game: Game,
        mut prepare: impl FnMut(Snapshot) -> View + Send + 'static,
        wake: impl Fn() + Send + 'static,
    ) -> (Self, View) {
        let first = prepare(game.snapshot());
        let (messages, inbox) = mpsc::channel();
        let alarm = messages.clone();
        game.jobs.wake = Arc::new(move || _ = alarm.send(None));
        let latest = Latest::default();
        let outbox = latest.clone();
        let worker = thread::spawn(move || {
            let mut done = 0;
            let mut patience = Some(Duration::ZERO);
            while !game.has_ended() {
                let sound = game.play.worlds().clone();
                let mut actions = next_actions(&inbox, patience).into_iter().peekable();
                done += actions.len() as u64;
                while let Some(action) = actions.next() {
                    let is_stale = matches!((&action, actions.peek()), (Action::World(now), Some(Action::World(next))) if now.is_replaced_by(next));
                    if !is_stale {
                        guarded(&mut game, |game| {
                            game.apply(action);
                            game.let_reading_finish();
                        });
                    }
                }
                guarded(&mut game, |game| game.poll(game.play.clock.now()));
                let view = surviving(|| prepare(game.snapshot())).unwrap_or_else(|fault| {
                    game.recover(sound, &fault);
                    prepare(game.snapshot())
                });
                *outbox.lock().unwrap_or_else(PoisonError::into_inner) = Some((view, done));
                wake();
                patience = game.patience(game.play.clock.now());
            }
            // The front end may be gone already, with its display.
            if game.has_lost_work {
                say(LOST);
            }
        });
        let ender = Ender { messages, worker: Arc::new(Mutex::new(Some(worker))) };
        (Self { ender, latest, sent: 0, done: 0 }, first)
    }

    /// Ends the game in good order on a signal, and when a library ends the process.
    pub fn guard_against_signals(&self) {
        let asker = self.ender.clone();
        let finisher = self.ender.clone();
        signals::before_leaving(move || asker.ask(), move || finisher.finish());
    }

    pub fn send(&mut self, action: impl Into<Action>) {
        self.sent += u64::from(self.ender.messages.send(Some(action.into())).is_ok());
    }

    /// Whether the thread has gone, and its last view has been taken.
    pub fn is_gone(&self) -> bool {
        let worker = self.ender.worker.try_lock();
        worker.is_ok_and(|worker| worker.as_ref().is_none_or(JoinHandle::is_finished))
            && self.latest.lock().is_ok_and(|latest| latest.is_none())
    }

    /// Whether the last view polled has yet to show some action.
    pub fn is_busy(&self) -> bool {
        self.done < self.sent
    }

    /// The newest view, if there is one since the last call.
    pub fn poll(&mut self) -> Option<View> {
        let (view, done) = self.latest.lock().unwrap_or_else(PoisonError::into_inner).take()?;
        self.done = done;
        Some(view)
    }

    /// Waits for every action that was sent.
    #[cfg(test)]
    pub fn settle(&mut self) -> Option<View> {
        let mut newest = self.poll();
        while self.is_busy() && !self.is_gone() {
            thread::yield_now();
            newest = self.poll().or(newest);
        }
        newest
    }
}

impl<View> Drop for GameThread<View> {
    fn drop(&mut self) {
        self.ender.finish();
    }
}
