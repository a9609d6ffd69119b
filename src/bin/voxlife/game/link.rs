//! A live link: a file that replaces one generation's cells whenever another program saves it.

use std::{
    path::{Path, PathBuf},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    thread,
    time::{Duration, SystemTime},
};

use voxlife::formats::ReadOptions;

use super::{Action, Input, Merge};

const LOOK_EVERY: Duration = Duration::from_millis(200);
/// A file that has not changed for this many looks is taken to be whole.
const QUIET_LOOKS: u32 = 3;

type Stamp = Option<(SystemTime, u64)>;

fn stamp(path: &Path) -> Stamp {
    path.metadata().and_then(|file| Ok((file.modified()?, file.len()))).ok()
}

/// Tells a finished save from one in progress.
struct Saves {
    last: Stamp,
    quiet: u32,
}

impl Saves {
    fn has_finished(&mut self, now: Stamp) -> bool {
        self.quiet = if now == self.last { self.quiet.saturating_add(1) } else { 0 };
        self.last = now;
        self.quiet == QUIET_LOOKS && now.is_some()
    }
}

pub struct Link {
    pub path: PathBuf,
    pub generation: u64,
    pub world_id: u64,
    saved: Arc<AtomicBool>,
}

impl Link {
    /// Watches until the link is dropped, and calls `wake` after each save.
    pub fn new(
        path: PathBuf,
        generation: u64,
        world_id: u64,
        wake: impl Fn() + Send + 'static,
    ) -> Self {
        let saved = Arc::new(AtomicBool::new(false));
        let (flag, file) = (Arc::downgrade(&saved), path.clone());
        let mut saves = Saves { last: stamp(&file), quiet: QUIET_LOOKS };
        thread::spawn(move || {
            while let Some(flag) = flag.upgrade() {
                if saves.has_finished(stamp(&file)) {
                    flag.store(true, Ordering::Relaxed);
                    wake();
                }
                thread::sleep(LOOK_EVERY);
            }
        });
        Self { path, generation, world_id, saved }
    }

    /// The import to make, if the file was saved since the last call.
    pub fn poll(&self, options: &ReadOptions) -> Option<Action> {
        self.saved.swap(false, Ordering::Relaxed).then(|| Action::Import {
            input: Input::File(self.path.clone()),
            options: options.clone(),
            merge: Merge::Replace,
            generation: Some(self.generation),
        })
    }
}

#[test]
fn a_save_counts_once_and_only_after_the_file_stops_growing() {
    let at = |length| Some((SystemTime::UNIX_EPOCH, length));
    let mut saves = Saves { last: at(5), quiet: QUIET_LOOKS };
    let looks = [at(5), None, at(1), at(1), at(9), at(9), at(9), at(9), at(9)];
    let finished = looks.map(|look| saves.has_finished(look));
    assert_eq!(finished, [false, false, false, false, false, false, false, true, false]);
}
