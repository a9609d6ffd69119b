//! The folder in which the window and the terminal remember things. See `docs/formats.md`.

mod archive;
pub mod autosave;
pub mod document;
pub mod finds;
pub mod objects;
pub mod sessions;

use std::{
    env, mem,
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::{Context, Result};
use directories::ProjectDirs;

use super::{
    base::{Jobs, Lane, Notice},
    files::Files,
    world::{Play, World},
};
use archive::Restored;
use autosave::{Autosave, Kept};
use document::{StoredSettings, ViewSettings};
use sessions::{KeptWorld, SessionFolder};

/// `VOXLIFE_HOME`, or else the platform's own folder.
pub fn home() -> Option<PathBuf> {
    let chosen = env::var_os("VOXLIFE_HOME").filter(|folder| !folder.is_empty());
    let usual = || Some(ProjectDirs::from("", "", "voxlife")?.data_local_dir().into());
    chosen.map(PathBuf::from).or_else(usual)
}

#[derive(Clone, Debug)]
pub enum StoreAction {
    /// Opens a kept world.
    Resume(PathBuf),
    /// Deletes a kept world.
    Discard(PathBuf),
    /// Changes these view settings.
    Remember(ViewSettings),
    /// Gives each drawing that no file holds a save file of its own.
    SaveDrawings,
}

#[derive(Clone, Default)]
pub struct StoreView {
    pub recent: Vec<PathBuf>,
    pub kept: Arc<[KeptWorld]>,
}

#[derive(Default)]
pub struct Store {
    /// There is none until the game is given a folder.
    pub autosave: Option<Autosave>,
    /// Worlds with unsaved drawings that have left play, until the store or a file has them.
    pub unkept: Vec<World>,
}

impl Store {
    /// Remembers in this folder from now on. Its faults are shown, and stop nothing.
    pub fn open(&mut self, home: &Path, play: &mut Play, files: &mut Files) {
        let (autosave, fault) = Autosave::open(home);
        files.news.0.extend(play.world().source.path());
        files.tables.clone_from(&autosave.settings.tables);
        self.autosave = Some(autosave);
        play.notices.also_say(fault);
    }

    pub fn home(&self) -> Result<PathBuf> {
        Ok(self.autosave.as_ref().context("there is no folder to keep it in")?.home.clone())
    }

    pub fn view(&self) -> StoreView {
        let view = |autosave: &Autosave| StoreView {
            recent: autosave.settings.recent.clone(),
            kept: autosave.kept.clone(),
        };
        self.autosave.as_ref().map(view).unwrap_or_default()
    }

    pub fn apply(&mut self, action: StoreAction, play: &Play, files: &Files, jobs: &mut Jobs) {
        match action {
            StoreAction::Resume(path) => {
                jobs.replace(Lane::Read, Some("Reading the kept world".into()), move |_| {
                    let restored = SessionFolder::restore(&path)?;
                    Ok(Box::new(|game| {
                        game.store.restore(restored, &mut game.play, &mut game.files)
                    }))
                })
            }
            StoreAction::Discard(path) => {
                if let Some(autosave) = &self.autosave {
                    autosave.discard(jobs, path.clone());
                }
            }
            StoreAction::Remember(view) => self.remember(StoredSettings::of_view(view)),
            StoreAction::SaveDrawings => {
                let worlds = play.worlds().both().chain(&self.unkept);
                worlds.for_each(|world| files.save_drawings(jobs, world, None))
            }
        }
    }

    /// Takes in what became of a try to change the store.
    fn take(&mut self, kept: Kept, play: &mut Play) {
        self.unkept.drain(..kept.unkept);
        if kept.fault.is_some() && !self.unkept.is_empty() {
            let text = "The drawing that was replaced cannot be kept. Undo brings it back.";
            play.notices.say(Notice::error(text).offering("Save it", StoreAction::SaveDrawings));
        }
        play.notices.also_say(self.autosave.as_mut().and_then(|autosave| autosave.take(kept)));
    }

    fn remember(&mut self, news: StoredSettings) {
        if let Some(autosave) = &mut self.autosave {
            autosave.remember(&news);
        }
    }

    /// Takes in the files that were used, and unsaved edits that have given way to another world.
    pub fn gather(&mut self, play: &mut Play, files: &mut Files) {
        let (paths, tables) = mem::take(&mut files.news);
        for table in tables {
            self.remember(StoredSettings::of_table(table));
        }
        for path in &paths {
            self.remember(StoredSettings::of_file(path));
        }
        for world in play.take_displaced() {
            if files.ledger.has_unsaved(&world) {
                let text =
                    "Your drawing was put aside. It is among the kept worlds, on the Files tab.";
                play.notices.also_say(Notice::info(text));
            }
            if files.ledger.has_unfiled(&world) {
                self.unkept.push(world);
                if let Some(autosave) = &mut self.autosave {
                    autosave.try_again();
                }
            }
        }
    }

    pub fn offer_to_continue(&mut self, play: &mut Play) {
        let Some(autosave) = &mut self.autosave else { return };
        let Some(last) = autosave.last_world() else { return };
        let edits = if last.unsaved { ", with unsaved edits" } else { "" };
        let offer = Notice::info(format!("You left off at {}{edits}.", last.title));
        play.notices.also_say(offer.offering("Continue", StoreAction::Resume(last.path.clone())));
        autosave.is_held_back = true;
    }

    /// Puts the last world in place of the one that the game began with, or says why not.
    pub fn resume(&mut self, play: &mut Play, files: &mut Files) {
        let last = self.autosave.as_ref().and_then(Autosave::last_world);
        let restored = last
            .context("there is no world to resume, so this is a new one")
            .and_then(|last| SessionFolder::restore(&last.path));
        let said = play.notices.latest().cloned();
        let failure = restored.and_then(|restored| self.restore(restored, play, files)).err();
        play.forget_undo();
        play.notices.say(said);
        if let Some(error) = failure {
            play.notices.also_say(Notice::error(format!("{error:#}")));
        }
    }

    fn restore(&mut self, restored: Restored, play: &mut Play, files: &mut Files) -> Result<()> {
        let Restored { session, path } = restored;
        play.mark_resumed(&session.worlds);
        files.ledger.extend(session.ledger);
        if session.is_set_aside {
            play.install(session.worlds.shown)?
        } else {
            play.install_both(session.worlds)?
        }
        play.pace.running = false;
        if let Some(autosave) = &mut self.autosave {
            autosave.resumed.push(path.clone());
        }
        Ok(())
    }
}
