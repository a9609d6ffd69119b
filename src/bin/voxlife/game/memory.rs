//! What the game remembers between launches, and when it writes that to the store.

use std::{
    collections::HashSet,
    mem,
    path::{Path, PathBuf},
    sync::Arc,
    time::{Duration, Instant},
};

use voxlife::life::Palette;

use super::{
    gallery::Pick,
    jobs::{Jobs, Lane},
    notice::Notice,
    outcome::Outcome,
    revision::{Revision, Subject},
    specimen::Specimen,
    store::{Document, Finds, Keepsake, KeptWorld, Objects, Settings, Shelf},
};

const AFTER_AN_EDIT: Duration = Duration::from_secs(3);
const AFTER_A_STEP: Duration = Duration::from_secs(20);
const AFTER_A_SETTING: Duration = Duration::from_secs(1);
/// A larger world with no unsaved edits is kept only on leaving, to spare the disk.
const SMALL_WORLD_BYTES: usize = 4 << 20;

/// Enough of the worlds in play to tell whether the store is behind them.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Mark {
    pub drawn: Revision,
    /// The unsaved handiwork of the shown world and of the parked one.
    pub unsaved: [Option<Revision>; 2],
}

pub(super) struct Memory {
    home: PathBuf,
    shelf: Arc<Shelf>,
    pub settings: Settings,
    pub finds: Vec<Pick>,
    /// Empty until they have been asked for.
    pub objects: Arc<[Specimen]>,
    pub kept: Arc<[KeptWorld]>,
    /// Settings that are still to be written, and when.
    unwritten: Option<(Settings, Instant)>,
    /// The worlds as they were last kept, and when they are kept next.
    mark: Mark,
    due: Option<Instant>,
    /// While the offer to continue stands untaken, the fresh world must not bury the old one.
    pub is_held_back: bool,
    /// A kept world that is in play again, and so is dropped once it has been kept anew.
    pub resumed: Option<PathBuf>,
    /// Whether the last try to keep a world failed.
    pub has_failed: bool,
    reported: HashSet<String>,
}

impl Memory {
    /// Opens the store, and says what is wrong with it.
    pub fn open(home: &Path) -> (Self, Option<Notice>) {
        let shelf = Shelf::new(home);
        let (kept, mut faults) = shelf.list();
        let settings = Settings::load(home).map_err(|fault| faults.insert(0, fault));
        let finds = Finds::load(home).map_err(|fault| faults.insert(0, fault));
        let mut memory = Self {
            home: home.into(),
            shelf: Arc::new(shelf),
            settings: settings.unwrap_or_default(),
            finds: finds.unwrap_or_default().picks(),
            objects: Arc::default(),
            kept: kept.into(),
            unwritten: None,
            mark: Mark::default(),
            due: None,
            is_held_back: false,
            resumed: None,
            has_failed: false,
            reported: HashSet::new(),
        };
        let notices = faults.iter().take(3).filter_map(|fault| memory.report(fault));
        let notice = notices.reduce(|earlier, notice| notice.after(Some(earlier)));
        (memory, notice)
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

    pub fn remember(&mut self, news: Settings) {
        self.settings.merge(&news);
        let due = Instant::now() + AFTER_A_SETTING;
        self.unwritten.get_or_insert((Settings::default(), due)).0.merge(&news);
    }

    /// When there is next something to write.
    pub fn next_duty(&self) -> Option<Instant> {
        self.due.into_iter().chain(self.unwritten.as_ref().map(|(_, due)| *due)).min()
    }

    /// Starts whatever writing is due. On leaving, all of it is.
    pub fn tend(
        &mut self,
        jobs: &mut Jobs<Outcome>,
        now: Instant,
        leaving: bool,
        mark: Mark,
        bytes: usize,
        keepsake: impl FnOnce() -> Keepsake,
    ) {
        if let Some((news, _)) = self.unwritten.take_if(|(_, due)| leaving || *due <= now) {
            let home = self.home.clone();
            jobs.start(Lane::Settings, None, Subject::default(), move |_| {
                Settings::update(&home, |settings| settings.merge(&news)).map(|_| Outcome::Nothing)
            });
        }
        let is_worth_the_disk = leaving || mark.unsaved != [None; 2] || bytes <= SMALL_WORLD_BYTES;
        if mark == self.mark || self.is_held_back || !is_worth_the_disk {
            self.due = None;
            return;
        }
        let wait = if mark.unsaved == self.mark.unsaved { AFTER_A_STEP } else { AFTER_AN_EDIT };
        let due = self.due.map_or(now + wait, |due| due.min(now + wait));
        self.due = Some(due);
        if !leaving && due > now {
            return;
        }
        if jobs.is_busy(Lane::Keep) {
            self.due = Some(now + AFTER_A_SETTING);
            return;
        }
        self.mark = mark;
        self.due = None;
        let superseded = mem::take(&mut self.resumed).filter(|_| !self.has_failed);
        let keepsake = keepsake();
        self.change(jobs, leaving.then_some("Keeping the world"), move |shelf| {
            shelf.keep(&keepsake, None)?;
            superseded.iter().for_each(|world| Shelf::discard(world));
            Ok(())
        });
    }

    /// Keeps a find, or with `keep` false forgets it. A failure is told each time, with the find.
    pub fn set_find(&self, jobs: &mut Jobs<Outcome>, pick: Pick, keep: bool) {
        let home = self.home.clone();
        jobs.start(Lane::Settings, None, Subject::default(), move |_| {
            Ok(match Finds::update(&home, |finds| finds.set(&pick, keep)) {
                Ok(finds) => Outcome::Finds(finds.picks(), keep.then_some(pick.name)),
                Err(fault) => Outcome::Say(Notice::error(format!(
                    "{fault:#}. The find is: voxlife {}",
                    pick.setup
                ))),
            })
        });
    }

    /// Lists the kept objects, after a change to them if one is given.
    pub fn list_objects(
        &self,
        jobs: &mut Jobs<Outcome>,
        palette: Palette,
        change: Option<impl FnOnce(&mut Objects) + Send + 'static>,
    ) {
        let home = self.home.clone();
        let earlier = self.objects.clone();
        jobs.start(Lane::Settings, None, Subject::default(), move |_| {
            let objects = change
                .map_or_else(|| Objects::load(&home), |change| Objects::update(&home, change));
            let specimen = |(object, soup)| {
                Ok(Specimen { soup, ..Specimen::new(&object, 0, palette, &earlier)? })
            };
            Ok(match objects {
                Ok(objects) => Outcome::KeptObjects(
                    objects.listed().map(specimen).collect::<anyhow::Result<_>>()?,
                ),
                Err(fault) => Outcome::Say(Notice::error(format!("{fault:#}"))),
            })
        });
    }

    pub fn set_aside(&self, jobs: &mut Jobs<Outcome>, keepsake: Keepsake, handiwork: Revision) {
        self.change(jobs, None, move |shelf| shelf.keep(&keepsake, Some(handiwork.number())));
    }

    pub fn discard(&self, jobs: &mut Jobs<Outcome>, world: PathBuf) {
        self.change(jobs, None, move |_| {
            Shelf::discard(&world);
            Ok(())
        });
    }

    fn change(
        &self,
        jobs: &mut Jobs<Outcome>,
        label: Option<&str>,
        change: impl FnOnce(&Shelf) -> anyhow::Result<()> + Send + 'static,
    ) {
        let shelf = self.shelf.clone();
        jobs.start(Lane::Keep, label.map(String::from), Subject::default(), move |_| {
            change(&shelf).map(|()| Outcome::Kept(shelf.tidy()))
        });
    }
}
