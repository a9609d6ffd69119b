//! Which files may be replaced. Every write asks here, before the work and again at its end.

use std::path::{Path, PathBuf};

use same_file::Handle;

use super::WriteError;

/// What a write may replace. By default, nothing.
#[derive(Clone, Debug, Default)]
pub struct Guard {
    pub overwrite: bool,
    /// Files that are never replaced, under any name. So is the one on standard input.
    pub inputs: Vec<PathBuf>,
    /// The save that a run went on from, or `-` for standard input. It may be replaced.
    pub continued: Option<PathBuf>,
}

/// Opening anything but a plain file could wait for ever.
fn identity(path: &Path) -> Option<Handle> {
    path.is_file().then(|| Handle::from_path(path).ok()).flatten()
}

impl Guard {
    /// For a file that the user has agreed to replace, or that is voxlife's own.
    pub fn replacing() -> Self {
        Self { overwrite: true, ..Self::default() }
    }

    fn is_continued(&self, file: &Handle) -> bool {
        let save = |path: &PathBuf| if path == "-" { Handle::stdin().ok() } else { identity(path) };
        self.continued.as_ref().and_then(save).is_some_and(|save| save == *file)
    }

    fn is_input(&self, target: &Path) -> bool {
        identity(target).is_some_and(|file| {
            let is_piped = Handle::stdin().is_ok_and(|piped| piped == file);
            self.inputs.iter().filter_map(|input| identity(input)).any(|input| input == file)
                || is_piped && !self.is_continued(&file)
        })
    }

    pub fn check(&self, target: &Path) -> Result<(), WriteError> {
        let Ok(file) = target.metadata() else { return Ok(()) };
        let refuse = |why| WriteError::refuse(format!("{} is {why}", target.display()));
        if !file.is_file() {
            refuse("a folder or a device, not a file")
        } else if self.is_input(target) {
            refuse("an input of this run, and is never overwritten")
        } else if file.permissions().readonly() {
            refuse("read-only")
        } else if self.overwrite || identity(target).is_some_and(|file| self.is_continued(&file)) {
            Ok(())
        } else {
            Err(WriteError::Exists(target.into()))
        }
    }
}
