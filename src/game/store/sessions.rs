//! The store's kept worlds. Each window writes only files of its own, and holds a lock on its name.

use std::{
    fs::{self, File},
    path::{Path, PathBuf},
    sync::{Mutex, PoisonError, atomic::AtomicBool},
    time::{Duration, SystemTime},
};

use anyhow::{Context, Result};
use voxlife::formats::{Guard, Staging, harmless};

use super::archive::{self, Restored, SavedSession, Unpacker};

/// A world with a drawing that no file holds is never dropped. Of the others, this many stay.
const MOST_UNEDITED: usize = 5;

#[derive(Clone, Debug)]
pub struct KeptWorld {
    pub path: PathBuf,
    pub title: String,
    pub kept_at: SystemTime,
    pub unsaved: bool,
    /// Whether it has a drawing that no file holds.
    has_unfiled: bool,
    pub is_set_aside: bool,
}

#[derive(Default)]
pub struct SessionFolder {
    folder: PathBuf,
    /// What this window's files are called.
    name: String,
    lock: Mutex<Option<File>>,
}

fn is_in_use(world: &Path) -> bool {
    File::open(world.with_extension("lock")).is_ok_and(|lock| lock.try_lock_shared().is_err())
}

impl SessionFolder {
    pub fn new(home: &Path) -> Self {
        let name = format!("{:016x}", rand::random::<u64>());
        Self { folder: home.join("worlds"), name, lock: Mutex::new(None) }
    }

    /// The worlds that no open window is playing, newest first, and the files that cannot be read.
    pub fn list(&self) -> (Vec<KeptWorld>, Vec<anyhow::Error>) {
        let files = fs::read_dir(&self.folder).into_iter().flatten().flatten();
        let paths = files.map(|file| file.path());
        let mut worlds = Vec::new();
        let mut faults = Vec::new();
        for path in paths.filter(|path| path.extension() == Some("zip".as_ref())) {
            match Unpacker::open(&path) {
                _ if is_in_use(&path) => {}
                Ok((_, manifest)) => worlds.push(KeptWorld {
                    path,
                    title: harmless(&manifest.title),
                    kept_at: SystemTime::UNIX_EPOCH
                        + Duration::from_millis(manifest.kept_at.min(1 << 46)),
                    unsaved: manifest.worlds.iter().any(|world| world.has_unsaved()),
                    has_unfiled: manifest.worlds.iter().any(|world| world.has_unfiled()),
                    is_set_aside: manifest.set_aside,
                }),
                Err(error) => faults.push(error.context(format!("cannot use {}", path.display()))),
            }
        }
        worlds.sort_by_key(|world| std::cmp::Reverse(world.kept_at));
        (worlds, faults)
    }

    /// Writes this window's world, or one that it has set aside.
    pub fn keep(&self, session: &SavedSession) -> Result<()> {
        // A world that gives way again, after an undo, takes its earlier place.
        let timeline = &session.worlds.shown.timeline;
        let aside = session.is_set_aside.then(|| {
            let (revision, count) = (timeline.revision().number(), timeline.drawings().count());
            format!("-{revision}-{}-{count}", timeline.first())
        });
        let suffix = aside.as_deref().unwrap_or_default();
        let path = self.folder.join(format!("{}{suffix}.zip", self.name));
        let write = || {
            fs::create_dir_all(&self.folder)?;
            let mut lock = self.lock.lock().unwrap_or_else(PoisonError::into_inner);
            if lock.is_none() && aside.is_none() {
                lock.insert(File::create(path.with_extension("lock"))?).lock()?;
            }
            Staging::write_one(&path, &Guard::replacing(), &AtomicBool::new(false), |out| {
                archive::write(session, out)
            })
        };
        write().with_context(|| format!("cannot keep the world in {}", self.folder.display()))
    }

    /// Windows renames no folder that holds an open file.
    #[cfg(test)]
    pub fn set_locked(&self, is_locked: bool) {
        let path = self.folder.join(format!("{}.lock", self.name));
        let file = is_locked.then(|| File::options().write(true).open(path).ok()).flatten();
        *self.lock.lock().unwrap() = file.inspect(|file| file.lock().unwrap());
    }

    pub fn restore(path: &Path) -> Result<Restored> {
        let read = Unpacker::open(path).and_then(|(zip, manifest)| zip.session(manifest));
        let session = read.with_context(|| format!("cannot use {}", path.display()))?;
        Ok(Restored { session, path: path.into() })
    }

    pub fn discard(world: &Path) {
        _ = fs::remove_file(world);
        _ = fs::remove_file(world.with_extension("lock"));
    }

    /// Drops the oldest worlds that hold no unsaved edits, and lists the rest.
    pub fn tidy(&self) -> Vec<KeptWorld> {
        let mut worlds = self.list().0;
        // This window's own world is not listed, and counts as one.
        let mut unedited = 1;
        let surplus = worlds.extract_if(.., |world| {
            unedited += usize::from(!world.has_unfiled);
            !world.has_unfiled && unedited > MOST_UNEDITED
        });
        surplus.for_each(|world| Self::discard(&world.path));
        worlds
    }
}
