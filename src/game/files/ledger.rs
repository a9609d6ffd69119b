//! Which files can give back which drawings.

use std::{
    collections::HashMap,
    path::{self, Path, PathBuf},
};

use crate::game::{
    base::Revision,
    world::{World, timeline::Drawing},
};

#[derive(Clone, Default)]
pub struct Ledger(HashMap<Revision, Vec<PathBuf>>);

/// What a finished write has changed.
pub struct Entry {
    pub path: PathBuf,
    /// Where the file that had this name has gone, if it was not replaced.
    pub earlier: Option<PathBuf>,
    /// The drawing that the file holds, cell for cell.
    pub holds: Option<Revision>,
}

fn real(path: &Path) -> PathBuf {
    path.canonicalize().or_else(|_| path::absolute(path)).unwrap_or_else(|_| path.into())
}

impl Ledger {
    pub fn enter(&mut self, Entry { path, earlier, holds }: Entry) {
        let path = real(&path);
        for files in self.0.values_mut().filter(|files| files.contains(&path)) {
            files.retain(|file| *file != path);
            files.extend(earlier.as_deref().map(real));
        }
        if let Some(drawing) = holds {
            self.0.entry(drawing).or_default().push(path);
        }
    }

    pub fn extend(&mut self, other: Self) {
        self.0.extend(other.0);
    }

    pub fn file_of(&self, drawing: Revision) -> Option<&Path> {
        self.0.get(&drawing)?.last().map(PathBuf::as_path)
    }

    pub fn note(&mut self, drawing: Revision, file: PathBuf) {
        self.0.entry(drawing).or_default().push(file);
    }

    /// A world's drawings that no file holds.
    pub fn unsaved<'a>(&self, world: &'a World) -> impl Iterator<Item = Drawing<'a>> {
        world.timeline.drawings().filter(|drawing| self.file_of(drawing.id).is_none())
    }

    pub fn has_unsaved(&self, world: &World) -> bool {
        self.unsaved(world).next().is_some()
    }
}
