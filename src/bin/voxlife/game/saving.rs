//! The save key.

use std::{
    fs,
    io::{self, BufWriter},
};

use anyhow::{Context, Result};
use voxlife::formats::PatternFormat;

use super::{Game, Notice};
use crate::draft::Draft;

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
        let folder = &self.folder;
        let target = folder.join(format!("{STEM}.txt"));
        let (draft, file) = Draft::beside(&target)?;
        let (run, mut out) = (&self.state.run, BufWriter::new(file));
        PatternFormat::Save.write(&run.now, run.source.comments(), &mut out)?;
        out.into_inner().map_err(io::Error::from)?.sync_all()?;

        let mut names = (1_u64..).map(|number| format!("{STEM}-{number}.txt"));
        let kept = target
            .is_file()
            .then(|| names.find(|name| folder.join(name).symlink_metadata().is_err()))
            .flatten();
        if let Some(name) = &kept {
            fs::rename(&target, folder.join(name))?;
        }
        draft.publish()?;
        Ok(kept)
    }
}
