//! An export running in the background.

use std::{
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering},
    },
    thread::{self, JoinHandle},
};

use voxlife::{
    cad::{Export, Report},
    formats::WriteError,
};

use super::{Panel, dialogs::Question};
use crate::game::{Action, Notice};

/// An export with the generation that it starts from.
#[derive(Clone)]
pub struct Order {
    pub export: Export,
    pub from: u64,
}

pub struct Job {
    order: Order,
    done: Arc<AtomicU64>,
    thread: Option<JoinHandle<Result<Report, WriteError>>>,
}

impl Job {
    pub fn progress(&self) -> f32 {
        self.done.load(Ordering::Relaxed) as f32 / (self.order.export.steps + 1) as f32
    }

    pub fn cancel(&self) {
        self.order.export.cancel.store(true, Ordering::Relaxed);
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        if let Some(thread) = self.thread.take() {
            self.cancel();
            _ = thread.join();
        }
    }
}

impl Panel<'_> {
    /// Exports the timeline as the user made it, edits included.
    pub(super) fn start_job(&mut self, mut order: Order) {
        if self.state.job.is_some() {
            return self.send(Notice::error("another export is still running"));
        }
        (order.export.cancel, order.export.comments) =
            (Arc::default(), self.game.source.comments().to_vec());
        let (timeline, done, waker) =
            (self.game.timeline.clone(), Arc::<AtomicU64>::default(), self.waker.clone());
        let (Order { export, from }, counter) = (order.clone(), done.clone());
        let thread = thread::spawn(move || {
            let written = export.write(
                timeline.replay(from).inspect(|_| _ = counter.fetch_add(1, Ordering::Relaxed)),
            );
            waker.wake();
            written
        });
        self.state.job = Some(Job { order, done, thread: Some(thread) });
    }

    pub(super) fn tend_job(&mut self) {
        let finished =
            self.state.job.take_if(|job| job.thread.as_ref().is_none_or(JoinHandle::is_finished));
        let Some(mut job) = finished else { return };
        let path = job.order.export.path.display().to_string();
        let notice = match job.thread.take().and_then(|thread| thread.join().ok()) {
            Some(Ok(report)) => {
                if path.ends_with(".txt") && job.order.from == self.game.universe.generation() {
                    self.send(Action::MarkSaved);
                }
                self.state.import.follow(&job.order);
                let files = if report.files == 1 {
                    path
                } else {
                    format!("{} files as {path}", report.files)
                };
                let remarks =
                    report.solid.map(|solid| solid.to_string()).into_iter().chain(report.notes);
                Notice::info(format!(
                    "Wrote {}.",
                    [files].into_iter().chain(remarks).collect::<Vec<_>>().join("; ")
                ))
            }
            Some(Err(WriteError::Exists(existing))) => {
                self.state.dialogs.question =
                    Some(Question::Overwrite(existing, Box::new(job.order.clone())));
                return;
            }
            Some(Err(WriteError::Cancelled)) => {
                Notice::info("The export was cancelled, and nothing was written.")
            }
            Some(Err(error)) => Notice::error(format!("cannot write {path}: {error}")),
            None => Notice::error(format!("cannot write {path}")),
        };
        self.send(notice);
    }
}
