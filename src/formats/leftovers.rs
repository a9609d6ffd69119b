//! The hidden folders of writers that were killed before they could tidy up.

use std::{
    fs::{self, File},
    io,
    path::Path,
    time::Duration,
};

pub(super) const PREFIX: &str = ".voxlife-";
const LOCK: &str = "lock";
/// A folder with no lock may be in use by an earlier release, or on a disk that has no locks.
const ABANDONED_AFTER: Duration = Duration::from_secs(24 * 3600);

/// Marks a folder as in use for as long as the file is open.
pub(super) fn claim(folder: &Path) -> io::Result<File> {
    // It gets its name once it is locked, so that nobody finds it free in between.
    let unnamed = folder.join("0");
    let lock = File::create(&unnamed)?;
    lock.try_lock()?;
    fs::rename(unnamed, folder.join(LOCK))?;
    Ok(lock)
}

fn is_abandoned(folder: &Path) -> io::Result<bool> {
    let mut is_old = true;
    for file in fs::read_dir(folder)? {
        let file = file?;
        let is_own = file
            .file_name()
            .to_str()
            .is_some_and(|name| name == LOCK || name.parse::<u64>().is_ok());
        if !is_own || !file.file_type()?.is_file() {
            return Ok(false);
        }
        is_old &= file.metadata()?.modified()?.elapsed().is_ok_and(|age| age > ABANDONED_AFTER);
    }
    match File::open(folder.join(LOCK)) {
        Ok(lock) => Ok(lock.try_lock_shared().is_ok()),
        Err(_) => Ok(is_old
            && folder.metadata()?.modified()?.elapsed().is_ok_and(|age| age > ABANDONED_AFTER)),
    }
}

/// Removes those in a folder. One that holds anything else than voxlife's own files stays.
pub(super) fn clear(parent: &Path) {
    for entry in fs::read_dir(parent).into_iter().flatten().flatten() {
        let is_named = entry.file_name().to_str().is_some_and(|name| name.starts_with(PREFIX));
        if is_named
            && entry.file_type().is_ok_and(|kind| kind.is_dir())
            && is_abandoned(&entry.path()).unwrap_or(false)
        {
            _ = fs::remove_dir_all(entry.path());
        }
    }
}

#[test]
fn only_a_folder_of_our_own_that_nobody_holds_is_cleared() {
    let parent = tempfile::tempdir().unwrap();
    let folders = ["killed", "in-use", "foreign", "just-made"]
        .map(|name| parent.path().join(format!("{PREFIX}{name}")));
    for folder in &folders {
        fs::create_dir(folder).unwrap();
    }
    let [killed, in_use, foreign, _] = &folders;
    drop([killed, foreign].map(|folder| claim(folder).unwrap()));
    let _held = claim(in_use).unwrap();
    fs::write(killed.join("7"), "half a file").unwrap();
    fs::write(foreign.join("notes.txt"), "mine").unwrap();
    clear(parent.path());
    assert_eq!(folders.map(|folder| folder.exists()), [false, true, true, true]);
}
