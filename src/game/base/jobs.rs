//! The one runner of background work: progress, cancel, a result, and a low priority.

use std::{
    any::Any,
    panic::{self, AssertUnwindSafe},
    sync::{
        Arc, Mutex, PoisonError,
        atomic::{AtomicBool, AtomicU64, Ordering},
        mpsc::{self, Receiver, Sender},
    },
    time::{Duration, Instant},
};

use anyhow::{Result, anyhow};
use rayon::{ThreadPool, ThreadPoolBuilder};
use thread_priority::ThreadPriority;

use super::{clock::Clock, notice::Notice};
use crate::game::Game;

pub type Waker = Arc<dyn Fn() + Send + Sync>;

/// The jobs of one lane run in the order that they were started, beside those of other lanes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lane {
    Read,
    Link,
    /// Writes one generation. Quitting waits for it.
    Save,
    /// Draws a still. Quitting waits for it, unless it is forced.
    Still,
    /// Writes a run. Quitting asks, and cancels it.
    Export,
    /// Writes worlds to the store.
    Keep,
    /// Writes the store's small files.
    Settings,
    /// Measures a print before it is written.
    Measure,
    Forecast,
    /// Looks for the next world to play.
    Search,
    Gallery,
    /// Draws the presets and the kept finds.
    Pictures,
    /// Looks for objects in the world in play.
    Survey,
    Ending,
    Hunt,
}

impl Lane {
    /// The others leave nothing behind, so a cancelled job of theirs is simply forgotten.
    pub fn writes(self) -> bool {
        matches!(self, Self::Save | Self::Still | Self::Export | Self::Keep | Self::Settings)
    }
}

/// What a job gives: what the game is to do with its result.
pub type Outcome = Box<dyn FnOnce(&mut Game) -> Result<()> + Send>;

pub fn then(act: impl FnOnce(&mut Game) + Send + 'static) -> Outcome {
    Box::new(|game| {
        act(game);
        Ok(())
    })
}

pub fn asking(question: Notice) -> Outcome {
    then(|game| game.play.notices.ask(question))
}

/// The outcome of a job that has only something to tell.
pub fn saying(notice: Notice) -> Outcome {
    then(|game| game.play.notices.say(notice))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct JobId(u64);

/// What a job and the game both see.
#[derive(Clone, Default)]
pub struct Progress {
    /// The parts that are done, and all of them.
    parts: Arc<[AtomicU64; 2]>,
    pub cancel: Arc<AtomicBool>,
    clock: Clock,
}

impl Progress {
    /// Progress that this flag cancels.
    pub fn cancelled_by(cancel: Arc<AtomicBool>) -> Self {
        Self { cancel, ..Self::default() }
    }

    pub fn set(&self, done: u64, of: u64) {
        self.parts[0].store(done, Ordering::Relaxed);
        self.parts[1].store(of, Ordering::Relaxed);
    }

    /// From 0 to 1, if the work has parts to count.
    pub fn share(&self) -> Option<f32> {
        let [done, of] = self.parts.each_ref().map(|count| count.load(Ordering::Relaxed));
        (of > 1).then(|| done as f32 / of as f32)
    }

    /// Tells whether to stop: on cancelling, or once this much time has passed.
    pub fn stop_after(&self, time: Duration) -> impl Fn() -> bool + Sync {
        let is_late = self.clock.after(time);
        move || self.is_cancelled() || is_late()
    }

    pub fn is_cancelled(&self) -> bool {
        self.cancel.load(Ordering::Relaxed)
    }
}

/// What the work is given.
pub struct Worker {
    pub progress: Progress,
    job: JobId,
    results: Sender<(JobId, Result<Outcome>, bool)>,
    wake: Waker,
}

impl Worker {
    /// Hands over a result before the work ends.
    pub fn report(&self, result: Outcome) {
        self.send(Ok(result), false);
    }

    fn send(&self, result: Result<Outcome>, is_last: bool) {
        _ = self.results.send((self.job, result, is_last));
        (self.wake)();
    }
}

type JobFn = Box<dyn FnOnce(&Worker) -> Result<Outcome> + Send>;

pub struct Job {
    pub id: JobId,
    pub lane: Lane,
    /// What the user is told while it lasts. Without a label it works unseen.
    pub label: Option<String>,
    pub progress: Progress,
    pub started: Instant,
    waiting: Option<JobFn>,
}

pub struct Finished {
    pub lane: Lane,
    pub was_cancelled: bool,
    pub result: Result<Outcome>,
}

pub struct Jobs {
    jobs: Vec<Job>,
    count: u64,
    results: Sender<(JobId, Result<Outcome>, bool)>,
    inbox: Receiver<(JobId, Result<Outcome>, bool)>,
    pub wake: Waker,
    clock: Clock,
    pool: Pool,
}

/// Runs some work, and turns a panic into an error.
pub fn surviving<T>(work: impl FnOnce() -> T) -> Result<T> {
    panic::catch_unwind(AssertUnwindSafe(work)).map_err(|cause: Box<dyn Any + Send>| {
        let text = cause.downcast_ref::<String>().map(String::as_str);
        let text = text.or(cause.downcast_ref::<&str>().copied()).unwrap_or("no cause is known");
        anyhow!("voxlife met a fault of its own ({text})")
    })
}

impl Jobs {
    pub fn new(clock: Clock, pool: Pool) -> Self {
        let (results, inbox) = mpsc::channel();
        Self { jobs: Vec::new(), count: 0, results, inbox, wake: Arc::new(|| ()), clock, pool }
    }

    pub fn start(
        &mut self,
        lane: Lane,
        label: Option<String>,
        work: impl FnOnce(&Worker) -> Result<Outcome> + Send + 'static,
    ) {
        self.count += 1;
        self.jobs.push(Job {
            id: JobId(self.count),
            lane,
            label,
            progress: Progress { clock: self.clock.clone(), ..Progress::default() },
            started: self.clock.now(),
            waiting: Some(Box::new(work)),
        });
        self.launch();
    }

    /// Starts a job that makes the earlier ones of its lane pointless.
    pub fn replace(
        &mut self,
        lane: Lane,
        label: Option<String>,
        work: impl FnOnce(&Worker) -> Result<Outcome> + Send + 'static,
    ) {
        self.cancel(|job| job.lane == lane);
        self.start(lane, label, work);
    }

    /// Starts each job whose turn has come. A cancelled one may be stuck, so it holds up no other.
    fn launch(&mut self) {
        let mut taken = Vec::new();
        for job in &mut self.jobs {
            let is_cancelled = job.progress.is_cancelled();
            if let Some(work) = job.waiting.take_if(|_| is_cancelled || !taken.contains(&job.lane))
            {
                let worker = Worker {
                    progress: job.progress.clone(),
                    job: job.id,
                    results: self.results.clone(),
                    wake: self.wake.clone(),
                };
                let run = move || {
                    let is_wanted = !worker.progress.is_cancelled();
                    let result = is_wanted.then(|| surviving(|| work(&worker)).flatten());
                    worker.send(result.unwrap_or_else(|| Err(anyhow!("cancelled"))), true)
                };
                if let Err(error) = self.pool.run(run) {
                    _ = self.results.send((job.id, Err(error), true));
                }
            }
            if !is_cancelled {
                taken.push(job.lane);
            }
        }
    }

    pub fn cancel(&mut self, unwanted: impl Fn(&Job) -> bool) {
        let chosen = self.jobs.iter().filter(|job| unwanted(job));
        chosen.for_each(|job| job.progress.cancel.store(true, Ordering::Relaxed));
        self.launch();
    }

    pub fn all(&self) -> &[Job] {
        &self.jobs
    }

    pub fn is_busy(&self, lane: Lane) -> bool {
        self.jobs.iter().any(|job| job.lane == lane)
    }

    /// The next result, if one comes within this time.
    pub fn next_result(&mut self, patience: Duration) -> Option<Finished> {
        let (id, result, is_last) = self.inbox.recv_timeout(patience).ok()?;
        let index = self.jobs.iter().position(|job| job.id == id)?;
        let Job { lane, ref progress, .. } = self.jobs[index];
        let finished = Finished { lane, was_cancelled: progress.is_cancelled(), result };
        if is_last {
            self.jobs.remove(index);
            self.launch();
        }
        Some(finished)
    }
}

impl Drop for Jobs {
    fn drop(&mut self) {
        for job in &self.jobs {
            job.progress.cancel.store(true, Ordering::Relaxed);
        }
    }
}

/// Below normal on every platform, but not so low that a busy window starves a save.
const PRIORITY: u8 = if cfg!(target_os = "macos") { 30 } else { 39 };

/// The background threads, below normal priority. Each job gets a whole rayon pool, since a thread
/// that waits in rayon takes up other work, and a save could end up waiting under an endless hunt.
#[derive(Clone)]
pub struct Pool {
    threads: usize,
    idle: Arc<Mutex<Vec<Arc<ThreadPool>>>>,
}

impl Pool {
    pub fn new(threads: usize) -> Self {
        Self { threads, idle: Arc::default() }
    }

    pub fn run(&self, work: impl FnOnce() + Send + 'static) -> Result<()> {
        let lower = |_| {
            let priority = PRIORITY.try_into().map(ThreadPriority::Crossplatform);
            _ = priority.map(ThreadPriority::set_for_current);
        };
        let build =
            || ThreadPoolBuilder::new().num_threads(self.threads).start_handler(lower).build();
        let spare = self.idle.lock().unwrap_or_else(PoisonError::into_inner).pop();
        let pool = spare.map_or_else(|| build().map(Arc::new), Ok)?;
        let idle = self.idle.clone();
        pool.clone().spawn(move || {
            work();
            idle.lock().unwrap_or_else(PoisonError::into_inner).push(pool);
        });
        Ok(())
    }
}
