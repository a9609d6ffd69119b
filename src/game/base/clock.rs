//! The game's only source of time.

use std::{
    sync::{
        Arc,
        atomic::{AtomicU32, Ordering},
    },
    time::{Duration, Instant},
};

#[derive(Clone, Default)]
pub enum Clock {
    #[default]
    System,
    /// Moves on by about one step of a world each time that it is read, however slow the machine is.
    #[cfg_attr(not(test), allow(dead_code, reason = "tests give it to the game"))]
    Counted(Instant, Arc<AtomicU32>),
}

impl Clock {
    pub fn now(&self) -> Instant {
        match self {
            Self::System => Instant::now(),
            Self::Counted(start, reads) => {
                *start + Duration::from_micros(50) * reads.fetch_add(1, Ordering::Relaxed)
            }
        }
    }

    /// Tells whether this much time has passed since now. Asking does not move this clock.
    pub fn after(&self, time: Duration) -> impl Fn() -> bool + Sync + use<> {
        let own = match self {
            Self::System => Self::System,
            Self::Counted(start, _) => Self::Counted(*start, Arc::default()),
        };
        let started = own.now();
        move || own.now() - started >= time
    }
}
