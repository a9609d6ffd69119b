//! The save key.

use std::{fs, path::Path};

use anyhow::{Context, Result, anyhow};
use voxlife::cad::Export;

use super::{Game, Notice};

const STEM: &str = "LifeGrid-Final";

impl Game {
    pub(super) fn save(&mut self) -> Result<()> {
        self.running = false;
        let kept = self.write_save().with_context(|| format!("cannot write {STEM}.txt"))?;
        let earlier =
            kept.map(|name| format!(" The earlier save is now {name}.")).unwrap_or_default();
        let generation = self.state.run.now.generation();
        self.notice =
            Some(Notice::info(format!("Saved generation {generation} as {STEM}.txt.{earlier}")));
        self.state.run.unsaved = false;
        Ok(())
    }

    /// The earlier save moves aside only once the new one is whole. Returns its new name.
    fn write_save(&self) -> Result<Option<String>> {
        let folder = Path::new(".").join(&self.folder);
        let staging = tempfile::Builder::new().prefix(".voxlife-").tempdir_in(&folder);
        let staging =
            staging.map_err(|error| anyhow!("the folder takes no new files: {}", error.kind()))?;
        let mut export = Export::new(staging.path().join("save.txt"));
        export.comments = self.state.run.source.comments().to_vec();
        export.write([self.state.run.now.clone()])?;

        let target = folder.join(format!("{STEM}.txt"));
        let mut names = (1_u64..).map(|number| format!("{STEM}-{number}.txt"));
        let kept = target
            .is_file()
            .then(|| names.find(|name| folder.join(name).symlink_metadata().is_err()))
            .flatten();
        if let Some(name) = &kept {
            fs::rename(&target, folder.join(name))?;
        }
        fs::rename(&export.path, target)?;
        Ok(kept)
    }
}
