//! The one pool of background threads, below normal priority.

use std::sync::{Arc, Mutex, PoisonError};

use anyhow::Result;
use rayon::{ThreadPool, ThreadPoolBuilder};
use thread_priority::ThreadPriority;

/// Below normal on every platform, but not so low that a busy window starves a save.
const PRIORITY: u8 = if cfg!(target_os = "macos") { 30 } else { 39 };

/// It lends each job a whole crew. A thread that waits in rayon takes up other work, so in a
/// shared crew a save could end up waiting under an endless hunt.
#[derive(Clone)]
pub struct Pool {
    crew_size: usize,
    idle: Arc<Mutex<Vec<Arc<ThreadPool>>>>,
}

impl Pool {
    pub fn new(crew_size: usize) -> Self {
        Self { crew_size, idle: Arc::default() }
    }

    pub fn run(&self, work: impl FnOnce() + Send + 'static) -> Result<()> {
        let lower = |_| {
            let priority = PRIORITY.try_into().map(ThreadPriority::Crossplatform);
            _ = priority.map(ThreadPriority::set_for_current);
        };
        let hire =
            || ThreadPoolBuilder::new().num_threads(self.crew_size).start_handler(lower).build();
        let rested = self.idle.lock().unwrap_or_else(PoisonError::into_inner).pop();
        let crew = rested.map_or_else(|| hire().map(Arc::new), Ok)?;
        let idle = self.idle.clone();
        crew.clone().spawn(move || {
            work();
            idle.lock().unwrap_or_else(PoisonError::into_inner).push(crew);
        });
        Ok(())
    }
}
