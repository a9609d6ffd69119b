//! The one way to write a file: into a hidden folder beside it, to be renamed once it is whole.

use std::{
    fs::{self, File},
    io::{self, BufWriter, Seek, SeekFrom, Write},
    path::{self, Path, PathBuf},
    sync::atomic::{AtomicBool, Ordering},
};

use tempfile::TempDir;

use super::{Guard, WriteError, leftovers};

/// A file being written. It fails once the work is cancelled, so even a huge one can be stopped.
pub struct StagedFile<'a> {
    file: File,
    cancel: &'a AtomicBool,
    /// Why it failed. Encoders would bury that in words of their own.
    fault: Option<WriteError>,
}

impl Write for StagedFile<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.fault.is_some() {
            // An archive ends itself as it is dropped, and would print a second failure.
            return self.file.seek_relative(bytes.len() as i64).map(|()| bytes.len());
        }
        let written = if self.cancel.load(Ordering::Relaxed) {
            Err(WriteError::Cancelled)
        } else {
            self.file.write_all(bytes).map_err(WriteError::from)
        };
        self.fault = written.err();
        self.fault
            .as_ref()
            .map_or(Ok(bytes.len()), |fault| Err(io::Error::other(fault.to_string())))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

impl Seek for StagedFile<'_> {
    fn seek(&mut self, position: SeekFrom) -> io::Result<u64> {
        self.file.seek(position)
    }
}

/// Writing to a link changes the file that it points at.
fn followed(target: &Path) -> PathBuf {
    target.canonicalize().unwrap_or_else(|_| target.into())
}

/// Some network shares cannot sync a file, or set its permissions. The file is whole all the same.
fn where_supported(result: io::Result<()>) -> io::Result<()> {
    #[cfg(unix)]
    let codes = [libc::ENOTSUP, libc::EOPNOTSUPP, libc::ENOTTY, libc::EINVAL, libc::ENOSYS];
    // ERROR_INVALID_FUNCTION and ERROR_NOT_SUPPORTED.
    #[cfg(not(unix))]
    let codes = [1, 50];
    match result {
        Err(error) if error.raw_os_error().is_some_and(|code| codes.contains(&code)) => Ok(()),
        other => other,
    }
}

/// Files that appear under their real names together, or not at all. Dropping it removes them.
pub struct Staging {
    /// It shows that the folder is in use. Windows removes no open file, so it is dropped first.
    _lock: Option<File>,
    folder: TempDir,
    files: u64,
}

impl Staging {
    /// Makes the hidden folder, in the nearest folder above the target that exists.
    pub fn beside(target: &Path) -> Result<Self, WriteError> {
        let target = path::absolute(followed(target))?;
        let parent = target.ancestors().skip(1).find(|folder| folder.exists()).unwrap_or(&target);
        leftovers::clear(parent);
        let folder = tempfile::Builder::new().prefix(leftovers::PREFIX).tempdir_in(parent);
        // The hidden folder's name would only confuse.
        let folder = folder.map_err(|error| {
            let cause = format!("{} takes no new files: {}", parent.display(), error.kind());
            io::Error::new(error.kind(), cause)
        })?;
        Ok(Self { _lock: leftovers::claim(folder.path()).ok(), folder, files: 0 })
    }

    fn staged(&self, index: u64) -> PathBuf {
        self.folder.path().join(index.to_string())
    }

    /// The place of the next file, for another program to write.
    pub fn reserve(&mut self) -> PathBuf {
        self.files += 1;
        self.staged(self.files - 1)
    }

    pub fn write<T, E: From<WriteError>>(
        &mut self,
        cancel: &AtomicBool,
        fill: impl FnOnce(&mut BufWriter<StagedFile>) -> Result<T, E>,
    ) -> Result<T, E> {
        let file = File::create(self.reserve()).map_err(WriteError::from)?;
        let mut out = BufWriter::with_capacity(1 << 16, StagedFile { file, cancel, fault: None });
        let result = fill(&mut out);
        let flushed = out.flush().map_err(WriteError::from);
        let (file, _unwritten) = out.into_parts();
        if let Some(fault) = file.fault {
            return Err(fault.into());
        }
        if cancel.load(Ordering::Relaxed) {
            return Err(WriteError::Cancelled.into());
        }
        result.and_then(|result| Ok(flushed.map(|()| result)?))
    }

    /// Gives the files their names, in the order that they were written, and returns their size.
    /// Missing folders are made.
    pub fn commit(self, targets: &[PathBuf], guard: &Guard) -> Result<u64, WriteError> {
        for target in targets {
            guard.check(target)?;
        }
        let mut bytes = 0;
        for (index, target) in (0..self.files).zip(targets) {
            let staged = self.staged(index);
            let target = followed(target);
            // Waiting for the disk a thousand times would take longer than writing a series.
            if self.files == 1 {
                where_supported(File::options().append(true).open(&staged)?.sync_all())?;
            }
            bytes += staged.metadata()?.len();
            if let Ok(earlier) = target.metadata() {
                where_supported(fs::set_permissions(&staged, earlier.permissions()))?;
            }
            target.parent().map(fs::create_dir_all).transpose()?;
            fs::rename(staged, target)?;
        }
        Ok(bytes)
    }
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;

    #[test]
    fn a_share_that_cannot_sync_is_no_failure_and_a_broken_disk_is() {
        let after = |code| where_supported(Err(io::Error::from_raw_os_error(code))).is_ok();
        let codes = [libc::ENOTSUP, libc::EINVAL, libc::EIO, libc::ENOSPC];
        assert_eq!(codes.map(after), [true, true, false, false]);
    }

    #[test]
    fn a_full_disk_is_named_whatever_the_encoder_makes_of_it() {
        let folder = tempfile::tempdir().unwrap();
        let mut staging = Staging::beside(&folder.path().join("a.zip")).unwrap();
        std::os::unix::fs::symlink("/dev/full", staging.staged(0)).unwrap();
        let written = staging.write(&AtomicBool::new(false), |out| {
            out.write_all(&[0; 1 << 17]).or_else(|_| WriteError::refuse("ZipError 7"))
        });
        assert!(written.unwrap_err().to_string().starts_with("the disk is full"));
    }
}
