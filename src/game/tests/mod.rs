/// Actions of any modules, in a row.
macro_rules! all { ($($action:expr),* $(,)?) => { [$($crate::game::Action::from($action)),*] }; }

mod any_order;
mod blasting;
mod desk;
mod discovering;
mod drawings;
mod endless;
mod keeping;
mod objects;
mod playing;
mod remembering;
mod sites;
mod tuning;

use std::{
    fs,
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use super::{
    Action, DiscoverAction, FileAction, Game, Input, Leaving, Pace, Recipe, Seeds, Snapshot, Start,
    WorldAction,
    base::{Clock, Lane, Machine, Pool},
    edit::EditAction,
    objects::ObjectAction,
    store::StoreAction,
};

pub fn game(recipe: &str) -> Game {
    game_of(Recipe::of(recipe).start().unwrap())
}

pub fn game_of(start: Start) -> Game {
    let clock = Clock::Counted(Instant::now(), Default::default());
    Game::new(
        start,
        Pace::default(),
        Machine { clock, seeds: Seeds::starting_at(1), pool: Pool::new(2) },
    )
}

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(name)
}

/// A store whose one kept world is a fixture.
fn home_with(kept_world: &str) -> tempfile::TempDir {
    let home = tempfile::tempdir().unwrap();
    fs::create_dir(home.path().join("worlds")).unwrap();
    fs::copy(fixture(kept_world), home.path().join("worlds/a.zip")).unwrap();
    home
}

fn rule(text: &str) -> WorldAction {
    WorldAction::SetRule(text.parse().unwrap())
}

fn resize(text: &str) -> WorldAction {
    WorldAction::Resize(text.parse().unwrap())
}

pub fn paint(cells: &[[u32; 3]]) -> Action {
    EditAction::Paint {
        cells: cells.iter().map(|cell| cell.map(i128::from)).collect(),
        alive: true,
    }
    .into()
}

pub fn said(snapshot: &Snapshot) -> &str {
    snapshot.notice.as_ref().map_or("", |notice| &notice.text)
}

impl Game {
    pub fn settle(&mut self) -> Snapshot {
        self.after_seconds(0)
    }

    /// Waits for the next result of a job, if any is under way.
    pub fn hear_from_a_job(&mut self) {
        let patience = Duration::from_secs(if self.jobs.all().is_empty() { 0 } else { 60 });
        self.jobs.next_result(patience).into_iter().for_each(|finished| self.finish(finished));
    }

    /// Lets time pass, and waits for the seek and for every job that ends by itself.
    pub fn after_seconds(&mut self, seconds: u64) -> Snapshot {
        let now = self.play.clock.now() + Duration::from_secs(seconds);
        self.poll(now);
        while self.play.seek().is_some()
            || self.jobs.all().iter().any(|job| !matches!(job.lane, Lane::Link | Lane::Hunt))
        {
            if let Some(finished) = self.jobs.next_result(Duration::from_millis(1)) {
                self.finish(finished);
            }
            self.poll(now);
        }
        self.snapshot()
    }

    pub fn after(&mut self, actions: impl IntoIterator<Item: Into<Action>>) -> Snapshot {
        for action in actions {
            self.apply(action);
            self.settle();
        }
        self.settle()
    }

    fn run_for(&mut self, steps: u64) -> Snapshot {
        self.after([
            WorldAction::SetRunning(true),
            WorldAction::Advance { steps, within: Duration::MAX },
        ])
    }

    /// Makes the save key write to a new, empty folder.
    pub fn saving_apart(&mut self) -> tempfile::TempDir {
        let folder = tempfile::tempdir().unwrap();
        self.files.folder = folder.path().into();
        folder
    }
}
