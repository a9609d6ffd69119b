//! A live link: a file that replaces one generation's cells whenever another program saves it.

use std::{
    path::{Path, PathBuf},
    thread,
    time::{Duration, SystemTime},
};

use voxlife::formats::ReadOptions;

use crate::game::base::{Outcome, WorldId, jobs::Worker, then};

const LOOK_EVERY: Duration = Duration::from_millis(200);
/// A file that has not changed for this many looks is taken to be whole.
const QUIET_LOOKS: u32 = 3;

type FileVersion = Option<(SystemTime, u64)>;

fn version(path: &Path) -> FileVersion {
    path.metadata().and_then(|file| Ok((file.modified()?, file.len()))).ok()
}

/// Tells a finished save from one in progress.
struct Saves {
    last: FileVersion,
    quiet: u32,
}

impl Saves {
    fn has_finished(&mut self, now: FileVersion) -> bool {
        self.quiet = if now == self.last { self.quiet.saturating_add(1) } else { 0 };
        self.last = now;
        self.quiet == QUIET_LOOKS && now.is_some()
    }
}

#[derive(Clone)]
pub struct Link {
    pub path: PathBuf,
    pub generation: u64,
    pub world: WorldId,
    /// Whether a save is still to be brought in. It waits while another world is in play.
    pub is_due: bool,
    /// How the user has said that this file is to be read.
    pub options: Option<ReadOptions>,
}

/// A job that reports each save of a file, until it is cancelled.
pub fn watch(path: PathBuf) -> impl FnOnce(&Worker) -> anyhow::Result<Outcome> {
    let mut saves = Saves { last: version(&path), quiet: QUIET_LOOKS };
    move |worker| {
        while !worker.progress.is_cancelled() {
            if saves.has_finished(version(&path)) {
                worker.report(then(|game| {
                    if let Some(link) = &mut game.files.view.link {
                        link.is_due = true;
                    }
                }));
            }
            thread::sleep(LOOK_EVERY);
        }
        anyhow::bail!("cancelled")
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
