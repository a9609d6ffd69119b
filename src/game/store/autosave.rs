//! What the game remembers between launches, and when it writes that to the store.

use std::{
    collections::HashSet,
    mem,
    path::{Path, PathBuf},
    sync::Arc,
    time::{Duration, Instant},
};

use super::{
    archive::SavedSession,
    document::{Document, StoredSettings},
    finds::Finds,
    sessions::{KeptWorld, SessionFolder},
};
use crate::game::{
    base::{Jobs, Lane, Notice, Pick, Revision, then},
    files::ledger::Ledger,
    world::{Play, World, Worlds},
};

const AFTER_AN_EDIT: Duration = Duration::from_secs(3);
const AFTER_A_STEP: Duration = Duration::from_secs(20);
const AFTER_A_SETTING: Duration = Duration::from_secs(1);
/// A larger world with no unsaved edits is kept only on leaving, to spare the disk.
const SMALL_WORLD_BYTES: usize = 4 << 20;

/// Enough of the worlds in play to tell whether the store is behind them.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Mark {
    pub drawn: Revision,
    /// A sum over the drawings that no file holds, which is 0 if there are none.
    pub unsaved: u64,
}

/// What became of a try to change the store.
#[derive(Default)]
pub struct Kept {
    pub listed: Vec<KeptWorld>,
    /// How many of the unkept worlds it took, from the first on.
    pub unkept: usize,
    /// The mark of the worlds in play, if it took those.
    pub own: Option<Mark>,
    /// A resumed world that could not be dropped yet.
    pub resumed: Vec<PathBuf>,
    pub fault: Option<anyhow::Error>,
}

impl Mark {
    pub fn of(play: &Play, ledger: &Ledger) -> Self {
        let unfiled = play.worlds().both().flat_map(|world| ledger.unfiled(world));
        let weight = |id: Revision| id.number() << u8::from(ledger.is_settled(id));
        Self { drawn: play.revision(), unsaved: unfiled.map(|drawing| weight(drawing.id)).sum() }
    }
}

#[derive(Default)]
pub struct Autosave {
    pub home: PathBuf,
    pub sessions: Arc<SessionFolder>,
    pub settings: StoredSettings,
    pub finds: Vec<Pick>,

    pub kept: Arc<[KeptWorld]>,
    /// Settings that are still to be written, and when.
    unwritten: Option<(StoredSettings, Option<Instant>)>,
    /// The worlds as they were when keeping them was last tried, and when it is tried next.
    mark: Mark,
    due: Option<Instant>,
    /// While the offer to continue stands untaken, the fresh world must not bury the old one.
    pub is_held_back: bool,
    /// Kept worlds that are in play again, and so are dropped once they have been kept anew.
    pub resumed: Vec<PathBuf>,
    /// The worlds as the store is known to hold them.
    pub safe: Mark,
    /// Whether the last try to keep a world failed.
    has_failed: bool,
    reported: HashSet<String>,
}

impl Autosave {
    /// Opens the store, and says what is wrong with it.
    pub fn open(home: &Path) -> (Self, Option<Notice>) {
        let sessions = SessionFolder::new(home);
        let (kept, mut faults) = sessions.list();
        let settings = StoredSettings::load(home).map_err(|fault| faults.insert(0, fault));
        let finds = Finds::load(home).map_err(|fault| faults.insert(0, fault));
        let mut autosave = Self {
            home: home.into(),
            sessions: Arc::new(sessions),
            settings: settings.unwrap_or_default(),
            finds: finds.unwrap_or_default().picks(),

            kept: kept.into(),
            ..Self::default()
        };
        let notices = faults.iter().take(3).filter_map(|fault| autosave.report(fault));
        let notice = notices.reduce(|earlier, notice| notice.after(Some(earlier)));
        (autosave, notice)
    }

    /// Words for a fault of the store, the first time that it is met.
    pub fn report(&mut self, fault: &anyhow::Error) -> Option<Notice> {
        self.reported.insert(fault.to_string()).then(|| {
            Notice::error(format!(
                "{fault:#}. It is left as it is, and voxlife goes on without it."
            ))
        })
    }

    /// The world that was in play when a window last closed.
    pub fn last_world(&self) -> Option<&KeptWorld> {
        self.kept.iter().find(|world| !world.is_set_aside)
    }

    pub fn remember(&mut self, news: &StoredSettings) {
        self.settings.merge(news);
        self.unwritten.get_or_insert_default().0.merge(news);
    }

    /// When there is next something to write.
    pub fn next_duty(&self) -> Option<Instant> {
        self.due.into_iter().chain(self.unwritten.as_ref().and_then(|(_, due)| *due)).min()
    }

    /// Makes the next `poll` try again what has failed.
    pub fn try_again(&mut self) {
        self.mark = self.safe;
        self.has_failed = false;
    }

    /// Starts whatever writing is due. On leaving, all of it is.
    pub fn poll(
        &mut self,
        jobs: &mut Jobs,
        now: Instant,
        leaving: bool,
        play: &Play,
        unkept: &[World],
        ledger: &Ledger,
    ) {
        let is_ripe = |due: &mut Option<Instant>| *due.get_or_insert(now + AFTER_A_SETTING) <= now;
        if let Some((news, _)) = self.unwritten.take_if(|(_, due)| leaving || is_ripe(due)) {
            let home = self.home.clone();
            jobs.start(Lane::Settings, None, move |_| {
                StoredSettings::update(&home, |settings| settings.merge(&news))
                    .map(|_| then(|_| ()))
            });
        }
        let mark = Mark::of(play, ledger);
        let is_small = play.now().bytes() <= SMALL_WORLD_BYTES;
        let is_behind =
            mark != self.mark && !self.is_held_back && (leaving || mark.unsaved != 0 || is_small);
        let wait = if mark.unsaved == self.mark.unsaved { AFTER_A_STEP } else { AFTER_AN_EDIT };
        self.due = is_behind.then(|| self.due.map_or(now + wait, |due| due.min(now + wait)));
        let is_due = self.due.is_some_and(|due| leaving || due <= now);
        if !is_due && (unkept.is_empty() || self.has_failed) {
            return;
        }
        if jobs.is_busy(Lane::Keep) {
            self.due = self.due.map(|due| due.max(now + AFTER_A_SETTING));
            return;
        }
        let session =
            |worlds, is_set_aside| SavedSession { worlds, ledger: ledger.clone(), is_set_aside };
        let unkept: Vec<_> =
            unkept.iter().map(|world| session(Worlds::of(world.clone()), true)).collect();
        let own = is_due.then(|| session(play.worlds().without_copies(), false));
        let resumed = if is_due { mem::take(&mut self.resumed) } else { Vec::new() };
        if is_due {
            (self.mark, self.due) = (mark, None);
        }
        let sessions = self.sessions.clone();
        let label = leaving.then(|| "Keeping the world".into());
        jobs.start(Lane::Keep, label, move |_| {
            let mut kept = Kept { resumed, ..Kept::default() };
            // An unkept world may be in this window's own file, or in a resumed one, so those come after.
            let mut keep = || {
                for world in &unkept {
                    sessions.keep(world)?;
                    kept.unkept += 1;
                }
                if let Some(own) = &own {
                    sessions.keep(own)?;
                }
                kept.own = own.as_ref().map(|_| mark);
                kept.resumed.drain(..).for_each(|world| SessionFolder::discard(&world));
                Ok(())
            };
            let fault = keep().err();
            let kept = Kept { listed: sessions.tidy(), fault, ..kept };
            Ok(then(|game| game.store.take(kept, &mut game.play)))
        });
    }

    /// Takes in what became of a change, and returns words for a fault that is news.
    pub fn take(&mut self, kept: Kept) -> Option<Notice> {
        self.kept = kept.listed.into();
        self.safe = kept.own.unwrap_or(self.safe);
        self.resumed.extend(kept.resumed);
        self.has_failed = kept.fault.is_some();
        self.report(&kept.fault?)
    }

    pub fn discard(&self, jobs: &mut Jobs, world: PathBuf) {
        let sessions = self.sessions.clone();
        jobs.start(Lane::Keep, None, move |_| {
            SessionFolder::discard(&world);
            let kept = Kept { listed: sessions.tidy(), ..Kept::default() };
            Ok(then(|game| game.store.take(kept, &mut game.play)))
        });
    }
}
