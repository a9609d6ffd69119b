//! Files are written into a hidden folder beside their target, and renamed once all are whole.

use std::{
    fs::{self, File},
    io::{self, BufWriter, Seek, SeekFrom, Write},
    path::{Path, PathBuf},
    sync::atomic::{AtomicBool, Ordering},
};

use tempfile::TempDir;

use super::Export;
use crate::formats::WriteError;

/// A file that fails once the job is cancelled, so that even one huge generation can be stopped.
pub(super) struct Cancellable<'a> {
    file: File,
    cancel: &'a AtomicBool,
}

pub(super) type Output<'a> = BufWriter<Cancellable<'a>>;

impl Write for Cancellable<'_> {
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

impl Seek for Cancellable<'_> {
    fn seek(&mut self, position: SeekFrom) -> io::Result<u64> {
        self.file.seek(position)
    }
}

pub(super) fn check_target(target: &Path, export: &Export) -> Result<(), WriteError> {
    let folder =
        target.parent().filter(|folder| !folder.as_os_str().is_empty() && !folder.is_dir());
    if let Some(missing) = folder.filter(|_| export.path == target) {
        // Only a series makes its folder. For one file a missing folder is more likely a typo.
        return WriteError::refuse(format!("there is no folder {}", missing.display()));
    }
    let Ok(real) = target.canonicalize() else { return Ok(()) };
    let name = target.display();
    if export.inputs.iter().any(|input| input.canonicalize().is_ok_and(|input| input == real)) {
        WriteError::refuse(format!("{name} is an input of this run, and is never overwritten"))
    } else if !real.is_file() {
        WriteError::refuse(format!("{name} is a folder or a device, not a file"))
    } else if !export.overwrite {
        Err(WriteError::Exists(target.into()))
    } else if real.metadata()?.permissions().readonly() {
        WriteError::refuse(format!("{name} is read-only"))
    } else {
        Ok(())
    }
}

/// Writing to a link changes the file that it points at.
fn followed(target: PathBuf) -> PathBuf {
    target.canonicalize().unwrap_or(target)
}

pub(super) struct Staging {
    folder: TempDir,
    files: u64,
    is_series: bool,
}

impl Staging {
    pub fn beside(target: PathBuf, is_series: bool) -> io::Result<Self> {
        let target = std::path::absolute(followed(target))?;
        let parent = target.ancestors().skip(1).find(|folder| folder.exists()).unwrap_or(&target);
        let folder = tempfile::Builder::new().prefix(".voxlife-").tempdir_in(parent);
        // The hidden folder's name would only confuse.
        let folder = folder.map_err(|error| {
            io::Error::new(error.kind(), format!("{}: {}", parent.display(), error.kind()))
        })?;
        Ok(Self { folder, files: 0, is_series })
    }

    /// Writes the next file, and returns its length too.
    pub fn write<T>(
        &mut self,
        cancel: &AtomicBool,
        fill: impl FnOnce(&mut Output) -> Result<T, WriteError>,
    ) -> Result<(T, u64), WriteError> {
        let file = File::create(self.folder.path().join(self.files.to_string()))?;
        self.files += 1;
        let mut out = BufWriter::with_capacity(1 << 16, Cancellable { file, cancel });
        let result = fill(&mut out).and_then(|result| Ok(out.flush().map(|()| result)?));
        if cancel.load(Ordering::Relaxed) {
            return Err(WriteError::Cancelled);
        }
        let (result, file) = (result?, &out.get_ref().file);
        // Waiting for the disk a thousand times would take longer than the export.
        if !self.is_series {
            file.sync_all()?;
        }
        Ok((result, file.metadata()?.len()))
    }

    pub fn commit(self, targets: impl Iterator<Item = PathBuf>) -> io::Result<()> {
        for (index, target) in targets.map(followed).enumerate() {
            let staged = self.folder.path().join(index.to_string());
            if let Ok(earlier) = target.metadata() {
                fs::set_permissions(&staged, earlier.permissions())?;
            }
            target.parent().map(fs::create_dir_all).transpose()?;
            fs::rename(staged, target)?;
        }
        Ok(())
    }
}
