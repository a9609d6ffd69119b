//! The one way to write a file: into a hidden folder beside it, to be renamed once it is whole.

use std::{
    fs::{self, File},
    io::{self, BufWriter, Seek, SeekFrom, Write},
    path::{self, Path, PathBuf},
    sync::atomic::{AtomicBool, Ordering},
};

use tempfile::TempDir;

use super::WriteError;

/// A file being written. It fails once the work is cancelled, so even a huge one can be stopped.
pub struct StagedFile<'a> {
    file: File,
    cancel: &'a AtomicBool,
}

impl Write for StagedFile<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.cancel.load(Ordering::Relaxed) {
            return Err(io::Error::other("cancelled"));
        }
        self.file.write(bytes)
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

/// Files that appear under their real names together, or not at all. Dropping it removes them.
pub struct Staging {
    folder: TempDir,
    files: u64,
}

impl Staging {
    /// Writes or replaces one file.
    pub fn write_one<T, E: From<WriteError>>(
        target: &Path,
        cancel: &AtomicBool,
        fill: impl FnOnce(&mut BufWriter<StagedFile>) -> Result<T, E>,
    ) -> Result<T, E> {
        Self::check(target)?;
        let mut staging = Self::beside(target)?;
        let result = staging.write(cancel, fill)?;
        staging.commit([target.into()])?;
        Ok(result)
    }

    /// Refuses a target whose folder is missing, and one that must not be replaced.
    pub fn check(target: &Path) -> Result<(), WriteError> {
        let folder = target.parent().filter(|folder| !folder.as_os_str().is_empty());
        if let Some(missing) = folder.filter(|folder| !folder.is_dir()) {
            return WriteError::refuse(format!("there is no folder {}", missing.display()));
        }
        match target.metadata() {
            Ok(file) if !file.is_file() => WriteError::refuse(format!(
                "{} is a folder or a device, not a file",
                target.display()
            )),
            Ok(file) if file.permissions().readonly() => {
                WriteError::refuse(format!("{} is read-only", target.display()))
            }
            _ => Ok(()),
        }
    }

    /// Makes the hidden folder, in the nearest folder above the target that exists.
    pub fn beside(target: &Path) -> Result<Self, WriteError> {
        let target = path::absolute(followed(target))?;
        let parent = target.ancestors().skip(1).find(|folder| folder.exists()).unwrap_or(&target);
        let folder = tempfile::Builder::new().prefix(".voxlife-").tempdir_in(parent);
        // The hidden folder's name would only confuse.
        let folder = folder.map_err(|error| {
            let cause = format!("{} takes no new files: {}", parent.display(), error.kind());
            io::Error::new(error.kind(), cause)
        })?;
        Ok(Self { folder, files: 0 })
    }

    fn staged(&self, index: u64) -> PathBuf {
        self.folder.path().join(index.to_string())
    }

    /// The place of the next file, for another program to write.
    pub fn reserve(&mut self) -> PathBuf {
        self.files += 1;
        self.staged(self.files - 1)
    }

    /// Writes the next file.
    pub fn write<T, E: From<WriteError>>(
        &mut self,
        cancel: &AtomicBool,
        fill: impl FnOnce(&mut BufWriter<StagedFile>) -> Result<T, E>,
    ) -> Result<T, E> {
        let file = File::create(self.reserve()).map_err(WriteError::Io)?;
        let mut out = BufWriter::with_capacity(1 << 16, StagedFile { file, cancel });
        let result = fill(&mut out);
        let flushed = out.flush().map_err(WriteError::Io);
        if cancel.load(Ordering::Relaxed) {
            return Err(WriteError::Cancelled.into());
        }
        result.and_then(|result| Ok(flushed.map(|()| result)?))
    }

    /// Gives the files their names, in the order that they were written, and returns their size.
    /// Missing folders are made.
    pub fn commit(self, targets: impl IntoIterator<Item = PathBuf>) -> Result<u64, WriteError> {
        let mut bytes = 0;
        for (index, target) in (0..self.files).zip(targets) {
            let staged = self.staged(index);
            let target = followed(&target);
            // Waiting for the disk a thousand times would take longer than writing a series.
            if self.files == 1 {
                File::options().append(true).open(&staged)?.sync_all()?;
            }
            bytes += staged.metadata()?.len();
            if let Ok(earlier) = target.metadata() {
                fs::set_permissions(&staged, earlier.permissions())?;
            }
            target.parent().map(fs::create_dir_all).transpose()?;
            fs::rename(staged, target)?;
        }
        Ok(bytes)
    }
}
