//! Runs a game on a thread of its own, so that input and drawing never wait for it.

use std::{
    iter,
    sync::{
        Arc, Mutex, PoisonError,
        mpsc::{self, Sender},
    },
    thread::{self, JoinHandle},
    time::Duration,
};

use super::{Action, Game, Snapshot};

/// The newest view, and how many actions have gone into it.
type Latest<View> = Arc<Mutex<Option<(View, u64)>>>;

pub struct GameThread<View> {
    actions: Sender<Action>,
    latest: Latest<View>,
    worker: JoinHandle<()>,
    sent: u64,
    done: u64,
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
        let (actions, inbox) = mpsc::channel::<Action>();
        let latest = Latest::default();
        let outbox = latest.clone();
        let worker = thread::spawn(move || {
            let mut done = 0;
            while let Ok(action) = inbox.recv() {
                let batch: Vec<Action> = iter::once(action).chain(inbox.try_iter()).collect();
                done += batch.len() as u64;
                let mut batch = batch.into_iter().peekable();
                while let Some(action) = batch.next() {
                    if !batch.peek().is_some_and(|next| action.is_replaced_by(next)) {
                        game.apply(action);
                    }
                }
                let view = prepare(game.snapshot());
                *outbox.lock().unwrap_or_else(PoisonError::into_inner) = Some((view, done));
                wake();
            }
        });
        (Self { actions, latest, worker, sent: 0, done: 0 }, first)
    }

    pub fn send(&mut self, action: Action) {
        self.sent += u64::from(self.actions.send(action).is_ok());
    }

    /// Whether the last view polled has yet to show some action.
    pub fn is_busy(&self) -> bool {
        self.done < self.sent && !self.worker.is_finished()
    }

    /// The newest view, if there is one since the last call.
    pub fn poll(&mut self) -> Option<View> {
        let (view, done) = self.latest.lock().unwrap_or_else(PoisonError::into_inner).take()?;
        self.done = done;
        Some(view)
    }

    /// Waits for every action that was sent.
    pub fn settle(&mut self) -> Option<View> {
        let mut newest = self.poll();
        while self.is_busy() {
            thread::sleep(Duration::from_micros(200));
            newest = self.poll().or(newest);
        }
        newest
    }
}
