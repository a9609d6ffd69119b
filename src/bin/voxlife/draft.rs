//! A file that is written in a hidden folder beside its target, and renamed once it is whole.

use std::{
    fs::{self, File},
    path::{self, Path, PathBuf},
};

use anyhow::{Context, Result, anyhow, ensure};
use tempfile::TempDir;

pub struct Draft {
    folder: TempDir,
    target: PathBuf,
}

impl Draft {
    pub fn beside(target: &Path) -> Result<(Self, File)> {
        let target = path::absolute(target)?;
        let parent = target.parent().context("it has no folder")?;
        ensure!(parent.is_dir(), "there is no folder {}", parent.display());
        let folder = tempfile::Builder::new().prefix(".voxlife-").tempdir_in(parent);
        let folder =
            folder.map_err(|error| anyhow!("its folder takes no new files: {}", error.kind()))?;
        let file = File::create(folder.path().join("draft"))?;
        Ok((Self { folder, target }, file))
    }

    pub fn publish(self) -> Result<()> {
        Ok(fs::rename(self.folder.path().join("draft"), self.target)?)
    }
}
