//! Numbers that name a world, or a state of one.

use std::sync::atomic::{AtomicU64, Ordering};

fn unused() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(1);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

/// Differs between any two worlds, and stays through edits and resets.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct WorldId(u64);

/// Names a change. No two changes share one, so undo never makes an old name mean something new.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Revision(u64);

impl WorldId {
    pub fn new() -> Self {
        Self(unused())
    }
}

impl Revision {
    pub fn new() -> Self {
        Self(unused())
    }

    pub fn number(self) -> u64 {
        self.0
    }
}

/// The world that a job works on, as it was when the job began.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Subject {
    pub world: WorldId,
    /// The last change to its timeline.
    pub revision: Revision,
}
